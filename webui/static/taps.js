// A tap does what it seemed to, once. Whatever has just been tapped, or has just changed, lies under
// an invisible shield for a moment; and nothing is redrawn under a finger that is down.

// In milliseconds.
const BOUNCE = 600, SETTLING = 350, LONGEST_PRESS = 1500, UNTIL_CLICK = 150;
const FINGER = 28; // pixels by which a second tap may miss the first
const CONTROLS = "button, a, summary, .tick";
const root = document.documentElement;

export const finger = { x: innerWidth / 2, y: 0 }; // where it last tapped
let tapped = null, tappedAt = -Infinity, pressedAt = 0, covered = null, coveredUntil = 0, uncover, release, postponed = null;

export const shielded = () => Boolean(covered);

export function shield(box, time = SETTLING) {
  const old = covered ?? box;
  covered = { left: Math.min(old.left, box.left), top: Math.min(old.top, box.top), right: Math.max(old.right, box.right), bottom: Math.max(old.bottom, box.bottom) };
  const { left, top, right, bottom } = covered;
  for (const [name, size] of Object.entries({ left, top, width: right - left, height: bottom - top })) root.style.setProperty(`--shield-${name}`, `${size}px`);
  root.classList.add("shielded");
  coveredUntil = Math.max(coveredUntil, performance.now() + time);
  clearTimeout(uncover);
  uncover = setTimeout(() => {
    covered = null;
    root.classList.remove("shielded");
  }, coveredUntil - performance.now());
}

// The answer to the last tap has come, and may have put something else in its place.
export const settle = () => tapped && shield(tapped);

export const whenLifted = (draw) => (postponed ? postponed.push(draw) : draw());

function liftIn(time) {
  clearTimeout(release);
  release = setTimeout(() => {
    const draws = postponed ?? [];
    postponed = null;
    draws.forEach((draw) => draw());
  }, time);
}

addEventListener("pointerdown", ({ target, timeStamp }) => {
  pressedAt = timeStamp;
  if (!target.closest(CONTROLS)) return;
  postponed = postponed ?? [];
  liftIn(LONGEST_PRESS);
}, true);
addEventListener("pointerup", () => liftIn(UNTIL_CLICK), true);
addEventListener("pointercancel", () => liftIn(0), true);

// A busy device may come to a second tap only after the shield has gone.
const bounces = ({ detail, clientX: x, clientY: y }) =>
  detail && pressedAt > tappedAt && pressedAt - tappedAt < BOUNCE && x > tapped.left && x < tapped.right && y > tapped.top && y < tapped.bottom;

addEventListener("click", (event) => {
  const { target, detail, clientX, clientY } = event;
  liftIn(0);
  if (bounces(event)) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  const box = target.closest(CONTROLS)?.getBoundingClientRect();
  if (!box) return;
  const [x, y] = detail ? [clientX, clientY] : [box.x + box.width / 2, box.y + box.height / 2]; // a key has no place
  Object.assign(finger, { x, y });
  if (!detail) return;
  tapped = { left: Math.min(box.left, x - FINGER), top: Math.min(box.top, y - FINGER), right: Math.max(box.right, x + FINGER), bottom: Math.max(box.bottom, y + FINGER) };
  [tappedAt, covered] = [pressedAt, null];
  shield(tapped, BOUNCE);
}, true);
