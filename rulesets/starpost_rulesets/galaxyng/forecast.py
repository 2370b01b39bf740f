"""Checks and forecasts: the real rules, run on a game rebuilt from what one race knows."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from starpost.rules import Outcome, Preview, Problem, Refusal
from starpost_rulesets.galaxyng import turn
from starpost_rulesets.galaxyng.groups import merge_groups
from starpost_rulesets.galaxyng.knowledge import known_game
from starpost_rulesets.galaxyng.orders.cautions import cautions
from starpost_rulesets.galaxyng.orders.execution import carry_out_orders
from starpost_rulesets.galaxyng.orders.language import LANGUAGE
from starpost_rulesets.galaxyng.outlook import outlook_text
from starpost_rulesets.galaxyng.scene import planned_flights
from starpost_rulesets.galaxyng.sight import ViewBuilder
from starpost_rulesets.galaxyng.state import Game
from starpost_rulesets.galaxyng.view import Forecast, GalaxyView

UNKNOWNS = (
    "Other races' orders, and so all battles, bombings and intercepts.",
    "Whether another race settles a planet first.",
    "Planets that you do not observe, and people left on an uninhabited one.",
    "Answers to questions about mail addresses.",
)


def check(view: GalaxyView, sheet: str) -> list[Problem]:
    return _try_orders(view, sheet, turn.open_for_orders)[2]


def preview(view: GalaxyView, sheet: str) -> Preview[Forecast]:
    game, outcomes, problems = _try_orders(view, sheet, turn.begin_turn)
    if game is None or view.seat is None:
        nothing = Forecast(turn=view.turn, outcomes=outcomes)
        return Preview(problems, outlook_text(nothing, problems), nothing, [*UNKNOWNS])
    race = game.races[view.seat]
    race.name, race.out_since = view.accounts[0].race, None
    merge_groups(game)
    turn.set_out(game)
    plans = planned_flights(view, game)
    turn.fly(game)
    turn.produce_and_unload(game)
    known = {planet.id for planet in (*view.planets, *view.empty_planets)}
    unexplored = {planet.id for planet in game.holdings()[race.id]} - known
    for planet in unexplored:
        game.planets[planet].population = game.planets[planet].industry = 0.0
    after = ViewBuilder(game).view(race.id)
    status, rank = after.races[race.id - 1], view.races[race.id - 1].totals.rank
    forecast = Forecast(
        turn=view.turn,
        status=replace(
            status, totals=replace(status.totals, rank=rank), change=replace(status.change, rank=0)
        ),
        outcomes=outcomes,
        global_messages=after.global_messages,
        personal_messages=after.personal_messages,
        ship_types=after.ship_types,
        planets=[planet for planet in after.planets if planet.id in known],
        unexplored_colonies=[site for site in after.galaxy if site.id in unexplored],
        routes=after.routes,
        groups=after.groups,
        fleets=after.fleets,
        options=after.options,
    )
    return Preview(problems, outlook_text(forecast, problems), forecast, [*UNKNOWNS], plans)


def _problems(outcomes: list[Outcome], warnings: Iterable[Problem] = ()) -> list[Problem]:
    """One for a line at most: what the report will say of it, or else a caution."""
    by_line = {caution.line: caution for caution in warnings}
    by_line |= {problem.line: problem for outcome in outcomes if (problem := outcome.problem)}
    return sorted(by_line.values(), key=lambda problem: problem.line)


def _try_orders(
    view: GalaxyView, sheet: str, begin: Callable[[Game], None]
) -> tuple[Game | None, list[Outcome], list[Problem]]:
    if view.seat is None or view.levels is None:
        refusal = Refusal("not_in_game", "You have no race in the game.")
        outcomes = [line.refused(refusal) for line in LANGUAGE.read(sheet)]
        return None, outcomes, _problems(outcomes)
    game = known_game(view)
    begin(game)
    lines = carry_out_orders(game, {view.seat: sheet})
    outcomes = game.races[view.seat].outcomes
    return game, outcomes, _problems(outcomes, cautions(sheet, lines))
