// The Orders tab: prompts, forms, the sheet as text, and its preview.

import { get, isPassing, post } from "../lib/api.js";
import { fill, h, icon } from "../lib/dom.js";
import { action, empty, fold, printout, reason, toast } from "../lib/widgets.js";
import { counted, withCode } from "../lib/words.js";
import { Composer, titleOf } from "./composer.js";
import { editor } from "./editor.js";
import { leftovers } from "./sheet.js";
import { statusBar } from "./status.js";

/** @import { Table } from "./screen.js" */
/** @import { Sheet } from "./sheet.js" */

// The server allows two previews a second by default.
const PREVIEW_AFTER_MS = 600;
const MOST_SHORTCUTS = 24;

/** @param {Table} table @param {Sheet} sheet @param {View} view */
export function ordersPanel(table, sheet, view) {
  const composer = new Composer(table, (lines) => sheet.append(lines));
  const text = editor(sheet, composer.orders[0]["x-example"]);
  const preview = previewer(sheet, text.mark);
  const failed = view.outcomes.filter(({ status }) => status === "refused").length;

  async function copyLast() {
    const last = await get(`/games/${sheet.game.id}/steps/${Number(sheet.game.step) - 1}/orders`);
    if (last.text.trim()) sheet.append(last.text);
    else toast("You sent no orders in the last step.");
  }

  const node = h(
    "div",
    "stack",
    leftoverNotices(table.game, sheet),
    failed > 0 &&
      h(
        "p",
        "notice bad",
        `${counted(failed, "order")} of your last sheet failed. `,
        h("button", { class: "link", onclick: () => table.tabs.choose("report") }, "See why"),
      ),
    prompts(view, sheet),
    sheet.game.step === 1 &&
      !sheet.text &&
      !view.prompts.length &&
      h(
        "p",
        "notice",
        "New here? Tap something of yours on the map to see what it can do, or browse all the orders below. The preview shows what they would do.",
      ),
    composer.node,
    h(
      "div",
      "desk",
      h(
        "div",
        "stack",
        h(
          "div",
          "row",
          h("h2", "grow", "Your sheet"),
          Number(sheet.game.step) > 1 && action("Copy my last orders", copyLast, "link"),
        ),
        text.node,
      ),
      h("div", "stack", h("div", "row", h("h2", {}, "Preview")), preview.node),
    ),
  );

  /** Buttons for a shape on the map. @param {Shape} shape */
  function shortcuts(shape) {
    const { word } = shape;
    if (!word) return null;
    /** @param {string} label @param {() => void} work */
    const button = (label, work) => action(label, () => (table.tabs.choose("orders"), work()));
    const orders = composer.ordersFor(shape).slice(0, MOST_SHORTCUTS);
    return h(
      "div",
      "chips strip",
      orders.map((order) => button(titleOf(order), () => composer.open(order, shape))),
      button("Type its name", () => text.insert(word)),
    );
  }

  return { node, composer, shortcuts, status: statusBar(sheet, preview.countErrors) };
}

/** @param {View} view @param {Sheet | null} sheet Without one, answers are only shown. */
export function prompts(view, sheet) {
  /** @param {string} line */
  function answer(line) {
    if (!sheet) return h("code", {}, line);
    const add = () => {
      if (!sheet.text.split("\n").includes(line)) sheet.append(line);
      toast(`\`${line}\` is on your sheet.`);
    };
    return action([icon("plus"), line], add, "mono");
  }
  return view.prompts.map(({ message, answers }) =>
    h(
      "div",
      "notice ask stack",
      h("p", {}, withCode(message)),
      answers.length > 0 && h("div", "chips", answers.map(answer)),
    ),
  );
}

/** @param {Game} game @param {Sheet | null} sheet */
export function leftoverNotices(game, sheet) {
  return leftovers(game).map(({ step, text, forget }) => {
    const dismiss = () => {
      forget();
      notice.remove();
    };
    const reuse = () => {
      sheet?.append(text);
      dismiss();
    };
    const notice = h(
      "div",
      { class: "notice bad stack", hidden: true },
      h(
        "p",
        {},
        `Step ${step} closed before this version of your sheet was saved, so it was not played.`,
      ),
      printout(text, "Unsent orders"),
      h("div", "row", sheet && action("Add to this sheet", reuse), action("Discard", dismiss)),
    );
    // It may have been saved after all, with only the receipt lost.
    get(`/games/${game.id}/steps/${step}/orders`)
      .catch(() => null)
      .then((saved) => (saved?.text === text ? dismiss() : (notice.hidden = false)));
    return notice;
  });
}

/** The sheet of a step that has closed. @param {Game} game @param {number} step */
export async function pastSheet(game, step) {
  /** @type {Api["SavedOrders"]} */
  const { text } = await get(`/games/${game.id}/steps/${step}/orders`);
  return text.trim()
    ? [h("h2", {}, "What you ordered"), printout(text, "Your orders")]
    : empty("You sent no orders in this step.");
}

/** @param {Sheet} sheet @param {(problems: Api["Problem"][]) => void} mark */
function previewer(sheet, mark) {
  const node = h("div", "preview stack", h("p", "quiet", "Working it out…"));
  /** @type {{ text: string, errors: Promise<number> } | null} */
  let latest = null;
  let timer = 0;

  /** @param {string} text */
  async function ask(text) {
    try {
      /** @type {Api["Preview"]} */
      const result = await post(sheet.path.replace(/orders$/, "preview"), { text });
      if (latest?.text === text) draw(result);
      return result.problems.filter(({ severity }) => severity === "error").length;
    } catch (error) {
      if (latest?.text !== text) return 0;
      latest = null;
      mark([]);
      fill(node, h("p", "quiet", `No preview or checks for now. ${reason(error)}`));
      if (isPassing(error)) timer = setTimeout(countErrors, 5000);
      return 0;
    }
  }

  /** @param {Api["Preview"]} result */
  function draw({ problems, text, unknowns }) {
    mark(problems);
    const scrolled = node.firstElementChild?.scrollTop ?? 0;
    const forecast = text.trim()
      ? printout(text.replace(/^\n+/, ""), "Preview")
      : h("p", "quiet", "Nothing would happen yet.");
    fill(
      node,
      forecast,
      unknowns.length > 0 &&
        fold("What the preview cannot know", () =>
          h(
            "ul",
            "bullets",
            unknowns.map((each) => h("li", {}, each)),
          ),
        ),
    );
    forecast.scrollTop = scrolled;
  }

  async function countErrors() {
    clearTimeout(timer);
    if (sheet.signal.aborted) return 0;
    if (latest?.text !== sheet.text) latest = { text: sheet.text, errors: ask(sheet.text) };
    return latest.errors;
  }

  sheet.addEventListener("change", () => {
    if (latest?.text === sheet.text || (sheet.offTurn && !sheet.text && !latest)) return;
    clearTimeout(timer);
    timer = setTimeout(countErrors, PREVIEW_AFTER_MS);
  });
  // Other seats' steps can pass in a blink, and an empty sheet has nothing to show in them.
  if (sheet.offTurn && !sheet.text)
    fill(node, h("p", "quiet", "Write an order to see what it would do."));
  else countErrors();
  return { node, countErrors };
}
