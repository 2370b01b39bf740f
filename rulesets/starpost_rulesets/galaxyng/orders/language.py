"""How GalaxyNG spells its orders: their verbs, quotes, braces, messages and markers."""

import re
import sys
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from starpost.rules import Language, Line, Order, Refusal, Word, split_lines, tidy
from starpost_rulesets.galaxyng.orders import sign_offs, verbs
from starpost_rulesets.galaxyng.orders.declarations import (
    AnyOrder,
    RenameRace,
    SendMessage,
    SetAddress,
    SetPassword,
)

Role = Literal["order", "opening", "text", "unclear", "closing", "marker", "outside"]
"""What a line is. A message has an opening, text and a closing; a mail has markers.

Within a message, a line such as `@Gamma you too` may be text, the end, or the start of the next
message. It is unclear, and so are the lines from there to the closing.
"""

_WORD = re.compile(r'"(?P<quoted>[^"]*)"?|\{(?P<braced>[^}]*)\}?|(?P<bare>[^\s,;]+)|;.*')
_BARE = re.compile(r'[^\s,;"{][^\s,;]*')
_NOT_PLAIN = re.compile('["{=@]')
_JOINED_RECIPIENT = re.compile(r"@(?!(?:all|everyone|global)$)\w.*", re.IGNORECASE)
_COMMA_BETWEEN_DIGITS = re.compile("[0-9],[0-9]")
_PERSONAL = {"y": "a password", "z": "an address", "=": "a real name"}
OPENING_MARKER = re.compile(r"\s*#galaxy", re.IGNORECASE)
CLOSING_MARKER = re.compile(r"\s*#end\b", re.IGNORECASE)
_CLOSES_MESSAGE = re.compile(r"\s*@[@\s]*+(?:end(?: of message)?\s*)?(?:;.*)?", re.IGNORECASE)
_ONE_WORD_ORDERS: dict[type, str] = {
    RenameRace: 'To rename your race write `C name`, or `C "two words"`.',
    SetPassword: "To set a password write `Y` and one word, with nothing after it.",
    SetAddress: "To set an address write `Z` and the address, with nothing after it.",
}
"""They succeed with any word, so with spare words they are refused: `C you later` is no order."""
_UNCLEAR = (
    "It is not clear whether this line ends the message above, so the message is not sent and no "
    "order is played down to the next lone `@`. End a message with `@` alone on its line."
)
_PLAINLY_AN_ORDER = re.compile(r"\s*[A-X]\s+\S", re.IGNORECASE)
_EFFORT_PER_LINE = 8
_EFFORT_PER_MISTAKE = 150
_COMMENT_CHARACTERS_PER_EFFORT = 10


def roles(lines: Sequence[str]) -> Iterator[Role]:
    """The role of each line. Where there is a #GALAXY line, the orders start after it."""
    # Only a line with one of these signs can change what the lines after it are.
    marked = [tidy(line) if "#" in line or "@" in line else "" for line in lines]
    before = any(map(OPENING_MARKER.match, filter(None, marked)))
    after = False
    between: Role = "order"
    for line in marked:
        if not line:
            yield "outside" if before or after else between
        elif OPENING_MARKER.match(line):
            before, after = False, not before
            yield "marker"
        elif before or after:
            yield "outside"
        elif CLOSING_MARKER.match(line):
            after = True
            yield "marker"
        elif not line.lstrip().startswith("@"):
            yield between
        elif between == "order":
            between = "text"
            yield "opening"
        elif _CLOSES_MESSAGE.fullmatch(line):
            between = "order"
            yield "closing"
        else:
            between = "unclear"
            yield between


def is_stray_order(line: str) -> bool:
    """Whether a line outside the markers was surely meant as an order."""
    return bool(_PLAINLY_AN_ORDER.match(tidy(line)))


def reading_effort(line: Line[Order]) -> int:
    """A measure that follows the time which a line takes to read, run and store."""
    if line.order or line.mistake:
        return _EFFORT_PER_LINE + len(line.text) + (_EFFORT_PER_MISTAKE if line.mistake else 0)
    return _EFFORT_PER_LINE + len(line.text) // _COMMENT_CHARACTERS_PER_EFFORT


def _withhold_message(lines: list[Line[Order]], place: int, unclear_line: int) -> None:
    opening = lines[place]
    if opening.order:
        message = f"This message is not sent, because line {unclear_line} starts with `@`."
        lines[place] = Line(opening.number, opening.text, None, Refusal("unclear_message", message))


