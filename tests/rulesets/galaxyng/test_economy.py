import pytest

from starpost_rulesets.galaxyng.ships import Levels
from tests.rulesets.galaxyng.scenario import Scenario

near = pytest.approx


@pytest.mark.rule("NG-13", "NG-20")
def test_people_without_industry_give_a_quarter_of_a_point(game):
    game.planet("Aster", industry=500)
    game.play("P Aster MAT")
    assert game.planet("Aster").stock["MAT"] == 625 * 10


@pytest.mark.rule("NG-12", "NG-14")
def test_population_grows_by_eight_percent_and_overflows_into_colonists(game):
    game.planet("Brine", owner="Orvani", population=400)
    game.play()
    assert game.planet("Brine").population == near(432)
    assert (game.planet("Aster").population, game.planet("Aster").stock["COL"]) == (1000, near(10))


@pytest.mark.rule("NG-12", "NG-15", "NG-19")
def test_capital_becomes_industry_only_after_production_and_growth(game):
    game.planet("Brine", owner="Orvani", population=100, CAP=500, product="MAT")
    game.play()
    brine = game.planet("Brine")
    assert (brine.industry, brine.stock["CAP"]) == near((108, 392))
    assert brine.stock["MAT"] == 25 * 2


@pytest.mark.rule("NG-16")
def test_stockpiled_colonists_stay_asleep(game):
    game.planet("Brine", owner="Orvani", population=100, COL=5)
    game.play()
    assert (game.planet("Brine").population, game.planet("Brine").stock["COL"]) == near((108, 5))


@pytest.mark.rule("NG-11", "NG-17")
def test_an_unowned_planet_keeps_what_it_has_and_makes_nothing(game):
    before = game.planet("Brine", population=100, industry=50, CAP=7, MAT=9)
    game.play()
    assert game.planet("Brine") == before


@pytest.mark.rule("NG-18", "NG-24", "NG-140")
def test_a_planet_keeps_to_its_product(game):
    game.play("P Aster MAT\nP Cinder MAT\nP Aster Gold")
    assert game.flags() == {2: "not_your_planet", 3: "unknown_product"}
    game.play()
    assert (game.planet("Aster").stock["MAT"], game.planet("Aster").progress) == (20_000, 0)


@pytest.mark.rule("NG-21")
@pytest.mark.parametrize(
    ("stock", "made", "left"), [(300, 200, 100), (0, 1000 / 5.1, 0), (50, 50 + 750 / 5.1, 0)]
)
def test_capital_uses_stockpiled_materials_first(game, stock, made, left):
    game.planet("Aster", MAT=stock)
    game.play("P Aster CAP")
    assert game.planet("Aster").stock == near({"CAP": made, "MAT": left, "COL": 10})


@pytest.mark.rule("NG-22")
def test_cargo_research_is_twice_as_fast_as_the_others(game):
    game.play("P Aster DRIVE", tesk="P Cinder CARGO", vool="P Ember SHIELDS")
    assert game.race().levels == Levels(drive=1.2)
    assert game.race("Tesk").levels == Levels(cargo=1.4)
    assert game.race("Vool").levels == Levels(shields=1.2)


@pytest.mark.rule("NG-25", "NG-27", "NG-29")
def test_a_planet_builds_all_the_ships_it_can_and_keeps_the_change(game):
    game.planet("Aster", MAT=49)
    game.play("P Aster Guard")
    assert game.groups() == {1: "9 Guard at Aster"}
    assert (game.planet("Aster").progress, game.planet("Aster").stock["MAT"]) == near((5, 0))
    assert game.race().mass_built == 99


@pytest.mark.rule("NG-9", "NG-25", "NG-27")
def test_exactly_enough_points_are_enough(game):
    game.planet("Aster", MAT=500, population=33.3, industry=33.3)
    game.play("D Mote 1.11 0 0 0 0\nP Aster Mote")
    assert game.groups() == {1: "3 Mote at Aster"}
    assert game.planet("Aster").stock["MAT"] == near(496.67)


@pytest.mark.rule("NG-26")
def test_only_heavy_ships_get_an_allowance(game):
    game.play("D Heavy 50 0 0 49.01 0\nP Aster Heavy", tesk="P Cinder Probe")
    assert game.groups() == {1: "1 Heavy at Aster"}
    assert game.groups("Tesk") == {1: "99 Probe at Cinder"}


