import pytest

from tests.rulesets.galaxy2.galaxy import DONE, Galaxy


def harvest(galaxy, id):
    planet = next(planet for planet in galaxy.view("red").planets if planet.id == id)
    return planet.food, planet.energy, planet.minerals


@pytest.mark.rule("G2-17")
def test_a_planet_yields_its_population_less_its_improvements_and_stocks_carry_over():
    galaxy = Galaxy().planet("Red.Frost", 9, "lab guns", "ice").give("red", E=1000)

    assert galaxy.play().play().stocks("red") == "9F 1018E 7M 5S"


@pytest.mark.rule("G2-18", "G2-22", "G2-23")
@pytest.mark.parametrize(
    ("type", "has", "collected"),
    [
        ("desert", "", (0, 0, 0)),
        ("jungle", "", (6, 0, 0)),
        ("ice", "", (0, 6, 0)),
        ("ash", "", (0, 0, 6)),
        ("fertile", "", (2, 2, 2)),
        ("desert", "biosphere", (5, 0, 0)),
        ("desert", "reactor", (0, 5, 0)),
        ("ice", "factory factory", (0, 2, 2)),
    ],
)
def test_a_planet_collects_the_kinds_of_its_type_and_its_producers(type, has, collected):
    assert harvest(Galaxy().planet("Red.Far", 6, has, type), "Red.Far") == collected


@pytest.mark.rule("G2-19")
@pytest.mark.parametrize(
    ("weights", "collected"), [("9F 3E 1M", (0, 6, 2)), ("1F", (0, 4, 4)), ("0E 5M", (0, 0, 8))]
)
def test_weights_for_kinds_that_a_planet_lacks_are_ignored(weights, collected):
    galaxy = Galaxy().planet("Red.Far", 9, "factory", "ice").play(red=f"collect Far {weights}")

    assert harvest(galaxy, "Red.Far") == collected


@pytest.mark.rule("G2-20")
def test_a_planet_builds_one_free_improvement_instead_of_collecting():
    galaxy = Galaxy().play(red="build Home colony; build Home lab")

    assert galaxy.codes("red") == [DONE, "already_built"]
    assert galaxy.improvements("Red.Home").endswith("colony colony")
    assert galaxy.stocks("red") == "5F 5E 5M 5S"


@pytest.mark.rule("G2-20")
def test_improvements_never_outnumber_the_population():
    galaxy = Galaxy().planet("Red.Far", 1).play(red="build Far lab").play(red="build Far lab")

    assert galaxy.codes("red") == ["no_room"]


@pytest.mark.rule("G2-21")
def test_other_planets_pay_for_a_build_but_a_failed_builder_collects_too_late():
    def attempt(miners):
        galaxy = Galaxy().govern("red", "warrior").give("red", M=0)
        galaxy.planet("Red.Mine", miners, type="ash")
        galaxy.play(red="collect Home 1M; build Home factory")
        return galaxy.codes("red")[1], galaxy.stocks("red")

    assert attempt(miners=3) == (DONE, "5F 5E 0M 5S")
    assert attempt(miners=2) == ("not_enough_minerals", "5F 5E 7M 5S")


@pytest.mark.rule("G2-21", "G2-57", "G2-22")
@pytest.mark.parametrize(("base", "upgrades"), [("barracks", "A1 B1"), ("starbase", "C1 D1")])
def test_a_base_raises_a_force_of_one_that_can_act_at_once(base, upgrades):
    galaxy = Galaxy().planet("Red.Far", 1).play(red=f"build Far {base} New; recruit New 2")

    assert galaxy.describe("Red.New") == f"green 3 {upgrades} at Red.Far"
    assert galaxy["Red.New"].homeworld == "Red.Far"


@pytest.mark.rule("G2-24", "G2-25")
def test_demolition_is_free_and_takes_the_newest_of_its_kind():
    galaxy = Galaxy().planet("Red.Far", 3, "lab guns lab")

    galaxy.play(red="demolish Far lab; demolish Far shield")

    assert galaxy.codes("red") == [DONE, "no_such_improvement"]
    assert (galaxy.improvements("Red.Far"), galaxy.stocks("red")) == ("lab guns", "7F 7E 6M 5S")


@pytest.mark.rule("G2-25")
@pytest.mark.parametrize(("named", "unsupported"), [("", "Red.Guard"), ("Army", "Red.Army")])
def test_demolishing_a_base_can_name_its_force(named, unsupported):
    galaxy = Galaxy().army("Red.Guard").play(red=f"demolish Home barracks {named}")

    assert [f.id for f in galaxy.view("red").forces if not f.supported] == [unsupported]


@pytest.mark.rule("G2-24", "G2-25")
@pytest.mark.parametrize(
    ("scrap", "left"), [("-", "lab guns"), ("colony lab", "guns shield"), ("guns", "lab lab")]
)
def test_a_shrinking_planet_loses_what_its_scrap_list_names_then_the_newest(scrap, left):
    galaxy = Galaxy().planet("Red.Far", 5, "lab guns lab shield fortress")

    galaxy.play(red=f"scrap Far {scrap}; migrate 3 Far Home")

    assert galaxy.improvements("Red.Far") == left


@pytest.mark.rule("G2-59", "G2-60")
def test_an_unsupported_army_stops_collection_where_its_fleet_is_but_not_building():
    galaxy = Galaxy().planet("Red.Far", 4, type="ice").fleet("Red.Fleet", at="Red.Far")
    galaxy.army("Red.Army", at="Red.Fleet").play(red="demolish Home barracks")
    assert galaxy.stocks("red") == "7F 7E 7M 5S"

    assert galaxy.play(red="build Far lab").codes("red") == [DONE]


@pytest.mark.rule("G2-60")
def test_an_unsupported_force_does_not_stop_a_foreign_planet():
    galaxy = Galaxy().fleet("Red.Fleet", at="Blue.Home").play(red="demolish Home starbase")

    assert galaxy.stocks("blue") == "7F 7E 6M 5S"


@pytest.mark.rule("G2-59", "G2-60")
def test_a_new_base_for_an_old_force_raises_none_and_becomes_its_homeworld():
    galaxy = Galaxy().planet("Red.Far", 2)

    galaxy.play(
        red="demolish Home barracks; build Far starbase for Fleet; build Far starbase for Army;"
        "build Far lab for Army; build Far barracks for Army"
    )

    assert galaxy.codes("red") == [DONE, "has_base", "no_such_force", "not_a_base", DONE]
    assert [(f.id, f.homeworld, f.supported) for f in galaxy.view("red").forces] == [
        ("Red.Army", "Red.Far", True),
        ("Red.Fleet", "Red.Home", True),
    ]


@pytest.mark.rule("G2-59", "G2-60")
def test_only_an_unsupported_force_with_nobody_aboard_disbands():
    galaxy = Galaxy().army("Red.Army", at="Red.Fleet")

    galaxy.play(
        red="disband Army; demolish Home starbase; disband Fleet;"
        "demolish Home barracks; disband Army; disband Fleet"
    )

    assert galaxy.codes("red") == ["has_base", DONE, "army_aboard", DONE, DONE, DONE]
    assert galaxy.view("red").forces == []
