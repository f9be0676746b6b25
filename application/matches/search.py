"""Filters the summaries of stored matches."""

import unicodedata
from typing import NamedTuple

from tactics.domain.canonical_json import Json


class MatchFilter(NamedTuple):
    player: str | None = None
    label: str | None = None
    days: tuple[str, str] | None = None
    """The first and the last day on which the match may have opened."""
    status: str | None = None

    def accepts(self, match: Json) -> bool:
        return (
            (self.player is None or _caseless(self.player) in map(_caseless, match["players"].values()))
            and (self.label is None or _caseless(self.label) == _caseless(match["label"]))
            and (self.days is None or (bool(match["date"]) and self.days[0] <= match["date"] <= self.days[1]))
            and (self.status in (None, match["status"]) or (self.status == "held" and "held" in match))
        )


def _caseless(text: str | None) -> str | None:
    return text and unicodedata.normalize("NFC", text).strip().casefold()
