// The ways to set out each sheet of a television's overview, for a `Carousel` to choose from.

import { written } from "./cards.js";
import { html } from "./dom.js";
import { split } from "./fitting.js";

/** Two sides, one above the other, with their table and their score. */
export function drawMeeting({ sides, at, score, games, winner }, onShow) {
  const side = (name, team) =>
    html(
      "div",
      { class: winner === null ? "" : winner === team ? "through" : "beaten" },
      html("span", {}, name),
      games ? html("small", {}, games[team]) : "",
      html("b", {}, score?.[team] ?? ""),
    );
  const state = at && at === onShow ? " on-show" : score && winner === null ? " under-way" : "";
  return html("div", { class: `meeting${state}` }, html("i", {}, at ?? ""), ...sides.map(side));
}

function drawRows(columns, rows) {
  const row = (cell, cells) => html("tr", {}, ...cells.map((text) => html(cell, {}, text)));
  const body = html("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return html("table", {}, html("thead", {}, row("th", ["", "", ...columns])), body);
}

/** As few pages as will do, and on each as few columns. */
function* inPages(items, mostColumns, draw) {
  for (let pages = 1; pages <= Math.max(1, items.length); pages++) {
    for (let columns = 1; columns <= mostColumns; columns++) {
      const page = (part) => html("div", { class: "columns" }, ...split(part, columns).map(draw));
      yield split(items, pages).map(page);
    }
  }
}

function drawBracket(rounds) {
  const column = ({ title, meetings }) => {
    const boxes = meetings.map((meeting) => html("li", {}, drawMeeting(meeting)));
    const isKnown = meetings.some(({ sides }) => sides.some(Boolean));
    return html("section", { class: isKnown ? "known" : "" }, html("h3", {}, isKnown ? title : ""), html("ol", {}, ...boxes));
  };
  return html("div", { class: "bracket" }, ...rounds.map(column));
}

/** The whole bracket, or else without the rounds that are over, or else each half or quarter of that. */
function* brackets(rounds, now) {
  for (let first = 0; first <= now; first++) yield [drawBracket(rounds.slice(first))];
  for (let parts = 2; parts <= rounds[now].meetings.length; parts *= 2) {
    const shared = rounds.slice(now).filter(({ meetings }) => meetings.length >= parts);
    const part = (at) => shared.map(({ title, meetings }) => ({ title, meetings: split(meetings, parts)[at] }));
    yield Array.from({ length: parts }, (_, at) => drawBracket(part(at)));
  }
}

const list = (kind, draw) => (items) => html("ul", { class: kind }, ...items.map((item) => html("li", {}, ...draw(item))));

export function layouts({ columns, rows, names, numbered, meetings, rounds, now, sentences }) {
  if (rounds) return brackets(rounds, now);
  if (rows) return inPages(rows, 3, (part) => drawRows(columns, part));
  if (names) return inPages([...names.entries()], 1, list("names", ([at, name]) => [numbered ? html("b", {}, at + 1) : "", name]));
  if (meetings) return inPages(meetings, 2, list("meetings", (meeting) => [drawMeeting(meeting)]));
  return inPages(sentences, 1, list("sentences", (sentence) => [written(sentence)]));
}
