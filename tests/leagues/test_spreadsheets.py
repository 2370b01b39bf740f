import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from starpost.errors import ApiError
from starpost_gateway.leagues import spreadsheets

DIVISIONS = ["Premier", "First"]


def read(text):
    listed = spreadsheets.read_entrants(text, DIVISIONS)
    return [(each.name, each.division) for each in listed if not each.above_heading]


@pytest.mark.parametrize(
    "text",
    [
        'name,division\nAda,Premier\n"Li, Wei",First\n',
        '\ufeff"Name","Division"\r\n"Ada","Premier"\r\n"Li, Wei","First"',
        "Name;Division\rAda;Premier\rLi, Wei;First\r",
        "sep=;\nName;Division\nAda;Premier\nLi, Wei;First\n",
        "PLAYERS\tDiv.\nAda\tPremier\nLi,\u00a0Wei\tFirst\n",
        'Spring cup,,\n,,\n,Player name,Division\n, Ada ,Premier\n,,\n,"Li, Wei",First\n,,\n',
        'Players\n\nname, division\nAda, Premier\nname, division\n"Li, Wei", First\n',
        'Division,Name,Notes,User name\nPremier,King,"two\nlines",Ada\nFirst,Mr Li,,"Li, Wei"\n',
        'Ada,Premier\n"Li, Wei",First\n',
        "Ada;Premier\nLi, Wei;First\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(text):
    assert read(text) == [("Ada", "Premier"), ("Li, Wei", "First")]


@pytest.mark.parametrize("text", ["Name\nAda\nLi, Wei\n", 'Ada\n"Li, Wei"\n', "Ada;\nLi, Wei;\n"])
def test_a_single_column_keeps_its_commas(text):
    assert read(text) == [("Ada", ""), ("Li, Wei", "")]


def test_rows_have_the_numbers_that_a_spreadsheet_shows():
    text = 'Cup\n\nname,notes\nAda,"two\nlines"\n\nBo,\n'

    rows = [(each.row, each.name) for each in spreadsheets.read_entrants(text, DIVISIONS)]

    assert rows == [(1, "Cup"), (4, "Ada"), (6, "Bo")]


@pytest.mark.parametrize(
    ("cell", "number"), [("premier.", 1), ("Ｆｉｒｓｔ", 2), ("2", 2), ("3", None), ("", None)]
)
def test_a_division_goes_by_its_name_or_its_number(cell, number):
    assert spreadsheets.division_named(cell, DIVISIONS) == number


def test_a_name_that_is_a_number_wins_over_the_number():
    assert spreadsheets.division_named("1", ["Premier", "1", "2"]) == 2


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x"])
def test_a_formula_is_written_as_text_and_read_back_as_the_name(name):
    text = spreadsheets.write([["name", "points"], [name, -1]])

    assert text == f"name,points\r\n'{name},-1\r\n"
    assert name in spreadsheets.spellings(read(text)[0][0])


@pytest.mark.parametrize("text", ["a\n" * 20_001, '"' + "a" * 200_000], ids=["rows", "cell"])
def test_a_list_past_the_limits_is_refused(text):
    with pytest.raises(ApiError) as refused:
        read(text)
    assert refused.value.code == "invalid_csv"


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["name", "division", "x", "1", *'",;\t|\r\n \ufeff'])))
def test_any_text_gives_rows_in_order(pieces):
    rows = [each.row for each in spreadsheets.read_entrants("".join(pieces), DIVISIONS)]

    assert rows == sorted(set(rows))
