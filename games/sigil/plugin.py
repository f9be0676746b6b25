"""Sigil's entry point."""

from importlib import import_module

from tactics.application.content.registry import DebugTools, GamePlugin
from tactics.domain.sigil.game import Sigil
from tactics.domain.sigil.options import without_added_heroes
from tactics.domain.sigil.position import missing_secrets
from tactics.games.sigil.greedy_bot import greedy
from tactics.projections.sigil.drawing import draw
from tactics.projections.sigil.sight import describe_sight
from tactics.projections.sigil.story import NARRATOR


def _debug_tools() -> DebugTools:
    from tactics.projections.sigil.lineup import lineup_choices, lineups, with_released_roster
    from tactics.projections.sigil.to_scenario import shrink_scenario, to_scenario

    return DebugTools(
        to_scenario, shrink_scenario, lineups, lineup_choices, with_released_roster=with_released_roster
    )


plugin = GamePlugin(
    Sigil,
    greedy,
    NARRATOR,
    draw,
    describe_sight=describe_sight,
    missing_secrets=missing_secrets,
    pin_options=without_added_heroes,
    debug_tools=_debug_tools,
    routes=lambda: import_module("tactics.games.sigil.routes").router,
)
