// From the API's names and numbers to words for people.

import { h } from "./dom.js";

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 2, useGrouping: false });
const GROUPED = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const SCORE = new Intl.NumberFormat("en", { maximumFractionDigits: 2, roundingMode: "halfEven" });
export const PRESS = { full: "Public and private", public: "Public only", none: "None" };

/** `ship_types` and `ShipTypes` both give `Ship types`. @param {string} name */
export function titled(name) {
  const words = name.replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
}

/** @param {number} value */
export function number(value) {
  return NUMBER.format(value);
}

/** A number to read at a glance, such as `12,500` or `0.4`. @param {number} value */
export function amount(value) {
  return Math.abs(value) < 10 ? number(value) : GROUPED.format(value);
}

/**
 * A score exactly as the server's sentences give it, such as `1,200.25`. The server rounds the binary value, in which
 * 2.675 is a little less than it reads, so that value's digits are what is formatted here.
 * @param {number} value
 */
export function points(value) {
  return SCORE.format(/** @type {`${number}`} */ (value.toFixed(20)));
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** `1st`, `2nd`, `11th`. @param {number} place */
export function ordinal(place) {
  const kind = new Intl.PluralRules("en", { type: "ordinal" }).select(place);
  return `${place}${kind === "one" ? "st" : kind === "two" ? "nd" : kind === "few" ? "rd" : "th"}`;
}

/** @param {number} turn */
export function turnName(turn) {
  return turn ? `Turn ${turn}` : "Set-up";
}

/** The round, in a game that players count in rounds, and otherwise the turn. @param {Position} position */
export function periodName({ view, briefing }) {
  return briefing.round ? `Round ${briefing.round}` : turnName(view.turn);
}

/** The server's messages put order words between backticks. @param {string} text @returns {Child} */
export function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", {}, part) : part));
}
