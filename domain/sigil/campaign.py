"""A player's campaign: an aggregate of its own, which outlives its matches."""

from collections.abc import Sequence
from typing import Literal

from tactics.domain.aggregate import Aggregate, DomainEvent
from tactics.domain.errors import Refusal
from tactics.domain.events import MatchId
from tactics.domain.sigil.tables import Tables, TrackName
from tactics.domain.sigil.teams import check_team, first_valid_team


class CampaignStarted(DomainEvent):
    type: Literal["campaign_started"]
    player: str
    track: TrackName


class MissionBegun(DomainEvent):
    type: Literal["mission_begun"]
    match: MatchId
    mission: int
    team: list[str]


class MissionEnded(DomainEvent):
    type: Literal["mission_ended"]
    match: MatchId
    won: bool


CAMPAIGN_EVENTS: dict[str, type[DomainEvent]] = {
    "campaign_started": CampaignStarted,
    "mission_begun": MissionBegun,
    "mission_ended": MissionEnded,
}


class Campaign(Aggregate):
    def __init__(self, started: CampaignStarted, tables: Tables) -> None:
        self.player = started.player
        self.track_name = started.track
        self.tables = tables
        self.track = tables.campaign.tracks[started.track]
        self.won: set[int] = set()
        self.last_team: list[str] = []
        self.unsettled: dict[str, int] = {}
        """The mission of each match whose end this campaign has not counted."""

    @property
    def unlocked(self) -> list[str]:
        bosses = [self.track.missions[number - 1].boss for number in sorted(self.won)]
        return list(dict.fromkeys([*self.track.starters, *bosses]))

    @property
    def guests(self) -> list[str]:
        """Who may fill the melee places that unlocked heroes can't."""
        return [hero for hero in self.track.guests if hero not in self.unlocked] if self.guest_places else []

    @property
    def guest_places(self) -> int:
        melee = sum(self.tables.heroes[hero].role == "melee" for hero in self.unlocked)
        return max(0, self.tables.rules.places["melee"] - melee)

    @property
    def usual_team(self) -> list[str]:
        """The last team or the starters, with newly unlocked heroes in the places that guests have lost."""
        regulars = [hero for hero in self.last_team if hero in self.unlocked]
        guests = sorted(self.guests, key=lambda hero: hero not in self.last_team)[: self.guest_places]
        return first_valid_team(self.tables, [*regulars, *guests, *self.unlocked])

    def is_open(self, mission: int) -> bool:
        return mission == 1 or (mission <= len(self.track.missions) and mission - 1 in self.won)

    def check_mission(self, mission: int, team: Sequence[str]) -> None:
        if not 1 <= mission <= len(self.track.missions):
            raise Refusal("unknown_mission", f"The missions are numbered 1 to {len(self.track.missions)}.")
        if not self.is_open(mission):
            raise Refusal("mission_locked", f"Mission {mission} opens once mission {mission - 1} is won.")
        check_team(self.tables, team)
        strangers = [hero for hero in team if hero not in self.unlocked]
        for hero in strangers:
            if hero not in self.guests:
                raise Refusal("hero_locked", f"The {hero} is not unlocked.")
        if len(strangers) > self.guest_places:
            raise Refusal("too_many_guests", f"This team has room for {self.guest_places} guest.")

    def begin_mission(self, match: str, mission: int, team: Sequence[str]) -> None:
        self.check_mission(mission, team)
        self._record(type="mission_begun", match=match, mission=mission, team=list(team))

    def end_mission(self, match: str, won: bool) -> None:
        """Counts a match once, however often it is reported."""
        if match in self.unsettled:
            self._record(type="mission_ended", match=match, won=won)

    def _record(self, type: str, **details: object) -> None:
        fields = {"originator_id": self.id, "n": self.version + 1, "type": type, **details}
        event = CAMPAIGN_EVENTS[type].model_validate(fields)
        event.mutate(self)
        self.pending_events.append(event)

    def fold(self, event: DomainEvent) -> None:
        match event:
            case MissionBegun():
                self.unsettled[event.match] = event.mission
                self.last_team = event.team
            case MissionEnded():
                mission = self.unsettled.pop(event.match)
                if event.won:
                    self.won.add(mission)
