"""Before play: opening a match, reading its terms and joining it."""

import asyncio
import io

from fastapi import APIRouter, Depends, Request

from tactics.domain.canonical import Json, canonical
from tactics.domain.errors import BadInput, Refusal
from tactics.domain.events import Player
from tactics.games import GAMES
from tactics.hosting.founding import Founded, Wish, found, found_on_save
from tactics.hosting.hosted import Hosted
from tactics.hosting.passes import Place, hashed, new_pass, opens, seat_token
from tactics.hosting.records import read_places, replace_token
from tactics.projections import views
from tactics.projections.signatures import is_signed, is_sound_key, join_text, terms_text
from tactics.saves import read_save
from tactics.server.bodies import Invites, Join, NewMatch, Seated, Terms
from tactics.server.errors import log
from tactics.server.gate import SAVES, check_size
from tactics.server.hall import Hall
from tactics.server.rounds import rouse_bots
from tactics.server.routes.shared import TheHall, TheTable, Token, check_may_open, checked_name
from tactics.server.settings import PROTOCOL
from tactics.server.table import Table
from tactics.server.visits import is_operator

router = APIRouter(tags=["lobby"])

_A_FILE = {"requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string"}}}}}


@router.post("/api/matches", status_code=201, response_model=Invites, dependencies=[Depends(check_may_open)])
async def open_match(hall: TheHall, token: Token, wanted: NewMatch) -> Json:
    """Opens a match, and gives an invite for each seat that no bot plays."""
    if (wanted.names or wanted.label) and not is_operator(hall, token):
        raise Refusal("operator_only", "Only the operator can fix names, or give a match a label.")
    for name in wanted.names.values():
        checked_name(hall, name)
    wish = Wish(**wanted.model_dump(), local=hall.settings.local)
    return await _host(hall, found(wish, hall.edits.__getitem__, await hall.pulse.now()))


@router.post(
    SAVES,
    status_code=201,
    response_model=Invites,
    dependencies=[Depends(check_may_open)],
    openapi_extra=_A_FILE,
)
async def load_save(hall: TheHall, request: Request) -> Json:
    """Opens a match from the save that is the body."""
    save = await asyncio.to_thread(read_save, io.BytesIO(await request.body()))
    check_size(len(canonical([save.edits, save.position])), hall.limits.save_bytes)
    if not (excess := GAMES[save.game]().excess):
        # Or a host could deal out any position, and the other player would read ordinary terms.
        raise BadInput(f"A {save.game} match can't begin from a save.")
    if save.edits not in ([], hall.edits[save.game]) and not hall.settings.local:
        raise Refusal("edited_data", "That save was played with edited data, which this server doesn't use.")
    founded = found_on_save(save, await hall.pulse.now(), local=hall.settings.local)
    if not hall.settings.local and (too_much := excess(founded.hosted.live.state)):
        raise Refusal("outsize_save", f"That save has {too_much} on a server.")
    return await _host(hall, founded)


@router.get("/api/matches/{id}", response_model=Terms)
async def read_terms(hall: TheHall, table: TheTable) -> Json:
    """The signed dice commitment, the options and who may watch: what to read before joining."""
    fixed = {each.seat: each.player for each in await hall.desk.call(read_places, table.id) if each.player}

    def describe(hosted: Hosted) -> Json:
        live, terms = hosted.live, views.terms(hosted.live)
        assert live.opened.hosting
        seats = {}
        for seat, seating in live.seating.items():
            joined = live.joined.get(seat)
            player = joined.private if joined else fixed.get(seat)
            seats[seat] = {
                "name": player and player.name,
                "joined": not seating.vacant,
                "bot": joined and joined.bot,
                "name_fixed": seat in live.opened.hosting.names,
            }
        signature = hall.key.signature(terms_text(terms))
        return terms | {"signature": signature, "seats": seats, "result": views.result(live)}

    return await table.read(describe) | {"protocol": PROTOCOL}


@router.post("/api/matches/{id}/join", response_model=Seated)
async def join(hall: TheHall, table: TheTable, sent: Join) -> Json:
    """Takes a seat. An invite works once."""
    name = sent.name if sent.name is None else checked_name(hall, sent.name)
    await table.read(lambda hosted: None)
    places = await hall.desk.call(read_places, table.id)
    if not (place := next((each for each in places if opens(sent.invite, each.invite)), None)):
        raise Refusal("bad_invite", "That is not an invite to this match, or the operator has replaced it.")
    token = seat_token(sent.invite, sent.request) if sent.request else new_pass()
    fixed = [each.player.name for each in places if each.player]
    await table.greet(place.seat)
    try:
        await table.run(lambda hosted: hosted.join(place, token, name, sent.nonce, sent.key, fixed))
    except Refusal:
        if not (held := await _held_token(hall, table, place, sent)):
            raise
        token = held
    rouse_bots(hall, table)
    return {"seat": place.seat, "token": token}


@router.get("/api/matches/{id}/names", response_model=dict[str, Player])
async def read_names(table: TheTable) -> Json:
    """Each joined seat's name, with the salt that gives the `name_digest` in a receipt."""
    joined = await table.read(lambda hosted: dict(hosted.live.joined))
    return {seat: join.private.model_dump() for seat, join in joined.items() if join.private}


async def _held_token(hall: Hall, table: Table, place: Place, sent: Join) -> str | None:
    """The token of a seat that this very request took before."""
    if not sent.request:
        return None
    token = seat_token(sent.invite, sent.request)
    stored = [each.token for each in await hall.desk.call(read_places, table.id)]
    # Tokens stored by release 0.1.0 follow from the referee's key of the time.
    for candidate in token, hall.key.derive("seat", sent.invite, sent.request)[:48]:
        if any(opens(candidate, each) for each in stored):
            return candidate
    seating = await table.read(lambda hosted: hosted.live.seating[place.seat])
    key = None if seating.vacant else seating.key
    if (
        key
        and is_sound_key(key)
        and is_signed(join_text(table.id, sent.invite, sent.request), key, sent.proof or "")
    ):
        await hall.desk.call(replace_token, table.id, place, hashed(token))
        return token
    return None


async def _host(hall: Hall, founded: Founded) -> Json:
    live = founded.hosted.live
    with hall.table(live.id) as table:
        async with table.lock:
            await table.adopt(founded.hosted)
        rouse_bots(hall, table)
    hall.metrics.opened.inc()
    log.info("opened", match=live.id, game=live.opened.game)
    return {"match": live.id, "invites": founded.invites}
