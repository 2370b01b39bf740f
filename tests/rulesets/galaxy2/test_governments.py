import pytest

from tests.rulesets.galaxy2.galaxy import DONE, VOID, Galaxy, outpost


@pytest.mark.rule("G2-47", "G2-48")
def test_changing_government_costs_one_energy_a_planet_once_a_turn():
    galaxy = Galaxy().planet("Red.A").planet("Red.B").claim("Red.C")

    galaxy.play(red="government council; government warrior; government utopia")

    assert galaxy.codes("red") == ["same_government", DONE, "already_changed"]
    assert (galaxy.seat("red").government, galaxy.stocks("red")) == ("warrior", "7F 4E 6M 5S")


@pytest.mark.rule("G2-47", "G2-22")
def test_changing_government_needs_a_capital():
    galaxy = Galaxy().play(red="demolish Home capital; government hive")

    assert galaxy.codes("red") == [DONE, "no_building"]


@pytest.mark.rule("G2-48")
def test_a_new_government_rules_expansion_but_not_that_turns_collection():
    galaxy = Galaxy().play(
        red="explore; explore; government bureaucracy",
        blue="government utopia; build Home lab",
        dice=VOID * 2,
    )

    assert galaxy.codes("red") == [DONE] * 3
    assert galaxy.stocks("blue") == "5F 4E 5M 5S"


@pytest.mark.rule("G2-48", "G2-49", "G2-54", "G2-55")
@pytest.mark.parametrize(
    ("government", "strength"), [("council", 10), ("warrior", 13), ("utopia", 7)]
)
def test_a_battle_uses_the_government_in_force_when_it_is_fought(government, strength):
    galaxy = Galaxy().play(red="attack Fleet Blue.Home", blue=f"government {government}")

    [clash] = galaxy.play(red="government warrior").state.battles[0].columns

    assert (clash.attacker.strength, clash.defender.strength) == (10, strength)


@pytest.mark.rule("G2-50")
def test_a_democracy_needs_no_unique_resource():
    galaxy = Galaxy().govern("red", "democracy").teach("red", "B2")

    assert galaxy.play(red="upgrade Army B2", dice=[5])["Red.Army"].supports == ["B1", "B2"]


@pytest.mark.rule("G2-50", "G2-51")
@pytest.mark.parametrize(
    ("order", "again"),
    [
        *((o, "no_building") for o in ("explore", "colonise A", "research B2", "recon seat Blue")),
        *((o, "already_acted") for o in ("recruit Army 1", "upgrade Army A2", "move Army Home")),
        *(
            (o, "already_acted")
            for o in ("attack Fleet Blue.Home", "invade Army", "blockade Fleet")
        ),
    ],
)
def test_a_veto_spends_the_operation_and_nothing_else(order, again):
    def democracy():
        galaxy = outpost().govern("red", "democracy").claim("Red.A").teach("red", "A2")
        return galaxy.improve("Red.Home", "lab blackops")

    vetoed, idle = democracy().play(red=f"{order}; {order}", dice=[6]), democracy().play()

    assert vetoed.codes("red") == ["vetoed", again]
    assert vetoed.view("master") == idle.view("master")


@pytest.mark.rule("G2-50", "G2-51")
def test_growing_building_answering_and_keeping_a_blockade_need_no_vote():
    galaxy = outpost().play(red="blockade Fleet", blue="attack Fleet Red.Home")
    galaxy.fleet("Red.Guard").play(blue="attack Fleet Red.Home").govern("red", "democracy")

    galaxy.play(red="grow Home; build Home lab; defend Blue.Fleet; blockade Fleet")

    assert (galaxy.codes("red"), galaxy["Blue.Post"].population) == ([DONE] * 4, 2)


@pytest.mark.rule("G2-52")
def test_a_hive_minds_forces_do_one_operation_of_every_type():
    galaxy = Galaxy().govern("red", "hive").planet("Blue.Post", 5).planet("Red.Far")

    galaxy.play(
        red="recruit Fleet 1; upgrade Fleet D1; move Fleet Far; attack Fleet Blue.Post;"
        "blockade Fleet; move Army Fleet; invade Army; recruit Fleet 1"
    )

    assert galaxy.codes("red") == [DONE] * 7 + ["already_acted"]


@pytest.mark.rule("G2-52")
@pytest.mark.parametrize("hive", ["red", "blue"])
@pytest.mark.parametrize(
    ("item", "code"),
    [("1F 1E 1M", DONE), *((i, "hive_mind") for i in ("tech:B2", "claim:Red.A", "loan:Gold"))],
)
def test_a_hive_mind_trades_only_food_energy_and_minerals(hive, item, code):
    galaxy = Galaxy().teach("red", "B2").claim("Red.A").planet("Red.B", resource="Gold")
    galaxy.govern(hive, "hive")

    galaxy.play(red=f"trade Blue give {item} get -", blue=f"trade Red give - get {item}")

    assert galaxy.codes(hive) == [code]


@pytest.mark.rule("G2-53")
def test_a_bureaucracy_works_each_building_twice_for_a_fee():
    galaxy = Galaxy().govern("red", "bureaucracy").claim("Red.A").improve("Red.Home", "blackops")

    galaxy.play(
        red="explore; explore; explore; colonise A; recon seat Blue; grow A; grow A", dice=VOID * 2
    )

    assert galaxy.codes("red") == [DONE, DONE, "no_building", DONE, DONE, DONE, "already_grown"]
    assert galaxy.stocks("red") == "4F 2E 6M 5S"


@pytest.mark.rule("G2-54")
@pytest.mark.parametrize(
    ("kind", "left"), [("factory", 2), ("reactor", 2), ("biosphere", 2), ("lab", 5)]
)
def test_a_warrior_state_pays_for_producers(kind, left):
    galaxy = Galaxy().govern("red", "warrior").play(red=f"build Home {kind}")

    assert galaxy.stocks("red") == f"5F 5E {left}M 5S"


@pytest.mark.rule("G2-55", "G2-56", "G2-21")
def test_a_utopia_collects_and_then_builds():
    galaxy = Galaxy().govern("red", "utopia").play(red="collect Home 1F; build Home lab")
    assert (galaxy.codes("red"), galaxy.stocks("red")) == ([DONE, DONE], "10F 5E 5M 5S")

    assert galaxy.play().stocks("red") == "14F 5E 5M 5S"
