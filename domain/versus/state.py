"""The state of a Versus match, its position, and the action that only Versus has."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from tactics.domain.base_model import Model, parse
from tactics.domain.battle.interface.position_model import BattlePosition
from tactics.domain.battle.state import Battle
from tactics.domain.canonical_json import Json
from tactics.domain.context import Context

SEATS = ("blue", "red")


class MemberModel(Model):
    hero: str
    ascension: str


class ChooseTeam(Model):
    """Name the team, in the order that it lines up. The other side sees it only when the battle starts."""

    do: Literal["choose_team"]
    team: Annotated[list[MemberModel], Field(max_length=99)]


class Position(Model):
    teams: dict[str, list[MemberModel] | None]
    """Null until chosen, and for the other side until the battle starts."""
    biome: str | None
    battle: BattlePosition | None


@dataclass(slots=True)
class State:
    context: Context
    teams: dict[str, list[Json]] = field(default_factory=dict)
    """Each as views show it, and never changed."""
    biome: str | None = None
    battle: Battle | None = None


def missing_secrets(position: Json) -> str | None:
    """Names what a position lacks, if it was taken from a seat's view."""
    battle = parse(Position, position, "position").battle
    return "what is in the fog" if battle and battle.seen else None
