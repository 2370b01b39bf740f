"""The last turn's news, as sentences."""

import re
from collections import Counter
from collections.abc import Iterator

from starpost.rules import MAJOR, NOTABLE, ROUTINE, News, wording
from starpost_rulesets.orion import words
from starpost_rulesets.orion.briefing.battles import battle_news, invasion_news
from starpost_rulesets.orion.orders import LANGUAGE
from starpost_rulesets.orion.records import Output, VoteResult
from starpost_rulesets.orion.sentences import ballot_in_words, describe
from starpost_rulesets.orion.standings import summary
from starpost_rulesets.orion.state import CONTACT_TURN, ELECTIONS_TURN, LAST_TURN
from starpost_rulesets.orion.view import OrionView

FAILED_ORDERS_TOLD = 5


def news(view: OrionView) -> list[News]:
    return [
        *_milestones(view),
        *(invasion_news(view, each) for each in view.invasions),
        *_battles(view),
        *_events(view),
        *_failed_orders(view),
        *([_vote(view, view.last_vote)] if view.last_vote else []),
        *_production(view, [each for each in view.production if each.owner == view.seat]),
    ]


def _milestones(view: OrionView) -> Iterator[News]:
    me = view.leaders[view.seat - 1] if view.seat else None
    if view.ending:
        winners = (view.leaders[seat - 1].name for seat in view.winners)
        yield News("ending", summary(view.ending, winners), MAJOR)
    if me and me.eliminated_on:
        text = f"You have had no colony since turn {me.eliminated_on}, and are out of the game."
        yield News("elimination", text, MAJOR)
    if view.ending:
        return
    if me and view.turn == 1:
        gifts = words.race_gifts(view.tables, me.race) or "none"
        text = f"You lead the {words.title(me.race)} race from {me.home}. Its gifts: {gifts}."
        yield News("start", text, NOTABLE, me.home)
    stages = {
        CONTACT_TURN: "The leaders have met. Ships may now go as far as their range allows, and "
        "the Galactic Council votes every turn.",
        ELECTIONS_TURN: "From now on any leader can call an election of the Emperor.",
        LAST_TURN: "This is the last turn. Unless someone wins otherwise, the most colonies win.",
    }
    if view.turn in stages:
        yield News("stage", stages[view.turn], MAJOR)
    if view.agenda and view.agenda.candidates:
        text = f"The Council votes now. {view.agenda.description} Whoever is elected wins the game."
        yield News("election", text, MAJOR)


def _battles(view: OrionView) -> Iterator[News]:
    """Other leaders' battles that read alike are told once."""
    told = set()
    for item in (battle_news(view, each) for each in view.battles):
        if item.battle or item.text not in told:
            told.add(item.text)
            yield item


def _events(view: OrionView) -> Iterator[News]:
    """A reader with no seat is told whom each private piece of news was for."""
    name = view.leaders[view.seat - 1].name if view.seat else None
    for event in view.events:
        is_public = event.seat is None
        if is_public and event.kind == "mission" and event.message.startswith(f"{name} completed "):
            continue  # The reader is also told of it in private, with the reward.
        if is_public and event.kind == "treaty" and name:
            yield News(event.kind, _as_told_to(name, event.message), event.importance, event.hex)
        elif event.seat in (None, view.seat):
            yield News(event.kind, event.message, event.importance, event.hex)
        elif event.seat and view.seat is None:
            text = f"To {view.leaders[event.seat - 1].name}: {event.message}"
            yield News(event.kind, text, ROUTINE, event.hex)


def _as_told_to(name: str, announcement: str) -> str:
    """The announcement of a treaty made or broken, with `you` for the leader of this name."""
    for written, told in (
        (f"^{re.escape(name)}(?= and | broke )", "You"),
        (f"^(.+) and {re.escape(name)}(?= made )", r"You and \1"),
        (f"(?<= with ){re.escape(name)}(?=.$)", "you"),
    ):
        announcement = re.sub(written, told, announcement)
    return announcement


def _failed_orders(view: OrionView) -> Iterator[News]:
    failed = [
        each
        for each in view.outcomes
        if each.status in ("refused", "skipped") and each.code != "superseded"
    ]
    for outcome in failed[:FAILED_ORDERS_TOLD]:
        order = LANGUAGE.read_line(outcome.line, outcome.text).order
        what = f"“{describe(view, order).text}”" if order else f"Line {outcome.line}"
        yield News(f"order_{outcome.status}", f"{what} was not carried out. {outcome.message}")
    if more := len(failed[FAILED_ORDERS_TOLD:]):
        yield News("order_refused", f"{wording.count(more, 'more order')} failed too.")


def _vote(view: OrionView, vote: VoteResult) -> News:
    def name(option: str) -> str:
        is_reader = view.seat and option == view.leaders[view.seat - 1].code
        return "you" if is_reader else ballot_in_words(view, option)

    if vote.bill:
        effects = words.effects(view.tables, view.tables.bills[vote.bill].effects)
        fate = "passed" if vote.passed else "rejected"
        text = f"The Council {fate} {words.title(vote.bill)} ({effects})"
        text += f", which falls on {name(vote.affects)}." if vote.affects else "."
    else:
        text = f"The Council elected {name(vote.affects) if vote.affects else 'nobody'} Emperor."
    tallies = (f"{each.votes} for {name(each.option)}" for each in vote.tallies)
    text += f" Votes: {wording.listed(tallies, empty='none')}."
    for each in vote.bought:
        text += f" {view.leaders[each.seat - 1].name} bought {wording.count(each.votes, 'vote')}."
    return News("vote", text, NOTABLE if vote.passed or not vote.bill else ROUTINE)


def _production(view: OrionView, outputs: list[Output]) -> Iterator[News]:
    for output in outputs:
        hex = output.hex
        if output.growth < 0:
            lost = wording.count(-output.growth, "colonist")
            yield News("starvation", f"{hex} lost {lost} to hunger.", MAJOR, hex)
        if output.built:
            made = Counter(_product(view, each) for each in output.built)
            things = (
                words.a(name) if n == 1 else wording.count(n, name) for name, n in made.items()
            )
            yield News("built", f"{hex} completed {wording.listed(things)}.", ROUTINE, hex)
    if grown := [output.hex for output in outputs if output.growth > 0]:
        yield News("growth", f"{wording.listed(grown)} grew.", ROUTINE, grown[0])


def _product(view: OrionView, built: str) -> str:
    """An entry of `Output.built`, which reads `lab`, `S3 scout` or `refit of S3`."""
    return "refit" if built.startswith("refit of ") else words.item(view.tables, built.split()[-1])
