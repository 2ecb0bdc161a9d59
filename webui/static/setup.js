// A new evening. It starts from the last table's settings.
import { command } from "./commands.js";
import { button, el, fill, labelled, number, row, section } from "./dom.js";
import { session } from "./link.js";
import { warn } from "./notices.js";
import { lastOf } from "./old.js";
import { ruleControls } from "./options.js";
import { confirmSheet } from "./sheets.js";
import { words } from "./words.js";

export const leaving = ({ hand, between_hands: free }) => [free ? words.leavesEvening : words.leavesHand(hand.number), words.wayBack];

export function setupView(node, { table, menu }) {
  const names = table?.seats.map((seat) => seat.name) ?? ["", "", "", ""];
  const stake = number(table?.stake ?? 3, { min: 1, required: true });
  const chips = number(table?.starting_chips ?? 50, { required: true });
  const proposed = () => String(Math.min(menu.usual_cap * stake.value, stake.max) || 1);
  const rules = { ...(table?.rules ?? menu.presets.julepe) };
  if (rules.fall_cap === "none" && localStorage.limit !== "none") rules.fall_cap = proposed();
  const list = el("div.stack"), controls = ruleControls(rules, menu), limit = controls.limit.querySelector("input");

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
    fill(
      list,
      names.map((name, place) => el(
        "div.named",
        {},
        el("input", {
          value: name, maxlength: 40, autocomplete: "off", placeholder: words.playerNumber(place + 1),
          "aria-label": words.playerNumber(place + 1), oninput: (event) => (names[place] = event.target.value),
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
    localStorage.limit = rules.fall_cap; // a table that has turned the limit down is not offered it here again
    location.hash = "table";
  }

  function onsubmit(event) {
    event.preventDefault();
    const players = names.map((name) => name.trim()).filter(Boolean), most = menu.most_players[rules.cards];
    if (players.length < 2 || players.length > most) return warn(words.playerCount(most));
    if (new Set(players.map((name) => name.toLowerCase())).size < players.length) return warn(words.sameNames);
    const wanted = { players, preset: controls.nearest(), options: rules, stake: Number(stake.value), chips: Number(chips.value) };
    if (session.state.table?.begun) confirmSheet(words.newEvening, leaving(session.state.table), words.beginAnother, () => begin(wanted));
    else begin(wanted);
  }

  showNames();
  fill(node, el(
    "form.columns",
    { onsubmit },
    section(words.whoPlays, el("p.help", {}, words.seatOrder), list),
    section(
      words.game,
      controls.presets,
      el("div.fields.three", {}, labelled(words.stake, stake), labelled(words.startingChips, chips), controls.limit),
      el("p.help", {}, words.capAdvice),
      controls.others,
      row(el("button.primary.wide", {}, words.start)),
    ),
  ));
}
