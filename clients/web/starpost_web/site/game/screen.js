// The game screen: keeps the map, the tabs and the sheet in step with the server.

import { get, getKept, rulesetNames } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { follow } from "../lib/live.js";
import { recall, remember } from "../lib/storage.js";
import { countdown, duration } from "../lib/time.js";
import {
  action,
  badge,
  empty,
  iconButton,
  reason,
  redraw,
  revisit,
  toast,
} from "../lib/widgets.js";
import { turnName } from "../lib/words.js";
import { Chart } from "../map/chart.js";
import { detailsPanel, outcome } from "./details.js";
import { lobby } from "./lobby.js";
import { leftoverNotices, ordersPanel, pastSheet } from "./orders.js";
import { pressPanel } from "./press.js";
import { reportPanel } from "./report.js";
import { awaited } from "./seats.js";
import { Sheet } from "./sheet.js";
import { statusText } from "./status.js";
import { NARROW, Tabs } from "./tabs.js";

/** @param {Visit} visit */
export async function show({ id, query, signal }) {
  /** @type {Game} */
  const game = await getKept(`/games/${id}`);
  const [schemas, nameOf] = await Promise.all([
    getKept(`/rulesets/${game.ruleset}/schemas`),
    rulesetNames(),
  ]);
  if (game.step === null) return lobby(game, schemas, nameOf(game.ruleset), signal);
  const asked = query.get("seat") ?? (game.my_seat ? null : "public");
  const table = new Table(game, schemas, nameOf(game.ruleset), asked, signal);
  await table.open();
  return table.node;
}

