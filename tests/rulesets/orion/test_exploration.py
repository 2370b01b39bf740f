import pytest

from tests.rulesets.orion.game import WORK, Game, shipyard

SCOUT = "corvette tanks"
OCEAN, ORDINARY = 4, 5


def expedition(*ships, turn=8):
    return Game(turn=turn).knows("fuel1").unexplored("E4").ships("E3", *ships or [SCOUT])


def found(*dice, turn=8):
    return expedition(turn=turn).play("move S1 E4", explore=dice).state.planets["E4"]


@pytest.mark.rule("OR-121")
def test_only_the_first_ship_into_a_hex_explores_it_and_stops_there():
    game = Game().knows("fuel3").unexplored("F3").ships("E3", SCOUT, SCOUT, drive=3)

    game.play("move S1 F3 G3; move S2 F3 G3", explore=[3])

    assert (game.fleet(), game.leader().explored) == ({"S1": "F3", "S2": "G3"}, ["F3"])


@pytest.mark.rule("OR-122", "OR-129")
@pytest.mark.parametrize(("die", "contents"), [(3, "empty"), (8, "asteroids")])
def test_empty_space_and_asteroids_have_no_planet(die, contents):
    state = expedition().play("move S1 E4", explore=[die]).state

    assert (state.explored["E4"], "E4" in state.planets) == (contents, False)


@pytest.mark.rule("OR-122", "OR-124", "OR-125", "OR-129")
@pytest.mark.parametrize(
    ("dice", "planet"),
    [
        ([4], "ordinary ocean, hostile"),
        ([5], "ordinary ocean"),
        ([6], "ordinary ocean"),
        ([7], "ordinary ocean, favourable"),
        ([1, 2], "ordinary terran, poor"),
        ([2, 3], "ordinary tropical, poor"),
        ([1, 4], "ordinary tropical, poor, hostile"),
        ([2, 5], "ordinary ocean, hostile"),
        ([9, 2], "ordinary barren, rich"),
        ([10, 3], "ordinary tundra, rich"),
        ([9, 4], "ordinary tundra, rich, favourable"),
        ([10, 5], "ordinary ocean, favourable"),
        ([9, 10], "ordinary ocean, rare resources"),
    ],
)
def test_the_find_and_its_event_shape_the_planet(dice, planet):
    assert found(*dice, OCEAN, ORDINARY).describe() == planet


@pytest.mark.rule("OR-123", "OR-125", "OR-126")
def test_in_stage_one_the_event_die_is_halved():
    late, early = found(9, 4, 2, 8), found(9, 4, 2, 8, turn=3)

    assert (late.describe(), late.max_population()) == ("large tropical, rich, favourable", 5)
    assert (early.describe(), early.max_population()) == ("large ocean, rich", 4)
    assert found(1, 9, OCEAN, ORDINARY, turn=6).describe() == "ordinary ocean, hostile"


@pytest.mark.rule("OR-127")
def test_low_type_rolls_are_fertile():
    types = "terran terran tropical ocean tundra barren hot toxic radioactive radioactive"

    assert [found(5, die, ORDINARY).type for die in range(1, 11)] == types.split()
    assert (found(1, 2, 1, ORDINARY).type, found(9, 2, 10, 1).type) == ("terran", "radioactive")
    assert found(5, 1, ORDINARY).max_population() == 3 + 1


@pytest.mark.rule("OR-128")
def test_the_size_roll_gives_the_room():
    rooms = [found(5, OCEAN, die).max_population() for die in range(1, 11)]

    assert rooms == [1, 2, 2, 3, 3, 3, 3, 4, 4, 5]


@pytest.mark.rule("OR-124", "OR-129")
def test_a_fleet_may_vanish_or_lose_a_ship_and_the_planet_is_charted_anyway():
    lost = expedition(SCOUT, SCOUT).play("move S1,S2 E4", explore=[1, 1, OCEAN, ORDINARY])
    hurt = expedition(SCOUT, SCOUT).play("move S1,S2 E4", explore=[1, 7, OCEAN, ORDINARY, 1])

    assert (lost.fleet(), lost.state.planets["E4"].type) == ({}, "ocean")
    assert hurt.fleet() == {"S1": "E4"}


@pytest.mark.rule("OR-124", "OR-131", "OR-161")
@pytest.mark.parametrize(
    ("reserve", "policy", "left", "ships"),
    [(11, "", 0, 2), (10, "", 10, 0), (11, "policy pirates refuse", 11, 0)],
)
def test_pirates_take_their_whole_ransom_or_the_whole_fleet(reserve, policy, left, ships):
    game = expedition(SCOUT, "destroyer").money(reserve)

    game.play(f"move S1,S2 E4; {policy}", explore=[1, 6, OCEAN, ORDINARY])

    assert (game.leader().reserve, len(game.fleet())) == (left, ships)


