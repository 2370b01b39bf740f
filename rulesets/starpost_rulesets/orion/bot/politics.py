"""The bot's cards, treaties and votes."""

from starpost_rulesets.orion.bot.mind import Mind
from starpost_rulesets.orion.effects import read_effects
from starpost_rulesets.orion.exchange import HAND_LIMIT
from starpost_rulesets.orion.orders import Break, Play, Propose, Vote
from starpost_rulesets.orion.state import code
from starpost_rulesets.orion.tables import Card

ALARMING_LEVEL = 4


def play_cards(mind: Mind) -> None:
    """Cards are played as soon as they have a target."""
    for name in dict.fromkeys(card.id for card in mind.view.cards[-HAND_LIMIT:]):
        card = mind.tables.cards[name]
        if card.target == "self":
            mind.orders.append(Play(name))
        elif target := _target(mind, card):
            mind.orders.append(Play(name, target))
    mind.think_again()


def _target(mind: Mind, card: Card) -> str | None:
    if card.target == "own_colony":
        colonies = mind.colonies
        if any(effect.name == "add_pop" for effect in read_effects(card.effects)):
            colonies = [c for c in colonies if c.population < mind.powers.yields(c).max_population]
        return max(colonies, key=lambda colony: colony.population).hex if colonies else None
    if not mind.state.in_contact:
        return None
    rival = mind.state.leader(mind.front_runner())
    if card.target == "rival":
        return code(rival.seat)
    colonies = mind.state.colonies_of(rival.seat)
    return max(colonies, key=lambda colony: (colony.hex == rival.home, colony.population)).hex


def make_treaties(mind: Mind) -> None:
    """Scientists want peace with all. Conquerors grant it, until the scientists get too far."""
    if not mind.state.in_contact:
        return
    suitors = [
        p.sender for p in mind.view.proposals if p.receiver == mind.seat and p.kind == "pact"
    ]
    for rival in mind.view.leaders:
        if rival.seat == mind.seat or rival.eliminated_on:
            continue
        alarming = (rival.top_level or 0) >= ALARMING_LEVEL
        welcome = mind.plan == "conquest" and rival.seat in suitors and not alarming
        if mind.state.treaty(mind.seat, rival.seat):
            if alarming and mind.plan != "science":
                mind.orders.append(Break(rival.code))
        elif mind.plan == "science" or welcome:
            mind.orders.append(Propose(rival.code, "pact"))


def vote(mind: Mind) -> None:
    """A bot never votes for another Emperor; as a candidate it votes for itself unasked."""
    if mind.state.bill is None:
        return
    bill, me = mind.tables.bills[mind.state.bill], mind.view.leaders[mind.seat - 1]
    helpful = sum(effect.amount for effect in read_effects(bill.effects)) > 0
    rival = mind.front_runner()
    if bill.affects == "chosen_leader":
        option = code(mind.seat if helpful else rival)
    elif bill.affects == "chosen_colony":
        option = mind.state.colonies_of(mind.seat if helpful else rival)[0].hex
    else:
        counts = [each.colonies or 0 for each in mind.view.leaders if not each.eliminated_on]
        falls_on_me = {
            "everyone": True,
            "most_technologies": me.top_level == max(e.top_level or 0 for e in mind.view.leaders),
            "most_bc": False,
            "fewest_colonies": me.colonies == min(counts),
        }
        option = "yes" if helpful == falls_on_me[bill.affects] else "no"
    mind.orders.append(Vote(option))
