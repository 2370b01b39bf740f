"""Orders for planets, for dealing with other races, and for the race itself."""

from starpost.rules import Refusal
from starpost_rulesets.galaxyng import limits, names
from starpost_rulesets.galaxyng.economy import building_cost
from starpost_rulesets.galaxyng.events import Message
from starpost_rulesets.galaxyng.orders import declarations as orders
from starpost_rulesets.galaxyng.orders.desk import Desk, unknown
from starpost_rulesets.galaxyng.planets import Product
from starpost_rulesets.galaxyng.removal import leave
from starpost_rulesets.galaxyng.state import RaceOption, Window

_PRODUCTS: dict[str, Product] = {
    "cap": "CAP",
    "mat": "MAT",
    "drive": "DRIVE",
    "weapons": "WEAPONS",
    "shields": "SHIELDS",
    "cargo": "CARGO",
}


def produce(desk: Desk, order: orders.Produce) -> None:
    planet, name = desk.own_planet(order.planet), order.product.casefold()
    if name not in _PRODUCTS and name not in desk.types:
        raise unknown("product", order.product)
    ship_type = None if name in _PRODUCTS else desk.types[name]
    if ship_type is not None and ship_type == planet.ship_type:
        return
    if (unfinished := desk.game.type_built_at(planet)) and planet.id not in desk.refunded:
        mass = unfinished.design.mass
        planet.stock["MAT"] += mass * planet.progress / building_cost(planet, mass)
        desk.refunded.add(planet.id)
    if not desk.game.settings.keep_production:
        planet.progress = 0.0
    planet.product, planet.ship_type = _PRODUCTS.get(name, "SHIPS"), ship_type


def set_route(desk: Desk, order: orders.SetRoute) -> None:
    planet = desk.own_planet(order.planet)
    if order.destination is None:
        planet.routes.pop(order.cargo, None)
    else:
        planet.routes[order.cargo] = desk.planet(order.destination).id


def rename_planet(desk: Desk, order: orders.RenamePlanet) -> None:
    planet, planets = desk.own_planet(order.planet), desk.directory.planets
    names.check_name(order.name)
    if order.name.casefold() in planets:
        raise Refusal("name_taken", f"A planet is already called {order.name}.")
    if order.ignored:
        desk.remark("extra_words", "Only the first word is the name. Put several in quotes.")
    if not planet.name.startswith("#"):
        planets.pop(planet.name.casefold(), None)
    planets[order.name.casefold()] = planet
    planet.name = order.name


def claim(desk: Desk, order: orders.Claim) -> None:
    planet = desk.planet(order.planet)
    if planet.id not in desk.race.claims:
        desk.race.claims.append(planet.id)


def declare_peace(desk: Desk, order: orders.DeclarePeace) -> None:
    other = desk.named_race(order.race)
    if desk.race.at_war_with(other.id):
        desk.race.peace_with = sorted([*desk.race.peace_with, other.id])


def declare_war(desk: Desk, order: orders.DeclareWar) -> None:
    desk.check_peace("declare war")
    other = desk.named_race(order.race)
    desk.race.peace_with = [race for race in desk.race.peace_with if race != other.id]


def send_message(desk: Desk, order: orders.SendMessage) -> None:
    messages, characters = desk.messages_sent + 1, desk.characters_sent + len(order.text)
    if messages > limits.MOST_MESSAGES or characters > limits.MOST_MESSAGE_TEXT:
        allowed = f"{limits.MOST_MESSAGES} messages, of {limits.MOST_MESSAGE_TEXT:,} characters"
        raise Refusal("too_many_messages", f"You may send {allowed} in all, each turn.")
    desk.messages_sent, desk.characters_sent = messages, characters
    message, races = Message(order.text, from_player=True), desk.directory.races
    if not order.to:
        desk.game.news.messages.append(message)
    for key, name in {name.casefold(): name for name in order.to}.items():
        if key in races:
            races[key].messages.append(message)
        else:
            desk.remarks.append(unknown("race", name))


def find_address(desk: Desk, order: orders.FindAddress) -> None:
    other = desk.named_race(order.race)
    if other.address and RaceOption.ANONYMOUS not in other.options:
        answer = f"The address of {other.name} is {other.address}"
    else:
        answer = f"No address is available for {other.name}."
    desk.race.messages.append(Message(answer))


def rename_race(desk: Desk, order: orders.RenameRace) -> None:
    name, races = names.cleaned(order.name), desk.directory.races
    names.check_name(name)
    if names.is_reserved_for_races(name, desk.game.settings.name):
        raise Refusal("reserved_name", f"The name {name} is reserved.")
    if name.casefold() in races:
        raise Refusal("name_taken", f"A race is already called {name}.")
    races.pop(desk.race.name.casefold(), None)
    races[name.casefold()] = desk.race
    desk.race.name = name


def set_option(desk: Desk, order: orders.TurnOptionOn | orders.TurnOptionOff) -> None:
    if order.option is RaceOption.XML_REPORT:
        raise Refusal("unknown_option", "There is no XML report.")
    desk.race.options = [option for option in desk.race.options if option is not order.option]
    if isinstance(order, orders.TurnOptionOn):
        desk.race.options.append(order.option)


def set_map(desk: Desk, order: orders.SetMap) -> None:
    desk.race.window = Window(order.x, order.y, order.size)


def set_real_name(desk: Desk, order: orders.SetRealName) -> None:
    desk.race.real_name = order.name


def set_password(desk: Desk, order: orders.SetPassword) -> None:
    desk.race.password, desk.race.new_password = order.password, True


def set_address(desk: Desk, order: orders.SetAddress) -> None:
    desk.race.address = order.address


def quit_game(desk: Desk, order: orders.Quit) -> None:
    if order.race.casefold() != desk.race.name.casefold():
        raise Refusal("not_your_race", "To quit, name your own race.")
    leave(desk.game, desk.race)
