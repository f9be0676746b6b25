"""The options of a match."""

import re
from typing import Annotated, Literal

from pydantic import Field, field_validator

from tactics.domain.base_model import Model, parse
from tactics.domain.canonical_json import LARGEST, Json
from tactics.domain.errors import BadInput, Refusal, one_of, quoted
from tactics.domain.sigil.board import adjacency, written
from tactics.domain.sigil.tables import Tables, TileField, TrackName
from tactics.domain.sigil.teams import check_team, first_valid_team

_FULL_ROSTER = 11
_TYPED_TILE = r"\(?\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\)?[\s;,]*"
_LONGEST_TYPED = 1000
"""The search takes quadratic time on a long run of blanks."""


class Options(Model):
    suite: Literal["small", "full"] = "small"
    card_damage: Literal["flat", "attack"] = "flat"
    sigil_cost: Literal["free", "turn"] = "free"
    draw: Literal["both", "active"] = "both"
    dead_owner: Literal["no_assist", "locked"] = "no_assist"
    roster: Literal[11, 9, "all"]
    left_out: list[str] | None = None
    """Heroes that the draft doesn't offer, whatever the roster."""
    high_ground: list[TileField]
    round_limit: Annotated[int, Field(ge=1, le=LARGEST)]

    # These three make the match a mission, in which side a fields `team`.
    mission: Annotated[int, Field(ge=1)] | None = None
    track: TrackName | None = None
    team: list[str] | None = None

    @field_validator("high_ground", mode="before")
    @classmethod
    def _tiles_as_typed(cls, value: object) -> object:
        """Takes `none` and `1,1 2,3` too, which need no quotes in a shell."""
        if not isinstance(value, str):
            return value
        if value.lower() == "none":
            return []
        if len(value) > _LONGEST_TYPED or re.sub(_TYPED_TILE, "", value):
            raise ValueError(f"write each tile as row,column, like 1,1 2,3. {quoted(value)} can't be read.")
        return [[int(row), int(column)] for row, column in re.findall(_TYPED_TILE, value)]

    @field_validator("team", "left_out", mode="before")
    @classmethod
    def _heroes_as_typed(cls, value: object) -> object:
        return value.split(",") if isinstance(value, str) else value


def read_options(tables: Tables, given: Json) -> Options:
    rules = tables.rules
    defaults = {"high_ground": rules.high_ground, "round_limit": rules.round_limit}
    roster = "all" if len(tables.heroes) > _FULL_ROSTER else _FULL_ROSTER
    options = parse(Options, defaults | {"roster": roster} | given, "Options")
    for tile in options.high_ground:
        if tile not in adjacency(rules.rows, rules.columns):
            extent = f"Rows go from 0 to {rules.rows - 1}, and columns from 0 to {rules.columns - 1}."
            raise BadInput(f"Options: high_ground: {written(tile)} is off the board. {extent}")
    options = options.model_copy(update={"high_ground": sorted(set(options.high_ground))})
    if options.left_out:
        left_out = {one_of("hero", hero, tables.heroes) for hero in options.left_out}
        options = options.model_copy(update={"left_out": sorted(left_out)})
        try:
            check_team(tables, first_valid_team(tables, offered(tables, options)))
        except Refusal as refusal:
            raise BadInput(f"Options: left_out: too few heroes remain. {refusal}") from None
    if options.mission is None:
        if options.track or options.team:
            raise BadInput("Options: track and team belong to a mission. Set mission too.")
        return options
    track = options.track or "page"
    if options.mission > (last := len(tables.campaign.tracks[track].missions)):
        raise BadInput(f"Options: mission: expected 1 to {last}, found {options.mission}.")
    team = [one_of("hero", hero, tables.heroes) for hero in options.team or []]
    try:
        check_team(tables, team)
    except Refusal as refusal:
        raise BadInput(f"Options: team: {refusal}") from None
    return options.model_copy(update={"track": track, "team": team})


def offered(tables: Tables, options: Options) -> list[str]:
    """The heroes of the draft."""
    outside = tables.rules.outside_small_roster if options.roster == 9 else []
    return sorted(tables.heroes.keys() - {*outside, *(options.left_out or [])})


def without_added_heroes(tables: Tables, released: Tables, given: Json) -> Json:
    """Keeps added heroes out of a numbered roster. They go in `left_out`, so that the log records it."""
    options, added = read_options(tables, given), tables.heroes.keys() - released.heroes.keys()
    if options.roster == "all" or not added or len(offered(tables, options)) <= options.roster:
        return given
    return given | {"left_out": sorted({*added, *(options.left_out or [])})}
