"""The exchange phase: discards, treaties, gifts, technology offers and action cards."""

from functools import partial

from starpost.rules import NOTABLE, ROUTINE, Refusal, Remark, Reply, Skip, wording
from starpost_rulesets.orion import words
from starpost_rulesets.orion.effects import LASTING, read_effects
from starpost_rulesets.orion.instant_effects import apply_once
from starpost_rulesets.orion.orders import Break, Discard, Give, Offer, Play, Propose
from starpost_rulesets.orion.powers import Boost
from starpost_rulesets.orion.state import Colony, Proposal, Treaty
from starpost_rulesets.orion.tables import Card
from starpost_rulesets.orion.technology import take_subtech
from starpost_rulesets.orion.turn_context import Player, Turn

HAND_LIMIT = 7
AIMS = {
    "self": "without a target",
    "own_colony": "on a colony of yours",
    "rival": "on a rival leader",
    "rival_colony": "on a rival's colony",
}


def exchange_phase(turn: Turn) -> None:
    for player in turn.players.values():
        player.obey(Discard, partial(_discard, player))
        _discard_oldest(turn, player)
    _settle_treaties(turn)
    _hand_over_gifts(turn)
    for player in turn.players.values():
        player.obey(Offer, partial(_offer, turn, player))
    for player in turn.players.values():
        player.obey(Play, partial(_play, turn, player))


def _discard(player: Player, order: Discard) -> Reply:
    hand = list(player.leader.cards)
    excess = len(hand) - HAND_LIMIT
    if excess <= 0:
        raise Refusal("nothing_to_discard", f"You hold no more than {HAND_LIMIT} cards.")
    for card in order.cards[:excess]:
        _need_card(hand, card)
        hand.remove(card)
    player.leader.cards = hand
    if len(order.cards) > excess:
        kept = wording.listed(map(words.title, order.cards[excess:]))
        return Remark("too_many_discards", f"You keep {kept}.")
    return None


def _discard_oldest(turn: Turn, player: Player) -> None:
    hand = player.leader.cards
    if oldest := hand[:-HAND_LIMIT]:
        player.leader.cards = hand[-HAND_LIMIT:]
        lost = wording.listed(map(words.title, oldest))
        turn.tell(player.seat, "card", f"You held too many cards, and lost {lost}.")


def _need_card(hand: list[str], card: str) -> None:
    if card not in hand:
        raise Refusal("card_not_held", f"You have no {words.title(card)} card in hand.")


def _settle_treaties(turn: Turn) -> None:
    state = turn.state
    fresh: list[Proposal] = []
    for player in turn.players.values():
        player.obey(Break, partial(_break, turn, player))
        player.obey(Propose, partial(_propose, turn, player, fresh))
    standing, state.proposals = [*state.proposals, *fresh], fresh
    # Alliances come first, so that they prevail if both kinds are agreed at once.
    for proposal in sorted(fresh, key=lambda each: each.kind != "alliance"):
        answer = Proposal(proposal.receiver, proposal.sender, proposal.kind)
        if proposal in state.proposals and answer in standing:
            _sign(turn, proposal)


def _break(turn: Turn, player: Player, order: Break) -> Reply:
    state, partner = turn.state, turn.rival(player, order.leader)
    treaty = state.treaty(player.seat, partner)
    if treaty is None:
        raise Refusal("no_treaty", f"You have no treaty with {turn.name(partner)}.")
    if treaty not in turn.broken:
        turn.broken.append(treaty)
        news = f"{player.leader.name} broke the {treaty.kind} with {turn.name(partner)}."
        turn.tell(None, "treaty", news)
    # Or the other side could undo the break by accepting last turn's offer.
    state.proposals = [p for p in state.proposals if not treaty.binds(p.sender, p.receiver)]
    return None


def _propose(turn: Turn, player: Player, fresh: list[Proposal], order: Propose) -> Reply:
    proposal = Proposal(player.seat, turn.rival(player, order.leader), order.kind)
    treaty = turn.state.treaty(proposal.sender, proposal.receiver)
    if treaty and treaty.kind == order.kind:
        raise Refusal(
            "treaty_in_force", f"You already have that treaty with {turn.name(proposal.receiver)}."
        )
    if proposal not in fresh:
        fresh.append(proposal)
    return None


def _sign(turn: Turn, proposal: Proposal) -> None:
    state = turn.state
    first, second = sorted((proposal.sender, proposal.receiver))
    treaty = Treaty(first, second, proposal.kind)
    state.treaties = [*(t for t in state.treaties if not t.binds(first, second)), treaty]
    state.proposals = [p for p in state.proposals if not treaty.binds(p.sender, p.receiver)]
    news = f"{turn.name(first)} and {turn.name(second)} made {words.a(treaty.kind)}."
    turn.tell(None, "treaty", news)


