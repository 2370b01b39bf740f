"""The command that a local mail server pipes each mail to."""

import typer

from starpost_cli.hosting import DataOption

app = typer.Typer(help="Take mail from a local mail server.", no_args_is_help=True)


@app.command()
def receive(data: DataOption = None) -> None:
    """Read one mail from standard input, and store what it asks for.

    Exits with 0 once it is stored, 65 if it is refused, and 75 if it should be tried again.
    """
    from starpost_cli import receiving

    raise typer.Exit(receiving.run(data))
