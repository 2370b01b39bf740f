"""Naming ships, planets and officers."""

from starpost.rules import Refusal
from starpost_rulesets.silverfall.game import Game
from starpost_rulesets.silverfall.orders.empire import NameOfficer, NamePlanet, NameShip
from starpost_rulesets.silverfall.state import NOBODY, Officer, Planet, Player, Post

_OPENINGS = "Al Bel Cor Dra El Fen Gal Hal Ith Jor Kel Lum Mar Nor Os Pel Qu Ras Sol Tar Ul Ves Zan"
_MIDDLES = "a e i o u ar en il or"
_PLANET_ENDS = "dia nis ra mos thea ron lis ca nor vus tis"
_OFFICER_ENDS = "k n ss th x na ld"
_EPITHETS = (
    "Amber Bold Bright Cold Dark Distant Fair Golden Grey Hidden Iron Last Lone Pale Proud Quiet "
    "Red Silver Swift Wild Winter Wise Young"
)
_EMBLEMS = (
    "Arrow Comet Crown Dawn Ember Falcon Flame Harp Heron Lance Lantern Moon Oath Otter Pilgrim "
    "Raven Rose Shield Spark Star Storm Sword Thorn Tide Vigil Wave Wind Wolf Wren"
)
# These lists have lengths with no common factor, so no two planets get the same name.
_PLANET_PARTS = (_OPENINGS.split(), _MIDDLES.split(), _PLANET_ENDS.split())
_OFFICER_PARTS = (_OPENINGS.split(), _MIDDLES.split(), _OFFICER_ENDS.split())
_SHIP_PARTS = (_EPITHETS.split(), _EMBLEMS.split())


def name_things(game: Game) -> None:
    """The players name what is theirs, and the computer names the rest of what has an owner."""
    posts = game.state.posts
    officers = {(post.owner, post.officer.number): post.officer for post in posts if post.officer}

    def name_officer(game: Game, player: Player, order: NameOfficer) -> None:
        if (player.number, order.officer) not in officers:
            raise Refusal("no_such_officer", f"You have no officer {order.officer}.")
        _christen(officers[player.number, order.officer], order.name)

    game.run(NameShip, _name_ship)
    game.run(NamePlanet, _name_planet)
    game.run(NameOfficer, name_officer)
    for post in posts:
        if post.owner != NOBODY:
            name_by_computer(game, post)


def name_by_computer(game: Game, post: Post) -> None:
    """A ship's name is drawn, since a raid shows it and must not give away the ship's number."""
    if post.name is None and isinstance(post, Planet):
        post.name = "".join(parts[post.number % len(parts)] for parts in _PLANET_PARTS)
    elif post.name is None:
        post.name = " ".join(map(game.dice("names").choice, _SHIP_PARTS))
    if post.officer and post.officer.name is None:
        post.officer.name = "".join(map(game.dice("names").choice, _OFFICER_PARTS))


def _name_ship(game: Game, player: Player, order: NameShip) -> None:
    _christen(game.own_ship(player, order.ship), order.name)


def _name_planet(game: Game, player: Player, order: NamePlanet) -> None:
    _christen(game.own_planet(player, order.planet), order.name)


def _christen(thing: Post | Officer, name: str) -> None:
    if thing.name is not None:
        raise Refusal("already_named", f"The name {thing.name} is permanent.")
    name = " ".join(name.split())
    if not name or not name.isprintable():
        raise Refusal("bad_name", "A name must be printable text.")
    thing.name = name
