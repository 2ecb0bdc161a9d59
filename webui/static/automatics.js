// Holds the camera's focus, exposure and white balance, where the browser allows: they hunt with
// every arm. They are let go whenever the picture is poor, since the phone or the lamp has moved.
const SETTLING = 3000; // milliseconds of a clear picture
const MODES = ["focusMode", "exposureMode", "whiteBalanceMode"];

let current = {};

export function holdWhileClear(track, { camera, table }) {
  if (current.track !== track) current = { track, held: false, clearSince: Date.now() };
  const clear = camera.following && [null, "far"].includes(camera.trouble);
  if (!clear) current.clearSince = Date.now();
  // Before the first deal, the phone may still be in somebody's hand.
  const hold = Boolean(table?.hand) && Date.now() - current.clearSince > SETTLING;
  if (hold === current.held) return;
  current.held = hold;
  const able = track.getCapabilities?.() ?? {}, mode = hold ? "manual" : "continuous";
  const advanced = MODES.filter((name) => able[name]?.includes(mode)).map((name) => ({ [name]: mode }));
  const { focusDistance } = track.getSettings();
  if (hold && focusDistance && able.focusMode?.includes(mode)) advanced.push({ focusDistance });
  if (advanced.length > 0) track.applyConstraints({ advanced }).catch(() => {});
}
