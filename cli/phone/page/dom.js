// Building the page. Strings only ever become text nodes, so no name or talk can become markup.

export const $ = (id) => document.getElementById(id);

/** One of the sentences at the end of index.html, with its slots filled. */
export const wording = (id, slots) =>
  $("wording").content.getElementById(id)?.textContent.replace(/{(\w+)}/g, (_, slot) => slots[slot]);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = "bold 100px system-ui, sans-serif";

/** A name, kept from turning the words around it and small enough for its longest word to fit. */
export function named(name) {
  const element = html("bdi", {}, name);
  const widest = Math.max(...name.split(" ").map((word) => ruler.measureText(word).width));
  element.style.setProperty("--ems", widest / 100 + 0.3);
  return element;
}

/** Show one of the door, the lobby and the table. */
export function showView(id) {
  document.body.dataset.view = id;
}

export const inView = (id) => document.body.dataset.view === id;

const drawn = new WeakMap();

/** Whether an element now stands for something else. One that does not is left alone under the thumb. */
export function changed(element, value) {
  const [before, now] = [drawn.get(element), JSON.stringify(value)];
  drawn.set(element, now);
  return before !== now;
}
