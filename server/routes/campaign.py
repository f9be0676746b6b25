"""Sigil's campaign online. Its token is its only name, so nobody can play another's."""

from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from tactics.domain.canonical import Json
from tactics.domain.errors import Refusal
from tactics.hosting.founding import Wish, found
from tactics.hosting.passes import hashed, new_pass
from tactics.server.bodies import Body, Invites, Word
from tactics.server.routes.shared import TheHall, Token, check_may_open, checked_name
from tactics.sigil.chronicle import AI, Chronicle
from tactics.store import Commit, Store

router = APIRouter(prefix="/api/campaign", tags=["campaign"])


class NewCampaign(Body):
    name: str
    track: Word = "page"


class Mission(Body):
    mission: Annotated[int, Field(ge=1, le=1000)] | None = None
    """By default the first not yet won."""
    team: Annotated[list[Word], Field(max_length=99)] | None = None
    """By default the last team."""


@router.post("", status_code=201, dependencies=[Depends(check_may_open)])
async def start_campaign(hall: TheHall, sent: NewCampaign) -> Json:
    """Starts a campaign, and gives the token for its other routes."""
    token, name = new_pass(), checked_name(hall, sent.name)
    await hall.desk.call(lambda store: Chronicle(store, _id(token)).start(name, sent.track))
    return {"token": token}


@router.get("")
async def read_campaign(hall: TheHall, token: Token) -> Json:
    """The missions won, and the heroes unlocked."""
    return await hall.desk.call(lambda store: _chronicle(store, token).progress())


@router.post("/missions", status_code=201, response_model=Invites, dependencies=[Depends(check_may_open)])
async def open_mission(hall: TheHall, token: Token, sent: Mission) -> Json:
    """Opens a mission's match, with an invite to seat `a`."""
    now = await hall.pulse.now()

    def opener(player: str, options: Json) -> tuple[Commit, Json]:
        wish = Wish("sigil", options, AI, local=hall.settings.local)
        hosted, invites = found(wish, hall.edits.__getitem__, now)
        commit = hosted.draft(hall.desk.store)
        assert commit
        return commit, {"match": hosted.live.id, "invites": invites}

    opened = await hall.desk.call(
        lambda store: _chronicle(store, token).begin_mission(sent.mission, sent.team, opener)
    )
    hall.metrics.opened.inc()
    return opened


def _chronicle(store: Store, token: str | None) -> Chronicle:
    if not (token and (chronicle := Chronicle(store, _id(token))).exists):
        raise Refusal("bad_token" if token else "no_token", "That needs a campaign's token.")
    return chronicle


def _id(token: str) -> str:
    return f"online-campaign:{hashed(token)}"
