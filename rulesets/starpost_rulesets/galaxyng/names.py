"""What a race, planet, ship type or fleet may be called."""

from unicodedata import ucd_3_2_0

from starpost.rules import Refusal

LONGEST_NAME = 20
MASTER_NAME = "GM"
KEYWORDS = ("cap", "mat", "col", "emp", "drive", "weapons", "shields", "cargo", "max", "fleet")


def is_letter_or_digit(character: str) -> bool:
    # A fixed edition of Unicode, so that every version of Python gives the same answer.
    category = ucd_3_2_0.category(character)
    return category[0] in "LM" or category == "Nd"


def cleaned(name: str) -> str:
    """A race's name with underscores for other signs, and none of those at its end."""
    return "".join(c if is_letter_or_digit(c) else "_" for c in name).rstrip("_")


def is_reserved_for_races(name: str, game: str) -> bool:
    return name.casefold() in (MASTER_NAME.casefold(), game.casefold())


def check_name(name: str) -> None:
    fits = 1 <= len(name) <= LONGEST_NAME
    if not (fits and all(c == "_" or is_letter_or_digit(c) for c in name)):
        message = f"A name has 1 to {LONGEST_NAME} letters, digits or underscores."
        raise Refusal("invalid_name", message)


def check_type_name(name: str) -> None:
    check_name(name)
    if name.casefold() in KEYWORDS:
        raise Refusal("reserved_name", f"{name.upper()} is a keyword and cannot be a name.")


def check_fleet_name(name: str) -> None:
    check_type_name(name)
    if name[0].isdecimal():
        raise Refusal("invalid_name", "A fleet's name cannot start with a digit.")
