"""Why the books, or a backup, refuse something."""

REFUSALS = {
    "ended": (
        "the evening has ended: reopen it, or begin another",
        "la partida ha terminado: reábrela o empieza otra",
    ),
    "end_in_question": (
        "answer the open question before ending the evening",
        "responde a la pregunta pendiente antes de terminar la partida",
    ),
    "unknown_action": ("'do' is one of {all}", "'do' es uno de estos: {all}"),
    "chip_value": (
        "a chip's value is a sum above nothing, such as 0.10",
        "el valor de la ficha es una cantidad mayor que cero, como 0,10",
    ),
    "currency": (
        "a currency is three capital letters, such as EUR",
        "la moneda son tres letras mayúsculas, como EUR",
    ),
    "money_has_moved": (
        "money has been paid or carried in {currency}: remove that first",
        "ya hay dinero pagado o aplazado en {currency}: quítalo antes",
    ),
    "no_chip_value": ("say what a chip is worth first", "di antes cuánto vale la ficha"),
    "payment_amount": (
        "a payment is above nothing, and no more than what is owed",
        "un pago es mayor que cero y no pasa de lo que se debe",
    ),
    "day": (
        "a day is written like 2026-12-31, not {text!r}",
        "un día se escribe como 2026-12-31, no {text!r}",
    ),
    "season": ("the season ends before it begins", "la temporada acaba antes de empezar"),
    "figure": ("the figure is one of {all}", "el dato es uno de estos: {all}"),
    "no_such_player": ("nobody called {name} has played", "no ha jugado nadie que se llame {name}"),
    "no_other_player": ("nobody else is called {name}", "nadie más se llama {name}"),
    "name_in_use": (
        "{name} is somebody's name already: merge the two",
        "ya hay alguien que se llama {name}: une los dos nombres",
    ),
    "two_people": (
        "{name} and {other} were dealt into one hand, so they are two people",
        "{name} y {other} recibieron cartas en una misma mano, así que son dos personas",
    ),
    "too_many_house_rules": (
        "{most} house rules are saved already: delete some",
        "ya hay {most} reglas de la casa guardadas: borra alguna",
    ),
    "record_in_doubt": (
        "line {line} is a doubt: put the line above it right, and remove it",
        "la línea {line} es una duda: corrige la anterior y quítala",
    ),
    "empty_record": ("this record has no hands", "esta acta no tiene ninguna mano"),
    "record_twice": (
        "this record has been brought in already, for that day",
        "esta acta ya se ha añadido con esa fecha",
    ),
    "nothing_stored": (
        "no evenings are stored in {folder}: choose another with --data",
        "no hay partidas guardadas en {folder}: elige otra carpeta con --data",
    ),
    "backup_parts": ("the parts are one of {all}", "las partes son una de estas: {all}"),
    "damaged_backup": (
        "this backup is damaged or cut short, or is no backup ({cause}); nothing was changed",
        "esta copia está dañada o incompleta, o no es una copia ({cause}); no se ha cambiado nada",
    ),
    "damaged_backup_journal": (
        "the evenings in this backup are damaged; nothing was changed",
        "las partidas de esta copia están dañadas; no se ha cambiado nada",
    ),
    "not_a_backup": (
        "this is not a backup that Julepe made, or it is cut short",
        "esto no es una copia hecha por Julepe, o está incompleta",
    ),
    "newer_backup": (
        "this backup is from a newer Julepe: upgrade to restore it",
        "esta copia es de un Julepe más nuevo: actualízalo para restaurarla",
    ),
    "large_backup": (
        "this backup needs {size} MB, and the disk has less free",
        "esta copia necesita {size} MB, y en el disco queda menos",
    ),
    "backup_gone": (
        "that backup is no longer here: choose its file again",
        "esa copia ya no está aquí: vuelve a elegir el archivo",
    ),
}
