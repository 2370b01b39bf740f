import re
from pathlib import Path

from starpost.settings import Settings

MANUAL = Path(__file__).parents[1] / "docs/running.md"


def test_the_manual_lists_every_setting_and_no_other():
    listed = re.findall(r"^\| `STARPOST_(\w+)`", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)

    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)
