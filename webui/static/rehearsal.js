// One round of cards that count for nothing: the offer, whose turn it is, and the verdict.
import { button, cardPicture, el, row } from "./dom.js";
import { session } from "./link.js";
import { ask } from "./requests.js";
import { words } from "./words.js";

const texts = words.rehearsal;

const rehearse = () => ask("/api/camera", { rehearsal: true });

export const dismissRehearsal = () => ask("/api/camera", { rehearsal: false });

const advised = ({ about, players }) => texts.advice[about]?.(words.calls.list(players)) ?? words.troubles[about] ?? words.cameraStates[about];

// A heading, and its sentences.
function said({ camera: { rehearsal } }) {
  if (!rehearsal) return [];
  const { turn, again, advice } = rehearsal;
  if (!advice && !turn) return [texts.takeCards, texts.how];
  if (!advice) return [(again ? texts.again : texts.call)(turn)];
  return advice.length > 0 ? [texts.notYet, ...advice.map(advised)] : [texts.good, texts.gather];
}

// The same, for the voice and the board.
export const rehearsalCalls = (state) => said(state).map((about) => ({ kind: "rehearsal", players: [], chips: 0, about }));

const panel = (heading, sentences, taps, cards = []) =>
  el("div.prompt.rehearsal", {}, el("div.says", {}, el("h2", {}, heading), sentences.map((one) => el("p", {}, one))), row(cards.map((code) => cardPicture(code)), session.mayTap && taps));

export const rehearsalOffer = (skip) => panel(texts.offer, [texts.why], [button(texts.skip, skip), button(texts.begin, rehearse, "primary")]);

// Null unless one is going on, or its verdict is shown. `leave` closes it.
export function rehearsalPanel(state, leave) {
  if (!state.camera.rehearsal) return null;
  const { turn, cards, advice } = state.camera.rehearsal, [heading, ...sentences] = said(state);
  if (!advice && !turn) return panel(heading, sentences, [button(texts.stop, dismissRehearsal), button(texts.ready, rehearse, "primary")]);
  if (!advice) return panel(heading, [texts.countsForNothing], button(texts.stop, dismissRehearsal), Object.values(cards));
  if (advice.length === 0) return panel(heading, sentences, button(texts.play, leave, "primary"));
  return panel(heading, sentences, [button(texts.playAnyway, leave), button(texts.tryAgain, rehearse, "primary")]);
}
