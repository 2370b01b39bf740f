import pytest

from tests.rulesets.orion.game import WORK, Game, shipyard


def jobs(output):
    return output.farmers, output.workers, output.scientists, output.traders, output.idle


@pytest.mark.rule("OR-38", "OR-52", "OR-62", "OR-67")
def test_colonists_farm_work_research_trade_or_idle():
    output = Game().colony("E3", 5).play("jobs E3 f=1 w=1 s=1 t=1").output()

    assert (output.food, output.pp.made, output.rp, output.bc, output.idle) == (3, 3, 3, 2, 1)


@pytest.mark.rule("OR-39")
def test_scrap_and_trade_pay_for_food_then_upkeep_and_then_purchases():
    game = Game().colony("E3", 2).colony("E4", type="barren").ships("E3", *["corvette"] * 9)

    game.play("buycard 2; scrap S1")

    assert list(game.payments().items()) == [
        ("scrap", 1),
        ("trade", 4),
        ("food shipping", -1),
        ("upkeep", -2),
        ("cards bought", -2),
    ]


@pytest.mark.rule("OR-39")
def test_a_building_first_works_in_the_next_turn():
    game = Game().colony("E3", 5).money(9).knows("autofactory biosphere")

    game.play("jobs E3 f=2 w=3; build E3 autofactory; build E3 biosphere")
    assert (game.results(), game.output().pp.made, game.population()) == (["done"] * 3, 9, 5)

    assert (game.play().output().pp.made, game.population()) == (2, 6)


@pytest.mark.rule("OR-40")
def test_a_purchase_that_cannot_be_paid_costs_nothing_and_later_ones_are_tried():
    game = Game().colony("E3", 3).play("jobs E3 f=1 w=2; build E3 colony; build E3 customs")

    assert game.results() == ["done", "cannot_pay", "done"]
    assert (game.output().pp.unspent, game.leader().reserve) == (2, 0)


@pytest.mark.rule("OR-69")
@pytest.mark.parametrize(("price", "left"), [(18, 21), (19, 30)])
def test_money_can_at_most_double_a_colonys_production(price, left):
    game = Game(buildings={"customs": {"price": price}}).colony("E3", 5).money(30)

    assert game.play("jobs E3 f=2 w=3; build E3 customs").leader().reserve == left


@pytest.mark.rule("OR-68", "OR-69")
def test_fixed_production_needs_no_workers_and_can_be_doubled_too():
    game = Game().knows("fuel2").colony("E3", buildings="autofactory").money(9)

    game.play("build E3 scout x9")

    assert (game.output().pp.made, len(game.fleet()), game.leader().reserve) == (3, 3, 6)


@pytest.mark.rule("OR-41", "OR-42", "OR-43")
def test_under_blockade_a_colony_makes_only_food_and_pp_and_uses_no_money():
    game = Game().colony("E3", 4, buildings="customs lab", rare_resources=True).money(9)
    game.ships("E3", "corvette", owner=2)

    game.play("jobs E3 f=1 w=1 s=1 t=1; build E3 transport; build E3 scout; scrap E3 lab")

    output = game.output()
    assert (output.food, output.pp.made, output.rp, output.bc) == (3, 3, 0, 0)
    assert game.results() == ["done", "cannot_pay", "done", "blockaded"]


@pytest.mark.rule("OR-42", "OR-48")
def test_a_blockaded_colony_starves_beside_a_full_granary():
    game = Game().money(9).colony("E4", 3, type="barren").ships("E4", "corvette", owner=2)

    game.play("food 2 E3 E4")

    assert (game.results(), game.population("E4")) == (["blockaded"], 1)


@pytest.mark.rule("OR-43")
def test_a_blockaded_colony_exports_no_food_but_still_votes_supplies_and_gives_range():
    game = Game().money(9).bill("free_trade").colony("E4", type="barren")
    game.ships("E3", "corvette", owner=2).ships("F2", "corvette tanks")

    game.play("food 1 E3 E4; move S1 E2; vote yes")

    assert (game.results(), game.output("E4").spare_food) == (["blockaded", "done", "done"], -1)
    assert (game.view().last_vote.tallies[0].votes, game.empire().supply) == (2, 6)


@pytest.mark.rule("OR-44")
def test_everyone_eats_and_spare_food_spoils():
    game = Game().colony("E3", 2).play("jobs E3 f=2")
    assert game.output().spare_food == 4

    assert game.play("jobs E3 t=*").output().spare_food == -3


