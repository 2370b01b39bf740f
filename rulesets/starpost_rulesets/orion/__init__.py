"""Lord of Orion: exploration, research and war on a small hex map, in at most 18 turns."""

from starpost_rulesets.orion.ruleset import Orion

RULESET = Orion()
