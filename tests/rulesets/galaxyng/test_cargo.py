import pytest

near = pytest.approx


@pytest.mark.rule("NG-133")
def test_ships_load_an_amount_or_fill_up_at_anyones_planet(game):
    game.planet("Cinder", MAT=100)
    game.ships("Orvani", "3 Freighter", "Cinder")
    game.play("L 1 MAT AMOUNT 5\nL 1 MAT 1")
    assert game.groups() == {
        1: "2 Freighter with 5 MAT at Cinder",
        2: "1 Freighter with 20 MAT at Cinder",
    }
    assert game.planet("Cinder").stock["MAT"] == 70


@pytest.mark.rule("NG-134")
@pytest.mark.parametrize(("amount", "flags"), [("", {}), ("AMOUNT 5", {1: "noted short_stock"})])
def test_a_small_stockpile_is_shared_equally(game, amount, flags):
    game.planet("Aster", MAT=10)
    game.ships("Orvani", "4 Freighter", "Aster")
    game.play(f"L 1 MAT {amount}")
    assert (game.groups(), game.flags()) == ({1: "4 Freighter with 2.5 MAT at Aster"}, flags)


@pytest.mark.rule("NG-35", "NG-135", "NG-136")
@pytest.mark.parametrize(
    ("order", "code"),
    [
        ("L 2 MAT", "no_hold"),
        ("L 3 MAT", "other_cargo"),
        ("L 4 MAT", "in_hyperspace"),
        ("L 1 MAT AMOUNT 20.1", "no_room"),
        ("L 1 MAT AMOUNT 0.009", "amount_too_small"),
        ("L 1 CAP", "no_stock"),
        ("L 1 MAT 1 ALL", "malformed_order"),
        ("L 1 MAT AMOUNT", "malformed_order"),
        ("U 3 ALL", "malformed_order"),
    ],
)
def test_loading_is_refused(game, order, code):
    game.planet("Aster", MAT=100, CAP=0.009)
    game.ships("Orvani", "2 Freighter", "Aster")
    game.ships("Orvani", "1 Probe", "Aster")
    game.ships("Orvani", "1 Freighter", "Aster", COL=1)
    game.ships("Orvani", "1 Freighter", "Aster", to="Dune", distance=20)
    game.play(order)
    assert (game.flags(), game.planet("Aster").stock["MAT"]) == ({1: code}, 100)


@pytest.mark.rule("NG-107")
def test_loading_takes_a_count_of_zero_but_no_negative_one(game):
    game.planet("Aster", MAT=100)
    game.ships("Orvani", "2 Freighter", "Aster")
    game.play("L 1 MAT -1\nL 1 MAT 0\nU 1 -1\nU 1 0 AMOUNT 5")
    assert list(game.flags()) == [1, 3]
    assert game.groups() == {1: "2 Freighter with 15 MAT at Aster"}


@pytest.mark.rule("NG-57", "NG-147", "NG-148")
def test_goods_are_unloaded_onto_any_planet_without_settling_it(game):
    game.ships("Orvani", "2 Freighter", "Brine", CAP=10)
    game.play("U 1 AMOUNT 0.001\nU 1 AMOUNT 4\nU 1 AMOUNT 7\nU 1")
    assert game.flags() == {1: "amount_too_small", 3: "noted short_load", 4: "no_cargo"}
    assert (game.planet("Brine").owner, game.planet("Brine").stock["CAP"]) == (None, 20)


@pytest.mark.rule("NG-15", "NG-58")
def test_colonists_fill_a_foreign_planet_and_put_its_capital_to_work(game):
    game.planet("Cinder", population=920, industry=920, CAP=100, product="MAT")
    game.ships("Orvani", "1 Freighter", "Cinder", COL=15)
    game.play("U 1")
    assert game.planet("Cinder").stock == near({"CAP": 20, "MAT": 10_000, "COL": 5 + 10})


@pytest.mark.rule("NG-18", "NG-59", "NG-91", "NG-92")
def test_a_colony_founded_by_order_starts_a_turn_before_one_founded_on_arrival(game):
    game.ships("Orvani", "1 Freighter", "Brine", COL=10)
    game.ships("Orvani", "1 Freighter", "Aster", to="Dune", distance=1, COL=10)
    game.play("U 1\nO AutoUnload")
    brine, dune = game.planet("Brine"), game.planet("Dune")
    assert (brine.owner, brine.population, brine.industry) == near((1, 86.4, 20 / 5.5))
    assert (dune.owner, dune.population, dune.industry, dune.product) == (1, 80, 0, "CAP")


