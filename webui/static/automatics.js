// Holds the camera's white balance, where the browser allows: it hunts with every arm. It is let go
// whenever the picture is poor, since the phone or the lamp has moved.
// Focus and exposure are left alone. On Android their "manual" modes are no locks: Chrome moves the
// lens to the last distance that was asked for, and sets the ISO to a default.
const SETTLING = 3000; // milliseconds of a clear picture

let current = {};

export function holdWhileClear(track, { camera, table }) {
  if (current.track !== track) current = { track, held: false, clearSince: Date.now() };
  const clear = camera.following && [null, "far"].includes(camera.trouble);
  if (!clear) current.clearSince = Date.now();
  // Before the first deal, the phone may still be in somebody's hand.
  const hold = Boolean(table?.hand) && Date.now() - current.clearSince > SETTLING;
  if (hold === current.held) return;
  current.held = hold;
  const whiteBalanceMode = hold ? "manual" : "continuous";
  if (track.getCapabilities?.().whiteBalanceMode?.includes(whiteBalanceMode)) track.applyConstraints({ advanced: [{ whiteBalanceMode }] }).catch(() => {});
}