@pytest.mark.rule("OR-45", "OR-50")
@pytest.mark.parametrize(
    ("type", "plain", "with_soil"),
    [
        *[("gaia", 4, 5), ("terran", 3, 4), ("tropical", 2, 3), ("ocean", 2, 3), ("tundra", 1, 2)],
        *[("barren", 0, 1), ("hot", 0, 0), ("toxic", 0, 0), ("radioactive", 0, 0)],
    ],
)
def test_a_farmers_harvest_depends_on_the_planet(type, plain, with_soil):
    game = Game().colony("E3", type=type)

    assert game.play("jobs E3 f=1").output().food == plain
    assert game.knows("soil").play("jobs E3 f=1").output().food == with_soil


@pytest.mark.rule("OR-46")
def test_farm_buildings_need_neither_farmers_nor_soil():
    game = Game().colony("E3", type="toxic", buildings="autofarm subfarm weather")

    assert game.play().output().food == 3


@pytest.mark.rule("OR-47", "OR-50")
def test_spare_food_is_shipped_any_distance_for_one_bc_a_unit():
    game = Game().money(9).colony("C8", 2, type="hot").ships("E3", *["corvette tanks"] * 2)

    game.play("policy autofeed off; jobs C8; food 5 E3 C8; move S1 E2; move S2 E4")

    assert game.results()[2:] == ["cut_short", "done", "done"]
    assert (game.payments(), game.population("C8")) == ({"food shipping": -2}, 3)


@pytest.mark.rule("OR-48")
@pytest.mark.parametrize(("population", "left"), [(1, 1), (2, 1), (4, 1)])
def test_all_the_unfed_but_the_first_die(population, left):
    assert Game().colony("E3", population).play("jobs E3").population() == left


@pytest.mark.rule("OR-49", "OR-126")
@pytest.mark.parametrize(
    ("environment", "grown", "room"), [("hostile", 1, 4), ("normal", 2, 5), ("favourable", 3, 6)]
)
def test_a_fed_colony_grows_as_its_environment_allows(environment, grown, room):
    game = Game().colony("E3", environment=environment).play()

    assert (game.population(), game.view().colonies[0].yields.max_population) == (grown, room)
    assert game.colony("E3", room - 1, environment=environment).play().population() <= room


@pytest.mark.rule("OR-50")
def test_cloning_fails_in_a_hostile_environment_and_a_crowded_colony_keeps_its_people():
    game = Game().colony("E3", 7).colony("E4", buildings="cloning", environment="hostile")

    game.colony("E2", buildings="cloning").play()

    assert [game.population(hex) for hex in ("E3", "E4", "E2")] == [7, 1, 3]


@pytest.mark.rule("OR-48", "OR-51")
@pytest.mark.parametrize(
    ("policy", "size", "cost", "left"),
    [("off", "large", 0, 3), ("on", "large", 1, 4), ("on", "huge", 2, 5)],
)
def test_autofeed_ships_what_keeps_a_colony_alive_or_lets_it_grow(policy, size, cost, left):
    game = Game().money(9).colony("E4", 4, type="ocean", size=size)

    game.play(f"policy autofeed {policy}; jobs E4 f=1")

    assert (9 - game.leader().reserve, game.population("E4")) == (cost, left)


@pytest.mark.rule("OR-51")
def test_autofeed_goes_in_hex_order_while_money_lasts():
    game = Game().money(1).colony("F2").colony("E4", type="hot").colony("D4", type="hot")

    game.play("jobs E4; jobs D4")

    assert [game.output(hex).spare_food for hex in ("D4", "E3", "E4", "F2")] == [0, 1, -1, 2]


@pytest.mark.rule("OR-62", "OR-63")
def test_income_from_anywhere_is_spent_anywhere_and_the_rest_is_kept():
    game = Game().colony("E4", buildings="customs spaceport exchange")

    game.play("jobs E3 w=1; policy autofeed off; build E3 customs")

    assert (game.payments(), game.leader().reserve) == ({"trade": 7, "extra PP": -1}, 6)


@pytest.mark.rule("OR-64", "OR-65")
def test_ships_beyond_the_supply_limit_cost_one_bc_each():
    game = Game().colony("E3", base="fort").colonies("E2 E4").money(9)

    game.ships("E3", *["titan"] * 13).play()

    assert (game.empire().supply, game.payments()) == (11, {"upkeep": -2})
    assert Game().colony("E3", base="starbase").colony("E4", base="station").empire().supply == 9