@pytest.mark.rule("NG-60")
def test_a_trace_of_cargo_is_lost(game):
    game.ships("Orvani", "1 Hauler", "Brine", MAT=1)
    game.play("U 1 AMOUNT 0.995")
    assert (game.groups(), game.planet("Brine").stock["MAT"]) == ({1: "1 Hauler at Brine"}, 0.995)


@pytest.mark.rule("NG-61")
def test_auto_unload_empties_even_fresh_loads_but_not_at_foreign_planets(game):
    game.planet("Aster", MAT=5)
    game.ships("Orvani", "1 Freighter", "Aster", fleet="Claw")
    game.ships("Orvani", "1 Freighter", "Cinder", MAT=5)
    game.play("O AutoUnload\nL 1 MAT")
    assert [group.load for group in game.race().groups] == [0, 5]


@pytest.mark.rule("NG-62")
def test_the_earlier_race_wins_a_free_planet(game):
    game.ships("Orvani", "1 Hauler", "Brine", COL=1)
    game.ships("Tesk", "1 Hauler", "Brine", COL=1)
    game.play("O AutoUnload", tesk="O AutoUnload")
    assert game.planet("Brine").owner == 1
    assert game.groups("Tesk") == {1: "1 Hauler with 1 COL at Brine"}


@pytest.mark.rule("NG-63", "NG-143")
def test_a_planet_has_one_route_of_each_kind(game):
    game.play("R Aster COL Dune\nR Aster COL Ember\nR Aster EMP Dune\nR Aster MAT Dune")
    game.play("R Aster MAT\nR Cinder MAT Dune")
    assert game.flags() == {2: "not_your_planet"}
    assert game.planet("Aster").routes == {"COL": 5, "EMP": 4}


@pytest.mark.rule("NG-64", "NG-69")
def test_a_route_uses_only_the_owners_free_transports(game):
    game.design("Orvani", "Shed", 0, 0, 0, 0, 5)
    for ships in ("1 Probe", "1 Shed", "1 Hauler"):
        game.ships("Orvani", ships, "Aster")
    game.ships("Orvani", "1 Hauler", "Aster", fleet="Claw")
    game.ships("Tesk", "1 Hauler", "Aster")
    game.play("R Aster EMP Ember")
    assert [group.in_hyperspace for group in game.game.groups()] == [0, 0, 1, 0, 0]


@pytest.mark.rule("NG-65", "NG-66", "NG-67")
def test_routes_take_only_the_ships_they_need_colonists_first(game):
    game.planet("Aster", COL=30, CAP=20, MAT=500)
    game.ships("Orvani", "5 Freighter", "Aster")
    game.play("R Aster MAT Frost\nR Aster CAP Ember\nR Aster COL Dune\nR Aster EMP Cinder")
    assert game.groups() == {
        1: "2 Freighter with 15 COL 25.43 from Dune",
        2: "1 Freighter with 20 CAP 96 from Ember",
        3: "2 Freighter with 20 MAT 176 from Frost",
    }


@pytest.mark.rule("NG-68")
def test_a_route_sends_laden_ships_as_they_are(game):
    game.planet("Aster", MAT=500)
    game.ships("Orvani", "1 Freighter", "Aster", MAT=12)
    game.ships("Orvani", "1 Freighter", "Aster", CAP=12)
    game.play("R Aster MAT Dune")
    assert game.groups() == {
        1: "1 Freighter with 12 MAT 25 from Dune",
        2: "1 Freighter with 12 CAP at Aster",
    }


@pytest.mark.rule("NG-70")
def test_a_route_unloads_its_cargo_at_its_end_wherever_that_came_from(game):
    game.ships("Orvani", "1 Freighter", "Cinder", MAT=12)
    game.ships("Orvani", "1 Freighter", "Cinder", CAP=12)
    game.play("R Aster MAT Cinder")
    assert [group.load for group in game.race().groups] == [0, 12]
    assert game.planet("Cinder").stock["MAT"] == 12


@pytest.mark.rule("NG-66")
def test_a_route_sends_nothing_from_an_empty_stockpile(game):
    game.ships("Orvani", "2 Hauler", "Aster")
    game.play("R Aster MAT Dune")
    assert game.groups() == {1: "2 Hauler at Aster"}
