"""What holds between any two turns."""

from collections import Counter

from starpost_rulesets.galaxy2.terms import BASES


def check_invariants(state):
    ids = [key for seat in state.seats for key in (*seat.planets, *seat.claims, *seat.forces)]
    assert len(ids) == len(set(ids))
    for seat in state.seats:
        assert min(seat.stocks.values()) >= 0
        assert bool(seat.planets) == seat.playing
        assert seat.playing or not (seat.forces or seat.claims)
        _check_forces(state, seat)
        for planet in seat.planets.values():
            _check_planet(state, seat, planet)
    for attack in state.attacks:
        attacker = state.seat(attack.seat)
        assert attacker.whereabouts(attacker.force(attack.force, attack.kind)) == attack.planet
        assert state.seat(attack.against).playing


def _check_planet(state, seat, planet):
    assert planet.seat == seat.number
    assert len(planet.improvements) <= planet.population
    if planet.lent_to:
        parties = (seat, state.seat(planet.lent_to))
        assert all(party.playing and party.government != "hive" for party in parties)
    for fleet in map(state.force, planet.blockaders):
        assert (fleet.at, fleet.kind) == (planet.id, "fleet")
        assert fleet.seat != seat.number
        assert fleet.size >= planet.population
        assert not state.is_guarded(planet)


def _check_forces(state, seat):
    bases = [
        (each.force, BASES[each.kind], planet.id)
        for planet in seat.planets.values()
        for each in planet.improvements
        if each.kind in BASES
    ]
    forces = seat.forces.values()
    assert sorted(bases) == sorted((f.id, f.kind, f.homeworld) for f in forces if f.supported)
    assert max(Counter(f.aboard for f in forces if f.aboard).values(), default=0) <= 1
    for force in forces:
        assert force.size >= 1
        assert force.at is None or state.planet(force.at)
        if force.aboard:
            assert (force.kind, force.at, seat.force(force.aboard).kind) == ("army", None, "fleet")
        elif force.kind == "army" and force.at:
            assert state.planet(force.at).seat == seat.number
