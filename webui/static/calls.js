// The croupier's calls, as sentences for the eye and for the ear.
import { el } from "./dom.js";
import { named as namedSum } from "./money.js";
import { accusation, cardName, SUITS, words } from "./words.js";
import { figure, worthOf } from "./worth.js";

const texts = words.calls;

export const isResult = ({ kind, late }) => ["won", "fall", "breach", "conceded"].includes(kind) && !late;

export const whoseTurn = ({ led, turn }) => (led ? words.turn : words.leads)(turn);

// As at a table: "thirty", "two forty". A whole sum has its currency, or it would pass for cents.
function spokenSum(chips) {
  const worth = worthOf(chips);
  if (!worth) return words.chipCount(chips);
  const [, whole, cents] = /^(\d\d?)\.(\d[1-9]?)0*$/.exec(worth[0]) ?? [];
  return Number(cents) ? texts.sum(Number(whole), Number(cents.padEnd(2, "0"))) : namedSum(...worth);
}

export function questionTitle({ questions: [entry], answers }) {
  const { about } = entry.question, [keyword, player] = entry.words;
  if (about === "unfinished" && !answers.claimed) return words.asks.given();
  if (keyword === "spread") return words.asks.spread();
  return words.asks[["card", "missed"].includes(about) && keyword !== "play" ? "turnUp" : about](player);
}

function sentence({ kind, players, chips, payee, about, violation }, { table, money }, sumOf) {
  const playing = table?.seats.filter((seat) => !seat.away) ?? [];
  const all = players.length > 2 && players.length === playing.length && playing.every((seat) => players.includes(seat.name));
  const who = { names: all ? texts.everybody : texts.list(players), several: players.length > 1, all }, sum = sumOf(chips < 0 ? -chips : chips);
  switch (kind) {
    case "correction":
      if (payee) return (money.chip_value && !money.cash ? texts.passes : texts.give)(who, sum, payee);
      return (chips < 0 ? texts.putsIn : texts.takesOut)(who, sum);
    case "split": return texts.takesOut(who, sum);
    case "widow": return texts.widow(who, Boolean(chips) && sum);
    case "trumps": return texts.trumps(SUITS[about]);
    case "binding": return texts.bindings[about](who.names);
    case "card": return `${who.names}: ${cardName(about)}`;
    case "renuncio": return `${words.renuncio} ${accusation(violation)}`;
    case "deals": return (about ? words.dealsAgain : words.deals)(who.names);
    case "rehearsal": return about;
    case "question": return table?.questions.length ? questionTitle(table) : "";
    default: return texts[kind](who, sum, payee);
  }
}

// A correction is named once before all its calls. So is each hand, if any is an earlier one.
function sentences(calls, state, sumOf) {
  const dated = calls.some(({ kind, late }) => late && !["correction", "question"].includes(kind));
  const heading = (call) => (call?.kind === "correction" ? texts.correction : (call?.late || (dated && call?.chips)) && words.hand(call.hand));
  return calls.map((call, place) => {
    const text = sentence(call, state, sumOf), first = heading(call) && heading(call) !== heading(calls[place - 1]);
    return text && first ? `${heading(call)}. ${text}` : text;
  });
}

export const spoken = (calls, state) => sentences(calls, state, spokenSum).filter(Boolean).map((text) => text.replace(/([^.?!])$/, "$1.")).join(" ");

export const written = (calls, state) => sentences(calls, state, figure);

export function shown(calls, state) {
  const look = (call) => `p.call.call-${call.kind}${isResult(call) ? ".result" : ""}`;
  return written(calls, state).map((text, place) => el(look(calls[place]), {}, text));
}
