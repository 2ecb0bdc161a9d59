// What is dragged about on the camera's picture: the seats, and the corners of the play area.
import { button, el, fill, row } from "./dom.js";
import { session } from "./link.js";
import { has } from "./old.js";
import { ask } from "./requests.js";
import { words } from "./words.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TREMOR = 10; // pixels
const WHOLE_PICTURE = [[0, 0], [1, 0], [1, 1], [0, 1]];

// Returns what to call with new markers. They wait while one is held, which would else be dropped.
export function markerLayer(node) {
  const held = new Set();
  let waiting = null;
  function draw() {
    if (held.size || !waiting) return;
    fill(node, waiting);
    waiting = null;
  }
  node.onpointerdown = ({ pointerId, target }) => target.hasPointerCapture(pointerId) && held.add(pointerId);
  node.onpointerup = node.onpointercancel = ({ pointerId }) => {
    held.delete(pointerId);
    setTimeout(draw);
  };
  return (...markers) => {
    waiting = markers;
    draw();
  };
}

export function seatMarkers(names, { seats: placed, seats_seen: seen }, frame) {
  const others = Object.entries(placed).filter(([other]) => names.includes(other));
  return names.map((name, place) => {
    const angle = (2 * Math.PI * place) / names.length, known = has(placed, name);
    const spot = known ? placed[name] : has(seen, name) ? seen[name] : [0.5 + 0.4 * Math.sin(angle), 0.5 + 0.4 * Math.cos(angle)];
    const marker = el(known ? "button.marker.primary" : "button.marker", { type: "button" }, name);
    return draggable(marker, frame, spot, (to) => ask("/api/camera", { seats: Object.fromEntries([...others, [name, to]]) }));
  });
}

// Seats that were learned can be wrong all together, which no card would show.
let picture;
export function seatingCheck({ camera: { seats_seen: seen } }) {
  if (!session.mayTap || !Object.keys(seen).length) return (picture = null);
  picture = picture ?? el("img", { src: `/api/camera.jpg?${Date.now()}`, alt: words.cameraPicture });
  const names = Object.entries(seen).map(([name, [x, y]]) => el("b.marker", { style: { "--x": x, "--y": y } }, name));
  return el(
    "div.prompt.seating",
    {},
    el("div.preview", {}, picture, names),
    el("div.says", {}, el("h2", {}, words.isThisTheSeating)),
    row(el("a.button", { href: "#camera" }, words.change), button(words.thatIsRight, () => ask("/api/camera", { seats: seen }), "primary")),
  );
}

export function areaMarkers({ corners, placed }, frame) {
  const spots = [...(corners.length ? corners : WHOLE_PICTURE)], shape = el(placed ? "div.area.placed" : "div.area", { hidden: !corners.length });
  const show = () => shape.style.setProperty("clip-path", `polygon(${spots.map(([x, y]) => `${100 * x}% ${100 * y}%`)})`);
  const handles = spots.map((start, place) => {
    function onmove(to) {
      spots[place] = to;
      show();
    }
    const save = () => ask("/api/camera", { area: spots });
    return draggable(el("button.corner", { type: "button", "aria-label": words.areaCorner(place + 1) }), frame, start, save, onmove);
  });
  return [shape, handles];
}

// A tap that moves nothing saves nothing. By the keyboard, the arrows move it and Enter saves it.
function draggable(marker, frame, spot, save, onmove = () => {}) {
  let pressed, moved = false;
  function moveTo(wanted) {
    spot = wanted.map((part) => Math.min(1, Math.max(0, part)));
    marker.style.setProperty("--x", spot[0]);
    marker.style.setProperty("--y", spot[1]);
    onmove(spot);
  }
  marker.onpointerdown = (event) => {
    pressed = event;
    marker.setPointerCapture(event.pointerId);
  };
  marker.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!marker.hasPointerCapture(pointerId)) return;
    moved = moved || Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > TREMOR;
    const box = frame.getBoundingClientRect();
    if (moved) moveTo([(clientX - box.left) / box.width, (clientY - box.top) / box.height]);
  };
  marker.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    moved = true;
    moveTo(spot.map((part, axis) => part + 0.04 * ARROWS[event.key][axis]));
  };
  marker.onclick = marker.onpointerup = () => {
    if (moved) save(spot);
    moved = false;
  };
  moveTo(spot);
  return marker;
}
