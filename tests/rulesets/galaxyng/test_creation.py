import math
from itertools import combinations
from statistics import mean

import pytest

from starpost.play.setup import settle_options
from starpost.rules import Dice, Entrant, Refusal
from starpost.testing import Simulation
from starpost_rulesets.galaxyng import RULESET
from starpost_rulesets.galaxyng.options import Choices, Options
from starpost_rulesets.galaxyng.ships import Levels


def new_game(seats=4, seed=1, **options):
    return Simulation(RULESET, seats, seed, options=options).state


def apart(one, other):
    return math.dist((one.x, one.y), (other.x, other.y))


def unowned(game):
    return [planet for planet in game.planets.values() if planet.owner is None]


def entrants(*names):
    return [Entrant(seat, name, Choices()) for seat, name in enumerate(names, 1)]


@pytest.mark.rule("NG-8", "NG-204", "NG-206")
def test_by_default_each_race_brings_thirteen_planets_and_owns_two():
    game = new_game()
    assert (game.settings.size, game.settings.planetless_survival) == (200, False)
    assert [planet.name for planet in game.planets.values()] == [str(n) for n in range(1, 53)]
    homes = [(p.size, p.population, p.industry, p.resources, p.product) for p in game.holdings()[3]]
    assert homes == [(1000, 1000, 1000, 10, "DRIVE"), (400, 400, 400, 10, "DRIVE")]


@pytest.mark.rule("NG-3", "NG-23", "NG-71", "NG-205")
def test_races_start_bare_and_at_war_with_their_galaxy_line():
    game = new_game(name="Lodestar")
    race = game.races[2]
    assert (race.levels, race.types, race.groups, race.peace_with) == (Levels(), {}, [], [])
    report = RULESET.text(RULESET.view(game, 2))
    assert "Turn 0 Report for race_2" in report
    assert "#GALAXY Lodestar race_2 password2\n" in report


@pytest.mark.rule("NG-154")
def test_a_new_race_has_the_usual_options():
    assert " ".join(RULESET.view(new_game(), 1).options) == (
        "anonymous autoUnload prodTable sortGroups groupForeCast planetForeCast shipTypeForecast "
        "routesForecast txtReport"
    )


@pytest.mark.rule("NG-205")
def test_a_seats_name_is_made_into_a_races():
    given = entrants(" Star Weavers!", "星の民", "🚀", "gm", "Race_1", "x" * 40)
    game = RULESET.start(Options(), given, Dice(b""))
    names = [race.name for race in game.races.values()]
    assert names == ["Star_Weavers", "星の民", "race_3", "race_4", "race_5", "x" * 20]


@pytest.mark.rule("NG-6")
def test_two_seats_cannot_have_one_races_name():
    first, second, *nameless = entrants("Far Seers", "far-seers", None, None)
    RULESET.check_entrant(Options(), nameless[0], [first, nameless[1]])
    with pytest.raises(Refusal, match="already called"):
        RULESET.check_entrant(Options(), second, [first])


@pytest.mark.rule("NG-201", "NG-202")
def test_a_game_can_start_at_peace_and_with_higher_levels():
    game = new_game(peace=5, initial_tech_levels={"drive": 2.5, "cargo": 0.5})
    assert (game.races[2].peace_with, game.races[2].levels) == ([1, 3, 4], Levels(drive=2.5))


@pytest.mark.rule("NG-207", "NG-208")
@pytest.mark.parametrize("seed", range(3))
def test_races_keep_their_distance_and_their_second_homes_close(seed):
    homes = new_game(30, seed, empty_planets=0).holdings().values()
    assert all(math.dist((first.x, first.y), (100, 100)) < 96.02 for first, _ in homes)
    assert all(0.98 < apart(first, second) < 3.02 for first, second in homes)
    assert all(apart(b[0], home) > 25 for a, b in combinations(homes, 2) for home in a)


@pytest.mark.rule("NG-207")
def test_creation_fails_when_no_place_is_left():
    with pytest.raises(Refusal, match="too crowded"):
        RULESET.start(Options(size=20.0), entrants(None, None), Dice(b""))


@pytest.mark.rule("NG-207")
def test_the_smallest_size_that_is_accepted_makes_a_galaxy_whatever_the_dice():
    for seed in range(40):
        game = new_game(6, seed, size=80, core_sizes=[500], empty_planets=0, stuff_planets=0)
        assert len(game.planets) == 6


