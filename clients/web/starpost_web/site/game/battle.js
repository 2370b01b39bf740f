// A battle, told round by round with each side's losses.

import { h } from "../lib/dom.js";
import { badge } from "../lib/widgets.js";
import { amount } from "../lib/words.js";
import { cssColour, swatch } from "../map/colours.js";

/** Such as `3 × Cruiser, 12 × Drone`. Units of one name are added up. @param {Api["Units"][]} units */
export function forces(units) {
  return [...Map.groupBy(units, ({ name }) => name)]
    .map(([name, all]) => `${amount(total(all))}\u00a0×\u00a0${name}`)
    .join(", ");
}

/** @param {Api["Units"][]} units */
const total = (units) => units.reduce((sum, { count }) => sum + count, 0);

/** A bar that repeats a figure which is also given in words. @param {number} share From 0 to 1. @param {string} colour */
export function meter(share, colour) {
  const percent = `${Math.min(100, Math.max(0, share * 100 || 0))}%`;
  return h("div", { class: "meter", "--share": percent, "--colour": colour });
}

/** @param {Api["Battle"]} battle @param {Api["SceneSide"][]} legend @param {number | null} seat The reader's. */
export function battleStory({ sides, rounds }, legend, seat) {
  const losses = rounds.flatMap((round) => round.losses);
  const cards = sides.map(({ name, owner, forces: brought, won }, at) => {
    const lost = losses.filter(({ side }) => side === at);
    return h(
      "li",
      { class: "side", "--colour": cssColour(owner, legend) },
      h("p", {}, h("strong", {}, name), seat && owner === seat ? " (you) " : " ", won && badge("Won", "good")),
      brought.length > 0 && h("small", {}, `Brought ${forces(brought)}`),
      h("small", lost.length ? "lost" : "", `Lost ${forces(lost) || "nothing"}`),
    );
  });
  const story = rounds.map(({ label, text, losses }) =>
    h(
      "li",
      {},
      h("strong", {}, label),
      text && h("p", {}, text),
      [...Map.groupBy(losses, ({ side }) => side)].map(([at, lost]) =>
        h("p", {}, swatch(sides[at].owner, legend), ` ${sides[at].name} lost ${forces(lost)}`),
      ),
      !text && !losses.length && h("p", "quiet", "No losses."),
    ),
  );
  return h("div", "stack battle", h("ul", "sides", cards), h("ol", "rounds", story));
}
