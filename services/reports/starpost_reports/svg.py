"""Draws any ruleset's scene as a star chart."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from starpost.rules import Body, Cell, Fleet, Link, Scene, Shape

CHART = 920
MARGIN = 40
HEADER = 56
FONT = 11
LETTER = 0.6 * FONT

NIGHT, GRID, NEUTRAL, INK = "#0b1020", "#27304d", "#8b94ad", "#dfe5f5"
# Okabe and Ito's colours, which colour-blind readers can tell apart, then lighter kin of them.
SEAT_COLOURS = (
    *("#56b4e9", "#e69f00", "#1fbf8f", "#f0e442", "#cc79a7", "#f06a2e", "#5f7dff", "#ffffff"),
    *("#b79cff", "#a8e6cf", "#ffc9a3", "#9bb84a"),
)
POWER_COLOURS = ("#ff4d6d", "#b08968")

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
Point = tuple[float, float]


def draw(scene: Scene) -> str:
    return tostring(_Chart(scene).root, encoding="unicode")


def colour(owner: int | None) -> str:
    if owner is None:
        return NEUTRAL
    if owner <= 0:
        return POWER_COLOURS[-owner % len(POWER_COLOURS)]
    return SEAT_COLOURS[(owner - 1) % len(SEAT_COLOURS)]


def _add(parent: Element, tag: str, text: str | None = None, /, **attributes: Any) -> Element:
    element = SubElement(parent, tag)
    element.text = text and _NOT_XML.sub("", text)
    for name, value in attributes.items():
        shown = _NOT_XML.sub("", value) if isinstance(value, str) else f"{round(value, 2):g}"
        element.set(name.replace("_", "-"), shown)
    return element


def _outline(centre: Point, radii: tuple[float, ...], corners: int, start: float) -> str:
    """The points of a regular polygon, or of a star where the radii differ."""
    points = []
    for corner in range(corners):
        angle, radius = math.radians(start + corner * 360 / corners), radii[corner % len(radii)]
        x, y = centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)
        points.append(f"{x:.1f},{y:.1f}")
    return " ".join(points)


class _Chart:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.own_colours = {side.id: side.colour for side in scene.sides}
        self.scale = CHART / max(scene.width, scene.height)
        self.left = MARGIN + (CHART - scene.width * self.scale) / 2
        self.labels = _Labels()
        self.root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
        self.root.attrib |= {"font-family": "system-ui, sans-serif", "font-size": str(FONT)}
        _add(self.root, "title", scene.title)
        _add(self.root, "rect", width="100%", height="100%", fill=NIGHT)
        _add(self.root, "text", scene.title, x=MARGIN, y=36, fill=INK, font_size=20)
        if not scene.cells:
            size = {"width": scene.width * self.scale, "height": scene.height * self.scale}
            _add(self.root, "rect", x=self.left, y=HEADER, fill="none", stroke=GRID, **size)
        for cell in scene.cells:
            self._cell(cell)
        for link in scene.links:
            self._link(link)
        for body in scene.bodies:
            self._body(body)
        for fleet in scene.fleets:
            self._fleet(fleet)
        self._write_labels()
        bottom = self._legend(HEADER + scene.height * self.scale + 32)
        self.root.set("viewBox", f"0 0 {CHART + 2 * MARGIN} {bottom:.0f}")

    def _colour(self, owner: int | None) -> str:
        return NEUTRAL if owner is None else self.own_colours.get(owner) or colour(owner)

    def _at(self, x: float, y: float) -> Point:
        scene = self.scene
        return self.left + (x - scene.left) * self.scale, HEADER + (y - scene.top) * self.scale

    def _group(self, shape: Shape) -> Element:
        group = _add(self.root, "g", data_id=shape.id, data_kind=shape.kind)
        group.set("fill", self._colour(shape.owner))
        if shape.faint:
            group.set("opacity", "0.55")
        if shape.label or shape.details:
            _add(group, "title", "\n".join(filter(None, (shape.label, *shape.details))))
        return group

    def _cell(self, cell: Cell) -> None:
        centre, radius = self._at(cell.x, cell.y), cell.radius * self.scale
        if cell.form == "square":
            points = _outline(centre, (radius * math.sqrt(2),), 4, 45)
        else:
            points = _outline(centre, (radius,), 6, 0 if cell.form == "flat_hex" else 30)
        shade = 0.3 if cell.highlighted else 0.05 if cell.owner is None else 0.16
        group = self._group(cell)
        _add(group, "polygon", points=points, fill_opacity=shade, stroke=GRID)
        if cell.label:
            x, y = centre[0], centre[1] - radius * 0.8 + 8
            _add(
                group, "text", cell.label, x=x, y=y, font_size=9, text_anchor="middle", opacity=0.7
            )

    def _link(self, link: Link) -> None:
        (x1, y1), (x2, y2) = self._at(link.x1, link.y1), self._at(link.x2, link.y2)
        group = self._group(link)
        line = _add(group, "line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=self._colour(link.owner))
        line.set("stroke-opacity", "0.6")
        if link.dashed:
            line.set("stroke-dasharray", "4 4")
        middle = (x1 * 0.4 + x2 * 0.6, y1 * 0.4 + y2 * 0.6)
        if link.arrow:
            heading = math.degrees(math.atan2(y2 - y1, x2 - x1))
            _add(group, "polygon", points=_outline(middle, (4.5,), 3, heading))
        self.labels.want(link, middle, 4)

    def _raised(self, shape: Body | Fleet) -> tuple[Element, Point, float]:
        """Starts a shape that may stand on a stalk, and claims its room."""
        group, foot = self._group(shape), self._at(shape.x, shape.y)
        x, y = self._at(shape.x, shape.y - shape.height)
        if shape.height:
            stalk = {"stroke": self._colour(shape.owner), "stroke_opacity": 0.3}
            _add(group, "line", x1=x, y1=foot[1], x2=x, y2=y, **stalk)
            _add(group, "ellipse", cx=x, cy=foot[1], rx=2.5, ry=1, opacity=0.45)
        radius = max(2.0, shape.radius * self.scale)
        self.labels.want(shape, (x, y), radius)
        return group, (x, y), radius

    def _body(self, body: Body) -> None:
        group, (x, y), radius = self._raised(body)
        if body.owner is not None and body.owner == self.scene.viewer:
            _add(group, "circle", cx=x, cy=y, r=radius + 4, opacity=0.22)
        if body.mark == "disc":
            _add(group, "circle", cx=x, cy=y, r=radius)
        elif body.mark == "ring":
            ring = {"fill": "none", "stroke": self._colour(body.owner), "stroke_width": 1.5}
            _add(group, "circle", cx=x, cy=y, r=radius, **ring)
        elif body.mark == "star":
            _add(group, "polygon", points=_outline((x, y), (radius * 1.2, radius * 0.5), 10, -90))
        else:
            start = 45 if body.mark == "square" else 0
            _add(group, "polygon", points=_outline((x, y), (radius * 1.2,), 4, start))

    def _fleet(self, fleet: Fleet) -> None:
        group, centre, radius = self._raised(fleet)
        radii = tuple(radius * share for share in (1.2, 0.46, 1, 0.3, 1, 0.46))
        points = _outline(centre, radii, 6, fleet.heading)
        _add(group, "polygon", points=points, stroke=NIGHT, stroke_width=0.6)

    def _write_labels(self) -> None:
        for shape, (x, y) in self.labels.place(self.scene.viewer):
            fill = INK if shape.owner is None and not shape.faint else self._colour(shape.owner)
            _add(self.root, "text", shape.label, x=x, y=y, fill=fill, text_anchor="middle")

    def _legend(self, y: float) -> float:
        x: float = MARGIN
        for side in self.scene.sides:
            name = side.name + (" (you)" if side.id == self.scene.viewer else "")
            width = 34 + len(name) * 7.5
            if x + width > CHART + MARGIN:
                x, y = MARGIN, y + 20
            _add(self.root, "circle", cx=x + 5, cy=y - 4, r=5, fill=self._colour(side.id))
            _add(self.root, "text", name, x=x + 15, y=y, fill=INK, font_size=13)
            x += width
        for line in re.findall(r"\S.{0,135}(?:\s|$)", self.scene.caption):
            y += 20
            _add(self.root, "text", line.strip(), x=MARGIN, y=y, fill=NEUTRAL, font_size=12)
        return y + 20


class _Labels:
    """Puts each label where it covers nothing. One that finds no room stays a tooltip."""

    SQUARE = 4

    def __init__(self) -> None:
        self._wanted: list[tuple[Shape, Point, float]] = []
        self._taken: defaultdict[int, set[int]] = defaultdict(set)

    def want(self, shape: Shape, centre: Point, radius: float) -> None:
        # A wide ring, such as a range, leaves its inside free.
        if radius < 40:
            self._take(*centre, radius * 0.7, radius * 0.7)
        if shape.label:
            self._wanted.append((shape, centre, radius))

    def place(self, viewer: int | None) -> Iterator[tuple[Shape, Point]]:
        """The viewer's own things choose first, and faint things last."""
        self._wanted.sort(key=lambda wanted: (wanted[0].owner != viewer, wanted[0].faint))
        for shape, (x, y), radius in self._wanted:
            half = len(shape.label) * LETTER / 2
            up, aside = radius + FONT * 0.9, radius + half + 7
            for cx, cy in ((x, y + up), (x, y - up), (x + aside, y), (x - aside, y)):
                inside = half < cx < CHART + 2 * MARGIN - half
                if inside and self._is_free(cx, cy, half, FONT * 0.36):
                    self._take(cx, cy, half, FONT * 0.36)
                    yield shape, (cx, cy + FONT * 0.35)
                    break

    def _span(self, middle: float, reach: float) -> range:
        return range(int((middle - reach) // self.SQUARE), int((middle + reach) // self.SQUARE) + 1)

    def _is_free(self, x: float, y: float, across: float, down: float) -> bool:
        columns = self._span(x, across)
        return all(self._taken[row].isdisjoint(columns) for row in self._span(y, down))

    def _take(self, x: float, y: float, across: float, down: float) -> None:
        for row in self._span(y, down):
            self._taken[row].update(self._span(x, across))
