// Stacked bars: the time bill, an actor's split, the cost of each kind of token.

/** @import { TimeBill } from "../types.js" */
import { h, styled } from "../common/dom.js";
import { dotted, duration } from "../common/format.js";
import { t } from "../common/i18n.js";
import { TIME_PARTS } from "./model.js";

/** @param {string} colour a class that sets `--hue` */
export function swatch(colour) {
  return h("i", { class: `swatch ${colour}` });
}

/** @param {{ colour: string, value: number, text: string }[]} parts */
export function stackedBar(parts) {
  const present = parts.filter(({ value }) => value > 0);
  const segments = present.map(({ colour, value, text }) =>
    styled(h("i", { class: colour, title: text }), { "flex-grow": String(value) }),
  );
  const label = dotted(...present.map(({ text }) => text));
  return h("span", { class: "stack", role: label && "img", "aria-label": label || null }, segments);
}

/** The parts that a legend names. @param {import("./model.js").Model} model */
export function timeParts({ hasAgents }) {
  return TIME_PARTS.filter((part) => hasAgents || part !== "agents");
}

/** @param {TimeBill} bill */
export function timeBar(bill) {
  return stackedBar(
    TIME_PARTS.map((part) => {
      const value = bill[`${part}_ms`];
      return { colour: `time-${part}`, value, text: `${t(`time.${part}`)} ${duration(value)}` };
    }),
  );
}
