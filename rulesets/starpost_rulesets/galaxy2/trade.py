"""Offers, deals and loans of unique resources."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from starpost.rules import Refusal, Remark, Reply, wording
from starpost_rulesets.galaxy2.limits import MOST_TRADE_LINES
from starpost_rulesets.galaxy2.orders import (
    GOODS,
    NOTHING,
    Deed,
    Goods,
    Item,
    Lease,
    Recall,
    Tech,
    Trade,
    Withdraw,
)
from starpost_rulesets.galaxy2.records import Terms
from starpost_rulesets.galaxy2.state import Offer, Planet, Seat, State, in_id_order
from starpost_rulesets.galaxy2.terms import Government, Resource, Stock, spell_amount
from starpost_rulesets.galaxy2.turn_context import Entry, Turn, tell
from starpost_rulesets.galaxy2.upgrades import UPGRADES

_Loans = defaultdict[tuple[frozenset[int | None], Resource | None], deque[Planet]]
"""The planets on loan, in id order, by the two seats' numbers and the resource."""


@dataclass
class _Proposal:
    offer: Offer
    entry: Entry | None
    """None for an offer left open last turn."""
    used: bool = False


def make_deals(turn: Turn) -> None:
    state = turn.state
    fresh = _read_proposals(turn)
    by_terms: defaultdict[Offer, deque[_Proposal]] = defaultdict(deque)
    for proposal in [*(_Proposal(offer, None) for offer in state.offers), *fresh]:
        by_terms[_caseless(proposal.offer)].append(proposal)
    for proposal in fresh:
        mirrors = by_terms[_caseless(mirror(proposal.offer))]
        while mirrors and mirrors[0].used:
            mirrors.popleft()
        if mirrors and not proposal.used:
            _close(state, proposal, mirrors[0])
    state.offers = [proposal.offer for proposal in fresh if not proposal.used]
    for proposal in fresh:
        if proposal.entry and not proposal.used:
            proposal.entry.settle(_left_open(state, proposal.offer))


def recall_and_withdraw(turn: Turn) -> None:
    """Stage 1c."""
    loans: _Loans = defaultdict(deque)
    lent = {planet.id.lower(): planet for planet in turn.state.planets() if planet.lent_to}
    for planet in in_id_order(lent):
        loans[frozenset((planet.seat, planet.lent_to)), planet.resource].append(planet)
    turn.carry_out({Recall: partial(_recall, loans), Withdraw: _withdraw})


def _recall(loans: _Loans, turn: Turn, seat: Seat, order: Recall) -> Reply:
    other = turn.state.rival(seat, order.faction)
    if planets := loans[frozenset((seat.number, other.number)), order.resource]:
        end_loan(turn.state, planets.popleft())
        return None
    message = f"There is no loan of {order.resource} between you and {other.faction}."
    raise Refusal("no_such_loan", message)


def _withdraw(turn: Turn, seat: Seat, order: Withdraw) -> Reply:
    state = turn.state
    other = state.rival(seat, order.faction)
    kept = [o for o in state.offers if o.seat != seat.number or o.to != other.number]
    if len(kept) == len(state.offers):
        raise Refusal("no_such_offer", f"You have no open offer to {other.faction}.")
    state.offers = kept
    tell(other, "offer_withdrawn", f"{seat.faction} withdrew its offers.")
    return None


def end_loan(state: State, planet: Planet) -> None:
    if planet.lent_to:
        lender, borrower = state.seat(planet.seat), state.seat(planet.lent_to)
        planet.lent_to = None
        loan = f"{planet.resource} from {lender.faction} to {borrower.faction}"
        for seat in (lender, borrower):
            tell(seat, "loan_ended", f"A loan of {loan} has ended.")


def end_loans(state: State, seat: Seat) -> None:
    """All that the seat has lent or borrowed, in an order that tells nothing of the planets."""
    loans = [p for p in state.planets() if p.lent_to and seat.number in (p.seat, p.lent_to)]
    for planet in sorted(loans, key=lambda p: (p.seat, p.lent_to, p.resource)):
        end_loan(state, planet)


def read_offer(state: State, seat: Seat, order: Trade) -> Offer:
    other = state.rival(seat, order.faction)
    if order.give == order.get == NOTHING:
        raise Refusal("empty_deal", "A deal must give or get something.")
    give, get = (() if items == NOTHING else items for items in (order.give, order.get))
    return Offer(seat.number, other.number, _terms(seat, give), _terms(seat, get))


def mirror(offer: Offer) -> Offer:
    return Offer(offer.to, offer.seat, offer.get, offer.give)


def goods(terms: Terms) -> dict[Stock, int]:
    return {Stock.FOOD: terms.food, Stock.ENERGY: terms.energy, Stock.MINERALS: terms.minerals}


def spell_terms(terms: Terms) -> str:
    """As a `trade` line has them."""
    words = [f"{amount}{stock}" for stock, amount in goods(terms).items() if amount]
    words += [f"tech:{code}" for code in terms.technologies]
    words += [f"claim:{claim}" for claim in terms.claims]
    words += [f"loan:{resource}" for resource in terms.loans]
    return " ".join(words) or NOTHING


def say_terms(terms: Terms) -> str:
    return say_items(as_items(terms))


def say_items(items: Iterable[Item | str]) -> str:
    """One side of a deal in words. The `-` of a side with nothing on it says nothing."""
    return wording.listed(_say_item(item) for item in items if not isinstance(item, str))


