// The room: who sits where, who is waiting, and the evening's tally.

import { actionButton, offer } from "./actions.js";
import { drawBoard } from "./board.js";
import { written } from "./cards.js";
import { $, changed, html, named, wording } from "./dom.js";
import { settle } from "./guard.js";
import { flash } from "./speech.js";
import { drawTournament } from "./tournament.js";

const BUZZ = [250, 120, 250, 120, 250]; // milliseconds on and off
const CHIME = 1000; // milliseconds, with time for the speaker to wake

export function drawRoom(room) {
  const { seats, queue, onlookers, tally, alert, actions } = room;
  for (const name of ["title", "terms", "status", "result", "series", "company"]) {
    const text = room[name];
    if (changed($(`room-${name}`), text)) $(`room-${name}`).replaceChildren(...(text ? [written(text)] : []));
  }
  $("room-board").replaceChildren(room.board ? drawBoard(room.board) : "");
  if (changed($("room-seats"), seats)) {
    $("room-seats").replaceChildren(...seats.map(drawSeat));
    settle($("room-seats"));
  }
  drawTournament(room.tournament);
  offer($("room-alert"), alert.actions, alert.text);
  offer($("room-actions"), actions);
  for (const [id, names] of Object.entries({ queue, onlookers })) {
    $(id).replaceChildren(...names.map((name) => html("li", {}, named(name))));
    $(id).parentElement.hidden = !names.length;
  }
  $("room-tables").replaceChildren(...room.tables.map((line) => html("li", {}, written(line))));
  $("room-tables").parentElement.hidden = !room.tables.length;
  $("tally").replaceChildren(...tally.map(drawStanding));
  $("tally").closest("section").hidden = !tally.length;
}

function drawSeat({ name, tag, yours, sit }, place) {
  const about = [yours ? wording("yours") : tag, sit && wording("sit-here")].filter(Boolean).join(" · ");
  const face = [named(name ?? wording("free")), html("small", {}, about)];
  const seat = sit ? actionButton(sit, ...face) : html("div", {}, ...face);
  seat.className = `seat seat-${place}${yours ? " yours" : ""}${name ? "" : " free"}`;
  return seat;
}

const drawStanding = ({ name, won, played }) =>
  html("tr", {}, html("th", { scope: "row" }, named(name)), html("td", {}, won), html("td", {}, played));

// An iPhone cannot vibrate for a page, and plays a page's sound only if a tap has started it.
let speaker = null;

export function wakeSpeaker() {
  if ($("sound").checked) (speaker ??= new AudioContext()).resume().catch(() => {});
}

export function buzz({ text }) {
  if (text) flash(text);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ);
  if (speaker?.state !== "running" || !$("sound").checked) return;
  // A silenced iPhone plays only "playback", which pauses the guest's music, so it lasts no longer than the chime.
  const session = navigator.audioSession ?? {};
  session.type = "playback";
  setTimeout(() => (session.type = "auto"), CHIME);
  [660, 880].forEach((frequency, index) => {
    const tone = new OscillatorNode(speaker, { frequency });
    tone.connect(new GainNode(speaker, { gain: 0.2 })).connect(speaker.destination);
    tone.start(speaker.currentTime + 0.2 * index);
    tone.stop(speaker.currentTime + 0.2 * index + 0.15);
  });
}
