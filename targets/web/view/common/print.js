// What changes for paper, beyond the styles.

/** The body's width in print.css. */
export const PAPER_PX = 700;

/** @param {AbortSignal} signal @param {(printing: boolean) => void} listener called before and after printing */
export function watchPrinting(signal, listener) {
  addEventListener("beforeprint", () => listener(true), { signal });
  addEventListener("afterprint", () => listener(false), { signal });
}

/**
 * Opens everything that is folded, for as long as printing lasts.
 * @param {HTMLElement} element @param {AbortSignal} signal
 */
export function unfoldForPrint(element, signal) {
  /** @type {HTMLDetailsElement[]} */
  let folded = [];
  watchPrinting(signal, (printing) => {
    if (printing) folded = [...element.querySelectorAll("details")].filter(({ open }) => !open);
    for (const details of folded) details.open = printing;
  });
}
