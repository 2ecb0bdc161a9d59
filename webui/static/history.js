// This evening or an earlier one. Only the hands that are opened are sent in full.
import { chart } from "./chart.js";
import { command } from "./commands.js";
import { debtsPanel } from "./debts.js";
import { button, el, fill, labelled, row, section, select, whenChanged } from "./dom.js";
import { beforeTheFirstDeal, handBody, handLine } from "./hands.js";
import { session } from "./link.js";
import { loader } from "./requests.js";
import { leaving } from "./setup.js";
import { confirmSheet } from "./sheets.js";
import { language, words } from "./words.js";

const PAGE = 20; // hands

export function historyView(node, { evening: tonight }, evening) {
  const editable = session.mayTap && evening === tonight, opened = new Set(), hands = new Map();
  const [choice, list, foot, drawing, debts] = ["div.stack", "div", "div.stack", "div", "div.stack"].map((kind) => el(kind));
  let most = PAGE, view;

  // Each part is redrawn only when it has changed, so that nothing else moves or loses its focus.
  function handRow(number) {
    const summary = el("summary"), body = el("div.stack");
    function ontoggle({ target }) {
      opened[target.open ? "add" : "delete"](number);
      load();
    }
    const show = whenChanged((hand) => {
      fill(summary, handLine(hand));
      fill(body, hand.entries ? handBody(hand, editable, () => view) : el("p.help", {}, words.loading));
    });
    return { node: el("details", { ontoggle }, summary, body), show };
  }

  function showHands(shown) {
    for (const [number, hand] of hands) {
      if (shown.some((one) => one.number === number)) continue;
      hand.node.remove();
      hands.delete(number);
      opened.delete(number);
    }
    for (const hand of shown) {
      if (!hands.has(hand.number)) {
        const made = hands.set(hand.number, handRow(hand.number)).get(hand.number);
        list.insertBefore(made.node, hands.get(hand.number - 1)?.node ?? null);
      }
      hands.get(hand.number).show(hand);
    }
  }

  function showEarlier() {
    most += 5 * PAGE;
    load();
  }

  const showFoot = whenChanged((none, more, before) =>
    fill(foot, none && el("p.help", {}, words.noHands), more ? button(words.earlierHands, showEarlier) : beforeTheFirstDeal(before, editable)));
  const showChart = whenChanged((marks) => fill(drawing, chart(marks))), showDebts = debtsPanel(debts, editable);

  const load = loader(node, () => `/api/evenings/${evening}/summary?last=${most}${[...opened].map((number) => `&open=${number}`).join("")}`, (summary) => {
    view = { evening, table: { revision: summary.revision } };
    showHands(summary.hands);
    showFoot(summary.count === 0, summary.count > summary.hands.length, summary.before);
    showChart(summary.chart);
    showDebts(summary.debts);
  });
  const showEvenings = whenChanged(loader(node, () => "/api/evenings", (evenings) => {
    if (evenings.some(({ id }) => id === evening)) fill(choice, eveningChoice(evenings, evening, tonight));
    else location.replace("#history");
  }));
  const reload = whenChanged(load);

  fill(node, el(
    "div.columns",
    {},
    section(words.hands, choice, list, foot),
    el("div.stack", {}, section(words.chart, drawing), section(words.whoPays, debts, downloads(evening))),
  ));
  return ({ run, table }) => {
    showEvenings(run);
    reload(run, evening === tonight && table.revision);
  };
}

function eveningChoice(evenings, evening, tonight) {
  const dated = ({ id, started }) => [String(id), new Date(started).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" })];
  const show = (id) => (location.hash = Number(id) === tonight ? "history" : `history/${id}`);
  async function resume() {
    if (await command({}, session.state, `/api/evenings/${evening}/resume`)) location.hash = "table";
  }
  const goBack = () => confirmSheet(words.goBack, leaving(session.state.table), words.goBack, resume);
  return [
    labelled(words.evening, select(evenings.map(dated), String(evening), show)),
    evening !== tonight && el("div.line.warning.wraps", {}, el("span", {}, words.anotherEvening), session.mayTap && button(words.goBack, goBack)),
  ];
}

// A spreadsheet that writes decimals with a comma expects semicolons between its columns.
function downloads(evening) {
  const link = (file, label) => el("a.button", { href: `/api/evenings/${evening}.${file}`, download: true }, label);
  const sheets = ["csv", "csv?separator=semicolon"], [usual, other] = language === "es" ? sheets.reverse() : sheets;
  return row(link("txt", words.exportRecord), link(usual, words.exportCsv), link(other, words.exportOtherCsv));
}
