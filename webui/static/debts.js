// Who pays whom, in chips and in money.
import { enterAmount } from "./between.js";
import { amount, button, el, fill, labelled, whenChanged } from "./dom.js";
import { money, typedSum } from "./numbers.js";
import { language, words } from "./words.js";

// Returns what to call with the transfers. The field is never redrawn, so that typing goes on.
export function debtsPanel(node, editable) {
  const list = el("div.stack"), wrong = el("p.warning", { hidden: true }, words.badChipValue);
  const field = el("input", { value: localStorage.chipValue, inputmode: "decimal", maxlength: 20, autocomplete: "off", oninput });
  const value = labelled(words.chipValue, field);
  let transfers;

  const draw = whenChanged((_, worth) => {
    const line = ({ payer, payee, chips }) => amount(
      words.pays(payer, payee),
      words.chipCount(chips) + (worth ? ` = ${money(chips, worth, language)}` : ""),
      editable && button(words.lines.paid, () => enterAmount(["paid", payer, payee, chips])),
    );
    if (transfers?.length) fill(list, el("p.help", {}, words.potDivided), el("div", {}, transfers.map(line)));
    else fill(list, el("p", {}, transfers ? words.allSquare : words.answerFirst));
  });

  function show() {
    const worth = typedSum(field.value);
    wrong.hidden = worth > 0 || /^[\s0.,]*$/.test(field.value); // on the way to 0,10
    field.setAttribute("aria-invalid", !wrong.hidden);
    draw(transfers, worth);
  }

  function oninput() {
    localStorage.chipValue = field.value;
    show();
  }

  return (now) => {
    transfers = now;
    if (!node.firstChild) fill(node, list, value, wrong);
    show();
  };
}
