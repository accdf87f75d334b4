// Commands for the reader to paste into a shell. core/export/overview_summary.py writes the same for the terminal.

/** Whether every shell takes this as one argument, and not as an option. @param {string} text */
export function isPlainWord(text) {
  return /^\w[\w.-]*$/.test(text);
}

/** A name that would need quoting is left for the reader to fill in. @param {string} target an id or a file */
export function openCommand(target) {
  return `session-analyzer report ${isPlainWord(target) ? target : "FILE"}`;
}
