// The Scores tab: the ending, the goal and how near each side is, the scoreboard and the history.

import { get } from "../lib/api.js";
import { fill, h, icon } from "../lib/dom.js";
import { lineChart } from "../lib/line-chart.js";
import { badge, reason, section } from "../lib/widgets.js";
import { amount, points } from "../lib/words.js";
import { cssColour, swatch } from "../map/colours.js";
import { meter } from "./battle.js";
import { ending } from "./ending.js";
import { seatName } from "./seats.js";

/** @import { Table } from "./screen.js" */

/** @param {Table} table @param {Position} position */
export function scoresPanel(table, { step, briefing }) {
  const { goal, progress, scores } = briefing;
  const result = step === table.game.step ? table.game.result : null;
  const places = result
    ? result.standings.toSorted((a, b) => a.rank - b.rank)
    : scores.map((each) => ({
        ...each,
        rank: 1 + scores.findIndex(({ score }) => score === each.score),
      }));
  const charts = h("div", "stack tight");
  history(table, places).then(
    (content) => fill(charts, content),
    (error) => fill(charts, h("p", "quiet", reason(error))),
  );
  return h(
    "div",
    "stack roomy",
    result && ending(table, result),
    !result &&
      section(
        "Goal",
        h("p", {}, goal),
        progress.length > 0 &&
          h(
            "ul",
            "stack",
            progress.map((each) => progressItem(table, each)),
          ),
      ),
    places.length > 0 &&
      section(
        result ? "Final places" : "Scores",
        scoreboard(table, places),
        !result &&
          places.length < table.game.seats &&
          h("small", {}, "Only the scores that you may know are shown."),
      ),
    section("History", charts),
  );
}

/** @param {Table} table @param {Api["Progress"]} progress */
function progressItem(table, { label, value, target, text, seat, threat, at }) {
  return h(
    "li",
    threat ? "progress threat" : "progress",
    h(
      "div",
      "row",
      h("strong", "grow", threat && [icon("warning"), h("span", "unseen", "Threat: ")], label),
      h("span", "figure", `${amount(value)} of ${amount(target)}`),
    ),
    meter(value / target, threat ? "var(--bad)" : cssColour(seat, table.sides)),
    h(
      "small",
      {},
      text,
      " ",
      table.chart.shape(at) &&
        h("button", { class: "link", onclick: () => table.showPlace(at) }, "Show on the map"),
    ),
  );
}

/** @param {Table} table @param {(Api["SeatScore"] & Partial<Api["Place"]>)[]} places */
function scoreboard({ game, sides }, places) {
  const best = Math.max(...places.map(({ score }) => score));
  const rows = places.map(({ seat, name, score, rank, won, drew, out }) =>
    h(
      "li",
      {},
      h("span", "rank", rank),
      h(
        "div",
        "grow",
        h(
          "div",
          "row",
          h(
            "span",
            "grow",
            swatch(seat, sides),
            " ",
            h("bdi", {}, name),
            seat === game.my_seat && " (you)",
            " ",
            drew ? badge("Drew") : won ? badge("Winner", "good") : out && badge("Out"),
          ),
          h("strong", "figure", points(score)),
        ),
        meter(score / best, cssColour(seat, sides)),
      ),
    ),
  );
  return h("ol", "scoreboard", rows);
}

/** One chart at a time, of the figure that the player picks. @param {Table} table @param {Api["SeatScore"][]} places */
async function history({ game, sides, viewer }, places) {
  /** @type {Api["History"]} */
  const { series } = await get(
    `/games/${game.id}/history${viewer ? `?seat=${encodeURIComponent(viewer)}` : ""}`,
  );
  const kinds = [...Map.groupBy(series, ({ key }) => key).values()].filter((all) =>
    all.some(({ points }) => points.length > 1),
  );
  kinds.sort(([a], [b]) => Number(b.key === "score") - Number(a.key === "score"));
  if (!kinds.length) return h("p", "quiet", "The charts begin after the first turn.");
  const titles = kinds.map(([{ key, label }]) => (key === "score" ? "Score" : label));
  const menu = h(
    "select",
    { "aria-label": "Figure to chart", onchange: draw },
    titles.map((title) => h("option", {}, title)),
  );
  const nameOf = (/** @type {number} */ seat) =>
    (places.find((place) => place.seat === seat)?.name ?? seatName(game, sides, seat)) +
    (seat === game.my_seat ? " (you)" : "");
  const slot = h("div");
  function draw() {
    const chosen = kinds[menu.selectedIndex];
    const lines = chosen.map(({ seat, label, points }) => ({
      name: seat ? nameOf(seat) : label,
      colour: cssColour(seat, sides),
      points,
    }));
    fill(
      slot,
      lineChart(lines, {
        title: `${titles[menu.selectedIndex]} by turn`,
        across: "Turn",
        width: 360,
      }),
    );
  }
  draw();
  return [menu, slot];
}
