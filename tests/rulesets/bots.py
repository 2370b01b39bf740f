"""What the tests of the rulesets' bots share."""

from starpost.testing import Simulation


def wins_against_silence(ruleset):
    """How many of twenty games the bot wins alone against one silent seat."""
    games = [Simulation(ruleset, 2, seed, silent=[2]).run() for seed in range(1, 21)]
    return sum([place.seat for place in game.standings if place.won] == [1] for game in games)


def play_without_an_error(game, check_invariants, read=lambda view: None):
    """Plays to the end and checks the sheet of each seat that must act. `read` gets its view."""
    ruleset = game.ruleset
    while not game.result:
        sheets = game.bot_sheets()
        for view in ruleset.views(game.state, ruleset.awaiting(game.state).must):
            problems = ruleset.check(view, sheets[view.seat])
            assert [problem for problem in problems if problem.severity == "error"] == []
            read(view)
        game.step(sheets)
        check_invariants(game.state)
