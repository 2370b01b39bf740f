"""Reads a machine report as a viewer would, and works out from a text report what it must say.

Both give a list of blocks, each as its opening without the count, and its lines.
"""

import re
from collections import defaultdict

_OPENING = re.compile(r"<([a-z-]+)(.*) >")
_UNCOUNTED = ("report", "machinereport-version", "galaxy-size")
_TITLE = re.compile(r"\n(?:\t\t(.+)|(GLOBAL Messages|PERSONAL Messages|ORDERS RECEIVED).*)\n")
_MAP = re.compile(r"\n(\S+,\S+  \S+,\S+)\n-{80}\n((?:.{80}\n){40})-{80}\n(.+)\n")


def blocks_in(report, miscounted=()):
    """Without what a text report does not tell: the first three blocks and the addresses."""
    blocks, stack = [], []
    for line in report.partition("End of the Bulletins\n\n")[2].split("\n"):
        if line.startswith("</"):
            opening, count, parts = stack.pop()
            assert line == f"</{opening.split()[0]}>"
            assert count is None or int(count) == len(parts) or opening in miscounted, opening
            continue
        if stack:
            stack[-1][2].append(line)
        if found := _OPENING.fullmatch(line):
            opening, _, count = (found[1] + found[2]).rpartition(" ")
            stack.append((opening, None if found[1] in _UNCOUNTED else count, []))
            blocks.append((opening, []))
        else:
            blocks[-1][1].append(line.rpartition(" ")[0] if blocks[-1][0] == "players" else line)
    assert not stack
    return [(o, _unlayered(lines) if o == "text-map" else lines) for o, lines in blocks[3:]]


def _unlayered(lines):
    """The two reports differ in which mark covers which."""
    return [*lines[:2], *(re.sub("[^ ]", "#", line) for line in lines[2:])]


def blocks_for(text):
    reader, told = re.search("Report for (.+)", text)[1], _Told()
    chart = _MAP.search(text)
    pieces = _TITLE.split(text.replace(chart[0], ""))[1:]
    for title, plain, body in zip(*[iter(pieces)] * 3, strict=True):
        told.take(title or plain, body.removeprefix("\n").splitlines(), reader)
    corners = [" ".join(line.replace(",", " ").split()) for line in (chart[1], chart[3])]
    drawn = _unlayered([*corners, "-" * 80, *chart[2].splitlines(), "-" * 80])
    tables, races = told.tables, [line.split()[0] for line in told.tables["players"]]

    def any_of(*openings):
        return [(opening, tables[opening]) for opening in openings if tables[opening]]

    return [
        *any_of("messages global", "messages personnal", "game-options", "options"),
        *((opening, tables[opening]) for opening in ("orders", "mistakes", "players")),
        ("ship-types", [line for race in races for line in tables[f"types {race}"]]),
        *([("battles", []), *told.battles] if told.battles else []),
        *any_of("bombing"),
        ("text-map", drawn),
        *any_of("incomming", *(f"planets {race}" for race in races)),
        ("planets unidentified", tables["planets unidentified"]),
        *any_of("planets uninhabited", "production-tables", "routes"),
        *any_of(*(f"groups {race}" for race in sorted(races, key=lambda race: race != reader))),
        *([("fleets", []), *told.fleets] if told.fleets else []),
    ]


_AS_THEY_ARE = {
    "Your Options": "options",
    "Status of Players": "players",
    "Bombings": "bombing",
    "Incoming Groups": "incomming",
    "Ships In Production": "production-tables",
    "Your Routes": "routes",
    "Unidentified Planets": "planets unidentified",
}
_MESSAGES = {"GLOBAL Messages": "messages global", "PERSONAL Messages": "messages personnal"}
_SWITCHES = ("fullbombing", "keepproduction", "dontdropdead", "sphericalsalaxy")


class _Told:
    def __init__(self):
        self.tables, self.battles, self.fleets = defaultdict(list), [], []
        self.battlefield = None

    def take(self, title, lines, reader):
        labels, *rows = [line.split() for line in lines if line] or [[]]
        race = reader if title.startswith("Your ") else title.split()[0]
        if title in _MESSAGES:
            self.tables[_MESSAGES[title]] = lines
        elif title == "ORDERS RECEIVED":
            remark = re.compile(r"^  (?:(E)RROR|(W)ARNING):")
            self.tables["orders"] = [remark.sub(r"+\1\2", line[2:]) for line in lines]
        elif title.startswith("Battle at "):
            self.battlefield = title.removeprefix("Battle at ")
            self.battles.append((f"battle {self.battlefield}", []))
        elif title.endswith(" Groups") and labels[-1] == "L":
            fought = [["0", r[-1], *r[1:-1], self.battlefield, r[0]] for r in rows]
            self.battles.append((f"groups {race}", _joined(fought)))
        elif fleet := re.fullmatch(r"Fleet (.+) \(speed (.+)\)", title):
            self.fleets.append((f"fleet {fleet[1]} {fleet[2]}", _joined(rows)))
        elif table := _table(title, race, rows):
            self.tables[table[0]] = _joined(table[1])


def _table(title, race, rows):
    if title in _AS_THEY_ARE:
        return _AS_THEY_ARE[title], rows
    if title == "Game Options":
        switches = [[name, row[-1]] for name, row in zip(_SWITCHES, rows, strict=False)]
        return "game-options", [*switches, ["initialtechlevels", *rows[-1][1:]]]
    if title == "Uninhabited Planets":
        return "planets uninhabited", [row[:5] for row in rows]
    if title.endswith(" Planets"):
        return f"planets {race}", [row[:-1] for row in rows]
    if title.endswith(" Ship Types"):
        return f"types {race}", [[row[0], race, *row[1:6]] for row in rows]
    if title.endswith(" Groups"):
        return f"groups {race}", rows if title == "Your Groups" else [["0", *row] for row in rows]
    return None


def _joined(rows):
    return [" ".join(row) for row in rows]
