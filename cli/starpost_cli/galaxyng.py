"""Commands for the files of the original GalaxyNG server."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from starpost_cli.failure import fail
from starpost_cli.files import read_text
from starpost_cli.player.options import AsJson, Step, json_object

app = typer.Typer(help="Work with classic GalaxyNG files.", no_args_is_help=True)

Folder = Annotated[Path, Option(help="The folder for next.data and the reports.")]
Seed = Annotated[int, Option(help="Decides every random draw.")]
Encoding = Annotated[str, Option(help="The file's, such as latin-1 or koi8-r for an old game.")]


@app.command()
def run(
    data: Annotated[Path, Option(help="The turn data file.")],
    orders: Annotated[Path, Option(help="A folder of order files, or one such file.")],
    out: Folder,
    seed: Seed,
    master: Annotated[Path | None, Option(help="Write the game master's report here.")] = None,
) -> None:
    """Run one turn from a data file and order mails."""
    from starpost.play.garbage import collect_less_often
    from starpost_cli.classic_games import run_turn

    collect_less_often()
    run_turn(data, orders, out, seed, master)


@app.command()
def create(file: Annotated[Path, Argument(help="A .glx file.")], out: Folder, seed: Seed) -> None:
    """Make a game's first data file and reports from a creation file."""
    from starpost_cli.classic_games import create_game

    create_game(file, out, seed)


@app.command("import")
def import_(
    file: Annotated[Path, Argument(help="A turn data file, or a creation file named *.glx.")],
    name: Annotated[str | None, Option(help="As in #GALAXY lines. A data file needs it.")] = None,
    terms: Annotated[
        Any, Option(parser=json_object, metavar="JSON", help="Such as the game's `schedule`.")
    ] = None,
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
) -> None:
    """Host a game on the server that you are signed in to, and print its players' claim links."""
    from starpost_cli.player import output, session

    kind = "setup" if file.suffix.lower() == ".glx" else "state"
    if kind == "state" and name is None:
        fail("a data file does not hold the game's name, so give it with --name", 2)
    text = read_text(file, encoding, advice="Or name its encoding with --encoding.")
    given = {"ruleset": "galaxyng", "kind": kind, "name": name, "file": text}
    with session.connected() as client:
        made = client.request("POST", "/v1/imported-games", (terms or {}) | given, repeatable=False)
    if as_json:
        return output.say_json(made)
    for warning in made["warnings"]:
        typer.echo(f"starpost: {file}, {output.printable(warning)}", err=True)
    game, server = made["game"], session.server_address()
    output.say(f"{game['name']} is game {game['id']}. Send each player their own link:")
    rows = [
        (
            link["seat"],
            link["name"] or f"race_{link['seat']}",
            link["address"],
            server + link["path"],
        )
        for link in made["links"]
    ]
    return output.say_table(("Seat", "Race", "Address", "Link"), rows)


@app.command()
def export(
    game: Annotated[str, Option(help="The game's id, the start of it, or its name.")],
    out: Annotated[Path, Option(help="The turn data file to write.")],
    step: Step = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Write a hosted game as a turn data file. You can then never take a seat in it."""
    from starpost_cli.player import session

    with session.connected() as client:
        path = f"/v1/games/{session.find_game(client, game).id}/export"
        text = client.request("GET", path, params={"step": step})["file"]
    try:
        data = text.encode(encoding)
        # Only its owner may read the file, since it holds every race's password.
        out.touch(0o600)
        out.write_bytes(data)
    except OSError as error:
        fail(f"cannot write {out}: {error.strerror}")
    except (UnicodeError, LookupError) as error:
        fail(f"cannot write {out} as {encoding}: {error}")
