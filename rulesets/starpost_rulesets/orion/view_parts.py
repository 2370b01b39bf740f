"""A leader's own affairs and the Council's agenda, laid out for a view."""

from starpost.rules import Prompt, wording
from starpost_rulesets.orion import council, technology, words
from starpost_rulesets.orion.effects import LASTING, read_effects
from starpost_rulesets.orion.exchange import HAND_LIMIT
from starpost_rulesets.orion.powers import Powers
from starpost_rulesets.orion.ships import BASES, list_price
from starpost_rulesets.orion.shipyard import base_lacks, design_lacks, ship_price
from starpost_rulesets.orion.state import LAST_TURN, Leader, Ship, State, code
from starpost_rulesets.orion.view import (
    Agenda,
    CardEntry,
    DesignEntry,
    Empire,
    FieldEntry,
    ItemEntry,
    ShipEntry,
)


def empire(leader: Leader, powers: Powers) -> Empire:
    return Empire(
        owner=leader.seat,
        reserve=leader.reserve,
        activations=powers.activations,
        speed=powers.speed(powers.level("drive")),
        range=powers.range(),
        fleet_limit=powers.fleet_limit,
        supply=powers.supply,
        ships_built=leader.ships_built,
        free_hulls=leader.free_hulls,
        explored=leader.explored,
        bans=leader.bans,
        preferences=leader.preferences,
        autofeed=leader.autofeed,
        pays_pirates=leader.pays_pirates,
    )


def ship(leader: Leader, powers: Powers, ship: Ship) -> ShipEntry:
    return ShipEntry(
        hex=ship.hex,
        owner=leader.seat,
        hull=ship.hull,
        id=ship.id,
        design=ship.design,
        parts=ship.parts,
        levels=ship.levels,
        speed=powers.speed(ship.levels.drive),
        range=powers.range(ship.parts),
        marines=ship.marines,
    )


def fields(state: State, leader: Leader) -> list[FieldEntry]:
    entries = []
    for field, level in leader.levels.items():
        passed = [each for trio in state.tables.tree[field].levels[:level] for each in trio]
        ready = technology.can_advance(leader.levels, field)
        if level + 1 == technology.TOP_LEVEL:
            ready = ready and technology.is_summit_open(state.tables, leader.subtechs)
        entry = FieldEntry(
            owner=leader.seat,
            field=field,
            level=level,
            subtechs=[each for each in passed if each in leader.subtechs],
            missing=[each for each in passed if each not in leader.subtechs],
            next_price=technology.RESEARCH_PRICES[level + 1] if ready else None,
            next_subtechs=technology.subtechs_at(state.tables, field, level + 1),
        )
        entries.append(entry)
    return entries


def designs(leader: Leader, powers: Powers) -> list[DesignEntry]:
    return [
        DesignEntry(
            owner=leader.seat,
            name=name,
            hull=design.hull,
            parts=design.parts,
            list_price=list_price(design.hull, design.parts),
            price=ship_price(leader, powers, design),
            lacks=design_lacks(powers, design.parts),
        )
        for name, design in leader.designs.items()
    ]


def items(state: State, leader: Leader, powers: Powers) -> list[ItemEntry]:
    tables, seat = state.tables, leader.seat
    works = [
        ItemEntry(
            owner=seat,
            id=id,
            name=item.name,
            kind="building" if id in tables.buildings else "project",
            price=item.price,
            effects=item.effects,
        )
        for id, item in (tables.buildings | tables.projects).items()
        if powers.has_unlocked(id)
    ]
    return works + [
        ItemEntry(owner=seat, id=id, name=base.name, kind="base", price=base.price, effects=())
        for id, base in BASES.items()
        if not base_lacks(powers, base)
    ]


def cards(state: State, leader: Leader) -> list[CardEntry]:
    table = state.tables.cards
    return [
        CardEntry(owner=leader.seat, id=id, target=table[id].target, effects=table[id].effects)
        for id in leader.cards
    ]


def agenda(state: State) -> Agenda | None:
    if state.ending or not (state.bill or state.candidates):
        return None
    options = council.options(state)
    if state.bill:
        bill = state.tables.bills[state.bill]
        text = f"The bill {words.title(state.bill)}: {words.effects(state.tables, bill.effects)}"
        text += f" for {words.AFFECTED[bill.affects]}"
        first, last = state.turn + 1, min(LAST_TURN, state.turn + bill.turns)
        if first <= last and any(each.name in LASTING for each in read_effects(bill.effects)):
            text += f", on turn {first}" if first == last else f", on turns {first} to {last}"
    else:
        callers = wording.listed(state.leader(seat).name for seat in state.candidates)
        text = f"The election of the Emperor, called by {callers}. "
        text += f"As the colonies stand, it takes {council.majority(state)} votes"
    return Agenda(
        bill=state.bill, candidates=state.candidates, description=f"{text}.", options=options
    )


def prompts(state: State, leader: Leader) -> list[Prompt]:
    if state.ending:
        return []
    found = []
    if (excess := len(leader.cards) - HAND_LIMIT) > 0:
        answers = tuple(f"discard {card}" for card in dict.fromkeys(leader.cards))
        found.append(
            Prompt("discard", f"Discard {excess} of your cards, or the oldest go.", answers)
        )
    for proposal in state.proposals:
        if proposal.receiver == leader.seat:
            sender, kind = code(proposal.sender), proposal.kind
            message = f"{state.leader(proposal.sender).name} offers you {words.a(kind)}."
            found.append(Prompt("treaty", message, (f"treaty {sender} {kind}",)))
    if business := agenda(state):
        answers = tuple(f"vote {option}" for option in (*business.options, council.ABSTAIN))
        found.append(Prompt("vote", business.description, answers))
    if leader.free_hulls:
        answers = tuple(
            f"build {state.colonies_of(leader.seat)[0].hex} {name} derelict"
            for name in leader.designs
        )
        found.append(Prompt("derelict", "A derelict gives you a free hull this turn.", answers))
    return found
