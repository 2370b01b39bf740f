"""Commands for the files of the original GalaxyNG server."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from starpost_cli.failure import fail

app = typer.Typer(help="Work with classic GalaxyNG files.", no_args_is_help=True)


@app.command()
def run(
    data: Annotated[Path, Option(help="The turn data file.")],
    orders: Annotated[Path, Option(help="A folder of order mails, *.txt.")],
    out: Annotated[Path, Option(help="The folder for next.data and the reports.")],
    seed: Annotated[int, Option(help="Decides every random draw.")],
    master: Annotated[Path | None, Option(help="Write the game master's report here.")] = None,
) -> None:
    """Run one turn from a data file and order mails."""
    from starpost.rules import Refusal
    from starpost_rulesets.galaxyng.classic.run import ClassicTurn

    try:
        files = sorted(file for file in orders.iterdir() if file.suffix.lower() == ".txt")
        turn = ClassicTurn(_read(data), {file.name: _read(file) for file in files}, seed)
    except OSError as error:
        fail(f"cannot read {error.filename}: {error.strerror}")
    except Refusal as refusal:
        fail(f"{data}, {refusal}")
    for name, reason in turn.rejections.items():
        typer.echo(f"starpost: {name} does not count: {reason}", err=True)
    try:
        out.mkdir(parents=True, exist_ok=True)
        for name, text in turn.files():
            _write(out / name, text)
        if master:
            _write(master, turn.master_report())
    except OSError as error:
        fail(f"cannot write {error.filename or out}: {error.strerror}")


def _read(file: Path) -> str:
    # Old games hold names and messages in any encoding; their bytes pass through unchanged.
    return file.read_text(encoding="utf-8", errors="surrogateescape")


def _write(file: Path, text: str) -> None:
    file.write_text(text, encoding="utf-8", errors="surrogateescape", newline="\n")
