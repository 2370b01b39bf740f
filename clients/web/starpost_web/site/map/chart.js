// The star chart: any ruleset's scene, to pan, zoom, search and tap.

import { fill, h, newId } from "../lib/dom.js";
import { isDark, theme } from "../lib/theme.js";
import { iconButton } from "../lib/widgets.js";
import { titled } from "../lib/words.js";
import { Camera, placeOf } from "./camera.js";
import { swatch } from "./colours.js";
import { watchGestures } from "./gestures.js";
import { Painter } from "./painter.js";

/** @import { Area } from "./camera.js" */

const FINGER = 18;
const ARROW_STEP = 60;
const CROWDED = 150;
const SMALLEST_HOME = 3;
const KEYS =
  "Arrows move the map, + and − zoom, N and P go through what is on it, and Enter picks.";

/** @param {Shape} shape */
export function nameOf({ kind, word, label }) {
  return `${titled(kind)} ${word ?? label}`.trim();
}

export class Chart {
  /** @type {Scene | null} */
  scene = null;
  /** The viewer's own first. @type {Shape[]} */
  shapes = [];
  #camera = new Camera();
  /** @type {import("./painter.js").Emphasis} */
  #emphasis = { selected: null, side: null, kinds: [] };
  #canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": `Map. ${KEYS}` });
  #card = h("div", { class: "map-card", "aria-live": "polite" });
  #legend = h("div", "folded stack");
  #names = h("datalist", { id: newId() });
  /** Until the player moves the map, it keeps fitting itself to the screen. */
  #moved = false;
  #frame = 0;

