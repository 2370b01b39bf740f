"""Phase 4: the operations of armies and fleets.

Each `check_` function raises the `Refusal` that its order would meet, and changes nothing.
"""

from starpost.rules import Refusal, Remark, Reply
from starpost_rulesets.galaxy2 import losses, plans
from starpost_rulesets.galaxy2.limits import MOST_SUPPORTS
from starpost_rulesets.galaxy2.orders import Attack, Disband, Invade, Move, Recruit, Upgrade
from starpost_rulesets.galaxy2.state import Force, PendingAttack, Planet, Seat, State
from starpost_rulesets.galaxy2.terms import Experience, Government, Stock
from starpost_rulesets.galaxy2.turn_context import Entry, Turn
from starpost_rulesets.galaxy2.upgrades import COLUMN_CLASS, SUPPORT_CLASS, UPGRADES, level_of

HIVE_ENDS_BLOCKADE = ("move", "attack")


def require_ready(turn: Turn, seat: Seat, force: Force, operation: str) -> None:
    done = turn.military_operations[force.id]
    if operation in done or (done and seat.government is not Government.HIVE):
        spent = operation if operation in done else min(done)
        raise Refusal("already_acted", f"{force.id} has spent its operation on `{spent}`.")


def spend(turn: Turn, seat: Seat, force: Force, operation: str) -> None:
    """Use up the operation, once all of the line's checks have passed."""
    turn.military_operations[force.id].add(operation)
    if seat.government is not Government.HIVE or operation in HIVE_ENDS_BLOCKADE:
        losses.end_blockade(turn.state, force)
    turn.put_to_the_vote(seat)


def unguarded_planet_below(state: State, seat: Seat, fleet: Force) -> Planet:
    planet = state.planet(fleet.at)
    if not planet or planet.seat == seat.number:
        raise Refusal("no_foreign_planet", f"{fleet.id} is not above a foreign planet.")
    if state.is_guarded(planet):
        raise Refusal("guarded", f"A fleet guards {planet.id}.")
    return planet


def disband(turn: Turn, seat: Seat, order: Disband) -> Reply:
    force = seat.force(order.force)
    if force.supported:
        raise Refusal("has_base", f"{force.id} has a base. Demolish that first.")
    if cargo := seat.cargo(force):
        raise Refusal("army_aboard", f"{force.id} has {cargo.id} aboard.")
    losses.end_blockade(turn.state, force)
    del seat.forces[force.id.lower()]
    return None


def check_recruit(turn: Turn, seat: Seat, order: Recruit) -> Force:
    force = seat.force(order.force)
    require_ready(turn, seat, force, "recruit")
    seat.afford(order.amount, Stock.MINERALS)
    return force


def recruit(turn: Turn, seat: Seat, order: Recruit) -> Reply:
    force = check_recruit(turn, seat, order)
    spend(turn, seat, force, "recruit")
    seat.pay(order.amount, Stock.MINERALS)
    force.size += order.amount
    former, force.experience = force.experience, Experience.GREEN
    return None if former is Experience.GREEN else f"{force.id} was {former}, and is green again."


def check_upgrade(turn: Turn, seat: Seat, order: Upgrade) -> Force:
    force, technology = seat.force(order.force), UPGRADES[order.upgrade]
    require_ready(turn, seat, force, "upgrade")
    adds_column = technology.line == COLUMN_CLASS[force.kind]
    if not adds_column and technology.line != SUPPORT_CLASS[force.kind]:
        raise Refusal("wrong_class", f"No {force.kind} can take a class {technology.line} upgrade.")
    if not seat.knows(technology):
        raise Refusal("not_researched", f"You have not researched {technology.title}.")
    if adds_column and technology.level != force.level + 1:
        held = UPGRADES[force.upgrades[0]].title
        message = f"{force.id} has {held}, and can only take the next level up."
        raise Refusal("not_next_level", message)
    if not adds_column and len(force.supports) >= MOST_SUPPORTS:
        raise Refusal("too_many_supports", f"A force may have {MOST_SUPPORTS} supports.")
    needs = None if seat.government is Government.DEMOCRACY else technology.needs
    if needs and needs not in turn.resources(seat):
        raise Refusal("lacks_resource", f"{technology.title} needs {needs}.")
    seat.afford(technology.energy, Stock.ENERGY)
    return force


def upgrade(turn: Turn, seat: Seat, order: Upgrade) -> Reply:
    force, technology = check_upgrade(turn, seat, order), UPGRADES[order.upgrade]
    spend(turn, seat, force, "upgrade")
    seat.pay(technology.energy, Stock.ENERGY)
    if technology.line == COLUMN_CLASS[force.kind]:
        force.level = technology.level
    else:
        force.supports = sorted([*force.supports, technology.code], key=level_of)
    return None


def check_move(turn: Turn, seat: Seat, order: Move) -> tuple[Force, Planet | Force]:
    """Returns the force, and the planet or fleet that it goes to."""
    force = seat.force(order.force)
    require_ready(turn, seat, force, "move")
    if force.kind == "army":
        return force, _army_destination(seat, force, order.destination)
    planet = seat.planet(order.destination)
    if planet.id == force.at:
        raise Refusal("already_there", f"{force.id} is already above {planet.id}.")
    if planet.id in turn.besieged(seat):
        raise Refusal("foreign_fleet", f"A foreign fleet is above {planet.id}. Use `attack`.")
    return force, planet


