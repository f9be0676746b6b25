"""Sigil's campaign, kept in the store under a player's name."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, Self

from tactics.domain.canonical import Json, digest
from tactics.domain.errors import BadInput, quoted
from tactics.domain.events import LONGEST_NAME
from tactics.domain.sigil.campaign import CAMPAIGN_EVENTS
from tactics.match import Match
from tactics.opening import Wishes, open_match
from tactics.referee import Referee
from tactics.sigil.chronicle import AI, Chronicle
from tactics.store import Commit

_PREFIX = "campaign:"


class Campaign:
    """One player's campaign. A name is the same in any letter case."""

    def __init__(self, referee: Referee, player: str) -> None:
        self._referee = referee
        self._chronicle = Chronicle(referee._store, _campaign_id(player))
        if not self._chronicle.exists:
            raise BadInput(f"{quoted(player)} has no campaign. `tactics campaign new` starts one.")

    @classmethod
    def start(cls, referee: Referee, player: str, *, track: str = "page") -> Self:
        Chronicle(referee._store, _campaign_id(player)).start(player, track)
        return cls(referee, player)

    @staticmethod
    def players(referee: Referee) -> list[str]:
        """Everybody who has a campaign."""
        store = referee._store
        firsts = [store.read(each, CAMPAIGN_EVENTS)[0] for each in store.aggregates(_PREFIX)]
        return sorted(first.line()["player"] for first in firsts)

    def progress(self) -> Json:
        return self._chronicle.progress()

    def play(
        self,
        mission: int | None = None,
        team: Sequence[str] | None = None,
        *,
        seed: int | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> Match:
        """Opens a mission, with the player on seat `a` and the AI on `b`.

        By default it is the first mission not yet won, with the last team used.
        """

        def opener(player: str, own: Json) -> tuple[Commit, str]:
            wishes = Wishes(seed=seed, options={**(options or {}), **own}, names={"a": player}, bots=AI)
            match, _ = open_match("sigil", wishes, stored=True)
            return self._referee._store.draft(match), match.id

        return self._referee.match(self._chronicle.begin_mission(mission, team, opener))


def _campaign_id(player: str) -> str:
    name = unicodedata.normalize("NFC", player.strip())
    if not 1 <= len(name) <= LONGEST_NAME or any(unicodedata.category(letter) == "Cs" for letter in name):
        raise BadInput(f"A player's name is text of 1 to {LONGEST_NAME} characters.")
    return _PREFIX + digest(name.casefold())
