"""Why the rules refuse something."""

REFUSALS = {
    # The record
    "in_line": ("line {number}: {cause}", "línea {number}: {cause}"),
    "empty_line": ("the line is empty", "la línea está vacía"),
    "long_line": (
        "a line has {most} characters at most",
        "una línea tiene como mucho {most} caracteres",
    ),
    "open_quote": (
        "a quotation mark is opened and never closed",
        "se abren unas comillas que no se cierran",
    ),
    "header_twice": (
        "'{keyword}' comes once, before the first deal",
        "'{keyword}' va una sola vez, antes de la primera mano",
    ),
    "header_missing": (
        "the record needs a '{english}' line before the first deal",
        "el acta necesita una línea '{spanish}' antes de la primera mano",
    ),
    "not_a_header": (
        "{word!r} is not rules, players, stake, chips or a deal; # starts a comment",
        "{word!r} no es reglas, jugadores, apuesta, fichas ni una mano; # abre un comentario",
    ),
    "unknown_keyword": (
        "a line cannot start with {word!r}: use {english}, or # for a comment",
        "una línea no puede empezar por {word!r}: usa {spanish}, o # para un comentario",
    ),
    "line_form": ("write this line as '{form}'", "escribe esta línea así: '{form}'"),
    "not_a_card": (
        "{text!r} is not a card: write it as 1O or 'as de oros'{hint}",
        "{text!r} no es una carta: escríbela como 1O o 'as de oros'{hint}",
    ),
    "no_card_here": (
        "no card starts at {word!r}: write cards as 1O or 'as de oros'",
        "ninguna carta empieza por {word!r}: escríbelas como 1O o 'as de oros'",
    ),
    # Numbers
    "not_a_number": (
        "{what} is a whole number up to {most}, in digits alone, not {word!r}",
        "{what}: hace falta un número entero hasta {most}, solo con cifras, y no {word!r}",
    ),
    "out_of_range": (
        "{what} must be from {least} to {most}",
        "{what}: el número va de {least} a {most}",
    ),
    "no_stake": ("the stake is at least one chip", "la apuesta es de una ficha como mínimo"),
    "pot_too_small": (
        "the pot holds {pot}, so {chips} cannot be refunded",
        "en el plato hay {pot}, así que no se pueden devolver {chips}",
    ),
    "no_debts_yet": (
        "nobody owes anything before the first deal",
        "nadie debe nada antes de la primera mano",
    ),
    # Rules
    "unknown_preset": ("the presets are {all}, not {name!r}", "los juegos son {all}, no {name!r}"),
    "option_form": (
        "write an option as name=value, not {part!r}",
        "escribe una opción como nombre=valor, no {part!r}",
    ),
    "option_twice": ("{name} is given twice", "{name} aparece dos veces"),
    "unknown_option": (
        "there is no option {option!r}; there are {all}",
        "no existe la opción {option!r}; existen {all}",
    ),
    "option_choices": ("{option} is one of {all}", "{option} puede ser {all}"),
    "option_value": (
        "{option} is one of {all}, not {word!r}",
        "{option} puede ser {all}, no {word!r}",
    ),
    "option_range": ("{option} is from 0 to {most} chips", "{option} va de 0 a {most} fichas"),
    "need_range": (
        "need is from 1 to {cards} tricks with {cards} cards",
        "con {cards} cartas, las bazas necesarias van de 1 a {cards}",
    ),
    "player_count": (
        "{cards} cards serve 2 to {most} players, not {count}",
        "con {cards} cartas juegan de 2 a {most}, no {count}",
    ),
    # Players
    "name_length": (
        "a name has from 1 to {most} characters",
        "un nombre tiene de 1 a {most} caracteres",
    ),
    "name_characters": (
        "the name {name!r} has stray spaces or characters that cannot be printed",
        "el nombre {name!r} tiene espacios de más o caracteres que no se pueden imprimir",
    ),
    "same_names": ("two players are called {name}", "hay dos jugadores que se llaman {name}"),
    "name_or_names": (
        "is {name!r} one player or several? Quote a name that has spaces",
        "¿{name!r} es un jugador o varios? Pon entre comillas un nombre con espacios",
    ),
    "unknown_player": (
        "{name!r} is not one of the players ({all}){hint}",
        "{name!r} no está entre los jugadores ({all}){hint}",
    ),
    "somebody_twice": ("a player is named twice", "un jugador aparece dos veces"),
    "named_twice": ("{player} is named twice", "{player} aparece dos veces"),
    "left_out": (
        "{player} is left out: name every one",
        "falta {player}: hay que nombrarlos a todos",
    ),
    "not_seated": ("{player} is not at the table", "{player} no está en la mesa"),
    "never_seated": ("{player} has not played this evening", "{player} no ha jugado esta partida"),
    "already_out": ("{player} is already sitting out", "{player} ya está descansando"),
    "not_out": ("{player} is not sitting out", "{player} no está descansando"),
    "table_full": ("a table seats {most} at most", "en una mesa caben {most} como mucho"),
    "too_many_dealt": (
        "{cards} cards serve {most} players at most: somebody must sit out first",
        "con {cards} cartas juegan {most} como mucho: antes tiene que descansar alguien",
    ),
    "last_player": (
        "the last player cannot leave the table",
        "el último jugador no puede dejar la mesa",
    ),
    # Dealing
    "no_game": ("no game has been set up yet", "aún no se ha preparado ninguna partida"),
    "dealer_found": ("the first dealer is already found", "ya se sabe quién da primero"),
    "dealer_away": (
        "{player} is sitting out and cannot deal",
        "{player} está descansando y no puede dar",
    ),
    "deal_count": (
        "a hand is dealt to 2 to {most} players, not {count}",
        "se da a entre 2 y {most} jugadores, no a {count}",
    ),
    "foreign_turn_up": (
        "the turn-up {card} does not belong to the forty-card deck",
        "la pinta {card} no es de la baraja de cuarenta",
    ),
    "no_hand": (
        "no hand is being played: a deal comes first",
        "no se está jugando ninguna mano: primero hay que dar",
    ),
    "unfinished": ("the hand is not finished: {cause}", "la mano no ha terminado: {cause}"),
    # Decisions
    "right_rank": (
        "{right} needs a {ranks} turned up, not {card}",
        "{right} exige que la pinta sea {ranks}, no {card}",
    ),
    "right_blind": (
        "{right} is not possible in a blind hand",
        "{right} no vale en una mano a ciegas",
    ),
    "right_no_cards": (
        "{right} is not possible for a dealer who has no cards",
        "{right} no vale si quien da no tiene cartas",
    ),
    "right_take_any": (
        "{right} is not possible with take=any: write 'take'",
        "{right} no vale con toma=cualquiera: escribe 'toma'",
    ),
    "take_not_allowed": (
        "'take' needs the option take=any: these rules have 'postre' and 'force'",
        "'toma' exige la opción toma=cualquiera: estas reglas tienen 'postre' y 'obliga'",
    ),
    "right_late": (
        "{right} comes once, straight after the deal",
        "{right} va una sola vez, justo después de dar",
    ),
    "not_dealt": ("{player} was not dealt this hand", "{player} no tiene cartas en esta mano"),
    "answered": (
        "{player} has no answer to give: it is known whether they play",
        "{player} no tiene que contestar: ya se sabe si juega",
    ),
    "everybody_plays": ("everybody plays {kind}", "en {kind} juegan todos"),
    "players_settled": (
        "who plays this hand is already settled",
        "ya se sabe quiénes juegan esta mano",
    ),
    "players_unknown": (
        "it is not known who plays this hand: say who is 'in' first",
        "no se sabe quiénes juegan esta mano: di antes quiénes 'van'",
    ),
    "widow_not_offered": (
        "the widow is not on offer to {player}",
        "la viuda no se le ofrece a {player}",
    ),
    "widow_late": (
        "the widow is taken once, before the draw, and only when one player alone is in",
        "la viuda se toma una vez, antes del descarte, y solo si va un único jugador",
    ),
    "widow_already_in": (
        "{player} is already in: the widow is for one who passed",
        "{player} ya va: la viuda es para alguien que haya pasado",
    ),
    "widow_count": (
        "from 1 to {most} widows can be claimed",
        "se pueden pedir de 1 a {most} viudas",
    ),
    "no_draw": ("these rules have no draw", "estas reglas no tienen descarte"),
    "blind_draw": ("nobody draws in a blind hand", "en una mano a ciegas no hay descarte"),
    "draw_late": (
        "each player draws once, before the first lead",
        "cada uno se descarta una vez, antes de la primera carta",
    ),
    "draw_count": (
        "a player can change from 0 to {size} cards",
        "se pueden cambiar de 0 a {size} cartas",
    ),
    # Cards and results
    "not_in": ("{player} is not in this hand", "{player} no juega esta mano"),
    "no_turn_up": (
        "this hand has no turn-up, so it takes no cards: give its 'tricks'",
        "esta mano no tiene pinta, así que no admite cartas: di sus 'bazas'",
    ),
    "foreign_card": (
        "{card} does not belong to the forty-card deck",
        "{card} no es de la baraja de cuarenta",
    ),
    "not_shown": (
        "{card} is not among the cards that {player} showed",
        "{card} no está entre las cartas que enseñó {player}",
    ),
    "shown_twice": ("{player}'s hand is already given", "ya constan las cartas de {player}"),
    "hand_size": ("a hand is {size} different cards", "una mano son {size} cartas distintas"),
    "not_held": (
        "{player} has played {card}, which is not in this hand",
        "{player} ha jugado {card}, que no está entre estas cartas",
    ),
    "seen_elsewhere": (
        "{player} cannot hold {card}: it has been seen elsewhere in this hand",
        "{player} no puede tener {card}: ya se ha visto en esta mano",
    ),
    "deal_next": (
        "this hand is over: the next thing is a deal",
        "esta mano ha terminado: ahora toca dar",
    ),
    "hand_over": ("this hand is already over", "esta mano ya ha terminado"),
    "unplayed": ("nobody played this hand", "nadie jugó esta mano"),
    "trick_count": (
        "this hand has {size} tricks, not {count}",
        "esta mano tiene {size} bazas, no {count}",
    ),
    # Corrections
    "nothing_to_undo": ("there is nothing to undo", "no hay nada que deshacer"),
    "no_such_line": (
        "there is no such line in this evening",
        "esa línea no existe en esta partida",
    ),
    "no_such_hand": ("there is no such hand in this evening", "esa mano no existe en esta partida"),
    "ending_form": (
        "a hand ends with one 'tricks', 'concede' or 'void', which may follow an 'in'",
        "una mano acaba con una línea 'bazas', 'abandona' o 'nula', que puede ir tras un 'van'",
    ),
    "ruling_late": (
        "a ruling on a hand comes before the lines that follow that hand",
        "lo que se decide sobre una mano va antes de las líneas que la siguen",
    ),
    "table_has_said": (
        "the camera cannot change what the table has said",
        "la cámara no puede cambiar lo que ha dicho la mesa",
    ),
    "unconfirmed": ("{fates}: confirm it to go ahead", "{fates}: confírmalo para seguir"),
    "card_followed": (
        "a card that others have followed can only be changed for another",
        "una carta a la que ya han seguido otras solo se puede cambiar por otra",
    ),
    "card_needed": (
        "{player} must have played to this trick: say which card",
        "{player} tuvo que jugar en esta baza: di qué carta",
    ),
    "change_players_first": (
        "{player} is not in this hand: change who is in first",
        "{player} no juega esta mano: cambia antes quiénes van",
    ),
    "foreign_in_trick": (
        "{card} does not belong to the deck, and cannot count in a trick",
        "{card} no es de la baraja y no puede contar en una baza",
    ),
    "blind_too_long": (
        "a blind hand has {most} tricks, and more have been played",
        "una mano a ciegas tiene {most} bazas, y se han jugado más",
    ),
    "turn_up_needed": (
        "cards have been played, so this hand needs its turn-up",
        "ya se han jugado cartas, así que esta mano necesita su pinta",
    ),
    "no_stand_in": (
        "no card is left to stand in for {card}",
        "no queda ninguna carta que poner en lugar de {card}",
    ),
    "no_card_left": (
        "no card is left that {player} could have played",
        "no queda ninguna carta que {player} pudiera haber jugado",
    ),
    # Files
    "record_too_large": (
        "a record is {most} MB at most: split it by evening",
        "un acta ocupa {most} MB como mucho: divídela por partidas",
    ),
    "not_text": (
        "this is not a text file: save it as plain text, in UTF-8",
        "esto no es un archivo de texto: guárdalo como texto sin formato, en UTF-8",
    ),
}

