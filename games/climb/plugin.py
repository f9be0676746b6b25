"""The climb's entry point."""

from tactics.application.content.registry import DebugTools, GamePlugin
from tactics.domain.climb.save_size_limits import exceeded_save_limit
from tactics.games.climb.game import Climb
from tactics.games.climb.greedy_bot import greedy, with_any_team
from tactics.projections.climb.drawing import draw
from tactics.projections.climb.story import NARRATOR


def _debug_tools() -> DebugTools:
    from tactics.games.battle.debug_tools import BATTLE_TOOLS
    from tactics.games.battle.to_scenario import climb_to_scenario
    from tactics.projections.battle.balance_lineups import climb_lineups

    return BATTLE_TOOLS._replace(
        to_scenario=climb_to_scenario, lineups=climb_lineups, balance_bot=with_any_team
    )


plugin = GamePlugin(
    Climb,
    greedy,
    NARRATOR,
    lambda view, game: draw(view, game.tables if isinstance(game, Climb) else None),
    bot_match_options={"floors": 5},
    exceeded_save_limit=exceeded_save_limit,
    static_questions=("guide",),
    shared_web_folders=("battle",),
    debug_tools=_debug_tools,
)
