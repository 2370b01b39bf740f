from enum import StrEnum
from typing import Annotated, Literal

import pytest
from msgspec import Meta

from starpost.rules import Language, Order, Phrase, Refusal

Hex = Annotated[str, Meta(pattern="^[A-H][0-9]$")]
Ship = Annotated[str, Meta(pattern="^s[0-9]+$")]
Count = Annotated[int, Meta(ge=0, le=99)]


class Goods(StrEnum):
    FOOD = "F"
    METAL = "M"


class Stock(Phrase, frozen=True, tag="stock"):
    syntax = "{amount}{goods}"
    amount: Count
    goods: Goods


class Tech(Phrase, frozen=True, tag="tech"):
    syntax = "tech {name}"
    name: str


class Column(Phrase, frozen=True):
    syntax = "{weight}[:{support}]"
    weight: Count
    support: Hex | None = None


class Move(Order, frozen=True):
    """Move ships along a path."""

    syntax = "move|go {ships,...} {path...} [retreat={retreat}] [{last}]"
    example = "move s1,s2 A1 B2"
    ships: tuple[Ship, ...]
    path: tuple[Hex, ...]
    retreat: Count | None = None
    last: bool = False


class Jobs(Order, frozen=True):
    syntax = "jobs {hex} [f={farmers}] [w={workers}]"
    example = "jobs A1"
    hex: Hex
    farmers: Count | Literal["auto", "*"] = "auto"
    workers: Count | Literal["*"] = 0


class Trade(Order, frozen=True):
    syntax = "trade give {give, ...} get {get, ...}"
    example = "trade give 1F get 1M"
    give: tuple[Stock | Tech, ...]
    get: tuple[Stock | Tech, ...]


class Attack(Order, frozen=True):
    syntax = "attack {fleet} [{plan/...}] [to {refuge}]"
    example = "attack Claw"
    fleet: str
    plan: Annotated[tuple[Column, ...], Meta(max_length=3)] = ()
    refuge: str | None = None


class Say(Order, frozen=True):
    syntax = "say {text...}"
    example = "say hello"
    text: Annotated[str, Meta(max_length=40)]


class Load(Order, frozen=True):
    syntax = "load [{amount} ...]"
    example = "load 1.5"
    amount: float | None = None


class Then(Order, frozen=True):
    syntax = "then {do}"
    example = "then attack Claw"
    do: Move | Attack


LANGUAGE = Language(Move | Jobs | Trade | Attack | Say | Load | Then)

LINES = [
    ("move s1,s2 A1 B2", Move(("s1", "s2"), ("A1", "B2"))),
    ("move s1 A1 retreat=0 last", Move(("s1",), ("A1",), 0, True)),
    ("jobs A1 f=* w=3", Jobs("A1", "*", 3)),
    (
        "trade give 6M, tech lasers get 2F",
        Trade((Stock(6, Goods.METAL), Tech("lasers")), (Stock(2, Goods.FOOD),)),
    ),
    ("attack Claw 15:B1/8 to Home", Attack("Claw", (Column(15, "B1"), Column(8)), "Home")),
    ('attack "Red Claw" to Home', Attack("Red Claw", refuge="Home")),
    ('say "No, ""never"" # ever"', Say('No, "never" # ever')),
    ("load 1.5", Load(1.5)),
    ("then attack Claw 3", Then(Attack("Claw", (Column(3),)))),
]


@pytest.mark.parametrize(("text", "order"), LINES)
def test_a_declaration_reads_and_writes_its_order(text, order):
    assert LANGUAGE.parse(text) == order
    assert LANGUAGE.write(order) == text
    assert LANGUAGE.from_json(LANGUAGE.to_json(text)) == (text + "\n", [])


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("GO S1, S2 a1\tb2  # onwards", "move s1,s2 A1 B2"),
        ("\ufeffjobs\u00a0a1 W=3 F=AUTO", "jobs A1 w=3"),
        ("move s1 A1 LAST retreat=2", "move s1 A1 retreat=2 last"),
        ("attack “Red Claw”", 'attack "Red Claw"'),
        ("say Hello,  you # aside", 'say "Hello,  you"'),
        ("jobs A1 f=2.0 w=3.00", "jobs A1 f=2 w=3"),
        ("load −2 tonnes please", "load -2"),
    ],
)
def test_lines_as_people_type_them_mean_the_same(typed, clean):
    assert LANGUAGE.write(LANGUAGE.parse(typed)) == clean


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("atack Claw", "unknown_order", "Did you mean `attack`?"),
        ("move s1", "malformed_order", "<path>, but found nothing"),
        ("jobs A1 f=100", "malformed_order", "from 0 to 99"),
        ("jobs A1 f=1 f=2", "malformed_order", "found `f=2`"),
        ("attack Claw 1/2/3/4", "malformed_order", "attack <fleet> [<weight>[:<support>]/...]"),
        ("jobs A1 f=2.5", "malformed_order", "<farmers> (a whole number from 0 to 99)"),
        ("jobs A1 f=2.000", "malformed_order", "<farmers> (a whole number from 0 to 99)"),
        ("load nan", "malformed_order", "found `nan`"),
        ("load 1e999", "malformed_order", "up to a billion"),
        ("jobs A1 f=" + "9" * 400, "malformed_order", "from 0 to 99"),
        ("load 3x", "malformed_order", "found `3x`"),
        ("say " + "x" * 41, "malformed_order", "at most 40 characters"),
        ("say " + "x" * 4000, "line_too_long", "4,000"),
    ],
)
def test_a_bad_line_is_told_its_cause(text, code, cause):
    with pytest.raises(Refusal) as raised:
        LANGUAGE.parse(text)
    assert raised.value.code == code
    assert cause in raised.value.message


def test_lines_keep_their_numbers_and_a_bad_one_costs_no_other():
    lines = LANGUAGE.read("# title\r\n\r\nload 1\rnonsense\nload 2")

    assert [(line.number, line.order) for line in lines] == [(3, Load(1)), (4, None), (5, Load(2))]


def test_a_json_value_cannot_smuggle_in_another_line():
    orders = [{"order": "attack", "fleet": "x\nload 5"}, {"order": "nope"}, {"order": "load"}]

    text, problems = LANGUAGE.from_json(orders)

    assert LANGUAGE.to_json(text) == [{"order": "load"}]
    assert [(p.line, p.code) for p in problems] == [(1, "invalid_order"), (2, "invalid_order")]


def test_help_comes_from_the_declaration():
    move = LANGUAGE.help()[0]

    assert move.usage == "move <ships>,... <path>... [retreat=<retreat>] [last]"
    assert (move.order, move.help) == ("move", "Move ships along a path.")
