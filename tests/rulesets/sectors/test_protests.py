import pytest

from tests.rulesets.sectors.table import Table


def wronged(colonies="", **options):
    """Anarchy has struck Purple, who is about to play."""
    table = Table("purple anarchy green", **options).scores(purple=20, anarchy=30)
    return table.planets("purple", colonies).struck("anarchy", "purple")


def held_by_anarchy(table):
    return [p.cell for p in table.state.planets if p.owner == "anarchy" and not p.special]


@pytest.mark.rule("FS-12", "FS-95", "FS-96", "FS-98")
def test_example_9_protest():
    table = Table().scores(white=44, red=38).ships("white", bs1="e9", bs2="e8")
    table.ships("red", bs1="f9", bs2="f8").send("white", "autoprotest all on")

    verdicts = table.play("red", "attack bs1 white.bs1; attack bs2 white.bs2", 6, 1)
    assert (verdicts, table.score("red")) == (["done", "banned"], 50)

    assert table.scores(white=51).play("red", "attack bs2 white.bs2", 1, 6) == ["done"]
    assert table.scores(red=51).play("red", "attack bs2 white.bs2") == ["banned"]


@pytest.mark.rule("FS-98")
@pytest.mark.parametrize("settings", ["pass", "autoprotest all on; autoprotest red off"])
def test_nobody_protests_unasked(settings):
    table = Table().ships("white", bs1="e9").ships("red", bs1="f9")

    table.play("red", "attack bs1 e9", 1, 6, white=settings)

    assert table.state.bans == []


@pytest.mark.rule("FS-92", "FS-97")
def test_a_victim_protests_once_at_any_time_and_is_then_safe():
    table = wronged("d4").ships("anarchy", bs1="c4", bs2="c3")

    verdicts = table.play(
        "anarchy", "capture d4 bs1 bs2", purple="protest green; protest anarchy; protest anarchy"
    )

    assert verdicts == ["banned"]
    assert table.verdicts("purple") == ["no_aggression", "done", "already_protested"]


@pytest.mark.rule("FS-93")
def test_one_who_has_struck_anyone_first_cannot_protest():
    table = wronged().struck("purple", "green")

    assert table.send("purple", "protest anarchy") == ["struck_first"]


@pytest.mark.rule("FS-94", "FS-97")
@pytest.mark.parametrize(
    ("purple", "green", "verdict"),
    [(40, 0, "done"), (41, 0, "too_far_ahead"), (100, 99, "untouchable")],
)
def test_a_player_far_ahead_or_untouchable_cannot_protest(purple, green, verdict):
    table = wronged().scores(purple=purple, green=green)

    assert table.send("purple", "pass; protest anarchy")[1] == verdict


@pytest.mark.rule("FS-95", "FS-99", "FS-100")
@pytest.mark.parametrize("claim", ["trophy purple h4 d4", "pass"])
def test_example_10_trophy(claim):
    table = wronged("d4 o4 h4")
    table.send("purple", "protest anarchy")

    verdicts = table.play("anarchy", f"trophy purple d4 o4; {claim}")

    assert (verdicts, held_by_anarchy(table)) == (["wrong_trophy", "done"], ["d4", "h4"])
    assert table.score("anarchy", "purple") == (34, 16)


@pytest.mark.rule("FS-95", "FS-99")
def test_the_aggressor_chooses_the_trophy_but_never_the_hq():
    table = wronged("h4 k4 h8")
    table.send("purple", "protest anarchy")

    verdicts = table.play(
        "anarchy", "trophy purple f2 h4; trophy purple h4; trophy purple h8; trophy purple h4 k4"
    )

    assert verdicts == ["wrong_trophy", "wrong_trophy", "done", "no_trophy"]


@pytest.mark.rule("FS-99")
def test_a_trophy_waits_for_a_whole_turn_and_freezes_the_protesters_planets():
    table = wronged("h8").scores(green=5)
    table.play("anarchy", "pass", purple="protest anarchy; offer green give planet h8 get vp 5")

    assert table.send("green", "accept purple-1") == ["trophy_owed"]
    table.play("anarchy", "trophy purple none")

    assert held_by_anarchy(table) == []
    assert table.send("green", "accept purple-1") == ["done"]


@pytest.mark.rule("FS-100")
@pytest.mark.parametrize(
    ("colonies", "tokens", "score", "taken"),
    [
        ("h4 k4 h8", 12, 20, ["h4", "k4"]),
        ("h4 k4 h8", 1, 20, ["h8"]),
        ("d4 k4", 1, 20, ["k4"]),
        ("o4 d4", 12, 20, ["d4"]),
        ("h8", 0, 20, []),
        ("h8", 12, 100, []),
    ],
)
def test_an_unclaimed_trophy_is_the_best_that_fits(colonies, tokens, score, taken):
    table = wronged(colonies, tables={"civilisations": {"anarchy": {"tokens": tokens}}})
    table.send("purple", "protest anarchy")

    table.scores(purple=score).play("anarchy", "pass")

    assert held_by_anarchy(table) == taken
