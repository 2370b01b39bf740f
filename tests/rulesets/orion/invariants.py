"""What holds between any two turns."""

from starpost_rulesets.orion.hexes import distance, galaxy
from starpost_rulesets.orion.ships import check_design, marines_carried


def check_invariants(state):
    assert 1 <= state.turn <= 18
    assert set(state.colonies) <= set(state.planets) <= set(state.explored)
    assert set(state.explored) <= set(galaxy(state.radius))
    assert bool(state.ending) == bool(state.winners)
    pairs = [(treaty.first, treaty.second) for treaty in state.treaties]
    assert len(set(pairs)) == len(pairs)
    for hex, colony in state.colonies.items():
        assert colony.population >= 1
        assert len(set(colony.buildings)) == len(colony.buildings)
        assert state.planets[hex].monster is None
    for leader in state.leaders:
        _check_leader(state, leader)
    for books in state.history.accounts:
        assert books.opening + sum(each.amount for each in books.payments) == books.closing
        assert books.closing == state.leader(books.owner).reserve
        assert 0 <= books.research.bought <= books.research.made
    for output in state.history.production:
        assert 0 <= output.pp.bought <= output.pp.made
        assert output.idle >= 0


def _check_leader(state, leader):
    assert leader.reserve >= 0
    assert (leader.eliminated_on is None) == bool(state.colonies_of(leader.seat))
    assert len(set(leader.subtechs)) == len(leader.subtechs)
    for field, level in leader.levels.items():
        for number, trio in enumerate(state.tables.tree[field].levels, 1):
            assert len(set(trio) & set(leader.subtechs)) in ((2, 3) if number <= level else (0,))
    for ship in leader.ships.values():
        check_design(ship.hull, ship.parts)
        assert ship.number <= leader.ships_built
        assert 0 <= ship.marines <= marines_carried(ship.parts)
        assert ship.hex in state.explored
        assert ship.hex not in state.planets or not state.planets[ship.hex].monster
        assert state.in_contact or distance(ship.hex, leader.home) <= 1
