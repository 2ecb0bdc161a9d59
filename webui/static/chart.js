// Each player's chips after each hand. Lines differ by dash as well as by colour.
import { el } from "./dom.js";
import { digits } from "./numbers.js";
import { has, lastOf } from "./old.js";
import { words } from "./words.js";

const WIDTH = 480, HEIGHT = 240, LEFT = 52, EDGE = 14, FOOT = 28;
export const DASHES = ["", "9 5", "2 5"];
const COLOURS = 7; // --line0 and so on, in the stylesheet
const LABELLED = 1e5; // longer numbers do not fit beside the axis; the key has them whole
export const height = (chips) => Math.max(-1e300, Math.min(1e300, Number(chips)));

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const pair of Object.entries(attributes)) node.setAttribute(...pair);
  node.append(...children);
  return node;
}

const stroke = (place, points) => svg("polyline", { points, class: `line${place % COLOURS}`, "stroke-dasharray": DASHES[place % DASHES.length] });

export function chart(marks, label = words.chart, footnote = words.hand) {
  const standings = marks.map((mark) => mark.chips);
  const names = [...new Set(standings.flatMap(Object.keys))], all = standings.flatMap(Object.values).map(height);
  const least = all.reduce((a, b) => Math.min(a, b)), most = all.reduce((a, b) => Math.max(a, b), least + 2);
  const last = Math.max(1, lastOf(marks).hand);
  const x = (hand) => LEFT + ((WIDTH - LEFT - EDGE) * hand) / last;
  const y = (chips) => EDGE + ((HEIGHT - EDGE - FOOT) * (most - chips)) / (most - least);
  const rules = [least, Math.round((least + most) / 2), most].flatMap((chips) => [
    svg("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(chips), y2: y(chips) }),
    svg("text", { x: LEFT - 8, y: y(chips) + 5, "text-anchor": "end" }, Math.abs(chips) < LABELLED ? chips : ""),
  ]);
  const points = (name) => marks.flatMap(({ chips, hand }) => (has(chips, name) ? [`${x(hand)},${y(height(chips[name]))}`] : [])).join(" ");
  const foot = svg("text", { x: WIDTH - EDGE, y: HEIGHT - 4, "text-anchor": "end" }, footnote(last));
  const key = (name, place) => el(
    "li",
    {},
    svg("svg", { viewBox: "0 0 30 10", width: 30, height: 10, "aria-hidden": true }, stroke(place, "0,5 30,5")),
    el("span", {}, name),
    el("b", {}, digits(lastOf(standings.filter((chips) => has(chips, name)))[name])),
  );
  const lines = names.map((name, place) => stroke(place, points(name)));
  return el(
    "div.chart",
    {},
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, ...rules, foot, ...lines),
    el("ul", {}, names.map(key)),
  );
}
