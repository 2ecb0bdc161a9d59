// The table: seats round the felt, with trumps and the pot in the middle.
import { reopenAlarm } from "./alarm.js";
import { limitOffer } from "./between.js";
import { shown } from "./calls.js";
import { clipButton } from "./clip.js";
import { button, cardPicture, el, fill, pictureOf, resultLook, suitSign, whenChanged } from "./dom.js";
import { session } from "./link.js";
import { seatingCheck } from "./markers.js";
import { sized } from "./numbers.js";
import { lastOf } from "./old.js";
import { fixable, fixPlayers } from "./picker.js";
import { enterCard, prompt } from "./prompt.js";
import { question } from "./question.js";
import { dismissRehearsal, rehearsalOffer, rehearsalPanel } from "./rehearsal.js";
import { ask, worded } from "./requests.js";
import { revisitLine } from "./revisit.js";
import { potOf, seatFacts, trickMarks } from "./seats.js";
import { shield } from "./taps.js";
import { accusation, cameraNews, named, ruledOn, settled, SUITS, words } from "./words.js";

const SHOWN_ELSEWHERE = ["deals", "question", "renuncio"]; // calls that have a place of their own, with their buttons
const CROWDED = 8; // seats
const FITS = ["", "close", "snug", "crowded packed roomy", "crowded packed"]; // from the roomiest

export function tableView(node) {
  const news = el("div.news"), calls = el("div.calls", { role: "status" }), felt = el("div.felt"), bar = el("div.bar", { "aria-live": "polite" });
  fill(node, news, calls, felt, bar);
  let fit = 0;

  // Within a hand it only ever tightens, so that the seats do not jump to and fro.
  const loosen = whenChanged(() => (fit = 0));
  function makeRoom() {
    const { seats, hand } = session.state.table;
    loosen(seats.length, hand?.number, innerWidth, innerHeight);
    function overflows() {
      felt.className = `felt ${seats.length >= CROWDED ? "crowded" : ""} ${FITS[fit]}`;
      return felt.scrollHeight > felt.clientHeight + 1;
    }
    while (overflows() && FITS[fit + 1]) fit += 1;
    const scrolls = overflows(), turn = felt.querySelector(".turn");
    felt.tabIndex = scrolls ? 0 : -1;
    if (scrolls && turn) felt.scrollTop = turn.offsetTop - (felt.clientHeight - turn.offsetHeight) / 2;
  }
  new ResizeObserver(() => node.isConnected && session.state.table && makeRoom()).observe(node);

  // A question that comes or goes by itself moves the buttons under a finger that is on its way.
  const guard = whenChanged(() => shield(bar.getBoundingClientRect()));

  const showCalls = whenChanged((some) => fill(calls, shown(some, session.state)));

  return (state) => {
    const { table, camera } = state, besides = question(state) ?? seatingCheck(state) ?? limitOffer(state) ?? dueRehearsal(state);
    fill(news, revisitLine(state), warnings(table, camera));
    showCalls(state.calls.shown.filter(({ kind }) => !SHOWN_ELSEWHERE.includes(kind)), state.money);
    fill(felt, ring(table.seats.map((seat) => seatTile(seat, state))), middle(table));
    fill(bar, rehearsalPanel(state, dismissRehearsal) ?? [prompt(state), besides]);
    makeRoom();
    guard(besides?.textContent, camera.rehearsal?.advice, Boolean(camera.rehearsal?.turn));
  };
}

const dueRehearsal = ({ camera }) => (camera.rehearsal_due && camera.state === "live" && session.mayTap ? rehearsalOffer(dismissRehearsal) : null);

// Play passes to the right: along the near side, up, and back along the far side.
function ring(seats) {
  const ends = seats.length < 4 ? 0 : 1, near = Math.ceil((seats.length - 2 * ends) / 2);
  const far = seats.slice(near + ends, seats.length - ends);
  return [
    el("div.side.near", {}, seats.slice(0, near)),
    el("div.side.right", {}, seats.slice(near, near + ends)),
    el("div.side.far", {}, far),
    el("div.side.left", {}, seats.slice(seats.length - ends)),
  ];
}

function warnings({ hand, violations }, camera) {
  const notice = hand?.notice, line = (text, tap, look = "") => text && el(`div.line.warning${look}`, {}, el("span", {}, text), session.mayTap && tap);
  const blind = ["lost", "paused"].includes(camera.state) || camera.trouble || camera.learning;
  return [
    line(worded(camera, "fault")),
    line(blind && !camera.rehearsal && cameraNews(camera), camera.learning && button(words.followAgain, () => ask("/api/camera", { learning: false }))),
    line(camera.waiting && words.cardWaits),
    line(camera.replays_lost && words.replays.lost),
    line(camera.seats_lost && words.seatsLost),
    line(notice && words.mishaps[notice.mishap](notice.player, named(notice.card))),
    hand?.remarks.map((remark) => line(accusation(remark))),
    violations.map((found) => (found.card && !found.ruling
      ? line(ruledOn(found), button(words.decide, reopenAlarm), ".undecided")
      : line(ruledOn(found), clipButton(found, session.state.evening)))),
  ];
}

// Between tricks, the leader's last card only shows where the next one goes.
function slot(name, out, state) {
  const { hand, cuts } = state.table;
  const laid = hand?.trick.find((entry) => entry.words[1] === name), cut = lastOf(cuts.filter((entry) => entry.words[1] === name));
  if (hand?.turn_up && hand.turn === name && session.mayTap) {
    return button([laid && pictureOf(laid), el("b", {}, "+")], () => enterCard(state, laid), "slot", { "aria-label": words.cardOf(name) });
  }
  if (laid) return fixable(laid, hand.gone);
  if (cut) return cardPicture(cut.words[2]);
  if (!(out && session.mayTap && hand?.in && hand.dealt_to.includes(name))) return el("div.slot");
  return button("", () => fixPlayers(hand.in, hand.dealt_to), "slot", { "aria-label": words.wasIn(name) });
}

function seatTile(seat, state) {
  const { name, purse, tally, result, out, looks, tags, note } = seatFacts(seat, state.table);
  return el(
    ["div.seat", ...looks].join("."),
    { "data-seat": name },
    slot(name, out, state),
    el(
      "div.who",
      {},
      el("h2", { title: name }, name),
      el("p.chips", { title: !state.table.likely && words.chipCount(seat.chips), ...sized(purse) }, el("span", {}, purse)),
      tally && trickMarks(tally),
      el("p.tags", {}, tags.map((tag) => el("span.tag", {}, tag)), note && el("span.note", {}, note), result && el(resultLook(result), {}, settled(result))),
    ),
  );
}

function middle(table) {
  const { hand } = table, suit = hand?.turn_up?.slice(-1), pot = potOf(table);
  return el(
    "div.middle",
    {},
    hand ? fixable(hand.deal, hand.gone) : cardPicture("back"),
    hand && el(
      "div.trumps",
      {},
      suit && [el("p.label", {}, words.trumps), el("p.big", {}, suitSign(suit), SUITS[suit])],
      el("p.note", {}, [words.kinds[hand.kind], suit && hand.turn ? words.trickOf(hand.trick_number, hand.size) : words.hand(hand.number)].filter(Boolean).join(" · ")),
    ),
    el(
      "div.pot",
      {},
      el("p.label", {}, pot.label),
      el("p.big", { id: "pot", ...sized(pot.text) }, pot.text),
      el("p.note", {}, table.between_hands || table.likely ? "\u00a0" : words.fallCosts(hand.fall_cost)),
    ),
  );
}
