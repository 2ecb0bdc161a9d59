// One player's figures, alone and with each of the others; and changing or merging the name.
import { command } from "./commands.js";
import { button, el, fill, labelled, row, section, select, whenChanged } from "./dom.js";
import { figure, percent } from "./figures.js";
import { session } from "./link.js";
import { signed } from "./numbers.js";
import { followed, inSeason, playerLink, seasonChoice, wayRound } from "./pages.js";
import { ask } from "./requests.js";
import { form } from "./sheets.js";
import { inMoney, seasonChart } from "./standings.js";
import { dayOf, words } from "./words.js";

const texts = words.books;

export function playerView(node, _, name) {
  const heading = el("h2", {}, name), choice = el("div.fields.four"), tiles = el("div.stack"), rest = el("div.stack");
  const showYears = seasonChoice(choice, () => load(session.state));
  const draw = whenChanged((player) => {
    fill(heading, player.name);
    fill(tiles, player.totals ? totals(player.totals) : el("p.help", {}, texts.nobody));
    fill(
      rest,
      player.others.length > 0 && section(texts.withOthers, el("p.help", {}, texts.withOthersHelp), meetings(player)),
      player.totals && el("div.pair", {}, section(texts.seasonChart, seasonChart(player.chart)), section(texts.figures.evenings, el("div.evenings", {}, player.evenings.map(evening)))),
      session.mayTap && naming(player),
    );
  });
  const load = followed(node, () => `/api/player?${inSeason({ name })}`, (player) => {
    showYears(player.years);
    draw(player);
  });
  fill(node, wayRound(), el("div.stack.books", {}, el("section.panel", {}, heading, choice, tiles), rest));
  return load;
}

function totals({ name, chips, cents, evenings, evenings_won: won, dealt, played, made, falls, renuncios }) {
  const face = (kind, value, note) => [el("small", {}, texts.figures[kind]), el(value.startsWith("−") ? "b.down" : "b", {}, value), el("small", {}, note || "\u00a0")];
  const toEvenings = (content) => button(content, () => document.querySelector(".evenings").scrollIntoView({ block: "center" }), "figure");
  return el(
    "div.tiles",
    {},
    toEvenings(face("chips", signed(chips), inMoney(cents))),
    toEvenings(face("evenings", String(evenings), texts.wonCount(won))),
    figure(face("played", percent(played, dealt), texts.outOf(played, dealt)), name, "played"),
    figure(face("made", percent(made, played), texts.outOf(made, played)), name, "made"),
    figure(face("falls", String(falls)), name, "falls"),
    figure(face("renuncios", String(renuncios)), name, "renuncios"),
  );
}

function meetings({ name, others }) {
  const line = (other) => {
    const cell = (kind, label = other[kind], look = "td") => el(look, {}, figure(label, name, kind, other.name));
    return el("tr", {}, el("th", { scope: "row" }, playerLink(other.name)), cell("together"), cell("together", signed(other.chips), "td.extra"), cell("both_made", other.both_made, "td.extra"), cell("beat"), cell("lost_to"));
  };
  const columns = [["player"], ["together"], ["chips", ".extra"], ["both_made", ".extra"], ["beat"], ["lost_to"]];
  const head = el("tr", {}, columns.map(([kind, look = ""]) => el(`th${look}`, { scope: "col" }, texts.figures[kind])));
  return el("table.standings", {}, el("thead", {}, head), el("tbody", {}, others.map(line)));
}

const evening = ({ id, started, chips, won }) =>
  el("a.line", { href: `#summary/${id}` }, el("span", {}, dayOf(started), " ", won && el("span.tag.gain", {}, texts.winner)), el(chips < 0 ? "b.down" : "b", {}, signed(chips)));

function naming({ name, other_names: others }) {
  // The page of a name that is gone would lead away, so the standings are shown meanwhile.
  async function change(action, from, to, then = to) {
    const here = location.hash;
    location.replace("#standings");
    const done = await command({ do: action, name: from, to }, session.state, "/api/regulars");
    location.replace(done ? `#player/${encodeURIComponent(then)}` : here);
  }
  function rename() {
    const field = el("input", { value: name, maxlength: 40, required: true });
    form(texts.rename, [el("p", {}, texts.renames), labelled(words.name, field)], () => change("rename", name, field.value));
  }
  async function merge() {
    const people = (await ask("/api/regulars"))?.people.filter((other) => other !== name);
    if (!people) return;
    const other = select([["", "–"], ...people.map((one) => [one, one])], "", undefined, { required: true });
    form(texts.merge, [el("p", {}, texts.merges(name)), labelled(texts.sameAs, other)], () => change("merge", other.value, name));
  }
  const earlier = (old) => el("div.line", {}, el("span", {}, texts.alsoWritten(old)), button(texts.takeBack, () => change("separate", old, name, old)));
  return section(words.name, others.map(earlier), row(button(texts.rename, rename), button(texts.merge, merge)));
}
