export default {
  name: "Guía para empezar", next: "Siguiente", toTheTable: "Ir a la mesa",
  steps: { pair: "Tableta", camera: "Cámara", place: "Colócala", card: "Una carta", players: "Jugadores", rehearsal: "Ensayo" },
  titles: { pair: "Conecta la tableta", camera: "Elige la cámara", place: "Pon la cámara en su sitio", card: "Echa una carta", players: "Empieza la partida", rehearsal: "Ensayad una vuelta" },

  scan: "Con la tableta en la misma wifi que este portátil, apunta su cámara a este código.",
  joined: "Ya se ha conectado otro aparato.",
  noNetwork: "Ningún otro aparato llega a este portátil. Conéctalo a la wifi y este código cambiará solo.",
  firewall: "Si el cortafuegos del portátil pregunta por Python, permítelo en redes privadas y públicas: es Julepe, que deja entrar a la tableta.",
  cannotConnect: "La tableta no conecta",
  remedies: [
    "Comprueba que los dos están en la misma wifi, y apaga la VPN si alguno la tiene.",
    "Las wifis de invitados y de bares aíslan los aparatos. Conecta los dos al punto de acceso de un móvil; no gasta datos.",
    "Si dijiste que no al cortafuegos de Windows: busca «Permitir una aplicación a través de Firewall de Windows» en el menú Inicio y marca las dos casillas de Python. Hace falta ser administrador.",
    "En un Mac: en los ajustes, en Firewall, permite las conexiones entrantes de Python.",
    "Siempre podéis jugar en esta pantalla, sin tableta.",
  ],

  laptopsOwn: "La cámara del portátil", laptopIsSimplest: "Es lo más sencillo: no hace falta móvil, soporte ni certificado. Aquí se elige también una webcam USB.",
  orAPhone: "O graba con un móvil", phoneIsBest: "Puede mirar desde más arriba, y así hay menos preguntas.",
  ways: {
    laptop: "El portátil sobre una caja al borde de la mesa, con la pantalla inclinada hacia abajo.",
    lamp: "Un móvil atado a la lámpara con gomas, lejos de la bombilla.",
    arm: "En un brazo de pinza o un trípode que no se apoye en la mesa.",
    shelf: "En un estante junto a la mesa, sujeto con libros e inclinado.",
  },
  aim: "La cámara debe quedar a un brazo de las cartas, mirando hacia abajo. Tiene que ver el centro, donde se juegan las bazas, y los brazos que entran. Enchúfala: grabar gasta mucha batería.",

  layOne: "Pon una carta cualquiera boca arriba en el centro de la mesa y retira la mano.",
  notNamed: "Si no la nombra en unos segundos, acerca la cámara o la lámpara.",
  sees: (cards) => `Veo: ${cards}.`, ready: "Ya puedes recogerla.", namesFirst: "El ensayo llama a cada uno por su nombre.",
  inGame: "Hay una partida en marcha. Entre mano y mano puedes probar una carta, que no cuenta.", tryOne: "Probar una carta",
};
