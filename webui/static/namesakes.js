// A name that is near a known one may be that person's, so the table is asked.
import { button, el, row } from "./dom.js";
import { ask } from "./requests.js";
import { closeSheet, ifDismissed, openSheet } from "./sheets.js";
import { words } from "./words.js";

const texts = words.books;

// Gives a map from each name to its person, or to null for somebody new; or nothing, if the sheet is closed.
export async function identify(doubts) {
  const answers = new Map();
  for (const { name, near } of doubts) {
    const free = near.filter(({ id }) => ![...answers.values()].some((one) => one?.id === id));
    const answer = free.length === 0 ? null : await new Promise((answered) => {
      const taps = free.map((person) => button(texts.isPerson(person.name), () => answered(person), "primary"));
      const taken = free.some((person) => person.name.toLowerCase() === name.toLowerCase());
      openSheet(texts.whoIs(name), el("p", {}, texts.whoIsHelp), row(taps, !taken && button(texts.somebodyNew, () => answered(null))));
      ifDismissed(answered);
    });
    if (answer === undefined) return undefined;
    answers.set(name, answer);
    closeSheet();
  }
  return answers;
}

// For names that are about to be seated beside those `seated`.
export async function asRegulars(players, seated) {
  const found = await ask("/api/regulars/near", { players, seated }), answers = found && (await identify(found.doubts));
  return answers && players.map((name) => answers.get(name)?.name ?? name);
}
