"""Each refusal in Spanish. The keys are the messages as they are raised."""

# fmt: off
SPANISH = {
    "line {number}: {cause}": "línea {number}: {cause}",
    # The record
    "the line is empty": "la línea está vacía",
    "a line has {most} characters at most": "una línea tiene como mucho {most} caracteres",
    "a quotation mark is opened and never closed": "se abren unas comillas que no se cierran",
    "'{keyword}' comes once, before the first deal":
        "'{keyword}' va una sola vez, antes de la primera mano",
    "the record needs a '{english}' line before the first deal":
        "el acta necesita una línea '{spanish}' antes de la primera mano",
    "{word!r} is not rules, players, stake, chips or a deal; # starts a comment":
        "{word!r} no es reglas, jugadores, apuesta, fichas ni una mano; # abre un comentario",
    "a line cannot start with {word!r}: use {english}, or # for a comment":
        "una línea no puede empezar por {word!r}: usa {spanish}, o # para un comentario",
    "write this line as '{form}'": "escribe esta línea así: '{form}'",
    "PLAYER": "JUGADOR",
    "CARD": "CARTA",
    "NUMBER": "NÚMERO",
    "{keyword} {P} {N} [after {P}]": "{keyword} {P} {N} [tras {P}]",
    "{keyword} [PRESET] OPTION=VALUE ...": "{keyword} [JUEGO] OPCIÓN=VALOR ...",
    "{text!r} is not a card: write it as 1O or 'as de oros'{hint}":
        "{text!r} no es una carta: escríbela como 1O o 'as de oros'{hint}",
    "; oros is the letter O, not a zero": "; oros es la letra O, no un cero",
    "no card starts at {word!r}: write cards as 1O or 'as de oros'":
        "ninguna carta empieza por {word!r}: escríbelas como 1O o 'as de oros'",
    # Numbers
    "{what} is a whole number up to {most}, in digits alone, not {word!r}":
        "{what}: hace falta un número entero hasta {most}, solo con cifras, y no {word!r}",
    "{what} must be from {least} to {most}": "{what}: el número va de {least} a {most}",
    "the number after {keyword}": "el número tras {keyword}",
    "stake": "apuesta",
    "chips": "fichas",
    "the stake": "la apuesta",
    "the stake is at least one chip": "la apuesta es de una ficha como mínimo",
    "the starting chips": "las fichas iniciales",
    "a new player's chips": "las fichas de quien entra",
    "a buy-in": "una compra",
    "a fine": "una multa",
    "a refund": "una devolución",
    "a payment": "un pago",
    "the pot holds {pot}, so {chips} cannot be refunded":
        "en el plato hay {pot}, así que no se pueden devolver {chips}",
    "nobody owes anything before the first deal": "nadie debe nada antes de la primera mano",
    # Rules
    "the presets are {all}, not {name!r}": "los juegos son {all}, no {name!r}",
    "write an option as name=value, not {part!r}":
        "escribe una opción como nombre=valor, no {part!r}",
    "{name} is given twice": "{name} aparece dos veces",
    "there is no option {option!r}; there are {all}":
        "no existe la opción {option!r}; existen {all}",
    "{option} is one of {all}": "{option} puede ser {all}",
    "{option} is one of {all}, not {word!r}": "{option} puede ser {all}, no {word!r}",
    "{option} is from 0 to {most} chips": "{option} va de 0 a {most} fichas",
    "need is from 1 to {cards} tricks with {cards} cards":
        "con {cards} cartas, las bazas necesarias van de 1 a {cards}",
    "{cards} cards serve 2 to {most} players, not {count}":
        "con {cards} cartas juegan de 2 a {most}, no {count}",
    # Players
    "a name has from 1 to {most} characters": "un nombre tiene de 1 a {most} caracteres",
    "the name {name!r} has stray spaces or characters that cannot be printed":
        "el nombre {name!r} tiene espacios de más o caracteres que no se pueden imprimir",
    "two players are called {name}": "hay dos jugadores que se llaman {name}",
    "is {name!r} one player or several? Quote a name that has spaces":
        "¿{name!r} es un jugador o varios? Pon entre comillas un nombre con espacios",
    "{name!r} is not one of the players ({all}){hint}":
        "{name!r} no está entre los jugadores ({all}){hint}",
    "; quote a name that has spaces": "; pon entre comillas un nombre con espacios",
    "a player is named twice": "un jugador aparece dos veces",
    "{player} is named twice": "{player} aparece dos veces",
    "{player} is left out: name every one": "falta {player}: hay que nombrarlos a todos",
    "{player} is not at the table": "{player} no está en la mesa",
    "{player} has not played this evening": "{player} no ha jugado esta partida",
    "{player} is already sitting out": "{player} ya está descansando",
    "{player} is not sitting out": "{player} no está descansando",
    "a table seats {most} at most": "en una mesa caben {most} como mucho",
    "the last player cannot leave the table": "el último jugador no puede dejar la mesa",
    # Dealing
    "no game has been set up yet": "aún no se ha preparado ninguna partida",
    "the first dealer is already found": "ya se sabe quién da primero",
    "{player} is sitting out and cannot deal": "{player} está descansando y no puede dar",
    "a hand is dealt to 2 to {most} players, not {count}":
        "se da a entre 2 y {most} jugadores, no a {count}",
    "the turn-up {card} does not belong to the forty-card deck":
        "la pinta {card} no es de la baraja de cuarenta",
    "no hand is being played: a deal comes first":
        "no se está jugando ninguna mano: primero hay que dar",
    "the hand is not finished: {cause}": "la mano no ha terminado: {cause}",
    "nobody said who is in": "nadie ha dicho quiénes van",
    "nobody gave its 'tricks'": "faltan sus 'bazas'",
    "it is {player}'s turn in trick {trick}": "le toca a {player} en la baza {trick}",
    "{turn}; {player}'s {card} did not count ({why})":
        "{turn}; la carta {card} de {player} no contó ({why})",
    "out of turn": "fuera de turno",
    "seen twice": "vista dos veces",
    "foreign": "ajena a la baraja",
    # Decisions
    "a postre": "el postre",
    "forcing": "obligar",
    "taking the turn-up": "tomar la pinta",
    "1 or 3": "un 1 o un 3",
    "10, 11 or 12": "un 10, un 11 o un 12",
    "{right} needs a {ranks} turned up, not {card}":
        "{right} exige que la pinta sea {ranks}, no {card}",
    "{right} is not possible in a blind hand": "{right} no vale en una mano a ciegas",
    "{right} is not possible for a dealer who has no cards":
        "{right} no vale si quien da no tiene cartas",
    "{right} is not possible with take=any: write 'take'":
        "{right} no vale con toma=cualquiera: escribe 'toma'",
    "'take' needs the option take=any: these rules have 'postre' and 'force'":
        "'toma' exige la opción toma=cualquiera: estas reglas tienen 'postre' y 'obliga'",
    "{right} comes once, straight after the deal": "{right} va una sola vez, justo después de dar",
    "{player} was not dealt this hand": "{player} no tiene cartas en esta mano",
    "{player} has no answer to give: it is known whether they play":
        "{player} no tiene que contestar: ya se sabe si juega",
    "everybody plays {kind}": "en {kind} juegan todos",
    "a blind hand": "una mano a ciegas",
    "a forced hand": "una mano obligada",
    "who plays this hand is already settled": "ya se sabe quiénes juegan esta mano",
    "it is not known who plays this hand: say who is 'in' first":
        "no se sabe quiénes juegan esta mano: di antes quiénes 'van'",
    "the widow is not on offer to {player}": "la viuda no se le ofrece a {player}",
    "the widow is taken once, before the draw, and only when one player alone is in":
        "la viuda se toma una vez, antes del descarte, y solo si va un único jugador",
    "{player} is already in: the widow is for one who passed":
        "{player} ya va: la viuda es para alguien que haya pasado",
    "from 1 to {most} widows can be claimed": "se pueden pedir de 1 a {most} viudas",
    "these rules have no draw": "estas reglas no tienen descarte",
    "nobody draws in a blind hand": "en una mano a ciegas no hay descarte",
    "each player draws once, before the first lead":
        "cada uno se descarta una vez, antes de la primera carta",
    "a player can change from 0 to {size} cards": "se pueden cambiar de 0 a {size} cartas",
    # Cards and results
    "{player} is not in this hand": "{player} no juega esta mano",
    "this hand has no turn-up, so it takes no cards: give its 'tricks'":
        "esta mano no tiene pinta, así que no admite cartas: di sus 'bazas'",
    "{card} does not belong to the forty-card deck": "{card} no es de la baraja de cuarenta",
    "{card} is not among the cards that {player} showed":
        "{card} no está entre las cartas que enseñó {player}",
    "{player}'s hand is already given": "ya constan las cartas de {player}",
    "a hand is {size} different cards": "una mano son {size} cartas distintas",
    "{player} has played {card}, which is not in this hand":
        "{player} ha jugado {card}, que no está entre estas cartas",
    "{player} cannot hold {card}: it has been seen elsewhere in this hand":
        "{player} no puede tener {card}: ya se ha visto en esta mano",
    "this hand is over: the next thing is a deal": "esta mano ha terminado: ahora toca dar",
    "this hand is already over": "esta mano ya ha terminado",
    "nobody played this hand": "nadie jugó esta mano",
    "this hand has {size} tricks, not {count}": "esta mano tiene {size} bazas, no {count}",
    # Corrections
    "there is nothing to undo": "no hay nada que deshacer",
    "there is no such line in this evening": "esa línea no existe en esta partida",
    "there is no such hand in this evening": "esa mano no existe en esta partida",
    "a hand ends with one 'tricks', 'concede' or 'void', which may follow an 'in'":
        "una mano acaba con una línea 'bazas', 'abandona' o 'nula', que puede ir tras un 'van'",
    "a ruling on a hand comes before the lines that follow that hand":
        "lo que se decide sobre una mano va antes de las líneas que la siguen",
    "the camera cannot change what the table has said":
        "la cámara no puede cambiar lo que ha dicho la mesa",
    "{fates}: confirm it to go ahead": "{fates}: confírmalo para seguir",
    "the line '{line}' would be removed": "se quitaría la línea '{line}'",
    "{player} has played {card}, which would be put in question":
        "{player} ha jugado {card}, que quedaría en duda",
    "{card} is the turn-up, which would be put in question":
        "{card} es la pinta, que quedaría en duda",
    "a card that others have followed can only be changed for another":
        "una carta a la que ya han seguido otras solo se puede cambiar por otra",
    "{player} must have played to this trick: say which card":
        "{player} tuvo que jugar en esta baza: di qué carta",
    "{player} is not in this hand: change who is in first":
        "{player} no juega esta mano: cambia antes quiénes van",
    "{card} does not belong to the deck, and cannot count in a trick":
        "{card} no es de la baraja y no puede contar en una baza",
    "a blind hand has {most} tricks, and more have been played":
        "una mano a ciegas tiene {most} bazas, y se han jugado más",
    "cards have been played, so this hand needs its turn-up":
        "ya se han jugado cartas, así que esta mano necesita su pinta",
    "no card is left to stand in for {card}": "no queda ninguna carta que poner en lugar de {card}",
    "no card is left that {player} could have played":
        "no queda ninguna carta que {player} pudiera haber jugado",
    "a record is {most} MB at most: split it by evening":
        "un acta ocupa {most} MB como mucho: divídela por partidas",
    "this is not a text file: save it as plain text, in UTF-8":
        "esto no es un archivo de texto: guárdalo como texto sin formato, en UTF-8",
}
# fmt: on
