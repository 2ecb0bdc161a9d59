// This evening and earlier ones: hands, ledger, chips and debts.
import { rule } from "./alarm.js";
import { AMOUNTS, enterAmount } from "./between.js";
import { chart } from "./chart.js";
import { button, el, evidence, fill, labelled, number, row, section, select } from "./dom.js";
import { endHand } from "./ending.js";
import { fixHand } from "./kind.js";
import { ask, correct, session } from "./link.js";
import { money, signed } from "./numbers.js";
import { fixable, fixPlayers } from "./picker.js";
import { accusation, cardName, described, language, words } from "./words.js";

const PAGE = 20; // hands

export function historyView(node, first) {
  let chosen = first.evening, most = PAGE, loaded;
  const opened = new Set();

  async function load() {
    const wanted = chosen;
    const [history, evenings] = await Promise.all([ask(`/api/evenings/${wanted}`), ask("/api/evenings")]);
    if (!history || !evenings || wanted !== chosen) return;
    const editable = session.mayTap && chosen === session.state.evening;
    const dated = ({ id, started }) => [String(id), new Date(started).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" })];
    const download = (form, label) => el("a.button", { href: `/api/evenings/${chosen}.${form}`, download: true }, label);
    fill(node, el(
      "div.columns",
      {},
      section(
        words.hands,
        labelled(words.evening, select(evenings.map(dated), String(chosen), (id) => { chosen = Number(id); load(); })),
        history.hands.length === 0 && el("p.help", {}, words.noHands),
        history.hands.slice(-most).reverse().map((hand) => handDetails(hand, editable, opened)),
        history.hands.length > most && button(words.earlierHands, () => { most += 5 * PAGE; load(); }),
        history.hands.length <= most && beforeTheFirstDeal(history.before, editable),
      ),
      el(
        "div.stack",
        {},
        section(words.chart, chart(history.chips)),
        section(words.whoPays, debts(history.debts, editable), row(download("txt", words.exportRecord), download("csv", words.exportCsv))),
      ),
    ));
  }

  return ({ evening, table }) => {
    if (loaded !== (loaded = `${evening} ${table.revision}`)) load();
  };
}

function beforeTheFirstDeal({ entries, ledger }, editable) {
  const lines = entries.filter(({ words: [keyword] }) => keyword !== "cut").map((entry) => recordLine(entry, editable));
  return lines.length > 0 && [el("h3", {}, words.beforeFirstDeal), lines, ledger.map(ledgerLine)];
}

function handDetails(hand, editable, opened) {
  const [, dealer, turnUp] = hand.entries[0].words, body = el("div.stack");
  function ontoggle({ target }) {
    opened[target.open ? "add" : "delete"](hand.number);
    if (target.open && !body.firstChild) fill(body, handBody(hand, editable));
  }
  const summary = el(
    "summary",
    {},
    el("b", {}, words.hand(hand.number)),
    el("span.help", {}, [words.deals(dealer), turnUp && cardName(turnUp)].filter(Boolean).join(" · ")),
    hand.violations.length > 0 && el("span.tag.loss", {}, words.reasons.breach),
  );
  return el("details", { open: opened.has(hand.number), ontoggle }, summary, body);
}

function recordLine(entry, editable, hand) {
  const [keyword] = entry.words;
  let tap = button(words.remove, () => correct(entry));
  if (keyword === "in") tap = button(words.change, () => fixPlayers(entry, hand.dealt_to));
  else if (Object.hasOwn(AMOUNTS, keyword)) tap = button(words.change, () => enterAmount(entry.words, entry));
  const text = entry.question?.about === "unfinished" ? words.asks.unfinished() : described(entry.words);
  return el("div.line", {}, el("span", {}, text), editable && tap);
}

function ledgerLine({ player, chips, reason, payee, worth }) {
  return payee ? amount(words.hasPaid(player, payee), words.chipCount(worth)) : amount(`${player} · ${words.reasons[reason]}`, signed(chips));
}

function handBody(hand, editable) {
  const { number: count, entries, winners, violations, ledger } = hand;
  const figure = (entry, won) =>
    el(won ? "figure.winning" : "figure", {}, fixable(entry, evidence(entry), editable), el("figcaption", {}, entry.photo && el("b", {}, entry.words[2]), entry.words[1]));
  const tricks = [];
  for (const entry of entries.filter((one) => one.trick)) (tricks[entry.trick - 1] ??= []).push(entry);
  const firstCard = tricks.length > 0 ? entries.findIndex((entry) => entry.trick) : entries.length;
  const lines = (some) => some.filter((entry) => !entry.trick).map((entry) => recordLine(entry, editable, hand));
  const breach = (found) => {
    const [ruling, label] = found.ruling === "waived" ? ["uphold", words.uphold] : ["waive", words.waive];
    const text = `${accusation(found)} ${found.ruling ? `${words.rulings[found.ruling]}.` : ""}`;
    return el("div.line.warning", {}, el("span", {}, text), editable && found.card && button(label, () => rule(found, ruling)));
  };
  return [
    editable && row(button(words.changeResult, () => endHand(count)), button(words.thisHand, () => fixHand(count))),
    el("h3", {}, words.turnUp),
    el("div.suspects.small", {}, figure(entries[0])),
    lines(entries.slice(1, firstCard)),
    tricks.map((cards, place) => [
      el("h3", {}, words.trick(place + 1)),
      el("div.suspects.small", {}, cards.map((entry) => figure(entry, entry.counts && entry.words[1] === winners[place]))),
    ]),
    lines(entries.slice(firstCard)),
    violations.map(breach),
    ledger.length > 0 && el("h3", {}, words.ledger),
    el("div", {}, ledger.map(ledgerLine)),
  ];
}

const amount = (what, figure, tap) => el("p.line.amount", {}, el("span", {}, what), el("b", {}, figure), tap);

function debts(transfers, editable) {
  if (!transfers) return el("p", {}, words.answerFirst);
  if (transfers.length === 0) return el("p", {}, words.allSquare);
  const list = el("div");
  function show() {
    const worth = Number(localStorage.chipValue) || 0;
    fill(list, transfers.map(({ payer, payee, chips }) => amount(
      words.pays(payer, payee),
      words.chipCount(chips) + (worth > 0 && worth < 1e9 ? ` = ${money(chips, worth, language)}` : ""),
      editable && button(words.lines.paid, () => enterAmount(["paid", payer, payee, chips])),
    )));
  }
  const oninput = ({ target }) => { localStorage.chipValue = target.value; show(); };
  show();
  return [el("p.help", {}, words.potDivided), list, labelled(words.chipValue, number(localStorage.chipValue, { step: "any", inputmode: "decimal", oninput }))];
}
