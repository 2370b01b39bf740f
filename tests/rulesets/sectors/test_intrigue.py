"""Bots whose sheets are laced with random diplomacy, which random words alone seldom reach."""

import pytest

from starpost.play.referee import load_state, save_state
from starpost.play.simulation import Simulation
from starpost.rules import Dice, Resignation, Ruling
from starpost_rulesets.sectors import RULESET
from tests.rulesets.sectors.invariants import check_invariants


def term(view, giver, dice):
    planets = [planet.cell for planet in view.planets if planet.owner == giver.civilisation]
    goods = [f"vp {dice.between(1, 8)}", f"planet {dice.choice(planets or ['d4'])}"]
    goods += [f"tech {number}" for number in giver.technologies]
    debt = f"owe {dice.choice(goods)} by {view.progress.round + dice.between(0, 2)}"
    alliance = f"defend 1 vs {dice.choice(view.players).civilisation}"
    return dice.choice([*goods, debt, alliance, "defend 2", "pact 1", "peace 2", "access end"])


def intrigue(view, dice):
    [player] = [player for player in view.players if player.seat == view.seat]
    rival = dice.choice(view.players)
    terms = f"give {term(view, player, dice)} get {term(view, rival, dice)}"
    answers = [dice.choice(prompt.answers) for prompt in view.prompts if prompt.answers]
    lines = [f"offer {rival.civilisation} {terms}", "autoprotest all on", *answers]
    return "".join(f"{line}\n" for line in lines if dice.chance(0.6))


def play(seats, seed):
    options = {"judge": True, "threshold": 60, "rounds": 12}
    game, dice = Simulation(RULESET, seats, seed, options=options), Dice(b"plots").stream(seed)
    game.step()
    news = set()
    while not game.result:
        sheets = game.bot_sheets()
        for view in RULESET.views(game.state, list(sheets)):
            active = view.allowance is not None
            sheets[view.seat] = intrigue(view, dice) + (sheets[view.seat] if active else "")
        RULESET.preview(view, sheets[view.seat])
        RULESET.text(view)
        inputs = [Ruling(f"ruling {deal.id} stand") for deal in game.state.deals[-1:]]
        inputs += [Resignation(dice.between(1, seats))] if dice.chance(0.02) else []
        game.step(sheets, inputs)
        check_invariants(load_state(RULESET, save_state(game.state), RULESET.state_format))
        news |= {event.text for event in game.state.events}
    return " ".join(news)


def test_random_diplomacy_breaks_no_invariant():
    news = play(seats=4, seed=1) + play(seats=3, seed=2)

    for sign in ("takes effect", "breaks", "contested", "must attack", "protests"):
        assert sign in news


@pytest.mark.slow
@pytest.mark.parametrize("seats", range(2, 8))
def test_random_diplomacy_breaks_no_invariant_in_many_games(seats):
    assert "takes effect" in "".join(play(seats, seed) for seed in range(3, 7))