  /**
   * @param {object} host
   * @param {(shapes: Shape[]) => boolean} host.pick Offered what was tapped; true if it took one.
   * @param {(shape: Shape) => Child} host.actions Buttons for a shape's card.
   * @param {AbortSignal} signal
   */
  constructor(host, signal) {
    this.host = host;
    const find = h("input", {
      type: "search",
      placeholder: "Find…",
      "aria-label": "Find on the map",
      list: this.#names.id,
    });
    find.addEventListener("change", () => this.#find(find));
    this.node = h(
      "div",
      "chart",
      this.#canvas,
      h(
        "div",
        "map-top",
        find,
        this.#names,
        h("details", "legend", h("summary", {}, "Key"), this.#legend),
      ),
      h(
        "div",
        "map-tools",
        iconButton("plus", "Zoom in", () => this.#move(() => this.#camera.zoom(1.6))),
        iconButton("minus", "Zoom out", () => this.#move(() => this.#camera.zoom(1 / 1.6))),
        iconButton("whole", "Show the whole map", () =>
          this.#move(() => this.#camera.frame(this.#camera.bounds)),
        ),
        iconButton("home", "Show what is mine", () =>
          this.#move(() => this.#camera.frame(this.#homeland())),
        ),
      ),
      this.#card,
    );
    watchGestures(this.#canvas, {
      pan: (dx, dy) => this.#move(() => this.#camera.pan(dx, dy)),
      zoom: (factor, about) => this.#move(() => this.#camera.zoom(factor, about)),
      tap: (at) => this.#tap(at),
    });
    this.#canvas.addEventListener("keydown", (event) => this.#press(event));
    theme.addEventListener("change", () => this.#repaint(), { signal });
    new ResizeObserver(() => this.#resize()).observe(this.#canvas);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = this.#camera.bounds = scene;
    const all = /** @type {Shape[]} */ ([...scene.bodies, ...scene.fleets, ...scene.cells]);
    this.shapes = all.sort((a, b) => Number(this.isOwn(b)) - Number(this.isOwn(a)));
    const named = this.shapes.filter((shape) => shape.word ?? shape.label);
    fill(
      this.#names,
      [...new Set(named.map(nameOf))].map((value) => h("option", { value })),
    );
    this.#drawLegend(scene);
    this.#select(this.shapes.find(({ id }) => id === this.#emphasis.selected?.id) ?? null);
    this.#resize();
  }

  /** @param {Shape} shape */
  isOwn(shape) {
    return shape.owner !== null && shape.owner === this.scene?.viewer;
  }

  /** Brings out the kinds of shape that an order is waiting for. @param {string[]} kinds */
  want(kinds) {
    this.#emphasis.kinds = kinds;
    if (kinds.length) this.#select(null);
    this.#repaint();
  }

  /** Selects a shape and brings it to the middle. @param {Shape} shape */
  reveal(shape) {
    this.#resize();
    this.#move(() => {
      Object.assign(this.#camera, placeOf(shape));
      if (this.#isCrowded()) this.#camera.zoom(Math.max(1, 3 / this.#zoomedBy()));
    });
    this.#select(shape);
  }

  focus() {
    this.#canvas.focus({ preventScroll: true });
  }

  /** Whether the whole map, on this screen, is too small to play on. @param {Area} area */
  #isCrowded(area = this.#camera.bounds) {
    const bodies = this.scene?.bodies ?? [];
    const largest = Math.max(
      0,
      ...bodies.filter(({ owner }) => owner === this.scene?.viewer).map(({ radius }) => radius),
    );
    return bodies.length > CROWDED || largest * this.#camera.scaleFor(area) < SMALLEST_HOME;
  }

  #zoomedBy() {
    return this.#camera.scale / this.#camera.scaleFor(this.#camera.bounds);
  }

  /** The area around some shapes, unless the whole map is smaller. @param {Shape[]} shapes */
  #around(shapes) {
    const { bounds } = this.#camera;
    if (!shapes.length) return bounds;
    const margin =
      Math.max(bounds.width, bounds.height) / Math.max(8, Math.sqrt(this.shapes.length) / 3);
    const places = shapes.map(placeOf);
    const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
    const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
    const area = {
      left,
      top,
      width: Math.max(...xs) + margin - left,
      height: Math.max(...ys) + margin - top,
    };
    return this.#camera.scaleFor(area) > this.#camera.scaleFor(bounds) ? area : bounds;
  }

  #homeland() {
    return this.#around(this.shapes.filter((shape) => this.isOwn(shape) && "mark" in shape));
  }

  /** A board is shown whole. So is a galaxy, if the player's own planets then show well. */
  #firstSight() {
    if (this.scene?.cells.length) return this.#camera.bounds;
    const all = this.#around(this.shapes);
    return this.#isCrowded(all) ? this.#homeland() : all;
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (!width || !height) return;
    Object.assign(this.#camera, { width, height });
    this.#canvas.width = Math.round(width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    if (!this.#moved) this.#camera.frame(this.#firstSight());
    this.#paint();
  }

  /** @param {() => void} change */
  #move(change) {
    this.#moved = true;
    change();
    this.#repaint();
  }

  #repaint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    const pen = this.#canvas.getContext("2d");
    if (!pen || !this.scene || !this.#camera.width) return;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    new Painter(pen, this.scene, this.#camera, this.#emphasis, isDark()).paint();
  }

  /** Marks within a finger's reach, nearest first, and then the cell beneath. @param {Point} at */
  #under(at) {
    const found = [];
    for (const shape of this.shapes) {
      const { x, y } = this.#camera.spot(shape);
      const [distance, radius] = [Math.hypot(x - at.x, y - at.y), this.#camera.radius(shape)];
      const isCell = "form" in shape;
      if (distance <= (isCell ? radius * Math.SQRT2 : Math.max(radius, FINGER)))
        found.push({ shape, distance, isCell });
    }
    found.sort((a, b) => Number(a.isCell) - Number(b.isCell) || a.distance - b.distance);
    const firstCell = found.findIndex(({ isCell }) => isCell);
    return found.slice(0, firstCell < 0 ? undefined : firstCell + 1).map(({ shape }) => shape);
  }

