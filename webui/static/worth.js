// Chips as money, once they have a value.
import { written } from "./money.js";
import { digits, signed } from "./numbers.js";

let price = {}; // the `chip_value` and `currency` of the evening that is being drawn

export const usePrice = (evening) => (price = evening);

// For what is drawn of another evening than tonight's.
export function atThePriceOf(evening, draw) {
  const tonight = price;
  price = evening;
  try {
    return draw();
  } finally {
    price = tonight;
  }
}

// The exact worth of so many chips, whatever their sign, as a decimal and its currency; or null.
export function worthOf(chips) {
  if (!price.chip_value) return null;
  const [whole, part = ""] = price.chip_value.split(".");
  const product = String(BigInt(chips) * BigInt(whole + part)).replace("-", "").padStart(part.length + 1, "0"), point = product.length - part.length;
  return [`${product.slice(0, point)}.${product.slice(point)}`, price.currency];
}

export function inMoney(chips) {
  const worth = worthOf(chips);
  return worth && (chips < 0 ? "−" : "") + written(...worth);
}

export const figure = (chips) => inMoney(chips) ?? digits(chips);

export const signedFigure = (chips) => signed(chips, figure);
