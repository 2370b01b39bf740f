// The News tab: what happened, most important first, and then the full report.

import { get } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { action, badge, fold, rememberedFold } from "../lib/widgets.js";
import { periodName, withCode } from "../lib/words.js";
import { todoList } from "../orders/todo.js";
import { battleStory } from "./battle.js";
import { lessonBox } from "./lesson.js";
import { fullReport } from "./report.js";

/** @import { Table } from "./screen.js" */

const [ROUTINE, MAJOR] = [1, 3];
/** Routine news is folded away once there is more news than this. */
const SHORT = 6;

/** @param {Table} table @param {Position} position @param {import("../orders/plan.js").Plan | null} plan Only the open step has one. */
export function newsPanel(table, position, plan) {
  const { game } = table;
  const { news, out } = position.briefing;
  const isFolded = (/** @type {Api["NewsItem"]} */ { importance }) =>
    importance <= ROUTINE && news.length > SHORT && news[0].importance > ROUTINE;
  const routine = news.filter(isFolded);
  const list = (/** @type {Api["NewsItem"][]} */ items) =>
    h(
      "ul",
      "rows news",
      items.map((item) => newsItem(table, position, item)),
    );
  const isFirst = position.step === 1;
  return h(
    "div",
    "stack roomy",
    out &&
      !game.result &&
      !table.viewer &&
      h(
        "div",
        "notice bad stack",
        h("h2", {}, "You are out of the game"),
        h(
          "p",
          {},
          "You have no more orders to give. You can watch it to its end, or start another.",
        ),
        h(
          "div",
          "chips",
          position.step === game.step &&
            action("See how it happened", () => showKnockOut(table, position.step)),
          h("a", { class: "button", href: "#/" }, "Choose a game"),
        ),
      ),
    plan && game.deadline_reason && h("p", "notice", game.deadline_reason),
    isFirst &&
      !position.briefing.lesson &&
      h(
        "section",
        "stack tight",
        h("h2", {}, "How to win"),
        h("p", {}, position.briefing.goal),
        position.briefing.last_turn === game.max_turns &&
          h("p", {}, `This game is set to end after turn ${game.max_turns} at the latest.`),
        h(
          "div",
          {},
          h(
            "button",
            { class: "link", onclick: () => table.tabs.choose("rules") },
            "Read how to play",
          ),
        ),
      ),
    (news.length > 0 || !isFirst) &&
      h(
        "section",
        "stack tight",
        h(
          "h2",
          {},
          game.result && position.step === game.step
            ? "The last news"
            : `${periodName(position)} news`,
        ),
        news.length
          ? list(news.filter((item) => !isFolded(item)))
          : h("p", "quiet", "All is quiet."),
        routine.length > 0 && fold(["Routine news", badge(routine.length)], () => list(routine)),
      ),
    plan && lessonBox(table, plan),
    plan && todoList(table, plan),
    rememberedFold(
      `${game.ruleset}:report`,
      "Full report",
      () => fullReport(table, position),
      !table.supports("briefing"),
    ),
  );
}

/**
 * Goes back to the first step at which the seat was out, which bots may have long since played past.
 * @param {Table} table @param {number} out A step at which it was out.
 */
async function showKnockOut(table, out) {
  let playing = 0;
  while (out - playing > 1) {
    const middle = Math.floor((playing + out) / 2);
    if ((await get(table.path(middle, "briefing"))).out) out = middle;
    else playing = middle;
  }
  await table.showStep(out);
}

/** @param {Table} table @param {Position} position @param {Api["NewsItem"]} item */
function newsItem(table, { scene, view }, { text, importance, at, battle }) {
  const content = [
    battle ? icon("battle") : h("span", "bullet"),
    h("span", "grow prose", withCode(text)),
  ];
  return h(
    "li",
    importance >= MAJOR ? "major" : importance <= ROUTINE ? "routine" : "",
    table.chart.shape(at)
      ? h(
          "button",
          { title: "Show on the map", onclick: () => table.showPlace(at) },
          content,
          icon("place"),
        )
      : h("p", {}, content),
    battle &&
      (battle.rounds.length > 0 || battle.sides.some(({ forces }) => forces.length)) &&
      fold("Round by round", () => battleStory(battle, scene.sides, view.seat)),
  );
}
