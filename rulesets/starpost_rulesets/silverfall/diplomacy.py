"""Allies, enemies, gifts and messages."""

from starpost.rules import Refusal
from starpost_rulesets.silverfall.arithmetic import scaled
from starpost_rulesets.silverfall.game import Game
from starpost_rulesets.silverfall.news import Message
from starpost_rulesets.silverfall.officers import next_number
from starpost_rulesets.silverfall.options import legal_name
from starpost_rulesets.silverfall.orders.empire import (
    AddAlly,
    BreakAlliance,
    Broadcast,
    DeclareEnemy,
    ForgiveEnemy,
    GivePlanet,
    GiveShip,
    PrivateMessage,
)
from starpost_rulesets.silverfall.orders.fields import SAURAN
from starpost_rulesets.silverfall.planets import hand_over
from starpost_rulesets.silverfall.state import Player, Post

MOST_LISTED = 3
"""Allies, and enemies."""
ALLY_POINTS_PERCENT = 1
FIRST_GIFT_TURN = 5
BROADCAST_LINES = 3
MOST_MESSAGES = 100
"""To one player in a turn, so that nobody can bury a rival's report."""


def add_ally(game: Game, player: Player, order: AddAlly) -> None:
    if order.player == SAURAN:
        raise Refusal("sauran", "Sauran cannot be an ally.")
    _enlist(game, player, order.player, player.allies, "allies")


def declare_enemy(game: Game, player: Player, order: DeclareEnemy) -> None:
    _enlist(game, player, order.player, player.enemies, "enemies")


def break_alliance(game: Game, player: Player, order: BreakAlliance) -> None:
    _strike_off(game, player, order.player, player.allies, "allies")


def forgive_enemy(game: Game, player: Player, order: ForgiveEnemy) -> None:
    _strike_off(game, player, order.player, player.enemies, "enemies")


def _enlist(game: Game, player: Player, other: int, listed: list[int], what: str) -> None:
    game.other_player(player, other)
    key = ("add", what, player.number)
    game.check_limit(key, 1, f"You may add to your {what} once a turn.")
    if other in player.allies or other in player.enemies:
        standing = "ally" if other in player.allies else "enemy"
        raise Refusal("already_listed", f"{game.player_title(other)} is your {standing} already.")
    if len(listed) >= MOST_LISTED:
        raise Refusal("list_full", f"You may have {MOST_LISTED} {what} at most.")
    game.tally[key] += 1
    listed.append(other)


def _strike_off(game: Game, player: Player, other: int, listed: list[int], what: str) -> None:
    key = ("drop", what, player.number)
    game.check_limit(key, 1, f"You may drop one of your {what} a turn.")
    if other not in listed:
        raise Refusal("not_listed", f"{game.player_title(other)} is not among your {what}.")
    game.tally[key] += 1
    listed.remove(other)


def share_in_allies_losses(game: Game) -> None:
    for player in game.player_order:
        suffered = sum(game.players[ally].anti_points for ally in player.allies)
        if points := scaled(suffered, ALLY_POINTS_PERCENT):
            player.gain_points(points)
            player.tell("ally_points", f"Your allies' anti-points brought you {points:,} points.")


def give_ship(game: Game, player: Player, order: GiveShip) -> None:
    ship = game.undocked_ship(player, order.ship)
    if game.berths[ship.number]:
        raise Refusal("carrying", f"Ship {ship.number} is carrying other ships.")
    recipient = _give(game, player, order, ship, ship.title)
    ship.owner, ship.order, ship.duty = recipient.number, None, None
    if player.number not in ship.givers:
        ship.givers += (player.number,)
    game.newcomers.add(ship.number)


def give_planet(game: Game, player: Player, order: GivePlanet) -> None:
    planet = game.own_planet(player, order.planet)
    if planet.kind == "origin":
        raise Refusal("origin_planet", "An origin planet cannot be given away.")
    hand_over(game, planet, _give(game, player, order, planet, planet.title).number)


def _give(game: Game, giver: Player, order: GiveShip | GivePlanet, gift: Post, what: str) -> Player:
    """The part that both kinds of gift share. Returns the recipient."""
    recipient, key = game.other_player(giver, order.player), (type(order), giver.number)
    if game.turn < FIRST_GIFT_TURN:
        raise Refusal("too_early", f"Gifts are allowed from turn {FIRST_GIFT_TURN}.")
    if recipient.number == SAURAN:
        raise Refusal("sauran", "Nothing can be given to Sauran.")
    game.check_limit(key, 1, "You may give one ship and one planet a turn.")
    game.tally[key] += 1
    if gift.officer:
        gift.officer.number = next_number(recipient)
    recipient.tell("gift", f"{giver.name} gave you {what}.", gift)
    return recipient


def deliver_messages(game: Game) -> None:
    broadcasts: dict[int, list[str]] = {}

    def broadcast(game: Game, player: Player, order: Broadcast) -> None:
        lines = broadcasts.setdefault(player.number, [])
        if len(lines) >= BROADCAST_LINES:
            raise Refusal("limit_reached", f"A broadcast has {BROADCAST_LINES} lines at most.")
        lines.append(order.text)

    game.run(Broadcast, broadcast)
    game.run(PrivateMessage, _write)
    # Sorted, so that neither a sender nor the player order can be told from their sequence.
    for lines in sorted(broadcasts.values()):
        game.state.messages.append(Message("broadcast", "\n".join(lines)))
    for player in game.player_order:
        player.news.messages.sort(key=lambda message: message.sender or 0)


def _write(game: Game, player: Player, order: PrivateMessage) -> None:
    name = legal_name(order.to)
    for recipient in game.player_order:
        if recipient.name.casefold() == name.casefold() and recipient.status != "eliminated":
            key = ("PM", player.number, recipient.number)
            limit = f"You may send one player {MOST_MESSAGES} messages a turn."
            game.check_limit(key, MOST_MESSAGES, limit)
            game.tally[key] += 1
            recipient.news.messages.append(Message("private", order.text, player.number))
            return
    message = f"No player is called {name}. Use the game name, in quotes if it has spaces."
    raise Refusal("no_such_player", message)
