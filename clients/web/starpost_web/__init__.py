"""The web client's files, as a package so that the wheel carries them. See docs/web.md."""

from pathlib import Path

SITE = Path(__file__).parent / "site"
