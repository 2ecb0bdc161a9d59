// Elements are built from nodes, never from markup, so a name is always just text.
import { cardName } from "./words.js";

export function el(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") for (const pair of Object.entries(value)) node.style.setProperty(...pair);
    else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.textContent = "";
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const button = (label, onclick, look = "", attributes = {}) =>
  el(`button${look && "."}${look}`, { type: "button", onclick, ...attributes }, label);

export const labelled = (label, control) => el("label", {}, el("span", {}, label), control);

export const row = (...children) => el("div.row", {}, children);

export const amount = (what, figure, tap) => el("p.line.amount", {}, el("span", {}, what), el("b", {}, figure), tap);

export const section = (title, ...children) => el("section.panel", {}, el("h2", {}, title), children);

export function select(options, value, onchange = () => {}, attributes = {}) {
  const choices = options.map(([key, label]) => el("option", { value: key, selected: key === value }, label));
  return el("select", { onchange: (event) => onchange(event.target.value), ...attributes }, choices);
}

export const number = (value, attributes = {}) =>
  el("input", { type: "number", inputmode: "numeric", min: 0, max: 999999999, value, ...attributes });

export const cardPicture = (code = "back") =>
  el("img.card", { src: `/static/cards/${code}.webp`, alt: cardName(code), width: 308, height: 476 });

export const resultLook = ({ reason }) => (reason === "won" ? "span.tag.gain" : "span.tag.loss");

export const suitSign = (suit) => el("img.suit", { src: `/static/cards/${suit}.svg`, alt: "" });

// The stand-in for a card that the camera missed is never shown.
export const pictureOf = (entry) => cardPicture(entry.marked === "missed" ? "back" : entry.words[2]);

// The camera's photograph of a card, or the card's picture when there is none (any longer).
export function evidence(entry) {
  const drawn = pictureOf(entry);
  if (!entry.photo) return drawn;
  const onerror = (event) => event.target.replaceWith(drawn);
  return el("img.card.photo", { src: `/api/photos/${entry.photo}`, alt: drawn.alt, onerror });
}

// A card's number and suit, where its name would not fit.
export const cardLabel = (code) =>
  el("b.label-of-card", { role: "img", "aria-label": cardName(code) }, code === "J" ? cardName(code) : [code.slice(0, -1), suitSign(code.slice(-1))]);

// Calls `draw` only when it is given something new, so that no field loses its focus for nothing.
export function whenChanged(draw) {
  let drawn;
  return (...facts) => {
    const now = JSON.stringify(facts, (_, value) => (typeof value === "bigint" ? String(value) : value));
    if (drawn !== (drawn = now)) draw(...facts);
  };
}