PHRASES = {
    "PLAYER": "JUGADOR",
    "CARD": "CARTA",
    "NUMBER": "NÚMERO",
    "{keyword} {P} {N} [after {P}]": "{keyword} {P} {N} [tras {P}]",
    "{keyword} [PRESET] OPTION=VALUE ...": "{keyword} [JUEGO] OPCIÓN=VALOR ...",
    "; oros is the letter O, not a zero": "; oros es la letra O, no un cero",
    "the number after {keyword}": "el número tras {keyword}",
    "stake": "apuesta",
    "chips": "fichas",
    "the stake": "la apuesta",
    "the starting chips": "las fichas iniciales",
    "a new player's chips": "las fichas de quien entra",
    "a buy-in": "una compra",
    "a fine": "una multa",
    "a refund": "una devolución",
    "a payment": "un pago",
    "; quote a name that has spaces": "; pon entre comillas un nombre con espacios",
    "nobody said who is in": "nadie ha dicho quiénes van",
    "nobody gave its 'tricks'": "faltan sus 'bazas'",
    "it is {player}'s turn in trick {trick}": "le toca a {player} en la baza {trick}",
    "{turn}; {player}'s {card} did not count ({why})": (
        "{turn}; la carta {card} de {player} no contó ({why})"
    ),
    "out of turn": "fuera de turno",
    "seen twice": "vista dos veces",
    "foreign": "ajena a la baraja",
    "a postre": "el postre",
    "forcing": "obligar",
    "taking the turn-up": "tomar la pinta",
    "1 or 3": "un 1 o un 3",
    "10, 11 or 12": "un 10, un 11 o un 12",
    "a blind hand": "una mano a ciegas",
    "a forced hand": "una mano obligada",
    "the line '{line}' would be removed": "se quitaría la línea '{line}'",
    "{player} has played {card}, which would be put in question": (
        "{player} ha jugado {card}, que quedaría en duda"
    ),
    "{card} is the turn-up, which would be put in question": (
        "{card} es la pinta, que quedaría en duda"
    ),
}
