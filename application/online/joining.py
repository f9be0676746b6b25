"""Taking the seats of an online match, by invite."""

import hmac

from tactics.application.installation.keys import Key
from tactics.application.matches.live import LiveMatch
from tactics.application.matches.service import MatchService
from tactics.application.online.names import check_name
from tactics.application.online.tokens import hashed, new_token, player_with_salt, seat_token, secret_matches
from tactics.application.storage import online_queries
from tactics.application.storage.records import Credentials
from tactics.domain.errors import Refusal
from tactics.domain.events import Player
from tactics.domain.match import Match
from tactics.projections.signatures import is_signed, is_valid_key, join_text


def invite(live: LiveMatch, seat: str, player: Player | None, secret: str | None = None) -> str:
    """`player` fixes the seat's name."""
    secret, reinvited = secret or new_token(), live.match.seating[seat].reinvited
    live.unsaved.credentials.append(Credentials(seat, reinvited, hashed(secret), None, player))
    return secret


async def seat_of_invite(service: MatchService, invite: str) -> str:
    """The seat that an invite would take. It is refused as a join would be, but nothing changes."""
    await service.read(lambda _: None)  # says if it is the match that is wrong
    held = _opened_by(invite, await service.runtime.call(online_queries.credentials, service.id))
    await service.read(lambda live: _check_unused(live.match, held))
    return held.seat


async def join(
    service: MatchService,
    referee: Key,
    *,
    invite: str,
    name: str | None,
    nonce: str,
    key: str | None,
    request: str | None,
    proof: str | None,
) -> tuple[str, str]:
    """Gives the seat and its token. With a secret `request`, it is safe to call again."""
    erasures = await service.read(lambda live: live.erasures)  # also says if it is the match that is wrong
    seats = await service.runtime.call(online_queries.credentials, service.id)
    held = _opened_by(invite, seats)
    seat, token = held.seat, seat_token(invite, request) if request else new_token()

    def take_seat(live: LiveMatch) -> bool:
        match, hosting = live.match, live.match.opened.hosting
        if live.erasures != erasures:
            return False  # `held` may have a name that has been erased since
        _check_unused(match, held)
        live.check_not_held()
        if key and not is_valid_key(key):
            raise Refusal(
                "bad_key", "That is not a sound Ed25519 public key. Anybody can sign for a weak one."
            )
        if seat in match.joined:
            live.record("rejoined", seat=seat, key=key)
        elif hosting and seat in hosting.names and not held.player:  # the fixed name was erased
            live.record(
                "joined", seat=seat, nonce=nonce, name_digest=hosting.names[seat], key=key, ms=live.ms
            )
        else:
            if not held.player:
                players = [
                    *(each.player for each in seats),
                    *(each.private for each in match.joined.values()),
                ]
                check_name(name or "", (player.name for player in players if player))
            match.join(seat, held.player or player_with_salt(name or ""), nonce, key=key, ms=live.ms)
            live.tell_latest()
        live.unsaved.credentials.append(held._replace(token=hashed(token)))
        return True

    try:
        if not await service.run(take_seat):
            return await join(
                service, referee, invite=invite, name=name, nonce=nonce, key=key, request=request, proof=proof
            )
    except Refusal:
        if await _reclaim(service, held, nonce, key, token):
            return seat, token
        if not request:
            raise
        stored = [each.token for each in await service.runtime.call(online_queries.credentials, service.id)]
        # Tokens stored by release 0.1.0 follow from the referee's key of the time.
        for first in token, referee.derive("seat", invite, request)[:48]:
            if any(secret_matches(first, each) for each in stored):
                return seat, first
        seating = await service.read(lambda live: live.match.seating[seat])
        own = None if seating.vacant else seating.key
        if not (
            own and is_valid_key(own) and is_signed(join_text(service.id, invite, request), own, proof or "")
        ):
            raise
        await service.runtime.call(online_queries.replace_token, service.id, held.invite, hashed(token))
    return seat, token


async def _reclaim(service: MatchService, held: Credentials, nonce: str, key: str | None, token: str) -> bool:
    """A join that was recovered after a restore has no token. Whoever sends the same join again gets one."""

    def is_own(live: LiveMatch) -> bool:
        join, seating = live.match.joined.get(held.seat), live.match.seating[held.seat]
        is_current = not seating.vacant and seating.reinvited == held.reinvited
        return bool(join and is_current and hmac.compare_digest(join.nonce, nonce) and seating.key == key)

    if held.token or not await service.read(is_own):
        return False
    await service.runtime.call(online_queries.set_lost_token, service.id, held.invite, hashed(token))
    seats = await service.runtime.call(online_queries.credentials, service.id)
    return any(secret_matches(token, each.token) for each in seats)


def _opened_by(invite: str, seats: list[Credentials]) -> Credentials:
    if held := next((each for each in seats if secret_matches(invite, each.invite)), None):
        return held
    raise Refusal("bad_invite", "That is not an invite to this match, or the operator has replaced it.")


def _check_unused(match: Match, held: Credentials) -> None:
    seating = match.seating[held.seat]
    if held.reinvited != seating.reinvited or not seating.vacant:
        raise Refusal("invite_used", "This invite has been used. If that was not you, tell the host.")
