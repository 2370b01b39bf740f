// The front page's pictures. Each ruleset gets a constellation of its own, drawn from its id.

import { svg } from "../lib/dom.js";

/** The same run of numbers from 0 to 1 for the same text. @param {string} text */
function randomFrom(text) {
  let state = [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2147483647, 7);
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** @param {() => number} random @param {number} count @param {number} width @param {number} height */
function dust(random, count, width, height) {
  return Array.from({ length: count }, () =>
    svg("circle", {
      class: "dust",
      cx: random() * width,
      cy: random() * height,
      r: 0.4 + random() ** 3,
    }),
  );
}

/** @param {string} id */
export function constellation(id) {
  const random = randomFrom(id);
  const stars = Array.from({ length: 7 }, (_, at) => ({
    x: 36 + at * 41 + random() * 24 - 12,
    y: 16 + random() * 58,
    r: 1.6 + random() * 2.2,
  }));
  const lines = stars.slice(1).map((star, at) => {
    const from = stars[at > 0 && random() < 0.3 ? at - 1 : at];
    return svg("line", { x1: from.x, y1: from.y, x2: star.x, y2: star.y });
  });
  const marks = stars.map(({ x: cx, y: cy, r }) => [
    svg("circle", { class: "glow", cx, cy, r: r * 2.8 }),
    svg("circle", { cx, cy, r }),
  ]);
  const props = {
    class: "constellation",
    viewBox: "0 0 320 90",
    preserveAspectRatio: "xMidYMid slice",
    "aria-hidden": "true",
  };
  return svg("svg", props, dust(random, 40, 320, 90), lines, marks);
}

export function orrery() {
  const middle = { cx: 200, cy: 200 };
  const ticks = svg("circle", { ...middle, class: "ticks", r: 186, pathLength: 720 });
  const orbits = [
    [48, 200, 5],
    [84, 330, 7],
    [122, 110, 4.5],
    [158, 238, 9],
  ].map(([r, degrees, size], at) => [
    svg("circle", { ...middle, class: "orbit", r }),
    svg("circle", {
      class: `world world-${at}`,
      cx: 200 + r,
      cy: 200,
      r: size,
      transform: `rotate(${degrees} 200 200)`,
    }),
  ]);
  return svg(
    "svg",
    { class: "orrery", viewBox: "0 0 400 400", "aria-hidden": "true" },
    dust(randomFrom("Starpost"), 70, 400, 400),
    svg("circle", { ...middle, class: "orbit", r: 192 }),
    ticks,
    svg("path", { class: "course", d: "M124 72Q230 60 268 149" }),
    orbits,
    svg("circle", { ...middle, class: "glow", r: 24 }),
    svg("path", { class: "sun", d: "M200 170l5 25 25 5-25 5-5 25-5-25-25-5 25-5z" }),
  );
}
