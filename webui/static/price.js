// The fields for what a chip is worth.
import { el, labelled, select } from "./dom.js";
import { typedSum } from "./numbers.js";
import { language, words } from "./words.js";

const CURRENCIES = "EUR USD GBP CHF ARS CLP COP MXN PEN UYU MAD".split(" ");

// `read` gives what is typed as the referee takes it, or null if that is no sum.
export function priceFields(onChange = () => {}) {
  const wrong = el("p.warning", { hidden: true }, words.badChipValue);
  const field = el("input", { inputmode: "decimal", maxlength: 20, autocomplete: "off", placeholder: words.books.noValue, oninput: changed });
  const currency = select(CURRENCIES.map((code) => [code, code]), "EUR", changed);

  function read() {
    const worth = typedSum(field.value);
    return worth > 0 || /^[\s0.,]*$/.test(field.value) ? { chip_value: worth ? String(worth) : null, currency: currency.value } : null;
  }

  function check() {
    wrong.hidden = Boolean(read());
    field.setAttribute("aria-invalid", !wrong.hidden);
  }

  function changed() {
    check();
    onChange();
  }

  function show({ chip_value: value, currency: code }) {
    if (![...currency.options].some((option) => option.value === code)) currency.append(el("option", { value: code }, code));
    currency.value = code;
    field.value = value ? Number(value).toLocaleString(language, { useGrouping: false, minimumFractionDigits: 2, maximumFractionDigits: 6 }) : "";
    check();
  }

  return { field, read, show, node: [el("div.fields.four", {}, labelled(words.chipValue, field), labelled(words.books.currency, currency)), wrong] };
}
