"""Orders in the players' words, and the words by which players look for them."""

from starpost.rules import Description, Order, wording
from starpost_rulesets.orion import orders, shape_ids, words
from starpost_rulesets.orion.standing_orders import parts_of
from starpost_rulesets.orion.state import TreatyKind
from starpost_rulesets.orion.view import OrionView

TREATIES: dict[TreatyKind, str] = {
    "pact": "your fleets meet in peace",
    "alliance": "peace, and shared range and sight",
}
SEARCH_WORDS: dict[type[Order], tuple[str, ...]] = {
    orders.Move: (
        "colonise",
        "colonize",
        "settle",
        "explore",
        "scout",
        "attack",
        "blockade",
        "fly",
    ),
    orders.Build: ("produce", "make", "construct", "colony ship", "warship", "factory", "defend"),
    orders.Jobs: ("farm", "work", "science", "trade", "money", "population", "starve"),
    orders.Research: ("science", "technology", "discover", "upgrade", "range", "speed"),
    orders.Learn: ("technology", "complete", "exchange", "trade"),
    orders.Invade: ("attack", "capture", "conquer", "troops", "land"),
    orders.Define: ("warship", "weapons", "guns", "blueprint"),
    orders.Refit: ("upgrade", "modernise", "convert"),
    orders.Propose: ("peace", "pact", "alliance", "ally", "diplomacy", "accept"),
    orders.Break: ("war", "betray", "cancel"),
    orders.Give: ("gift", "bribe", "pay", "money"),
    orders.Offer: ("teach", "share", "technology"),
    orders.Election: ("emperor", "president", "diplomacy", "win"),
    orders.Vote: ("bill", "law", "emperor", "ballot"),
    orders.Transfer: ("migrate", "people", "population"),
    orders.Food: ("feed", "hunger", "starve"),
    orders.ScrapShip: ("sell", "disband", "upkeep"),
    orders.ScrapItem: ("sell", "demolish"),
    orders.Play: ("spy", "sabotage", "steal", "bonus"),
}


def describe(view: OrionView, order: Order) -> Description:
    return Description(_text(view, order), _place(view, order))


def jobs_in_words(order: orders.Jobs) -> str:
    jobs = {
        "farmer": order.farmers,
        "worker": order.workers,
        "scientist": order.scientists,
        "trader": order.traders,
    }
    told = [
        f"enough {job}s" if heads == "auto" else wording.count(int(heads), job)
        for job, heads in jobs.items()
        if heads not in (0, "*")
    ]
    told += [f"{'the rest' if told else 'all'} as {job}s" for job in jobs if jobs[job] == "*"]
    return wording.listed(told, empty="nobody works")


def ballot_in_words(view: OrionView, option: str) -> str:
    """A leader's name for a code such as P2. Any other option speaks for itself."""
    return next((leader.name for leader in view.leaders if leader.code == option), option)


def _text(view: OrionView, order: Order) -> str:
    text = _at_home(view, order) or _in_space(view, order) or _policy(view, order)
    return text or _politics(view, order)


def _at_home(view: OrionView, order: Order) -> str | None:
    tables = view.tables
    match order:
        case orders.Jobs():
            return f"Set the jobs at {order.colony}: {jobs_in_words(order)}"
        case orders.Food():
            return f"Ship {order.amount} food from {order.origin} to {order.destination}"
        case orders.Build() if order.item in tables.projects:
            return f"Carry out {words.item(tables, order.item)} at {order.colony}"
        case orders.Build():
            name = words.item(tables, order.item)
            what = words.a(name) if order.count == 1 else wording.count(order.count, name)
            return f"Build {what} at {order.colony}{', on the derelict hull' * order.derelict}"
        case orders.ScrapItem():
            return f"Scrap the {words.item(tables, order.item)} at {order.colony}"
        case orders.Research():
            own = (e for e in view.fields if (e.owner, e.field) == (view.seat, order.field))
            level, offered = next(((e.level + 1, e.next_subtechs) for e in own), (1, ()))
            chosen = order.choices or offered[:2]
            return f"Research {words.technology(tables, order.field, level, chosen)}"
        case orders.Learn():
            teacher = f" from {ballot_in_words(view, order.leader)}" if order.leader else ""
            return f"Learn {words.subtech(tables, order.subtech)}{teacher}"
    return None


