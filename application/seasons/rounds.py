"""Opens a season's rounds, and gives their invites."""

import secrets
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from tactics.application.installation.keys import Key
from tactics.application.matches.blocking_runtime import Runtime, run_blocking
from tactics.application.matches.service import MatchService
from tactics.application.online.links import seat_link
from tactics.application.online.tokens import hashed, secret_matches
from tactics.application.referee.first_event import start_of
from tactics.application.referee.new_match import season_match
from tactics.application.seasons.stored import season_to_change
from tactics.application.storage import erasure_queries, online_queries, presence_queries, season_queries
from tactics.application.storage.errors import Conflict
from tactics.application.storage.store import Commit, Store
from tactics.domain.canonical_json import Json
from tactics.domain.dice import commitment
from tactics.domain.errors import Refusal
from tactics.domain.events import Hosting
from tactics.domain.seasons.events import season_id
from tactics.domain.seasons.season import Season
from tactics.projections.seasons.standings import match_summary, round_summary
from tactics.projections.seasons.wording import opponents


class _DeferredCommits(Runtime):
    """Collects commits, so that a whole round is stored in one transaction."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.commits: list[Commit] = []

    async def commit(self, commit: Commit) -> None:
        self.commits.append(commit)


def pair(store: Store, name: str, join_clock: int | None = None) -> Season:
    """Stores the next round's line and all its matches, or nothing."""
    key = Key.local()
    while True:
        same_names = Commit([], [erasure_queries.names_unchanged(store, season_id(name))])
        season, runtime = season_to_change(store, name), _DeferredCommits(store)
        _check_round_is_over(season)
        _open_round(season, runtime, key, join_clock or season.opened.join_clock)
        with suppress(Conflict):
            season_queries.save(store, season, [*runtime.commits, same_names])
            return season


def latest_round(store: Store, season: Season, server: str, *, renew: bool = False) -> Json:
    """Its summary, with each match's links and deadline."""
    pairing = round_summary(season, season.rounds[-1])
    matches = [with_links(store, each, server, renew=renew) for each in pairing["matches"]]
    return pairing | {"matches": [each | {"deadline": pairing["deadline"]} for each in matches]}


def with_links(store: Store, match: Json, server: str, *, renew: bool = False) -> Json:
    """From a match's summary. A seat has no invite if the operator replaced it, or an earlier key made it.

    With `renew`, an earlier key's invite is replaced, unless it has been used.
    """
    key, match_id = Key.local(), match["match"]
    derived = {seat: _invite(key, match_id, seat) for seat in match["names"]}
    if renew:
        for seat, invite in derived.items():
            presence_queries.replace_unused_invite(store, match_id, seat, hashed(invite))
    kept = {each.seat: each.invite for each in online_queries.credentials(store, match_id)}
    invites = {seat: each if secret_matches(each, kept.get(seat)) else None for seat, each in derived.items()}
    links = {seat: invite and seat_link(server, match_id, invite) for seat, invite in invites.items()}
    return {part: match[part] for part in ("match", "round", "names")} | {"invites": invites, "links": links}


def _invite(key: Key, match: str, seat: str) -> str:
    """It follows from the referee's key, so it can be given again though only its hash is stored."""
    return key.derive("invite", match, seat)[:48]


def _check_round_is_over(season: Season) -> None:
    if undecided := [match_summary(season, season.matches[each]) for each in season.undecided]:
        matches = ", ".join(f"{each['match']} ({opponents(each)})" for each in undecided)
        hint = "`tactics season links` prints their links again, and `tactics season rule` decides one now."
        raise Refusal("round_unfinished", f"Round {len(season.rounds)} is waiting for {matches}. {hint}")


def _open_round(season: Season, runtime: Runtime, key: Key, join_clock: int) -> None:
    opened, planned = season.opened, season.next_round()
    dice_secrets = [secrets.token_bytes(32) for _ in planned["matches"]]
    for match, secret in zip(planned["matches"], dice_secrets, strict=True):
        match |= {"match": secrets.token_hex(16), "commitment": commitment(secret)}
    deadline = f"{datetime.now(UTC) + timedelta(seconds=join_clock):%Y-%m-%dT%H:%M:%SZ}"
    season.record("paired", **planned, join_clock=join_clock, deadline=deadline)
    start = start_of(opened.game, [], opened.options, is_hosted=True)
    label, place = f"{opened.name}, round {planned['round']}", season.place_of(planned["round"])
    for paired, secret in zip(season.rounds[-1].matches, dice_secrets, strict=True):
        hosting = Hosting(
            watchers=opened.watchers, label=label, names=paired.names, local=False, season=place
        )
        seats = {
            seat: (season.players[player], _invite(key, paired.match, seat))
            for seat, player in paired.names.items()
        }
        opening = season_match(start, hosting, paired.match, secret.hex(), seats)
        run_blocking(opening.create(MatchService(paired.match, runtime, is_online=True)))
