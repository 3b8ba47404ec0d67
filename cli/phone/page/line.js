// The WebSocket to the laptop. It calls back by itself after a lock, a blip or the laptop's `resume`.

import { recall, remember } from "./memory.js";

const SILENCE = 10000; // milliseconds; the laptop says something at least every four seconds
const NO_ANSWER = 5000; // and answers each request at once
const RETRY = 1000;
const GOODBYES = {
  4000: "over",
  4001: "door",
  4002: "taken",
  4003: "elsewhere",
  4004: "withdrawn",
  4005: "turnedAway",
  4006: "gone",
};

export const UNANSWERED = "That did not get through to the laptop.";

// This is what holds the seat: the link alone stops working once somebody has sat down.
const hex = (byte) => byte.toString(16).padStart(2, "0");
const token = recall("token") ?? Array.from(crypto.getRandomValues(new Uint8Array(16)), hex).join("");
remember("token", token);

export class Line {
  /** `onBreak` is told "lost" while the line calls back, or else why it has stopped. */
  constructor(onMessage, onBreak) {
    Object.assign(this, { onMessage, onBreak, wish: {}, unanswered: [] });
    // A sleeping phone runs no timers, and its socket may be dead without having closed.
    const wake = () => !document.hidden && !this.stopped && this.call();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    this.call();
  }

  /** Ask to come in, on this call and on any other until the laptop has answered. */
  knock(wish) {
    this.wish = wish;
    this.call();
  }

  /** Resolves to nothing once the laptop has accepted the request, or else to the reason. */
  ask(request) {
    if (!this.inside) return Promise.resolve(UNANSWERED);
    this.socket.send(JSON.stringify(request));
    return new Promise((resolve) => {
      this.unanswered.push({ resolve, timer: setTimeout(() => this.lose(), NO_ANSWER) });
    });
  }

  answer(refusal) {
    const { resolve, timer } = this.unanswered.shift();
    clearTimeout(timer);
    resolve(refusal);
  }

  hear(message) {
    this.after(SILENCE, () => this.lose());
    if (message.type === "inside") [this.inside, this.wish] = [true, {}];
    if (message.type === "accepted" || message.type === "refused") this.answer(message.text);
    else this.onMessage(message);
  }

  call() {
    this.drop();
    this.stopped = false;
    const socket = (this.socket = new WebSocket(`ws://${location.host}${location.pathname}`));
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token, sit: false, ...this.wish }));
    socket.onclose = ({ code }) => (code in GOODBYES ? this.stop(GOODBYES[code]) : this.lose());
    socket.onmessage = ({ data }) => this.hear(JSON.parse(data));
    this.after(SILENCE, () => this.lose());
  }

  async lose() {
    this.drop();
    this.onBreak("lost");
    this.after(RETRY, () => this.call());
    // A WebSocket does not say why it was refused, so ask whether the link is still good.
    const answer = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
    if (answer?.status === 404) this.stop("withdrawn");
  }

  stop(why) {
    this.drop();
    [this.stopped, this.wish] = [true, {}];
    this.onBreak(why);
  }

  drop() {
    clearTimeout(this.timer);
    this.inside = false;
    while (this.unanswered.length) this.answer(UNANSWERED);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }

  after(delay, act) {
    clearTimeout(this.timer);
    this.timer = setTimeout(act, delay);
  }
}
