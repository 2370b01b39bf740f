"""Runs the `starpost` command as a user would."""

import asyncio
import contextlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from tests.services.players import Lobby
from tests.services.servers import connect

STARPOST = Path(sys.executable).with_name("starpost")


def starpost(*arguments, program=STARPOST):
    command = [program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@contextlib.asynccontextmanager
async def started(command, data, program=STARPOST, log=subprocess.PIPE, **settings):
    """`serve` or `cluster`, until the block ends with a Ctrl-C that must stop it quietly.

    With a file as `log`, it may log anything.
    """
    environment = {f"STARPOST_{name.upper()}": str(value) for name, value in settings.items()}
    process = await asyncio.create_subprocess_exec(
        *(program, command, "--port", "0", "--data", data),
        cwd=data.parent,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=log,
        process_group=0,
    )
    try:
        welcome = (await process.stdout.readline()).decode()
        assert welcome, process.stderr and (await process.stderr.read()).decode()
        async with connect(re.search(r"http://\S+", welcome)[0]) as http:
            yield Lobby(http)
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGINT)
        _, errors = await process.communicate()
    assert process.returncode == 0
    assert b"Traceback" not in (errors or b""), errors.decode()
