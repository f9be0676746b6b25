"""Sigil's campaign online. Its token is its only name, so nobody can play another's."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from pydantic import Field

from tactics.application.content.tables import tables
from tactics.application.online.tokens import hashed, new_token
from tactics.application.protocol.requests import Body, Word
from tactics.application.referee.new_match import OnlineMatchRequest, Opening, online_match
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal
from tactics.domain.events import MatchId
from tactics.domain.sigil.options import offered, read_options
from tactics.domain.sigil.tables import Role, Tables, TrackName
from tactics.games.sigil.answer_models import CardsAnswer
from tactics.games.sigil.campaign_records import ONLINE_PREFIX
from tactics.games.sigil.campaign_store import AI, StoredCampaign
from tactics.projections.sigil.descriptions import compendium
from tactics.server.request_bodies import StrictJsonRoute
from tactics.server.routes.dependencies import State, Token, check_may_open, checked_name
from tactics.server.schemas import Invites

router = APIRouter(prefix="/api/campaign", tags=["campaign"], route_class=StrictJsonRoute)


class NewCampaign(Body):
    name: str
    track: Word = "page"


class Mission(Body):
    mission: Annotated[int, Field(ge=1, le=1000)] | None = None
    """By default the first not yet won."""
    team: Annotated[list[Word], Field(max_length=99)] | None = None
    """By default the last team."""


class CampaignToken(Body):
    token: str


class MissionStatus(Body):
    mission: int
    title: str
    boss: str
    enemies: list[str]
    status: Literal["won", "open", "locked"]


class RunningMission(Body):
    match: MatchId
    mission: int


class CampaignProgress(Body):
    player: str
    track: TrackName
    unlocked: list[str]
    guests: list[str]
    """Who may fill the `guest_places`, which unlocked heroes can't."""
    guest_places: int
    roles: dict[str, Role]
    places: dict[Role, int]
    usual_team: list[str]
    last_team: list[str]
    missions: list[MissionStatus]
    running: list[RunningMission]


@router.post("", status_code=201, response_model=CampaignToken, dependencies=[Depends(check_may_open)])
async def start_campaign(state: State, sent: NewCampaign) -> Json:
    """Starts a campaign, and gives the token for its other routes."""
    token, name = new_token(), checked_name(state, sent.name)
    await state.runtime.call(lambda store: StoredCampaign(store, _id(token)).start(name, sent.track))
    return {"token": token}


@router.get("", response_model=CampaignProgress)
async def read_campaign(state: State, token: Token) -> Json:
    """The missions won, and the heroes unlocked."""
    return await state.runtime.call(lambda store: _stored(store, token).progress())


@router.get("/cards", response_model=CardsAnswer, response_model_exclude_unset=True)
async def read_cards(state: State) -> Json:
    """What a mission would answer to the question `cards`, for choosing its team beforehand."""
    numbers = tables("sigil", state.edits["sigil"])
    assert isinstance(numbers, Tables)
    options = read_options(numbers, {})
    return compendium(numbers, options, offered(numbers, options))


@router.post("/missions", status_code=201, response_model=Invites, dependencies=[Depends(check_may_open)])
async def open_mission(state: State, token: Token, sent: Mission) -> Json:
    """Opens a mission's match, with an invite to seat `a`."""

    def opening(player: str, options: Json) -> Opening:
        request = OnlineMatchRequest("sigil", options, AI, local=state.settings.local)
        return online_match(request, state.edits.__getitem__)

    service, invites = await state.runtime.call(
        lambda store: _stored(store, token).begin_mission(sent.mission, sent.team, opening)
    )
    state.metrics.opened.inc()
    return {"match": service.id, "invites": invites}


def _stored(store: Store, token: str | None) -> StoredCampaign:
    if not (token and (stored := StoredCampaign(store, _id(token))).exists):
        raise Refusal("bad_token" if token else "no_token", "That needs a campaign's token.")
    return stored


def _id(token: str) -> str:
    return ONLINE_PREFIX + hashed(token)
