// A violation, put to the table.
import { sound } from "./calls.js";
import { about, command } from "./commands.js";
import { isOpen, keepOnTop, lower, raise } from "./dialogs.js";
import { button, cardLabel, el, evidence, fill, row, whenChanged } from "./dom.js";
import { session } from "./link.js";
import { fixable } from "./picker.js";
import { replayButton } from "./replay.js";
import { ask } from "./requests.js";
import { openSheet } from "./sheets.js";
import { shield } from "./taps.js";
import { undoButton } from "./undo.js";
import { accusation, words } from "./words.js";

const dialog = document.querySelector("#alarm");
const sounded = new Set();
let showing, dismissed;

function putOff() {
  dismissed = showing;
  showAlarm(session.state);
}

dialog.addEventListener("close", () => !isOpen(dialog) && showing && putOff()); // by a key or a gesture

export function reopenAlarm() {
  dismissed = null;
  showAlarm(session.state);
}

export const rule = ({ player, card, cards: [played] }, ruling) => command({ do: "insert", ...about(played), lines: [[ruling, player, card]] });

// The fault may lie with the lead or the turn-up, as well as with the two cards shown.
async function findMisread(violation) {
  const evening = await ask(`/api/evenings/${session.state.evening}?last=3&open=${violation.number}`);
  const hand = evening?.hands.find(({ number }) => number === violation.number);
  if (!hand) return;
  const suspects = hand.entries.filter((entry, place) =>
    place === 0 || (entry.counts && (entry.trick === violation.trick || entry.words[2] === violation.proof)));
  const figure = (entry) =>
    el("figure", {}, fixable(entry, hand.gone, evidence(entry)), el("figcaption", {}, cardLabel(entry.words[2]), entry.trick ? entry.words[1] : words.turnUp));
  openSheet(words.whichMisread, el("div.suspects", {}, suspects.map(figure)));
}

const draw = whenChanged((violation, undo) => {
  if (!violation) return lower(dialog);
  const captions = [words.played, words.held];
  fill(
    dialog,
    button("✕", putOff, "quiet", { "aria-label": words.close }),
    el("h2", { id: "alarm-title", tabindex: -1, autofocus: true }, words.renuncio),
    el("p.sentence", {}, accusation(violation)),
    el("div.proof", {}, violation.cards.map((entry, place) => el("figure", {}, evidence(entry), el("figcaption", {}, captions[place]), replayButton(entry)))),
    el("p.cost", {}, words.costs(violation.player, violation.cost)),
    session.mayTap && row(
      button(words.uphold, () => rule(violation, "uphold"), "primary"),
      button(words.waive, () => rule(violation, "waive")),
      button(words.misread, () => findMisread(violation)),
      undoButton(undo),
    ),
  );
  if (isOpen(dialog)) return;
  raise(dialog);
  shield(dialog.getBoundingClientRect()); // a finger may be on its way to what was there
});

export function showAlarm({ table, evening }) {
  const violation = table?.violations.find((found) => found.card && !found.ruling);
  const key = violation && [evening, violation.number, violation.card, violation.proof, violation.cost].join();
  if (key !== dismissed) dismissed = null;
  showing = key === dismissed ? undefined : key;
  draw(showing && violation, showing && table.undo);
  keepOnTop();
  if (showing && !sounded.has(key)) sound(violation);
  sounded.add(key);
}