def move_forces(turn: Turn) -> None:
    for seat in turn.seats():
        # Asked before anyone moves, so that fleets which leave in this stage still bar the way.
        turn.besieged(seat)
    turn.carry_out({Move: _move})


def check_attack(turn: Turn, seat: Seat, order: Attack) -> tuple[Force, Planet, Seat | None]:
    """Returns the fleet, its target and the opponent that the order names."""
    fleet = seat.force(order.fleet, "fleet")
    require_ready(turn, seat, fleet, "attack")
    named = turn.state.rival(seat, order.faction) if order.faction else None
    return fleet, _target(turn.state, seat, order.planet), named


def launch_attacks(turn: Turn) -> None:
    """All attacking fleets arrive before any of them looks for its opponent."""
    arrivals: list[tuple[Entry, Force, Planet, Seat | None]] = []
    for entry in turn.due(Attack):
        with entry.attempt():
            seat, order = entry.seat, entry.order
            fleet, planet, named = check_attack(turn, seat, order)
            spend(turn, seat, fleet, "attack")
            if fleet.at != planet.id:
                losses.station(turn.state, fleet, planet)
                fleet.fighting_in = planet.seat == seat.number
            arrivals.append((entry, fleet, planet, named))
    for entry, fleet, planet, named in arrivals:
        opponent = _opponent(turn.state, entry.seat, planet, named)
        if opponent and opponent.forces_at(planet.id, "fleet"):
            entry.settle(_declare(turn.state, fleet, planet, opponent, entry.order))
        else:
            fleet.fighting_in = False
            entry.settle(f"{fleet.id} is above {planet.id}, with no battle to fight.")


def check_invade(turn: Turn, seat: Seat, order: Invade) -> tuple[Force, Planet]:
    state, army = turn.state, seat.force(order.army, "army")
    require_ready(turn, seat, army, "invade")
    if not army.aboard:
        raise Refusal("not_aboard", f"{army.id} is not aboard a fleet.")
    planet = unguarded_planet_below(state, seat, seat.force(army.aboard))
    for attack in state.attacks:
        if (attack.kind, attack.seat, attack.planet) == ("army", seat.number, planet.id):
            raise Refusal("already_invading", f"{attack.force} already invades {planet.id}.")
    return army, planet


def invade(turn: Turn, seat: Seat, order: Invade) -> Reply:
    army, planet = check_invade(turn, seat, order)
    spend(turn, seat, army, "invade")
    return _declare(turn.state, army, planet, turn.state.seat(planet.seat), order)


def _move(turn: Turn, seat: Seat, order: Move) -> Reply:
    force, destination = check_move(turn, seat, order)
    spend(turn, seat, force, "move")
    if isinstance(destination, Planet):
        losses.station(turn.state, force, destination)
    else:
        force.at, force.aboard = None, destination.id
    return None


def _army_destination(seat: Seat, army: Force, word: str) -> Planet | Force:
    destination = seat.force(word, "fleet") if seat.key(word) in seat.forces else seat.planet(word)
    if isinstance(destination, Force) and (cargo := seat.cargo(destination)):
        raise Refusal("army_aboard", f"{destination.id} already carries {cargo.id}.")
    if destination.id == army.at:
        raise Refusal("already_there", f"{army.id} is already on {destination.id}.")
    for end in (army.at and seat.planet(army.at), destination):
        if isinstance(end, Planet):
            end.require_open()
    return destination


def _target(state: State, seat: Seat, word: str) -> Planet:
    if seat.key(word) in seat.planets or seat.key(word) in seat.claims:
        return seat.planet(word)
    known = state.known(seat, word)
    if not known or known.kind != "planet":
        raise Refusal("unknown_target", f"You know of no planet {word}.")
    if planet := state.planet(known.id):
        return planet
    raise Refusal("target_gone", f"There is no colonised planet {known.id}.")


def _opponent(state: State, seat: Seat, planet: Planet, named: Seat | None) -> Seat | None:
    if planet.seat != seat.number:
        return named or state.seat(planet.seat)
    if named and named.forces_at(planet.id, "fleet"):
        return named
    foreign = [fleet for fleet in state.fleets_above(planet) if fleet.seat != seat.number]
    first = min(foreign, key=lambda fleet: fleet.id not in planet.blockaders, default=None)
    return state.seat(first.seat) if first else None


def _declare(
    state: State, force: Force, planet: Planet, opponent: Seat, order: Attack | Invade
) -> Reply:
    seat = state.seat(force.seat)
    plan = plans.pick(seat, force, "attack", order.plan)
    refuge = order.refuge and seat.full_id(order.refuge)
    state.attacks.append(
        PendingAttack(force.id, force.kind, seat.number, planet.id, opponent.number, plan, refuge)
    )
    news = f"Your plan is sealed against {opponent.faction} at {planet.id}."
    if refuge and refuge.lower() not in seat.planets:
        return Remark("no_such_planet", f"{news} You have no planet {refuge} to fall back to.")
    return plans.describe(news, plan, force)
