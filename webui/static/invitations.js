// The QR codes, kept up to date, and the other addresses that the laptop has.
import { el, labelled, select, whenChanged } from "./dom.js";
import { loader } from "./requests.js";
import { words } from "./words.js";

let host = ""; // chosen on this screen

// `draw` gets the invitations, and a chooser if there are several addresses. Returns what to call with each state.
export function withInvitations(node, draw) {
  const load = loader(node, () => `/api/invitations?host=${encodeURIComponent(host)}`, (found) => {
    const choices = found.hosts.map((one) => [one, one]);
    draw(found, choices.length > 1 && labelled(words.otherAddress, select(choices, host, choose)));
  });
  function choose(chosen) {
    host = chosen;
    load();
  }
  const renew = whenChanged(load);
  return ({ run, network }) => renew(run, network.changes);
}

export const filmInvitation = ({ film }) =>
  el("div.invitation", {}, el("img.qr", { src: film.qr, alt: words.filmWithPhone }), el("ol", {}, words.filmSteps.map((step) => el("li", {}, step))));
