import pytest

from tests.rulesets.orion.game import Game

SCOUT, SETTLER = "corvette tanks", "destroyer colony"


@pytest.mark.rule("OR-8")
def test_ships_never_leave_the_map():
    game = Game().knows("fuel5").ships("E2", SCOUT).play("move S1 E1")

    assert (game.results(), game.fleet()) == (["off_map"], {"S1": "E2"})


@pytest.mark.rule("OR-100", "OR-103")
def test_ships_are_grouped_freely_and_each_fleet_takes_one_activation():
    game = Game().ships("E3", *[SCOUT] * 4).play("move S1,S3 E4; move S4 E2; move S2 F2")

    assert game.fleet() == {"S1": "E4", "S2": "E3", "S3": "E4", "S4": "E2"}
    assert game.results() == ["done", "done", "no_activation"]
    game.knows("staff1").play("move S1 E3; move S3 F3; move S2 F2")
    assert game.results() == ["done"] * 3


@pytest.mark.rule("OR-102")
@pytest.mark.parametrize(
    ("orders", "reached"), [("move S1 E4; move S2 F4", "F4"), ("move S2 F4; move S1 E4", "F3")]
)
def test_fleets_move_in_the_order_written_and_a_new_colony_gives_range_at_once(orders, reached):
    game = Game().planet("E4").ships("E3", SETTLER).ships("F3", SCOUT)

    assert game.play(orders).fleet() == {"S2": reached}


@pytest.mark.rule("OR-104")
def test_a_fleet_goes_at_the_speed_of_its_slowest_ship_along_a_whole_path():
    game = Game().knows("fuel5").ships("E3", SCOUT, SCOUT, drive=3).ships("E3", SCOUT)

    game.play("move S1,S2,S3 F3 G3; move S1,S2 H3; move S1,S2 F3 G3 H3")

    assert game.results() == ["path_too_long", "broken_path", "done"]
    assert game.fleet() == {"S1": "H3", "S2": "H3", "S3": "E3"}


@pytest.mark.rule("OR-105", "OR-106", "OR-109")
@pytest.mark.parametrize(
    ("fuel", "ships", "reached"),
    [
        ("", ["corvette"], "E3"),
        ("", [SCOUT], "F3"),
        ("fuel1", [SCOUT], "G3"),
        ("fuel1", [SCOUT, "corvette"], "F3"),
        ("fuel3", ["corvette"], "H3"),
    ],
)
def test_a_fleet_stops_before_the_first_hex_beyond_any_ships_range(fuel, ships, reached):
    game = Game().knows(fuel).ships("E3", *ships, drive=3)

    assert game.play(f"move {','.join(game.fleet())} F3 G3 H3").fleet()["S1"] == reached


@pytest.mark.rule("OR-109")
def test_a_ship_moves_once_from_its_fleets_hex_and_a_failed_order_uses_no_activation():
    game = Game().ships("E3", SCOUT, SCOUT).ships("E4", SCOUT)

    game.play("move S3 F4; move S1,S3 F3; move S1 E2; move S1 F2; move S2 F2")

    assert game.results() == ["out_of_range", "not_together", "done", "already_moved", "done"]


@pytest.mark.rule("OR-106", "OR-110")
def test_a_colony_ship_goes_one_hex_further_to_a_planet_it_may_settle():
    def game():
        position = Game().planet("E4").planet("E2", "toxic").planet("F2").unexplored("F3")
        return position.colony("D4", owner=2).ships("E3", SETTLER, "corvette")

    assert game().play("move S1 E4").owner("E4") == 1
    assert game().play("move S1 F3", explore=[3]).fleet()["S1"] == "F3"
    barred = "forbid F2; move S1 F2; move S1 E2; move S1 D3; move S1 D4; move S1,S2 E4"
    assert game().play(barred).results()[1:] == ["out_of_range"] * 5


@pytest.mark.rule("OR-110")
def test_the_colony_ships_bonus_adds_to_tanks_and_goes_by_the_last_report():
    game = Game().planet("G3").ships("E3", "cruiser colony tanks", drive=1).treaty("pact")
    game.ships("G3", SETTLER, owner=2).state.chair = 2

    assert (game.play("move S1 F3 G3").owner("G3"), game.fleet()) == (2, {"S1": "G3"})


@pytest.mark.rule("OR-111")
def test_a_stranded_ship_is_unharmed_and_can_only_head_home():
    game = Game().ships("H3", "corvette").play("move S1 H2")

    assert (game.results(), game.fleet()) == (["out_of_range"], {"S1": "H3"})
    assert game.play("move S1 G3").fleet() == {"S1": "G3"}


@pytest.mark.rule("OR-112")
def test_asteroids_end_a_move():
    game = Game().knows("fuel3").ships("E3", SCOUT, drive=3)
    game.state.explored["G3"] = "asteroids"

    assert game.play("move S1 F3 G3 H3").fleet() == {"S1": "G3"}


@pytest.mark.rule("OR-107", "OR-112")
def test_a_battle_ends_a_move_but_leaving_an_enemy_starts_none():
    game = Game().knows("fuel3").ships("E3", "frigate gun", drive=3)
    game.ships("E3", "frigate gun", owner=2).ships("G3", "corvette", owner=2)

    game.play("move S1 F3 G3 H3", battle=[10])

    assert (game.fleet(), [battle.hex for battle in game.battles]) == ({"S1": "G3"}, ["G3"])


