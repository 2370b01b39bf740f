"""Commands for the files of the original GalaxyNG server."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from starpost_cli.failure import fail

app = typer.Typer(help="Work with classic GalaxyNG files.", no_args_is_help=True)

Folder = Annotated[Path, Option(help="The folder for next.data and the reports.")]
Seed = Annotated[int, Option(help="Decides every random draw.")]


@app.command()
def run(
    data: Annotated[Path, Option(help="The turn data file.")],
    orders: Annotated[Path, Option(help="A folder of order mails, *.txt.")],
    out: Folder,
    seed: Seed,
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
    _write(out, turn.files())
    if master:
        _write(master.parent, [(master.name, turn.master_report())])


@app.command()
def create(file: Annotated[Path, Argument(help="A .glx file.")], out: Folder, seed: Seed) -> None:
    """Make a game's first data file and reports from a creation file."""
    from starpost.rules import Refusal
    from starpost_rulesets.galaxyng.classic.create import first_files
    from starpost_rulesets.galaxyng.classic.glx import read_setup

    try:
        setup = read_setup(_read(file))
        files = first_files(setup, seed)
    except OSError as error:
        fail(f"cannot read {error.filename}: {error.strerror}")
    except Refusal as refusal:
        fail(f"{file}, {refusal}")
    for warning in setup.warnings:
        typer.echo(f"starpost: {file}, {warning}", err=True)
    _write(out, files)


def _read(file: Path) -> str:
    # Old games hold names and messages in any encoding; their bytes pass through unchanged.
    return file.read_text(encoding="utf-8", errors="surrogateescape")


def _write(folder: Path, files: Iterable[tuple[str, str]]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files:
            (folder / name).write_text(text, "utf-8", errors="surrogateescape", newline="\n")
    except OSError as error:
        fail(f"cannot write {error.filename or folder}: {error.strerror}")
