import pytest

from starpost_rulesets.silverfall.state import Mine, Special
from tests.rulesets.silverfall.position import HERE, RELIC, RING, SAURAN, Position, off, officer

pytestmark = pytest.mark.rule("SF-220", "SF-223")


def duel(distance=0):
    return Position().ship(100, "Dreadnought").ship(200, "Probe", 2, off(distance))


@pytest.mark.rule("SF-219", "SF-267")
def test_an_ability_comes_at_20000_points_and_at_each_10000_more():
    game = Position().player(points=19_999).play()
    assert game.view().specials == []

    game.player(points=41_000).play(awards=[0, 0, 0])
    assert "- Deep Mining (new): Your mines yield 125% of the usual output." in game.text()
    assert [(each.number, each.new) for each in game.play().view().specials] == [
        (1, False),
        (2, False),
        (3, False),
    ]


@pytest.mark.rule("SF-221")
def test_awards_climb_the_tiers_and_end_in_credits():
    for game in Position().player(points=270_000).trials(5):
        specials = game.players[1].specials
        assert (max(specials[:4]) <= 8, max(specials[:8]) <= 18) == (True, True)
        assert (sorted(specials), game.ledger()["Council awards"]) == (list(Special), 50_000)


@pytest.mark.rule("SF-222")
def test_a_special_order_needs_the_ability_an_exposed_target_and_is_used_once():
    game = duel().ship(101, "Cocoon", cloaked=True).ship(102, "Probe", carrier=101)
    game.ship(201, "Probe", 2, cloaked=True).ship(300, "Probe", 3).player(allies=[3])
    assert game.play("XM 100 200").errors() == ["no_ability"]

    game.grant("short range missile")
    game.play("XM 102 200; XM 101 100; XM 101 201; XM 101 300; XM 101 200; XM 100 200")
    assert game.errors() == ["docked", "own_ship", "no_target", "no_target", "limit_reached"]
    assert not game.ships[101].cloaked


@pytest.mark.rule("SF-222")
def test_a_missile_ignores_tactical_but_not_security():
    game = Position().ship(100, "Probe", officer=officer(tactical=4)).grant("short range missile")
    game.ship(200, "Probe", 2, officer=officer(security=2)).grant("hardened hulls", 2)

    assert game.play("XM 100 200").shots() == [(6, 100, 200, 3)]


@pytest.mark.rule("SF-276", "SF-280")
@pytest.mark.parametrize(
    ("special", "code", "reach", "damage", "cost"),
    [("Short Range Missile", "XM", 30, 5, 5000), ("Long Range Missile", "XL", 100, 8, 20_000)],
)
def test_missiles_do_not_name_their_sender(special, code, reach, damage, cost):
    assert duel(reach + 1).grant(special).play(f"{code} 100 200").errors() == ["no_target"]

    game = duel(reach).grant(special).play(f"{code} 100 200")
    (hit,) = game.view(2).hits
    assert (hit.damage, hit.other_ship, hit.other_owner) == (damage, None, None)
    assert game.ledger()[special] == -cost
    assert "was hit by  a missile" in game.text(2)


@pytest.mark.rule("SF-276")
def test_a_virus_stops_a_ship_for_one_turn():
    game = Position().ship(100, "Probe").ship(200, "Corsair", 2, off(25)).grant("virus")
    game.play("XV 100 200").ship(900, "Probe", SAURAN, off(25))
    assert (game.ledger()["Virus"], game.events(2)) == (-10_000, ["ship_disabled"])
    assert "Virus" not in game.text(2)
    assert game.fork().play().shots(2) == []

    game.play("", "MO 200 200 0 0")
    assert (game.ships[200].at, game.errors(2)) == (off(25), ["disabled"])
    assert game.play().ships[200].at == HERE


def test_alliance_watch():
    game = Position().player(3, allies=[1])

    assert game.view().empire.named_as_ally_by is None
    assert "named as an ally by: Empire 3 (3)." in game.grant("alliance watch").text()


def test_deep_mining_and_fuel_refineries():
    game = Position().planet(10, owner=1, population=5000, ground=[900] * 5, mines=[Mine(101, 1)])
    planet = game.grant("deep mining").grant("fuel refineries").play("", "SP 10").planets[10]

    assert (planet.ore[0], planet.fuel) == (125, 100)
    assert game.view(2).scanned_planets[0].mines[0].output == 100


