import pytest

from starpost.rules import Prompt
from tests.rulesets.galaxy2.galaxy import DONE, Galaxy, outpost

LEND, BORROW = "trade Blue give loan:Gold get -", "trade Red give - get loan:Gold"


def with_gold(factions="Red Blue Green"):
    return Galaxy(factions).planet("Red.B", resource="Gold").planet("Red.A", resource="Gold")


@pytest.mark.rule("G2-27", "G2-28", "G2-41", "G2-53")
@pytest.mark.parametrize(
    ("government", "labs", "energy"), [("council", 2, 3), ("bureaucracy", 1, 1)]
)
def test_a_loan_and_research(government, labs, energy):
    galaxy = with_gold().planet("Red.C", labs, "lab " * labs, resource="Crystals")
    galaxy.give("red", S=8).govern("red", government)

    galaxy.play(
        red=f"{LEND}; collect Home 1F; research B2; research B3; upgrade Army B2; upgrade Army B3",
        blue=BORROW,
    )

    assert galaxy.codes("red") == [DONE] * 4 + ["lacks_resource", DONE]
    assert galaxy.stocks("red") == f"10F {energy}E 5M 1S"
    assert (galaxy.resources("red"), galaxy.resources("blue")) == (["Crystals", "Gold"], ["Gold"])


@pytest.mark.rule("G2-28")
def test_the_borrower_upgrades_and_the_lender_cannot():
    galaxy = Galaxy().planet("Red.A", resource="Gold").teach("red", "B3").teach("blue", "B3")

    galaxy.play(red=f"{LEND}; upgrade Army B3", blue=f"{BORROW}; upgrade Army B3")

    assert (galaxy.codes("red")[1], galaxy.codes("blue")[1]) == ("lacks_resource", DONE)


@pytest.mark.rule("G2-28", "G2-29")
@pytest.mark.parametrize("recall", [{"red": "recall Blue Gold"}, {"blue": "recall Red Gold"}])
def test_loans_start_and_are_recalled_from_the_lowest_id(recall):
    galaxy = with_gold().play(red=LEND, blue=BORROW)
    assert [loan.planet for loan in galaxy.view("red").loans] == ["Red.A"]

    galaxy.play(red=LEND, blue=BORROW).play(**recall, green="recall Red Gold")

    assert [loan.planet for loan in galaxy.view("red").loans] == ["Red.B"]
    assert galaxy.codes("green") == ["no_such_loan"]


@pytest.mark.rule("G2-29")
def test_a_borrowed_copy_cannot_be_lent_on():
    galaxy = with_gold().play(red=LEND, blue=BORROW)

    galaxy.play(blue="trade Green give loan:Gold get -", green="trade Blue give - get loan:Gold")

    assert galaxy.codes("blue") == ["lacks_resource"]


@pytest.mark.rule("G2-29", "G2-27")
@pytest.mark.parametrize(
    "sheets",
    [
        {"red": "invade Army"},
        {"red": "blockade Fleet"},
        *({name: order} for name in ("blue", "green") for order in ("resign", "government hive")),
    ],
)
def test_a_loan_ends_with_its_planet_or_when_a_party_leaves_or_becomes_a_hive(sheets):
    galaxy = outpost("Red Blue Green", population=1, resource="Gold")
    galaxy.play(blue="trade Green give loan:Gold get -", green="trade Blue give - get loan:Gold")
    assert galaxy.resources("green") == ["Gold"]

    galaxy.play(**sheets).play()

    assert galaxy.view("master").loans == []


@pytest.mark.rule("G2-30", "G2-31", "G2-33")
def test_stocks_claims_and_technologies_change_hands():
    galaxy = Galaxy().claim("Red.Frost").teach("blue", "B3")

    galaxy.play(
        red="trade Blue give 2F 1E 1E claim:Frost get 5M tech:B3 tech:B2",
        blue="trade red give tech:b2 tech:B3 5m get claim:red.frost 2E 2F; colonise Red.Frost",
    )

    assert (galaxy.stocks("red"), galaxy.stocks("blue")) == ("5F 5E 11M 5S", "9F 9E 1M 5S")
    assert galaxy.seat("red").levels["B"] == galaxy.seat("blue").levels["B"] == 3
    assert galaxy.seat("blue").planet("Red.Frost")


