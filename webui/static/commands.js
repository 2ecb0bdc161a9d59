// Taps that change the game.
import { accept, session } from "./link.js";
import { money } from "./money.js";
import { warn } from "./notices.js";
import { awaited, pause, randomName, refusal, request } from "./requests.js";
import { closeSheet, confirmSheet, ifDismissed, overtaken, sameSheet } from "./sheets.js";
import { described, named, words } from "./words.js";

let busy = false;

// Until an answer comes, nobody knows whether it was done. Its id makes a repeat harmless.
async function delivered(path, body) {
  for (;;) {
    const answer = await request(path, body);
    if (answer.status !== 0) return answer;
    await pause();
  }
}

function fate(line) {
  const [keyword, player, card] = line;
  if (keyword === "widow") return words.also.widow(player);
  if (!["play", "deal", "blind"].includes(keyword)) return words.also.removed(described(line));
  return words.also[keyword === "play" ? "play" : "deal"](player, named(card));
}

function agreedTo(debts) {
  const line = ({ payer, payee, currency, before, after }) =>
    words.books.wouldOwe(payer, payee, after > 0 && money(after, currency), before > 0 && money(before, currency));
  return new Promise((answered) => {
    confirmSheet(words.books.debtsChange, debts.map(line), words.books.agree, () => answered(true));
    ifDismissed(() => answered(false));
  });
}

// `view` is the state that the tap was made on, and `agreed` what else the table lets it change. Gives whether it was done.
export async function command(body, view = session.state, path = "/api/commands", agreed = null) {
  if (busy) return false;
  busy = true;
  const unmoved = sameSheet();
  const answer = await awaited(delivered(path, { ...body, id: randomName(), evening: view.evening, revision: view.table?.revision }));
  const { status, data } = answer;
  busy = false;
  if (data.also) {
    if (String(data.also) === String(agreed)) return command({ ...body, confirm: true }, view, path);
    confirmSheet(words.also.title, data.also.map(fate), words.also.goAhead, () => command(body, view, path, data.also));
    return false;
  }
  if (data.token) return (await agreedTo(data.debts)) && command({ ...body, agreed: data.token }, view, path);
  if (status === 200 || status === 409) {
    if (unmoved()) closeSheet();
    accept(data.state ?? data);
  }
  if (status !== 200) warn(refusal(answer));
  return status === 200;
}

// For a sheet: play may go on behind it, as long as `aspect` of the table stays as it was.
export function whileSame(aspect) {
  const opened = session.state;
  return () => (String(aspect(session.state.table)) === String(aspect(opened.table)) ? session.state : opened);
}

// By this the referee finds an entry, wherever it has moved to, or refuses because it has changed.
export const about = ({ id, words: line, source }) => ({ entry: { id, words: line, source } });

export const say = async (...lines) => !overtaken() && command({ do: "say", lines });
export const correct = (entry, ...lines) => command({ do: "correct", ...about(entry), lines });

