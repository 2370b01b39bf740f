// What is always in view: the turn, the deadline, the goal and the seat's figures.

import { fill, h, icon } from "../lib/dom.js";
import { account } from "../lib/session.js";
import { countdown, duration } from "../lib/time.js";
import { badge, redraw } from "../lib/widgets.js";
import { amount, counted, periodName } from "../lib/words.js";

/** @import { Table } from "./screen.js" */

/** @param {Table} table @param {Child} arrows The buttons that go through the steps. */
export function header(table, arrows) {
  const headline = h("div", "headline");
  const summary = h("div", "summary");
  const way = table.game.sandbox_of
    ? { href: `#/games/${table.game.sandbox_of}`, "aria-label": "Back to the real game" }
    : { href: account() ? "#/games" : "#/", "aria-label": "Leave this screen" };
  const bar = h(
    "div",
    "game-bar",
    h("a", { ...way, title: way["aria-label"], class: "button plain square leave" }, icon("leave")),
    h("div", "title", h("h1", {}, table.game.name), headline),
    arrows,
  );

  /** @param {Position} position @param {boolean} connected */
  function draw(position, connected) {
    const { status, resolves_at, deadline, deadline_reason, time_left } = table.game;
    const due = deadline && countdown(resolves_at ?? deadline);
    if (due && deadline_reason) due.title += `. ${deadline_reason}`;
    const isEnd = table.game.result !== null && position.step === table.game.step;
    fill(
      headline,
      h(
        "span",
        {},
        h("strong", {}, isEnd ? "The end" : periodName(position)),
        !isEnd && outOf(position, table.game.max_turns),
      ),
      table.game.sandbox_of && badge("Sandbox", "warn"),
      status === "running"
        ? due || (!table.game.sandbox_of && h("span", "no-deadline", "No deadline"))
        : status !== "finished" && badge(status, status === "halted" ? "bad" : "warn"),
      time_left && `${duration(time_left)} left`,
      !connected && badge("Offline", "bad"),
    );
  }

  /** @param {Api["Briefing"]} briefing */
  function drawSummary({ goal, lesson, figures, progress }) {
    const task = lesson?.goals.find(({ reached }) => !reached);
    const [threat, ...otherThreats] = progress
      .filter(({ threat, value, target }) => threat && value > target / 2)
      .sort((a, b) => b.value / b.target - a.value / a.target);
    const showScores = () => table.showScores();
    redraw(
      summary,
      h(
        "button",
        {
          class: "goal",
          title: task?.text ?? goal,
          onclick: task ? () => table.showLesson() : showScores,
        },
        h("span", "lead", task ? "Lesson" : "Goal"),
        h("span", {}, task?.text ?? goal),
      ),
      threat &&
        h(
          "button",
          { class: "goal threat", title: threat.text, onclick: showScores },
          h("span", "lead", "Threat"),
          h(
            "span",
            {},
            `${threat.label}: ${amount(threat.value)} of ${amount(threat.target)}`,
            otherThreats.length > 0 && `, and ${counted(otherThreats.length, "other threat")}`,
          ),
        ),
      figures.length > 0 &&
        h(
          "div",
          { class: "figures", tabindex: 0, role: "group", "aria-label": "Your figures" },
          h("dl", {}, figures.map(figure)),
        ),
    );
  }

  return { bar, summary, draw, drawSummary };
}

/** What follows the name of the turn or round, to say how long the game lasts. @param {Position} position @param {number} maxTurns */
function outOf({ view: { turn }, briefing: { round, last_round, last_turn } }, maxTurns) {
  if (!round) return turn > 0 && turn <= last_turn && ` of ${last_turn}`;
  // The game's own limit counts every player's turn.
  return last_turn < maxTurns ? ` of ${last_round}` : `, turn ${turn} of ${last_turn}`;
}

/** A change is neither green nor red, since more of a figure is not always better. @param {Api["Figure"]} figure */
function figure({ label, value, change }) {
  const moved =
    Math.abs(change ?? 0) >= 0.005 &&
    `${Number(change) > 0 ? "+" : "−"}${amount(Math.abs(change ?? 0))}`;
  return h(
    "div",
    {},
    h("dt", {}, label),
    h("dd", {}, amount(value), moved && h("span", "change", ` ${moved}`)),
  );
}