def _hand_over_gifts(turn: Turn) -> None:
    """All gifts leave before any arrives, so nobody can pass one on."""
    gifts: dict[tuple[int, int], int] = {}

    def give(player: Player, order: Give) -> None:
        pair, reserve = (player.seat, turn.rival(player, order.leader)), player.leader.reserve
        if order.amount > reserve:
            raise Refusal("cannot_pay", f"Only {reserve} BC of your reserve are left to give.")
        player.pay("gifts given", order.amount)
        gifts[pair] = gifts.get(pair, 0) + order.amount

    for player in turn.players.values():
        player.obey(Give, partial(give, player))
    for (giver, receiver), amount in gifts.items():
        if receiver in turn.players:
            turn.players[receiver].receive("gifts received", amount)
            turn.tell(receiver, "gift", f"{turn.name(giver)} gave you {amount} BC.")


def _offer(turn: Turn, player: Player, order: Offer) -> Reply:
    receiver = turn.rival(player, order.leader)
    if order.subtech not in player.leader.subtechs:
        lacking = words.subtech(turn.tables, order.subtech)
        raise Refusal("subtech_not_held", f"You do not have {lacking}.")
    if (player.seat, receiver, order.subtech) not in turn.offers:
        turn.offers.add((player.seat, receiver, order.subtech))
        offered = words.subtech(turn.tables, order.subtech)
        turn.tell(receiver, "offer", f"{player.leader.name} offered to teach you {offered}.")
    return None


def check_play(turn: Turn, player: Player, order: Play) -> tuple[int, Colony | None]:
    """The leader, and perhaps the colony, that a card would fall on. Raises `Refusal`."""
    if order.card in player.cards_played:
        raise Refusal(
            "card_repeated", f"You may play only one {words.title(order.card)} in a turn."
        )
    _need_card(player.leader.cards, order.card)
    seat, colony = _aim(turn, player, turn.tables.cards[order.card], order)
    if seat in turn.state.allies(player.seat):
        raise Skip("ally_targeted", f"{turn.name(seat)} is your ally.")
    return seat, colony


def _play(turn: Turn, player: Player, order: Play) -> Reply:
    name = order.card
    seat, colony = check_play(turn, player, order)
    card = turn.tables.cards[name]
    player.leader.cards.remove(name)
    player.cards_played.add(name)
    hex = colony.hex if colony else None
    turn.cards.append(Boost(card.effects, None if colony else seat, hex))
    if target := turn.players.get(seat):
        turn.review_powers(target)
        results = apply_once(turn, card.effects, "cards", target, colony)
        results += _steal(turn, card, player, target)
        who = "You" if target is player else "A rival"
        where = f" on {colony.hex}" if colony else "" if target is player else " on you"
        what = "; ".join(_lasting(turn, card) + results) or "no effect"
        news = f"{who} played {words.title(name)}{where}: {what}."
        turn.tell(seat, "card", news, hex, ROUTINE if target is player else NOTABLE)
    return None


def _lasting(turn: Turn, card: Card) -> list[str]:
    pairs = zip(card.effects, read_effects(card.effects), strict=True)
    return [words.effects(turn.tables, (text,)) for text, effect in pairs if effect.name in LASTING]


def _aim(turn: Turn, player: Player, card: Card, order: Play) -> tuple[int, Colony | None]:
    target = order.target or ""
    names_leader = target.startswith("P")
    if card.target.startswith("rival"):
        turn.need_contact()
    if card.target == "self" and not target:
        return player.seat, None
    if card.target == "own_colony" and target and not names_leader:
        return player.seat, player.colony(target)
    if card.target == "rival" and names_leader:
        return turn.rival(player, target), None
    colony = turn.state.colonies.get(target)
    if card.target == "rival_colony" and colony and colony.owner != player.seat:
        return colony.owner, colony
    raise Refusal("wrong_target", f"{words.title(order.card)} is played {AIMS[card.target]}.")


def _steal(turn: Turn, card: Card, thief: Player, victim: Player) -> list[str]:
    results = []
    for effect in read_effects(card.effects):
        if effect.name == "steal_subtech":
            taken = take_subtech(turn, thief, victim)
            loot = words.subtech(turn.tables, taken) if taken else "nothing"
            turn.tell(thief.seat, "card", f"You stole {loot} from {victim.leader.name}.")
            results.append(f"stole {loot}")
    return results