def two_colonies():
    """E3 is full, so that nobody is born there, and E4 has room for four and cannot grow."""
    return Game().money(20).colony("E3", 5).colony("E4", size="huge", environment="hostile")


@pytest.mark.rule("OR-113")
def test_a_transfer_costs_two_bc_a_head_and_one_activation():
    game = two_colonies().ships("E3", SCOUT, SCOUT)

    game.play("jobs E3 f=2; transfer 3 E3 E4; move S1 E2; move S2 E2")

    assert (game.population("E3"), game.population("E4")) == (2, 4)
    assert (game.payments(), game.results()[2:]) == ({"transfers": -6}, ["done", "no_activation"])


@pytest.mark.rule("OR-114", "OR-117")
@pytest.mark.parametrize(
    ("jobs", "reserve", "there", "sent"),
    [("f=2 w=2", 20, 1, 1), ("f=2", 5, 1, 2), ("f=2", 20, 4, 1), ("f=2 w=3", 20, 1, 0)],
)
def test_a_transfer_is_cut_to_the_idle_the_money_and_the_room(jobs, reserve, there, sent):
    game = two_colonies().money(reserve)
    game.state.colonies["E4"].population = there

    assert game.play(f"jobs E3 {jobs}; transfer 9 E3 E4").population() == 5 - sent


@pytest.mark.rule("OR-114", "OR-117")
def test_the_newborn_may_go_as_far_as_a_new_ship_but_nobody_travels_twice():
    game = Game().money(20).colony("G3", environment="hostile")
    assert game.check("transfer 1 E3 G3") == [(1, "error", "too_far")]

    game.knows("drive1").play("transfer 1 E3 G3; transfer 1 G3 E3")

    assert (game.results(), game.population("G3")) == (["done", "nobody_sent"], 2)


@pytest.mark.rule("OR-115", "OR-117")
@pytest.mark.parametrize("hex", ["E3", "E4"])
def test_a_blockade_that_has_just_arrived_stops_a_transfer(hex):
    game = two_colonies().knows("fuel5", 2).ships("F3", "corvette", owner=2)
    game.state.chair = 2

    assert game.play("jobs E3 f=2; transfer 1 E3 E4", f"move S1 {hex}").results()[1] == "blockaded"


@pytest.mark.rule("OR-116", "OR-118")
def test_an_emptied_colony_is_lost_with_its_works_unless_others_move_in():
    def game():
        return two_colonies().colony("E2", buildings="lab", base="starbase").colony("F2")

    refilled = game().play("jobs E2; transfer 9 E2 F2; jobs E3 f=2; transfer 1 E3 E2")
    assert (refilled.population("E2"), refilled.state.colonies["E2"].buildings) == (1, ["lab"])

    emptied = game().ships("E3", SETTLER).play("jobs E2; transfer 9 E2 F2")
    assert emptied.owner("E2") is None
    colony = emptied.play("move S1 E2").state.colonies["E2"]
    assert (colony.buildings, colony.base) == ([], None)


@pytest.mark.rule("OR-119", "OR-120")
def test_the_lowest_colony_ship_becomes_a_colony_of_one_where_its_move_ends():
    game = Game().knows("fuel1").planet("F3").planet("G3").ships("E3", SETTLER, SETTLER, drive=1)

    game.play("move S2,S1 F3 G3")

    assert (game.owner("F3"), game.population("G3"), game.fleet()) == (None, 1, {"S2": "G3"})


@pytest.mark.rule("OR-119", "OR-120", "OR-161", "OR-164")
def test_a_ban_holds_until_lifted_and_then_a_waiting_ship_settles_without_an_order():
    game = Game().knows("fuel1").planet("E4").ships("E3", SETTLER)

    assert game.play("move S1 E4; forbid E4").play().owner("E4") is None
    assert game.play("allow E4").owner("E4") == 1


@pytest.mark.rule("OR-120", "OR-76")
@pytest.mark.parametrize(
    ("type", "level"),
    [
        *[("gaia", 0), ("terran", 0), ("tropical", 0), ("ocean", 0), ("tundra", 0)],
        *[("barren", 1), ("hot", 2), ("toxic", 3), ("radioactive", 4)],
    ],
)
def test_harsh_worlds_need_habitat(type, level):
    game = Game().planet("E4", type).ships("E4", SETTLER)
    for known in range(1, level + 1):
        assert game.play().owner("E4") is None
        game.knows(f"habitat{known}")

    assert game.play().owner("E4") == 1


@pytest.mark.rule("OR-120")
def test_nobody_settles_beside_an_enemy_or_after_withdrawing():
    game = Game().knows("fuel3").planet("E4").ships("E4", SETTLER).ships("E4", SCOUT, owner=2)
    assert game.play().owner("E4") is None

    game = Game().knows("fuel3").planet("E4").ships("E4", SETTLER).ships("F4", SCOUT, owner=2)
    assert (game.play("move S1 F4").fleet(), game.owner("E4")) == ({"S1": "E4"}, None)


@pytest.mark.rule("OR-111")
def test_a_ship_in_range_cannot_leave_it_even_for_another_colony():
    game = Game().colony("H3").ships("E3", "corvette").play("move S1 F3")

    assert game.results() == ["out_of_range"]
