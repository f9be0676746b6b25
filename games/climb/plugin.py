"""The climb's entry point."""

from tactics.application.content.registry import DebugTools, GamePlugin
from tactics.domain.climb.game import Climb
from tactics.domain.climb.save_limits import exceeded_save_limit
from tactics.games.climb.greedy_bot import greedy, with_any_team
from tactics.projections.climb import NARRATOR, draw


def _debug_tools() -> DebugTools:
    from tactics.projections.battle.forecast import forecast_action
    from tactics.projections.battle.lineup import climb_lineups, lineup_choices
    from tactics.projections.battle.to_scenario import climb_to_scenario, shrink_scenario

    return DebugTools(
        climb_to_scenario, shrink_scenario, climb_lineups, lineup_choices, with_any_team, forecast_action
    )


plugin = GamePlugin(
    Climb,
    greedy,
    NARRATOR,
    draw,
    bot_match_options={"floors": 5},
    exceeded_save_limit=exceeded_save_limit,
    debug_tools=_debug_tools,
)
