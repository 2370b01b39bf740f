from collections import Counter

import pytest

from starpost.rules import Dice
from starpost.testing import ScriptedDice

KEY = bytes(range(32))


def rolls(dice, *name):
    return [dice.stream(*name).die() for _ in range(12)]


def test_a_key_and_a_name_give_the_same_rolls_in_every_release():
    assert rolls(Dice(KEY), "battle", 7) == [4, 4, 5, 5, 4, 1, 6, 5, 6, 2, 1, 6]


def test_the_key_the_name_a_rollback_and_the_holder_each_change_the_rolls():
    runs = [
        rolls(Dice(KEY), "battle", 7),
        rolls(Dice(bytes(32)), "battle", 7),
        rolls(Dice(KEY), "battle", 8),
        rolls(Dice(KEY), "battle7"),
        rolls(Dice(KEY, rollbacks=1), "battle", 7),
        rolls(Dice(KEY, holder="bots"), "battle", 7),
    ]
    assert len(set(map(tuple, runs))) == len(runs)


def test_every_order_of_a_shuffle_is_about_as_likely():
    stream, seen = Dice(KEY).stream("shuffle"), Counter()
    for _ in range(6000):
        cards = [1, 2, 3]
        stream.shuffle(cards)
        seen[tuple(cards)] += 1
    assert len(seen) == 6
    assert all(880 < count < 1120 for count in seen.values())


def test_scripted_dice_fall_as_told_and_complain_when_they_run_out():
    dice = ScriptedDice(6, 0.25, battle=[1])

    assert dice.stream("battle", 3).choice("abc") == "b"
    assert dice.stream("other").die() == 6
    assert dice.unused == [0.25]
    assert dice.stream("other").weighted("ab", [1, 9]) == "b"
    with pytest.raises(AssertionError, match="more dice"):
        dice.stream("other").die()
