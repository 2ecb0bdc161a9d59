"""Why the server, the camera or the disk refuses something."""

REFUSALS = {
    # Requests
    "not_json": ("the request is not JSON", "la petición no es JSON"),
    "field_type": ("'{name}' must be given, as {kind}", "falta '{name}', de tipo {kind}"),
    "text_list": (
        "expected a list of up to {most} short texts",
        "hace falta una lista de hasta {most} textos cortos",
    ),
    "request_id": (
        "'id' has from 1 to 64 ASCII characters",
        "'id' tiene de 1 a 64 caracteres ASCII",
    ),
    "no_lines": ("'lines' is empty", "'lines' está vacío"),
    "too_many_lines": (
        "a command has {most} lines at most",
        "una orden tiene como mucho {most} líneas",
    ),
    "unknown_command": (
        "'do' is say, correct, insert, end or undo",
        "'do' es say, correct, insert, end o undo",
    ),
    "doubt_line": (
        "only a record has 'doubt' lines: correct the card, or remove it",
        "solo un acta lleva líneas de duda: corrige la carta o quítala",
    ),
    "outdated": (
        "the game has changed since this screen saw it",
        "la partida ha cambiado desde que la vio esta pantalla",
    ),
    "no_such_evening": ("there is no such evening", "esa partida no existe"),
    "separator": ("the separator is comma or semicolon", "el separador es comma o semicolon"),
    "too_large": (
        "this is over the limit of {size} ({most} bytes)",
        "esto supera el límite de {size}",
    ),
    "http": ("{reason}", "el árbitro no atiende esa petición (error {number})"),
    # Access
    "port_busy": (
        "port {port} is busy: stop what uses it, or choose another with --port",
        "el puerto {port} está ocupado: cierra lo que lo usa, o elige otro con --port",
    ),
    "cannot_listen": (
        "cannot listen on {host}, port {port}: {cause}; see --host and --port",
        "no se puede escuchar en {host}, puerto {port}: {cause}; revisa --host y --port",
    ),
    "wrong_code": ("that is not the code", "ese no es el código"),
    "too_many_codes": (
        "too many wrong codes: wait five minutes, or scan the QR code",
        "demasiados códigos erróneos: espera cinco minutos o escanea el código QR",
    ),
    "unknown_host": (
        "this server is not known by that name",
        "este servidor no responde a ese nombre",
    ),
    "other_site": (
        "requests from other sites are refused",
        "no se admiten peticiones de otros sitios",
    ),
    "unpaired": (
        "this device is not paired: scan the QR code or type the short code",
        "este aparato no está vinculado: escanea el código QR o escribe el código",
    ),
    "watch_only": ("this link only watches", "este enlace es solo para mirar"),
    "too_many_screens": (
        "{most} screens are connected already",
        "ya hay {most} pantallas conectadas",
    ),
    # The camera
    "camera_setting": ("give one of {all}", "indica solo uno de estos: {all}"),
    "no_picture": ("the camera has no picture yet", "la cámara aún no da imagen"),
    "no_laptop_camera": (
        "the referee was started without a camera of its own",
        "el árbitro se ha iniciado sin cámara propia",
    ),
    "no_webcam": (
        "cannot get a picture from camera {number}: check that it is plugged in, allowed and not "
        "in use",
        "la cámara {number} no da imagen: comprueba que está enchufada, que tiene permiso y que "
        "no la usa otro programa",
    ),
    "no_stream": (
        "cannot get a picture from {name}: check that it is on, and its address and password",
        "{name} no da imagen: comprueba que está encendida, su dirección y su contraseña",
    ),
    "camera_password": (
        "{name} refuses the connection: its user name or password is probably wrong",
        "{name} rechaza la conexión: seguramente el usuario o la contraseña están mal",
    ),
    "camera_address": (
        "there is no such file, and a camera's address begins with rtsp:// or http://",
        "ese archivo no existe, y la dirección de una cámara empieza por rtsp:// o http://",
    ),
    "no_video": (
        "cannot read {path}: there is no such file",
        "no se puede leer {path}: ese archivo no existe",
    ),
    "not_a_video": (
        "{path} is not a video that can be read",
        "{path} no es un vídeo que se pueda leer",
    ),
    "webcam_number": (
        "a webcam's number is from 0 to {most}",
        "el número de una cámara va de 0 a {most}",
    ),
    "source_reserved": (
        "'laptop' is the referee's own camera: give this source another name",
        "'laptop' es la cámara del propio árbitro: dale otro nombre a esta",
    ),
    "source_name": (
        "a source's name has up to 64 letters, digits and dashes",
        "el nombre de una cámara tiene hasta 64 letras, cifras y guiones",
    ),
    "small_frame": (
        "a frame is at least 120 pixels each way",
        "una imagen mide al menos 120 píxeles de lado",
    ),
    "seat_form": ("a seat is [x, y], each from 0 to 1", "un sitio es [x, y], cada número de 0 a 1"),
    "area_form": (
        "the play area is four corners [x, y], each from 0 to 1, or none",
        "la zona de juego son cuatro esquinas [x, y], cada número de 0 a 1, o ninguna",
    ),
    "small_area": (
        "the play area is too small to hold a card",
        "en esa zona de juego no cabe ni una carta",
    ),
    # Pictures and decks
    "large_picture": (
        "{name} has more than {most} megapixels: save it smaller",
        "{name} tiene más de {most} megapíxeles: hay que reducir su tamaño",
    ),
    "small_picture": (
        "this picture is too small or too narrow to show a card",
        "esta foto es demasiado pequeña o estrecha para que se vea una carta",
    ),
    "no_film": (
        "there is no film of this: the camera was off, or newer film took its room",
        "no hay grabación de esto: la cámara estaba apagada, o se ha borrado para dejar sitio",
    ),
    "nothing_to_record": (
        "begin an evening before recording it",
        "empieza una partida antes de grabarla",
    ),
    "no_such_card": (
        "there is no such card in this evening",
        "esa carta ya no está en esta partida",
    ),
    "newer_saved_hand": (
        "{path} is from a newer Julepe: upgrade to open it",
        "{path} es de un Julepe más nuevo: actualízalo para abrirlo",
    ),
    "not_a_saved_hand": (
        "{path} is not a hand that Julepe saved, or it is damaged",
        "{path} no es una mano guardada por Julepe, o está dañada",
    ),
    "row_incomplete": (
        "row {row} ({suit}) shows {count} cards, and should have 10: lay them all face up, not "
        "touching, with nothing else in the row",
        "en la fila {row} ({suit}) se ven {count} cartas y debería haber 10: ponlas todas boca "
        "arriba, sin tocarse y sin nada más en la fila",
    ),
    "not_four_rows": (
        "the deck should lie in four rows, and {count} were found: lay the cards side by side, not "
        "touching, and photograph them all from above",
        "la baraja debe estar en cuatro filas y se han encontrado {count}: pon las cartas una "
        "junto a otra, sin tocarse, y fotografíalas todas desde arriba",
    ),
    "rows_run_down": (
        "the rows run down this photograph: take it so that they run across",
        "en esta foto las filas van de arriba abajo: hazla de modo que vayan de lado a lado",
    ),
    "not_a_picture": (
        "{name} is not a picture that can be read (JPEG, PNG, HEIC, WebP)",
        "{name} no es una imagen que se pueda leer (JPEG, PNG, HEIC, WebP)",
    ),
    "unreadable": ("cannot read {name}: {cause}", "no se puede leer {name}: {cause}"),
    "deck_name": (
        "a deck's name has from 1 to {most} printable characters",
        "el nombre de una baraja tiene de 1 a {most} caracteres imprimibles",
    ),
    "long_deck_name": (
        "that name is too long for a deck: choose a shorter one",
        "ese nombre es demasiado largo para una baraja: elige uno más corto",
    ),
    "unknown_deck": (
        "no deck is called {name!r} (learned decks: {known})",
        "ninguna baraja se llama {name!r} (barajas aprendidas: {known})",
    ),
    "deck_exists": (
        "there is already a deck called {name!r}",
        "ya hay una baraja que se llama {name!r}",
    ),
    "newer_deck": (
        "the deck {name!r} is from a newer Julepe: upgrade to use it",
        "la baraja {name!r} es de un Julepe más nuevo: actualízalo para usarla",
    ),
    "damaged_deck": (
        "the deck {name!r} is damaged ({error}): learn it again",
        "la baraja {name!r} está dañada: hay que aprenderla de nuevo",
    ),
    "deck_change": ("give either 'rename' or 'delete'", "indica 'rename' o 'delete'"),
    "other_cards": (
        "these are not the cards of the last photograph: take it again",
        "estas no son las cartas de la última foto: hazla otra vez",
    ),
    "lesson_lost": (
        "the earlier photographs are no longer here: close this and begin again",
        "las fotos anteriores ya no están: cierra y empieza de nuevo",
    ),
    "lesson_full": (
        "{most} cards have been found already: save them first",
        "ya se han encontrado {most} cartas: guárdalas primero",
    ),
    "card_twice": (
        "two pictures are named {card}, and a deck has one",
        "hay dos fotos de la carta {card}, y una baraja solo tiene una",
    ),
    # The disk
    "deck_set_aside": (
        "the deck {name!r} was damaged, and is set aside as {file}: learn it again",
        "la baraja {name!r} estaba dañada y se ha apartado como {file}: hay que aprenderla de "
        "nuevo",
    ),
    "certificate_set_aside": (
        "the certificate was damaged, and is set aside as {file}: a filming phone will warn again",
        "el certificado estaba dañado y se ha apartado como {file}: el móvil que graba volverá a "
        "dar su aviso",
    ),
    "not_saved": ("{cause}", "no se ha podido escribir en el disco ({cause})"),
    "not_a_journal": (
        "{path} is not a Julepe journal: choose another folder with --data",
        "{path} no es un diario de Julepe: elige otra carpeta con --data",
    ),
    "newer_journal": (
        "{path} has format {version}, from a newer Julepe: upgrade to open it",
        "{path} tiene el formato {version}, de un Julepe más nuevo: actualízalo para abrirlo",
    ),
    "folder_unusable": ("cannot use {folder}: {cause}", "no se puede usar {folder}: {cause}"),
    "journal_in_use": (
        "another Julepe is using {folder}: stop it, or choose a folder with --data",
        "otro Julepe está usando {folder}: páralo, o elige otra carpeta con --data",
    ),
    "disk_full": (
        "the disk that holds {path} is full: this was not saved; free some space and try again",
        "el disco en el que está {path} se ha llenado: libera espacio y vuelve a intentarlo",
    ),
    "unwritable": (
        "cannot write to {path} ({error}): check the disk's free space and permissions",
        "no se puede escribir en {path}: revisa el espacio libre y los permisos del disco",
    ),
    "damaged_journal": (
        "{path} is damaged ({error}); it is untouched: restore a copy, or choose a folder with "
        "--data",
        "{path} está dañado y se ha dejado como estaba: restaura una copia, o elige otra "
        "carpeta con --data",
    ),
}

PHRASES = {
    "the upload": "la foto",
    "it is damaged ({error})": "el archivo está dañado",
    "none yet; see 'julepe learn'": "ninguna",
}
