// A new evening. It starts from the last table's settings.
import { command, say } from "./commands.js";
import { button, el, fill, labelled, number, row, section, select } from "./dom.js";
import { houseRules } from "./house.js";
import { session } from "./link.js";
import { asRegulars } from "./namesakes.js";
import { warn } from "./notices.js";
import { lastOf } from "./old.js";
import { ruleControls } from "./options.js";
import { priceFields } from "./price.js";
import { loader } from "./requests.js";
import { revisitLine } from "./revisit.js";
import { confirmSheet } from "./sheets.js";
import { words } from "./words.js";

const MOST_REGULARS = 24;

export const leaving = ({ hand, between_hands: free }) => [free ? words.leavesEvening : words.leavesHand(hand.number), words.wayBack];

export function regularButtons(people, seated, seat) {
  const absent = people.filter((person) => !seated.some((name) => name.trim().toLowerCase() === person.toLowerCase()));
  return absent.slice(0, MOST_REGULARS).map((person) => button(`+ ${person}`, () => seat(person), "regular", { "aria-label": words.books.seat(person) }));
}

export const setupView = (node, { menu }) => setupForm(node, menu, "table");

// `onward` is the view that follows, once the evening has begun.
export function setupForm(node, menu, onward) {
  loader(node, () => "/api/regulars", (regulars) => setUp(node, menu, onward, regulars))();
}

// What was typed before a reload, unless another evening has begun since.
function lastDraft() {
  const draft = JSON.parse(sessionStorage.setup ?? "null");
  return draft?.evening === session.state.evening ? draft : null;
}

function setUp(node, menu, onward, { last: lastTable, people, ids, house_rules: saved }) {
  const draft = lastDraft(), table = draft ?? lastTable;
  const names = table?.players ?? ["", "", "", ""];
  const stake = number(table?.stake ?? 3, { min: 1, required: true });
  const chips = number(table?.chips ?? 50, { required: true });
  const proposed = () => String(Math.min(menu.usual_cap * stake.value, stake.max) || 1);
  const rules = { ...menu.presets.julepe, ...table?.rules }; // rules that were stored long ago lack the newer options
  if (!draft && rules.fall_cap === "none" && localStorage.limit !== "none") rules.fall_cap = proposed();
  const list = el("div.stack"), regulars = el("div.row"), game = el("div.stack"), price = priceFields(), dealers = el("div");
  let controls, limit, dealer = draft?.dealer ?? "";
  if (draft) price.retype(draft.price);
  else if (table) price.show(table);

  function showGame() {
    controls = ruleControls(rules, menu);
    limit = controls.limit.querySelector("input");
    fill(
      game,
      controls.presets,
      el("div.fields.three", {}, labelled(words.stake, stake), labelled(words.startingChips, chips), controls.limit),
      el("p.help", {}, words.capAdvice),
      price.node,
      controls.others,
    );
  }

  const asTyped = () => ({ preset: controls.nearest(), options: rules, stake: Number(stake.value), chips: Number(chips.value) });

  function keepDraft() {
    const game = { rules, stake: stake.value, chips: chips.value, price: price.typed() };
    sessionStorage.setup = JSON.stringify({ evening: session.state.evening, players: names, dealer, ...game });
  }

  const keepSoon = () => setTimeout(keepDraft); // after each control has taken its own change

  function useSaved(house) {
    Object.assign(rules, menu.presets.julepe, house.rules);
    [stake.value, chips.value] = [house.stake, house.chips];
    showGame();
  }

  function seat(person) {
    const free = names.findIndex((name) => !name.trim());
    if (free >= 0) names[free] = person;
    else if (names.length < menu.most_seats) names.push(person);
    showNames();
  }

  const seated = () => names.map((name) => name.trim()).filter(Boolean);

  function showRegulars() {
    fill(regulars, regularButtons(people, names, seat));
    const choices = [["", words.byTheCards], ...seated().map((name) => [name, name])];
    fill(dealers, labelled(words.whoDealsFirst, select(choices, dealer, (name) => (dealer = name))));
  }

  // The limit goes with the stake for as long as it is the one that was proposed.
  let last = proposed();
  stake.addEventListener("input", () => {
    if (rules.fall_cap === last) rules.fall_cap = limit.value = proposed();
    last = proposed();
  });

  function toNext(event, place) {
    event.preventDefault();
    (list.querySelectorAll("input")[place + 1] ?? list.querySelector(":scope > button") ?? stake).focus();
  }

  function showNames() {
    showRegulars();
    fill(
      list,
      names.map((name, place) => el(
        "div.named",
        {},
        el("input", {
          value: name, maxlength: 40, autocomplete: "off", placeholder: words.playerNumber(place + 1),
          "aria-label": words.playerNumber(place + 1), oninput: (event) => showRegulars((names[place] = event.target.value)),
          enterkeyhint: "next", onkeydown: (event) => event.key === "Enter" && toNext(event, place),
        }),
        button("✕", () => { names.splice(place, 1); showNames(); }, "quiet", { "aria-label": words.removePlayer(place + 1) }),
      )),
      names.length < menu.most_seats && button(words.addPlayer, () => {
        names.push("");
        showNames();
        lastOf(list.querySelectorAll("input")).focus();
      }),
    );
  }

  async function begin(wanted) {
    if (!(await command(wanted, session.state, "/api/evenings"))) return;
    delete sessionStorage.setup;
    const first = session.state.table.seats[seated().indexOf(dealer)];
    if (first) await say(["dealer", first.name]);
    localStorage.limit = rules.fall_cap; // a table that has turned the limit down is not offered it here again
    location.hash = onward;
  }

  async function onsubmit(event) {
    event.preventDefault();
    const players = seated(), most = menu.most_players[rules.cards];
    if (players.length < 2 || players.length > most) return warn(words.playerCount(most));
    if (new Set(players.map((name) => name.toLowerCase())).size < players.length) return warn(words.sameNames);
    if (!price.read()) return warn(words.books.sumFirst);
    // A regular goes by id, in case the name has been changed since this page was drawn.
    const idOf = (name) => new Map(ids).get(name) ?? null, typed = players.filter((name) => !idOf(name));
    const meant = await asRegulars(typed, players.filter(idOf));
    if (!meant) return;
    const wanted = { players: players.map((name) => meant[typed.indexOf(name)] ?? name), ids: players.map(idOf), ...asTyped(), ...price.read() };
    if (session.state.table?.begun) confirmSheet(words.newEvening, leaving(session.state.table), words.beginAnother, () => begin(wanted));
    else begin(wanted);
  }

  showNames();
  showGame();
  fill(node, revisitLine(session.state), el(
    "form.columns",
    { id: "setup", onsubmit, oninput: keepSoon, onclick: keepSoon },
    section(words.whoPlays, el("p.help", {}, words.seatOrder), list, regulars, dealers),
    section(words.game, game, houseRules(saved, asTyped, useSaved), row(el("button.primary.wide", {}, words.start))),
  ));
}
