// Recording that money has changed hands: for one debt, between any two people, or at the door.
import { enterAmount } from "./between.js";
import { command, say } from "./commands.js";
import { amount, button, el, labelled, row, select } from "./dom.js";
import { session } from "./link.js";
import { centsOf, decimalOf, decimalsOf, money } from "./money.js";
import { warn } from "./notices.js";
import { sumField } from "./price.js";
import { ask } from "./requests.js";
import { closeSheet, form, openSheet } from "./sheets.js";
import { words } from "./words.js";

const texts = words.books;

export const changeAccount = (evening, body) => command(body, session.state, `/api/evenings/${evening}/account`);

export const settle = (evening, { payer, payee, cents: owed }, how, cents = owed) =>
  changeAccount(evening, { do: how, payer, payee, owed: String(owed), cents: String(cents) });

export const owedText = ({ chips, cents }, currency) => [chips && words.chipCount(chips), cents && money(cents, currency)].filter(Boolean).join(" = ");

// A person's name as that evening's record has it.
export const asRecorded = ({ names }) => (person) => Object.keys(names).reverse().find((name) => names[name] === person) ?? person;

// Without a value, a payment is a line of the record.
export const paidLine = (account, { payer, payee, chips }) => ["paid", ...[payer, payee].map(asRecorded(account)), String(chips)];

function sumForm(title, before, currency, cents, send) {
  const sum = sumField({ currency: () => currency, decimals: () => decimalsOf(currency), says: texts.paymentIs, required: true });
  sum.show(cents && decimalOf(cents));
  form(title, [before, labelled(texts.sumIn(currency), sum.field), sum.understood], () => {
    const paid = sum.read();
    return paid ? send(centsOf(paid)) : warn(texts.sumFirst);
  });
}

export const payDebt = (evening, debt, currency, title, how = "pay") =>
  sumForm(title, el("p", {}, texts.partHelp), currency, debt.cents, (cents) => settle(evening, debt, how, cents));

export async function anyPayment(evening, naming = asRecorded) {
  const [account, regulars] = [await ask(`/api/evenings/${evening}?last=0`), await ask("/api/regulars")];
  if (!account || !regulars) return;
  if (!account.chip_value) return enterAmount(["paid"], null, Object.keys(account.names));
  const people = [...new Set([...account.people, ...regulars.people])], called = naming(account);
  const [from, to] = people.slice(0, 2).map((person) => select(people.map((one) => [one, called(one)]), person));
  sumForm(words.lines.paid, el("div.fields", {}, labelled(words.payer, from), labelled(words.payee, to)), account.currency, null, (cents) => {
    const pair = { payer: from.value, payee: to.value };
    settle(evening, account.debts?.find((debt) => debt.payer === pair.payer && debt.payee === pair.payee) ?? { ...pair, cents: 0 }, "pay", cents);
  });
}

// What somebody who has just left owes, or is owed. Each line is paid by itself, since one may be with somebody absent.
export async function atTheDoor(name) {
  const account = await ask(`/api/evenings/${session.state.evening}?last=0`);
  if (!account) return;
  const called = asRecorded(account), own = account.debts?.filter((debt) => [debt.payer, debt.payee].includes(account.names[name]));
  async function markPaid(debt) {
    if (await (account.chip_value ? settle(account.id, debt, "pay") : say(paidLine(account, debt)))) atTheDoor(name);
  }
  const line = (debt) => amount(words.pays(called(debt.payer), called(debt.payee)), owedText(debt, account.currency), button(texts.markPaid, () => markPaid(debt)));
  if (own?.length === 0) return;
  openSheet(words.told.leave(name), own ? el("div.debts", {}, own.map(line)) : el("p", {}, texts.owesUnknown), row(button(texts.later, closeSheet)));
}
