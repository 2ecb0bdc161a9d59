// What the camera sees, where the players sit, and how to bring a phone in.
import { deckPanel } from "./decks.js";
import { button, el, fill, row, section, whenChanged } from "./dom.js";
import { cameraStatus } from "./film.js";
import { filmInvitation, withInvitations } from "./invitations.js";
import { areaMarkers, markerLayer, seatMarkers } from "./markers.js";
import { livePicture } from "./picture.js";
import { ask } from "./requests.js";
import { webcamChoice } from "./webcams.js";
import { words } from "./words.js";

export function cameraView(node) {
  const seats = el("div"), frame = el("div.preview", { hidden: true }, livePicture(), seats), showMarkers = markerLayer(seats);
  const status = el("p", { role: "status" }), controls = el("div.stack"), phone = el("div.stack"), deck = el("div.stack");
  const showDecks = deckPanel(deck);

  const showCode = withInvitations(node, (found, chooser) => fill(
    phone,
    filmInvitation(found),
    chooser,
    row(el("a.button", { href: isSecureContext ? "#film" : found.film.url }, words.filmHere)),
  ));
  fill(node, el("div.columns.lead", {}, section(words.tabs.camera, status, frame, controls), el("div.stack", {}, section(words.filmWithPhone, phone), section(words.deck, deck))));

  const showCamera = whenChanged((camera, names) => {
    status.textContent = cameraStatus(camera);
    frame.hidden = camera.state === "none";
    showMarkers(names.length > 0 && areaMarkers(camera.area, frame), seatMarkers(names, camera, frame));
    fill(controls, [
      camera.seats_lost && el("p.warning", {}, words.seatsLost),
      !frame.hidden && names.length > 0 && el("p.help", {}, `${words.seatsHelp} ${words.areaHelp}`),
      row(
        camera.learning && button(words.followAgain, () => ask("/api/camera", { learning: false })),
        !frame.hidden && button(camera.state === "paused" ? words.resume : words.pause, () => ask("/api/camera", { paused: camera.state !== "paused" })),
        !frame.hidden && Object.keys(camera.seats).length > 0 && button(words.forgetSeats, () => ask("/api/camera", { seats: {} })),
        !frame.hidden && camera.area.placed && button(words.learnArea, () => ask("/api/camera", { area: [] })),
        el("a.button", { href: "#guide" }, words.guide.name),
      ),
      webcamChoice(camera),
    ]);
  });

  return (state) => {
    const { camera, table } = state;
    showCode(state);
    showCamera(camera, table?.seats.map((seat) => seat.name) ?? []);
    showDecks(camera);
  };
}
