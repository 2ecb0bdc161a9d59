// Fields for money. Each says what it has understood, and asks if it could be two sums.
import { button, el, fill, labelled, row, select } from "./dom.js";
import { decimalsOf, editable, readings, written } from "./money.js";
import { words } from "./words.js";

const texts = words.books;
const CURRENCIES = "EUR USD GBP CHF ARS CLP COP MXN PEN UYU MAD".split(" ");
const CHIP = { whole: 8, decimals: 6 }; // digits, at most

// `currency` and `decimals` are functions. `read` gives a decimal, "" if nothing is typed, or null with the cause shown.
export function sumField({ currency, decimals, says, whole = Infinity, onChange = () => {}, ...attributes }) {
  const understood = el("div.stack.understood", { role: "status" });
  const field = el("input", { inputmode: "decimal", maxlength: 30, autocomplete: "off", oninput: changed, ...attributes });
  let given = null; // a stored sum stands, though it could not be typed

  function fault(sum) {
    const [before, after = ""] = sum.split(".");
    if (!/[1-9]/.test(sum) || before.length > whole) return texts.badSum(editable(decimals() ? "2.5" : "250", currency()));
    return after.replace(/0+$/, "").length > decimals() && texts.tooFine(currency(), decimals());
  }

  function read() {
    const sums = field.value === given?.text ? [given.sum] : readings(field.value, currency()), [sum = ""] = sums;
    const blank = !field.value.trim(), wrong = !blank && sums.length < 2 && field.value !== given?.text && fault(sum);
    const choice = (one) => button(written(one, currency()), () => changed((field.value = editable(one, currency()))));
    fill(understood, !blank && (wrong ? el("p.warning", {}, wrong) : sums.length > 1 ? [el("p.warning", {}, texts.whichSum), row(sums.map(choice))] : el("p", {}, says(written(sum, currency())))));
    field.setAttribute("aria-invalid", Boolean(wrong) || sums.length > 1);
    return wrong || sums.length > 1 ? null : sum;
  }

  function changed() {
    read();
    onChange();
  }

  function show(sum) {
    given = sum ? { sum, text: editable(sum, currency()) } : null;
    field.value = given?.text ?? "";
    read();
  }

  return { field, understood, read, show, changed };
}

// `read` gives what is typed as the referee takes it, or null if that is no sum. `typed` gives it as it stands, for `retype`.
export function priceFields(onChange = () => {}) {
  const currency = select(CURRENCIES.map((code) => [code, code]), "EUR", () => value.changed());
  const value = sumField({
    currency: () => currency.value, decimals: () => decimalsOf(currency.value) && CHIP.decimals, whole: CHIP.whole,
    says: texts.chipIs, placeholder: texts.noValue, onChange: changed,
  });
  const [cash, later] = [true, false].map((so) => el("input", { type: "radio", name: "cash", checked: !so, onchange: onChange }));
  const way = (radio, [label, meaning]) => el("label.tick", {}, radio, el("span", {}, el("b", {}, label), el("small", {}, meaning)));
  const how = el("div.fields", { role: "radiogroup", "aria-label": texts.howPaid, hidden: true }, way(cash, texts.asItGoes), way(later, texts.atTheEnd));
  const askHow = () => (how.hidden = !value.field.value.trim());

  function changed() {
    askHow();
    onChange();
  }

  function read() {
    const sum = value.read();
    return sum === null ? null : { chip_value: sum || null, currency: currency.value, cash: cash.checked };
  }

  function show({ chip_value: worth, currency: code, cash: asItGoes }) {
    if (![...currency.options].some((option) => option.value === code)) currency.append(el("option", { value: code }, code));
    currency.value = code;
    value.show(worth);
    (asItGoes ? cash : later).checked = true;
    askHow();
  }

  const typed = () => ({ text: value.field.value, currency: currency.value, cash: cash.checked });

  function retype({ text, ...choices }) {
    show(choices);
    value.field.value = text;
    value.changed();
  }

  return { read, show, typed, retype, node: [el("div.fields.four", {}, labelled(words.chipValue, value.field), labelled(texts.currency, currency)), value.understood, how] };
}