/** One game as it lies before one viewer. */
export class Table {
  /** The open step's sheet, if the viewer has one. @type {Sheet | null} */
  sheet = null;
  /** @type {ReturnType<typeof ordersPanel> | null} */
  #orders = null;
  /** The open step, as last loaded. @type {{ step: number, over: boolean, view: View, scene: Scene } | null} */
  #present = null;
  #presentEnds = new AbortController();
  /** The step that the slider is on. */
  #shown = 0;
  #turn = 0;
  #connected = true;
  #opening = Promise.resolve();
  #headline = h("div", "headline");
  #slider = h("input", { type: "range", min: 1, "aria-label": "Step" });
  #picking = h("div", { class: "picking", hidden: true });
  #status = h("div", "status-bar");
  #panels = {
    orders: h("div", "panel"),
    report: h("div", "panel"),
    press: h("div", "panel"),
    game: h("div", "panel"),
  };

  /**
   * @param {Game} game @param {Record<string, Schema>} schemas @param {string} rulesetName
   * @param {string | null} viewer Whose view to show, if not the player's own.
   * @param {AbortSignal} signal
   */
  constructor(game, schemas, rulesetName, viewer, signal) {
    this.game = game;
    this.schemas = schemas;
    this.rulesetName = rulesetName;
    this.viewer = viewer;
    this.signal = signal;
    const orders = () => (this.#shown === this.#present?.step ? this.#orders : null);
    /** @type {Chart} */
    this.chart = new Chart(
      {
        pick: (shapes) => orders()?.composer.pick(shapes) ?? false,
        actions: (shape) => orders()?.shortcuts(shape),
      },
      signal,
    );
    this.press = pressPanel(this);
    this.#panels.press.append(this.press.node);
    const map = h("div", "map", this.chart.node, this.#picking);
    const { orders: ordersTab, ...others } = this.#panels;
    this.tabs = new Tabs(
      { map, ...(viewer ? {} : { orders: ordersTab }), ...others },
      () => this.#refreshTab(),
      signal,
    );
    const widen = iconButton("widen", "Widen or narrow this panel", () =>
      remember("wide", this.node.classList.toggle("wide")),
    );
    this.node = h(
      "div",
      recall("wide") ? "game wide" : "game",
      h(
        "div",
        "game-bar",
        h("div", "title", h("h1", {}, game.name), this.#headline),
        this.#timeline(),
      ),
      map,
      h("div", "tab-bar", this.tabs.node, widen),
      h("div", "panels", viewer ? Object.values(others) : Object.values(this.#panels)),
      this.#status,
    );
    /** Reads the game again, and catches up with it. */
    this.refresh = follow(
      game.id,
      signal,
      () => this.#catchUp(),
      (connected) => {
        this.#connected = connected;
        this.#drawHeadline();
      },
    );
  }

  /** The first load. */
  async open() {
    await (this.#opening = this.#advance());
    const asked = this.#present?.view.prompts.length && this.sheet;
    this.tabs.choose(this.game.status === "finished" ? "game" : asked ? "orders" : "map");
  }

  get sides() {
    return this.#present?.scene.sides ?? [];
  }

  showMap() {
    if (NARROW.matches) this.tabs.choose("map");
    this.chart.focus();
  }

  /** Says on the map what a form is waiting for. @param {string[]} kinds @param {string} label @param {() => void} stop */
  awaitPick(kinds, label, stop) {
    this.chart.want(kinds);
    this.#picking.hidden = !kinds.length;
    const what = kinds.join(" or ").replaceAll("_", " ");
    fill(
      this.#picking,
      h(
        "span",
        "grow",
        h("strong", {}, label),
        `: tap ${/^[aeiou]/.test(what) ? "an" : "a"} ${what}`,
      ),
      iconButton("close", "Stop picking", stop),
    );
  }

  /** @param {HTMLElement} input The field that the map has just filled. */
  picked(input) {
    this.tabs.choose("orders");
    input.scrollIntoView({ block: "nearest" });
  }

  async #catchUp() {
    await this.#opening.catch(() => {});
    const before = this.game;
    this.game = await getKept(`/games/${before.id}`);
    if (this.game.my_seat !== before.my_seat) return revisit();
    const over = this.game.status === "finished";
    if (this.game.step === this.#present?.step && over === this.#present.over)
      await this.sheet?.sync();
    else {
      const turn = this.#present?.view.turn;
      await this.#advance();
      if (over) this.tabs.choose("game");
      else if (turn !== this.#present?.view.turn && this.sheet && !this.sheet.offTurn)
        toast(`Turn ${this.#present?.view.turn} has begun.`);
    }
    this.#drawHeadline();
    this.#drawStatus();
    this.#refreshTab();
    if (this.tabs.current !== "press") await this.press.countUnread();
  }

  /** @param {number} step @param {string} what */
  #path(step, what) {
    return `/games/${this.game.id}/steps/${step}/${what}${this.viewer ? `?seat=${encodeURIComponent(this.viewer)}` : ""}`;
  }

  /** @param {number} step @param {(path: string) => Promise<any>} read @returns {Promise<[View, Scene]>} */
  #load(step, read) {
    return Promise.all([read(this.#path(step, "report")), read(this.#path(step, "scene"))]);
  }

  /** Moves to the game's open step, with a new sheet. The old one can only ever reach its own step. */
  async #advance() {
    const { game } = this;
    const [step, over] = [Number(game.step), game.status === "finished"];
    const acts =
      !this.viewer && !over && game.players.find(({ seat }) => seat === game.my_seat)?.duty;
    const ends = new AbortController();
    const [[view, scene], sheet] = await Promise.all([
      this.#load(step, getKept),
      acts ? Sheet.open(game, AbortSignal.any([this.signal, ends.signal])) : null,
      this.sheet?.settled(),
    ]);
    const following = !this.#present || this.#shown === this.#present.step;
    this.#presentEnds.abort();
    [this.#presentEnds, this.#present, this.sheet] = [ends, { step, over, view, scene }, sheet];
    this.awaitPick([], "", () => {});
    this.#orders = sheet && ordersPanel(this, sheet, view);
    this.#slider.max = String(step);
    this.tabs.count("orders", sheet ? view.prompts.length : 0);
    if (following) await this.#showStep(step);
  }

  /** @param {number} step */
  async #showStep(step) {
    const present = this.#present;
    if (!present || step < 1 || step > present.step) return;
    this.#slider.value = String((this.#shown = step));
    const isPresent = step === present.step;
    const [[view, scene], past] = isPresent
      ? [[present.view, present.scene]]
      : await Promise.all([this.#load(step, get), !this.viewer && pastSheet(this.game, step)]);
    if (this.#shown !== step) return;
    this.#turn = view.turn;
    this.#slider.ariaValueText = `Step ${step}, turn ${view.turn}`;
    this.chart.show(scene);
    fill(this.#panels.report, reportPanel(this, view, scene, this.#path(step, "report")));
    const idle = () => [
      leftoverNotices(this.game, null),
      empty(present.over ? "The game is over." : "You have no orders to give in this step."),
    ];
    fill(
      this.#panels.orders,
      (isPresent && this.#orders?.node) || h("div", "stack", isPresent ? idle() : past),
    );
    this.#drawHeadline();
    this.#drawStatus();
  }

  #timeline() {
    /** @param {number} step */
    const go = (step) => this.#showStep(step).catch((error) => toast(reason(error), "bad"));
    let timer = 0;
    this.#slider.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(() => go(this.#slider.valueAsNumber), 120);
    });
    return h(
      "div",
      "timeline",
      iconButton("back", "Earlier step", () => go(this.#shown - 1)),
      this.#slider,
      iconButton("forward", "Later step", () => go(this.#shown + 1)),
    );
  }

  #drawHeadline() {
    const { status, resolves_at, deadline, time_left } = this.game;
    const due = deadline && (resolves_at ?? deadline);
    fill(
      this.#headline,
      h("strong", {}, turnName(this.#turn)),
      status === "running"
        ? due && countdown(due)
        : badge(status, status === "halted" ? "bad" : "warn"),
      time_left && `${duration(time_left)} left`,
      !this.#connected && badge("Offline", "bad"),
    );
    this.node.classList.toggle("has-past", Number(this.game.step) > 1);
  }

  #drawStatus() {
    const { game } = this;
    const step = this.#present?.step ?? 0;
    if (this.#shown !== step) {
      const back = action("Back to now", () => this.#showStep(step));
      redraw(
        this.#status,
        statusText(
          "past",
          "Looking back",
          `${turnName(this.#turn)}, step ${this.#shown} of ${step}`,
        ),
        back,
      );
    } else if (this.#orders) {
      if (!this.#status.contains(this.#orders.status[0])) redraw(this.#status, this.#orders.status);
    } else if (game.result)
      fill(this.#status, statusText("good", "The game is over", outcome(game.result)));
    else
      fill(
        this.#status,
        statusText(
          "",
          this.viewer ? "You are watching" : "Not your move",
          awaited(game, this.sides),
        ),
      );
  }

  /** The two tabs that are not about a step are read only while they are in view. */
  async #refreshTab() {
    const tab = this.tabs.current;
    try {
      if (tab === "press") await this.press.refresh();
      if (tab === "game") redraw(this.#panels.game, await detailsPanel(this));
    } catch (error) {
      if (tab === "game") fill(this.#panels.game, empty(reason(error)));
      else toast(reason(error), "bad");
    }
  }
}
