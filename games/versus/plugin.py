"""Versus's entry point."""

from tactics.application.content.registry import DebugTools, GamePlugin
from tactics.domain.versus.state import missing_secrets
from tactics.games.versus.game import Versus
from tactics.games.versus.greedy_bot import greedy
from tactics.projections.battle.story import NARRATOR
from tactics.projections.versus.audit_visibility import describe_sight, find_blind_aim
from tactics.projections.versus.drawing import draw


def _debug_tools() -> DebugTools:
    from tactics.games.battle.debug_tools import BATTLE_TOOLS
    from tactics.games.battle.to_scenario import versus_to_scenario
    from tactics.projections.battle.balance_lineups import versus_lineups

    return BATTLE_TOOLS._replace(to_scenario=versus_to_scenario, lineups=versus_lineups)


plugin = GamePlugin(
    Versus,
    greedy,
    NARRATOR,
    lambda view, game: draw(view),
    describe_sight=describe_sight,
    find_blind_aim=find_blind_aim,
    missing_secrets=missing_secrets,
    simultaneous_actions=("choose_team",),
    static_questions=("guide",),
    shared_web_folders=("battle",),
    debug_tools=_debug_tools,
)
