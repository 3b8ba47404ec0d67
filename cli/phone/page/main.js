// One seat at a fourhand table. The laptop sends each step at once, and this page shows them at a person's pace.

import { drawCard, written } from "./cards.js";
import { $, html } from "./dom.js";
import { bubble, drawTable, nameAt, seatPlayers } from "./felt.js";
import { Hand, announce, say } from "./hand.js";
import { Line } from "./line.js";
import * as panels from "./panels.js";

const SHUT_OUT = {
  taken: [
    "This seat is taken",
    "Another phone, or another browser, sat down with this link. Ask for a new link at the laptop.",
  ],
  withdrawn: [
    "This link no longer works",
    "The laptop has made a new link for this seat, or has given the seat to a bot.",
  ],
  elsewhere: ["Open in another tab", "Your seat is now shown in another tab of this browser.", "Play here"],
};

let match = null; // the latest welcome
let steps = []; // received, and not yet shown
let pausing = null;

const line = new Line((message) => hear[message.type]?.(message), broken);
const hand = new Hand((turn, move) => line.send({ type: "move", turn, move }));

const hear = {
  door: ({ game, teams }) => showDoor(game, teams, "Sit down"),
  welcome(welcome) {
    const rematch = match && match.id !== welcome.id && (steps.length || $("result").open);
    // The end of the last match is still to be seen, so this one waits its turn.
    if (rematch) return steps.push({ welcome });
    steps = [];
    $("result").close();
    begin(welcome);
  },
  step(step) {
    steps.push(step);
    // A guest who is reading the score should know that the others are not.
    if (step.turn && $("result").open) $("result").classList.add("awaited");
    advance();
  },
  verified(verified) {
    for (const { sheet } of steps) if (sheet?.deal === verified.deal) sheet.verdict = verified.verdict;
    panels.addVerdict(verified);
  },
  said(said) {
    panels.addTalk(said);
    bubble(said.place, said.text);
    announce(`${nameAt(said.place)}: ${said.text}`);
    $("show-talk").classList.toggle("unread", said.place !== 0 && !$("talk").open);
  },
  hint({ move, text }) {
    hand.choose(move);
    say(text, "advice");
  },
  refused({ text, turn }) {
    hand.reopen(turn);
    say(text, "refusal");
  },
  notice({ text, actions }) {
    const buttons = actions.map(({ word, label }) => {
      const button = html("button", {}, label);
      button.onclick = () => line.send({ type: "do", word });
      return button;
    });
    $("notice").replaceChildren(...(text ? [written(text)] : []), ...buttons);
  },
  reading: panels.showReading,
};

function showDoor(title, words, action) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  steps = [];
  $("door-title").textContent = title;
  $("door-words").textContent = words;
  $("sit").textContent = action ?? "";
  [$("sit").hidden, $("door").hidden, $("table").hidden] = [!action, false, true];
}

function broken(why) {
  if (why in SHUT_OUT) showDoor(...SHUT_OUT[why]);
  if (why === "over") for (const id of ["show-talk", "hint", "afterwards"]) $(id).hidden = true;
  if (why !== "lost") return;
  const words = "No answer from the laptop. Trying again… Is it running, and on this Wi-Fi?";
  $($("table").hidden ? "door-words" : "notice").textContent = words;
}

function begin(welcome) {
  match = welcome;
  document.title = `${welcome.game} · fourhand`;
  seatPlayers(welcome.players);
  panels.startPanels(welcome);
  hand.show([], null);
  say("Shuffling…");
  $("afterwards").textContent = "";
  [$("hint").hidden, $("door").hidden, $("table").hidden] = [!welcome.hints, true, false];
}

function advance() {
  while (steps.length && !pausing && !$("result").open) {
    const step = steps.shift();
    if (step.welcome) begin(step.welcome);
    else show(step);
  }
}

function show({ table, says, pause, turn, sheet, ending }) {
  const seconds = pause * panels.pace();
  $("felt").style.setProperty("--pause", `${seconds}s`);
  if (seconds) pausing = setTimeout(hurry, 1000 * seconds);
  if (table.deal) {
    drawTable(table);
    panels.drawPanels(table, match.id);
    hand.show(table.hand, turn);
  }
  if (ending) $("afterwards").textContent = "If the laptop starts a rematch, it will appear here.";
  if (ending) say(ending.text, ending.won ? "ending won" : "ending");
  else if (turn) say(`Your turn. ${turn.question}`);
  else if (says.length) say(says.join(" "));
  else if (table.waiting) say(table.waiting);
  if (turn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(30);
  if (sheet) {
    $("result").classList.toggle("awaited", steps.some((step) => step.turn));
    panels.addSheet(sheet);
    panels.showResult(sheet);
  }
}

function hurry() {
  clearTimeout(pausing);
  pausing = null;
  advance();
}

$("fan").append(...["JH", "QC", "KD", "AS"].map((card) => drawCard(card)));
$("sit").onclick = () => line.sit();
$("hint").onclick = () => (hand.turn ? line.send({ type: "do", word: "hint" }) : say("Ask for a hint when it is your turn."));
$("felt").onclick = hurry;
$("result").onclose = advance;
panels.onTalk((text) => line.send({ type: "say", text }));
