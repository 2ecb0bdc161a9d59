// What the views of the books share: the way between them, the season, and keeping up to date.
import { el, fill, labelled, select, whenChanged } from "./dom.js";
import { session } from "./link.js";
import { loader } from "./requests.js";
import { words } from "./words.js";

const texts = words.books;

export const playerLink = (name) => el("a.person", { href: `#player/${encodeURIComponent(name)}` }, name);

export function wayRound(here, evening = session.state.evening) {
  const link = (view, suffix = "") => el("a.button", { href: `#${view}${suffix}`, "aria-current": view === here ? "page" : null }, texts.views[view]);
  return el("div.row.way-round", {}, evening > 0 && [link("history", `/${evening}`), link("summary", `/${evening}`)], link("standings"), link("evenings"));
}

// Returns what to call with each state. What has been deleted meanwhile leads to the list of evenings.
export function followed(node, path, draw) {
  const load = whenChanged(loader(node, path, draw, () => location.replace("#evenings")));
  return ({ run, amendments, evening, table }) => load(run, amendments, evening, table?.revision, path());
}

const season = () => JSON.parse(sessionStorage.season ?? "{}");

export const inSeason = (more = {}) => new URLSearchParams({ ...season(), ...more });

// Returns what to call with the years in which there was play.
export function seasonChoice(node, changed) {
  const year = (y) => ({ from: `${y}-01-01`, until: `${y}-12-31` });
  function choose(days) {
    sessionStorage.season = JSON.stringify(days);
    changed();
  }
  return whenChanged((years) => {
    const { from = "", until = "" } = season(), known = years.find((y) => from === year(y).from && until === year(y).until);
    const [first, last] = [from, until].map((value) => el("input", { type: "date", value, max: "9999-12-31", onchange: typed }));
    const days = [labelled(texts.from, first), labelled(texts.until, last)];
    function typed() {
      const [early, late] = first.value && last.value ? [first.value, last.value].sort() : [first.value, last.value];
      choose({ from: early, until: late });
    }
    function onchange(value) {
      for (const one of days) one.hidden = value !== "days";
      if (value === "days") typed();
      else choose(value === "all" ? {} : year(value));
    }
    const chosen = known ?? (from || until ? "days" : "all");
    for (const one of days) one.hidden = chosen !== "days";
    fill(node, labelled(texts.season, select([["all", texts.allTime], ...years.map((y) => [y, y]), ["days", texts.otherDays]], chosen, onchange)), days);
  });
}
