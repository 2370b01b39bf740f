// A line chart of some players' ratings, game by game.

import { getAll } from "../lib/api.js";
import { h, svg } from "../lib/dom.js";
import { date } from "../lib/time.js";
import { cssColour } from "../map/colours.js";

const MOST_LINES = 6;
// Dashes tell the lines apart as well as colours do.
const DASHES = ["", "7 4", "2 4", "12 4 2 4", "14 6", "4 3"];
const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [260, 36, 12, 12, 42];

/** Round values that span a range in a few steps. @param {number} low @param {number} high */
function ticks(low, high) {
  const gap = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((each) => (high - low) / each <= 6) ?? 1000;
  const [first, last] = [Math.floor(low / gap), Math.ceil(high / gap)];
  return Array.from({ length: last - first + 1 }, (_, at) => (first + at) * gap);
}

/** @param {string} ruleset @param {Api["Account"][]} players The first few are drawn. */
export async function ratingChart(ruleset, players) {
  const histories = players
    .slice(0, MOST_LINES)
    .map(async ({ id, name }) => ({
      name,
      games: /** @type {Api["RatingChange"][]} */ (
        await getAll(`/accounts/${id}/ratings/${ruleset}/history`)
      ),
    }));
  const lines = (await Promise.all(histories)).filter(({ games }) => games.length);
  if (!lines.length) return h("p", "quiet", "The chart begins when a rated game has ended.");

  const width = Math.min(720, document.documentElement.clientWidth - 32);
  const ratings = lines.flatMap(({ games }) => games.map(({ rating }) => rating));
  const across = ticks(0, Math.max(...lines.map(({ games }) => games.length)));
  const up = ticks(Math.min(0, ...ratings), Math.max(1, ...ratings));
  const x = (/** @type {number} */ games) =>
    LEFT + (games / across[across.length - 1]) * (width - LEFT - RIGHT);
  const y = (/** @type {number} */ rating) =>
    HEIGHT - BOTTOM - ((rating - up[0]) / (up[up.length - 1] - up[0])) * (HEIGHT - TOP - BOTTOM);
  const look = (/** @type {number} */ at) => ({
    class: "series",
    "--colour": cssColour(at + 1, []),
    "stroke-dasharray": DASHES[at] || null,
  });
  const summary = lines.map(
    ({ name, games }) => `${name} ${games[games.length - 1].rating.toFixed(1)}`,
  );

  const chart = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "img",
      "aria-label": `Ratings after each game. Now: ${summary.join(", ")}.`,
    },
    up.map((value) => [
      svg("line", { x1: LEFT, x2: width - RIGHT, y1: y(value), y2: y(value) }),
      svg("text", { x: LEFT - 8, y: y(value) + 4, "text-anchor": "end" }, value),
    ]),
    across.map((value) =>
      svg("text", { x: x(value), y: HEIGHT - BOTTOM + 18, "text-anchor": "middle" }, value),
    ),
    svg("text", { x: width / 2, y: HEIGHT - 4, "text-anchor": "middle" }, "Games played"),
    lines.map(({ name, games }, at) =>
      svg(
        "g",
        look(at),
        svg("polyline", {
          points: [0, ...games.map(({ rating }) => rating)]
            .map((rating, count) => `${x(count)},${y(rating)}`)
            .join(" "),
        }),
        games.map(({ rating, at }, count) =>
          svg(
            "circle",
            { cx: x(count + 1), cy: y(rating), r: 3 },
            svg("title", {}, `${name}: ${rating.toFixed(1)}, ${date(at)}`),
          ),
        ),
      ),
    ),
  );
  const key = lines.map(({ name }, at) =>
    h(
      "span",
      {},
      svg(
        "svg",
        { ...look(at), viewBox: "0 0 30 8", "aria-hidden": "true" },
        svg("polyline", { points: "0,4 30,4" }),
      ),
      name,
    ),
  );
  return h("figure", "rating-chart", chart, h("figcaption", "chips", key));
}
