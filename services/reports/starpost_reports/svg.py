"""Draws any ruleset's scene as a star chart. All text from a scene goes through `_plain`."""

import functools
import html
import math
import re

from starpost.rules import Body, Cell, Fleet, Link, Scene, Shape
from starpost_reports.labels import FONT, Labels, Point

CHART = 920
MARGIN = 40
HEADER = 56

NIGHT, GRID, NEUTRAL, INK = "#0b1020", "#27304d", "#8b94ad", "#dfe5f5"
# Okabe and Ito's colours, which colour-blind readers can tell apart, then others. None is
# white or grey, which is how things without an owner are drawn.
SEAT_COLOURS = (
    *("#56b4e9", "#e69f00", "#1fbf8f", "#f0e442", "#cc79a7", "#f06a2e", "#5f7dff", "#f45cff"),
    *("#b79cff", "#a8e6cf", "#ffc9a3", "#9bb84a"),
)
POWER_COLOURS = ("#ff4d6d", "#b08968")

_PLAIN_ALREADY = re.compile(r"[\w .,()\n-]*")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

# Outlines, as the distances of their corners from the centre.
_TRIANGLE, _SQUARE, _HEXAGON = (1.0,) * 3, (1.0,) * 4, (1.0,) * 6
_STAR = (1.2, 0.5) * 5
_SHIP = (1.2, 0.46, 1, 0.3, 1, 0.46)


def draw(scene: Scene) -> str:
    return _Chart(scene).svg()


def colour(owner: int | None) -> str:
    if owner is None:
        return NEUTRAL
    if owner <= 0:
        return POWER_COLOURS[-owner % len(POWER_COLOURS)]
    return SEAT_COLOURS[(owner - 1) % len(SEAT_COLOURS)]


def _plain(text: str) -> str:
    return text if _PLAIN_ALREADY.fullmatch(text) else html.escape(_NOT_XML.sub("", text))


