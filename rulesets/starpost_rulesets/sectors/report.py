"""The text report."""

from collections.abc import Iterator

from starpost.rules import layout, wording
from starpost_rulesets.sectors.briefing import briefing
from starpost_rulesets.sectors.effects import ship_card
from starpost_rulesets.sectors.names import (
    LEVELS,
    Names,
    effects_in_words,
    headline,
    raid_goal,
    spaced,
    special_name,
)
from starpost_rulesets.sectors.orders import KIND_NAMES, Kind
from starpost_rulesets.sectors.standings import places
from starpost_rulesets.sectors.state import Deal, Planet, Player, Ship
from starpost_rulesets.sectors.text_board import diagram
from starpost_rulesets.sectors.view import SectorsView


def text(view: SectorsView) -> str:
    return layout.page(
        f"Four Sectors: {headline(view)}",
        layout.briefing(briefing(view)),
        layout.section("Lines that answer", _prompts(view)),
        layout.section("Scores", _scores(view)),
        layout.section("Your last orders", layout.outcomes(view.outcomes)),
        layout.section("Log of the last round", _chronicle(view)),
        layout.section("Board", diagram(view)),
        layout.section("What you can do", layout.bullets(_possibilities(view))),
        layout.section("Forces", *(_forces(view, p) for p in view.players if p.civilisation)),
        layout.section("Diplomacy", layout.bullets(_diplomacy(view))),
        layout.section("Standing settings", layout.bullets(_settings(view))),
        layout.section("Civilisations", _cards(view)),
        layout.section("Technologies", _technologies(view)),
        layout.section("Pieces", _pieces(view)),
    )


def _prompts(view: SectorsView) -> str:
    answers = (prompt.answers for prompt in view.prompts if prompt.answers)
    return layout.bullets(" or ".join(f"`{line}`" for line in lines) for lines in answers)


def _scores(view: SectorsView) -> str:
    rank = {place.seat: place.rank for place in places(view.players, over=bool(view.ending))}
    rows = [
        (p.civilisation.capitalize() or None, p.seat, p.name, p.score, rank[p.seat], _standing(p))
        for p in view.players
    ]
    return layout.table(("In turn", "Seat", "Name", "VP", "Rank", "Notes"), rows)


def _standing(player: Player) -> str:
    notes = {
        "resigned": player.resigned,
        "untouchable": player.untouchable,
        "peacemaker": player.peacemaker,
        "influence": player.influence,
        f"{player.received} VP from rivals": player.received > 0,
        "has had support": player.supported,
        f"concedes to {player.concedes_to}": player.concedes_to,
    }
    return ", ".join(note for note, applies in notes.items() if applies)


def _chronicle(view: SectorsView) -> str:
    # The score log of a public or final report reaches further back than its events.
    lines, oldest = [], view.turn - len(view.players)
    scored = {change.turn for change in view.score_log if change.turn >= oldest}
    for turn in sorted(scored.union(event.turn for event in view.events)):
        lines.append(f"Turn {turn}" if turn else "Set-up")
        for event in view.events:
            if event.turn == turn:
                privately = "(private) " if event.private_to else ""
                lines.append(layout.paragraph(privately + event.text, "  ", "    "))
        changes = [
            f"{change.player.capitalize()} {change.points:+} {spaced(change.source)}"
            for change in view.score_log
            if change.turn == turn
        ]
        if changes:
            lines.append(layout.paragraph(", ".join(changes), "  VP: "))
    return "\n".join(lines)


def _possibilities(view: SectorsView) -> Iterator[str]:
    if not (left := view.allowance):
        return
    kind = f"this {view.progress.kind} turn" if view.progress.kind else "this turn"
    yield (
        f"Left in {kind}: {left.logistics} logistics, {wording.count(left.attempts, 'attempt')}, "
        f"and actions for {', '.join(left.actions) or 'no ship'}."
    )
    for attempt in view.attempts:
        odds = (
            f"{attempt.chance:.0%} for {attempt.points} VP, {attempt.chance_of_damage:.0%} damage"
        )
        yield f"`{attempt.order}`: {odds}."
    for attack in view.attacks:
        yield f"`{attack.order}`: {attack.chance:.0%} for {attack.points} VP."
    if view.moves:
        yield f"Move {', '.join(move.ship for move in view.moves)}."
    for group in dict.fromkeys(tuple(launch.ships) for launch in view.launches):
        planets = [launch.planet for launch in view.launches if tuple(launch.ships) == group]
        yield f"Launch {', '.join(group)} from {' or '.join(planets)}."
    for entry in dict.fromkeys(jump.entry for jump in view.jumps):
        jumps = [jump for jump in view.jumps if jump.entry == entry]
        ships = ", ".join(dict.fromkeys(ship for jump in jumps for ship in jump.ships))
        exits = " or ".join(jump.exit for jump in jumps)
        yield f"Jump {ships} from {entry} to {exits}: {jumps[0].chance:.0%} safe."
    yield from _building(view)


def _building(view: SectorsView) -> Iterator[str]:
    builds = [f"`{build.order}`" for build in view.builds if build.kind != "relocate"]
    if any(build.kind == "relocate" for build in view.builds):
        builds.append("or relocate a dock or base")
    if builds:
        yield f"In a build turn: {', '.join(builds)}."
    if view.home_support:
        yield f"Home support: {', '.join(f'`{each.order}`' for each in view.home_support)}."


