// A new evening. It starts from the last table's settings.
import { button, el, fill, labelled, number, row, section, toast } from "./dom.js";
import { command, session } from "./link.js";
import { ruleControls } from "./options.js";
import { words } from "./words.js";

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

  function showNames() {
    fill(
      list,
      names.map((name, place) => el(
        "div.named",
        {},
        el("input", {
          value: name, maxlength: 40, autocomplete: "off", placeholder: words.playerNumber(place + 1),
          "aria-label": words.playerNumber(place + 1), oninput: (event) => (names[place] = event.target.value),
        }),
        button("✕", () => { names.splice(place, 1); showNames(); }, "quiet", { "aria-label": words.removePlayer(place + 1) }),
      )),
      names.length < menu.most_seats && button(words.addPlayer, () => {
        names.push("");
        showNames();
        [...list.querySelectorAll("input")].at(-1).focus();
      }),
    );
  }

  async function onsubmit(event) {
    event.preventDefault();
    const players = names.map((name) => name.trim()).filter(Boolean), most = menu.most_players[rules.cards];
    if (players.length < 2 || players.length > most) return toast(words.playerCount(most));
    if (new Set(players.map((name) => name.toLowerCase())).size < players.length) return toast(words.sameNames);
    const wanted = { players, preset: controls.nearest(), options: rules, stake: Number(stake.value), chips: Number(chips.value) };
    if (!(await command(wanted, session.state, "/api/evenings"))) return;
    localStorage.limit = rules.fall_cap; // a table that has turned the limit down is not offered it here again
    location.hash = "table";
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
