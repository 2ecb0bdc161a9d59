// A device that is not paired, and a link that did not do what it was opened for.
import { button, el, fill, labelled, row, section } from "./dom.js";
import { warn } from "./notices.js";
import { ask, awaited, refusal, request } from "./requests.js";
import { closeSheet, openSheet } from "./sheets.js";
import { words } from "./words.js";

const link = new URLSearchParams(location.search).get("link");
if (link) history.replaceState(null, "", `/${location.hash}`);

export function askForCode(node) {
  const code = el("input.code", { inputmode: "numeric", autocomplete: "one-time-code", required: true, maxlength: 9 });
  async function onsubmit(event) {
    event.preventDefault();
    const answer = await awaited(request("/pair", { code: code.value }));
    if (answer.status === 200) location.reload();
    else warn(answer.data.code === "wrong_code" ? words.wrongCode : refusal(answer));
  }
  const form = el("form.stack", { onsubmit }, labelled(words.pairCode, code), el("button.primary", {}, words.pairGo));
  fill(node, el("div.view.pair-view", {}, section(words.pairTitle, link === "unknown" && el("p.warning", {}, words.unknownLink), el("p", {}, words.pairHelp), form)));
}

async function onlyWatch() {
  const invitations = await ask("/api/invitations");
  if (invitations) location.assign(`${new URL(invitations.watch.url).pathname}?only`);
}

export function explainLink() {
  if (link === "unknown") warn(`${words.unknownLink} ${words.stillPaired}`);
  if (link !== "watch") return;
  openSheet(words.inviteWatch, el("p", {}, words.watchLink), row(button(words.keepPlaying, closeSheet), button(words.onlyWatch, onlyWatch, "primary")));
}