@pytest.mark.rule("NG-206", "NG-208")
def test_a_seat_can_have_home_planets_of_its_own_in_given_places():
    own = [{"size": 700, "x": 50, "y": 60}, {"size": 200, "x": 150.5, "y": 60}, {"size": 100}]
    first, second, third = new_game(players=[{"seat": 2, "home_planets": own}]).holdings()[2]
    assert [(p.size, p.x, p.y) for p in (first, second)] == [(700, 50, 60), (200, 150.5, 60)]
    assert (third.size, apart(first, third) < 3.02) == (100, True)


@pytest.mark.rule("NG-209", "NG-210")
@pytest.mark.parametrize("seed", range(5))
def test_each_race_has_about_as_much_room_nearby(seed):
    game = new_game(2, seed, size=1000, race_spacing=200, stuff_planets=0)
    for first, _ in game.holdings().values():
        nearby = [planet for planet in unowned(game) if apart(planet, first) < 30.02]
        assert len(nearby) == 6
        assert 600 <= mean(planet.size for planet in nearby) <= 700
        assert all(20 <= p.size <= 1000 and 0.42 <= p.resources <= 8.3 for p in nearby)


@pytest.mark.rule("NG-211")
def test_small_planets_are_strewn_everywhere():
    stuff = unowned(new_game(2, empty_planets=0, stuff_planets=50))
    assert all(2 <= p.size <= 172 and 0.5 <= p.resources <= 2 for p in stuff)
    assert len({(p.x // 100, p.y // 100) for p in stuff}) == 4


@pytest.mark.rule("NG-212")
def test_crowded_planets_lie_inside_the_galaxy_and_never_share_a_place():
    game = new_game(40, size=20, race_spacing=1, core_sizes=[9], empty_radius=1, empty_planets=50)
    places = [(planet.x, planet.y) for planet in game.planets.values()]
    assert len(set(places)) == len(places)
    assert all(0 <= value < 20 and value == round(value, 2) for place in places for value in place)


@pytest.mark.rule("NG-213")
def test_an_unowned_planets_number_does_not_tell_its_size():
    game = new_game()
    assert [planet.id for planet in game.holdings()[2]] == [14, 15]
    made_as_stuff = [planet for planet in unowned(game) if (planet.id - 1) % 13 >= 8]
    assert max(planet.size for planet in made_as_stuff) > 172


@pytest.mark.rule("NG-214")
def test_teams_alternate_on_a_grid_around_great_prizes():
    game = new_game(6, team_game=True, rows=2, columns=3, race_spacing=20)
    homes = {(p.x, p.y): game.races[race].team for race, (p, _) in game.holdings().items()}
    assert homes == {(15, 15): 0, (35, 15): 1, (55, 15): 0, (15, 35): 1, (35, 35): 0, (55, 35): 1}
    assert (game.settings.size, game.races[1].peace_with) == (70, [3, 5])
    prizes = sorted((p.size, p.industry, p.x, p.y) for p in unowned(game) if p.size > 1000)
    expected = [(4000, 4000, 25, 25), (4000, 4000, 45, 25), (5000, 0, 35, 35)]
    assert prizes == [pytest.approx(prize, abs=1.6) for prize in expected]


@pytest.mark.parametrize(
    ("seats", "options", "cause"),
    [
        (60, {}, "need a `size` of 290"),
        (20, {"core_sizes": [500] * 10, "secondary_radius": 100}, "need a `size` of 488"),
        (30, {"core_sizes": [500] * 3, "secondary_radius": 10}, "need a `size` of 253"),
        (200, {"size": 1000, "stuff_planets": 50}, "5,000 planets"),
        (5, {"team_game": True}, "hold team 0"),
        (2, {"players": [{"seat": 3}]}, "seats 1 to 2"),
        (2, {"players": [{"home_planets": [{"x": 5}]}]}, "both coordinates"),
        (2, {"players": [{"home_planets": [{"x": 5, "y": 200}]}]}, "inside the galaxy"),
        (2, {"name": "two words"}, "name"),
    ],
)
def test_options_that_make_no_galaxy_are_refused(seats, options, cause):
    with pytest.raises(Refusal, match=cause):
        settle_options(RULESET, options, seats)
