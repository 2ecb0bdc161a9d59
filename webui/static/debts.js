// Who pays whom, in chips or in money, and marking it paid or carried.
import { enterAmount } from "./between.js";
import { command, say } from "./commands.js";
import { amount, button, el, fill, labelled, row, whenChanged } from "./dom.js";
import { session } from "./link.js";
import { warn } from "./notices.js";
import { decimal, typedSum } from "./numbers.js";
import { priceFields } from "./price.js";
import { ask } from "./requests.js";
import { closeSheet, form, openSheet } from "./sheets.js";
import { dayOf, language, money, words } from "./words.js";

const texts = words.books;
const TYPING = 500; // milliseconds without a key, after which a value is saved

const address = ({ id }) => `/api/evenings/${id}/account`;
const change = (account, body) => command(body, session.state, address(account));
const settle = (account, { payer, payee, cents: owed }, how, cents = owed) => change(account, { do: how, payer, payee, owed: String(owed), cents: String(cents) });

// Without a value, a payment is a line of the record, in the names that it has.
function paidLine({ names }, { payer, payee, chips }) {
  const [from, to] = [payer, payee].map((person) => Object.keys(names).find((name) => names[name] === person));
  return ["paid", from, to, String(chips)];
}

export const owedText = ({ chips, cents }, currency) => [chips && words.chipCount(chips), cents && money(cents, currency)].filter(Boolean).join(" = ");

function pay(account, debt) {
  const whole = decimal(debt.cents, language), field = el("input", { value: whole, inputmode: "decimal", maxlength: 20, required: true, autocomplete: "off" });
  function send() {
    const cents = 100 * typedSum(field.value);
    if (field.value === whole) settle(account, debt, "pay");
    else if (cents > 0 && Math.abs(cents - Math.round(cents)) < 1e-5) settle(account, debt, "pay", Math.round(cents));
    else warn(texts.badSum);
  }
  form(words.pays(debt.payer, debt.payee), [el("p", {}, texts.partHelp), labelled(texts.sumIn(account.currency), field)], send);
}

function debtLine(account, debt, playing) {
  const taps = account.chip_value
    ? [button(words.lines.paid, () => pay(account, debt)), button(texts.carry, () => settle(account, debt, "carry"))]
    : playing && [button(words.lines.paid, () => enterAmount(paidLine(account, debt)))];
  return amount(words.pays(debt.payer, debt.payee), owedText(debt, account.currency), session.mayTap && taps && row(taps));
}

function lists(account, playing) {
  const { debts, payments, carried_in: carried, currency } = account;
  const payment = ({ id, payer, payee, cents, carried: later }) => amount(
    (later ? texts.carriedOn : words.hasPaid)(payer, payee),
    money(cents, currency),
    session.mayTap && button(words.remove, () => change(account, { do: "remove", payment: id })),
  );
  return [
    debts?.length
      ? [!account.ended && el("p.help", {}, words.potDivided), el("div.debts", {}, debts.map((debt) => debtLine(account, debt, playing)))]
      : el("p", {}, debts ? words.allSquare : words.answerFirst),
    debts?.length > 0 && !account.chip_value && session.mayTap && el("p.help", {}, texts.valueFirst),
    carried.length > 0 && [el("h3", {}, texts.carriedIn), el("div", {}, carried.map((one) => amount(texts.owedSince(one.payer, one.payee, dayOf(one.started)), money(one.cents, currency))))],
    payments.length > 0 && [el("h3", {}, texts.settled), el("div.debts", {}, payments.map(payment))],
  ];
}

// Returns what to call with the account. The fields are never redrawn, so that typing goes on.
export function debtsPanel(node) {
  const list = el("div.stack"), price = priceFields(later), draw = whenChanged((account, playing) => fill(list, lists(account, playing)));
  const showPrice = whenChanged((value, currency) => timer || document.activeElement === price.field || price.show({ chip_value: value, currency }));
  let account, timer = null;

  function later() {
    clearTimeout(timer);
    timer = setTimeout(save, TYPING);
  }

  // An empty field may be on its way to another value, until it is left.
  async function save() {
    const wanted = price.read();
    clearTimeout(timer);
    timer = null;
    if (!wanted || (!wanted.chip_value && document.activeElement === price.field)) return;
    if (Number(wanted.chip_value) === Number(account.chip_value) && wanted.currency === account.currency) return;
    if (!(await ask(address(account), { do: "price", ...wanted }))) price.show(account);
  }
  price.field.addEventListener("blur", save);

  // The first release kept the value in the browser.
  function adopt() {
    const worth = typedSum(localStorage.chipValue ?? "");
    localStorage.removeItem("chipValue");
    if (worth && !account.chip_value) ask(address(account), { do: "price", chip_value: String(worth), currency: account.currency });
  }

  return (now) => {
    const playing = now.id === session.state.evening && Boolean(session.state.table);
    account = now;
    if (!node.firstChild) fill(node, list, session.mayTap && price.node);
    if (playing && session.mayTap) adopt();
    showPrice(now.chip_value, now.currency);
    draw(now, playing);
  };
}

// What somebody who has just left owes, or is owed.
export async function atTheDoor(name) {
  const account = await ask(`/api/evenings/${session.state.evening}?last=0`);
  if (!account) return;
  const person = account.names[name], own = account.debts?.filter((debt) => [debt.payer, debt.payee].includes(person));
  async function markPaid() {
    if (!account.chip_value) return say(...own.map((debt) => paidLine(account, debt)));
    for (const debt of own) if (!(await settle(account, debt, "pay"))) break;
  }
  if (own?.length === 0) return;
  openSheet(
    words.told.leave(name),
    own ? el("div", {}, own.map((debt) => amount(words.pays(debt.payer, debt.payee), owedText(debt, account.currency)))) : el("p", {}, texts.owesUnknown),
    row(button(texts.later, closeSheet), own && button(texts.markPaid, markPaid, "primary")),
  );
}
