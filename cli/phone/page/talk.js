// Talk, at the table and in the room. What was typed stays in its box until the laptop has accepted it.

import { $, html, wording } from "./dom.js";
import { bubble } from "./felt.js";
import { ask } from "./socket.js";
import { announce } from "./speech.js";

const KEPT = 100; // lines
const IN_THE_LOBBY = 4;

const drawLine = ({ name, text }) => html("p", {}, html("b", {}, html("bdi", {}, name)), " ", html("bdi", {}, text));

function addLine(said) {
  for (const [list, most] of [[$("talk-lines"), KEPT], [$("room-talk"), IN_THE_LOBBY]]) {
    list.append(drawLine(said));
    if (list.children.length > most) list.firstChild.remove();
  }
  $("talk-lines").lastChild.scrollIntoView({ block: "nearest" });
}

export function startTalk(lines) {
  for (const id of ["talk-lines", "room-talk"]) $(id).replaceChildren();
  lines.forEach(addLine);
}

export function hearTalk(said) {
  addLine(said);
  bubble(said.place, said.place === null ? wording("aside", said) : said.text);
  announce(`${said.name}: ${said.text}`);
  if (!said.yours && !$("talk").open) $("show-talk").classList.add("unread");
}

let sending = false;

async function speak(text) {
  if (sending) return;
  [sending, $("talk-fate").textContent] = [true, wording("sending")];
  const refusal = await ask({ type: "say", text });
  [sending, $("talk-fate").textContent] = [false, refusal ?? ""];
  if (refusal) return;
  if ($("talk-text").value === text) $("talk-form").reset();
  $("talk").close();
}

for (const button of $("phrases").children) button.onclick = () => speak(button.textContent);
$("talk-form").onsubmit = (event) => {
  event.preventDefault();
  speak($("talk-text").value);
};
