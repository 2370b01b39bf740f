"""What a child process does for a mail: all that needs the ruleset."""

from starpost.mail import plain
from starpost.play.packing import unpack_view
from starpost.play.registry import load_ruleset
from starpost.rules import MailTopic


def subject(ruleset_id: str | None, topic: MailTopic) -> str:
    return plain.dialect_of(ruleset_id).subject(topic)


def forecast(ruleset_id: str, view: bytes, sheet: str, ready: bool) -> str:
    ruleset = load_ruleset(ruleset_id)
    preview = ruleset.preview(unpack_view(ruleset, view), sheet)
    return preview.text if ruleset.mail else plain.receipt(preview, ready)