def as_items(terms: Terms) -> tuple[Item, ...]:
    return (
        *(Goods(n, kind) for kind, n in zip(GOODS, goods(terms).values(), strict=True) if n),
        *map(Tech, terms.technologies),
        *map(Deed, terms.claims),
        *map(Lease, terms.loans),
    )


def _say_item(item: Item) -> str:
    match item:
        case Goods():
            return spell_amount(item.amount, Stock(item.kind))
        case Tech():
            return f"the technology {UPGRADES[item.upgrade].name}"
        case Deed():
            return f"the claim to {item.claim}"
        case Lease():
            return f"a loan of {item.resource}"


def _terms(seat: Seat, items: Sequence[Item]) -> Terms:
    food, energy, minerals = (
        sum(item.amount for item in items if isinstance(item, Goods) and item.kind == kind)
        for kind in GOODS
    )
    codes = {item.upgrade for item in items if isinstance(item, Tech)}
    claims = {seat.key(i.claim): seat.full_id(i.claim) for i in items if isinstance(i, Deed)}
    return Terms(
        food,
        energy,
        minerals,
        technologies=tuple(code for code in UPGRADES if code in codes),
        claims=tuple(in_id_order(claims)),
        loans=tuple(sorted(item.resource for item in items if isinstance(item, Lease))),
    )


def _caseless(offer: Offer) -> Offer:
    give, get = (
        replace(terms, claims=tuple(map(str.lower, terms.claims)))
        for terms in (offer.give, offer.get)
    )
    return replace(offer, give=give, get=get)


def _read_proposals(turn: Turn) -> list[_Proposal]:
    proposals, written = [], Counter[int]()
    for entry in turn.due(Trade):
        with entry.attempt():
            offer = read_offer(turn.state, entry.seat, entry.order)
            written[offer.seat] += 1
            if written[offer.seat] > MOST_TRADE_LINES:
                raise Refusal("too_many_trades", f"A turn may have {MOST_TRADE_LINES} trades.")
            proposals.append(_Proposal(offer, entry))
    return proposals


def _left_open(state: State, offer: Offer) -> Reply:
    message = f"Offered to {state.seat(offer.to).faction}, and open through next turn."
    if fault := _fault(state.seat(offer.seat), offer):
        return Remark(fault.code, f"{message} You could not keep it now: {fault}")
    return message


def _close(state: State, *sides: _Proposal) -> None:
    faults = [_fault(state.seat(side.offer.seat), side.offer) for side in sides]
    for side, fault in zip(sides, faults, strict=True):
        side.used = True
        seat, other = state.seat(side.offer.seat), state.seat(side.offer.to)
        deal = f"{say_terms(side.offer.give)} for {say_terms(side.offer.get)}"
        if any(faults):
            refusal = fault or Refusal("deal_failed", f"{other.faction} could not keep its side.")
            if side.entry:
                side.entry.refuse(refusal)
            else:
                tell(
                    seat, "deal_failed", f"Your offer to {other.faction} ({deal}) failed. {refusal}"
                )
            continue
        _hand_over(seat, other, side.offer.give)
        if side.entry:
            side.entry.settle(f"The deal with {other.faction} is done.")
        else:
            tell(seat, "deal_done", f"{other.faction} accepted your offer ({deal}).")


def _fault(seat: Seat, offer: Offer) -> Refusal | None:
    """Why this seat cannot keep its side of the deal. It looks at no other seat."""
    both = (offer.give, offer.get)
    try:
        if seat.government is Government.HIVE and any(
            terms.technologies or terms.claims or terms.loans for terms in both
        ):
            raise Refusal("hive_mind", "A Hive Mind trades only food, energy and minerals.")
        _require_held(seat, offer.give)
        _require_learnable(seat, offer.get.technologies)
    except Refusal as refusal:
        return refusal
    return None


def _require_held(seat: Seat, terms: Terms) -> None:
    for stock, amount in goods(terms).items():
        seat.afford(amount, stock)
    for code in terms.technologies:
        if not seat.knows(UPGRADES[code]):
            raise Refusal("not_researched", f"You do not know {UPGRADES[code].title}.")
    for claim in terms.claims:
        seat.claim(claim)
    for resource, copies in Counter(terms.loans).items():
        if len(_unlent(seat, resource)) < copies:
            raise Refusal("lacks_resource", f"You have too little {resource} of your own to lend.")


def _require_learnable(seat: Seat, codes: Sequence[str]) -> None:
    for code in codes:
        technology = UPGRADES[code]
        if seat.knows(technology):
            raise Refusal("already_known", f"You already know {technology.title}.")
        previous = UPGRADES[f"{technology.line}{technology.level - 1}"]
        if not seat.knows(previous) and previous.code not in codes:
            message = f"You need {previous.title} before {technology.title}."
            raise Refusal("missing_prerequisite", message)


def _unlent(seat: Seat, resource: Resource) -> list[Planet]:
    return [p for p in in_id_order(seat.planets) if p.resource is resource and not p.lent_to]


def _hand_over(giver: Seat, receiver: Seat, terms: Terms) -> None:
    for stock, amount in goods(terms).items():
        giver.pay(amount, stock)
        receiver.stocks[stock] += amount
    for code in terms.technologies:
        receiver.levels[UPGRADES[code].line] = UPGRADES[code].level
    for key in map(str.lower, terms.claims):
        receiver.claims[key] = giver.claims.pop(key)
        receiver.claims[key].seat = receiver.number
    for resource, copies in Counter(terms.loans).items():
        for planet in _unlent(giver, resource)[:copies]:
            planet.lent_to = receiver.number
