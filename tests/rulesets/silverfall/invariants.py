"""What holds between any two turns."""

from collections import Counter

from starpost_rulesets.silverfall.arithmetic import nearest
from starpost_rulesets.silverfall.cargo import room_for
from starpost_rulesets.silverfall.space import distance


def check_invariants(state):
    for ship in state.ships.values():
        _check_ship(state, ship)
    for planet in state.planets.values():
        assert planet.owner == 0 or state.players[planet.owner].status != "eliminated"
        assert (
            min(planet.population, planet.industry, planet.fuel, *planet.ore, *planet.ground) >= 0
        )
        assert max(planet.population, planet.industry) <= 75_000
        assert 0 <= planet.pdus <= 50
        assert len(planet.mines) <= min(2, planet.population // 1000)
        assert distance(planet.at) > 20
        assert planet.kind != "trading" or not (planet.owner or planet.officer or planet.artifact)
    for player in state.players.values():
        assert player.news.opening_credits + sum(player.news.credits.values()) == player.credits
        assert len({player.number, *player.allies, *player.enemies}) == 1 + len(
            player.allies
        ) + len(player.enemies)
        assert max(len(player.allies), len(player.enemies)) <= 3
        assert 0 <= player.interceptors <= (300 if player.number == 99 else 90)
    hidden = [artifact for planet in state.planets.values() for artifact in planet.hidden]
    found = [post.artifact for post in state.posts if post.artifact]
    assert sum(artifact.ring for artifact in hidden + found) == 10
    officers = Counter((post.owner, post.officer.number) for post in state.posts if post.officer)
    assert max(officers.values(), default=1) == 1
    assert not set(state.lost_ships) & set(state.ships)


def _check_ship(state, ship):
    assert 1 <= ship.defence <= ship.full_defence
    assert ship.fire == nearest(ship.full_fire * ship.defence, ship.full_defence)
    assert 0 <= ship.fuel <= ship.kind.max_fuel
    assert 0 <= ship.population <= ship.kind.population
    assert min(*ship.ore, room_for(4, ship)) >= 0
    assert ship.kind.can_cloak or not ship.cloaked
    assert ship.kind.carries_ring or not (ship.artifact and ship.artifact.ring)
    if ship.carrier:
        carrier = state.ships[ship.carrier]
        assert (carrier.at, carrier.owner, carrier.carrier) == (ship.at, ship.owner, None)
        assert (ship.order, ship.cloaked) == (None, False)
