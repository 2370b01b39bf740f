"""Each order as a sentence, and the words by which players look for it."""

from collections.abc import Mapping, Sequence

from starpost.rules import Description, Order, wording
from starpost_rulesets.sectors import orders
from starpost_rulesets.sectors.deal_terms import term_of
from starpost_rulesets.sectors.names import Names, ships
from starpost_rulesets.sectors.orders import KIND_NAMES
from starpost_rulesets.sectors.scene import shape_at
from starpost_rulesets.sectors.view import SectorsView

DIRECTIONS = {
    "n": "north",
    "ne": "north-east",
    "e": "east",
    "se": "south-east",
    "s": "south",
    "sw": "south-west",
    "w": "west",
    "nw": "north-west",
}
SEARCH_WORDS: Mapping[type[Order], Sequence[str]] = {
    orders.Civ: ("race", "faction", "colour", "civilization", "choose"),
    orders.Hq: ("home", "capital", "start"),
    orders.Deploy: ("place", "start"),
    orders.Move: ("fly", "go", "send", "travel", "cargo", "raid"),
    orders.Launch: ("deploy", "reserve", "cargo", "raid"),
    orders.Jump: ("portal", "teleport", "warp", "gate"),
    orders.Make: ("build", "produce", "buy", "cruiser"),
    orders.Repair: ("fix", "heal", "damaged"),
    orders.Research: ("science", "tech", "develop"),
    orders.Dock: ("shipyard", "port", "influence"),
    orders.Base: ("fortify", "defend", "influence", "income"),
    orders.Relocate: ("move dock", "move base"),
    orders.Restore: ("rebuild", "capital", "home"),
    orders.Colonise: ("colonize", "settle", "expand", "claim", "land"),
    orders.Capture: ("invade", "conquer", "take", "attack planet"),
    orders.Attack: ("fight", "shoot", "battle", "war"),
    orders.Board: ("pirate", "plunder", "steal"),
    orders.Support: ("help", "catch up", "behind"),
    orders.Trophy: ("prize", "tribute"),
    orders.Pass: ("skip", "wait", "end turn"),
    orders.More: ("continue", "roll", "dice"),
    orders.Consent: ("allow", "permit", "block"),
    orders.Protest: ("stop attacks", "ban", "protect"),
    orders.Offer: ("trade", "peace", "pact", "treaty", "alliance", "sell", "buy", "diplomacy"),
    orders.Accept: ("agree", "yes"),
    orders.Decline: ("refuse", "reject", "no"),
    orders.Withdraw: ("cancel",),
    orders.Deliver: ("pay", "debt"),
    orders.Object: ("veto", "unfair", "vote"),
    orders.Approve: ("vote",),
    orders.Concede: ("give up", "surrender"),
    orders.Resign: ("quit", "leave"),
    orders.Say: ("chat", "message", "tell"),
    orders.Then: ("if", "condition"),
    orders.Else: ("otherwise", "retry", "condition"),
}


def describe(view: SectorsView, order: Order) -> Description:
    if isinstance(order, orders.Then | orders.Else):
        inner = describe(view, order.do)
        condition = "succeeds" if isinstance(order, orders.Then) else "fails"
        return Description(
            f"If that {condition}: {inner.text[0].lower()}{inner.text[1:]}", inner.at
        )
    names = Names(view, view.civilisation)
    text = _by_ships(names, order) or _building(names, order) or _about_a_deal(view, names, order)
    return Description(text or _other(names, order), _place(view, order))


def _place(view: SectorsView, order: Order) -> str | None:
    if name := getattr(order, "ship", None):
        shape = f"{view.civilisation}.{name}"
        if any(ship.cell and str(ship) == shape for ship in view.ships):
            return shape
    cells = (getattr(order, field, None) for field in ("planet", "site", "entry"))
    return shape_at(view, next(filter(None, cells), ""))


