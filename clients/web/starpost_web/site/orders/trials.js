// Ways to find out what a sheet would do: its forecast, the odds of its battles, and a sandbox.

import { call, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dialog, printout } from "../lib/widgets.js";
import { forces, meter } from "../game/battle.js";
import { nameOf } from "../map/chart.js";

/** @import { Table } from "../game/screen.js" */
/** @import { Plan } from "./plan.js" */

/** @param {Api["Preview"]} preview */
export function forecast({ text, unknowns }) {
  return [
    text.trim()
      ? printout(text.replace(/^\n+/, ""), "Forecast")
      : h("p", "quiet", "Nothing would happen yet."),
    unknowns.length > 0 && [
      h("h3", {}, "What it cannot know"),
      h(
        "ul",
        "bullets quiet",
        unknowns.map((each) => h("li", {}, each)),
      ),
    ],
  ];
}

/** @param {Table} table @param {Plan} plan */
export async function showOdds({ chart }, plan) {
  /** @type {{ items: Api["BattleOdds"][] }} */
  const { items } = await plan.ask("odds", { text: plan.sheet.text });
  const battles = items.map(({ at, opponents, battles, trials, win, losses, opponent_losses }) => {
    const place = chart.shape(at);
    const fact = (/** @type {string} */ name, /** @type {Api["Units"][]} */ units) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, forces(units) || "Nothing"));
    return h(
      "section",
      "stack odds",
      h(
        "h3",
        {},
        place ? nameOf(place) : "A battle",
        opponents.length > 0 && `, against ${opponents.join(", ")}`,
      ),
      h(
        "p",
        {},
        battles < trials
          ? `It comes to a battle in ${battles} of ${trials} trials. `
          : "It comes to a battle in every trial. ",
        h(
          "strong",
          {},
          win || losses.length || opponent_losses.length
            ? `You win ${Math.round(win * 100)}% of them.`
            : "Nothing is destroyed.",
        ),
      ),
      meter(win, "var(--good)"),
      h("dl", "facts", fact("You lose, on average", losses), fact("They lose", opponent_losses)),
    );
  });
  dialog(
    "Battle odds",
    h(
      "div",
      "stack",
      battles.length ? battles : h("p", {}, "Your orders led to no battle in any trial."),
      h(
        "small",
        {},
        "Each trial plays your sheet while the others stand still. What you cannot see is guessed.",
      ),
    ),
  );
}

/** Opens an imagined copy of the game, with the same sheet in it. @param {Plan} plan */
export async function tryOut({ sheet }) {
  /** @type {Game} */
  const copy = await post(sheet.path.replace(/orders$/, "sandbox"));
  if (sheet.text)
    await call("PUT", `/games/${copy.id}/steps/${copy.step}/orders`, { text: sheet.text });
  location.hash = `/games/${copy.id}`;
}
