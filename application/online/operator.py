"""The operator's decisions. Each is an event with its reason, and every seat is told."""

import os

from tactics.application.installation.keys import Key
from tactics.application.matches.blocking_runtime import Runtime, run_blocking
from tactics.application.matches.live import HELD, LiveMatch
from tactics.application.matches.service import MatchService
from tactics.application.online import holds, joining
from tactics.application.storage.errors import Conflict
from tactics.application.storage.hold_queries import held_matches, held_since
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import Json, chained
from tactics.domain.errors import BadInput, Refusal, one_of
from tactics.domain.events import Look, read_event
from tactics.projections.logs import recorded_result
from tactics.projections.replay_report import BadLog
from tactics.projections.views import result

_SHORTEST_TOKEN = 20
_ONE_LOOK = 60_000
"""For this many milliseconds, the operator's further looks are covered by the one that was recorded."""
_VOID = {"winner": None, "reason": "voided"}


def operator_token() -> str:
    """By default it follows from the referee's key, so servers that share that need no other secret."""
    token = os.environ.get("TACTICS_OPERATOR_TOKEN", "").strip() or Key.local().derive("operator")
    if len(token) < _SHORTEST_TOKEN or not (token.isascii() and token.isprintable()):
        raise BadInput(f"TACTICS_OPERATOR_TOKEN needs at least {_SHORTEST_TOKEN} ASCII characters.")
    return token


async def credit(service: MatchService, seat: str, seconds: int, reason: str) -> Json:
    seat = await _seat(service, seat)
    return await _decide(service, "credited", seat=seat, amount=seconds * 1000, by="operator", reason=reason)


async def award(service: MatchService, seat: str, reason: str) -> Json:
    return await _decide(service, "awarded", seat=await _seat(service, seat), reason=reason)


async def void(service: MatchService, reason: str) -> Json:
    """Ends the match with no winner, even if it can't be refolded."""
    try:
        await service.read(lambda live: None)
    except BadLog:
        n = await _append_unfolded(service, "voided", {"reason": reason}, _VOID)
        return {"match": service.id, "n": n, "result": _VOID}
    return await _decide(service, "voided", reason=reason)


async def release(service: MatchService, reason: str) -> Json:
    """Lets a held match go on from where the database has it, and declares that in its log."""
    if any(line.ends_match for line in await service.runtime.call(holds.lacked_lines, service.id)):
        mend = "Give every seat's receipt to `tactics recover`, or else award that result or void the match."
        raise Refusal("match_over", f"A player holds a signed result of this match. {mend}")

    def command(live: LiveMatch) -> Json:
        if live.held_since is None:
            raise Refusal("not_held", "This match is not on hold.")
        holds.lift(live, declared=reason)
        return {"match": service.id, "n": live.match.version, "result": None}

    return await service.run(command)


def release_all(store: Store, reason: str) -> tuple[list[Json], dict[str, str]]:
    """Also gives, by match, why any could not be released."""
    released, refused = [], {}
    for match in held_matches(store):
        try:
            released.append(
                run_blocking(release(MatchService(match, Runtime(store), is_online=True), reason))
            )
        except (Refusal, BadLog) as error:
            refused[match] = str(error)
    return released, refused


async def reinvite(service: MatchService, seat: str, reason: str) -> Json:
    seat = await _seat(service, seat)

    def command(live: LiveMatch) -> str:
        _record(live, "reinvited", seat=seat, reason=reason)
        return joining.invite(live, seat, None)

    return {"match": service.id, "invites": {seat: await service.run(command)}}


async def look(service: MatchService, how: Look, reason: str) -> None:
    """Records that the operator is about to see secrets, if the match is still running."""

    def command(live: LiveMatch) -> None:
        last = live.match.watched_at
        if not (live.match.result or (how == "watched" and last is not None and live.ms - last < _ONE_LOOK)):
            _record(live, "looked", how=how, reason=reason)

    try:
        if not await service.read(lambda live: live.match.result):
            await service.run(command)
    except BadLog:
        if not recorded_result((await service.history())[-1]):
            if await service.runtime.call(held_since, service.id) is not None:
                raise Refusal("held", HELD) from None
            await _append_unfolded(service, "looked", {"how": how, "reason": reason}, None)


async def _seat(service: MatchService, seat: str) -> str:
    return await service.read(lambda live: one_of("seat", seat, live.match.game.seats))


async def _decide(service: MatchService, kind: str, **inputs: object) -> Json:
    def command(live: LiveMatch) -> Json:
        if live.held_since is not None and kind in ("awarded", "voided"):
            holds.lift(live, declared=str(inputs["reason"]))
        _record(live, kind, **inputs)
        return {"match": service.id, "n": live.match.version, "result": result(live.match)}

    return await service.run(command)


def _record(live: LiveMatch, kind: str, **inputs: object) -> None:
    if not live.is_online:
        raise Refusal("unknown_match", "There is no such online match.")
    live.record(kind, ms=live.ms, **inputs)


async def _append_unfolded(service: MatchService, kind: str, inputs: Json, outcome: Json | None) -> int:
    """Appends an event without the rules. Its `check` would need them, so it is left empty."""
    if await service.runtime.call(Store.imported_seal, service.id):
        raise Refusal("read_only", "This match was imported, and only its own referee can end it.")
    facts = [{"fact": kind} | inputs, *([{"fact": "ended"} | outcome] if outcome else [])]
    while not recorded_result((lines := await service.history())[-1]):
        ms = max(line.get("ms", 0) for line in lines)
        line = {"n": len(lines), "type": kind, "ms": ms, **inputs, "facts": facts, "check": ""}
        event = read_event(service.id, chained(lines[-1]["hash"], line))
        try:
            await service.runtime.call(Store.append_unfolded, event, outcome)
        except Conflict:
            continue
        return len(lines)
    raise Refusal("match_over", "The match is over.")
