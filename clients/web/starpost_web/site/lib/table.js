// A table that sorts by any column, and can be searched when it is long.

import { fill, h } from "./dom.js";

const PAGE = 100;
const SEARCH_FROM = 15;
const COLLATOR = new Intl.Collator(undefined, { numeric: true });

/**
 * @template Row
 * @typedef {object} Column
 * @property {Child} title
 * @property {(row: Row) => any} value What it sorts and searches by.
 * @property {(row: Row) => Child} [cell] How it looks, if not like the value.
 * @property {string} [help]
 */

/** @param {any} value */
const plain = (value) =>
  value && typeof value === "object" ? JSON.stringify(value) : String(value ?? "");

/** @param {any} a @param {any} b */
function compare(a, b) {
  if (typeof a === "number" && typeof b === "number") return a - b;
  if (Array.isArray(a) && Array.isArray(b) && a.length !== b.length) return a.length - b.length;
  return COLLATOR.compare(plain(a), plain(b));
}

/** @template Row @param {string} label @param {Column<Row>[]} columns @param {Row[]} rows */
export function table(label, columns, rows) {
  const numeric = columns.map(({ value, cell }) =>
    rows.some((row) => typeof value(row) === "number" && typeof (cell?.(row) ?? "") !== "object"),
  );
  const body = h("tbody");
  const more = h("button", { type: "button", onclick: () => draw((shown += PAGE * 5)) });
  const search = h("input", {
    type: "search",
    placeholder: "Filter rows",
    "aria-label": `Filter ${label}`,
    oninput: () => draw(),
  });
  const heads = columns.map(({ title, help }, at) =>
    h(
      "th",
      { scope: "col", class: numeric[at] && "number", title: help },
      h("button", { type: "button", onclick: () => sortBy(at) }, title),
    ),
  );
  let sorted = rows;
  let shown = PAGE;

  /** Numbers start with the greatest, and words with the first. @param {number} at */
  function sortBy(at) {
    const was = heads[at].ariaSort;
    const down = was ? was === "ascending" : numeric[at];
    for (const head of heads) head.ariaSort = null;
    heads[at].ariaSort = down ? "descending" : "ascending";
    const { value } = columns[at];
    sorted = sorted.toSorted((a, b) => (down ? -1 : 1) * compare(value(a), value(b)));
    draw();
  }

  function draw(count = shown) {
    const wanted = search.value.trim().toLowerCase();
    const fits = (/** @type {Row} */ row) =>
      columns.some(({ value }) => plain(value(row)).toLowerCase().includes(wanted));
    const found = wanted ? sorted.filter(fits) : sorted;
    const line = (/** @type {Row} */ row) =>
      h(
        "tr",
        {},
        columns.map(({ value, cell }, at) =>
          h("td", { class: numeric[at] && "number" }, (cell ?? value)(row)),
        ),
      );
    const none = h(
      "tr",
      {},
      h("td", { colspan: columns.length, class: "quiet" }, "No row matches."),
    );
    fill(body, found.length ? found.slice(0, count).map(line) : none);
    more.hidden = found.length <= count;
    more.textContent = `Show more (${found.length - count} left)`;
  }

  draw();
  const grid = h("table", { "aria-label": label }, h("thead", {}, h("tr", {}, heads)), body);
  return h("div", "table", rows.length >= SEARCH_FROM && search, h("div", "scroller", grid), more);
}
