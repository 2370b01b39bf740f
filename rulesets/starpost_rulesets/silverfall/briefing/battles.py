"""Battles, pieced together from the single hits that a report lists."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from starpost.rules import MAJOR, NOTABLE, Battle, Combatant, Loss, News, Round, Units, wording
from starpost_rulesets.silverfall.atlas import Atlas, side_of
from starpost_rulesets.silverfall.gravity import drifted
from starpost_rulesets.silverfall.news import Hit
from starpost_rulesets.silverfall.space import spelled

_BATTERY = "Defence battery"
_ROUNDS = {2: "Round 1", 3: "Round 2", 4: "Round 3", 6: "Missiles"}
"""By the phase of the turn."""


def battles(atlas: Atlas) -> Iterator[News]:
    for hits in _linked(atlas.view.hits):
        where, at = _place(atlas, hits)
        opponents = list(dict.fromkeys(hit.other_owner for hit in hits))
        names = [atlas.player(owner) if owner else "an unknown attacker" for owner in opponents]
        text = f"You fought {wording.listed(names)}{where}. {_result(hits)}"
        lost = any(hit.destroyed and hit.taken for hit in hits)
        battle = Battle(_sides(atlas, hits, opponents, names), list(_rounds(hits, opponents)))
        yield News("battle", text, MAJOR if lost else NOTABLE, at, battle)


def _linked(hits: list[Hit]) -> list[list[Hit]]:
    """Hits belong to one battle if a chain of shared ships or places joins them."""
    parents: dict[Hashable, Hashable] = {}

    def root(key: Hashable) -> Hashable:
        while (parent := parents.setdefault(key, key)) != key:
            grandparent = parents[key] = parents[parent]
            key = grandparent
        return key

    for hit in hits:
        for other in filter(None, (hit.other_ship, hit.at)):
            parents[root(other)] = root(_own_unit(hit))
    groups: dict[Hashable, list[Hit]] = {}
    for hit in hits:
        groups.setdefault(root(_own_unit(hit)), []).append(hit)
    return list(groups.values())


def _own_unit(hit: Hit) -> Hashable:
    return hit.ship or ("planet", hit.planet)


def _own_type(hit: Hit) -> str:
    return hit.ship_type or ("ship" if hit.ship else _BATTERY)


def _other_type(hit: Hit) -> str:
    return hit.other_type or (_BATTERY if hit.planet else "missile")


def _place(atlas: Atlas, hits: list[Hit]) -> tuple[str, str | None]:
    """The words for where the battle ended, and the shape that shows it."""
    view, last = atlas.view, hits[-1]
    survivor = next(filter(None, (atlas.ship_shape(hit.ship) for hit in hits)), None)
    if last.at is None:
        return "", survivor
    at = drifted(last.at.point, range(view.turn - 1, view.turn), view.options.tables)
    if near := atlas.planet_near(at):
        words, planet = near
        return f" {words}", atlas.planet_shape(planet)
    return f" in open space at {spelled(last.at.point)}", survivor


def _damage(hits: Iterable[Hit], taken: bool) -> int:
    return sum(hit.damage for hit in hits if hit.taken == taken)


def _exchange(hits: list[Hit]) -> str:
    done, taken = _damage(hits, taken=False), _damage(hits, taken=True)
    return f"You did {done or 'no'} damage and took {taken or 'none'}."


def _result(hits: list[Hit]) -> str:
    kills = Counter(_other_type(hit) for hit in hits if hit.destroyed and not hit.taken)
    losses = Counter(_own_type(hit) for hit in hits if hit.destroyed and hit.taken)
    if not kills and not losses:
        return _exchange(hits)
    if not kills:
        return f"You lost {wording.counts(losses)}."
    return f"You destroyed {wording.counts(kills)} and lost {wording.counts(losses)}."


def _forces(types: Iterable[str]) -> list[Units]:
    return [Units(name, count) for name, count in Counter(types).items()]


def _sides(
    atlas: Atlas, hits: list[Hit], opponents: list[int | None], names: list[str]
) -> list[Combatant]:
    """A side has won if it has something left, and the other side has lost all that fought."""
    own = {_own_unit(hit): _own_type(hit) for hit in hits}
    theirs = {(hit.other_owner, hit.other_ship): _other_type(hit) for hit in hits}
    we_remain = sum(hit.destroyed and hit.taken for hit in hits) < len(own)
    they_remain = sum(hit.destroyed and not hit.taken for hit in hits) < len(theirs)
    seat = atlas.view.seat or 0
    sides = [Combatant(atlas.player(seat), seat, _forces(own.values()), not they_remain)]
    for owner, name in zip(opponents, names, strict=True):
        forces = _forces(kind for (holder, _), kind in theirs.items() if holder == owner)
        sides.append(Combatant(name, side_of(owner or 0), forces, they_remain and not we_remain))
    return sides


def _rounds(hits: list[Hit], opponents: list[int | None]) -> Iterator[Round]:
    for phase, label in _ROUNDS.items():
        if shots := [hit for hit in hits if hit.phase == phase]:
            destroyed = Counter(
                (0, _own_type(hit))
                if hit.taken
                else (1 + opponents.index(hit.other_owner), _other_type(hit))
                for hit in shots
                if hit.destroyed
            )
            losses = [Loss(side, name, count) for (side, name), count in destroyed.items()]
            yield Round(label, _exchange(shots), losses)