@pytest.mark.rule("OR-124", "OR-134")
@pytest.mark.parametrize(
    ("dice", "shots", "planet"),
    [
        ([8, OCEAN, ORDINARY, 1], 1, "ordinary ocean, natives, guarded by the serpent"),
        ([9, ORDINARY, 8], 1, "ordinary terran, hostile, guarded by the amoeba"),
        ([10, OCEAN, ORDINARY, 1], 1, "ordinary ocean, rare resources, guarded by the hydra"),
    ],
)
def test_a_monster_attacks_the_explorer_at_once(dice, shots, planet):
    game = expedition().play("move S1 E4", explore=[1, *dice], battle=[10] * shots)

    assert game.state.planets["E4"].describe() == planet
    assert (game.fleet(), game.owner("E4")) == ({}, None)


@pytest.mark.rule("OR-135")
def test_the_kind_of_monster_is_rolled():
    def monster(event, die):
        dice = [1, event, OCEAN, ORDINARY, die]
        return (
            expedition().play("move S1 E4", explore=dice, battle=[10]).state.planets["E4"].monster
        )

    ordinary = ["serpent"] * 4 + ["crystal"] * 3 + ["amoeba"] * 3
    assert [monster(8, die) for die in range(1, 11)] == ordinary
    assert [monster(10, die) for die in range(1, 11)] == ["hydra"] * 6 + ["dragon"] * 4


@pytest.mark.rule("OR-125", "OR-130")
def test_artifacts_teach_a_technology_that_this_turns_research_may_have_opened():
    game = expedition().levels(weapons=1).colony("E3", 3)
    orders = "jobs E3 s=2; research electronics; prefer lab battery2; move S1 E4"

    game.play(orders, explore=[9, 1, OCEAN, ORDINARY, 0])

    assert (game.leader().levels["weapons"], game.state.planets["E4"].artifacts) == (2, True)
    assert game.leader().subtechs[-2:] == ["battery2", "guns2"]


@pytest.mark.rule("OR-130")
def test_artifacts_never_teach_level_six():
    game = expedition().levels(weapons=5, physics=5, planetology=5, electronics=5, engineering=5)

    assert game.play("move S1 E4", explore=[9, 1, OCEAN, ORDINARY]).ending == (None, [])


@pytest.mark.rule("OR-125")
def test_rare_elements_pay_once_and_rare_resources_every_turn():
    game = expedition().play("move S1 E4", explore=[9, 6, OCEAN, ORDINARY])

    assert game.payments() == {"rare elements": 5}
    assert game.colony("E4", rare_resources=True).play().output("E4").bc == 2


@pytest.mark.rule("OR-125", "OR-132")
def test_a_derelict_is_one_free_hull_for_the_next_turn_only():
    def game():
        position = shipyard("guns1").unexplored("E4").ships("E3", SCOUT, "destroyer gun*4")
        return position.play("design x destroyer gun*4; move S1 E4", explore=[9, 7, OCEAN, 1])

    assert "build E3 x derelict" in game().view().prompts[-1].answers
    built = game().play(f"{WORK}; build E3 x x2 derelict")

    assert (built.spent(), built.results()[1]) == (4, "no_derelict")
    assert game().play().check(f"{WORK}; build E3 x derelict") == [(2, "error", "no_derelict")]


@pytest.mark.rule("OR-125", "OR-133")
def test_natives_join_at_once_on_any_world_but_a_lost_colony_is_empty():
    game = expedition().play("move S1 E4", explore=[9, 8, 10, 1])
    assert (game.owner("E4"), game.population("E4")) == (1, 2)
    assert game.state.planets["E4"].max_population() == 2

    game = expedition().play("move S1 E4", explore=[9, 9, ORDINARY])
    assert game.state.planets["E4"].describe() == "ordinary terran, hostile"
    assert game.owner("E4") is None


@pytest.mark.rule("OR-133", "OR-135")
def test_guarded_natives_join_whoever_kills_the_monster_which_stays_dead():
    game = Game().knows("fuel1").planet("E4", natives=True, monster="serpent")

    game.ships("E3", "frigate gun", level=5).play("move S1 E4", battle=[10, 1, 1]).play()

    assert (game.owner("E4"), game.state.planets["E4"].monster) == (1, None)


@pytest.mark.rule("OR-134")
def test_a_living_monster_keeps_colonists_off_and_gives_no_chase():
    game = Game().planet("E4", monster="crystal").ships("E3", "destroyer colony")

    game.play("move S1 E4", battle=[1] * 11).play()

    assert (game.owner("E4"), game.fleet(), game.battles) == (None, {"S1": "E3"}, [])
