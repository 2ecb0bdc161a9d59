import { digits } from "../numbers.js";
import { inMoney } from "../worth.js";

export const count = (n, thing) => `${digits(n)} ${thing}${String(n) === "1" ? "" : "s"}`;

export const sum = (chips) => inMoney(chips) ?? count(chips, "ficha");

export default {
  views: { history: "Manos", summary: "Resumen", standings: "Clasificación", evenings: "Partidas" },
  handCount: (n) => count(n, "mano"), eveningCount: (n) => count(n, "partida"),

  end: "Terminar la partida", playOn: "Seguir jugando", divideAndEnd: "Repartir el plato y terminar", endNow: "Terminar",
  lastPot: (n) => `En el plato hay ${sum(n)}. Podéis jugarlo o repartirlo a partes iguales.`, noPot: "El plato está vacío.",
  throwsIn: (n) => `La mano ${n} no ha terminado, y se anularía.`,
  hasEnded: "Esta partida ha terminado.", reopen: "Reabrir la partida", reopens: "Así se puede corregir en Historial, o seguir jugando. Termínala de nuevo después.",
  delete: "Borrar", deleteForGood: "Borrarla para siempre",
  deletes: "Se borran sus manos, fotos, repeticiones y pagos, y dejará de contar en la clasificación. Las deudas que aplazó se siguen debiendo.",
  won: (names, n) => `${n > 1 ? "Ganan" : "Gana"} ${names}`, leads: (names, n) => `${n > 1 ? "Van" : "Va"} ganando ${names}`, allEven: "Todos en paz",
  highlights: "El mayor plato y las mayores caídas", biggestPot: (names) => `Mayor plato: ${names}`,
  sharing: "Compartir", asText: "El resumen en texto", asPicture: "El resumen en una imagen", sendPicture: "Enviar la imagen", savePicture: "Guardar la imagen",
  sendText: "Enviar el texto", copyText: "Copiar el texto", copied: "Copiado.", copyIt: "El texto está seleccionado: cópialo con el menú del aparato.",

  currency: "Moneda", noValue: "Solo fichas", valueFirst: "Pon un valor a la ficha para saldar en dinero, o para aplazar una deuda a la próxima partida.",
  howPaid: "Cómo se paga", paidAsItWent: "Se paga sobre la marcha: nadie debe nada.",
  asItGoes: ["Pagamos sobre la marcha", "El dinero va al plato. No quedan deudas."], atTheEnd: ["Hacemos cuentas al final", "El árbitro dice quién paga a quién."],
  carry: "Aplazar", carriedOn: (payer, payee) => `${payer} debe a ${payee}, aplazado a la próxima partida`,
  carriedIn: "Aplazado a esta partida, y ya contado arriba", owedSince: (payer, payee, day) => `${payer} debía a ${payee} del ${day}`, settled: "Pagado o aplazado",
  partHelp: "Cambia la cantidad si solo se ha pagado una parte.", sumIn: (currency) => `Cantidad en ${currency}`,
  badSum: (example) => `Escribe una cantidad mayor que cero, como ${example}.`, whichSum: "¿Qué cantidad quieres decir?", sumFirst: "Corrige antes la cantidad.",
  tooFine: (currency, most) => (most ? `Sobran decimales: ${most} como mucho.` : `Una cantidad en ${currency} no lleva decimales.`),
  chipIs: (sum) => `Una ficha: ${sum}`, paymentIs: (sum) => `El pago: ${sum}`, saveValue: "Guardar el valor", anotherPayment: "Otro pago",
  debtsChange: "Esto cambia lo que se debe", agree: "Adelante", fromBefore: "Se debía de antes", unfinished: "De momento: se sigue jugando",
  wouldOwe: (payer, payee, after, before) => `${payer} ${after ? `debería ${after}` : "no debería nada"} a ${payee}; ahora ${before ? `le debe ${before}` : "no le debe nada"}.`,
  paidStays: "Lo pagado sigue pagado. Si una corrección cambia el resultado, la diferencia es una deuda nueva.",
  oldEvening: (day) => `Esta es una partida anterior, del ${day}.`, tonightWaits: "La partida de hoy está esperando.", cameraWaits: "Aquí la cámara no sigue las cartas.", backToTonight: "Volver a la de hoy",
  whoIs: (name) => `¿Quién es ${name}?`, whoIsHelp: "Ya ha jugado alguien con un nombre parecido.", isPerson: (name) => `Es ${name}`, somebodyNew: "Otra persona",
  markPaid: "Darlo por pagado", later: "Más tarde", owesUnknown: "Lo que se debe saldrá en Historial cuando se responda a la pregunta pendiente.",

  seat: (name) => `Sentar a ${name}`, savedRules: "Vuestras reglas de la casa", saveRules: "Guardar estas reglas", deleteRules: "Borrar estas reglas",
  savesRules: "Se guardan las opciones, la apuesta y las fichas, en lugar de las que tengan ese nombre.",

  season: "Temporada", allTime: "Desde siempre", otherDays: "Entre dos fechas", from: "Desde", until: "Hasta", nobody: "No se jugó ninguna mano en esas fechas.",
  seasonChart: "Las fichas, partida a partida", stillOwed: "Deudas pendientes", noMoneyOwed: "No se debe dinero.", downloadTable: "Descargar la tabla (CSV)",
  waiting: "Una partida solo cuenta hasta una pregunta que sigue pendiente.", open: "Abrirla", unreadable: (n) => `Sin contar, por estar dañadas: ${count(n, "partida")}.`,
  figures: {
    player: "Jugador", chips: "Fichas", evenings: "Partidas", played: "Juega", made: "Cobra", falls: "Caídas", renuncios: "Renuncios",
    together: "Juntos", both_made: "Cobran ambos", beat: "Le gana", lost_to: "Pierde",
  },
  behind: {
    played: "Manos jugadas", made: "Manos cobradas", falls: "Caídas", renuncios: "Renuncios",
    together: "Manos que jugaron ambos", both_made: "Manos que cobraron ambos", beat: "Cobró el primero y cayó el segundo", lost_to: "Cayó el primero y cobró el segundo",
  },
  noneOfThose: "No hay ninguna.", earlierEvenings: "Partidas anteriores", outOf: (part, whole) => `${part} de ${count(whole, "mano")}`, wonCount: (n) => count(n, "ganada"), winner: "Ganó",
  withOthers: "Con y contra los demás", withOthersHelp: "En las manos que jugaron ambos. Ganarle a alguien es cobrar cuando cae.",
  rename: "Cambiar el nombre", renames: "Cambia en la clasificación, los resúmenes y las deudas. Las actas lo conservan como se escribió.",
  merge: "Unir con otro nombre", merges: (name) => `Las partidas y deudas del otro nombre pasan a ser de ${name}, ahora y en adelante. Se puede deshacer.`,
  sameAs: "Es la misma persona que", alsoWritten: (name) => `También figura como ${name}`, takeBack: "Deshacerlo",

  noEvenings: "Aún no hay partidas.", damaged: "Dañada",
  typedRecord: "Una partida en papel", typedRecordHelp: "Un acta pasada a máquina se convierte en una partida, y cuenta en la clasificación.", bringIn: "Añadir un acta",
  dayPlayed: "Día en que se jugó", recordFile: "Su archivo", orTyped: "O su texto", recordExample: "jugadores Ana Luis Paco\napuesta 3\nda Paco\nvan Ana Luis\nbazas Ana 4 Luis 1",
  backup: "Copia de seguridad", backupHelp: "Un solo archivo con todas las partidas, deudas, barajas, fotos y repeticiones. Guárdalo fuera del portátil.",
  madeBy: (version) => `La hizo Julepe ${version}.`, backUp: "Copiarlo todo", withoutFilm: "Sin repeticiones", restore: "Restaurar una copia", backupHas: (n) => `Esta copia tiene ${count(n, "partida")}.`,
  nothingLost: "No se perdería nada de lo que hay aquí.", wouldLose: "Esto no está en ella, y se perdería:", keptAside: "En la carpeta de datos del portátil queda una copia de lo que hay ahora.",
  losses: {
    evening: (which) => `La partida del ${which}`, play: (which) => `Jugadas o correcciones de la partida del ${which}`,
    money: (which) => `Pagos o el valor de la ficha de la partida del ${which}`, deck: (name) => `La baraja ${name}, tal como está aquí`,
    renamings: () => "Nombres cambiados o unidos", house_rules: () => "Reglas de la casa guardadas",
  },
  restoreIt: "Restaurarla", restoreAnyway: "Perderlo y restaurarla", restored: "La copia está restaurada.",
};
