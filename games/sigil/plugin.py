"""Sigil's entry point, which adds words, pictures, bots and tools to its rules."""

from typing import TYPE_CHECKING

from tactics.domain.sigil.options import without_added_heroes
from tactics.domain.sigil.position_model import missing_secrets
from tactics.domain.sigil.tables import Tables
from tactics.game import DebugTools, Encoding, Json, Pcg32, Picture
from tactics.games.sigil.campaign_records import CAMPAIGN_RECORDS
from tactics.games.sigil.game import Sigil
from tactics.games.sigil.greedy_bot import greedy
from tactics.projections.sigil import drawing
from tactics.projections.sigil.audit_visibility import describe_sight
from tactics.projections.sigil.descriptions import describe_card
from tactics.projections.sigil.story import NARRATOR
from tactics.web import WEB_ROOT

if TYPE_CHECKING:
    from fastapi import APIRouter


class SigilPlugin(Sigil):
    """Draft five heroes, and duel with cards on a small board."""

    narrator = NARRATOR
    web_folder = WEB_ROOT / "games/sigil"
    static_questions = ("cards",)
    lower_case_fields = ("unit", "target")
    text_fields_are_names = True
    player_records = CAMPAIGN_RECORDS
    describe_sight = staticmethod(describe_sight)
    missing_secrets = staticmethod(missing_secrets)
    pin_options = staticmethod(without_added_heroes)

    @staticmethod
    def draw(view: Json) -> Picture:
        return drawing.draw(view, lambda card: "")

    def draw_with_tables(self, view: Json) -> Picture:
        return drawing.draw(view, lambda card: describe_card(self.tables.every_card[card], self.options))

    def greedy_action(self, view: Json, dice: Pcg32) -> Json:
        return greedy(self, view, dice)

    def encoding(self) -> Encoding:
        from tactics.games.sigil.encoding import SigilEncoding

        return SigilEncoding(self.tables, self.options)

    def search_action(self, view: Json, dice: Pcg32) -> Json:
        from tactics.games.sigil.search_bot import search

        return search(self, view, dice)

    @staticmethod
    def debug_tools() -> DebugTools:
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
            data_warnings=Tables.warnings,
        )

    @staticmethod
    def routes() -> "APIRouter":
        from tactics.games.sigil.routes import router

        return router