def _text(text: str, x: float, y: float, style: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{_plain(text)}</text>'


def _circle(x: float, y: float, radius: float, style: str = "") -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {style}/>'


def _line(start: Point, end: Point, style: str) -> str:
    return f'<path d="M{start[0]:.1f} {start[1]:.1f}L{end[0]:.1f} {end[1]:.1f}" {style}/>'


def _polygon(centre: Point, corners: str, style: str = "") -> str:
    place = f"translate({centre[0]:.1f} {centre[1]:.1f})"
    return f'<polygon transform="{place}" points="{corners}" {style}/>'


@functools.lru_cache(1000)
def _corners(outline: tuple[float, ...], radius: float, start: float) -> str:
    points = []
    for corner, share in enumerate(outline):
        angle, reach = math.radians(start + corner * 360 / len(outline)), radius * share
        points.append(f"{reach * math.cos(angle):.1f},{reach * math.sin(angle):.1f}")
    return " ".join(points)


class _Chart:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.colours: dict[int | None, str] = {
            side.id: _plain(side.colour) for side in scene.sides if side.colour
        }
        self.scale = CHART / max(scene.width, scene.height)
        self.left = MARGIN + (CHART - scene.width * self.scale) / 2
        self.labels = Labels(CHART + 2 * MARGIN)

    def svg(self) -> str:
        scene = self.scene
        width, height = scene.width * self.scale, scene.height * self.scale
        frame = f'x="{self.left:.1f}" y="{HEADER}" width="{width:.1f}" height="{height:.1f}"'
        legend, bottom = self._legend(HEADER + height + 32)
        parts = [
            '<svg xmlns="http://www.w3.org/2000/svg" role="img"',
            f' font-family="system-ui, sans-serif" font-size="{FONT}"',
            f' viewBox="0 0 {CHART + 2 * MARGIN} {bottom:.0f}">',
            f"<title>{_plain(scene.title)}</title>",
            f'<rect width="100%" height="100%" fill="{NIGHT}"/>',
            _text(scene.title, MARGIN, 36, f'fill="{INK}" font-size="20"'),
            "" if scene.cells else f'<rect {frame} fill="none" stroke="{GRID}"/>',
            *(self._group(cell, self._cell(cell)) for cell in scene.cells),
            *(self._group(link, self._link(link)) for link in scene.links),
            *(self._group(body, self._body(body)) for body in scene.bodies),
            *(self._group(fleet, self._fleet(fleet)) for fleet in scene.fleets),
            *(self._label(shape, place) for shape, place in self.labels.place(scene.viewer)),
        ]
        return "".join(parts) + legend + "</svg>"

    def _colour(self, owner: int | None) -> str:
        return self.colours.get(owner) or colour(owner)

    def _at(self, x: float, y: float) -> Point:
        scene = self.scene
        return self.left + (x - scene.left) * self.scale, HEADER + (y - scene.top) * self.scale

    def _group(self, shape: Shape, drawing: str) -> str:
        names = f'data-id="{_plain(shape.id)}" data-kind="{_plain(shape.kind)}"'
        faint = ' opacity="0.55"' if shape.faint and not isinstance(shape, Cell) else ""
        tip = "\n".join(filter(None, (shape.label, *shape.details)))
        title = tip and f"<title>{_plain(tip)}</title>"
        return f'<g {names} fill="{self._colour(shape.owner)}"{faint}>{title}{drawing}</g>'

    def _cell(self, cell: Cell) -> str:
        (x, y), radius = self._at(cell.x, cell.y), cell.radius * self.scale
        if cell.form == "square":
            corners = _corners(_SQUARE, radius * math.sqrt(2), 45)
        else:
            corners = _corners(_HEXAGON, radius, 0 if cell.form == "flat_hex" else 30)
        # A faint cell is dashed and hollow rather than dimmed, since orders need its label.
        unowned, dashes = (0, ' stroke-dasharray="3 3"') if cell.faint else (0.1, "")
        shade = 0.3 if cell.highlighted else unowned if cell.owner is None else 0.16
        small = 'font-size="10" text-anchor="middle"'
        label = cell.label and _text(cell.label, x, y - radius * 0.8 + 8, small)
        return _polygon((x, y), corners, f'fill-opacity="{shade}" stroke="{GRID}"{dashes}') + label

    def _link(self, link: Link) -> str:
        (x1, y1), (x2, y2) = self._at(link.x1, link.y1), self._at(link.x2, link.y2)
        stroke = f'stroke="{self._colour(link.owner)}" stroke-opacity="0.6"'
        line = _line((x1, y1), (x2, y2), stroke + (' stroke-dasharray="4 4"' * link.dashed))
        middle = (x1 * 0.4 + x2 * 0.6, y1 * 0.4 + y2 * 0.6)
        self.labels.want(link, middle, 4)
        if not link.arrow:
            return line
        heading = math.degrees(math.atan2(y2 - y1, x2 - x1))
        return line + _polygon(middle, _corners(_TRIANGLE, 4.5, heading))

    def _raised(self, shape: Body | Fleet) -> tuple[str, Point, float]:
        """Claims room for a shape, and draws its stalk if it stands on one."""
        centre = self._at(shape.x, shape.y - shape.height)
        radius = max(2.0, shape.radius * self.scale)
        self.labels.want(shape, centre, radius)
        if not shape.height:
            return "", centre, radius
        x, y = self._at(shape.x, shape.y)
        stalk = _line((x, y), centre, f'stroke="{self._colour(shape.owner)}" stroke-opacity="0.3"')
        foot = f'<ellipse cx="{x:.1f}" cy="{y:.1f}" rx="2.5" ry="1" opacity="0.45"/>'
        return stalk + foot, centre, radius

    def _body(self, body: Body) -> str:
        behind, centre, radius = self._raised(body)
        if body.owner is not None and body.owner == self.scene.viewer:
            behind += _circle(*centre, radius + 4, 'opacity="0.22"')
        if body.mark == "disc":
            return behind + _circle(*centre, radius)
        if body.mark == "ring":
            ring = f'fill="none" stroke="{self._colour(body.owner)}" stroke-width="1.5"'
            return behind + _circle(*centre, radius, ring)
        if body.mark == "star":
            return behind + _polygon(centre, _corners(_STAR, radius, -90))
        start = 45 if body.mark == "square" else 0
        return behind + _polygon(centre, _corners(_SQUARE, radius * 1.2, start))

    def _fleet(self, fleet: Fleet) -> str:
        stalk, centre, radius = self._raised(fleet)
        edge = f'stroke="{NIGHT}" stroke-width="0.6"'
        return stalk + _polygon(centre, _corners(_SHIP, radius, fleet.heading), edge)

    def _label(self, shape: Shape, place: Point) -> str:
        fill = INK if shape.owner is None and not shape.faint else self._colour(shape.owner)
        return _text(shape.label, *place, f'fill="{fill}" text-anchor="middle"')

    def _legend(self, y: float) -> tuple[str, float]:
        """The sides and the caption, and where the picture ends below them."""
        x: float = MARGIN
        parts = []
        for side in self.scene.sides:
            name = side.name + (" (you)" if side.id == self.scene.viewer else "")
            width = 34 + len(name) * 7.5
            if x + width > CHART + MARGIN:
                x, y = MARGIN, y + 20
            parts.append(_circle(x + 5, y - 4, 5, f'fill="{self._colour(side.id)}"'))
            parts.append(_text(name, x + 15, y, f'fill="{INK}" font-size="13"'))
            x += width
        for line in re.findall(r"\S.{0,135}(?:\s|$)", self.scene.caption):
            y += 20
            parts.append(_text(line.strip(), MARGIN, y, f'fill="{NEUTRAL}" font-size="12"'))
        return "".join(parts), y + 20
