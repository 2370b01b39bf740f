"""Carries out every race's orders, in the three passes that open a turn."""

from collections.abc import Callable
from typing import Any

from starpost.rules import Line, Order, Outcome, Refusal, Remark, Sheets
from starpost_rulesets.galaxyng.orders import declarations as orders
from starpost_rulesets.galaxyng.orders import designs, docks, flights, government
from starpost_rulesets.galaxyng.orders.desk import Desk, Directory
from starpost_rulesets.galaxyng.orders.language import LANGUAGE
from starpost_rulesets.galaxyng.state import Game

Action = Callable[[Desk, Any], None]

_MOST_REMARKS = 5
_PASSES: tuple[dict[type, Action], ...] = (
    {
        orders.SendMessage: government.send_message,
        orders.SetRealName: government.set_real_name,
        orders.DeclarePeace: government.declare_peace,
        orders.LeaveFleet: flights.leave_fleet,
        orders.BreakOff: flights.break_off,
        orders.CreateFleet: designs.create_fleet,
        orders.DesignShip: designs.design_ship,
        orders.Eliminate: designs.eliminate,
        orders.FindAddress: government.find_address,
        orders.RecallGroup: flights.recall_group,
        orders.RecallFleet: flights.recall_fleet,
        orders.InterceptWithGroup: flights.send_group,
        orders.InterceptWithFleet: flights.send_fleet,
        orders.JoinFleet: flights.join_fleet,
        orders.MergeFleets: flights.merge_fleets,
        orders.Load: docks.load,
        orders.SetMap: government.set_map,
        orders.TurnOptionOff: government.set_option,
        orders.TurnOptionOn: government.set_option,
        orders.Produce: government.produce,
        orders.Quit: government.quit_game,
        orders.SetRoute: government.set_route,
        orders.SendGroup: flights.send_group,
        orders.SendFleet: flights.send_fleet,
        orders.Unload: docks.unload,
        orders.Claim: government.claim,
        orders.DeclareWar: government.declare_war,
        orders.Scrap: docks.scrap,
        orders.SetPassword: government.set_password,
        orders.SetAddress: government.set_address,
    },
    {
        orders.Upgrade: docks.upgrade,
        orders.RenamePlanet: government.rename_planet,
        orders.Rename: designs.rename,
    },
    {orders.RenameRace: government.rename_race},
)


def carry_out_orders(game: Game, sheets: Sheets) -> list[Line[Order]]:
    """Gives back the lines as they were read."""
    directory = Directory(game)
    order_sets = []
    for race in game.races.values():
        if race.in_game and race.id in sheets:
            lines = LANGUAGE.every_line(sheets[race.id])
            race.last_orders = game.turn
            race.outcomes = [_as_read(line) for line in lines]
            order_sets.append((Desk(game, race, directory), lines))
    for actions in _PASSES:
        for desk, lines in order_sets:
            for place, line in enumerate(lines):
                if action := actions.get(type(line.order)):
                    desk.race.outcomes[place] = _attempt(action, desk, line)
    return [line for _, lines in order_sets for line in lines]


def _as_read(line: Line[Order]) -> Outcome:
    return line.refused(line.mistake) if line.mistake else line.done()


def _attempt(action: Action, desk: Desk, line: Line[Order]) -> Outcome:
    desk.remarks = []
    try:
        action(desk, line.order)
    except Refusal as refusal:
        return line.refused(refusal)
    if not desk.remarks:
        return line.done()
    message = " ".join(remark.message for remark in desk.remarks[:_MOST_REMARKS])
    return line.done(Remark(desk.remarks[0].code, message))
