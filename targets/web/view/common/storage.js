// The reader's choices. A browser may block storage for a local file; they then last as long as the page.

/** @type {Map<string, string>} */
const chosen = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return chosen.get(name) ?? localStorage.getItem(`session-analyzer.${name}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  chosen.set(name, value);
  try {
    localStorage.setItem(`session-analyzer.${name}`, value);
  } catch {
    // Kept in `chosen`.
  }
}