@pytest.mark.rule("G2-30")
@pytest.mark.parametrize(
    ("item", "code"),
    [("1S", "malformed_order"), ("Army", "malformed_order"), ("claim:Red.Home", "no_such_claim")],
)
def test_science_planets_and_forces_are_not_traded(item, code):
    galaxy = Galaxy().play(red=f"trade Blue give {item} get -", blue=f"trade Red give - get {item}")

    assert galaxy.codes("red") == [code]


@pytest.mark.rule("G2-31")
def test_an_offer_is_a_prompt_whose_answer_closes_the_deal():
    galaxy = Galaxy().play(red="trade Blue give 3F get 2M")
    answer = "trade Red give 2M get 3F"
    assert galaxy.view("blue").prompts == [Prompt("offer", "Red offers 3F for 2M.", (answer,))]

    galaxy.play(blue=f"{answer}; {answer}")

    assert (galaxy.stocks("red"), galaxy.events("red")[0]) == ("6F 9E 9M 5S", "deal_done")
    assert [offer.faction for offer in galaxy.view("red").offers] == ["Blue"]


@pytest.mark.rule("G2-31")
@pytest.mark.parametrize(
    "turns",
    [
        [{"blue": "trade Red give - get 2F"}],
        [{"red": "withdraw Blue", "blue": "trade Red give - get 3F"}],
        [{}, {"blue": "trade Red give - get 3F"}],
    ],
)
def test_a_gift_that_is_not_mirrored_withdrawn_or_lapsed_does_not_happen(turns):
    galaxy = Galaxy().play(red="trade Blue give 3F get -")
    for sheets in turns:
        galaxy.play(**sheets)

    assert galaxy.stocks("red") == galaxy.stocks("blue")


@pytest.mark.rule("G2-31")
def test_an_open_offer_pairs_before_a_line_of_this_turn():
    offer = "trade Blue give 1F get -"

    galaxy = Galaxy().play(red=offer).play(red=offer, blue="trade Red give - get 1F")

    assert [offer.faction for offer in galaxy.view("blue").offers] == ["Red"]


@pytest.mark.rule("G2-32", "G2-151")
def test_a_deal_that_one_side_cannot_keep_fails_whole_and_only_that_side_learns_why():
    galaxy = Galaxy().play(red="trade Blue give 6F get 1M", blue="trade Red give 1M get 6F")

    assert galaxy.codes("red") + galaxy.codes("blue") == ["not_enough_food", "deal_failed"]
    assert galaxy.view("blue").outcomes[0].message == "Red could not keep its side."
    assert galaxy.stocks("red") == galaxy.stocks("blue") == "7F 7E 6M 5S"
    assert galaxy.state.offers == []


@pytest.mark.rule("G2-33")
@pytest.mark.parametrize(
    ("code", "red", "blue"),
    [
        ("B1", "deal_failed", "already_known"),
        ("B3", "deal_failed", "missing_prerequisite"),
        ("D2", "not_researched", "deal_failed"),
    ],
)
def test_a_technology_must_be_known_to_the_giver_and_next_for_the_receiver(code, red, blue):
    galaxy = Galaxy().teach("red", "B3")

    galaxy.play(red=f"trade Blue give tech:{code} get -", blue=f"trade Red give - get tech:{code}")

    assert galaxy.codes("red") + galaxy.codes("blue") == [red, blue]


@pytest.mark.rule("G2-151", "G2-141")
def test_an_offer_shows_its_two_seats_the_claims_that_its_maker_gives():
    galaxy = Galaxy("Red Blue Green").claim("Red.Frost", "ice", "Gold").claim("Blue.Dune")

    galaxy.play(red="trade Blue give claim:Frost claim:Bluff get claim:Blue.Dune")

    for name in ("red", "blue"):
        [shown] = galaxy.view(name).offers[0].claims
        assert (shown.id, shown.type, shown.resource) == ("Red.Frost", "ice", "Gold")
    assert galaxy.view("green").offers == galaxy.view("public").offers == []
    assert galaxy.play(blue="attack Fleet Red.Frost").codes("blue") == ["unknown_target"]


def test_no_seat_can_bury_another_in_offers():
    galaxy = Galaxy().play(red="trade Blue give 1F get -;" * 101)

    assert (len(galaxy.view("blue").offers), galaxy.codes("red")[-1]) == (100, "too_many_trades")
