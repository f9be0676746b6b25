"""A season's log: its seal, and its replay."""

from typing import Literal

from pydantic import Field

from tactics.domain.base_model import Digest, Model, parse
from tactics.domain.canonical_json import Json, chained
from tactics.domain.events import SignatureValue
from tactics.domain.seasons.events import read_season_event
from tactics.domain.seasons.season import Season
from tactics.projections.log_line_models import Line


class Handover(Model):
    old: Digest = Field(alias="from")
    to: Digest
    value: SignatureValue


class SeasonSealed(Line):
    type: Literal["sealed"]
    result: None
    handovers: list[Handover]


def season_seal(season: Season, handovers: list[Json]) -> Json:
    seal = {"n": season.version + 1, "type": "sealed", "result": None, "handovers": handovers}
    return chained(season.head, seal)


class SeasonLog:
    """Replays a season's log, line by line. It needs no game's rules."""

    def __init__(self, first: Json) -> None:
        self.season = Season.open(read_season_event("", first))
        self.handovers: list[Json] = []

    def add(self, line: Json) -> None:
        if line.get("type") == "sealed":
            parse(SeasonSealed, line, "sealed")
            self.handovers = line["handovers"]
        else:
            self.season.fold(read_season_event("", line))

    def about(self) -> Json:
        opened = self.season.opened
        return {"game": opened.game, "season": opened.season, "label": opened.name, "date": opened.date}
