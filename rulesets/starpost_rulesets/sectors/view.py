"""What each viewer may know, and the game as far as a view can rebuild it."""

from msgspec import field

from starpost.rules import MASTER, PUBLIC, View, Viewer, clone
from starpost_rulesets.sectors import legal
from starpost_rulesets.sectors.game import Game
from starpost_rulesets.sectors.luck import Luck
from starpost_rulesets.sectors.prompts import prompts
from starpost_rulesets.sectors.scoring import leader
from starpost_rulesets.sectors.state import (
    JUDGE,
    Ban,
    Battle,
    Civilisation,
    Cooldown,
    Deal,
    Desk,
    Ending,
    Event,
    Permission,
    Planet,
    Player,
    Progress,
    ScoreChange,
    Settings,
    Ship,
    State,
    Strike,
    Technology,
)
from starpost_rulesets.sectors.step import first_recent_turn
from starpost_rulesets.sectors.tables import Pieces


class SectorsView(View, kw_only=True):
    """A game of Four Sectors. The lists of legal orders are filled for the active seat alone."""

    civilisation: str | None
    """The viewer's own."""
    progress: Progress
    leader: str | None
    time_up: bool
    ending: Ending | None
    settings: Settings
    board: tuple[str, ...]
    """Rows from the top: . is an ordinary cell, 1 to 3 a planet, H an HQ site, O a portal and C
    the central portal. Columns are lettered from a, and rows numbered from 1."""
    pieces: Pieces
    civilisations: list[Civilisation]
    """The cards in play; in the set-up step, those to choose from."""
    technologies: list[Technology]
    players: list[Player]
    """In order of play."""
    planets: list[Planet]
    ships: list[Ship]
    strikes: list[Strike]
    bans: list[Ban]
    deals: list[Deal]
    cooldowns: list[Cooldown]
    permissions: list[Permission]
    """Consent that the viewer gives or is given."""
    desks: list[Desk]
    """The viewer's own, or everyone's for the game master."""
    events: list[Event]
    """Those of this turn and of a whole round before it, as are the battles."""
    battles: list[Battle]
    score_log: list[ScoreChange]
    """Whole in the public view and in final reports; otherwise it reaches as far as the events."""
    allowance: legal.Allowance | None = None
    moves: list[legal.LegalMove] = field(default_factory=list)
    launches: list[legal.LegalLaunch] = field(default_factory=list)
    jumps: list[legal.LegalJump] = field(default_factory=list)
    attacks: list[legal.LegalAttack] = field(default_factory=list)
    attempts: list[legal.LegalAttempt] = field(default_factory=list)
    builds: list[legal.LegalOrder] = field(default_factory=list)
    home_support: list[legal.LegalOrder] = field(default_factory=list)


def view_of(game: Game, viewer: Viewer) -> SectorsView:
    """It shares its parts with the state, which nothing changes in place."""
    state, sees_all = game.state, viewer == MASTER
    player = game.seated(viewer) if isinstance(viewer, int) else None
    name = (player.civilisation or None) if player else None
    best = leader(state.players)
    oldest = 0 if viewer == PUBLIC or state.ending else first_recent_turn(state)
    view = SectorsView(
        turn=state.turn,
        seat=player.seat if player else None,
        civilisation=name,
        progress=state.progress,
        leader=best.civilisation if best else None,
        time_up=state.time_up,
        ending=state.ending,
        settings=state.settings,
        board=state.board,
        pieces=state.pieces,
        civilisations=state.civilisations,
        technologies=state.technologies,
        players=state.players,
        planets=state.planets,
        ships=state.ships,
        strikes=state.strikes,
        bans=state.bans,
        deals=[d for d in state.deals if sees_all or d.status != "offered" or name in d.parties],
        cooldowns=state.cooldowns,
        permissions=[p for p in state.permissions if sees_all or name in (p.giver, p.receiver)],
        desks=[desk for desk in state.desks if sees_all or desk.seat == viewer],
        events=[event for event in state.events if sees_all or event.is_seen_by(name)],
        battles=state.battles,
        score_log=[change for change in state.score_log if change.turn >= oldest],
    )
    if sees_all:
        view.outcomes = state.outcomes.get(JUDGE, [])
    if player:
        view.outcomes = state.outcomes.get(player.seat, [])
        view.prompts = list(prompts(game, player))
    if name and name == state.progress.player and not state.ending:
        _list_legal_orders(game, view)
    return view


def _list_legal_orders(game: Game, view: SectorsView) -> None:
    view.allowance = legal.allowance(game)
    view.attacks = list(legal.attacks(game))
    view.attempts = list(legal.attempts(game))
    view.home_support = list(legal.home_support(game))
    if game.progress.kind != "build":
        view.moves = list(legal.moves(game))
        view.launches = list(legal.launches(game))
        view.jumps = list(legal.jumps(game))
    if game.progress.kind != "flight":
        view.builds = list(legal.builds(game))


def rebuild(view: SectorsView, luck: Luck) -> Game:
    """A game to try orders on. Other players have no offers and no standing settings in it."""
    known = {desk.seat: desk for desk in view.desks}
    state = State(
        settings=view.settings,
        board=view.board,
        pieces=view.pieces,
        civilisations=view.civilisations,
        technologies=view.technologies,
        players=view.players,
        planets=view.planets,
        desks=[known.get(seat, Desk(seat)) for seat in range(1, len(view.players) + 1)],
        progress=view.progress,
        turn=view.turn,
        ships=view.ships,
        strikes=view.strikes,
        bans=view.bans,
        deals=view.deals,
        cooldowns=view.cooldowns,
        permissions=view.permissions,
        time_up=view.time_up,
        ending=view.ending,
    )
    return Game(clone(state), luck)
