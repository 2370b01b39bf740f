from xml.etree.ElementTree import fromstring

from starpost.rules import Body, Scene, Side
from starpost_reports.svg import SEAT_COLOURS, draw


def test_a_side_is_drawn_in_its_own_colour_or_else_in_its_seats():
    sides = [Side(1, "Red", "#ff0000"), Side(2, "Anyone")]
    bodies = [Body(id=s.name, kind="planet", owner=s.id, x=s.id, y=1, radius=0.2) for s in sides]
    scene = Scene(title="Two", left=0, top=0, width=3, height=2, sides=sides, bodies=bodies)

    fills = {group.get("data-id"): group.get("fill") for group in fromstring(draw(scene))}

    assert (fills["Red"], fills["Anyone"]) == ("#ff0000", SEAT_COLOURS[1])
