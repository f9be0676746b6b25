"""Sigil's campaign, kept in the store under a player's name."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, Self

from tactics.application.referee.match_database import Referee
from tactics.application.referee.match_handle import Match
from tactics.application.referee.new_match import MatchRequest, Opening, local_match
from tactics.domain.canonical_json import Json, digest
from tactics.domain.errors import BadInput, quoted
from tactics.domain.events import LONGEST_NAME
from tactics.games.sigil.campaign_records import LOCAL_PREFIX
from tactics.games.sigil.campaign_store import AI, StoredCampaign, load_campaign


class Campaign:
    """One player's campaign. A name is the same in any letter case."""

    def __init__(self, referee: Referee, player: str) -> None:
        self._referee = referee
        self._stored = StoredCampaign(referee.store, _campaign_id(player))
        if not self._stored.exists:
            raise BadInput(f"{quoted(player)} has no campaign. `tactics campaign new` starts one.")

    @classmethod
    def start(cls, referee: Referee, player: str, *, track: str = "page") -> Self:
        StoredCampaign(referee.store, _campaign_id(player)).start(player, track)
        return cls(referee, player)

    @staticmethod
    def players(referee: Referee) -> list[str]:
        """Everybody who has a campaign."""
        store = referee.store
        return sorted(load_campaign(store, each).player for each in store.aggregates(LOCAL_PREFIX))

    def progress(self) -> Json:
        return self._stored.progress()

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

        def opening(player: str, own: Json) -> Opening:
            request = MatchRequest(
                seed=seed, options={**(options or {}), **own}, names={"a": player}, bots=AI
            )
            return local_match("sigil", request, stored=True)

        service, _ = self._stored.begin_mission(mission, team, opening)
        return self._referee.match(service.id)


def _campaign_id(player: str) -> str:
    name = unicodedata.normalize("NFC", player.strip())
    if not 1 <= len(name) <= LONGEST_NAME or any(unicodedata.category(letter) == "Cs" for letter in name):
        raise BadInput(f"A player's name is text of 1 to {LONGEST_NAME} characters.")
    return LOCAL_PREFIX + digest(name.casefold())
