export default {
  name: "Set-up guide", next: "Next", toTheTable: "Go to the table",
  steps: { pair: "Tablet", camera: "Camera", place: "Place it", card: "Try a card", players: "Players", rehearsal: "Rehearsal" },
  titles: { pair: "Pair the tablet", camera: "Choose the camera", place: "Put the camera in its place", card: "Lay one card", players: "Begin the evening", rehearsal: "Rehearse one round" },

  scan: "With the tablet on the same Wi-Fi as this laptop, point its camera at this code.",
  joined: "Another device has joined.",
  noNetwork: "No other device can reach this laptop. Connect it to the Wi-Fi, and this code will change by itself.",
  firewall: "If the laptop's firewall asks about Python, allow it, on private and public networks: that is Julepe, letting the tablet in.",
  cannotConnect: "The tablet cannot connect",
  remedies: [
    "Check that both are on the same Wi-Fi, and turn off any VPN on either.",
    "A guest or bar Wi-Fi keeps devices apart. Put both on a phone's hotspot instead; no data is used.",
    "If you said no to the firewall on Windows: open “Allow an app through Windows Firewall” from the Start menu, and tick both boxes of Python. That takes an administrator.",
    "On a Mac: in the settings, under Firewall, let Python accept incoming connections.",
    "You can always play on this screen, with no tablet.",
  ],

  laptopsOwn: "The laptop's own camera", laptopIsSimplest: "This is the simplest: it needs no phone, mount or certificate. A USB webcam is chosen here too.",
  orAPhone: "Or film with a phone", phoneIsBest: "It can look down from higher up, which brings fewer questions.",
  ways: {
    laptop: "The laptop on a box at the table's edge, with its lid tilted down.",
    lamp: "A phone strapped to the lamp with rubber bands, away from the bulb.",
    arm: "On a clamp arm or a tripod that does not stand on the table.",
    shelf: "On a shelf beside the table, held by books and tilted down.",
  },
  aim: "The camera should be about an arm's length from the cards, and look down on them. It should see the middle, where tricks are played, and the arms that reach in. Plug it in: filming drains a battery.",

  layOne: "Lay any card face up in the middle of the table, and take your hand away.",
  notNamed: "If it is not named in a few seconds, bring the camera or the lamp closer.",
  sees: (cards) => `I see: ${cards}.`, ready: "Pick it up again.", namesFirst: "The rehearsal calls each player by name.",
  inGame: "An evening is being played. Between hands, you can try a card that does not count.", tryOne: "Try a card",
};