def _in_space(view: OrionView, order: Order) -> str | None:
    def fleet(*ids: str) -> str:
        designs = {ship.id: ship.design for ship in view.ships if ship.owner == view.seat}
        return words.fleet([(id, designs.get(id) or "ship") for id in ids])

    match order:
        case orders.Move():
            *way, goal = order.path
            text = f"Send {fleet(*order.ships)} to {goal}"
            text += f" by way of {wording.listed(way)}" if way else ""
            if order.retreat is not None:
                text += f", and withdraw from a battle after round {order.retreat}"
            return text
        case orders.Transfer():
            people = wording.count(order.count, "colonist")
            return f"Send {people} from {order.origin} to {order.destination}"
        case orders.Invade():
            return f"Invade {order.colony}"
        case orders.Define():
            return f"Design “{words.design(order.name)}”: {words.ship(order.hull, parts_of(order))}"
        case orders.Refit() if order.design:
            return f"Refit {fleet(order.ship)} as {words.a(words.design(order.design))}"
        case orders.Refit():
            return f"Refit {fleet(order.ship)} with your newest technology"
        case orders.ScrapShip():
            return f"Scrap {fleet(order.ship)}"
    return None


def _policy(view: OrionView, order: Order) -> str | None:
    match order:
        case orders.Forbid():
            return f"Keep your colony ships from settling {order.hex}"
        case orders.Allow():
            return f"Let your colony ships settle {order.hex}"
        case orders.PiratePolicy() if order.answer == "pay":
            return "Pay pirates who hold your explorers to ransom"
        case orders.PiratePolicy():
            return "Refuse to pay pirates, and lose the explorers that they hold"
        case orders.AutofeedPolicy():
            deed = "Ship" if order.setting == "on" else "Stop shipping"
            return f"{deed} spare food to hungry colonies without orders"
        case orders.Prefer() if order.subtechs:
            wanted = ", then ".join(words.subtech(view.tables, each) for each in order.subtechs)
            return f"When you find, steal or capture technology, prefer {wanted}"
        case orders.Prefer():
            return "Have no preference among sub-technologies"
    return None


def _politics(view: OrionView, order: Order) -> str:
    def name(option: str) -> str:
        return ballot_in_words(view, option)

    match order:
        case orders.Play():
            return f"Play {words.title(order.card)}" + (
                f" on {name(order.target)}" if order.target else ""
            )
        case orders.Discard():
            return f"Discard {wording.listed(map(words.title, order.cards))}"
        case orders.BuyCard():
            return f"Buy {wording.count(order.count, 'card')}"
        case orders.Propose():
            return f"Offer {name(order.leader)} {words.a(order.kind)}: {TREATIES[order.kind]}"
        case orders.Break():
            return f"Break your treaty with {name(order.leader)} at the end of this turn"
        case orders.Give():
            return f"Give {order.amount} BC to {name(order.leader)}"
        case orders.Offer():
            subtech = words.subtech(view.tables, order.subtech)
            return f"Offer to teach {subtech} to {name(order.leader)}"
        case orders.Vote():
            return _vote(view, order)
        case orders.Tiebreak():
            return f"As chair, settle a tie for {', then '.join(map(name, order.options))}"
    return "Call an election for next turn, and stand for Emperor"


def _vote(view: OrionView, order: orders.Vote) -> str:
    bill = view.agenda.bill if view.agenda else None
    subject = "in the election of the Emperor" if view.agenda else "in the Council"
    if bill:
        effects = words.effects(view.tables, view.tables.bills[bill].effects)
        affected = words.AFFECTED[view.tables.bills[bill].affects]
        subject = f"on {words.title(bill)} ({effects} for {affected})"
    deeds = {"abstain": "Abstain", "yes": "Vote yes", "no": "Vote no"}
    deed = deeds.get(order.option) or f"Vote for {ballot_in_words(view, order.option)}"
    bought = f", and buy {wording.count(order.buy, 'more vote')}" if order.buy else ""
    return f"{deed} {subject}{bought}"


def _place(view: OrionView, order: Order) -> str | None:
    """The ship or planet that an order is given to, if it is on the map."""
    match order:
        case orders.Move(ships=(ship, *_)) | orders.Refit(ship=ship) | orders.ScrapShip(ship=ship):
            is_own = any((each.id, each.owner) == (ship, view.seat) for each in view.ships)
            return shape_ids.ship(ship) if is_own else None
    for field in ("colony", "origin", "hex", "target"):
        if any(planet.hex == getattr(order, field, None) for planet in view.planets):
            return shape_ids.planet(getattr(order, field))
    return None
