// `watch --page`: the overview that surrounds the table. Whatever changes is measured, so that nothing is cut off.

import { written } from "./cards.js";
import { $, changed, html, svg } from "./dom.js";
import { Carousel, overflows, shrink } from "./fitting.js";
import { drawMeeting, layouts } from "./sheets.js";

const A_LITTLE_BEHIND = 2; // steps
const TILES_ACROSS = 8;
const A_PODIUM = 4; // winners, past which the trophy makes room for their names
const TILE_SIZES = { least: 0.8, most: 1.4 };

const carousel = (id) => new Carousel($(id), layouts);

let carousels, board, wayIn;

export function startTelevision() {
  document.documentElement.classList.add("television");
  if (carousels) return;
  carousels = { notices: carousel("notices"), standings: carousel("night-standings"), waiting: carousel("waiting") };
  $("chatter").append($("room-talk"));
  const changes = { childList: true, subtree: true, attributeFilter: ["open"] };
  const watcher = new MutationObserver(() => (fitMatch(), fitTalk(), watcher.takeRecords()));
  for (const id of ["table", "result", "room-talk"]) watcher.observe($(id), changes);
  new MutationObserver(redraw).observe(document.body, { attributeFilter: ["data-view"] });
  addEventListener("resize", redraw);
}

/** What a pause is multiplied by. A television that has fallen behind hurries, to keep up with its own scores. */
export const haste = (stepsToShow) => (carousels ? Math.min(1, A_LITTLE_BEHIND / stepsToShow) : 1);

export function drawOverview(now) {
  board = now;
  redraw();
}

export function drawWayIn(now) {
  wayIn = now;
  redraw();
}

/** In an order in which nothing takes room from what has been fitted already. */
function redraw() {
  if (!board || !changed($("night"), [board, wayIn, document.body.dataset.view, innerWidth, innerHeight])) return;
  const { notices, queue, standings, tables, winners } = board;
  document.body.classList.toggle("one-table", board.oneTable);
  document.body.classList.toggle("has-winners", Boolean(winners));
  for (const part of ["title", "terms", "status"]) $(`night-${part}`).replaceChildren(written(board[part]));
  drawInvitation(wayIn ?? {});
  if (winners && changed($("winners"), winners)) drawWinners(winners);
  carousels.notices.show(notices.length ? [{ title: "", sentences: notices }] : []);
  const named = drawTiles(tables.meetings, board.onShow);
  carousels.waiting.show(queue ? [queue] : []);
  carousels.standings.show(named || standings.rounds ? [standings] : [standings, tables]);
  for (const id of ["night-heading", "winners-words"]) shrink($(id));
  fitMatch();
  fitTalk();
}

function drawInvitation({ code, qr }) {
  $("way-in").hidden = !code && !qr;
  if (!changed($("way-in"), [code, qr])) return;
  const asking = (ask, ...what) => html("p", {}, html("small", {}, ask), ...what);
  const command = code ? asking(code.ask, html("span", {}, "fourhand join"), " ", html("b", {}, code.digits)) : "";
  $("way-in").replaceChildren(qr ? drawQr(qr) : "", html("div", {}, qr ? asking(qr.ask) : "", command));
}

function drawQr({ ask, rows }) {
  const dark = rows.flatMap((row, y) => Array.from(row, (module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const picture = { viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img", "aria-label": ask };
  return svg("svg", picture, svg("path", { d: dark.join("") }));
}

function drawWinners({ title, names, prizes }) {
  $("winners").classList.toggle("crowded", names.length > A_PODIUM);
  const list = html("ul", {}, ...names.map((name) => html("li", {}, name)));
  $("winners-words").replaceChildren(html("h2", {}, title), list, ...prizes.map((prize) => html("p", {}, written(prize))));
}

/** Every table's score is always in view. Says whether there is room for the names too. */
function drawTiles(meetings, onShow) {
  const tiles = $("tiles");
  tiles.hidden = !meetings.length;
  tiles.style.setProperty("--across", Math.ceil(meetings.length / Math.ceil(meetings.length / TILES_ACROSS)));
  tiles.replaceChildren(...meetings.map((meeting) => drawMeeting(meeting, onShow)));
  tiles.classList.remove("bare");
  const allFit = () => ![tiles, ...tiles.children].some(overflows);
  const named = shrink(tiles, TILE_SIZES, allFit);
  tiles.classList.toggle("bare", !named);
  if (!named) shrink(tiles, {}, allFit);
  return named;
}

function fitMatch() {
  const stage = $("table").getBoundingClientRect();
  for (const edge of ["left", "top", "width", "height"]) $("result").style[edge] = `${stage[edge]}px`;
  for (const box of document.querySelectorAll("#table :is(.side, #asides, .plate, #final, #prompt), #result")) shrink(box);
}

/** Earlier lines give way, and the newest is made smaller if it must be. */
function fitTalk() {
  const [talk, lines] = [$("room-talk"), [...$("room-talk").children]];
  talk.style.setProperty("--fit", 1);
  for (const line of lines) line.hidden = false;
  while (lines.length > 1 && overflows(talk)) lines.shift().hidden = true;
  shrink(talk);
}
