"""Sigil's entry point."""

from importlib import import_module

from tactics.application.content.registry import DebugTools, GamePlugin
from tactics.domain.sigil.game import Sigil
from tactics.domain.sigil.options import without_added_heroes
from tactics.domain.sigil.position import hidden_part
from tactics.games.sigil.greedy_bot import greedy
from tactics.projections.sigil.drawing import draw
from tactics.projections.sigil.sight import seen_cards
from tactics.projections.sigil.story import tell


def _tools() -> DebugTools:
    from tactics.projections.sigil.lineup import choices, lineups, released_draft
    from tactics.projections.sigil.to_scenario import simpler, sketch

    return DebugTools(sketch, simpler, lineups, choices, released_draft=released_draft)


plugin = GamePlugin(
    Sigil,
    greedy,
    tell,
    draw,
    sight=seen_cards,
    hidden_part=hidden_part,
    pin_options=without_added_heroes,
    tools=_tools,
    routes=lambda: import_module("tactics.games.sigil.routes").router,
)
