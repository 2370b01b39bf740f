import pytest

from tests.rulesets.silverfall.position import RELIC, Position, off, officer


def hangar():
    return Position().ship(100, "Small Transport").ship(101, "Spy Ship", carrier=100)


@pytest.mark.rule("SF-93")
def test_cloaks_are_switched_for_one_ship_or_a_range():
    game = Position().ship(102, "Corsair").ship(103, "Probe", 2)
    for number in (100, 101, 104, 105):
        game.ship(number, "Probe")

    def cloaked():
        return [number for number in range(100, 106) if game.ships[number].cloaked]

    assert game.play("CL 100 104; CL 102").errors() == ["no_cloak"]
    assert cloaked() == [100, 101, 104]
    game.play("UC 101 104; CL 105")
    assert cloaked() == [100, 105]


@pytest.mark.rule("SF-95")
@pytest.mark.parametrize(("kind", "hidden"), [("Scout Ship", True), ("Small Cruiser", False)])
def test_only_some_types_move_under_cloak(kind, hidden):
    game = Position().ship(100, kind, cloaked=True).play("MO 100 210 0 0")

    assert game.ships[100].cloaked == hidden


@pytest.mark.rule("SF-96", "SF-97")
@pytest.mark.parametrize(
    ("order", "hidden"),
    [
        *((order, False) for order in ("DF 100 2", "BP 100", "LF 100", "UF 100", "LP 100")),
        *((order, False) for order in ("RF 101 100", "RP 102 100", "DO 100 103")),
        *((order, True) for order in ("TO 100 101", "TA 100", "UP 100", "LO 100 1", "")),
    ],
)
def test_what_uncloaks_a_ship(order, hidden):
    game = Position(turn=15).planet(10, fuel=50, population=50, artifact=RELIC)
    game.ship(100, "Spy Ship", cloaked=True, fuel=9, defence=14, officer=officer(tactical=1))
    game.ship(101, "Small Tanker", cloaked=True).ship(102, "Maintenance Ship")
    game.ship(103, "Small Transport", cloaked=True).ship(200, "Corsair", 2).play(
        order, "FI 200 100"
    )

    assert game.ships[100].cloaked == hidden
    assert game.ships[101].cloaked == (order != "RF 101 100")
    assert game.ships[103].cloaked


@pytest.mark.rule("SF-98")
@pytest.mark.parametrize("kinds", [["Scout Ship"] * 5, ["Large Fighter"] + ["Scout Ship"] * 2])
def test_a_hangar_takes_ships_up_to_its_size(kinds):
    game = Position().ship(100, "Small Transport")
    for number, kind in enumerate([*kinds, "Scout Ship"], 101):
        game.ship(number, kind)
    game.play("; ".join(f"DO {number} 100" for number in range(101, 102 + len(kinds))))

    assert game.errors() == ["no_room"]
    assert sum(ship.carrier == 100 for ship in game.ships.values()) == len(kinds)


@pytest.mark.rule("SF-99", "SF-104")
def test_docking_takes_two_of_your_undocked_ships_at_one_place():
    game = hangar().ship(102, "Cocoon").ship(103, "Probe").ship(104, "Probe", at=off(1))
    game.ship(200, "Cocoon", 2).play("DO 100 102; DO 103 200; DO 101 102; DO 103 101; DO 104 102")

    assert game.errors() == ["carrying", "no_such_ship", "docked", "docked", "apart"]


@pytest.mark.rule("SF-100")
def test_a_docked_ship_acts_in_phase_1_only():
    game = hangar().planet(10).ship(200, "Probe", 2).play("UF 101 50; DF 101 2; CL 101")

    assert (game.planets[10].fuel, game.ships[101].carrier) == (50, 100)
    assert (game.shots(), game.errors()) == ([], ["docked", "docked"])


@pytest.mark.rule("SF-101")
def test_a_docked_ship_is_safe_until_its_carrier_is_destroyed():
    game = hangar().ship(200, "Dreadnought", 2)
    assert game.play("", "FI 200 101").shots(2) == []

    game.play("", "DF 200 1")
    assert {target for _, _, target, _ in game.shots(2)} == {100}
    assert not {100, 101} & set(game.ships)


@pytest.mark.rule("SF-102")
def test_a_docked_ship_sees_nothing():
    game = hangar().planet(10, off(25))
    assert game.view().planets_in_sight == []

    assert [planet.number for planet in game.play("RE 100").view().planets_in_sight] == [10]


@pytest.mark.rule("SF-103", "SF-104")
def test_a_released_ship_can_fly_at_once():
    game = hangar().ship(102, "Scout Ship", carrier=100).ship(103, "Scout Ship", carrier=100)
    game.play("RE 100 101; MO 101 190 0 0")
    assert (game.ships[101].at, game.ships[102].carrier) == (off(-10), 100)

    game.play("RE 100 0; MO 100 200 0 0; MO 1 230 0 0")
    assert game.ships[102].at == game.ships[103].at == off(30)


@pytest.mark.rule("SF-104")
def test_a_docked_ship_drops_its_order_and_travels_free():
    game = Position().ship(100, "Small Transport").ship(101, "Spy Ship").play("DF 101 0")
    game.play("DO 101 100; MO 100 230 0 0").play("WD 100 50 0 0")
    ship = game.ships[101]

    assert (ship.at, ship.fuel, ship.defence, ship.order) == ((50, 0, 0), 350, 15, None)


@pytest.mark.rule("SF-98", "SF-103")
def test_a_released_ship_stays_behind_and_frees_its_berth():
    game = hangar().ship(102, "Spy Ship").play("RE 100 102; RE 100; DO 102 100; MO 100 230 0 0")

    assert game.errors() == ["not_docked"]
    assert (game.ships[101].at, game.ships[102].at) == (off(0), off(30))
