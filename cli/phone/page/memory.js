// What this browser remembers. Where cookies are blocked, so is storage, but a tab's history outlasts a reload.

export function recall(name) {
  try {
    return history.state?.[name] ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    history.replaceState({ ...history.state, [name]: String(value) }, "");
  }
}
