"""What happened in the last turn, as sentences."""

from collections import defaultdict
from collections.abc import Iterator

from starpost.rules import MAJOR, NOTABLE, ROUTINE, News, wording
from starpost_rulesets.galaxyng import words
from starpost_rulesets.galaxyng.briefing.battles import battle_news
from starpost_rulesets.galaxyng.events import Bombing
from starpost_rulesets.galaxyng.movement import turns_to_fly
from starpost_rulesets.galaxyng.view import GalaxyView, IncomingGroup

FEW_PEOPLE = 4
"""Below this population, the quarter that survives a bombing is less than one."""


def news_of(view: GalaxyView) -> Iterator[News]:
    if view.seat and view.planets and not view.report_turn:
        yield _welcome(view)
    yield from (News("notice", f"The game master says: {text}", MAJOR) for text in view.notices)
    yield from (_bombing(view, bombing) for bombing in view.bombings)
    if view.seat:
        yield from (battle_news(battle, view.seat) for battle in view.battles)
    yield from _incoming(view)
    yield from _messages(view)
    yield from _refusals(view)
    yield from _expansion(view)
    yield from _production(view)


def _welcome(view: GalaxyView) -> News:
    homes = wording.listed(words.planet(planet.name) for planet in view.planets)
    text = f"You start with {homes}. Rings on the map are free planets, waiting for colonists."
    if len(view.peace_with) < len(view.races) - 1:
        text += " You are at war: any armed ship captures an enemy planet that has no defenders."
    return News("start", text, MAJOR, words.planet_shape(view.planets[0].id))


def _bombing(view: GalaxyView, bombing: Bombing) -> News:
    place, at = words.planet(bombing.planet), words.planet_shape(bombing.planet_id)
    attacker, victim = words.name(bombing.attacker), words.name(bombing.victim)
    owned = any(planet.id == bombing.planet_id for planet in view.planets)
    people = f"Its population was {wording.number(bombing.population, 0)}"
    damage = "nobody is left" if view.settings.full_bombing else "a quarter survived"
    toll = f"{people}, and {damage}." if bombing.population >= FEW_PEOPLE else "Few lived there."
    if bombing.victim_id == view.seat:
        return News("planet_lost", f"{attacker} bombed {place}, and you lost it. {toll}", MAJOR, at)
    if view.seat and bombing.attacker == view.races[view.seat - 1].name:
        deed = f"bombed {place} and took it from" if owned else f"bombed {place}, a planet of"
        kind = "planet_captured" if owned else "bombing"
        return News(kind, f"You {deed} {victim}. {toll}", MAJOR, at)
    return News("bombing", f"{attacker} bombed {place}, a planet of {victim}.", NOTABLE, at)


def _incoming(view: GalaxyView) -> Iterator[News]:
    by_planet: dict[int, list[IncomingGroup]] = defaultdict(list)
    for group in view.incoming_groups:
        by_planet[group.destination_id].append(group)
    for planet, groups in by_planet.items():
        mass = wording.number(sum(group.mass for group in groups), 0)
        soonest = min(turns_to_fly(group.distance, group.speed) for group in groups)
        when = "this turn" if soonest == 1 else f"in {words.turns(soonest)}"
        text = (
            f"Foreign ships of mass {mass} are heading for {words.planet(groups[0].destination)}. "
            f"{'They arrive' if len(groups) == 1 else 'The first arrive'} {when}."
        )
        yield News("incoming", text, MAJOR, words.planet_shape(planet))


def _messages(view: GalaxyView) -> Iterator[News]:
    races = {race.name: words.name(race.name) for race in view.races}
    own_defeat = view.seat and f"{view.races[view.seat - 1].name} has been defeated."
    for to, messages in (("you", view.personal_messages), ("everyone", view.global_messages)):
        for message in messages:
            if message.from_player:
                yield News("message", f"A message to {to}: “{message.text.strip()}”")
            elif message.text == own_defeat:
                yield News("announcement", "You have lost your last planet, and the game.", MAJOR)
            else:
                text = " ".join(races.get(word, word) for word in message.text.split(" "))
                yield News("announcement", text, MAJOR)


def _refusals(view: GalaxyView) -> Iterator[News]:
    for outcome in view.outcomes:
        line = f"“{outcome.text.strip()}”"
        if outcome.status == "refused":
            yield News("order_refused", f"{line} was refused. {outcome.message}")
        elif outcome.status == "noted":
            yield News("order_noted", f"{line} was carried out. {outcome.message}", ROUTINE)


def _expansion(view: GalaxyView) -> Iterator[News]:
    settled, reached = set(view.own_news.settled), set(view.own_news.reached)
    reached -= {battle.planet_id for battle in view.battles}
    for planet in view.planets:
        if planet.id in settled:
            size, resources = wording.number(planet.size, 0), wording.number(planet.resources)
            ground = f"It has room for {size} people, and resources of {resources}."
            text = f"Your colonists settled {words.planet(planet.name)}. {ground}"
            yield News("settled", text, NOTABLE, words.planet_shape(planet.id))
    for empty in view.empty_planets:
        if empty.id in reached:
            size = wording.number(empty.size, 0)
            text = f"Your ships reached {words.planet(empty.name)}, a free planet of size {size}."
            yield News("arrived", text, NOTABLE, words.planet_shape(empty.id))
    for foreign in view.foreign_planets:
        if foreign.id in reached:
            owner = words.name(foreign.race)
            text = f"Your ships reached {words.planet(foreign.name)}, which belongs to {owner}."
            yield News("arrived", text, NOTABLE, words.planet_shape(foreign.id))


def _production(view: GalaxyView) -> Iterator[News]:
    for built in view.own_news.built:
        place = words.planet(view.galaxy[built.planet_id - 1].name)
        text = wording.sentence(f"{place} built {words.ships(built.ships, built.type)}")
        yield News("built", text, ROUTINE, words.planet_shape(built.planet_id))
    if view.seat and view.report_turn:
        levels = view.races[view.seat - 1].levels
        for field in dict.fromkeys(planet.product.lower() for planet in view.planets):
            if field in levels.__struct_fields__:
                level = wording.number(getattr(levels, field))
                yield News("research", f"Research raised your {field} level to {level}.", ROUTINE)
