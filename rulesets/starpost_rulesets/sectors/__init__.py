"""Four Sectors: a board game in which two to nine civilisations move in turn."""

from starpost_rulesets.sectors.ruleset import FourSectors

RULESET = FourSectors()
