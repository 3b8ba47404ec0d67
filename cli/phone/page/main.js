// A seat, a place in a room or a television. The laptop sends each step at once, and this shows them at a person's pace.

import { actionButton, drawSwitches, offer, take } from "./actions.js";
import { drawBoard, showFanfare } from "./board.js";
import { $, changed, inView, showView, wording } from "./dom.js";
import { showDoor, shutOut } from "./door.js";
import { drawTable, seatPlayers } from "./felt.js";
import { settle } from "./guard.js";
import * as hand from "./hand.js";
import { OVER, connect } from "./socket.js";
import * as panels from "./panels.js";
import { buzz, drawRoom, wakeSpeaker } from "./room.js";
import { hearTalk, startTalk } from "./talk.js";
import { drawOverview, drawWayIn, haste, startTelevision } from "./television.js";
import { say } from "./speech.js";

const FAR_BEHIND = 30; // steps; someone who only watches skips the pauses until they are nearer than this

const LAPTOP_GONE = 30000; // milliseconds without an answer, after which another laptop may have the room
let offlineSince = 0;
let match = null; // the welcome of the one on show
let room = null;
let steps = []; // received, and not yet shown
let sheetOffers = []; // of the score that is open
let pausing = null;
let onceCalm = ""; // what to say if nothing follows the pause

const hear = {
  door(door) {
    [match, room, steps, $("offline").hidden] = [null, null, [], true];
    showDoor(door);
  },
  inside({ television, talk }) {
    if (television) startTelevision();
    $("offline").hidden = true;
    startTalk(talk);
  },
  room(now) {
    const watchesAgain = now.tournament && match && room?.between && !now.between;
    room = now;
    if (watchesAgain) enter("table");
    if (now.between && now.tournament?.follows === false && !match?.plays) steps = []; // they have stopped watching
    document.body.classList.add("in-room");
    drawRoom(room);
    $("to-table").hidden = !match || room.between;
    if (!match || room.between) panels.showRules(room);
    advance();
  },
  overview(board) {
    room = { between: !board.onShow };
    drawOverview(board);
    if (match && board.onShow) enter("table");
    advance();
  },
  "way-in": drawWayIn,
  welcome(welcome) {
    const another = match && match.id !== welcome.id;
    const unbegun = steps.findIndex((step) => step.welcome);
    if (unbegun >= 0) steps.length = unbegun;
    // The end of the last match is still to be seen, so this one waits its turn, unless it is more pressing.
    if (another && (match.plays || !welcome.plays)) steps.push({ welcome });
    else {
      steps = [{ welcome }];
      if (another) $("result").close();
      hurry();
    }
    advance();
  },
  step(step) {
    steps.push(step);
    advance();
  },
  verified(verified) {
    for (const { sheet } of steps) if (sheet?.deal === verified.deal) sheet.verdict = verified.verdict;
    panels.addVerdict(verified);
  },
  notice({ text, actions }) {
    offer($("question"), [], text);
    // The same answers to another question are new, and must not take a tap that was meant for the last.
    if (changed($("notice"), text)) offer($("answers"), []);
    offer($("answers"), actions);
  },
  hint: hand.advise,
  switches: drawSwitches,
  said: hearTalk,
  reading: panels.showReading,
  buzz,
  broken(goodbye) {
    if ($("offline").hidden) offlineSince = Date.now();
    $("offline").hidden = Boolean(goodbye);
    $("scan-again").hidden = Date.now() - offlineSince < LAPTOP_GONE;
    hear.notice({ text: "", actions: [] }); // whatever it said can no longer be known
    if (shutOut(goodbye)) hear.door(shutOut(goodbye));
    if (goodbye === OVER) document.body.classList.add("over");
  },
};

function begin(welcome) {
  if (welcome.id !== match?.id || inView("door")) enter("table");
  match = welcome;
  document.title = `${welcome.game} · fourhand`;
  seatPlayers(welcome);
  panels.startPanels(welcome, actionButton);
  hand.show([], null);
  say(wording("shuffling"));
  $("table").classList.toggle("watching", !welcome.plays);
  $("afterwards").textContent = "";
  $("final").replaceChildren();
  showFanfare(null);
  offer($("room-offers"), []);
  [$("hint").hidden, $("to-table").hidden] = [!welcome.hints, !room || room.between];
}

/** A score waits for any other panel to be closed, since someone may be typing in it. */
const heldUp = () => pausing || $("result").open || (steps[0]?.sheet && panels.anyPanelOpen());

const isAResult = (step) => step.sheet || step.ending || step.welcome;

/** "Was it fair?" comes with a match's ending. It is also offered on the score before that, and in the room after. */
const fairness = (step) => (step?.ending ? step.actions.filter(({ word }) => word === "fair") : []);

function advance() {
  while (steps.length && !heldUp()) {
    const step = steps.shift();
    if (step.welcome) begin(step.welcome);
    else show(step);
  }
  if (!steps.length && !heldUp()) {
    if (onceCalm) say(onceCalm);
    onceCalm = "";
    if (room && (room.between || !match)) enter("lobby");
  }
  if ($("result").open) offer($("result-offers"), [...sheetOffers, ...fairness(steps.find(isAResult))]);
  // Whoever is reading or typing should know that the others are waiting.
  document.body.classList.toggle("awaited", Boolean(hand.turn || steps.at(-1)?.turn));
}

function enter(view) {
  if (inView(view)) return;
  showView(view);
  settle($(view));
}

function show({ table, says, pause, turn, sheet, ending, fanfare, actions }) {
  const catchingUp = !match.plays && steps.length > FAR_BEHIND;
  const seconds = catchingUp ? 0 : pause * panels.pace() * (sheet ? 1 : haste(steps.length));
  $("felt").style.setProperty("--pause", `${seconds}s`);
  if (seconds) pausing = setTimeout(hurry, 1000 * seconds);
  if (table.deal) {
    drawTable(table);
    panels.drawPanels(table, match.id);
    hand.show(table.hand, turn);
  }
  showFanfare(seconds && fanfare);
  $("final").replaceChildren(ending?.board ? drawBoard(ending.board) : "");
  offer($("offers"), sheet || fanfare ? [] : actions);
  offer($("room-offers"), fairness({ ending, actions }));
  $("afterwards").textContent = ending && !room ? wording("rematch") : "";
  onceCalm = says.length && table.waiting && !ending && !turn ? [...says, table.waiting].join(" ") : "";
  if (ending) say(ending.text, ending.won ? "ending won" : "ending");
  else if (turn) enter("table");
  else if (says.length) say(says.join(" "));
  else if (table.waiting) say(table.waiting);
  if (sheet) panels.addSheet(sheet, actionButton);
  if (sheet && !catchingUp && (match.plays || (seconds && inView("table")))) {
    sheetOffers = sheet.review ? [sheet.review, ...actions] : actions;
    panels.showResult(sheet);
  }
}

/** Nobody waits for someone who only watches, so their score goes by itself. */
function hurry() {
  clearTimeout(pausing);
  pausing = null;
  if (!match?.plays) $("result").close();
  advance();
}

connect(hear);
addEventListener("click", () => (room || !$("name").disabled) && wakeSpeaker());
$("hint").onclick = () => take("hint");
$("felt").onclick = hurry;
$("to-lobby").onclick = () => enter("lobby");
$("to-table").onclick = () => enter("table");
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclose = () => {
    hand.guard(); // it lay beneath the button that has just been tapped
    if (dialog === $("result") && match?.plays) hurry();
    else advance();
  };
}
