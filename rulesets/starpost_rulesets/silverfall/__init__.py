"""Darkness of Silverfall: rival empires hunt the Dark Lord Sauran around a growing black hole."""

from starpost_rulesets.silverfall.ruleset import Silverfall

RULESET = Silverfall()
