from xml.etree import ElementTree

from starpost.rules import Body, Cell, Fleet, Link, Scene, Side
from starpost_reports.svg import SEAT_COLOURS, draw

MARKUP = "\"'><script>&amp;\x00"


def test_every_text_of_a_scene_stays_text():
    words = {"id": MARKUP, "kind": MARKUP, "label": MARKUP, "details": (MARKUP,), "owner": 1}
    scene = Scene(
        title=MARKUP,
        caption=MARKUP,
        **{"left": 0, "top": 0, "width": 100, "height": 100},
        sides=[Side(1, MARKUP, MARKUP)],
        cells=[Cell(x=10, y=10, radius=5, **words)],
        links=[Link(x1=0, y1=30, x2=90, y2=30, arrow=True, **words)],
        bodies=[Body(x=50, y=60, radius=1, height=5, mark="ring", **words)],
        fleets=[Fleet(x=50, y=90, radius=1, **words)],
    )

    picture = ElementTree.fromstring(draw(scene))

    shown = MARKUP.removesuffix("\x00")
    assert [each.text for each in picture.iterfind(".//{*}text")] == [shown] * 7
    assert {(g.get("data-id"), g.get("fill")) for g in picture.iterfind("{*}g")} == {(shown, shown)}


def test_labels_go_round_a_crowded_spot_and_the_rest_stay_tooltips():
    crowd = [Body(id=str(n), kind="planet", label=f"P{n}", x=50, y=50, radius=1) for n in range(9)]
    far = Body(id="far", kind="planet", label="Far", x=-1e12, y=50, radius=1)
    scene = Scene(title="Map", left=0, top=0, width=100, height=100, bodies=[*crowd, far])

    picture = ElementTree.fromstring(draw(scene))

    assert [each.text for each in picture.iterfind("{*}text")] == ["Map", "P0", "P1", "P2", "P3"]
    assert len(picture.findall("{*}g/{*}title")) == 10


def test_a_side_is_drawn_in_its_own_colour_or_else_in_its_seats():
    sides = [Side(1, "Red", "#ff0000"), Side(2, "Anyone")]
    bodies = [Body(id=s.name, kind="planet", owner=s.id, x=s.id, y=1, radius=0.2) for s in sides]
    scene = Scene(title="Two", left=0, top=0, width=3, height=2, sides=sides, bodies=bodies)

    fills = {
        group.get("data-id"): group.get("fill") for group in ElementTree.fromstring(draw(scene))
    }

    assert (fills["Red"], fills["Anyone"]) == ("#ff0000", SEAT_COLOURS[1])


def test_a_faint_cell_is_hollow_and_its_label_is_not_dimmed():
    cell = Cell(id="A5", kind="hex", label="A5", faint=True, x=1, y=1, radius=1)
    scene = Scene(title="Map", left=0, top=0, width=2, height=2, cells=[cell])

    group = ElementTree.fromstring(draw(scene)).find("{*}g")

    assert group.find("{*}polygon").get("fill-opacity") == "0"
    assert [each.get("opacity") for each in (group, group.find("{*}text"))] == [None, None]


def test_no_seat_is_as_grey_as_what_nobody_owns():
    for colour in SEAT_COLOURS:
        channels = bytes.fromhex(colour[1:])
        assert max(channels) - min(channels) > 50, colour
