"""How ground is drawn, and how a versus match is set up."""

from typing import Annotated

from pydantic import Field

from tactics.domain.base_model import Model, Name
from tactics.domain.battle.tables.enums import Rank, Rarity
from tactics.domain.battle.tables.field_types import Count, Factor, Positive

SmallSpan = Annotated[list[Annotated[int, Field(ge=0, le=9)]], Field(min_length=2, max_length=2)]
MapSize = Annotated[int, Field(ge=12, le=64)]


class BySize(Model):
    from_size: Count
    count: SmallSpan


class Ridges(Model):
    counts: list[BySize]
    gaps: list[BySize]
    gap_width: Positive
    shift: Factor
    double: Factor
    short_end: Factor


class River(Model):
    chance: Factor
    shift: Factor
    bridges: SmallSpan
    double: Factor


class Patches(Model):
    tiles_each: Annotated[int, Field(ge=10, le=9999)]
    radius: SmallSpan
    fill: Factor


class Lake(Model):
    chance: Factor
    radius: SmallSpan
    fill: Factor


class Terrain(Model):
    biomes: Annotated[list[Name], Field(min_length=1)]
    end_band: Annotated[int, Field(ge=2, le=4)]
    band_forest: Factor
    ragged_edge: Factor
    road_costs: dict[Name, Positive]
    ridges: Ridges
    river: River
    forests: Patches
    hills: Patches
    lake: Lake
    forts: list[BySize]


class Versus(Model):
    size: MapSize
    team: Annotated[int, Field(ge=1, le=10)]
    level: Positive
    sight: Positive
    gear_rarity: Rarity
    gear_floor: Positive
    least_rank: Rank
    plain_rows: Annotated[int, Field(ge=1, le=4)]
    clock: Annotated[int, Field(ge=1, le=10**6)]
