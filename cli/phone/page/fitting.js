// Making things fit a screen that nobody can scroll: first by smaller type, and then by pages that turn themselves.

import { html, wording } from "./dom.js";

const TURN = 8000; // milliseconds that a page is shown
const STEP = 0.93;
const LEAST = 0.3; // of its usual size, for a text that cannot be split
const PAGE_SIZES = { least: 0.85, most: 1.4 };

export const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** Set `--fit`, by which the style sheet scales this box's type, to the most that fits. Says whether any does. */
export function shrink(box, { least = LEAST, most = 1 } = {}, fits = () => !overflows(box)) {
  for (let size = most; ; size = Math.max(least, size * STEP)) {
    box.style.setProperty("--fit", size);
    if (fits()) return true;
    if (size === least) return false;
  }
}

/** In so many parts, as even as can be. */
export function split(items, parts) {
  const cut = (part) => Math.ceil((part * items.length) / parts);
  return Array.from({ length: parts }, (_, part) => items.slice(cut(part), cut(part + 1)));
}

/**
 * A box that shows sheets in turn, a page at a time.
 * A sheet has a `title`. `layouts` yields the ways to set one out, best first, each as an array of pages.
 */
export class Carousel {
  known = new Map(); // the pages of each sheet, since setting one out is slow on a television
  pages = [];
  turns = 0;

  constructor(box, layouts) {
    [this.title, this.counter, this.frame] = [html("span"), html("small"), html("div", { class: "frame" })];
    box.append(html("h2", {}, this.title, this.counter), this.frame);
    [this.box, this.layouts] = [box, layouts];
    this.turnLater();
  }

  turnLater() {
    setTimeout(() => {
      this.turns += 1;
      this.draw();
      this.turnLater();
    }, TURN);
  }

  /** It keeps its place, so that a score which changes often holds no page back. */
  show(sheets) {
    this.box.hidden = !sheets.length;
    const keys = sheets.map((sheet) => JSON.stringify([sheet, this.box.clientWidth, this.box.clientHeight]));
    this.known = new Map(keys.map((key, at) => [key, this.known.get(key) ?? this.setOut(sheets[at])]));
    this.pages = [...this.known.values()].flat();
    this.draw();
  }

  setOut(sheet) {
    let pages = [];
    const fits = (page) => (this.frame.replaceChildren(page), !overflows(this.frame));
    const allFit = () => pages.every(fits);
    [this.title.textContent, this.counter.textContent] = [sheet.title, wording("page", { page: 10, pages: 10 })];
    this.frame.style.setProperty("--fit", PAGE_SIZES.least);
    for (pages of this.layouts(sheet)) if (allFit()) break;
    shrink(this.frame, { most: PAGE_SIZES.most }, allFit);
    const size = this.frame.style.getPropertyValue("--fit");
    return pages.map((element) => ({ title: sheet.title, element, size }));
  }

  draw() {
    const [pages, at] = [this.pages.length, this.turns % this.pages.length];
    if (!pages) return;
    const { title, element, size } = this.pages[at];
    this.title.textContent = title;
    this.counter.textContent = pages > 1 ? wording("page", { page: at + 1, pages }) : "";
    this.frame.style.setProperty("--fit", size);
    this.frame.replaceChildren(element);
  }
}
