// A result as a scoreboard, and the moment that a court, a hang jack or a win is given.

import { $, html, wording } from "./dom.js";
import { announce } from "./speech.js";

export function drawBoard({ columns, rows }) {
  const star = () => html("span", { role: "img", "aria-label": wording("won") }, " ★");
  const drawRow = ({ name, figures, won }) =>
    html(
      "tr",
      { class: won ? "won" : "" },
      html("th", { scope: "row" }, name, won ? star() : ""),
      ...figures.map((figure) => html("td", {}, figure)),
    );
  const heading = html("tr", {}, html("td"), ...columns.map((column) => html("th", { scope: "col" }, column)));
  return html("table", { class: "board" }, html("thead", {}, heading), html("tbody", {}, ...rows.map(drawRow)));
}

export function showFanfare(fanfare) {
  $("fanfare").hidden = !fanfare;
  if (!fanfare) return;
  $("fanfare").classList.toggle("ours", fanfare.ours);
  $("fanfare").replaceChildren(html("b", {}, fanfare.title), html("span", {}, fanfare.line));
  announce(fanfare.title);
}
