// What the camera sees, where the players sit, and how to bring a phone in.
import { deckPanel } from "./deck.js";
import { button, el, fill, row, section } from "./dom.js";
import { whoFilms } from "./film.js";
import { ask, session } from "./link.js";
import { cameraNews, words } from "./words.js";

const BETWEEN_PICTURES = 200; // milliseconds
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function cameraView(node) {
  const picture = el("img", { alt: words.cameraPicture, draggable: "false" }), seats = el("div");
  const frame = el("div.preview", { hidden: true }, picture, seats);
  const status = el("p", { role: "status" }), controls = el("div.stack"), phone = el("div.stack"), deck = el("div.stack");
  let loading = false, drawn;

  function refresh() {
    loading = node.isConnected && session.state.camera.state !== "none";
    if (loading) picture.src = `/api/camera.jpg?${Date.now()}`;
  }
  picture.onload = picture.onerror = () => setTimeout(refresh, BETWEEN_PICTURES);

  ask("/api/invitations").then((invitations) => invitations && fill(
    phone,
    el("div.invitation", {}, el("img.qr", { src: invitations.film.qr, alt: words.filmWithPhone }), el("ol", {}, words.filmSteps.map((step) => el("li", {}, step)))),
    row(el("a.button", { href: isSecureContext ? "#film" : invitations.film.url }, words.filmHere)),
  ));
  fill(node, el("div.columns.lead", {}, section(words.tabs.camera, status, frame, controls), el("div.stack", {}, section(words.filmWithPhone, phone), section(words.deck, deck))));

  return ({ camera, table }) => {
    const names = table?.seats.map((seat) => seat.name) ?? [];
    if (drawn === (drawn = JSON.stringify([camera, names]))) return;
    status.textContent = [cameraNews(camera), whoFilms(camera)].filter(Boolean).join(" ");
    frame.hidden = camera.state === "none";
    if (!loading) refresh();
    fill(seats, names.map((name, place) => seatMarker(name, place / names.length, camera.seats, frame, names)));
    fill(controls, [
      camera.seats_lost && el("p.warning", {}, words.seatsLost),
      !frame.hidden && names.length > 0 && el("p.help", {}, words.seatsHelp),
      row(
        !frame.hidden && button(camera.state === "paused" ? words.resume : words.pause, () => ask("/api/camera", { paused: camera.state !== "paused" })),
        !frame.hidden && Object.keys(camera.seats).length > 0 && button(words.forgetSeats, () => ask("/api/camera", { seats: {} })),
        camera.has_laptop && camera.source !== "laptop" && button(words.useLaptop, () => ask("/api/camera", { source: "laptop" })),
      ),
    ]);
    fill(deck, deckPanel(camera));
  };
}

function seatMarker(name, turn, placed, frame, names) {
  const angle = 2 * Math.PI * turn, known = Object.hasOwn(placed, name);
  let spot = known ? placed[name] : [0.5 + 0.4 * Math.sin(angle), 0.5 + 0.4 * Math.cos(angle)];
  const marker = el(known ? "button.marker.primary" : "button.marker", { type: "button" }, name);
  function moveTo(wanted) {
    spot = wanted.map((part) => Math.min(1, Math.max(0, part)));
    marker.style.setProperty("--x", spot[0]);
    marker.style.setProperty("--y", spot[1]);
  }
  const others = Object.entries(placed).filter(([other]) => names.includes(other));
  const save = () => ask("/api/camera", { seats: Object.fromEntries([...others, [name, spot]]) });
  marker.onpointerdown = (event) => marker.setPointerCapture(event.pointerId);
  marker.onpointermove = (event) => {
    if (!marker.hasPointerCapture(event.pointerId)) return;
    const box = frame.getBoundingClientRect();
    moveTo([(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height]);
  };
  marker.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    moveTo(spot.map((part, axis) => part + 0.04 * ARROWS[event.key][axis]));
  };
  marker.onclick = save;
  marker.onpointerup = (event) => event.pointerType === "touch" && save();
  moveTo(spot);
  return marker;
}