def _forces(view: SectorsView, player: Player) -> str:
    name = player.civilisation
    ships = [s for kind in Kind for s in view.ships if s.owner == name and s.kind == kind]
    science = [each.name for each in view.technologies if each.number in player.technologies]
    lists = {
        "Planets": [_planet(planet) for planet in view.planets if planet.owner == name],
        "Ships": [_ship(ship, player) for ship in ships if ship.cell],
        "Reserve": [ship.name for ship in ships if ship.place == "reserve"],
        "Repair": [ship.name for ship in ships if ship.place == "repair"],
        "Science": science + ["research half done"] * player.researching,
        "Record": [f"{counter} {getattr(player, counter)}" for counter in _totals(player)],
        "VP": [f"{spaced(each.source)} {each.points}" for each in player.earnings if each.points],
    }
    lines = [layout.paragraph(", ".join(v), f"  {label:<9}") for label, v in lists.items() if v]
    return "\n".join([str(player), *lines])


def _totals(player: Player) -> list[str]:
    return [counter for counter in ("raids", "wins", "captures") if getattr(player, counter)]


def _planet(planet: Planet) -> str:
    special = special_name(planet) if planet.special else ""
    return f"{planet.cell} {LEVELS[planet.level]} {special}".strip()


def _ship(ship: Ship, owner: Player) -> str:
    if ship.raid is None:
        return f"{ship.name} {ship.cell}"
    return f"{ship.name} {ship.cell} (bound for {raid_goal(owner, ship.raid)})"


def _diplomacy(view: SectorsView) -> Iterator[str]:
    for striker in dict.fromkeys(strike.striker for strike in view.strikes):
        victims = [
            strike.victim.capitalize() + (" (as an ally)" if strike.allied else "")
            for strike in view.strikes
            if strike.striker == striker
        ]
        yield f"{striker.capitalize()} has struck first at {wording.listed(victims)}."
    for ban in view.bans:
        effect = "suspended" if view.leader == ban.protester else "in force"
        trophy = f"; a trophy is due by round {ban.trophy_due}" if ban.trophy_due else ""
        protester, aggressor = ban.protester.capitalize(), ban.aggressor.capitalize()
        yield f"{protester} has protested against {aggressor}: the ban is {effect}{trophy}."
    for deal in view.deals:
        yield f"{deal.id} ({', '.join(_deal_status(deal))}): {deal.text}."
    for cooldown in view.cooldowns:
        pair = wording.listed(name.capitalize() for name in cooldown.players)
        yield f"{pair} can trade again in round {cooldown.round}."


def _deal_status(deal: Deal) -> Iterator[str]:
    if deal.status == "offered":
        yield f"offered to {deal.recipient} until round {deal.lapses}"
    elif deal.status == "waiting":
        yield f"waiting for {wording.listed(deal.awaited)}"
        yield from (f"{name} objects" for name in deal.objectors)
        if deal.ruling:
            yield f"ruling: {deal.ruling}"
    else:
        yield "in force"
        yield from dict.fromkeys(f"{t.kind} to round {t.until}" for t in deal.terms if t.until)


def _settings(view: SectorsView) -> Iterator[str]:
    for permission in view.permissions:
        planets = ", ".join(permission.exceptions)
        where = f"only at {planets}"
        if permission.granted:
            where = f"everywhere but at {planets}" if planets else "everywhere"
        giver, receiver = permission.giver.capitalize(), permission.receiver.capitalize()
        yield f"{giver} consents to {receiver}'s colonisation {where}."
    for player in view.players:
        for desk in view.desks:
            if desk.seat == player.seat and desk.autoprotest:
                rivals = wording.listed(name.capitalize() for name in desk.autoprotest)
                yield f"{player} will protest automatically against {rivals}."


def _cards(view: SectorsView) -> str:
    labels: tuple[str, ...] = (
        "Card",
        "Start",
        "bs/cg/ac/dc",
        "Rate",
        "Target",
        "Colony risk",
        "Portal risk",
    )
    labels += ("Tokens", "Win", "Bounty", "Capture")
    rows = [
        (
            card.name,
            card.starting_ships,
            f"{card.basic_ships}/{card.cargo_ships}/{card.attack_cruisers}/{card.defence_cruisers}",
            *(card.build_rate, card.target, card.colony_risk, card.portal_risk, card.tokens),
            *(card.win_vp, card.bounty, card.capture_vp),
        )
        for card in view.civilisations
    ]
    names = Names(view, view.civilisation)
    notes = [f"{c.name} ({c.description}): {names.abilities(c)}." for c in view.civilisations]
    return f"{layout.table(labels, rows)}\n\n{layout.bullets(notes)}"


def _technologies(view: SectorsView) -> str:
    rows = [
        (
            each.number,
            each.name,
            ", ".join(str(p) for p in view.players if each.number in p.technologies) or None,
            effects_in_words(each.effects),
        )
        for each in view.technologies
    ]
    return layout.table(("Dice", "Technology", "Held by", "Effects"), rows)


def _pieces(view: SectorsView) -> str:
    cards = {KIND_NAMES[kind]: ship_card(view.pieces, kind) for kind in Kind}
    rows = [
        (name, c.range, effects_in_words(c.own), effects_in_words(c.sector))
        for name, c in cards.items()
    ]
    base = ("base", None, None, effects_in_words(view.pieces.base))
    return layout.table(("Piece", "Range", "Own effects", "In its sector"), [*rows, base])
