"""Versus's entry point."""

from tactics.application.content.registry import DebugTools, GamePlugin
from tactics.domain.versus.game import Versus, missing_secrets
from tactics.games.versus.greedy_bot import greedy
from tactics.projections.battle.drawing import draw_versus
from tactics.projections.battle.sight import describe_sight, find_blind_aim
from tactics.projections.battle.story import NARRATOR


def _debug_tools() -> DebugTools:
    from tactics.projections.battle.forecast import forecast_action
    from tactics.projections.battle.lineup import lineup_choices, versus_lineups
    from tactics.projections.battle.to_scenario import shrink_scenario, versus_to_scenario

    return DebugTools(
        versus_to_scenario, shrink_scenario, versus_lineups, lineup_choices, forecast_action=forecast_action
    )


plugin = GamePlugin(
    Versus,
    greedy,
    NARRATOR,
    draw_versus,
    describe_sight=describe_sight,
    find_blind_aim=find_blind_aim,
    missing_secrets=missing_secrets,
    simultaneous_actions=("choose_team",),
    debug_tools=_debug_tools,
)
