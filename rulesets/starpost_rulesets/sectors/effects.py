"""The modifiers that technologies, cruisers and bases add up to."""

from typing import Literal

from starpost_rulesets.sectors.board import Sector
from starpost_rulesets.sectors.game import Game
from starpost_rulesets.sectors.orders import Kind
from starpost_rulesets.sectors.state import Player, Ship
from starpost_rulesets.sectors.tables import Pieces, ShipCard

ShipFigure = Literal["range", "attack", "defence", "win_vp"]
SectorFigure = ShipFigure | Literal["capture", "planet_defence"]
Figure = SectorFigure | Literal["logistics", "colonise", "colony_risk", "portal_risk", "build_rate"]

LOGISTICS = 3
MOST_OF_A_SPECIAL = 3
"""A player's most docks, and most bases."""


def ship_card(pieces: Pieces, kind: Kind) -> ShipCard:
    match kind:
        case Kind.BASIC:
            return pieces.basic_ship
        case Kind.CARGO:
            return pieces.cargo_ship
        case Kind.ATTACK_CRUISER:
            return pieces.attack_cruiser
        case Kind.DEFENCE_CRUISER:
            return pieces.defence_cruiser


def technology_bonus(game: Game, player: Player, figure: Figure) -> int:
    held = [each for each in game.state.technologies if each.number in player.technologies]
    return sum(getattr(technology.effects, figure) for technology in held)


def sector_bonus(
    game: Game, player: Player, figure: SectorFigure, sector: Sector, but: Ship | None = None
) -> int:
    """From technologies, a base, and each kind of ship in the sector, however many there are."""
    pieces, sectors = game.state.pieces, game.board.sectors
    kinds = {
        ship.kind
        for ship in game.fleet(player)
        if ship.cell and ship is not but and sectors[ship.cell] == sector
    }
    bonus: int = sum(getattr(ship_card(pieces, kind).sector, figure) for kind in kinds)
    from_base: int = getattr(pieces.base, figure)
    if from_base and _has_base_cover(game, player, sector):
        bonus += from_base
    return bonus + technology_bonus(game, player, figure)


def ship_bonus(game: Game, ship: Ship, figure: ShipFigure) -> int:
    own: int = getattr(ship_card(game.state.pieces, ship.kind).own, figure)
    sector = game.board.sectors[game.cell_of(ship)]
    return own + sector_bonus(game, game.players[ship.owner], figure, sector, but=ship)


def ship_range(game: Game, ship: Ship) -> int:
    return max(1, ship_card(game.state.pieces, ship.kind).range + ship_bonus(game, ship, "range"))


def logistics(game: Game, player: Player) -> int:
    return max(1, LOGISTICS + technology_bonus(game, player, "logistics"))


def card_figure(
    game: Game, player: Player, figure: Literal["colony_risk", "portal_risk", "build_rate"]
) -> int:
    printed: int = getattr(game.card(player), figure)
    return max(0, printed + technology_bonus(game, player, figure))


def _has_base_cover(game: Game, player: Player, sector: Sector) -> bool:
    bases = game.specials(player, "base")
    everywhere = len(bases) == MOST_OF_A_SPECIAL and game.is_anarchy(player)
    return everywhere or any(base.sector == sector for base in bases)
