// Actions as buttons, under their headings.

import { h, icon } from "../lib/dom.js";
import { badge, fold } from "../lib/widgets.js";

/** @import { Card } from "./card.js" */
/** @import { Plan } from "./plan.js" */

/** A list that is no longer than this has all its headings open. */
const SHORT = 10;
const FEW = 2;
const LONG_LABEL = 45;

/** An action's words. A long label's explanation, after a colon or in brackets, is set smaller. @param {Offer} action @returns {Child} */
export function wordsOf({ label, cost }) {
  const parts = label.length > LONG_LABEL && /^([^:(]+)(?:: (.+)| \(([^()]{16,})\))$/.exec(label);
  const [title, more] = parts ? [parts[1], parts[2] ?? parts[3]] : [label];
  return [h("span", {}, title), more && h("small", {}, more), cost && h("small", "cost", cost)];
}

/** @param {Card} card @param {Plan} plan @param {Offer} action */
export function actionButton(card, plan, action) {
  const hinted = plan.isHinted(action);
  const props = {
    type: "button",
    class: hinted ? "choice hinted" : "choice",
    "aria-disabled": plan.sheet.text !== action.listedFor.text && "true",
    onclick: () => card.take(action),
  };
  const words = h("span", "grow", wordsOf(action));
  return h("li", {}, h("button", props, words, icon(action.fields.length ? "forward" : "plus")));
}

/**
 * @param {Card} card @param {Plan} plan @param {Offer[]} actions
 * @param {Map<string, boolean>} opened The headings that the player has opened or shut.
 */
export function actionList(card, plan, actions, opened) {
  const groups = [...Map.groupBy(actions, ({ group }) => group)];
  return h(
    "div",
    "action-groups",
    groups.map(([name, members], at) => {
      const buttons = () =>
        h(
          "ul",
          "choices",
          members.map((action) => actionButton(card, plan, action)),
        );
      if (actions.length <= SHORT)
        return [groups.length > 1 && h("h3", { "data-group": name }, name), buttons()];
      const hinted = members.some((action) => plan.isHinted(action));
      const open = opened.get(name) ?? (hinted || members.length <= (at ? FEW : SHORT));
      const details = fold([name, badge(members.length)], buttons, open);
      details.dataset.group = name;
      details.firstElementChild?.addEventListener("click", () => opened.set(name, !details.open));
      return details;
    }),
  );
}
