// A new evening. It starts from the last table's settings.
import { button, el, fill, labelled, number, row, section, select, toast } from "./dom.js";
import { command, session } from "./link.js";
import { words } from "./words.js";

const UNSET = { fall_cap: ["none", words.noLimit], widow_price: ["stake", words.oneStake] };

export function setupView(node, { table, menu }) {
  const names = table?.seats.map((seat) => seat.name) ?? ["", "", "", ""];
  let rules = { ...(table?.rules ?? menu.presets.julepe) };
  const distance = (name) => Object.keys(rules).filter((option) => rules[option] !== menu.presets[name][option]).length;
  let preset = Object.keys(menu.presets).sort((one, other) => distance(one) - distance(other))[0];
  const stake = number(table?.stake ?? 3, { min: 1, required: true });
  const chips = number(table?.starting_chips ?? 50, { required: true });
  const list = el("div.stack"), options = el("div.fields");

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

  function control(option) {
    const [label, meanings] = words.options[option], set = (value) => (rules[option] = value);
    if (meanings) return labelled(label, select(menu.choices[option].map((value) => [value, meanings[value]]), rules[option], set));
    const [unset, placeholder] = UNSET[option] ?? [];
    const limits = unset ? { placeholder } : { min: 1, max: 5, required: true };
    return labelled(label, number(rules[option] === unset ? "" : rules[option], { ...limits, oninput: (event) => set(event.target.value || unset) }));
  }

  const showOptions = () => fill(options, Object.keys(rules).filter((option) => option !== "fall_cap").map(control));

  function presetChoice(name) {
    function onchange() {
      preset = name;
      rules = { ...menu.presets[name], fall_cap: rules.fall_cap };
      showOptions();
    }
    const [label, summary] = words.presets[name];
    return el("label.tick", {}, el("input", { type: "radio", name: "preset", checked: name === preset, onchange }), el("span", {}, el("b", {}, label), el("small", {}, summary)));
  }

  async function onsubmit(event) {
    event.preventDefault();
    const players = names.map((name) => name.trim()).filter(Boolean), most = menu.most_players[rules.cards];
    if (players.length < 2 || players.length > most) return toast(words.playerCount(most));
    if (new Set(players.map((name) => name.toLowerCase())).size < players.length) return toast(words.sameNames);
    const wanted = { players, preset, options: rules, stake: Number(stake.value), chips: Number(chips.value) };
    if (await command(wanted, session.state, "/api/evenings")) location.hash = "table";
  }

  showNames();
  showOptions();
  fill(node, el(
    "form.columns",
    { onsubmit },
    section(words.whoPlays, el("p.help", {}, words.seatOrder), list),
    section(
      words.game,
      el("div.stack", {}, Object.keys(menu.presets).map(presetChoice)),
      el("div.fields.three", {}, labelled(words.stake, stake), labelled(words.startingChips, chips), control("fall_cap")),
      el("p.help", {}, words.capAdvice),
      el("details", {}, el("summary", {}, words.houseOptions), options),
      row(el("button.primary.wide", {}, words.start)),
    ),
  ));
}
