"""Sigil's entry point."""

from importlib import import_module

from tactics.application.content.registry import DebugTools, GamePlugin
from tactics.domain.canonical_json import Json
from tactics.domain.game import AnyGame
from tactics.domain.sigil.options import without_added_heroes
from tactics.domain.sigil.position_model import missing_secrets
from tactics.games.sigil.game import Sigil
from tactics.games.sigil.greedy_bot import greedy
from tactics.projections.sigil import drawing
from tactics.projections.sigil.audit_visibility import describe_sight
from tactics.projections.sigil.story import NARRATOR, describe
from tactics.projections.story import Picture


def draw(view: Json, game: AnyGame | None) -> Picture:
    """Without the game, as for a seat log, cards are named but not described."""
    if not isinstance(game, Sigil):
        return drawing.draw(view, lambda card: "")
    return drawing.draw(view, lambda card: describe(game.tables.every_card[card], game.settings))


def _debug_tools() -> DebugTools:
    from tactics.games.sigil.to_scenario import shrink_scenario, to_scenario
    from tactics.projections.sigil.balance_lineups import lineup_choices, lineups, with_released_roster

    return DebugTools(
        to_scenario,
        shrink_scenario,
        lineups,
        lineup_choices,
        with_released_roster=with_released_roster,
        actor_keys=("unit", "by"),
        target_keys=("target",),
    )


plugin = GamePlugin(
    Sigil,
    greedy,
    NARRATOR,
    draw,
    describe_sight=describe_sight,
    missing_secrets=missing_secrets,
    pin_options=without_added_heroes,
    lower_case_fields=("unit", "target"),
    static_questions=("cards",),
    debug_tools=_debug_tools,
    routes=lambda: import_module("tactics.games.sigil.routes").router,
)
