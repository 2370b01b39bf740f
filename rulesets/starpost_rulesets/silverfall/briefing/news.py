"""The last turn's news as sentences, each with its place on the map."""

from collections import Counter
from collections.abc import Iterator

from starpost.rules import MAJOR, NOTABLE, ROUTINE, Description, News, wording
from starpost_rulesets.silverfall.atlas import BLACK_HOLE_ID, Atlas
from starpost_rulesets.silverfall.briefing.battles import battles
from starpost_rulesets.silverfall.cargo import ore_listed
from starpost_rulesets.silverfall.descriptions import describe
from starpost_rulesets.silverfall.endings import WINNING_SCORE, summary
from starpost_rulesets.silverfall.gravity import FIRST_PULL_TURN
from starpost_rulesets.silverfall.orders import LANGUAGE
from starpost_rulesets.silverfall.view import SilverfallView

MOST_FAILURES_TOLD = 30
TURNS_OF_WARNING = 5
"""For how many last turns the news warns that Sauran is about to win."""
ALARMING_SCORE = WINNING_SCORE * 2 // 3
"""From this score on, the news warns that a rival is about to win."""

_IMPORTANCE = {
    **dict.fromkeys(("eliminated", "dropped", "missed_turn", "raided", "ring_sensed"), MAJOR),
    **dict.fromkeys(("planet_lost", "planet_bombarded", "artifact_found"), MAJOR),
    **dict.fromkeys(("people_taken", "artifact_taken"), MAJOR),
    **dict.fromkeys(("ship_built", "ally_points", "search_failed", "no_artifact"), ROUTINE),
    **dict.fromkeys(("refuelled", "repaired", "mine_exhausted", "fuel_taken"), ROUTINE),
}
_LEDGER_WORDS = {"PDUs": "defence units", "Rings of Darkness": "Rings of Darkness"}


def news(atlas: Atlas) -> Iterator[News]:
    yield from _course_of_the_game(atlas)
    yield from battles(atlas)
    yield from _events(atlas)
    yield from _orders_that_failed(atlas)
    yield from _messages(atlas)
    yield from _sightings(atlas)
    yield from _scans(atlas)
    yield from _accounts(atlas.view)


def _course_of_the_game(atlas: Atlas) -> Iterator[News]:
    view = atlas.view
    last, left = view.options.last_turn, view.options.last_turn - view.turn + 1
    if view.ending:
        yield News("ending", summary(view.ending, map(atlas.player, view.winners), last), MAJOR)
        return
    if left <= TURNS_OF_WARNING:
        when = "this turn" if left == 1 else f"within {left} turns"
        yield News("sauran_near", f"Sauran wins unless an empire meets a goal {when}.", MAJOR)
    if view.empire and view.highest_score > max(ALARMING_SCORE, view.empire.score):
        text = (
            f"A rival's score has reached {view.highest_score:,}. "
            f"Above {WINNING_SCORE:,} it wins, if it holds enough planets."
        )
        yield News("rival_near", text, MAJOR)
    if view.turn == FIRST_PULL_TURN:
        text = (
            "The black hole begins to pull this turn, and will soon swallow the trading planets. "
            "From now on it pulls a new ship away from your origin before the ship can load fuel."
        )
        yield News("pull_begins", text, MAJOR, BLACK_HOLE_ID)
    if view.turn == 1 and view.empire:
        text = (
            f"Your empire starts at {atlas.planet(view.empire.origin)}. A planet becomes yours "
            "when only your ships end a turn above it, and then pays its industry as tax each turn."
        )
        yield News("start", text, NOTABLE, atlas.planet_shape(view.empire.origin))


def _events(atlas: Atlas) -> Iterator[News]:
    view = atlas.view
    told_in_battles = {hit.ship for hit in view.hits if hit.taken and hit.destroyed}
    swallowed = [event for event in view.events if event.code == "planet_swallowed"]
    if swallowed:
        text = f"The black hole swallowed {len(swallowed)} of your planets."
        text = swallowed[0].message if len(swallowed) == 1 else text
        yield News("planet_swallowed", text, MAJOR, BLACK_HOLE_ID)
    for event in view.events:
        in_battle = event.code == "ship_lost" and event.ship in told_in_battles
        if not in_battle and event.code != "planet_swallowed":
            at = atlas.planet_shape(event.planet) or atlas.ship_shape(event.ship)
            yield News(event.code, event.message, _IMPORTANCE.get(event.code, NOTABLE), at)
    for special in view.specials:
        if special.new:
            yield News("special", f"The Council gave you {special.name}. {special.effect}")


def _orders_that_failed(atlas: Atlas) -> Iterator[News]:
    failed = [outcome for outcome in atlas.view.outcomes if outcome.problem]
    for outcome in failed[:MOST_FAILURES_TOLD]:
        order = LANGUAGE.read_line(outcome.line, outcome.text).order
        told = describe(atlas, order) if order else Description(outcome.text.strip())
        if outcome.status == "refused":
            text = f"“{told.text}” was refused. {outcome.message}"
            yield News("order_refused", text, NOTABLE, told.at)
        else:
            text = f"“{told.text}” fell short. {outcome.message}"
            yield News("order_fell_short", text, ROUTINE, told.at)
    for lapse in atlas.view.lapses:
        yield News("order_fell_short", lapse.message, ROUTINE, atlas.ship_shape(lapse.ship))


def _messages(atlas: Atlas) -> Iterator[News]:
    for message in atlas.view.messages:
        sender = "An unsigned broadcast" if message.kind == "broadcast" else "The game master"
        sender = atlas.player(message.sender) if message.sender else sender
        yield News("message", f"{sender} says: “{' '.join(message.text.splitlines())}”")


def _sightings(atlas: Atlas) -> Iterator[News]:
    fleets: dict[tuple[int, str], list[int]] = {}
    for ship in atlas.view.ships_in_sight:
        fleets.setdefault((ship.owner, atlas.whereabouts(ship.at.point)), []).append(ship.number)
    for (owner, where), numbers in fleets.items():
        types = Counter(atlas.ships[number].type_name for number in numbers)
        text = f"{atlas.player(owner)} has {wording.counts(types)} in sight {where}."
        yield News("sighting", text, ROUTINE, atlas.ship_shape(numbers[0]))


def _scans(atlas: Atlas) -> Iterator[News]:
    for planet in atlas.view.scanned_planets:
        text = (
            f"The scan of {atlas.planet(planet.number)} shows {planet.population:,} people, "
            f"{planet.industry:,} industry and {wording.count(planet.pdus, 'defence unit')}. "
            f"In the ground: {ore_listed(planet.ground) or 'no ore'}."
        )
        yield News("scan", text, NOTABLE, atlas.planet_shape(planet.number))
    for ship in atlas.view.scanned_ships:
        strength = f"fire {ship.fire}, defence {ship.defence} and " if ship.defence else ""
        text = (
            f"The scan shows {ship.type_name} {ship.number} of {atlas.player(ship.owner)} "
            f"{atlas.whereabouts(ship.at.point)}, with {strength}{ship.fuel} fuel."
        )
        yield News("scan", text, NOTABLE, atlas.ship_shape(ship.number))


def _accounts(view: SilverfallView) -> Iterator[News]:
    for verb, sign in (("earned", 1), ("spent", -1)):
        items = {each.item: sign * each.amount for each in view.ledger if sign * each.amount > 0}
        if items:
            parts = wording.listed(
                f"{_LEDGER_WORDS.get(item, item.lower())} {amount:,}"
                for item, amount in items.items()
            )
            yield News("credits", f"You {verb} {sum(items.values()):,} credits: {parts}.", ROUTINE)
