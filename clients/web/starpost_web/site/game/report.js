// The Report tab: what needs attention first, and then every part of the view.

import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { action, badge, download, fold, printout } from "../lib/widgets.js";
import { titled, turnName, withCode } from "../lib/words.js";
import { prompts } from "./orders.js";
import { isBlank, isPlain, Values } from "./values.js";

const SHOWN_APART = ["turn", "seat", "prompts", "outcomes"];
// Views share no fields but those above, so their parts are ranked by what they are called.
const FIGHTING = /battle|combat|bombing|invasion|incoming|^hits$/;
const NEWS = /event|message|notice|announcement/;
const HOLDINGS = /^(empires?|planets|colonies|ships|groups|forces|players)$/;

/** @param {import("./screen.js").Table} table @param {View} view @param {Scene} scene @param {string} path Of the report. */
export function reportPanel(table, view, scene, path) {
  const schema = table.schemas.view;
  const values = new Values(schema, scene, table.chart.shapes, (shape) => {
    document.querySelectorAll("dialog").forEach((box) => box.close());
    table.showMap();
    table.chart.reveal(shape);
  });
  const entries = Object.entries(view).filter(
    ([name, value]) => !SHOWN_APART.includes(name) && !isBlank(value),
  );
  const rank = (/** @type {string} */ name) =>
    [FIGHTING, NEWS, HOLDINGS, /./].findIndex((words) => words.test(name));
  const parts = entries
    .filter(([, value]) => !isPlain(value))
    .sort(([a], [b]) => rank(a) - rank(b));

  /** The player's folding is remembered for each ruleset. @param {[string, any]} entry */
  function part([name, value]) {
    const key = `fold:${table.game.ruleset}:${name}`;
    const member = values.member(schema, name);
    const title = [
      titled(name),
      Array.isArray(value) && badge(value.length, rank(name) ? "" : "bad"),
    ];
    const build = () => [
      member.description && h("small", {}, withCode(member.description)),
      values.block(titled(name), value, member),
    ];
    const details = fold(
      title,
      build,
      !rank(name) || (recall(key) ?? (rank(name) < 3 || parts.length <= 4)),
    );
    details.firstElementChild?.addEventListener("click", () => remember(key, !details.open));
    return details;
  }

  const troubled = view.outcomes.filter(({ status }) => status === "refused");
  const tables = [
    prompts(view, table.sheet),
    troubled.length > 0 &&
      h("div", "notice bad stack", h("h3", {}, "Failed orders"), outcomes(troubled)),
    h("div", "parts", parts.filter(([name]) => !rank(name)).map(part)),
    values.facts(
      entries.filter(([, value]) => isPlain(value) && value !== false),
      schema,
    ),
    h(
      "div",
      "parts",
      view.outcomes.length > 0 &&
        fold(["Your last orders", badge(view.outcomes.length)], () => outcomes(view.outcomes)),
      parts.filter(([name]) => rank(name)).map(part),
    ),
  ];
  const body = h("div", "stack", tables);
  const asText = () => get(`${path}${path.includes("?") ? "&" : "?"}format=text`);
  const toggle = action(
    "As text",
    async () => {
      const wanted = toggle.textContent === "As text";
      fill(body, wanted ? printout(await asText(), "The report as text") : tables);
      toggle.textContent = wanted ? "As tables" : "As text";
    },
    "link",
  );
  const save = action(
    "Download",
    async () => download(`${table.game.ruleset}-turn-${view.turn}.txt`, await asText()),
    "link",
  );
  return h(
    "div",
    "stack report",
    h("div", "row", h("h2", "grow", `${turnName(view.turn)} report`), toggle, save),
    body,
  );
}

/** @param {Outcome[]} all */
function outcomes(all) {
  const tones = { done: "good", noted: "warn", refused: "bad" };
  const line = (/** @type {Outcome} */ { text, status, message }) =>
    h(
      "li",
      {},
      badge(status, /** @type {Record<string, string>} */ (tones)[status]),
      " ",
      h("code", {}, text),
      message && h("small", {}, withCode(message)),
    );
  return h("ul", "outcomes", all.map(line));
}
