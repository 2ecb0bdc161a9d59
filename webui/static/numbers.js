// A pot without a limit outgrows JavaScript's numbers, so long ones are read as BigInts.
const TOKEN = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;
const LONG = /^-?\d{16,}$/;

export function parse(text) {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const marked = text.replace(TOKEN, (token) => (LONG.test(token) ? `["#long",{"digits":"${token}"}]` : token));
  return JSON.parse(marked, (_, value) => (value?.[0] === "#long" && value[1]?.digits ? BigInt(value[1].digits) : value));
}

// From five digits, in threes. A line may break between them, and nowhere else.
export function digits(number) {
  const text = String(number);
  return /\d{5}/.test(text) ? text.replace(/\B(?=(\d{3})+$)/g, "\u2009") : text;
}

export const signed = (number, written = digits) => (number < 0 ? `−${written(-number)}` : `${number > 0 ? "+" : ""}${written(number)}`);

// For the stylesheet, which sets a long number smaller.
export const sized = (text) => ({ style: { "--digits": String(text).replace(/\s/g, "").length } });
