"""Takes the examples out of the docs, to be run as they are written."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.services.players import PASSWORD

ROOT = Path(__file__).parents[2]

# A block of code, with the paragraph that leads up to it.
_EXAMPLE = re.compile(r"((?:^.+\n)+)\n```(\w+)\n((?s:.*?))^```$", re.MULTILINE)
_FILE_NAME = re.compile(r"`(\w+\.(?:py|toml|ts|js))`")


@dataclass
class Section:
    """What stands under one heading."""

    files: dict[str, str]
    scripts: list[str]

    @classmethod
    def of(cls, page, heading):
        text = (ROOT / page).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
        section = cls({}, [])
        for lead, language, code in _EXAMPLE.findall(text):
            if language == "sh":
                section.scripts.append(code)
            else:
                section.files[_FILE_NAME.search(lead)[1]] = code
        return section

    def write(self, folder):
        for name, code in self.files.items():
            (folder / name).write_text(code)
        return self


def shell(script):
    """What it prints. Any command that fails, fails the test. A password is typed if asked for."""
    command = ["bash", "-e", "-o", "pipefail", "-c", script]
    run = subprocess.run(command, input=f"{PASSWORD}\n", capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout
