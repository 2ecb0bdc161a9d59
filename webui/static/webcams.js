// The laptop's own cameras: how the one in use is doing, and a choice among them.
import { button, el, row } from "./dom.js";
import { ask, worded } from "./requests.js";
import { words } from "./words.js";

export function webcamChoice({ webcam, source, has_laptop: hasLaptop }) {
  const adjust = (setting) => () => ask("/api/camera", setting), inUse = source === "laptop";
  const back = hasLaptop && !inUse && button(words.useLaptop, adjust({ source: "laptop" }));
  if (!webcam) return back && row(back);
  const { number, state, found, searching } = webcam, wanted = inUse || !source;
  const choice = (one) => button(words.webcam(one + 1), adjust({ webcam: one }), "", { "aria-pressed": inUse && one === number });
  const trouble = number === null ? worded(webcam, "cause") : words.webcamFails;
  return [
    wanted && state === "opening" && el("p.help", {}, words.webcamOpens),
    wanted && state === "failing" && el("p.warning", {}, `${trouble[0].toUpperCase()}${trouble.slice(1)}. ${words.keepsTrying}`),
    row(
      number === null && back,
      found.map(choice),
      button(searching ? words.searching : words.searchWebcams, adjust({ search: true }), "", { disabled: searching }),
    ),
  ];
}
