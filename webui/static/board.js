// The board: what the whole table needs to see, large enough for the far end.
import { isResult, shown, whoseTurn } from "./calls.js";
import { button, el, fill, suitSign } from "./dom.js";
import { session } from "./link.js";
import { sized } from "./numbers.js";
import { rehearsalCalls } from "./rehearsal.js";
import { potOf, seatFacts, trickMarks } from "./seats.js";
import { SUITS, words } from "./words.js";
import { figure, signedFigure } from "./worth.js";

const texts = words.board;
// The sizes that are tried for the calls, in hundredths of the screen's height. A result keeps the first for as long as it can.
const SIZES = [11, 9.5, 8.2], SMALLER = [7, 6, 5, 4.2, 3.4, 2.6];
const root = document.documentElement;

/* eslint-disable no-restricted-properties -- an iPad has the prefixed ones, and an iPhone none */
const enlarge = root.requestFullscreen ?? root.webkitRequestFullscreen;
const isFull = () => document.fullscreenElement ?? document.webkitFullscreenElement;
const shrink = () => isFull() && (document.exitFullscreen ?? document.webkitExitFullscreen).call(document);
/* eslint-enable no-restricted-properties */

export function boardView(node) {
  const [labels, figures, calls, seats] = ["div.board-labels", "div.board-figures", "div.board-calls", "div.board-seats"].map((kind) => el(kind));
  const [trumpsLabel, potLabel] = [el("p.label"), el("p.label")];
  function turnRound(turned) {
    localStorage.turned = turned ? "yes" : "";
    node.classList.toggle("turned", turned);
  }
  const tools = el(
    "div.board-tools",
    {},
    el("a.button", { href: "#table", onclick: shrink }, words.tabs.table),
    button(texts.turn, () => turnRound(!localStorage.turned)),
    enlarge && button(texts.fullScreen, () => (isFull() ? shrink() : enlarge.call(root))),
  );
  fill(node, fill(labels, trumpsLabel, tools, potLabel), figures, calls, seats);
  turnRound(Boolean(localStorage.turned));

  function draw(state) {
    const { table } = state, { hand } = table, suit = hand?.turn_up?.slice(-1), pot = potOf(table);
    const rows = Math.ceil(table.seats.length / (innerWidth > 1.5 * innerHeight ? 5 : 4.5));
    fill(trumpsLabel, hand && (suit ? words.trumps : words.hand(hand.number)));
    fill(potLabel, pot.label);
    fill(figures, el("p.board-trumps", {}, suit && [suitSign(suit), SUITS[suit]]), el("p.board-pot", { id: "pot", ...sized(pot.text) }, pot.text));
    seats.dataset.rows = rows;
    seats.style.setProperty("--columns", Math.ceil(table.seats.length / rows));
    fill(seats, table.seats.map((seat) => tile(seatFacts(seat, table))));
    fit(calls, state);
  }
  new ResizeObserver(() => node.isConnected && session.state.table && draw(session.state)).observe(node);
  return draw;
}

function tile({ name, purse, tally, result, looks, tags }) {
  const outcome = result && (result.reason === "won" ? "gain" : "loss");
  return el(
    ["div.board-seat", ...looks, outcome].filter(Boolean).join("."),
    { "data-seat": name },
    el("h2", {}, name),
    el("div", {}, result ? el("b", {}, signedFigure(result.chips)) : tally ? trickMarks(tally) : el("span", {}, purse), !result && tags.slice(0, 1).map((tag) => el("span.tag", {}, tag))),
  );
}

// If the names do not fit in a result, it is left to the seats to say who.
function fit(node, state) {
  const { hand } = state.table, rehearsed = rehearsalCalls(state);
  const calls = rehearsed.length > 0 ? rehearsed : state.calls.shown.filter(({ kind }) => kind !== "trumps");
  const turn = hand?.turn_up && hand.turn && el("p.call", {}, whoseTurn(hand));
  const whole = shown(calls, state);
  const brief = calls.map((call, place) => (isResult(call) ? el(`p.call.brief.result.call-${call.kind}`, {}, `${words.reasons[call.kind]} ${figure(call.chips < 0 ? -call.chips : call.chips)}`) : whole[place]));
  const least = SIZES[SIZES.length - 1], withRest = (lines, sizes) => sizes.map((rest) => [lines, least, rest]);
  const tries = [
    ...SIZES.map((size) => [whole, size, size]),
    ...withRest(whole, SMALLER.slice(0, 4)),
    ...withRest(brief, SMALLER),
    ...SMALLER.map((size) => [brief, size, Math.min(size, 3.4)]),
  ];
  tries.some(([lines, result, rest]) => {
    node.style.setProperty("--result", result);
    node.style.setProperty("--rest", rest);
    const all = el("div", {}, lines, turn);
    return fill(node, all) && all.offsetHeight <= node.clientHeight && all.scrollWidth <= node.clientWidth;
  });
}
