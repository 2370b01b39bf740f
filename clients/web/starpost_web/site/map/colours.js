// The map's colours. The sides' begin with Okabe and Ito's, which colour-blind players can tell apart.

import { h } from "../lib/dom.js";

const DARK = {
  paper: "#090d1a",
  grid: "#232c4a",
  ink: "#dfe5f5",
  neutral: "#8b94ad",
  accent: "#f2c66d",
  seats:
    "#56b4e9 #e69f00 #1fbf8f #f0e442 #cc79a7 #f06a2e #5f7dff #f45cff #b79cff #a8e6cf #ffc9a3 #9bb84a".split(
      " ",
    ),
  powers: ["#ff4d6d", "#b08968"],
};
const LIGHT = {
  paper: "#f9f6ee",
  grid: "#d9d2bf",
  ink: "#232840",
  neutral: "#7a7f90",
  accent: "#8a5a00",
  seats:
    "#0072b2 #c47f00 #00875f #5c5400 #b8508c #c94a00 #3a2fb0 #15151c #7d5fd6 #3f8f95 #8c5a3c #64801a".split(
      " ",
    ),
  powers: ["#c4123a", "#6e4c2e"],
};

/** @param {boolean} dark */
export function palette(dark) {
  return dark ? DARK : LIGHT;
}

/** @param {number | null} owner @param {Api["SceneSide"][]} sides @param {boolean} dark */
export function colourOf(owner, sides, dark) {
  const { neutral, seats, powers } = palette(dark);
  if (owner === null) return neutral;
  const given = sides.find((side) => side.id === owner)?.colour;
  if (given && /^#[0-9a-f]{6}$/i.test(given)) return dark ? given : forPaper(given);
  return owner > 0 ? seats[(owner - 1) % seats.length] : powers[-owner % powers.length];
}

/** Rulesets choose colours for a dark map. This dims one until it shows on a light one. @param {string} hex */
function forPaper(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  const share = Math.min(1, 125 / (0.3 * red + 0.59 * green + 0.11 * blue));
  return `rgb(${[red, green, blue].map((part) => Math.round(part * share)).join(" ")})`;
}

/** As CSS that follows the theme. @param {number | null} owner @param {Api["SceneSide"][]} sides */
export function cssColour(owner, sides) {
  return `light-dark(${colourOf(owner, sides, false)}, ${colourOf(owner, sides, true)})`;
}

/** @param {number | null} owner @param {Api["SceneSide"][]} sides */
export function swatch(owner, sides) {
  return h("span", { class: "swatch", "--colour": cssColour(owner, sides) });
}
