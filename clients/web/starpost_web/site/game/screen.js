// The game screen: keeps the map, the tabs and the sheet in step with the server.

import { get, getKept, rulesets } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { follow } from "../lib/live.js";
import { recall, remember } from "../lib/storage.js";
import { action, empty, iconButton, reason, redraw, revisit, toast } from "../lib/widgets.js";
import { periodName } from "../lib/words.js";
import { Chart } from "../map/chart.js";
import { Card } from "../orders/card.js";
import { leftoverNotices, pastSheet } from "../orders/earlier.js";
import { ordersPanel } from "../orders/panel.js";
import { Plan } from "../orders/plan.js";
import { leftovers, Sheet } from "../orders/sheet.js";
import { holdReady, statusBar, statusText } from "../orders/status.js";
import { detailsPanel } from "./details.js";
import { verdict } from "./ending.js";
import { header } from "./header.js";
import { newsPanel } from "./news.js";
import { pressPanel } from "./press.js";
import { awaited, lateSeats } from "./seats.js";
import { sharedMapNotice } from "./shared-map.js";
import { NARROW, Tabs } from "./tabs.js";
import { timeline } from "./timeline.js";

/** @param {Visit} visit */
export async function show({ id, query, signal }) {
  /** @type {Game} */
  const game = await getKept(`/games/${id}`);
  const [schemas, all] = await Promise.all([
    getKept(`/rulesets/${game.ruleset}/schemas`),
    rulesets(),
  ]);
  const ruleset = all.find((each) => each.id === game.ruleset) ?? {
    name: game.ruleset,
    supports: [],
  };
  if (game.step === null) return (await import("./lobby.js")).lobby(game, schemas, ruleset, signal);
  const table = new Table(game, ruleset, schemas, query, signal);
  return table.open().then(
    () => table.node,
    (error) => sharedMapNotice(game, error),
  );
}

