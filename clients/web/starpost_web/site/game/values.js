// Shows any JSON from a view: records as tables, and the rest as lists and facts.

import { resolve } from "../forms/schema.js";
import { h } from "../lib/dom.js";
import { table } from "../lib/table.js";
import { dialog, fold } from "../lib/widgets.js";
import { number, titled, withCode } from "../lib/words.js";
import { swatch } from "../map/colours.js";

const SIDE_FIELDS = ["seat", "owner", "attacker", "defender"];
const WIDEST_SPREAD = 6;
const LONGEST_INLINE = 70;

/** @param {any} value */
export const isBlank = (value) =>
  value === null ||
  value === undefined ||
  value === "" ||
  (typeof value === "object" && !Object.keys(value).length);

/** @param {any} value */
export const isPlain = (value) => value === null || typeof value !== "object";

/** @param {any} value */
const isRecord = (value) => !isPlain(value) && !Array.isArray(value);

/** A whole value in a line of words. @param {any} value @returns {string} */
function inWords(value) {
  if (typeof value === "number") return number(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (isPlain(value)) return value ?? "";
  if (Array.isArray(value)) return value.map(inWords).join(value.every(isPlain) ? ", " : "; ");
  const filled = Object.entries(value).filter(([, each]) => !isBlank(each));
  return filled.map(([name, each]) => `${name.replaceAll("_", " ")} ${inWords(each)}`).join(", ");
}

export class Values {
  /** @param {Schema} root The view's schema. @param {Scene} scene @param {Shape[]} shapes @param {(shape: Shape) => void} reveal */
  constructor(root, scene, shapes, reveal) {
    this.root = root;
    this.sides = scene.sides;
    this.reveal = reveal;
    // Ships and planets are often numbered alike, and it is planets that reports refer to.
    const named = shapes.filter(
      (shape) => shape.word && ("mark" in shape || Number.isNaN(Number(shape.word))),
    );
    this.places = new Map(named.reverse().map((shape) => [shape.word, shape]));
  }

  /** @param {Schema} schema @param {string} name @returns {Schema} */
  member(schema, name) {
    return resolve(schema.properties?.[name] ?? {}, this.root);
  }

  /** @param {string} label @param {any} value @param {Schema} schema @returns {Child} */
  block(label, value, schema) {
    if (isRecord(value)) return this.#record(value, schema);
    if (!Array.isArray(value)) return h("p", {}, inWords(value));
    if (value.every(isRecord))
      return this.#table(label, value, resolve(schema.items ?? {}, this.root));
    const sentences = value.some((each) => !isPlain(each) || String(each).includes(" "));
    return sentences
      ? h(
          "ul",
          "bullets",
          value.map((each) => h("li", "prose", inWords(each))),
        )
      : h("p", {}, inWords(value));
  }

  /** Names with their short values. @param {[string, any][]} entries @param {Schema} schema */
  facts(entries, schema) {
    const fact = (/** @type {[string, any]} */ [name, value]) =>
      h(
        "div",
        { title: this.member(schema, name).description },
        h("dt", {}, titled(name)),
        h("dd", {}, this.#cell(name, value, this.member(schema, name))),
      );
    return entries.length > 0 && h("dl", "facts", entries.map(fact));
  }

  /** @param {Record<string, any>} record @param {Schema} schema */
  #record(record, schema) {
    const filled = Object.entries(record).filter(([, value]) => !isBlank(value));
    const isShort = (/** @type {any} */ value) =>
      isPlain(value) ||
      (Object.values(value).every(isPlain) && inWords(value).length <= LONGEST_INLINE);
    const long = filled.filter(([, value]) => !isShort(value));
    return [
      this.facts(
        filled.filter(([, value]) => isShort(value)),
        schema,
      ),
      long.map(([name, value]) =>
        fold(
          titled(name),
          () => this.block(titled(name), value, this.member(schema, name)),
          long.length <= 3 && Array.isArray(value),
        ),
      ),
    ];
  }

  /** @param {string} label @param {Record<string, any>[]} rows @param {Schema} schema */
  #table(label, rows, schema) {
    // One record reads better down the page than across it.
    if (rows.length === 1 && Object.keys(rows[0]).length > WIDEST_SPREAD)
      return this.#record(rows[0], schema);
    const names = [...new Set(rows.flatMap(Object.keys))];
    // News reads best with its words first. Codes and ids beside words are for programs.
    const first = names.includes("message") && names.length <= 4 ? ["message"] : [];
    const columns = [...new Set([...first, ...names])]
      .filter((name) => !(name.endsWith("_id") && names.includes(name.slice(0, -3))))
      .filter((name) => !(name === "code" && names.includes("message")))
      .flatMap((name) => this.#columns(name, rows, this.member(schema, name)))
      .filter(({ value }) => rows.some((row) => !isBlank(value(row))));
    return table(label, columns, rows);
  }

  /**
   * A small record, such as a ship's four levels, is spread over columns so that each sorts.
   * @param {string} name @param {Record<string, any>[]} rows @param {Schema} schema
   * @returns {import("../lib/table.js").Column<Record<string, any>>[]}
   */
  #columns(name, rows, schema) {
    const values = rows.map((row) => row[name]).filter((value) => !isBlank(value));
    const flat =
      values.length > 0 &&
      values.every((value) => isRecord(value) && Object.values(value).every(isPlain));
    const parts = flat ? [...new Set(values.flatMap(Object.keys))] : [];
    if (!flat || parts.length > WIDEST_SPREAD) {
      // Where only some values are on the map, those are likely to be namesakes.
      const linked = values.every((value) => this.places.has(value));
      return [
        {
          title: titled(name),
          help: schema.description,
          value: (row) => row[name],
          cell: (row) => this.#cell(name, row[name], schema, linked),
        },
      ];
    }
    return parts.map((part) => ({
      title: [h("small", {}, titled(name)), " ", titled(part)],
      value: (row) => row[name]?.[part],
      cell: (row) => this.#cell(part, row[name]?.[part], {}),
    }));
  }

  /** @param {string} name @param {any} value @param {Schema} schema @returns {Child} */
  #cell(name, value, schema, linked = false) {
    if (isBlank(value)) return "";
    const side = SIDE_FIELDS.includes(name) && this.sides.find(({ id }) => id === value);
    if (side)
      return h("span", { title: `Seat ${side.id}` }, swatch(side.id, this.sides), " ", side.name);
    const place = linked && this.places.get(value);
    if (place)
      return h(
        "button",
        { class: "link", title: "Show on the map", onclick: () => this.reveal(place) },
        value,
      );
    const words = schema.enum ? inWords(value).replaceAll("_", " ") : inWords(value);
    if (isPlain(value)) return words.length > 30 ? h("span", "prose", withCode(words)) : words;
    if (words.length <= LONGEST_INLINE) return words;
    const open = () =>
      dialog(
        titled(name),
        h("div", "stack", this.block(titled(name), value, schema)),
      ).classList.add("wide");
    return h(
      "button",
      { class: "link", onclick: open },
      Array.isArray(value) ? `Show ${value.length}` : "Show",
    );
  }
}
