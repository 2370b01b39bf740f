// Small parts that many screens share.

import { ApiError } from "./api.js";
import { fill, h, icon, newId } from "./dom.js";
import { recall, remember } from "./storage.js";
import { withCode } from "./words.js";

const TOAST_MS = { good: 3500, bad: 8000 };

/** What to tell the player. A fault of our own also goes to the console. @param {unknown} error */
export function reason(error) {
  if (error instanceof ApiError) return error.message;
  console.error(error);
  return "Something went wrong in this page. Reloading it loses no orders.";
}

/** @param {string} text @param {"good" | "bad"} [tone] */
export function toast(text, tone = "good") {
  const note = h("p", `toast ${tone}`, withCode(text));
  const shelf = document.querySelector(".toasts");
  if (shelf) fill(shelf, note);
  setTimeout(() => note.remove(), TOAST_MS[tone]);
}

/**
 * A button that cannot be pressed again while its work runs, and reports a failure.
 * @param {Child} label @param {() => unknown} work @param {Record<string, any> | string} [props]
 */
export function action(label, work, props = {}) {
  const button = h("button", props, label);
  button.type = "button";
  button.addEventListener("click", () => whileBusy(button, work, (why) => toast(why, "bad")));
  return button;
}

/** @param {HTMLElement} button @param {() => unknown} work @param {(why: string) => void} report */
async function whileBusy(button, work, report) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = "true";
  try {
    await work();
  } catch (error) {
    report(reason(error));
  }
  button.ariaDisabled = null;
}

/** @param {import("./dom.js").IconName} name @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick) {
  const props = {
    type: "button",
    class: "plain square",
    "aria-label": label,
    title: label,
    onclick,
  };
  return h("button", props, icon(name));
}

/**
 * A form that shows the server's refusal beside its button, and keeps what was typed.
 * @param {Child} content @param {string} verb @param {() => unknown} submit @param {Child} [others]
 */
export function form(content, verb, submit, others) {
  const refusal = h("p", { class: "refusal", role: "alert" });
  const button = h("button", "primary", verb);
  const element = h("form", "stack", content, refusal, h("div", "row", button, others));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    fill(refusal);
    whileBusy(button, submit, (why) => fill(refusal, withCode(why)));
  });
  // A browser cannot point at a wrong field that is folded away.
  element.addEventListener(
    "invalid",
    ({ target }) => unfold(/** @type {Element} */ (target)),
    true,
  );
  return element;
}

/** @param {Element} element */
function unfold(element) {
  for (let at = element.parentElement; at; at = at.parentElement) {
    if (at instanceof HTMLDetailsElement) at.open = true;
  }
}

/** @param {string} title @param {Child} content */
export function dialog(title, content) {
  const id = newId();
  const box = h("dialog", { "aria-labelledby": id, onclose: () => box.remove() });
  const close = iconButton("close", "Close", () => box.close());
  document.body.append(fill(box, h("h2", { id }, title), content, close));
  addEventListener("hashchange", () => box.close(), { once: true });
  box.showModal();
  return box;
}

/**
 * Asks in a dialog, which stays open until `work` succeeds.
 * @param {string} title @param {Child} content @param {string} verb @param {() => unknown} work
 */
export function confirm(title, content, verb, work) {
  const cancel = h("button", { type: "button", onclick: () => box.close() }, "Cancel");
  const submit = async () => {
    await work();
    box.close();
  };
  const box = dialog(
    title,
    form(typeof content === "string" ? h("p", {}, content) : content, verb, submit, cancel),
  );
}

/** @param {string} title @param {string} advice @param {string} secret */
export function showSecret(title, advice, secret) {
  const text = h("input", { readonly: true, value: secret, "aria-label": title, class: "mono" });
  dialog(title, h("div", "stack", h("p", {}, advice), text));
  text.select();
}

/** @param {string} text @param {Child} [next] What to do about it. */
export function empty(text, next) {
  return h("div", "empty", icon("star"), h("p", {}, text), next);
}

/** @param {Child} text @param {string} [tone] */
export function badge(text, tone = "") {
  return h("span", `badge ${tone}`, text);
}

/** An account's name, marked if a program plays it. @param {Api["Account"]} account */
export function playerName({ name, bot }) {
  return [name, bot && [" ", badge("Bot account")]];
}

/** Named values, without those that are empty or false. @param {Record<string, Child>} values */
export function facts(values) {
  const given = Object.entries(values).filter(([, value]) => value);
  return h(
    "dl",
    "facts",
    given.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );
}

/** @param {Child} title @param {Child[]} content */
export function section(title, ...content) {
  return h("section", "stack", h("h2", {}, title), content);
}

/** A list item with a line of small print, and things at its end. @param {Child} title @param {Child} note @param {Child[]} end */
export function item(title, note, ...end) {
  return h("li", "item", h("div", "grow", h("strong", {}, title), h("small", {}, note)), end);
}

/** @param {Child[]} items @param {Child} [otherwise] */
export function list(items, otherwise) {
  return items.length ? h("ul", "items", items) : otherwise;
}

/**
 * A fold whose content is built when it first opens.
 * @param {Child} summary @param {() => Child} build @param {boolean} [open]
 */
export function fold(summary, build, open = false) {
  const details = h("details", { open }, h("summary", {}, summary));
  const unpack = () => details.append(h("div", "folded", build()));
  if (open) unpack();
  else details.addEventListener("toggle", unpack, { once: true });
  return details;
}

/**
 * A fold that this device keeps as the player left it.
 * @param {string} key @param {Child} summary @param {() => Child} build @param {boolean} [open]
 */
export function rememberedFold(key, summary, build, open = false) {
  const details = fold(summary, build, recall(`fold:${key}`) ?? open);
  details.firstElementChild?.addEventListener("click", () =>
    remember(`fold:${key}`, !details.open),
  );
  return details;
}

/** Text in columns, which scrolls by itself. @param {string} text @param {string} label */
export function printout(text, label) {
  return h("pre", { class: "printout", tabindex: 0, role: "group", "aria-label": label }, text);
}

/** @param {string} name @param {string | Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Draws the present screen afresh. */
export function revisit() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Like `fill`, but whatever had the keyboard's focus passes it to its successor. @param {Element} box @param {Child[]} content */
export function redraw(box, ...content) {
  const controls = () => [...box.querySelectorAll("a, button, input, select, summary, h2")];
  const at = controls().indexOf(/** @type {Element} */ (document.activeElement));
  fill(box, content);
  /** @type {HTMLElement | undefined} */ (controls()[at])?.focus({ preventScroll: true });
}