class GalaxyLanguage(Language[Order]):
    def words(self, line: str) -> list[Word]:
        words = []
        for found in _WORD.finditer(line):
            if found.lastgroup:
                text = found[found.lastgroup]
                if found.lastgroup == "quoted":
                    text = text.strip().replace(" ", "_")
                words.append(Word(text, *found.span()))
        if words and _JOINED_RECIPIENT.fullmatch(words[0].text):
            text, start, end = words[0]
            words[:1] = Word("@", start, start + 1), Word(text[1:], start + 1, end)
        if len(words) > 2 and words[0].text.startswith("="):
            real_name = "_".join(word.text for word in words[1:])
            return [words[0], Word(real_name, words[1].start, words[-1].end)]
        return words

    def word_texts(self, line: str) -> list[str]:
        if _NOT_PLAIN.search(line):
            return super().word_texts(line)
        return line.partition(";")[0].replace(",", " ").split()

    def quote(self, word: str) -> str:
        return word if _BARE.fullmatch(word) else "{" + word + "}"

    def verb(self, word: str) -> str:
        return verbs.named_letter(word)

    def unknown_order(self, word: str) -> Refusal:
        if personal := _PERSONAL.get(word[:1].lower()):
            # The word is not repeated, since it may hold the password.
            message = f"This is no order. To set {personal}, write `{word[0].upper()}` and a space."
            return Refusal("unknown_order", message)
        hints = [
            f"`{each.upper()}` ({verbs.PURPOSES[each]})" for each in verbs.probably_meant(word)
        ]
        hint = f" Did you mean {' or '.join(hints)}?" if hints else ""
        return Refusal("unknown_order", f"There is no order `{word[:40]}`.{hint}")

    def doubts_comma(self, line: str, order: Order, ignored: str) -> bool:
        if ignored[:1].isdecimal():
            numbers = line[: self.words(line)[-1].end - len(ignored) + 1]
            if _COMMA_BETWEEN_DIGITS.search(numbers):
                return True
        return super().doubts_comma(line, order, ignored)

    def read_line(self, number: int, text: str) -> Line[Order]:
        line = super().read_line(number, text)
        if line.ignored and (message := _ONE_WORD_ORDERS.get(type(line.order))):
            return Line(number, text, mistake=Refusal("malformed_order", message))
        return line

    def read(self, sheet: str) -> list[Line[Order]]:
        return [line for line in self.every_line(sheet) if line.order or line.mistake]

    def every_line(self, sheet: str, most_effort: int = sys.maxsize) -> list[Line[Order]]:
        """The order set line by line, with its comments and the text of its messages.

        The line that takes the `reading_effort` past `most_effort` is refused, with all below it.
        """
        # What is cut off here would be past the limit even if it were all comments.
        start = sheet[: (most_effort + 1) * _COMMENT_CHARACTERS_PER_EFFORT]
        texts = split_lines(start)[: most_effort // _EFFORT_PER_LINE + 1]
        lines: list[Line[Order]] = []
        messages: dict[int, list[str]] = {}
        for number, (text, role) in enumerate(zip(texts, roles(texts), strict=True), 1):
            line = self._read_in_role(number, text, role)
            most_effort -= reading_effort(line)
            if most_effort < 0:
                message = "Your orders are too long for a game of this size, and end at this line."
                lines.append(Line(number, text, mistake=Refusal("too_many_orders", message)))
                break
            if role == "opening":
                body = messages[len(lines)] = []
            elif role == "text":
                body.append(text)
            elif role == "unclear" and line.mistake:
                _withhold_message(lines, next(reversed(messages)), number)
            if line.mistake or role not in ("marker", "outside"):
                lines.append(line)
        for place, body in messages.items():
            opening = lines[place]
            if isinstance(opening.order, SendMessage):
                whole = replace(opening.order, text="\n".join(body))
                lines[place] = Line(opening.number, opening.text, whole)
        return sign_offs.with_signature_refused(lines)

    def _read_in_role(self, number: int, text: str, role: Role) -> Line[Order]:
        if role in ("order", "opening"):
            return self.read_line(number, text)
        if role == "unclear" and tidy(text).lstrip().startswith("@"):
            return Line(number, text, mistake=Refusal("unclear_message", _UNCLEAR))
        if role == "outside" and is_stray_order(text):
            mistake = Refusal("outside_markers", "Orders go between #GALAXY and #END.")
            return Line(number, text, mistake=mistake)
        return Line(number, text)

    def write(self, order: Order) -> str:
        if isinstance(order, SendMessage):
            return f"{super().write(SendMessage(order.to))}\n{order.text}\n@"
        return super().write(order)


LANGUAGE = GalaxyLanguage(AnyOrder, comment=";")
