"""The sequence of a turn."""

from collections.abc import Sequence

from starpost.rules import Dice, HostInput, Notice, Resignation, Sheets
from starpost_rulesets.galaxyng.battle import BattleBudget
from starpost_rulesets.galaxyng.cargo import (
    serve_routes,
    unload_at_route_ends,
    unload_automatically,
)
from starpost_rulesets.galaxyng.combat import combat_step
from starpost_rulesets.galaxyng.economy import produce
from starpost_rulesets.galaxyng.events import News, OwnNews
from starpost_rulesets.galaxyng.groups import delete_empty_fleets, merge_groups, renumber_groups
from starpost_rulesets.galaxyng.movement import move_groups, settle_intercepts
from starpost_rulesets.galaxyng.orders.execution import carry_out_orders
from starpost_rulesets.galaxyng.removal import leave, remove_races
from starpost_rulesets.galaxyng.standings import race_totals
from starpost_rulesets.galaxyng.state import Game


def run_turn(game: Game, sheets: Sheets, inputs: Sequence[HostInput], dice: Dice) -> None:
    """Play the next turn, changing the game in place."""
    budget = BattleBudget()
    begin_turn(game)
    owners = {planet.id: planet.owner for planet in game.planets.values()}
    carry_out_orders(game, sheets)
    _hear_host(game, inputs)
    merge_groups(game)
    combat_step(game, dice.stream("battle", game.turn, "before moving"), budget)
    set_out(game)
    fly(game)
    combat_step(game, dice.stream("battle", game.turn, "after moving"), budget)
    produce_and_unload(game)
    _note_colonies(game, owners)
    remove_races(game)


def begin_turn(game: Game) -> None:
    for race_id, totals in race_totals(game).items():
        game.races[race_id].totals_before = totals
    open_for_orders(game)


def open_for_orders(game: Game) -> None:
    """All of a turn's beginning that orders depend on, which is enough for a check."""
    game.turn += 1
    game.news = News()
    for race in game.races.values():
        race.outcomes, race.messages, race.claims = [], [], []
        race.new_password, race.own_news = False, OwnNews()


def set_out(game: Game) -> None:
    serve_routes(game)
    delete_empty_fleets(game)
    settle_intercepts(game)


def fly(game: Game) -> None:
    move_groups(game)
    merge_groups(game)


def produce_and_unload(game: Game) -> None:
    produce(game)
    unload_automatically(game)
    unload_at_route_ends(game)
    merge_groups(game)
    delete_empty_fleets(game)
    renumber_groups(game)


def _note_colonies(game: Game, owners_before: dict[int, int | None]) -> None:
    bombed = {event.bombing.planet_id for event in game.news.bombings}
    for planet in game.planets.values():
        if planet.owner and owners_before[planet.id] is None and planet.id not in bombed:
            game.races[planet.owner].own_news.settled.append(planet.id)


def _hear_host(game: Game, inputs: Sequence[HostInput]) -> None:
    for given in inputs:
        if isinstance(given, Resignation):
            leave(game, game.races[given.seat])
        elif isinstance(given, Notice):
            game.news.notices.append(given.text)
