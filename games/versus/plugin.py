"""Versus's entry point."""

from tactics.application.content.registry import DebugTools, GamePlugin
from tactics.domain.versus.game import Versus, hidden_part
from tactics.games.versus.greedy_bot import greedy
from tactics.projections.battle.drawing import draw_versus
from tactics.projections.battle.sight import blind_aim, seen_foes
from tactics.projections.battle.story import tell


def _tools() -> DebugTools:
    from tactics.projections.battle.forecast import forecast_of
    from tactics.projections.battle.lineup import choices, versus_lineups
    from tactics.projections.battle.to_scenario import simpler, sketch_versus

    return DebugTools(sketch_versus, simpler, versus_lineups, choices, forecast_of=forecast_of)


plugin = GamePlugin(
    Versus,
    greedy,
    tell,
    draw_versus,
    sight=seen_foes,
    blind_aim=blind_aim,
    hidden_part=hidden_part,
    never_stale=("choose_team",),
    tools=_tools,
)
