import en from "./words/en.js";
import es from "./words/es.js";

const catalogues = { en, es };
const spoken = navigator.languages.map((tag) => tag.slice(0, 2).replace(/ca|gl|eu/, "es"));

export const language = localStorage.language in catalogues
  ? localStorage.language
  : spoken.find((tag) => tag in catalogues) ?? "en";

export const words = catalogues[language];
export const SUITS = { O: "oros", C: "copas", E: "espadas", B: "bastos" };
const RANKS = "as dos tres cuatro cinco seis siete ocho nueve sota caballo rey".split(" ");

export function cardName(code) {
  if (code === "J" || code === "back") return code === "J" ? words.joker : words.noCard;
  return `${RANKS[parseInt(code) - 1]} de ${SUITS[code.at(-1)]}`;
}

export const named = (code) => words.the(cardName(code));

export const accusation = (found) =>
  words.accusation(found.player, words.owed[found.rule], found.trick, named(found.card), named(found.proof));

export const cameraNews = ({ state, trouble }) => (state === "live" && words.troubles[trouble]) || words.cameraStates[state];

// A line of the record.
export function described([keyword, ...rest]) {
  if (keyword === "in") return words.inHand(rest.join(", "));
  return words.lines[keyword] ? [words.lines[keyword], ...rest].join(" ") : `${rest[0]}: ${cardName(rest[1])}`;
}
