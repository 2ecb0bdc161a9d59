import { digits } from "../numbers.js";
import { inMoney } from "../worth.js";

export const count = (n, thing) => `${digits(n)} ${thing}${String(n) === "1" ? "" : "s"}`;

export const sum = (chips) => inMoney(chips) ?? count(chips, "chip");

export default {
  views: { history: "Hands", summary: "Summary", standings: "Standings", evenings: "Evenings" },
  handCount: (n) => count(n, "hand"), eveningCount: (n) => count(n, "evening"),

  end: "End the evening", playOn: "Play on", divideAndEnd: "Divide the pot and end", endNow: "End it",
  lastPot: (n) => `The pot holds ${sum(n)}. Play on for it, or divide it equally.`, noPot: "The pot is empty.",
  throwsIn: (n) => `Hand ${n} is not finished, and would be thrown in.`,
  hasEnded: "This evening has ended.", reopen: "Reopen the evening", reopens: "It can then be corrected under History, or played on. End it again afterwards.",
  delete: "Delete", deleteForGood: "Delete it for good",
  deletes: "Its hands, photographs, film and payments are deleted, and the standings will no longer count it. Debts that it carried on stay owed.",
  won: (names, n) => `${names} ${n > 1 ? "win" : "wins"}`, leads: (names, n) => `${names} ${n > 1 ? "are" : "is"} ahead`, allEven: "All square",
  highlights: "Biggest pot and falls", biggestPot: (names) => `Biggest pot: ${names}`,
  sharing: "Share", asText: "The summary as text", asPicture: "The summary as a picture", sendPicture: "Send the picture", savePicture: "Save the picture",
  sendText: "Send the text", copyText: "Copy the text", copied: "Copied.", copyIt: "The text is selected: copy it with your device's menu.",

  currency: "Currency", noValue: "Only chips", valueFirst: "Give the chip a value to settle in money, or to carry a debt to the next evening.",
  howPaid: "How the table pays", paidAsItWent: "The table pays as it goes: nobody owes anything.",
  asItGoes: ["We pay as we go", "The money goes in the saucer. No debts are left."], atTheEnd: ["We settle at the end", "The referee says who pays whom."],
  carry: "Carry", carriedOn: (payer, payee) => `${payer} owes ${payee}, carried to the next evening`,
  carriedIn: "Carried here, and counted above", owedSince: (payer, payee, day) => `${payer} owed ${payee} from ${day}`, settled: "Paid or carried",
  partHelp: "Change the sum if only a part was paid.", sumIn: (currency) => `Sum in ${currency}`,
  badSum: (example) => `Type a sum above nothing, such as ${example}.`, whichSum: "Which sum do you mean?", sumFirst: "Put the sum right first.",
  tooFine: (currency, most) => (most ? `That has too many decimals: ${most} at most.` : `A sum in ${currency} has no decimals.`),
  chipIs: (sum) => `One chip: ${sum}`, paymentIs: (sum) => `The payment: ${sum}`, saveValue: "Save the value", anotherPayment: "Another payment",
  debtsChange: "This changes what is owed", agree: "Go ahead", fromBefore: "Owed from before", unfinished: "So far: still playing",
  wouldOwe: (payer, payee, after, before) => `${payer} would owe ${payee} ${after || "nothing"}, instead of ${before || "nothing"}.`,
  paidStays: "What has been paid stays paid. If a correction changes the result, the difference is a new debt.",
  oldEvening: (day) => `This is an earlier evening, of ${day}.`, tonightWaits: "Tonight's game is waiting.", cameraWaits: "The camera follows no cards here.", backToTonight: "Back to tonight",
  whoIs: (name) => `Who is ${name}?`, whoIsHelp: "Somebody with a name like that has played before.", isPerson: (name) => `It is ${name}`, somebodyNew: "Somebody else",
  markPaid: "Mark it paid", later: "Later", owesUnknown: "What is owed will show under History, once the open question is answered.",

  seat: (name) => `Seat ${name}`, savedRules: "Your house rules", saveRules: "Save these rules", deleteRules: "Delete these rules",
  savesRules: "The options, the stake and the chips are saved, in place of any of that name.",

  season: "Season", allTime: "All time", otherDays: "Between two days", from: "From", until: "Until", nobody: "No hands were played in that time.",
  seasonChart: "Chips, evening by evening", stillOwed: "Still owed", noMoneyOwed: "No money is owed.", downloadTable: "Download the table (CSV)",
  waiting: "An evening counts only up to a question that is still open.", open: "Open it", unreadable: (n) => `Damaged, and not counted: ${count(n, "evening")}.`,
  figures: {
    player: "Player", chips: "Chips", evenings: "Evenings", played: "Plays", made: "Makes it", falls: "Falls", renuncios: "Renuncios",
    together: "Both in", both_made: "Both made it", beat: "Beat", lost_to: "Lost to",
  },
  behind: {
    played: "Hands played", made: "Hands made", falls: "Falls", renuncios: "Renuncios",
    together: "Hands with both in", both_made: "Hands that both made", beat: "The first made it and the second fell", lost_to: "The first fell and the second made it",
  },
  noneOfThose: "There are none.", earlierEvenings: "Earlier evenings", outOf: (part, whole) => `${part} of ${count(whole, "hand")}`, wonCount: (n) => `${n} won`, winner: "Won",
  withOthers: "With and against the others", withOthersHelp: "In the hands that both played. To beat somebody is to make it while they fall.",
  rename: "Change the name", renames: "It changes in the standings, summaries and debts. The records keep it as it was written.",
  merge: "Merge another spelling", merges: (name) => `The other name's evenings and debts become ${name}'s, now and from now on. This can be taken back.`,
  sameAs: "The same person as", alsoWritten: (name) => `Also written as ${name}`, takeBack: "Take it back",

  noEvenings: "No evenings yet.", damaged: "Damaged",
  typedRecord: "An evening on paper", typedRecordHelp: "A typed record becomes an evening, and counts in the standings.", bringIn: "Bring in a record",
  dayPlayed: "Day it was played", recordFile: "Its file", orTyped: "Or its text", recordExample: "players Ana Luis Paco\nstake 3\ndeal Paco\nin Ana Luis\ntricks Ana 4 Luis 1",
  backup: "Backup", backupHelp: "One file with every evening, debt, deck, photograph and replay. Keep it somewhere else than on the laptop.",
  madeBy: (version) => `Julepe ${version} made it.`, backUp: "Back up everything", withoutFilm: "Without replays", restore: "Restore a backup", backupHas: (n) => `This backup has ${count(n, "evening")}.`,
  nothingLost: "Nothing that is here would be lost.", wouldLose: "This is not in it, and would be lost:", keptAside: "A copy of what is here now stays in the laptop's data folder.",
  losses: {
    evening: (which) => `The evening of ${which}`, play: (which) => `Play or corrections in the evening of ${which}`,
    money: (which) => `Payments or the chip's value in the evening of ${which}`, deck: (name) => `The deck ${name}, as it is here`,
    renamings: () => "Names that were changed or merged", house_rules: () => "Saved house rules",
  },
  restoreIt: "Restore it", restoreAnyway: "Lose that, and restore it", restored: "The backup is restored.",
};
