// Writes orders from forms, so that a player needs no syntax. The map can fill in their fields.

import { fields } from "../forms/fields.js";
import { ordersOf, picksOf } from "../forms/schema.js";
import { ApiError, post } from "../lib/api.js";
import { fill, h, icon } from "../lib/dom.js";
import { form, iconButton } from "../lib/widgets.js";
import { titled, withCode } from "../lib/words.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Input */

/** @param {Schema} order */
export function titleOf(order) {
  return titled(order.properties.order.enum[0]);
}

/** @param {HTMLElement} element @returns {string[]} */
function kindsOf({ dataset }) {
  return JSON.parse(dataset.picks ?? dataset.adds ?? "[]");
}

export class Composer {
  node = h("div", "composer");
  /** The field, or the list's Add button, that the next tap on the map fills. @type {HTMLElement | null} */
  #armed = null;

  /** @param {import("./screen.js").Table} table @param {(lines: string) => void} add */
  constructor(table, add) {
    this.table = table;
    this.add = add;
    this.root = table.schemas.order;
    // Orders about things on the map are most of any game, so they come before its paperwork.
    const onMap = (/** @type {Schema} */ order) =>
      Number(Object.values(order.properties).some((field) => picksOf(field, this.root).length));
    this.orders = ordersOf(this.root).sort((a, b) => onMap(b) - onMap(a));
    this.node.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.picks) this.#arm(target);
    });
    this.close();
  }

  close() {
    this.#arm(null);
    fill(
      this.node,
      h(
        "button",
        { class: "add-order", onclick: () => this.#catalogue() },
        icon("plus"),
        "Add an order",
      ),
    );
  }

  /** The orders that can name this shape. Those that begin with it come first. @param {Shape} shape */
  ordersFor(shape) {
    const place = (/** @type {Schema} */ order) =>
      Object.values(order.properties).findIndex((field) =>
        picksOf(field, this.root).includes(shape.kind),
      );
    const sign = this.table.chart.isOwn(shape) ? 1 : -1;
    return this.orders
      .filter((order) => place(order) >= 0)
      .sort((a, b) => sign * (place(a) - place(b)));
  }

  /** @param {Schema} order @param {Shape} [shape] Fills in the first field that can take it. */
  open(order, shape) {
    const { node, read } = fields(order, {
      root: this.root,
      example: order.examples?.[0],
      optionalsMarked: true,
      picker: this.#picker(),
    });
    const submit = async () => {
      /** @type {Api["WrittenSheet"]} */
      const written = await post(`/rulesets/${this.table.game.ruleset}/sheets`, {
        orders: [read()],
      });
      const [problem] = written.problems;
      if (problem)
        throw new ApiError(422, problem.code, problem.message.replace("Order 1", "The order"));
      this.add(written.text);
      this.#leave();
    };
    const example =
      order["x-example"] && h("small", {}, "As text: ", h("code", {}, order["x-example"]));
    const back = h("button", { type: "button", onclick: () => this.#catalogue() }, "Other orders");
    this.#box(
      titleOf(order),
      form(
        [h("p", {}, withCode(order.description ?? "")), node, example],
        "Add to sheet",
        submit,
        back,
      ),
    );
    const first = shape && this.#targets().find((each) => kindsOf(each).includes(shape.kind));
    if (first) this.#put(first, shape);
    this.#arm(this.#targets()[0] ?? null);
  }

  /** @param {Shape[]} shapes What was tapped, nearest first. */
  pick(shapes) {
    const armed = this.#armed;
    const shape =
      armed?.isConnected && shapes.find(({ kind, word }) => word && kindsOf(armed).includes(kind));
    if (!armed || !shape) return false;
    const input = this.#put(armed, shape);
    const later = this.#targets().filter(
      (each) => input.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    this.#arm(later.find((each) => each.dataset.picks) ?? later[0] ?? null);
    this.table.picked(input);
    return true;
  }

  /** Empty fields that the map can fill, and then lists that it can add to. */
  #targets() {
    const inputs = /** @type {Input[]} */ ([...this.node.querySelectorAll("[data-picks]")]);
    const lists = /** @type {HTMLElement[]} */ ([
      ...this.node.querySelectorAll("[data-adds]:not([hidden])"),
    ]);
    return [...inputs.filter((input) => !input.value), ...lists];
  }

  /** @param {HTMLElement} target @param {Shape} shape */
  #put(target, shape) {
    if (target.dataset.adds) target.click();
    const rows = target.dataset.adds
      ? target.previousElementSibling?.querySelectorAll("[data-picks]")
      : [target];
    const input = /** @type {Input} */ ([...(rows ?? [])].at(-1));
    input.value = shape.word ?? "";
    return input;
  }

  /** @param {HTMLElement | null} target */
  #arm(target) {
    this.#armed?.classList.remove("armed");
    this.#armed = target;
    target?.classList.add("armed");
    const label = target?.closest(".field, fieldset")?.querySelector("label, legend")
      ?.firstChild?.textContent;
    this.table.awaitPick(target ? kindsOf(target) : [], label ?? "", () => this.#arm(null));
  }

  /** @returns {import("../forms/fields.js").Picker} */
  #picker() {
    return {
      choices: (kinds) => {
        const shapes = this.table.chart.shapes.filter(
          ({ kind, word }) => word && kinds.includes(kind),
        );
        return shapes.map(({ word, label, details }) => ({
          word: word ?? "",
          label: [label !== word && label, details[0]].filter(Boolean).join(" · "),
        }));
      },
      request: (input) => {
        this.#arm(input);
        this.table.showMap();
      },
    };
  }

  #catalogue() {
    this.#arm(null);
    const found = h("ul", "catalogue");
    const search = h("input", {
      type: "search",
      placeholder: "What do you want to do?",
      "aria-label": "Search orders",
      oninput: () => draw(),
    });
    const draw = () => {
      const wanted = search.value.trim().toLowerCase();
      const orders = this.orders.filter((order) =>
        `${titleOf(order)} ${order.description} ${order["x-usage"]}`.toLowerCase().includes(wanted),
      );
      const entry = (/** @type {Schema} */ order) =>
        h(
          "li",
          {},
          h(
            "button",
            { onclick: () => this.open(order) },
            h("strong", {}, titleOf(order)),
            h("small", {}, withCode(order.description ?? "")),
          ),
        );
      fill(found, orders.length ? orders.map(entry) : h("li", "quiet", "No order matches."));
    };
    draw();
    this.#box("Add an order", [search, found]);
  }

  /** @param {string} title @param {Child} content */
  #box(title, content) {
    const heading = h("h3", { class: "grow", tabindex: -1 }, title);
    const close = iconButton("close", "Close the form", () => this.#leave());
    fill(this.node, h("div", "card stack", h("div", "row", heading, close), content));
    heading.focus({ preventScroll: true });
    this.node.scrollIntoView({ block: "nearest" });
  }

  #leave() {
    this.close();
    this.node.querySelector("button")?.focus();
  }
}
