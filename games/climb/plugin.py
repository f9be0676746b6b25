"""The climb's entry point."""

from tactics.application.content.registry import DebugTools, GamePlugin
from tactics.domain.climb.game import Climb
from tactics.domain.climb.save_limits import excess
from tactics.games.climb.greedy_bot import greedy, with_any_team
from tactics.projections.climb import draw, tell


def _tools() -> DebugTools:
    from tactics.projections.battle.forecast import forecast_of
    from tactics.projections.battle.lineup import choices, climb_lineups
    from tactics.projections.battle.to_scenario import simpler, sketch_climb

    return DebugTools(sketch_climb, simpler, climb_lineups, choices, with_any_team, forecast_of)


plugin = GamePlugin(Climb, greedy, tell, draw, for_bots={"floors": 5}, excess=excess, tools=_tools)
