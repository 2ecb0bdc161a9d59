// What the camera sees, where the players sit, and how to bring a phone in.
import { deckPanel } from "./deck.js";
import { button, el, fill, row, section } from "./dom.js";
import { whoFilms } from "./film.js";
import { ask, session } from "./link.js";
import { areaMarkers, markerLayer, seatMarkers } from "./markers.js";
import { cameraNews, words } from "./words.js";

const BETWEEN_PICTURES = 200; // milliseconds

export function cameraView(node) {
  const picture = el("img", { alt: words.cameraPicture, draggable: "false" }), seats = el("div");
  const frame = el("div.preview", { hidden: true }, picture, seats), showMarkers = markerLayer(seats);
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
    showMarkers(table && areaMarkers(camera.area, frame), seatMarkers(names, camera, frame));
    fill(controls, [
      camera.seats_lost && el("p.warning", {}, words.seatsLost),
      !frame.hidden && names.length > 0 && el("p.help", {}, `${words.seatsHelp} ${words.areaHelp}`),
      row(
        !frame.hidden && button(camera.state === "paused" ? words.resume : words.pause, () => ask("/api/camera", { paused: camera.state !== "paused" })),
        !frame.hidden && Object.keys(camera.seats).length > 0 && button(words.forgetSeats, () => ask("/api/camera", { seats: {} })),
        !frame.hidden && camera.area.placed && button(words.learnArea, () => ask("/api/camera", { area: [] })),
        camera.has_laptop && camera.source !== "laptop" && button(words.useLaptop, () => ask("/api/camera", { source: "laptop" })),
      ),
    ]);
    fill(deck, deckPanel(camera));
  };
}
