"""Options that several commands take."""

import json
from typing import Annotated, Any

from typer import BadParameter, Option


def _my_games(incomplete: str) -> list[tuple[str, str]]:
    from starpost_cli.player.session import completions

    return completions(
        incomplete, lambda client: [(each.game, each.name) for each in client.agenda()]
    )


def json_object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
        json.dumps(value, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise BadParameter(f"that is not JSON: {error}") from None
    if not isinstance(value, dict):
        raise BadParameter('give a JSON object, such as {"race": "Orvani"}')
    return value


AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]
GameName = Annotated[
    str | None,
    Option(
        "--game",
        "-g",
        envvar="STARPOST_GAME",
        autocompletion=_my_games,
        help="A game's id, the start of it, or its name. Not needed if you play only one.",
    ),
]
Step = Annotated[int | None, Option(min=1, help="The open step by default.")]
Choices = Annotated[
    Any, Option(parser=json_object, metavar="JSON", help="Your choices, such as a race.")
]
