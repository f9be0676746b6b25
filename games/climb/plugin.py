"""The climb's entry point, which adds words, pictures, a bot and tools to its rules."""

from tactics.domain.climb.save_limits import exceeded_save_limit
from tactics.game import DebugTools, Json, Pcg32, Picture
from tactics.games.climb.game import Climb
from tactics.games.climb.greedy_bot import greedy, with_any_team
from tactics.projections.climb.drawing import draw
from tactics.projections.climb.story import NARRATOR
from tactics.web import WEB_ROOT


class ClimbPlugin(Climb):
    """Lead your heroes up an endless tower, a battle a floor."""

    title = "The climb"
    narrator = NARRATOR
    web_folder = WEB_ROOT / "games/climb"
    static_questions = ("guide",)
    shared_web_folders = ("battle",)
    bot_match_options = {"floors": 5}  # noqa: RUF012
    has_search = False
    revealing_save_fields = ("run.seed",)  # so that a loaded run meets the same floors
    exceeded_save_limit = staticmethod(exceeded_save_limit)

    @staticmethod
    def draw(view: Json) -> Picture:
        return draw(view, None)

    def draw_with_tables(self, view: Json) -> Picture:
        return draw(view, self.tables)

    def greedy_action(self, view: Json, dice: Pcg32) -> Json:
        return greedy(self, view, dice)

    @staticmethod
    def debug_tools() -> DebugTools:
        from tactics.games.battle.debug_tools import BATTLE_TOOLS
        from tactics.games.battle.to_scenario import climb_to_scenario
        from tactics.projections.battle.balance_lineups import climb_lineups

        return BATTLE_TOOLS._replace(
            to_scenario=climb_to_scenario, lineups=climb_lineups, balance_bot=with_any_team
        )
