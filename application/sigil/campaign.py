"""Sigil's campaign, kept in the store under a player's name."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, Self, get_args

from tactics.domain.canonical import Json, digest
from tactics.domain.errors import BadInput, one_of, quoted
from tactics.domain.events import LONGEST_NAME
from tactics.domain.sigil import campaign as domain
from tactics.domain.sigil.tables import Tables, TrackName
from tactics.domain.sigil.teams import mission_team
from tactics.match import Match
from tactics.opening import Wishes, open_match
from tactics.referee import Referee
from tactics.shelves import Conflict
from tactics.tables import tables

_PREFIX = "campaign:"


class Campaign:
    """One player's campaign. A name is the same in any letter case."""

    def __init__(self, referee: Referee, player: str) -> None:
        self._referee = referee
        self._store = referee._store
        self._id = _campaign_id(player)
        if not self._store.aggregates(self._id):
            raise BadInput(f"{quoted(player)} has no campaign. `tactics campaign new` starts one.")

    @classmethod
    def start(cls, referee: Referee, player: str, *, track: str = "page") -> Self:
        fields = {
            "type": "campaign_started",
            "player": player.strip(),
            "track": one_of("track", track, get_args(TrackName)),
        }
        started = domain.CampaignStarted.model_validate(
            {"originator_id": _campaign_id(player), "n": 0, **fields}
        )
        campaign = domain.Campaign.open(started, _tables())
        campaign.pending_events.append(started)
        try:
            referee._store.keep(campaign)
        except Conflict:
            raise BadInput(f"{quoted(player)} has a campaign already.") from None
        return cls(referee, player)

    @staticmethod
    def players(referee: Referee) -> list[str]:
        """Everybody who has a campaign."""
        store = referee._store
        firsts = [store.read(each, domain.CAMPAIGN_EVENTS)[0] for each in store.aggregates(_PREFIX)]
        return sorted(first.line()["player"] for first in firsts)

    def progress(self) -> Json:
        campaign = self._settled()
        missions = [
            {
                "mission": number,
                "title": mission.title,
                "boss": mission.boss,
                "enemies": mission_team(campaign.tables, mission),
                "status": "won"
                if number in campaign.won
                else "open"
                if campaign.is_open(number)
                else "locked",
            }
            for number, mission in enumerate(campaign.track.missions, 1)
        ]
        return {
            "player": campaign.player,
            "track": campaign.track_name,
            "unlocked": campaign.unlocked,
            "guests": campaign.guests,
            "guest_places": campaign.guest_places,
            "last_team": list(campaign.last_team),
            "missions": missions,
            "running": [{"match": match, "mission": number} for match, number in campaign.unsettled.items()],
        }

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
        while True:
            campaign = self._settled()
            number = min(len(campaign.won) + 1, len(campaign.track.missions)) if mission is None else mission
            heroes = [one_of("hero", hero, campaign.tables.heroes) for hero in team or campaign.usual_team]
            campaign.check_mission(number, heroes)
            wishes = Wishes(
                seed=seed,
                options={**(options or {}), "mission": number, "track": campaign.track_name, "team": heroes},
                names={"a": campaign.player},
                bots={"b": "greedy"},
            )
            match, _ = open_match("sigil", wishes, stored=True)
            campaign.begin_mission(match.id, number, heroes)
            try:
                self._store.commit(match, along=campaign)
            except Conflict:
                continue
            return self._referee.match(match.id)

    def _settled(self) -> domain.Campaign:
        """The campaign, with every finished mission counted.

        The count is taken from the stored match, so no crash can lose a win or count it twice.
        """
        while True:
            started, *events = self._store.read(self._id, domain.CAMPAIGN_EVENTS)
            campaign = domain.Campaign.open(started, _tables())
            for event in events:
                event.mutate(campaign)
            for match in list(campaign.unsettled):
                if result := self._store.matches(match)[0]["result"]:
                    campaign.end_mission(match, won=result["winner"] == "a")
            try:
                if campaign.pending_events:
                    self._store.keep(campaign)
            except Conflict:
                continue
            return campaign


def _campaign_id(player: str) -> str:
    name = unicodedata.normalize("NFC", player.strip())
    if not 1 <= len(name) <= LONGEST_NAME or any(unicodedata.category(letter) == "Cs" for letter in name):
        raise BadInput(f"A player's name is text of 1 to {LONGEST_NAME} characters.")
    return _PREFIX + digest(name.casefold())


def _tables() -> Tables:
    released = tables("sigil", [])
    assert isinstance(released, Tables)
    return released
