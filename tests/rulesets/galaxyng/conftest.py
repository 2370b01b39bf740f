import pytest

from tests.rulesets.galaxyng.scenario import Scenario


@pytest.fixture
def game():
    return Scenario()
