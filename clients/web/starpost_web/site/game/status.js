// The bar that says whether the sheet is saved and whether it is ready.

import { isPassing } from "../lib/api.js";
import { fill, h, icon } from "../lib/dom.js";
import { action, confirm, dialog, printout, toast } from "../lib/widgets.js";
import { counted } from "../lib/words.js";

/** @import { Sheet } from "./sheet.js" */

/** @param {Sheet} sheet @returns {[tone: string, title: string, note: string]} */
function standing({ rival, failure, unsaved, offTurn, saved, kept, ready }) {
  const here = kept ? "Kept on this device" : "Keep this page open";
  if (rival) return ["bad", "Not saved", "This sheet was also changed somewhere else."];
  if (unsaved && failure && !isPassing(failure)) return ["bad", "Not saved", failure.message];
  if (unsaved && offTurn)
    return ["warn", "Not sent", `${here}. Out of turn, you send it yourself.`];
  if (unsaved && failure) {
    return [
      "bad",
      "Not saved: no connection",
      `${here}. It will be sent${ready ? " as ready" : ""} if this turn is still open.`,
    ];
  }
  if (unsaved) return ["warn", "Saving…", `${here}.`];
  if (offTurn)
    return saved.revision
      ? ["good", "Sent", "It is played when this step ends."]
      : ["", "Not your move", "You can still send some orders."];
  if (saved.ready) return ["good", "Saved and ready", "An edit takes back “ready”."];
  if (saved.revision) return ["draft", "Saved, not ready", "Played as it is if the turn ends."];
  return ["", "No orders yet", "Tap the map, or open Orders."];
}

/** @param {string} tone @param {Child} title @param {Child} note */
export function statusText(tone, title, note) {
  return h("div", `standing ${tone}`, h("strong", {}, title), h("small", {}, note));
}

/** @param {Sheet} sheet @param {() => Promise<number>} countErrors */
export function statusBar(sheet, countErrors) {
  const words = h("div", { class: "grow", role: "status" });
  const button = action("", press);

  async function press() {
    if (sheet.rival) return compare(sheet);
    if (sheet.offTurn || sheet.ready) return sheet.submit(false);
    const errors = await countErrors();
    if (!errors) return sheet.submit(true);
    const advice = "An order with an error is not carried out. The rest of the sheet is.";
    confirm(`${counted(errors, "error")} in your orders`, advice, "Ready anyway", () =>
      sheet.submit(true),
    );
  }

  let shown = "";
  function draw() {
    const now = standing(sheet);
    if (shown !== (shown = String(now))) fill(words, statusText(...now));
    const label = sheet.rival
      ? "Compare"
      : sheet.offTurn
        ? "Send"
        : sheet.ready
          ? "Not ready"
          : "Ready";
    if (button.textContent !== label) fill(button, label === "Ready" && icon("check"), label);
    button.className = label === "Not ready" ? "" : "primary";
    button.hidden = sheet.offTurn && !sheet.unsaved;
  }

  sheet.addEventListener("change", draw);
  sheet.addEventListener("moved", () =>
    toast(
      "The step closed just as you sent your orders. They are now a draft for the next, so check them.",
      "bad",
    ),
  );
  draw();
  return [words, button];
}

/** @param {Sheet} sheet */
function compare(sheet) {
  /** @param {"mine" | "theirs"} whose @param {string} title @param {string} text @param {string} verb */
  const version = (whose, title, text, verb) => [
    h("h3", {}, title),
    printout(text || "(empty)", title),
    action(verb, () => {
      sheet.settle(whose);
      box.close();
    }),
  ];
  const box = dialog(
    "Two versions of this sheet",
    h(
      "div",
      "stack",
      version("mine", "On this device", sheet.text, "Keep this one"),
      version("theirs", "Saved elsewhere", sheet.rival?.text ?? "", "Use the saved one"),
    ),
  );
}
