import pytest

from tests.rulesets.orion.game import Game


def treaties(game):
    return [(each.first, each.second, each.kind) for each in game.state.treaties]


@pytest.mark.rule("OR-34", "OR-37")
def test_a_gift_can_be_spent_at_once_but_not_passed_on():
    game = Game(3).money(5).play("give P2 5", "give P3 1; buycard")

    assert game.results(2) == ["cannot_pay", "done"]
    assert [leader.reserve for leader in game.state.leaders] == [0, 3, 0]


@pytest.mark.rule("OR-37")
def test_this_turns_income_cannot_be_given():
    game = Game().money(2).colony("E3", 3).hand("windfall").play("play windfall; give P2 3")

    assert game.results() == ["done", "cannot_pay"]


@pytest.mark.rule("OR-35", "OR-36")
@pytest.mark.parametrize("kind", ["pact", "alliance"])
def test_treaty_partners_neither_fight_nor_blockade_nor_invade(kind):
    game = Game().knows("fuel5").ships("E6", "frigate gun", "frigate troops")
    game.ships("E7", "frigate gun", owner=2)

    game.play(f"treaty P2 {kind}; move S1,S2 E7; invade E7", f"treaty P1 {kind}")

    assert (game.battles, game.results()) == ([], ["done", "done", "no_enemy_colony"])
    assert not game.play().output("E7").blockaded


@pytest.mark.rule("OR-35", "OR-105")
@pytest.mark.parametrize(("kind", "reached"), [("pact", "E7"), ("alliance", "E8")])
def test_an_allys_colonies_give_range(kind, reached):
    game = Game().treaty(kind).ships("E7", "corvette tanks")

    assert game.play("move S1 E8").fleet() == {"S1": reached}


@pytest.mark.rule("OR-36")
def test_an_offer_stands_for_one_more_turn_and_needs_the_same_kind_in_answer():
    game = Game().play("treaty P2 pact")
    assert game.view(2).prompts[0].answers == ("treaty P1 pact",)
    assert treaties(game.play("", "treaty P1 pact")) == [(1, 2, "pact")]

    assert treaties(Game().play("treaty P2 pact").play().play("", "treaty P1 pact")) == []
    assert treaties(Game().play("treaty P2 pact", "treaty P1 alliance")) == []


@pytest.mark.rule("OR-36")
def test_a_new_treaty_replaces_the_old():
    game = Game().treaty("pact").play("treaty P2 alliance", "treaty P1 alliance")

    assert treaties(game) == [(1, 2, "alliance")]


@pytest.mark.rule("OR-36", "OR-20")
def test_a_broken_treaty_holds_until_the_end_of_the_turn():
    game = Game().treaty("pact").ships("E4", "frigate gun").ships("E4", "corvette", owner=2)

    assert (game.play("break P2").battles, treaties(game)) == ([], [])
    assert game.play(battle=[10]).fleet(2) == {}


@pytest.mark.rule("OR-36")
def test_an_allys_ally_is_an_enemy():
    game = Game(3).treaty("alliance", 1, 2).treaty("alliance", 2, 3)

    assert game.ships("E3", "corvette", owner=3).play().output().blockaded
