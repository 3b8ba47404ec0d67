// What opens over the table: the last trick, the scores and help.

import { drawCard, written } from "./cards.js";
import { $, html, named, wording } from "./dom.js";
import { nameAt } from "./felt.js";
import { settle } from "./guard.js";
import { recall, remember } from "./memory.js";

let sides = [];

export function openPanel(id) {
  if (!$(id).open) $(id).showModal();
  settle($(id));
}

export const anyPanelOpen = () => Boolean(document.querySelector("dialog[open]"));

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".dismiss").onclick = () => dialog.close();
  dialog.querySelector("h2").dataset.awaited = wording("awaited");
  // The score comes up by itself, perhaps under a thumb that is hurrying the cards along.
  if (dialog === $("result")) continue;
  dialog.onclick = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  };
}
for (const button of document.querySelectorAll("[data-opens]")) {
  button.onclick = () => {
    openPanel(button.dataset.opens);
    if (button.dataset.opens !== "talk") return;
    $("show-talk").classList.remove("unread");
    $("talk-lines").lastChild?.scrollIntoView({ block: "nearest" });
  };
}

$("pace").value = recall("pace") ?? "1";
$("pace").onchange = () => remember("pace", $("pace").value);
$("sound").checked = recall("sound") !== "false";
$("sound").onchange = () => remember("sound", $("sound").checked);
$("four-colours").checked = recall("fourColours") === "true";
$("four-colours").onchange = () => remember("fourColours", $("four-colours").checked);
const colourSuits = () => document.body.classList.toggle("four-colours", $("four-colours").checked);
$("four-colours").addEventListener("change", colourSuits);
colourSuits();
$("help-trust").append(document.querySelector(".trust").cloneNode(true));

export const pace = () => Number($("pace").value);

export function showRules({ game, aim, rules }) {
  $("aim").textContent = aim;
  $("rules-title").textContent = wording("rules-of", { game });
  $("rules").replaceChildren(...rules.map((paragraph) => html("p", {}, paragraph)));
}

export function startPanels(welcome, drawButton) {
  sides = welcome.sides;
  showRules(welcome);
  $("scores-title").textContent = wording("scores-to", welcome);
  for (const id of ["sheets", "trick-cards", "seal"]) $(id).replaceChildren();
  $("trick-title").textContent = wording("last-trick");
  for (const sheet of welcome.sheets) addSheet(sheet, drawButton);
}

export function showReading({ title, lines }) {
  $("reading-title").textContent = title;
  const drawLine = (line) => html("p", { class: line.startsWith(" ") ? "detail" : "" }, written(line.trim()));
  $("reading-lines").replaceChildren(...lines.map(drawLine));
  openPanel("reading");
  $("reading-lines").scrollTop = 0;
}

export function drawPanels({ deal, sealed, lastTrick, lastTrickOf }, id) {
  $("seal").textContent = wording("sealed", { id, deal, seals: sealed.join(" ") });
  const played = ({ place, card, takes }, index) => {
    const part = [!index && wording("led"), takes && wording("won")].filter(Boolean).join(", ");
    const caption = html("figcaption", {}, named(nameAt(place)), html("small", {}, part));
    return html("figure", { class: takes ? "takes" : "" }, drawCard(card), caption);
  };
  $("trick-title").textContent = wording(lastTrickOf ? "last-trick-of" : "last-trick", { deal: lastTrickOf });
  $("trick-cards").replaceChildren(...(lastTrick ?? []).map(played));
}

export function addSheet(sheet, drawButton) {
  const review = html("div", { class: "buttons live" }, ...(sheet.review ? [drawButton(sheet.review)] : []));
  $("sheets").prepend(html("h3", {}, written(wording("deal", sheet))), ...drawSheet(sheet), review);
}

export function showResult(sheet) {
  $("result-title").replaceChildren(written(sheet.headline));
  $("result-sheet").replaceChildren(...drawSheet(sheet), html("p", {}, sheet.next));
  openPanel("result");
}

export function addVerdict({ deal, verdict }) {
  for (const line of document.querySelectorAll(`.verdict[data-deal="${deal}"]`)) line.textContent = verdict;
}

function drawSheet({ deal, lines, score, verdict }) {
  const row = (heading, cells) =>
    html("tr", {}, html("th", { scope: "row" }, ...heading), ...cells.map((cell) => html("td", {}, cell)));
  const scored = ({ name, why, points }) =>
    row([name, html("small", {}, written(why))], points.map((gain) => (gain ? `+${gain}` : "")));
  const columns = ["", ...sides].map((side) => html("th", { scope: "col" }, side));
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...columns)),
    html("tbody", {}, ...lines.map(scored)),
    html("tfoot", {}, row([wording("match")], score)),
  );
  return [table, html("p", { class: "verdict", "data-deal": deal }, verdict ?? "")];
}
