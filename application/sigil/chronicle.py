"""Sigil's campaign in the store, for local and online play alike."""

from collections.abc import Callable, Sequence
from typing import TypeVar, get_args

from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput, one_of, quoted
from tactics.domain.sigil import campaign as domain
from tactics.domain.sigil.tables import Tables, TrackName
from tactics.domain.sigil.teams import mission_team
from tactics.shelves import Conflict
from tactics.store import Commit, Store
from tactics.tables import tables

T = TypeVar("T")

AI = {"b": "greedy"}


class Chronicle:
    """A stored campaign, by its id."""

    def __init__(self, store: Store, campaign_id: str) -> None:
        self._store = store
        self._id = campaign_id

    @property
    def exists(self) -> bool:
        return bool(self._store.aggregates(self._id))

    def start(self, player: str, track: str) -> None:
        fields = {
            "type": "campaign_started",
            "player": player.strip(),
            "track": one_of("track", track, get_args(TrackName)),
        }
        started = domain.CampaignStarted.model_validate({"originator_id": self._id, "n": 0, **fields})
        campaign = domain.Campaign.open(started, _tables())
        campaign.pending_events.append(started)
        try:
            self._store.keep(campaign)
        except Conflict:
            raise BadInput(f"{quoted(player)} has a campaign already.") from None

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
            "roles": {hero: campaign.tables.heroes[hero].role for hero in campaign.tables.heroes},
            "places": dict(campaign.tables.rules.places),
            "usual_team": campaign.usual_team,
            "last_team": list(campaign.last_team),
            "missions": missions,
            "running": [{"match": match, "mission": number} for match, number in campaign.unsettled.items()],
        }

    def begin_mission(
        self,
        mission: int | None,
        team: Sequence[str] | None,
        opener: Callable[[str, Json], tuple[Commit, T]],
    ) -> T:
        """`opener` is given the player's name and the mission's options, and drafts its match."""
        while True:
            campaign = self._settled()
            number = min(len(campaign.won) + 1, len(campaign.track.missions)) if mission is None else mission
            heroes = [one_of("hero", hero, campaign.tables.heroes) for hero in team or campaign.usual_team]
            campaign.check_mission(number, heroes)
            options = {"mission": number, "track": campaign.track_name, "team": heroes}
            match, opened = opener(campaign.player, options)
            campaign.begin_mission(match.events[0].originator_id, number, heroes)
            try:
                self._store.write([match, Commit(campaign.collect_events(), [])])
            except Conflict:
                continue
            return opened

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


def _tables() -> Tables:
    released = tables("sigil", [])
    assert isinstance(released, Tables)
    return released
