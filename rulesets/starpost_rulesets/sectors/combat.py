"""Ship against ship: attacks and boardings."""

from starpost.rules import Refusal
from starpost_rulesets.sectors import orders
from starpost_rulesets.sectors.aggression import check_hostile_act, commit_hostile_act
from starpost_rulesets.sectors.effects import ship_bonus
from starpost_rulesets.sectors.game import Game
from starpost_rulesets.sectors.luck import FACES, Roll
from starpost_rulesets.sectors.scoring import award
from starpost_rulesets.sectors.state import Battle, Fact, Player, Ship
from starpost_rulesets.sectors.treaties import answer_calls

LEAST_VICTORY_POINTS, MOST_VICTORY_POINTS = 1, 3
PIRACY_POINTS = 5
PIRATES_NEEDED = 2
BOARDING_DICE = (4, 5, 6)
BOARDING_CHANCE = len(BOARDING_DICE) / len(FACES)


def attack(game: Game, player: Player, order: orders.Attack) -> Roll:
    ship, target = game.ship(player, order.ship), find_target(game, order.target)
    check_attack(game, ship, target)
    game.progress.acted.append(ship.name)
    chance, cell = attack_chance(game, ship, target), game.cell_of(target)
    bonus, defence = ship_bonus(game, ship, "attack"), ship_bonus(game, target, "defence")
    die, reply = game.luck.duel()
    won = die + bonus > reply + defence
    battle = Battle(game.state.turn, str(ship), str(target), cell, die, bonus, reply, defence, won)
    game.state.battles.append(battle)
    points = victory_points(game, ship, target) + heroism(game, player) if won else 0
    cells = (game.cell_of(ship), cell)
    fact = Fact("attack", ship.owner, target.owner, cells, points=points, battle=battle)
    throws = f"die {die}{bonus:+} against die {reply}{defence:+}"
    result = "Victory." if won else "The defence holds."
    game.announce("combat", f"{ship} attacks {target} at {cell}: {throws}. {result}", fact)
    if won:
        award(game, player, victory_points(game, ship, target), "victory")
        award(game, player, heroism(game, player), "heroism")
        player.wins += 1
        game.damage(target)
    answer_calls(game, player.civilisation, target.owner)
    commit_hostile_act(game, player, game.players[target.owner])
    return Roll(chance, won)


def check_attack(game: Game, ship: Ship, target: Ship) -> None:
    if target.owner == ship.owner:
        raise Refusal("own_ship", f"{target.name} is your own ship.")
    if target.cell not in game.board.around(game.cell_of(ship)):
        raise Refusal("not_adjacent", f"{target.title} is not next to {ship.name}.")
    game.check_has_action(ship)
    check_hostile_act(game, game.players[ship.owner], game.players[target.owner])


def attack_chance(game: Game, ship: Ship, target: Ship) -> float:
    edge = ship_bonus(game, ship, "attack") - ship_bonus(game, target, "defence")
    return sum(die + edge > reply for die in FACES for reply in FACES) / len(FACES) ** 2


def victory_points(game: Game, ship: Ship, target: Ship) -> int:
    points = game.cards[ship.owner].win_vp + ship_bonus(game, ship, "win_vp")
    points += game.cards[target.owner].bounty
    return min(max(points, LEAST_VICTORY_POINTS), MOST_VICTORY_POINTS)


def heroism(game: Game, player: Player) -> int:
    suffered = [strike for strike in game.state.strikes if strike.victim == player.civilisation]
    return max(0, sum(not strike.allied for strike in suffered) - 1)


def board(game: Game, player: Player, order: orders.Board) -> Roll:
    ship, target = game.ship(player, order.ship), find_target(game, order.target)
    check_boarding(game, ship, target)
    game.progress.acted.append(ship.name)
    game.progress.boarded.append(str(target))
    die = game.luck.die()
    taken = die in BOARDING_DICE
    result = "The cargo is taken." if taken else "The crew holds."
    fact = Fact(
        "boarding",
        ship.owner,
        target.owner,
        cells=(game.cell_of(ship), game.cell_of(target)),
        ships=(ship.name, target.name),
        number=die,
        least_die=BOARDING_DICE[0],
        points=PIRACY_POINTS if taken else 0,
    )
    game.announce("combat", f"{ship} boards {target} at {target.cell}: die {die}. {result}", fact)
    if taken:
        award(game, player, PIRACY_POINTS, "piracy")
        game.damage(target)
    commit_hostile_act(game, player, game.players[target.owner])
    return Roll(BOARDING_CHANCE, taken)


def check_boarding(game: Game, ship: Ship, target: Ship) -> None:
    if not game.is_anarchy(game.players[ship.owner]):
        raise Refusal("not_on_card", "Only Anarchy boards ships.")
    if target.kind != orders.Kind.CARGO:
        raise Refusal("not_cargo", "Only a cargo ship can be boarded.")
    check_attack(game, ship, target)
    pirates = sum(near.owner == ship.owner for near in game.ships_around(game.cell_of(target)))
    if pirates < PIRATES_NEEDED:
        message = f"It takes {PIRATES_NEEDED} of your ships next to {target.title}."
        raise Refusal("too_few_ships", message)
    if str(target) in game.progress.boarded:
        raise Refusal("already_boarded", f"{target.title} has been boarded this turn.")


def find_target(game: Game, word: str) -> Ship:
    owner, dot, name = word.partition(".")
    if dot:
        return game.ship(game.player(owner), name)
    if word not in game.ship_at:
        raise Refusal("unknown_ship", f"There is no ship at {word}.")
    return game.ship_at[word]
