// The encrypted WebSocket to the laptop. It calls back by itself after a lock, a blip or the laptop's `resume`.

import { Channel } from "./channel.js";
import { wording } from "./dom.js";
import { recall, remember } from "./memory.js";

const SILENCE = 10000; // milliseconds; the laptop says something at least every four seconds
const NO_ANSWER = 5000; // and answers each request at once
const RETRY = 1000;
export const OVER = 4000; // from this code up, a goodbye is final
const WITHDRAWN = 4004;

export const NOT_SENT = wording("not-sent");
export const CUT_OFF = wording("cut-off");

const hex = (byte) => byte.toString(16).padStart(2, "0");
const randomId = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), hex).join("");

// This is what holds the seat: the link alone stops working once somebody has sat down.
const token = recall("token") ?? randomId();
remember("token", token);

const unanswered = new Map(); // by id, oldest first
let hear, socket, channel, timer, answerTimer, wish, inside, stopped;

/** `handlers` has one for each type of message. `broken` is told the goodbye, or nothing while it calls back. */
export function connect(handlers) {
  hear = handlers;
  // A sleeping phone runs no timers, and its socket may be dead without having closed.
  const wake = () => !document.hidden && !stopped && call(wish);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  call();
}

/** A wish to come in is made on this call, and on any other until the laptop has answered. */
export function call(wishing) {
  drop();
  [wish, stopped] = [wishing, false];
  socket = new WebSocket(`ws://${location.host}${location.pathname}`);
  socket.binaryType = "arraybuffer";
  channel = new Channel();
  socket.onopen = () => socket.send(channel.publicKey);
  socket.onclose = ({ code }) => (code >= OVER ? stop(code) : lose());
  socket.onmessage = (event) => greet(bytesOf(event));
  after(SILENCE, lose);
}

const bytesOf = ({ data }) => new Uint8Array(data instanceof ArrayBuffer ? data : 0);
const send = (request) => socket.send(channel.encrypt(request));

function greet(laptopKey) {
  if (!channel.agree(laptopKey)) return lose();
  socket.onmessage = (event) => receive(channel.decrypt(bytesOf(event)));
  send({ type: "hello", token, sit: false, ...wish });
}

/**
 * Resolves to nothing once the laptop has accepted the request, or else to the reason.
 * If the socket breaks first, either the request or its answer was lost. So it is sent again on the next one,
 * and the laptop, which knows it by its id, acts on it only once.
 */
export async function ask(fields) {
  if (!inside) return NOT_SENT;
  const request = { ...fields, id: randomId() };
  submit(request);
  return new Promise((resolve) => unanswered.set(request.id, { request, resolve }));
}

function submit(request) {
  send(request);
  answerTimer ||= setTimeout(lose, NO_ANSWER);
}

function takeAnswer({ id, text }) {
  unanswered.get(id)?.resolve(text);
  unanswered.delete(id);
  clearTimeout(answerTimer);
  answerTimer = unanswered.size && setTimeout(lose, NO_ANSWER);
}

function receive(message) {
  if (!message) return lose();
  after(SILENCE, lose);
  if (message.type === "inside") {
    [inside, wish] = [true, null];
    for (const { request } of unanswered.values()) submit(request);
  }
  if (message.type === "accepted" || message.type === "refused") takeAnswer(message);
  else hear[message.type]?.(message);
}

async function lose() {
  drop();
  hear.broken();
  after(RETRY, () => call(wish));
  // A WebSocket does not say why it was refused, so ask whether the link is still good.
  const answer = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
  if (answer?.status === 404) stop(WITHDRAWN);
}

function stop(goodbye) {
  drop();
  stopped = true;
  for (const id of unanswered.keys()) takeAnswer({ id, text: CUT_OFF });
  hear.broken(goodbye);
}

function drop() {
  clearTimeout(timer);
  clearTimeout(answerTimer);
  [inside, answerTimer] = [false, null];
  if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
  socket?.close();
}

function after(delay, act) {
  clearTimeout(timer);
  timer = setTimeout(act, delay);
}
