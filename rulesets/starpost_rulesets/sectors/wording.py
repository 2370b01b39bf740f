"""Words that the text report and the map share."""

from starpost_rulesets.sectors.ending import REASONS
from starpost_rulesets.sectors.orders import Kind
from starpost_rulesets.sectors.state import Planet
from starpost_rulesets.sectors.view import SectorsView

LEVELS = {1: "I", 2: "II", 3: "III"}
KIND_NAMES = {
    Kind.BASIC: "basic ship",
    Kind.CARGO: "cargo ship",
    Kind.ATTACK_CRUISER: "attack cruiser",
    Kind.DEFENCE_CRUISER: "defence cruiser",
}


def headline(view: SectorsView) -> str:
    progress = view.progress
    if view.ending:
        return f"game over, as {REASONS[view.ending]}"
    if progress.player is None:
        return "set-up"
    step = f", step {progress.step}" if progress.step > 1 else ""
    mover = progress.player.capitalize()
    return f"round {progress.round} of {view.settings.rounds}, {mover}'s turn{step}"


def special_name(planet: Planet) -> str:
    if planet.special:
        return "HQ" if planet.special == "hq" else planet.special
    return "HQ site" if planet.hq_site else ""
