// Speaks each new call once. What the game has overtaken is left out, but never a payment.
import { spoken } from "./calls.js";
import { session } from "./link.js";
import { rehearsalCalls } from "./rehearsal.js";
import { chime, speak, speaking, voice } from "./sound.js";
import { sounds, undecided } from "./speaker.js";
import { words } from "./words.js";

const FLEETING = ["card", "trick", "deals", "reminder", "rehearsal"];
const OF_ITS_HAND = ["trumps", "binding", "cost"];
const SLOW_PLAYER = 20000, STUCK = 30000, AFTER_A_CUT = 120; // milliseconds
const LONG = 5, BRISK = 1.2; // from so many calls at once, that rate of speech
const CUT = Symbol("the voice is being stopped");
let heard, waiting = [], saying = null, turn, reminder, rehearsed;

const isFleeting = ({ kind }) => FLEETING.includes(kind);
const hasVoice = () => localStorage.sound !== "chime" && Boolean(voice());

function isStale(call, place) {
  const { hand, between_hands: between } = session.state.table ?? {}, { kind } = call;
  const replaced = kind !== "rehearsal" && waiting.slice(place + 1).some((later) => later.kind === kind);
  if (isFleeting(call)) return replaced || call.hand < hand?.number;
  return OF_ITS_HAND.includes(kind) ? replaced || between || call.hand !== hand?.number : replaced && kind === "question";
}

function sayWhatWaits() {
  const calls = waiting.filter((call, place) => !isStale(call, place)), text = spoken(calls, session.state);
  const now = text ? { fleeting: calls.every(isFleeting), since: Date.now() } : null;
  [waiting, saying] = [[], now];
  // Chrome forgets an utterance that nothing refers to, and then never says that it has ended.
  if (now) now.utterance = speak(text, calls.length < LONG ? 1 : BRISK, () => saying === now && sayWhatWaits());
}

function say(calls) {
  waiting = [...waiting.filter((call) => !isFleeting(call)), ...calls];
  if (saying === CUT) return;
  if (!(saying && speaking())) return sayWhatWaits();
  if (!saying.fleeting && Date.now() - saying.since < STUCK) return;
  saying = CUT;
  speechSynthesis.cancel();
  setTimeout(sayWhatWaits, AFTER_A_CUT); // Chrome can drop what is spoken at once
}

function sound(calls) {
  const urgent = ["renuncio", "question"].find((kind) => calls.some((call) => call.kind === kind));
  if (urgent || (!hasVoice() && !calls.every(isFleeting))) chime(urgent ?? "call");
  if (hasVoice()) say(calls);
}

function remindLater({ table, camera }) {
  const hand = table?.hand, player = hand?.turn_up && !camera.waiting && table.questions.length === 0 && hand.turn;
  const now = player && [hand.number, hand.trick_number, player].join();
  if (turn === (turn = now)) return;
  clearTimeout(reminder);
  const remind = () => localStorage.reminding === "yes" && sounds(session.state) && sound([{ kind: "reminder", players: [player], chips: 0 }]);
  if (now) reminder = setTimeout(remind, SLOW_PLAYER);
}

function callTheRehearsal(state) {
  const calls = rehearsalCalls(state), text = spoken(calls, state);
  if (rehearsed === (rehearsed = text) || !text || !sounds(state)) return;
  if (hasVoice()) say(calls);
  else chime("call");
}

// What was called before the page was loaded has been heard. A referee that restarts counts from nothing again.
export function announce(state) {
  const { count, log } = state.calls;
  heard = heard ?? { run: state.run, count };
  remindLater(state);
  if (undecided(state)) return;
  callTheRehearsal(state);
  const fresh = count - (heard.run === state.run ? heard.count : 0);
  heard = { run: state.run, count };
  const last = log.length - 1, calls = log.filter((call, place) => place > last - fresh && (call.kind !== "card" || localStorage.naming === "yes"));
  if (!sounds(state)) waiting = [];
  else if (calls.length > 0) sound(calls);
}

export function trySound() {
  if (hasVoice()) speak(words.calls.here, 1, null);
  else chime("call");
}
