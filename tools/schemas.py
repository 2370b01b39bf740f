"""Writes schemas/ and the Python client's generated code, unless that would break a client."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from graphql import print_schema

from starpost_gateway.api import openapi
from starpost_gateway.api.features import graphql_schema
from tools import client_code
from tools.compatibility import graphql_breaks, openapi_breaks

FOLDER = Path(__file__).parents[1] / "schemas"
BREAKS = {"openapi.json": openapi_breaks, "schema.graphql": graphql_breaks}
UNTAGGED_RELEASE = "3c35ac1"
"""The commit of 0.1.0, which stands in for its tag in a clone that has none."""


def present() -> dict[str, str]:
    return {
        "openapi.json": json.dumps(openapi.document(), indent=1, ensure_ascii=False) + "\n",
        "schema.graphql": print_schema(graphql_schema()) + "\n",
    }


def _git(folder: Path, *words: str) -> str:
    """Empty where there is no such tag or file, or no repository."""
    run = subprocess.run(["git", *words], cwd=folder, capture_output=True, encoding="utf-8")
    return run.stdout if run.returncode == 0 else ""


def update(folder: Path, schemas: dict[str, str], check: bool, unreleased: bool) -> list[str]:
    """What is wrong. If nothing is, the files are up to date."""
    tag = _git(folder, "describe", "--tags", "--abbrev=0", "--match", "v[0-9]*").strip()
    release = tag or UNTAGGED_RELEASE
    faults = []
    for name, text in schemas.items():
        path = folder / name
        committed = path.read_text(encoding="utf-8") if path.exists() else ""
        released = _git(folder, "show", f"{release}:./{name}")
        earlier = {"the file": "" if unreleased else committed, release: released}
        for since, old in earlier.items():
            breaks = BREAKS[name](old, text) if old and old != text else []
            faults += [f"{name} breaks with {since}: {each}" for each in breaks]
        if check and committed != text:
            faults.append(f"{name} is stale: run `make schemas`")
    if not (faults or check):
        for name, text in schemas.items():
            (folder / name).write_text(text, encoding="utf-8")
    return faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.schemas", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if stale")
    parser.add_argument(
        "--unreleased", action="store_true", help="allow breaking what no release has had"
    )
    flags, schemas = parser.parse_args(), present()
    faults = update(FOLDER, schemas, flags.check, flags.unreleased)
    faults = faults or client_code.update(json.loads(schemas["openapi.json"]), flags.check)
    sys.exit("\n".join(faults) or None)
