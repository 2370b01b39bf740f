import pytest

from tests.rulesets.orion.game import WORK, Game, shipyard

TRANSPORT = "frigate troops"


def landing(transports=1, population=3, **colony):
    """P2's colony at E4 cannot grow, and P1's transports are in its orbit."""
    game = Game().colony("E4", population, 2, environment="hostile", **colony)
    return game.ships("E4", *[TRANSPORT] * transports)


def marines(game):
    return [ship.marines for ship in game.leader().ships.values()]


@pytest.mark.rule("OR-147", "OR-148", "OR-149", "OR-76")
def test_four_marines_with_blasters_take_a_colony_of_three():
    game = landing(2, buildings="lab").knows("rifles1")

    game.play("invade E4", invasion=[5, 6, 7, 3, 2, 9, 4, 4])

    assert (game.owner("E4"), game.population("E4"), marines(game)) == (1, 3, [2, 0])
    assert game.play().output("E4").rp == 1


@pytest.mark.rule("OR-146")
def test_marines_land_only_on_order_after_the_battles_and_need_no_activation():
    game = landing(population=1).ships("E4", "frigate gun").ships("E3", *["corvette tanks"] * 2)
    assert game.play().owner("E4") == 2

    game.ships("E4", "corvette", owner=2)
    game.play("invade E4; move S3 E2; move S4 F2", battle=[10], invasion=[9, 1])

    assert (game.owner("E4"), game.results()) == (1, ["done"] * 3)


@pytest.mark.rule("OR-146")
def test_nobody_lands_past_a_ship_or_a_battery():
    guarded = landing().ships("E4", "corvette", owner=2).play("invade E4")
    fortified = landing(buildings="battery").play("invade E4", battle=[1] * 22)

    assert guarded.results() == fortified.results() == ["defended"]


@pytest.mark.rule("OR-147", "OR-13")
def test_barracks_and_ground_bonuses_count_and_the_garrison_is_fresh_each_time():
    game = landing(buildings="barracks").race("hunter", 2).hand("commandos")

    game.play("play commandos; invade E4", invasion=[6, 5, 5, 5, 1, 1])

    fight = game.view().invasions[0].fight
    assert (fight.troops, fight.attacker_bonus, fight.defender_bonus) == (4, 2, 2)
    assert (game.owner("E4"), marines(game)) == (2, [0])
    game.ships("E4", TRANSPORT).play("invade E4", invasion=[1, 9, 1, 9])
    assert game.view().invasions[0].fight.troops == 4


@pytest.mark.rule("OR-148", "OR-58", "OR-151")
def test_the_victor_captures_a_sub_technology_and_votes_with_the_colony_at_once():
    game = landing(population=1).bill("free_trade").knows("guns1 battery1").knows("rifles1", 2)

    game.play("invade E4; vote yes", "vote no", invasion=[9, 1])

    assert "rifles1" in game.leader().subtechs
    assert {t.option: t.votes for t in game.view().last_vote.tallies} == {"yes": 2, "no": 1}


@pytest.mark.rule("OR-149")
def test_a_transport_is_full_when_new_and_refills_at_an_open_colony_of_its_own():
    game = shipyard().colony("E2").ships("E2", "corvette", owner=2)
    for hex in ("E3", "E2", "E4"):
        game.ships(hex, TRANSPORT)
    for ship in game.leader().ships.values():
        ship.marines = 0

    assert marines(game.play(f"{WORK}; build E3 transport")) == [2, 0, 0, 2]
