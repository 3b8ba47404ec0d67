// What opens over the table: the last trick, the scores, table talk and help.

import { drawCard, written } from "./cards.js";
import { $, html, memory } from "./dom.js";
import { nameAt } from "./felt.js";

const KEPT = 100; // lines of talk

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".dismiss").onclick = () => dialog.close();
  dialog.onclick = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  };
}
for (const name of ["trick", "scores", "talk", "help"]) {
  $(`show-${name}`).onclick = () => {
    $(name).showModal();
    $(`show-${name}`).classList.remove("unread");
    $("talk-lines").lastChild?.scrollIntoView();
  };
}

$("pace").value = memory.pace ?? "1";
$("pace").onchange = () => (memory.pace = $("pace").value);
$("four-colours").checked = memory.fourColours === "true";
$("four-colours").onchange = () => {
  memory.fourColours = $("four-colours").checked;
  document.body.classList.toggle("four-colours", $("four-colours").checked);
};
$("four-colours").onchange();
$("help-trust").append(document.querySelector(".trust").cloneNode(true));

export const pace = () => Number($("pace").value);

export function startPanels({ game, preset, target, rules, talk, sheets }) {
  $("rules-title").textContent = `${game}: ${preset} rules`;
  $("rules").replaceChildren(...rules.map((paragraph) => html("p", {}, paragraph)));
  $("scores-title").textContent = `Scores: first to ${target}`;
  $("talk-lines").replaceChildren();
  $("sheets").replaceChildren();
  talk.forEach(addTalk);
  sheets.forEach(addSheet);
}

export function showReading({ title, lines }) {
  $("reading-title").textContent = title;
  $("reading-lines").replaceChildren(...lines.map((line) => html("p", {}, written(line))));
  $("reading").showModal();
}

export function drawPanels({ deal, sealed, facts, lastTrick }, id) {
  $("facts").replaceChildren(...facts.map(({ name, value }) => html("p", {}, written(`${name}: ${value}`))));
  $("seal").textContent = `Table ${id}. The shuffle of deal ${deal} was sealed as ${sealed.join(" ")}.`;
  const played = ({ place, card, takes }, index) => {
    const part = [!index && "led", takes && "won"].filter(Boolean).join(", ");
    const caption = html("figcaption", {}, html("bdi", {}, nameAt(place)), html("small", {}, part));
    return html("figure", { class: takes ? "takes" : "" }, drawCard(card), caption);
  };
  $("trick-cards").replaceChildren(...(lastTrick ?? []).map(played));
}

export function onTalk(send) {
  const speak = (text) => send(text) && ($("talk").close(), true);
  for (const button of $("phrases").children) button.onclick = () => speak(button.textContent);
  $("talk-form").onsubmit = (event) => {
    event.preventDefault();
    if (speak($("talk-text").value)) $("talk-form").reset();
  };
}

export function addTalk({ place, text }) {
  const line = html("p", {}, html("b", {}, html("bdi", {}, nameAt(place))), " ", html("bdi", {}, text));
  $("talk-lines").append(line);
  if ($("talk-lines").children.length > KEPT) $("talk-lines").firstChild.remove();
  line.scrollIntoView();
}

export function addSheet(sheet) {
  $("sheets").prepend(html("h3", {}, written(`Deal ${sheet.deal}. ${sheet.headline}`)), ...drawSheet(sheet));
}

export function showResult(sheet) {
  $("result-title").replaceChildren(written(sheet.headline));
  $("result-sheet").replaceChildren(...drawSheet(sheet), html("p", {}, sheet.next));
  $("result").showModal();
}

export function addVerdict({ deal, verdict }) {
  for (const line of document.querySelectorAll(`.verdict[data-deal="${deal}"]`)) line.textContent = verdict;
}

function drawSheet({ deal, lines, score, verdict }) {
  const row = (heading, cells) =>
    html("tr", {}, html("th", { scope: "row" }, ...heading), ...cells.map((cell) => html("td", {}, cell)));
  const scored = ({ name, why, points }) =>
    row([name, html("small", {}, written(why))], points.map((gain) => (gain ? `+${gain}` : "")));
  const columns = ["", "Us", "Them"].map((side) => html("th", { scope: "col" }, side));
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...columns)),
    html("tbody", {}, ...lines.map(scored)),
    html("tfoot", {}, row(["Match"], score)),
  );
  return [table, html("p", { class: "verdict", "data-deal": deal }, verdict ?? "")];
}