def _by_ships(names: Names, order: Order) -> str | None:
    match order:
        case orders.Move():
            return f"Move {ships([order.ship])} to {order.to}"
        case orders.Launch():
            to = f" to {order.to}" if order.to else ""
            return f"Launch {ships([order.ship])} from {order.planet}{to}"
        case orders.Jump():
            group = ships(jumper.ship for jumper in order.ships)
            cells = wording.listed((each.to for each in order.ships if each.to), empty="")
            arrival = cells and f", arriving at {cells}"
            return f"Jump {group} from portal {order.entry} to portal {order.exit}{arrival}"
        case orders.Colonise():
            return f"Colonise {names.planet(order.planet)} with {ships(order.ships)}"
        case orders.Capture():
            return f"Capture {names.holding(order.planet)} with {ships(order.ships)}"
        case orders.Attack() | orders.Board():
            owner, _, name = order.target.rpartition(".")
            target = f"{names.whose(owner)} {ships([name])}" if owner else f"the ship at {name}"
            verb = "Attack" if isinstance(order, orders.Attack) else "Board"
            return f"{verb} {target} with {ships([order.ship])}"
        case orders.Support():
            return f"Take {names.planet(order.planet)} as home support"
    return None


def _building(names: Names, order: Order) -> str | None:
    match order:
        case orders.Make():
            return f"Make {wording.count(order.count, KIND_NAMES[order.kind])}"
        case orders.Repair():
            return "Repair all your damaged ships"
        case orders.Research():
            return "Research a technology"
        case orders.Dock():
            return f"Build a dock on {names.planet(order.planet)}"
        case orders.Base():
            return f"Build a base on {names.planet(order.planet)}"
        case orders.Relocate():
            return f"Move the dock or base at {order.planet} to {order.to}"
        case orders.Restore():
            return f"Restore your HQ at {order.site}"
        case orders.Civ():
            return f"Play {', or else '.join(map(str.capitalize, order.civilisations))}"
        case orders.Hq():
            return f"Put your HQ at {', or else '.join(order.sites)}"
        case orders.Deploy():
            sides = wording.listed(DIRECTIONS[each] for each in order.directions)
            return f"Start your ships to the {sides} of your HQ"
    return None


def _about_a_deal(view: SectorsView, names: Names, order: Order) -> str | None:
    if isinstance(order, orders.Offer):
        own = view.civilisation or ""
        terms = [term_of(phrase, own, order.to) for phrase in order.give]
        terms += [term_of(phrase, order.to, own) for phrase in order.get]
        return f"Offer {names.who(order.to)} a deal: {names.terms(terms) or 'no terms'}"
    if not isinstance(order, orders.DealAnswer | orders.Ruling):
        return None
    deal = next((each for each in view.deals if each.id == order.deal), None)
    offer = f"{names.whose(order.deal.partition('-')[0])} offer"
    title = names.deal(deal.parties) if deal else "a deal"
    details = f": {names.terms(deal.terms)}" if deal else ""
    match order:
        case orders.Accept():
            return f"Accept {offer}{details}"
        case orders.Decline():
            return f"Decline {offer}{details}"
        case orders.Withdraw():
            return f"Withdraw {offer}{f' to {names.who(deal.recipient)}' if deal else ''}{details}"
        case orders.Deliver():
            return f"Pay what you owe in {title}{details}"
        case orders.Approve():
            return f"Approve {title}{details}"
        case orders.Object():
            return f"Object to {title}{details}"
    return f"Rule that {title} {'stands' if order.verdict == 'stand' else 'is void'}"


def _other(names: Names, order: Order) -> str:
    match order:
        case orders.Trophy():
            taken = () if order.planets == "none" else order.planets
            planets = wording.listed(map(names.planet, taken))
            return f"Take {planets} from {names.who(order.protester)} as your trophy"
        case orders.Consent():
            verb = "Allow" if order.answer == "yes" else "Forbid"
            where = f"{order.planet} while" if order.planet else "planets where"
            return f"{verb} {names.who(order.player)} to take {where} you have a ship in orbit"
        case orders.Protest():
            return f"Protest against {names.who(order.aggressor)}"
        case orders.Autoprotest():
            verb = "Protest" if order.setting == "on" else "Do not protest"
            attacker = "anyone" if order.player == "all" else names.who(order.player)
            return f"{verb} automatically when {attacker} attacks you"
        case orders.Concede(player="none"):
            return "Take back your concession"
        case orders.Concede():
            return f"Concede the game to {names.who(order.player)}"
        case orders.Resign():
            return "Resign, and leave the game for good"
        case orders.Say():
            return f"Tell {names.who(order.to)}: “{order.text}”"
        case orders.Adjust():
            return f"Give {names.who(order.player)} {order.points:+} VP: “{order.reason}”"
        case orders.More():
            return "See how the dice fall, then go on with this turn"
    return "Do nothing"
