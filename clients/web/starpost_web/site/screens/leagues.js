// Leagues and their seasons, and the way to the ratings.

import { ask, fields } from "../forms/fields.js";
import { getAll, post, rulesets } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { account } from "../lib/session.js";
import { action, badge, confirm, empty, item, list, revisit, section } from "../lib/widgets.js";
import { counted } from "../lib/words.js";
import { planFields } from "./plan.js";
import { requireAccount } from "./sign-in.js";

const LEAGUE = {
  name: { type: "string", maxLength: 100 },
  description: { type: "string", default: "", "x-lines": 3 },
};
const SEASON = {
  name: { type: "string", title: "Name of the season", maxLength: 100 },
  rounds: {
    type: "integer",
    minimum: 1,
    maximum: 50,
    default: 3,
    description: "In each, every entrant plays one game.",
  },
  divisions: {
    type: "array",
    items: { type: "string" },
    minItems: 1,
    default: ["Open"],
    description: "Highest first.",
  },
  open_entry: { type: "boolean", title: "Anybody may enter", default: true },
};

export async function show() {
  /** @type {[Api["League"][], Api["Season"][], Api["Ruleset"][]]} */
  const [leagues, seasons, games] = await Promise.all([
    getAll("/leagues"),
    getAll("/seasons"),
    rulesets(),
  ]);
  const found = async () =>
    (await requireAccount()) &&
    ask("Found a league", LEAGUE, "Found it", (body) => post("/leagues", body).then(revisit));
  const ratings = games.map(({ id, name }) =>
    h("a", { class: "button", href: `#/ratings/${id}` }, name),
  );
  return h(
    "div",
    "page narrow",
    h("div", "row", h("h1", "grow", "Leagues"), action("Found a league", found)),
    leagues.length
      ? leagues.map((league) =>
          leagueSection(
            league,
            seasons.filter((season) => season.league.id === league.id),
          ),
        )
      : empty(
          "No league has been founded here yet. A league draws its own games and keeps the points.",
        ),
    section("Ratings", h("div", "chips", ratings)),
  );
}

/** @param {Api["League"]} league @param {Api["Season"][]} seasons */
function leagueSection({ id, name, description, organiser }, seasons) {
  /** @param {Api["Season"]} season */
  const entry = ({ id, name, entrants, rounds, status, round }) =>
    item(
      h("a", { href: `#/seasons/${id}`, class: "cover" }, name),
      `${counted(entrants, "entrant")} · ${counted(rounds.length, "round")}`,
      status === "open"
        ? badge("Taking entries", "good")
        : badge(status === "running" ? `Round ${round ?? 1}` : status),
    );
  return section(
    name,
    h("p", "quiet prose", `${description} Organised by ${organiser.name}.`.trim()),
    list(seasons.map(entry), h("p", "quiet", "No season is planned yet.")),
    organiser.id === account()?.id &&
      h(
        "div",
        {},
        action("Plan a season…", () => planSeason(id)),
      ),
  );
}

/** @param {string} league */
async function planSeason(league) {
  const season = fields({ properties: SEASON, required: ["name", "rounds", "divisions"] });
  const round = await planFields([
    "visibility",
    "miss_policy",
    "min_reliability",
    "start_when_full",
  ]);
  confirm(
    "Plan a season",
    h("div", "stack roomy", season.node, round.node),
    "Plan it",
    async () => {
      const { rounds, ...rest } = season.read();
      const { id } = await post(`/leagues/${league}/seasons`, {
        ...rest,
        rounds: Array(rounds).fill(round.read()),
      });
      location.hash = `/seasons/${id}`;
    },
  );
}
