"""The statements that are committed together with a match's events."""

from collections.abc import Iterator

from tactics.application.storage.compression import compressed
from tactics.application.storage.database import Database, as_text
from tactics.application.storage.records import PendingWrites, SeatLine
from tactics.application.storage.statements import Statement
from tactics.domain.canonical_json import Json, digest
from tactics.domain.events import Event
from tactics.domain.match import Match
from tactics.projections.views import result

# `erasures` can't be null, so a match that was read before a name was erased from it is a conflict.
_SUMMARY = """INSERT INTO matches (id, game, date, label, players, events, status, result, imported_seal,
    opened_at, due, lines, bots_only, erasures)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
    ON CONFLICT (id) DO UPDATE SET players = excluded.players, events = excluded.events,
    status = excluded.status, result = excluded.result, imported_seal = excluded.imported_seal,
    due = excluded.due, lines = excluded.lines, bots_only = excluded.bots_only,
    erasures = CASE matches.erasures WHEN excluded.erasures THEN excluded.erasures END"""
# A fixed name stays as it was first written.
_SEAT = """INSERT INTO seats VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (match, seat) DO UPDATE SET
    reinvited = excluded.reinvited, invite = excluded.invite, token = excluded.token"""
# It is only a cache, so it may have been dropped.
CREATE_SNAPSHOTS = """CREATE TABLE IF NOT EXISTS snapshots (
    match TEXT PRIMARY KEY, code TEXT NOT NULL, digest TEXT NOT NULL, state TEXT NOT NULL)"""
SNAPSHOT = """INSERT INTO snapshots VALUES ($1, $2, $3, $4) ON CONFLICT (match) DO UPDATE SET
    code = excluded.code, digest = excluded.digest, state = excluded.state"""
_RETURN = "INSERT INTO seat_returns VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING"


def commit_rows(database: Database, match: Match, unsaved: PendingWrites) -> Iterator[Statement]:
    if match.pending_events:
        yield database.announcing(_SUMMARY), _summary(match, unsaved)
    for seat, request, action, reply in unsaved.answers:
        values = match.id, seat, request.encode(), as_text(action), as_text(reply)
        yield "INSERT INTO answers VALUES ($1, $2, $3, $4, $5)", values
    yield from (seat_line(match.id, each) for each in unsaved.seat_lines)
    for each in {each.seat: each for each in unsaved.credentials}.values():  # a statement writes a row once
        yield _SEAT, (match.id, *each[:4], each.player and as_text(each.player.model_dump()))
    for (seat, outage), returned in unsaved.returns.items():
        yield _RETURN, (match.id, seat, outage, returned)
    yield from unsaved.also
    if snapshot := unsaved.snapshot:
        yield SNAPSHOT, (match.id, snapshot.code, digest(snapshot.state), as_text(snapshot.state))


def seat_line(match: str, told: SeatLine) -> Statement:
    request = told.line["request"].encode() if "request" in told.line else None
    values = match, told.seat, told.line["n"], told.event, request, compressed(told.text)
    return "INSERT INTO seat_lines VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING", values


def summary_without_fold(database: Database, event: Event, outcome: Json | None) -> Statement:
    """Updates the summary of a match that can't be refolded. Clearing `lines` has its seat logs rebuilt."""
    update = """UPDATE matches SET events = $1, result = $2, status = coalesce($3, status),
        lines = NULL, due = NULL WHERE id = $4"""
    values = event.originator_version + 1, as_text(outcome), outcome and "void", event.originator_id
    return database.announcing(update), values


def _summary(match: Match, unsaved: PendingWrites) -> tuple[object, ...]:
    opened, seal = match.opened, unsaved.imported_seal
    players = {seat: joined.private and joined.private.name for seat, joined in match.joined.items()}
    if match.result:
        status = "void" if match.result.reason == "voided" else "over"
    else:
        status = "waiting" if match.absent else "running"
    return (
        *(match.id, opened.game, opened.date, as_text(opened.hosting and opened.hosting.label)),
        *(as_text(players), match.version + 1, status, as_text(result(match)), seal and as_text(seal)),
        *(unsaved.schedule or (None, None, None, False)),
        unsaved.erasures,
    )