  /** @param {Point} at */
  #tap(at) {
    const shapes = this.#under(at);
    if (!this.host.pick(shapes)) this.#select(shapes[0] ?? null, shapes);
  }

  /** @param {HTMLInputElement} input */
  #find(input) {
    const wanted = input.value.trim().toLowerCase();
    if (!wanted) return;
    const names = (/** @type {Shape} */ shape) =>
      [nameOf(shape), shape.word ?? "", shape.label].map((name) => name.toLowerCase());
    const shape =
      this.shapes.find((each) => names(each).includes(wanted)) ??
      this.shapes.find((each) => names(each).some((name) => name.includes(wanted)));
    if (!shape)
      return void fill(this.#card, h("p", {}, `Nothing on this map is called “${input.value}”.`));
    input.value = "";
    this.reveal(shape);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const camera = this.#camera;
    const { selected, kinds } = this.#emphasis;
    /** @param {number} by */
    const step = (by) => {
      const round = this.shapes.filter((shape) =>
        kinds.length ? kinds.includes(shape.kind) : !("form" in shape),
      );
      const at = selected ? round.indexOf(selected) + by : Math.min(by, 0);
      if (round.length) this.reveal(round[(at + round.length) % round.length]);
    };
    /** @type {Record<string, () => unknown>} */
    const keys = {
      ArrowLeft: () => camera.pan(ARROW_STEP, 0),
      ArrowRight: () => camera.pan(-ARROW_STEP, 0),
      ArrowUp: () => camera.pan(0, ARROW_STEP),
      ArrowDown: () => camera.pan(0, -ARROW_STEP),
      "+": () => camera.zoom(1.3),
      "=": () => camera.zoom(1.3),
      "-": () => camera.zoom(1 / 1.3),
      0: () => camera.frame(camera.bounds),
      n: () => step(1),
      p: () => step(-1),
      Enter: () => selected && this.host.pick([selected]),
      Escape: () => this.#select(null),
    };
    const act = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.#move(act);
  }

  /** @param {Shape | null} shape @param {Shape[]} [nearby] */
  #select(shape, nearby = []) {
    this.#emphasis.selected = shape;
    this.#repaint();
    if (!shape) return void fill(this.#card);
    const sides = this.scene?.sides ?? [];
    const owner = sides.find(({ id }) => id === shape.owner)?.name;
    const others = nearby.filter((each) => each !== shape).slice(0, 12);
    const lines = [shape.word && shape.label !== shape.word && shape.label, ...shape.details];
    fill(
      this.#card,
      h(
        "div",
        "row",
        swatch(shape.owner, sides),
        h("h2", "grow", nameOf(shape)),
        iconButton("close", "Close", () => this.#select(null)),
      ),
      owner && h("small", {}, this.isOwn(shape) ? `${owner} (you)` : owner),
      h(
        "ul",
        {},
        lines.map((line) => line && h("li", {}, line)),
      ),
      this.host.actions(shape),
      others.length > 0 &&
        h(
          "div",
          "chips",
          h("small", {}, "Also here:"),
          others.map((each) =>
            h(
              "button",
              { class: "plain", onclick: () => this.#select(each, nearby) },
              swatch(each.owner, sides),
              nameOf(each),
            ),
          ),
        ),
    );
  }

  /** Pressing a side dims the rest, which tells sides apart without the help of colour. @param {Scene} scene */
  #drawLegend(scene) {
    const mark = () =>
      buttons.forEach(
        (button, at) => (button.ariaPressed = String(scene.sides[at].id === this.#emphasis.side)),
      );
    const buttons = scene.sides.map(({ id, name }) => {
      const onclick = () => {
        this.#emphasis.side = this.#emphasis.side === id ? null : id;
        mark();
        this.#repaint();
      };
      return h(
        "button",
        { onclick },
        swatch(id, scene.sides),
        id === scene.viewer ? `${name} (you)` : name,
      );
    });
    mark();
    fill(
      this.#legend,
      h("div", "chips", buttons),
      scene.caption && h("p", {}, scene.caption),
      h("small", {}, `Press a side to pick it out. ${KEYS}`),
    );
  }
}