@pytest.mark.rule("NG-19", "NG-28", "NG-30", "NG-31")
def test_a_large_ship_takes_several_turns_and_gets_the_levels_of_its_last(game):
    game.planet("Aster", MAT=500)
    game.planet("Brine", owner="Orvani", population=500, industry=123, product="DRIVE")
    game.play("D Titan 150 0 0 0 0\nP Aster Titan")
    assert (game.planet("Aster").progress, game.planet("Aster").stock["MAT"]) == (1000, 500)
    game.play()
    assert game.race().levels.drive == near(1.0869)
    assert game.group(1).levels == Levels(1.04, 0, 0, 0)


@pytest.mark.rule("NG-140", "NG-141")
def test_changing_product_trades_progress_for_materials(game):
    game.planet("Aster", building="Fort", progress=505)
    game.planet("Cinder", building="Fort", progress=505)
    game.play("P Aster DRIVE", tesk="P Cinder Fort")
    assert game.planet("Aster").stock["MAT"] == near(50)
    assert game.race().levels.drive == near(1.2)
    assert game.groups("Tesk") == {1: "1 Fort at Cinder"}


@pytest.mark.rule("NG-141", "NG-198")
def test_keep_production_keeps_progress_and_refunds_once_a_turn():
    game = Scenario(keep_production=True)
    game.planet("Aster", building="Fort", progress=505)
    game.play("P Aster Guard\nP Aster Fort\nP Aster DRIVE")
    assert game.planet("Aster").stock["MAT"] == near(50)
    assert game.race().levels.drive == near(1 + 1505 / 5000)


@pytest.mark.rule("NG-122", "NG-123", "NG-124")
def test_an_upgrade_is_paid_from_this_turns_points(game):
    game.race().levels = Levels(2.0, 2.0, 1.0, 1.0)
    game.ships("Orvani", "4 Guard", "Aster")
    game.play("G 1\nP Aster MAT")
    assert game.group(1).levels == Levels(2, 2, 1, 0)
    assert game.planet("Aster").stock["MAT"] == near((1000 - 4 * 35) * 10)


@pytest.mark.rule("NG-123")
def test_a_component_above_the_races_level_earns_no_discount(game):
    game.race().levels = Levels(1.996, 2.0, 1.0, 1.0)
    game.ships("Orvani", "1 Guard", "Aster", levels=(2, 1, 1, 0))
    game.play("G 1\nP Aster MAT")
    assert game.planet("Aster").stock["MAT"] == near((1000 - 15) * 10)


@pytest.mark.rule("NG-124", "NG-125", "NG-127")
def test_a_counted_upgrade_goes_as_far_as_the_points_and_stops_there(game):
    game.race().levels = Levels(drive=2.0)
    game.planet("Aster", building="Fort", progress=900)
    game.ships("Orvani", "500 Probe", "Aster")
    game.play("G 1 400\nG 1 1")
    assert game.flags() == {2: "no_points"}
    game.play()
    assert (game.group(2).ships, game.group(2).levels.drive) == (400, 1.5)


@pytest.mark.rule("NG-126")
def test_an_upgrade_without_a_count_takes_only_ships_that_can_be_finished(game):
    game.race().levels = Levels(drive=2.0)
    game.planet("Aster", population=250, industry=250)
    game.ships("Orvani", "5 Raider", "Aster")
    game.play("G 1\nG 1")
    assert game.flags() == {2: "no_points"}
    assert [(g.ships, g.levels.drive) for g in game.race().groups] == [(3, 1), (2, 2)]


@pytest.mark.rule("NG-85", "NG-122")
def test_an_upgrade_needs_outdated_ships_that_stay_at_an_own_planet(game):
    game.race().levels = Levels(drive=2.0)
    game.ships("Orvani", "1 Probe", "Aster")
    game.ships("Orvani", "1 Probe", "Brine")
    game.ships("Orvani", "1 Fort", "Aster")
    game.play("G 1\nG 2\nG 3\nS 1 Dune")
    assert game.flags() == {1: "in_hyperspace", 2: "not_your_planet", 3: "up_to_date"}


@pytest.mark.rule("NG-127")
def test_an_upgraded_group_can_leave_by_route(game):
    game.race().levels = Levels(drive=2.0)
    game.ships("Orvani", "1 Freighter", "Aster")
    game.play("G 1\nR Aster EMP Dune")
    assert game.groups() == {1: "1 Freighter 14 from Dune"}