def test_trade_charter():
    game = Position().market().ship(100, "Small Cargo", ore=[100, 0, 0, 0, 0])

    assert game.grant("trade charter").play("UL 100 1").ledger()["Ore sold"] == 11_000


def test_long_range_sensors():
    assert [s.number for s in duel(30).grant("long range sensors").view().ships_in_sight] == [200]


def test_spy_network():
    game = Position().grant("spy network").play("SP 901; SP 902; SP 903; SP 904")

    assert (len(game.view().scanned_planets), game.errors()) == (3, ["limit_reached"])


def test_academy():
    game = Position().ship(100, "Probe", officer=officer(slaver=1)).player(points=20_000)

    assert sum(game.play(awards=[6]).play().ships[100].officer.levels) == 2


def test_improved_weapons_and_hardened_hulls():
    assert duel().grant("improved weapons").play("DF 100 2").shots()[0][-1] == 6
    assert duel().grant("hardened hulls", 2).play("DF 100 2").shots()[0][-1] == 4


def test_fleet_logistics():
    assert duel().grant("fleet logistics").play().ledger()["Upkeep of fleets"] == -5000


@pytest.mark.rule("SF-142")
def test_arcologies_hold_only_for_their_owner():
    game = Position(turn=5).planet(10, owner=1, population=70_000, industry=70_000)
    planet = game.grant("arcologies").play().planets[10]
    assert (planet.population, planet.industry) == (75_000, 73_500)

    planet = game.play("GP 10 2").planets[10]
    assert (planet.population, planet.industry) == (50_000, 50_000)


def test_artifact_survey():
    game = Position().planet(10, owner=2, hidden=[RELIC]).grant("artifact survey")

    assert "planet 10 hides an artifact" in game.play("XA 10").text()
    assert (game.ledger()["Artifact Survey"], game.events(2)) == (-5000, [])
    assert "planet 902 hides no artifact" in game.play("XA 902").text()


def test_station_finder_and_ring_sense():
    game = (
        Position().ship(900, "Battle Station", SAURAN).grant("station finder").grant("ring sense")
    )
    game.planet(10, hidden=[RING]).planet(11, (0, 0, 700), hidden=[RING])
    game.planet(12, (0, 0, 800), hidden=[RELIC], artifact=RING)

    assert (
        "nearest station is at 200,0,0.\n- The nearest hidden Ring is on planet 11." in game.text()
    )


def test_planetary_batteries():
    game = duel().planet(10, owner=1, pdus=20, pdus_active=True).grant("planetary batteries")

    assert game.play().shots() == [(4, None, 200, 10)]


def test_automated_yards():
    game = Position().planet(10, industry=825).ship(100, "Monitor").grant("automated yards")

    assert (game.play("BS 100 1").errors(), game.planets[10].industry) == ([], 0)


def test_automatic_refuelling():
    game = Position().ship(100, "Small Cruiser", fuel=0, cloaked=True).grant("automatic refuelling")

    assert (game.play().ships[100].fuel, game.ships[100].cloaked) == (200, True)


def test_warp_shielding():
    assert duel().grant("warp shielding", 2).play("", "WD 200 50 0 0").ships[200].defence == 28


def test_gravity_anchor():
    game = Position(turn=20).planet(10, owner=1, pdus=1).ship(200, "Probe", 2)
    game.planet(11, off(10), 1).grant("gravity anchor").play("XG 10")

    assert (game.planets[10].at, game.ships[200].at, game.planets[11].at) == (HERE, HERE, off(-11))
    assert game.ledger()["Gravity Anchor"] == -25_000


@pytest.mark.rule("SF-222")
@pytest.mark.parametrize("order", ["XA 901", "XG 901", "XL 100 200", "XM 100 200", "XV 100 200"])
def test_every_special_order_needs_its_ability_and_works_once_a_turn(order):
    assert duel().play(order).errors() == ["no_ability"]

    game = duel().player(specials=list(Special))
    assert game.play(f"{order}; {order}").errors() == ["limit_reached"]