/** One game as it lies before one viewer. */
export class Table {
  /** The step that is in view. @type {Position | null} */
  shown = null;
  /** The game's open step, as last loaded. @type {Position | null} */
  #present = null;
  /** The parts of the screen for writing the open step's sheet, if the viewer has one. @type {{ plan: Plan, panel: ReturnType<typeof ordersPanel>, status: HTMLElement[] } | null} */
  #writing = null;
  #presentEnds = new AbortController();
  /** The step that was last asked for, which may still be loading. */
  #wanted = 0;
  #wasOver = false;
  #connected = true;
  #opening = Promise.resolve();
  #status = h("div", "status-bar");
  #caption = h("div", { class: "map-caption", role: "status" });
  #panels = {
    news: h("div", "panel"),
    orders: h("div", "panel"),
    scores: h("div", "panel"),
    rules: h("div", "panel"),
    press: h("div", "panel"),
    game: h("div", "panel"),
  };
  #timeline;
  #header;

  /**
   * @param {Game} game @param {Pick<Api["Ruleset"], "name" | "supports">} ruleset
   * @param {Record<string, Schema>} schemas @param {URLSearchParams} query @param {AbortSignal} signal
   */
  constructor(game, ruleset, schemas, query, signal) {
    this.game = game;
    this.ruleset = ruleset;
    this.schemas = schemas;
    this.signal = signal;
    /** Whose view to show, if not the player's own. */
    this.viewer = query.get("seat") ?? (game.my_seat ? null : "public");
    /** @type {Card} */
    const card = (this.card = new Card(this));
    /** @type {Chart} */
    this.chart = new Chart(
      { pick: (shapes) => card.pick(shapes), select: (shape) => card.show(shape), card: card.node },
      signal,
    );
    this.#timeline = timeline(this);
    this.#header = header(this, this.#timeline.arrows);
    this.press = pressPanel(this, (count) => this.tabs.count("press", count));
    this.#panels.press.append(this.press.node);
    const map = h("div", "map", this.chart.node, this.#caption);
    const isAlone =
      game.visibility === "private" && game.players.filter(({ bot }) => !bot).length < 2;
    const unused = [this.viewer && "orders", (game.press === "none" || isAlone) && "press"];
    const panels = Object.entries(this.#panels).filter(([tab]) => !unused.includes(tab));
    this.tabs = new Tabs({ map, ...Object.fromEntries(panels) }, () => this.#refreshTab(), signal);
    // A phone that is turned upright must not hide the card, which may hold a half-filled form.
    const keepCardInView = () =>
      NARROW.matches && !this.card.node.hidden && this.tabs.choose("map");
    NARROW.addEventListener("change", keepCardInView, { signal });
    const widen = iconButton("widen", "Widen or narrow this panel", () =>
      remember("wide", this.node.classList.toggle("wide")),
    );
    this.node = h(
      "div",
      recall("wide") ? "game wide" : "game",
      this.#header.bar,
      this.#header.summary,
      map,
      card.node,
      h("div", "tab-bar", this.tabs.node, widen),
      h(
        "div",
        "panels",
        panels.map(([, panel]) => panel),
      ),
      this.#status,
    );
    /** Reads the game again, and catches up with it. */
    this.refresh = follow(
      game.id,
      signal,
      () => this.#catchUp(),
      (connected) => {
        this.#connected = connected;
        if (this.shown) this.#header.draw(this.shown, connected);
      },
    );
  }

  /** The first load. */
  async open() {
    await (this.#opening = this.#advance());
    const hasOrders = this.#writing?.plan.sheet.text || leftovers(this.game).length;
    this.tabs.choose(this.game.result ? "scores" : hasOrders ? "orders" : "news");
  }

  get sides() {
    return this.shown?.scene.sides ?? [];
  }

  /** @param {string} feature */
  supports(feature) {
    return this.ruleset.supports.includes(feature);
  }

  /** @returns {Promise<Api["OrderHelp"][]>} */
  async orderHelp() {
    return (await getKept(`/rulesets/${this.game.ruleset}`)).orders;
  }

  /** @param {number} step @param {string} what */
  path(step, what) {
    const seat = this.viewer ? `?seat=${encodeURIComponent(this.viewer)}` : "";
    return `/games/${this.game.id}/steps/${step}/${what}${seat}`;
  }

  /** Selects a shape on the map. A form that has been filled in stays open. @param {string | null} at @param {Api["TodoItem"]} [todo] */
  showPlace(at, todo) {
    const shape = this.chart.shape(at);
    if (!shape) return;
    if (NARROW.matches) this.tabs.choose("map");
    this.chart.bringIntoView(shape);
    if (!this.card.form?.isChanged()) this.card.show(shape, todo);
    this.card.node.querySelector("h2")?.focus({ preventScroll: true });
  }

  /** Goes to where the orders for a to-do item are given. @param {Api["TodoItem"]} item */
  attendTo(item) {
    if (this.chart.shape(item.at)) return this.showPlace(item.at, item);
    this.#uncoverTab("orders");
    this.#writing?.panel.showOffersFor(item);
  }

  showLesson() {
    this.#uncoverTab("orders");
    this.#panels.orders.scrollTop = 0;
  }

  showScores() {
    this.#uncoverTab("scores");
  }

  /** On a phone held sideways, the card lies over the tabs. @param {import("./tabs.js").Tab} tab */
  #uncoverTab(tab) {
    if (!this.card.form?.isChanged()) this.card.show(null);
    this.tabs.choose(tab);
  }

  replay() {
    this.tabs.choose(NARROW.matches ? "map" : "news");
    return this.#timeline.replay(1);
  }

  /** @param {number} step */
  async showStep(step) {
    const present = this.#present;
    if (!present) return;
    this.#wanted = step;
    const isPast = step !== present.step;
    const [position, past] = isPast
      ? await Promise.all([this.#load(step, get), !this.viewer && pastSheet(this.game, step)])
      : [present];
    if (this.#wanted !== step) return;
    const writing = isPast ? null : this.#writing;
    this.shown = position;
    this.chart.show(position.scene);
    this.card.reset(writing?.plan ?? null);
    this.#header.drawSummary(position.briefing);
    const idle = () => [
      leftoverNotices(this.game, null),
      empty(this.game.result ? "The game is over." : "You have no orders to give in this step."),
    ];
    fill(this.#panels.news, newsPanel(this, position, writing?.plan ?? null));
    fill(this.#panels.orders, writing?.panel.node ?? h("div", "stack", isPast ? past : idle()));
    this.tabs.rewind("news", "orders");
    const headline = position.briefing.news[0]?.text;
    fill(
      this.#caption,
      isPast &&
        h(
          "p",
          {},
          h("strong", {}, `Looking back: ${periodName(position)}. `),
          h("span", {}, headline),
        ),
    );
    this.node.classList.toggle("past", isPast);
    this.#drawPlan();
    this.#drawFrame();
    if (this.tabs.current === "scores") this.#refreshTab();
  }

  async #catchUp() {
    await this.#opening.catch(() => {});
    const before = this.game;
    this.game = await getKept(`/games/${before.id}`);
    if (this.game.my_seat !== before.my_seat) return revisit();
    if (this.game.step === this.#present?.step && Boolean(this.game.result) === this.#wasOver) {
      await this.#writing?.plan.sheet.sync();
      if (this.game.deadline_reason && this.game.deadline_reason !== before.deadline_reason)
        toast(this.game.deadline_reason);
    } else {
      const last = this.#present;
      holdReady();
      await this.#advance();
      this.#announce(last);
    }
    this.#drawFrame();
    if (this.tabs.current === "press" || this.tabs.current === "game") this.#refreshTab();
    if (this.tabs.current !== "press") await this.press.countUnread();
  }

  /** Turns to what a new step has brought, unless the player is reading or writing something else. @param {Position | null} last */
  #announce(last) {
    const now = this.#present;
    if (!now || !last) return;
    if (this.game.result) {
      this.tabs.rewind("scores");
      return this.tabs.choose("scores");
    }
    if (now.briefing.out && !last.briefing.out) return this.tabs.choose("news");
    // Orders that missed their step matter more than the news.
    if (!this.viewer && leftovers(this.game)[0]?.step === last.step)
      return this.tabs.choose("orders");
    const isMyMove = this.#writing?.plan.sheet.offTurn === false;
    const isBusy = this.shown !== now || ["rules", "press", "game"].includes(this.tabs.current);
    const reached = (/** @type {Position} */ { briefing }) =>
      briefing.lesson?.goals.filter((goal) => goal.reached) ?? [];
    if (isMyMove && !isBusy) this.tabs.choose("news");
    if (reached(now).length > reached(last).length)
      toast(`Well done: ${reached(now).at(-1)?.text}`);
    else if (isMyMove && isBusy) toast(`${periodName(now)}: it is your move.`);
  }

  /** @param {number} step @param {(path: string) => Promise<any>} read @returns {Promise<Position>} */
  async #load(step, read) {
    const [view, scene, briefing] = await Promise.all(
      ["report", "scene", "briefing"].map((what) => read(this.path(step, what))),
    );
    return { step, view, scene, briefing };
  }

  /** Moves to the game's open step, with a new sheet. The old one can only ever reach its own step. */
  async #advance() {
    const { game } = this;
    const acts =
      !this.viewer && !game.result && game.players.find(({ seat }) => seat === game.my_seat)?.duty;
    const ends = new AbortController();
    const [position, sheet] = await Promise.all([
      this.#load(Number(game.step), getKept),
      acts ? Sheet.open(game, AbortSignal.any([this.signal, ends.signal])) : null,
      this.#writing?.plan.sheet.settled(),
    ]);
    const following =
      !this.#present || this.#wanted === this.#present.step || position.step <= this.#wanted;
    this.#presentEnds.abort();
    [this.#presentEnds, this.#present, this.#wasOver] = [ends, position, Boolean(game.result)];
    this.#writing = null;
    if (sheet) {
      const fleeting = sheet.offTurn && game.status === "running" && !lateSeats(game).length;
      const plan = new Plan(sheet, position.briefing, fleeting);
      // The to-do list looks its places up on the map.
      if (following) this.chart.show(position.scene);
      this.#writing = { plan, panel: ordersPanel(this, plan), status: statusBar(this, plan) };
      plan.addEventListener("change", () => {
        this.#drawPlan();
        if (this.card.plan === plan) this.card.refresh();
      });
    }
    if (following) await this.showStep(position.step);
  }

  /** The planned moves and the flags on the map, and the count of what wants an order. */
  #drawPlan() {
    const { plan } = this.card;
    const todo = this.#writing?.plan.todo.filter(({ done }) => !done) ?? [];
    /** @type {Map<string, "todo" | "battle">} */
    const flags = new Map();
    for (const { at } of plan ? todo : []) if (at) flags.set(at, "todo");
    for (const { at, battle } of this.shown?.briefing.news ?? [])
      if (at && battle) flags.set(at, "battle");
    this.chart.emphasise({
      flags,
      plan: /** @type {Scene | undefined} */ (plan?.preview?.scene) ?? null,
    });
    this.tabs.count("orders", todo.length);
  }

  #drawFrame() {
    const { game, shown } = this;
    if (!shown || !this.#present) return;
    this.#header.draw(shown, this.#connected);
    this.#timeline.draw(shown, this.#present.step);
    const content =
      shown.step !== this.#present.step ? this.#timeline.controls : this.#writing?.status;
    if (content) return void (this.#status.contains(content[0]) || redraw(this.#status, content));
    const waiting = awaited(game, this.sides);
    if (game.result)
      fill(
        this.#status,
        statusText("good", "The game is over", `${verdict(game.result, game.my_seat)}.`),
      );
    else if (this.viewer) fill(this.#status, statusText("", "You are watching", waiting));
    else if (shown.briefing.out)
      fill(
        this.#status,
        statusText("bad", "You are out of the game", "You can watch it to its end."),
      );
    else fill(this.#status, statusText("", "Not your move", waiting));
  }

  /** The tabs that take further reading are drawn only while they are in view. */
  async #refreshTab() {
    const tab = this.tabs.current;
    if (tab === "map" || tab === "news" || tab === "orders" || !this.shown) return;
    const panel = this.#panels[tab];
    try {
      if (tab === "press") await this.press.refresh();
      if (tab === "game") redraw(panel, await detailsPanel(this));
      if (tab === "scores") {
        const { scoresPanel } = await import("./scores.js");
        redraw(panel, scoresPanel(this, this.shown));
      }
      if (tab === "rules" && !panel.querySelector(".manual"))
        fill(panel, await (await import("../rules/manual.js")).manual(this.game.ruleset));
    } catch (error) {
      if (tab === "press") toast(reason(error), "bad");
      else
        fill(
          panel,
          empty(
            reason(error),
            action("Try again", () => this.#refreshTab()),
          ),
        );
    }
  }
}
