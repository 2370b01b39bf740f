"""Build orders for ships, docks, bases and a lost HQ, and the income of three bases."""

from typing import Literal

from starpost.rules import Refusal, wording
from starpost_rulesets.sectors import orders
from starpost_rulesets.sectors.consent import require_consent
from starpost_rulesets.sectors.effects import MOST_OF_A_SPECIAL, card_figure
from starpost_rulesets.sectors.game import Game
from starpost_rulesets.sectors.orders import KIND_NAMES, Kind
from starpost_rulesets.sectors.scoring import PLANET_POINTS, SPECIAL_COLONY_POINTS, award, settle
from starpost_rulesets.sectors.setup import found_hq
from starpost_rulesets.sectors.state import Fact, Planet, Player

Special = Literal["dock", "base"]

PLANETS_FOR_A_BASE, ANARCHY_PLANETS_FOR_A_BASE = 2, 3
BASE_INCOME = 2


def make(game: Game, player: Player, order: orders.Make) -> None:
    if order.count > (room := _room_in_fleet(game, player, order.kind)):
        more = wording.count(room, f"more {KIND_NAMES[order.kind]}")
        raise Refusal("fleet_full", f"Your card has room for {more}.")
    if order.count > (left := _build_rate_left(game, player)):
        raise Refusal("build_rate", f"You can make {wording.count(left, 'more ship')} this turn.")
    names = tuple(game.add_ship(player, order.kind).name for _ in range(order.count))
    game.progress.ships_made += order.count
    fact = Fact("made", player.civilisation, ships=names)
    game.announce("build", f"{player} makes {wording.listed(names)}.", fact)


def most_to_make(game: Game, player: Player, kind: Kind) -> int:
    return min(_room_in_fleet(game, player, kind), _build_rate_left(game, player))


def _room_in_fleet(game: Game, player: Player, kind: Kind) -> int:
    card = game.card(player)
    most = {
        Kind.BASIC: card.basic_ships,
        Kind.CARGO: card.cargo_ships,
        Kind.ATTACK_CRUISER: card.attack_cruisers,
        Kind.DEFENCE_CRUISER: card.defence_cruisers,
    }
    return most[kind] - sum(ship.kind == kind for ship in game.fleet(player))


def _build_rate_left(game: Game, player: Player) -> int:
    return max(0, card_figure(game, player, "build_rate") - game.progress.ships_made)


def repair(game: Game, player: Player, order: orders.Repair) -> None:
    damaged = [ship for ship in game.fleet(player) if ship.place == "repair"]
    if not damaged:
        raise Refusal("nothing_to_repair", "Your repair zone is empty.")
    for ship in damaged:
        ship.place = "reserve"
    fact = Fact("repaired", player.civilisation, ships=tuple(ship.name for ship in damaged))
    game.announce("build", f"{player} repairs {wording.listed(fact.ships)}.", fact)


def build(game: Game, player: Player, order: orders.Dock | orders.Base) -> None:
    special: Special = "dock" if isinstance(order, orders.Dock) else "base"
    planet = game.own_planet(player, order.planet)
    check_build(game, player, special, planet)
    planet.special = game.progress.built = special
    award(game, player, SPECIAL_COLONY_POINTS, "special_colony")
    fact = Fact(special, player.civilisation, cells=(planet.cell,), points=SPECIAL_COLONY_POINTS)
    game.announce("build", f"{player} builds a {special} at {planet.cell}.", fact)


def check_build(game: Game, player: Player, special: Special, planet: Planet) -> None:
    if special not in game.card(player).builds:
        raise Refusal("not_on_card", f"{player} cannot build {special}s.")
    if game.progress.built not in (None, special):
        raise Refusal("docks_or_bases", "One turn builds docks or bases, never both.")
    if len(game.specials(player, special)) >= MOST_OF_A_SPECIAL:
        raise Refusal("too_many", f"You already have {MOST_OF_A_SPECIAL} {special}s.")
    _check_site(game, player, special, planet)


def relocate(game: Game, player: Player, order: orders.Relocate) -> None:
    old, new = game.own_planet(player, order.planet), game.own_planet(player, order.to)
    check_relocation(game, player, old, new)
    old.special, new.special = None, old.special
    game.progress.relocated_to.append(new.cell)
    fact = Fact("relocated", player.civilisation, cells=(old.cell, new.cell))
    game.announce("build", f"{player} moves the {new.special} at {old.cell} to {new.cell}.", fact)


def check_relocation(game: Game, player: Player, old: Planet, new: Planet) -> None:
    if old.special is None or old.special == "hq":
        raise Refusal("nothing_to_relocate", f"There is no dock or base at {old.cell}.")
    if old.cell in game.progress.relocated_to:
        raise Refusal("already_relocated", f"That {old.special} has already moved this turn.")
    _check_site(game, player, old.special, new, within_sector=old.sector == new.sector)


def _check_site(
    game: Game, player: Player, special: Special, planet: Planet, within_sector: bool = False
) -> None:
    if planet.special:
        held = "HQ" if planet.special == "hq" else planet.special
        raise Refusal("planet_in_use", f"{planet.cell} already holds your {held}.")
    if special == "base" and planet.level == 1:
        raise Refusal("level_too_low", "A base needs a planet of level II or III.")
    if within_sector:
        return
    neighbours = [each for each in game.planets_of(player) if each.sector == planet.sector]
    if any(each.special == special for each in neighbours):
        raise Refusal("one_per_sector", f"You already have a {special} in {planet.sector}.")
    needed = planets_for_a_base(game, player)
    if special == "base" and len(neighbours) < needed:
        raise Refusal("too_few_planets", f"A base needs {needed} planets of yours in its sector.")


def planets_for_a_base(game: Game, player: Player) -> int:
    return ANARCHY_PLANETS_FOR_A_BASE if game.is_anarchy(player) else PLANETS_FOR_A_BASE


def restore(game: Game, player: Player, order: orders.Restore) -> None:
    site = game.planet(order.site)
    check_restoration(game, player, site)
    if site.owner:
        award(game, player, -PLANET_POINTS[site.level], "planet")
    else:
        require_consent(game, player, site)
    if site.sector != player.home_sector:
        for ship in game.fleet(player):
            ship.raid = None
    found_hq(player, site)
    fact = Fact("restored", player.civilisation, cells=(site.cell,))
    game.announce("build", f"{player} restores the HQ at {site.cell}.", fact)


def check_restoration(game: Game, player: Player, site: Planet) -> None:
    """All but consent."""
    if game.specials(player, "hq"):
        raise Refusal("hq_stands", "Your HQ still stands, and cannot be moved.")
    if not site.hq_site:
        raise Refusal("not_an_hq_site", f"{site.cell} is not an HQ site.")
    if site.owner not in (None, player.civilisation) or site.special:
        raise Refusal("planet_in_use", "The site must be neutral, or yours and without a dock.")


def pay_base_income(game: Game, player: Player) -> None:
    peaceful = "peaceful" in game.card(player).traits
    if peaceful and len(game.specials(player, "base")) == MOST_OF_A_SPECIAL:
        award(game, player, BASE_INCOME, "base_income")
        settle(game)
