// A violation, put to the table.
import { sound } from "./calls.js";
import { button, el, evidence, fill, openSheet, row } from "./dom.js";
import { ask, command, session } from "./link.js";
import { fixable } from "./picker.js";
import { accusation, words } from "./words.js";

const dialog = document.querySelector("#alarm");
const sounded = new Set();
let showing, dismissed;

dialog.addEventListener("cancel", () => (dismissed = showing));

export const rule = (violation, ruling) =>
  command({ do: "insert", place: violation.hand, lines: [[ruling, violation.player, violation.card]] });

// The fault may lie with the lead or the turn-up, as well as with the two cards shown.
async function findMisread(violation) {
  const history = await ask(`/api/evenings/${session.state.evening}`);
  const entries = history?.hands.find((hand) => hand.entries[0].place === violation.hand)?.entries ?? [];
  const suspects = entries.filter((entry, place) =>
    place === 0 || (entry.counts && (entry.trick === violation.trick || entry.words[2] === violation.proof)));
  const figure = (entry) => el("figure", {}, fixable(entry, evidence(entry)), el("figcaption", {}, entry.words[2], " · ", entry.trick ? entry.words[1] : words.turnUp));
  openSheet(words.whichMisread, el("div.suspects", {}, suspects.map(figure)));
}

export function showAlarm({ table, evening }) {
  const violation = table?.violations.find((found) => !found.ruling);
  const key = violation && [evening, violation.hand, violation.card, violation.proof, violation.cost].join();
  if (key === showing) return;
  showing = key;
  if (!violation || key === dismissed) return dialog.close();
  const captions = [words.played, words.held];
  const choices = session.mayTap
    ? [
      button(words.uphold, () => rule(violation, "uphold"), "primary"),
      button(words.waive, () => rule(violation, "waive")),
      button(words.misread, () => findMisread(violation)),
    ]
    : button(words.close, () => dialog.close());
  fill(
    dialog,
    el("h2", { id: "alarm-title", tabindex: -1, autofocus: true }, words.renuncio),
    el("p.sentence", {}, accusation(violation)),
    el("div.proof", {}, violation.cards.map((entry, place) => el("figure", {}, evidence(entry), el("figcaption", {}, captions[place])))),
    el("p.cost", {}, words.costs(violation.player, violation.cost)),
    row(choices),
  );
  if (!dialog.open) dialog.showModal();
  if (!sounded.has(key)) sound(violation);
  sounded.add(key);
}
