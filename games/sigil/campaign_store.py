"""Sigil's campaign in the store, for local and online play alike."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, get_args

from tactics.application.content.tables import tables
from tactics.application.matches.service import MatchService
from tactics.application.referee.new_match import Opening
from tactics.application.storage.errors import Conflict
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, one_of, quoted
from tactics.domain.sigil import campaign as domain
from tactics.domain.sigil.tables import Tables, TrackName
from tactics.domain.sigil.teams import mission_team

AI = {"b": "greedy"}


class StoredCampaign:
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
        try:
            self._store.save(started)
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
        open_match: Callable[[str, Json], Opening],
    ) -> tuple[MatchService, dict[str, str]]:
        """Gives the match and its invites. `open_match` is given the player's name and the options."""
        while True:
            campaign = self._settled()
            number = min(len(campaign.won) + 1, len(campaign.track.missions)) if mission is None else mission
            heroes = [one_of("hero", hero, campaign.tables.heroes) for hero in team or campaign.usual_team]
            campaign.check_mission(number, heroes)
            options = {"mission": number, "track": campaign.track_name, "team": heroes}
            opening = open_match(campaign.player, options)
            campaign.begin_mission(opening.match.id, number, heroes)
            with suppress(Conflict):
                return opening.create_in(self._store, campaign.collect_events())

    def _settled(self) -> domain.Campaign:
        """The campaign, with every finished mission counted.

        The count is taken from the stored match, so no crash can lose a win or count it twice.
        """
        while True:
            campaign = load_campaign(self._store, self._id)
            for match in list(campaign.unsettled):
                if result := self._store.matches(match)[0]["result"]:
                    campaign.end_mission(match, won=result["winner"] == "a")
            with suppress(Conflict):
                if campaign.pending_events:
                    self._store.save(campaign)
                return campaign


def load_campaign(store: Store, campaign_id: str) -> domain.Campaign:
    def project(_: object, events: Iterable[Any]) -> domain.Campaign | None:
        campaign = None
        for event in events:
            campaign = event.mutate(campaign) if campaign else domain.Campaign.open(event, _tables())
        return campaign

    return store.repository_of(domain.CAMPAIGN_EVENTS).get(campaign_id, projector_func=project)


def _tables() -> Tables:
    released = tables("sigil", [])
    assert isinstance(released, Tables)
    return released
