// The game's tabs. On a phone the map is one of them; on a wide screen it is always in view.

import { fill, h, icon, newId } from "../lib/dom.js";
import { badge } from "../lib/widgets.js";
import { titled } from "../lib/words.js";

/** @typedef {"map" | "news" | "orders" | "scores" | "rules" | "press" | "game"} Tab */

/** An upright phone or tablet. The style sheets have the same query. */
export const NARROW = matchMedia("(max-width: 559px), (max-width: 860px) and (min-height: 501px)");

export class Tabs {
  /** @type {Tab} */
  current = "news";
  node = h("div", { class: "tabs", role: "tablist", "aria-label": "Game" });
  /** @type {Map<Tab, HTMLElement>} */
  #buttons = new Map();
  /** The last one chosen, which may be the map even while that is no tab. @type {Tab} */
  #wanted = "news";
  /** The panels that go back to their top when next in view. A hidden one cannot scroll. @type {Set<Tab>} */
  #rewound = new Set();

  /** @param {Partial<Record<Tab, HTMLElement>>} panels @param {(tab: Tab) => void} onChoice @param {AbortSignal} signal */
  constructor(panels, onChoice, signal) {
    this.panels = /** @type {[Tab, HTMLElement][]} */ (Object.entries(panels));
    this.onChoice = onChoice;
    for (const [tab, panel] of this.panels) {
      const props = {
        role: "tab",
        id: newId(),
        class: `tab-${tab}`,
        "aria-controls": (panel.id = newId()),
        onclick: () => this.choose(tab),
      };
      const button = h(
        "button",
        props,
        icon(tab),
        h("span", "name", titled(tab)),
        h("span", "count"),
      );
      panel.role = "tabpanel";
      panel.tabIndex = tab === "map" ? -1 : 0;
      panel.setAttribute("aria-labelledby", button.id);
      this.#buttons.set(tab, button);
      this.node.append(button);
    }
    this.node.addEventListener("keydown", (event) => this.#press(event));
    NARROW.addEventListener("change", () => this.choose(this.#wanted), { signal });
  }

  #offered() {
    return [...this.#buttons.keys()].filter((tab) => tab !== "map" || NARROW.matches);
  }

  /** @param {Tab} wanted */
  choose(wanted) {
    const offered = this.#offered();
    this.#wanted = wanted;
    this.current = offered.includes(wanted) ? wanted : offered[0];
    for (const [tab, panel] of this.panels) {
      const chosen = tab === this.current;
      Object.assign(this.#buttons.get(tab) ?? {}, {
        ariaSelected: String(chosen),
        tabIndex: chosen ? 0 : -1,
      });
      panel.hidden = !chosen && offered.includes(tab);
    }
    this.rewind();
    this.onChoice(this.current);
  }

  /** Has these panels start from their top, now or when they are next chosen. @param {Tab[]} tabs */
  rewind(...tabs) {
    for (const tab of tabs) this.#rewound.add(tab);
    for (const [tab, panel] of this.panels)
      if (!panel.hidden && this.#rewound.delete(tab)) panel.scrollTop = 0;
  }

  /** @param {Tab} tab @param {number} count */
  count(tab, count) {
    const slot = this.#buttons.get(tab)?.lastElementChild;
    if (slot) fill(slot, count > 0 && badge(count, "call"));
  }

  /** @param {KeyboardEvent} event */
  #press({ key }) {
    const by = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
    if (!by) return;
    const offered = this.#offered();
    this.choose(offered[(offered.indexOf(this.current) + by + offered.length) % offered.length]);
    this.#buttons.get(this.current)?.focus();
  }
}
