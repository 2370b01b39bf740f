import pytest

from tests.rulesets.galaxy2.galaxy import DONE, VOID, Galaxy


def total(roll):
    return [roll // 2, roll - roll // 2]


@pytest.mark.rule("G2-34", "G2-22")
def test_each_building_allows_one_operation_of_its_kind():
    galaxy = Galaxy().planet("Red.Far", 3, "lab blackops observatory").give("red", S=50)
    galaxy.claim("Red.A").claim("Red.B")

    galaxy.play(
        red="explore; colonise A; research B2; recon seat Blue; explore;"
        "explore; colonise B; research D2; recon seat Blue",
        dice=VOID * 2,
    )

    assert galaxy.codes("red") == [DONE] * 5 + ["no_building"] * 4


@pytest.mark.rule("G2-35")
def test_a_building_counts_only_while_it_stands_and_a_name_only_if_a_planet_is_found():
    galaxy = Galaxy().planet("Red.Far", 2, "observatory observatory")

    galaxy.play(red="explore Hope; explore Hope; migrate 1 Far Home; explore", dice=VOID * 2)

    assert galaxy.codes("red") == [DONE, DONE, DONE, "no_building"]


@pytest.mark.rule("G2-36")
@pytest.mark.parametrize(("roll", "science"), [(2, 15), (3, 11), (4, 8), (5, 6), (6, 5), (7, 0)])
def test_low_rolls_find_science(roll, science):
    view = Galaxy().play(red="explore", dice=total(roll)).view("red")

    assert (view.empires[0].science, view.claims) == (5 + science, [])


@pytest.mark.rule("G2-36")
def test_high_rolls_find_a_planet_and_roll_for_its_resource():
    def find(first, second):
        galaxy = Galaxy().play(red="explore", dice=total(first) + total(second))
        return galaxy["Red.P1"]

    types = " ".join(find(roll, 7).type for roll in range(8, 13))
    resources = " ".join(find(8, roll).resource or "none" for roll in range(2, 13))

    assert types == "desert ice ash jungle fertile"
    assert resources == (
        "Antimatter Plutonium Crystals Plasma Gold none Titanium Diamonds Uranium Mercury Omega"
    )


@pytest.mark.rule("G2-37", "G2-26")
def test_colonising_is_free_and_brings_the_resource():
    galaxy = Galaxy().claim("Red.Frost", "ice", "Gold")
    assert galaxy.resources("red") == []

    galaxy.play(red="colonise Blue.Home; colonize Frost")

    assert galaxy.codes("red") == ["no_such_claim", DONE]
    assert (galaxy["Red.Frost"].population, galaxy.improvements("Red.Frost")) == (0, "")
    assert (galaxy.resources("red"), galaxy.stocks("red")) == (["Gold"], "7F 7E 6M 5S")


@pytest.mark.rule("G2-38", "G2-39")
def test_migration_costs_only_energy_and_may_empty_a_planet():
    galaxy = Galaxy().planet("Red.Far", 3).govern("red", "democracy")

    galaxy.play(
        red="migrate 4 Far Home; migrate 2 Far Home; migrate 1 Far Home; migrate 5 Home Far"
    )

    assert galaxy.codes("red") == ["too_few_people", DONE, DONE, "not_enough_energy"]
    assert [planet.population for planet in galaxy.view("red").planets] == [0, 13]
    assert galaxy.stocks("red") == "7F 4E 6M 5S"


@pytest.mark.rule("G2-40")
def test_a_planet_grows_once_a_turn_for_three_food():
    galaxy = Galaxy().planet("Red.A").planet("Red.B").play(red="grow A; grow A; grow Home; grow B")

    assert galaxy.codes("red") == [DONE, "already_grown", DONE, "not_enough_food"]
    assert (galaxy["Red.A"].population, galaxy.stocks("red")) == (1, "1F 7E 6M 5S")


@pytest.mark.rule("G2-41")
def test_research_goes_in_order_and_costs_science():
    galaxy = Galaxy().improve("Red.Home", "lab lab")

    galaxy.play(red="research B1; research B3; research B2; research D2")

    assert galaxy.codes("red") == [
        "already_known",
        "missing_prerequisite",
        DONE,
        "not_enough_science",
    ]
    assert galaxy.view("red").empires[0].technologies == ["A1", "B2", "C1", "D1"]


@pytest.mark.rule("G2-42", "G2-27")
def test_six_copies_of_any_resource_make_two_levels_free():
    galaxy = Galaxy().improve("Red.Home", "lab lab").give("red", S=0)
    for name in "ABCDEF":
        galaxy.planet(f"Red.{name}", resource="Crystals")

    empire = galaxy.play(red="research B2; research B3").view("red").empires[0]

    assert (empire.science, empire.technologies[1]) == (0, "B3")


@pytest.mark.rule("G2-44")
def test_unused_observatories_explore_and_planets_grow_in_id_order():
    galaxy = Galaxy().planet("Red.a").planet("Red.B").planet("Red.Z").give("red", F=9)
    galaxy.improve("Red.Home", "observatory observatory")

    galaxy.play(
        red="set autoexplore on; set autogrow -; explore; grow a", dice=[*VOID, 1, 1, *VOID]
    )

    assert [planet.population for planet in galaxy.view("red").planets] == [1, 1, 11, 0]
    assert galaxy.stocks("red") == "1F 6E 6M 20S"


@pytest.mark.rule("G2-44", "G2-53")
def test_automatic_exploration_stops_when_the_fee_cannot_be_paid():
    galaxy = Galaxy().govern("red", "bureaucracy").give("red", E=1)

    galaxy.play(red="set autoexplore on; collect Home 1F", dice=VOID)

    assert galaxy.events("red").count("explored") == 1


def with_claims(count, factions="Red Blue Green"):
    galaxy = Galaxy(factions)
    for number in range(count):
        galaxy.claim(f"Red.C{number}")
    return galaxy


@pytest.mark.rule("G2-45", "G2-46", "G2-132")
@pytest.mark.parametrize(
    ("claims", "green", "closed"),
    [(27, "", False), (28, "", True), (18, "resign", False), (19, "resign", True)],
)
def test_exploration_closes_above_ten_planets_for_each_seat_playing(claims, green, closed):
    galaxy = with_claims(claims).on_turn(14).play(green=green)

    assert galaxy.view("public").exploration_closed == closed


@pytest.mark.rule("G2-45", "G2-46")
def test_the_cap_is_tested_only_at_a_status_report():
    galaxy = with_claims(40).on_turn(6).play().play(red="explore Late", dice=[6, 6, *VOID])
    assert galaxy["Red.Late"]

    galaxy.play(red="explore Never", blue="explore", dice=[1, 1, 6, 6])
    assert (galaxy["Red.Never"], galaxy.stocks("blue")[-3:]) == (None, "20S")

    assert galaxy.play(red="resign").view("public").exploration_closed
    assert not galaxy.on_turn(14).play().view("public").exploration_closed