@pytest.mark.rule("OR-66")
def test_unpaid_ships_are_disbanded_cheapest_and_newest_first():
    game = Game().money(1).ships("E3", "corvette", "corvette", "corvette", *["frigate"] * 4).play()

    assert list(game.fleet()) == ["S1", "S4", "S5", "S6", "S7"]
    assert game.leader().reserve == 0


@pytest.mark.rule("OR-66")
def test_a_new_ship_first_pays_upkeep_next_turn():
    game = shipyard().play(f"{WORK}; build E3 scout x6")

    assert "upkeep" not in game.payments()
    assert game.play().payments()["upkeep"] == -2


@pytest.mark.rule("OR-67")
@pytest.mark.parametrize(("minerals", "pp"), [("poor", 2), ("normal", 3), ("rich", 4)])
def test_a_workers_output_depends_on_minerals_and_uridium(minerals, pp):
    game = Game().colony("E3", minerals=minerals)

    assert game.play("jobs E3 w=1").output().pp.made == pp
    assert game.knows("fuel4").play("jobs E3 w=1").output().pp.made == pp + 1


@pytest.mark.rule("OR-70")
def test_pp_are_spent_where_and_when_they_are_made():
    game = Game().colony("E3", 4).colony("E4").ships("E3", "corvette")

    game.play("jobs E3 w=4; build E3 customs; build E3 scout; refit S1 scout; build E4 scout")
    assert (game.results()[1:], game.output().pp.unspent) == (["done"] * 3 + ["cannot_pay"], 6)


@pytest.mark.rule("OR-70", "OR-80")
def test_a_ship_cannot_be_built_over_two_turns():
    game, orders = Game().colony("E3", 5), "jobs E3 f=2 w=2; build E3 colony"

    assert game.play(orders).play(orders).fleet() == {}


@pytest.mark.rule("OR-71")
def test_a_colony_has_one_building_of_each_type():
    game = shipyard("lab").play(f"{WORK}; build E3 lab; build E3 customs; build E3 lab")

    assert game.results()[1:] == ["done", "done", "already_built"]


@pytest.mark.rule("OR-72", "OR-73")
def test_scrap_pays_half_the_list_price_and_what_is_scrapped_does_no_more():
    game = Game().colony("E3", buildings="lab", base="starbase").ships("C7", "destroyer colony")

    game.play("move S1 C6; scrap S1; scrap E3 lab; scrap E3 starbase")

    assert (game.payments(), game.output().rp) == ({"scrap": 4 + 3 + 5}, 0)
    assert (game.results()[0], game.state.colonies["E3"].base) == ("ship_lost", None)


@pytest.mark.rule("OR-166")
@pytest.mark.parametrize(
    ("colony", "expected"),
    [
        ({"type": "terran"}, (2, 0, 0, 2, 0)),
        ({"type": "terran", "buildings": "autofarm"}, (1, 0, 0, 3, 0)),
        ({"type": "ocean"}, (2, 0, 0, 2, 0)),
        ({"type": "tundra"}, (0, 0, 0, 4, 0)),
    ],
)
def test_without_orders_the_fewest_farm_and_the_rest_trade(colony, expected):
    assert jobs(Game().colony("E3", 4, **colony).play().output()) == expected


@pytest.mark.rule("OR-162", "OR-165")
@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("f=auto w=*", (2, 3, 0, 0, 0)),
        ("t=1 s=* f=2", (2, 0, 2, 1, 0)),
        ("w=2", (0, 2, 0, 0, 3)),
        ("f=2 w=2 s=2 t=2", (2, 2, 1, 0, 0)),
        ("f=4 w=4 s=*", (4, 1, 0, 0, 0)),
    ],
)
def test_jobs_are_shared_out_and_traders_are_cut_first(order, expected):
    assert jobs(Game().colony("E3", 5).play(f"jobs E3 {order}").output()) == expected


@pytest.mark.rule("OR-51")
def test_autofeed_saves_the_last_unit_in_a_hostile_environment():
    game = Game().money(9).colony("E4", 2, type="hot", environment="hostile").play("jobs E4")

    assert (game.payments(), game.population("E4")) == ({"food shipping": -1}, 2)
