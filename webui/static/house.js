// House rules that are saved under a name.
import { command } from "./commands.js";
import { button, el, fill, labelled, row } from "./dom.js";
import { session } from "./link.js";
import { ask } from "./requests.js";
import { confirmSheet, form } from "./sheets.js";
import { words } from "./words.js";

const texts = words.books;

// `read` gives the game as the form has it, and `use` puts a saved one there.
export function houseRules(saved, read, use) {
  const node = el("div.stack");
  let chosen = null;

  async function change(body) {
    if (!(await command(body, session.state, "/api/regulars"))) return;
    saved = (await ask("/api/regulars"))?.house_rules ?? saved;
    chosen = saved.find(({ name }) => name === body.name.trim());
    show();
  }

  function save() {
    const name = el("input", { value: chosen?.name, maxlength: 40, required: true });
    form(texts.saveRules, [el("p", {}, texts.savesRules), labelled(words.name, name)], () => change({ do: "save_rules", name: name.value, ...read() }));
  }

  function show() {
    const choice = (house) => button(house.name, () => show(use((chosen = house))), "regular", { "aria-pressed": house === chosen });
    const remove = () => confirmSheet(texts.deleteRules, [chosen.name], words.remove, () => change({ do: "delete_rules", name: chosen.name }));
    fill(node, saved.length > 0 && el("h3", {}, texts.savedRules), row(saved.map(choice), button(texts.saveRules, save), chosen && button(texts.deleteRules, remove)));
  }

  show();
  return node;
}
