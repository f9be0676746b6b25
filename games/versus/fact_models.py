"""The shape of each of Versus's facts, in the full log and under fog. Play never loads these."""

from typing import Any, Literal

from pydantic import Field, create_model

from tactics.application.protocol.fields import Documented
from tactics.domain.battle.interface.position_model import Row, TileField, UnitId
from tactics.games.battle.fact_models import BATTLE_FACTS
from tactics.projections.battle.fog import IF_CAUSER_SEEN


class TeamChosenFact(Documented):
    fact: Literal["team_chosen"]
    side: str


class WitnessedBattleBeganFact(Documented):
    fact: Literal["battle_began"]
    biome: str


class BattleBeganFact(WitnessedBattleBeganFact):
    map: list[Row]


def _under_fog(model: type[Documented]) -> type[Documented] | None:
    """The fact as a side is told it, or None if the fog hides none of its keys."""
    hidden = ("by", *IF_CAUSER_SEEN) if "by" in model.model_fields else ()
    fields: dict[str, Any] = {
        name: (field.rebuild_annotation() | None, Field(description="Null if the fog hides it."))
        for name, field in model.model_fields.items()
        if name in (*hidden, "instead_of", "origin", "to")
    }
    if "picks" in model.model_fields:
        about = "Null for each that the fog hides. Empty for an enemy's secret skill."
        fields["picks"] = (list[UnitId | TileField | None], Field(description=about))
    if not fields:
        return None
    return create_model(f"Witnessed{model.__name__}", __base__=model, __doc__=model.__doc__, **fields)


FACTS: tuple[type[Documented], ...] = (TeamChosenFact, BattleBeganFact, *BATTLE_FACTS)
WITNESSED_FACTS: tuple[type[Documented], ...] = (
    WitnessedBattleBeganFact,
    *filter(None, map(_under_fog, BATTLE_FACTS)),
)
