"""GalaxyNG: design ships, settle planets and fight until one race is left."""

from starpost_rulesets.galaxyng.ruleset import GalaxyNG

RULESET = GalaxyNG()

__all__ = ["RULESET"]
