"""The goal, the empire's figures, and how near the game is to each of its endings."""

from collections.abc import Iterator

from msgspec.structs import asdict

from starpost.rules import Figure, Progress, wording
from starpost_rulesets.silverfall.artifacts import RING_PAY, RINGS
from starpost_rulesets.silverfall.atlas import BLACK_HOLE_ID
from starpost_rulesets.silverfall.endings import WINNING_SCORE, WINNING_SHARE_PERCENT
from starpost_rulesets.silverfall.gravity import EVENT_HORIZON, FIRST_PULL_TURN, total_pull
from starpost_rulesets.silverfall.news import Holdings
from starpost_rulesets.silverfall.setup import STATIONS
from starpost_rulesets.silverfall.space import distance
from starpost_rulesets.silverfall.view import Empire, SilverfallView

_LABELS = {
    "score": "Score",
    "points": "Council points",
    "planets": "Planets",
    "industry": "Industry",
    "ships": "Ships",
}


def goal(view: SilverfallView) -> str:
    return (
        f"Hold more than {WINNING_SHARE_PERCENT}% of the planets, and either score above "
        f"{WINNING_SCORE:,} or see Sauran's five Battle Stations destroyed. Holding all ten Rings "
        f"of Darkness also wins. If nobody has won after turn {view.options.last_turn}, "
        "the Dark Lord Sauran wins and every player loses."
    )


def figures(view: SilverfallView) -> list[Figure]:
    if not (empire := view.empire):
        return []
    industry = sum(planet.industry for planet in view.planets)
    now = Holdings(empire.score, empire.points, len(view.planets), industry, len(view.ships))
    before = asdict(empire.opening) if empire.opening else {}
    earned = empire.credits - empire.opening_credits if view.turn > 1 else None
    return [
        Figure("credits", "Credits", empire.credits, earned),
        *(
            Figure(key, _LABELS[key], value, value - before[key] if before else None)
            for key, value in asdict(now).items()
        ),
    ]


def progress(view: SilverfallView) -> Iterator[Progress]:
    if view.empire:
        yield from _own_progress(view, view.empire)
    yield Progress(
        "Sauran's stations destroyed",
        STATIONS - view.stations_left,
        STATIONS,
        "Once all have fallen, whoever holds enough planets wins at any score.",
    )
    if view.ending:
        return
    if not view.empire or view.highest_score > view.empire.score:
        text = "The best score of any empire. At the target it wins, if it holds enough planets."
        yield Progress("Leading score", view.highest_score, WINNING_SCORE, text, threat=True)
    last, left = view.options.last_turn, view.options.last_turn - view.turn + 1
    text = f"Sauran wins unless an empire meets a goal within {wording.count(left, 'turn')}."
    yield Progress("Sauran's clock", view.turn - 1, last, text, threat=True)
    if last >= FIRST_PULL_TURN:
        yield _black_hole(view)


def _own_progress(view: SilverfallView, empire: Empire) -> Iterator[Progress]:
    text = f"You need {view.planets_to_win} of the {view.planet_count} planets that now exist."
    yield Progress("Your planets", len(view.planets), view.planets_to_win, text, view.seat)
    text = "Your score is mostly your credits. Tax, ore sales and Rings raise it."
    yield Progress("Your score", empire.score, WINNING_SCORE, text, view.seat)
    artifacts = [*(p.artifact for p in view.planets), *(s.artifact for s in view.ships)]
    held = sum(artifact.ring for artifact in artifacts if artifact)
    text = f"Each pays {RING_PAY:,} credits a turn. Found by anyone so far: {len(view.rings)}."
    yield Progress("Your Rings of Darkness", held, len(RINGS), text, view.seat)


def _black_hole(view: SilverfallView) -> Progress:
    last = view.options.last_turn
    reach = EVENT_HORIZON + total_pull(range(view.turn, last + 1), view.options.tables)
    when = "It now pulls" if view.pull else f"From turn {FIRST_PULL_TURN} it pulls"
    text = (
        f"{when} ships and planets in, faster each turn. By turn {last} it swallows every planet "
        f"within {reach} of it, except origins."
    )
    if view.empire:
        doomed = sum(p.kind != "origin" and distance(p.at.point) <= reach for p in view.planets)
        text += f" That includes {doomed} of yours." if doomed else ""
    label, target = "Black hole's clock", FIRST_PULL_TURN - 1
    value = view.turn - 1
    if view.pull:
        label, value = "Planets lost to the black hole", _planets_lost(view)
        target = value + view.planet_count
    return Progress(label, value, target, text, threat=True, at=BLACK_HOLE_ID)


def _planets_lost(view: SilverfallView) -> int:
    return view.options.tables.map.size(len(view.players)) - view.planet_count
