"""What an organiser decides: a new season, a ruling and a withdrawal."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from tactics.application.content.registry import CLOCK_OPTIONS, GAMES
from tactics.application.matches.blocking_runtime import Runtime, run_blocking
from tactics.application.matches.service import MatchService
from tactics.application.online import operator
from tactics.application.online.names import comparable
from tactics.application.online.tokens import player_with_salt
from tactics.application.referee.first_event import Start, start_of, today
from tactics.application.seasons import stored
from tactics.application.storage import season_queries
from tactics.application.storage.errors import Conflict
from tactics.application.storage.store import Store
from tactics.domain.base_model import parse
from tactics.domain.errors import BadInput, Refusal, one_of, quoted, unknown
from tactics.domain.events import LONGEST_NAME, Setup
from tactics.domain.seasons.events import MOST_ROUNDS, PairingSystem, RulingKind, RulingReason, season_id
from tactics.domain.seasons.round_robin import cycle_length
from tactics.domain.seasons.scores import SeasonMatch
from tactics.domain.seasons.season import Season, options_of
from tactics.domain.seasons.swiss import default_rounds
from tactics.projections.replay_report import BadLog
from tactics.projections.seasons.standings import name_of

CLOCK = 1800
"""Seconds a seat in a game that has no clock of its own, so that no match can hold up a round for ever."""


def new_season(
    store: Store,
    name: str,
    game: str,
    players: Sequence[str],
    *,
    system: PairingSystem,
    options: Mapping[str, Any],
    rounds: int | None,
    join_clock: int,
    watchers: bool,
) -> Season:
    name = name.strip()
    if not (1 <= len(name) <= LONGEST_NAME and name.isprintable()):
        raise BadInput(f"A season's name is 1 to {LONGEST_NAME} visible characters, not {quoted(name)}.")
    start = _start(one_of("game", game, GAMES), options)
    season = Season.begin(
        season_id(name),
        season=secrets.token_hex(16),
        name=name,
        date=today(),
        game=start.game,
        seats=list(start.seats),
        options=options_of(parse(Setup, start.setup, "Options")),
        watchers=watchers,
        system=system,
        rounds=_rounds(system, len(players), rounds),
        join_clock=join_clock,
    )
    for player in map(player_with_salt, players):
        season.record("entered", name_digest=player.digest(), private=player.model_dump())
    try:
        season_queries.save(store, season)
    except Conflict:
        raise BadInput(f"There is a season {quoted(name)} already. Choose another name.") from None
    return season


def rule(
    store: Store, name: str, match: str, ruling: RulingKind, winner: str | None, reason: str
) -> tuple[Season, SeasonMatch]:
    """`match` may be a prefix of the id, and `winner` a seat or its player's name."""
    private = parse(RulingReason, {"reason": reason.strip(), "salt": secrets.token_hex(16)}, "The ruling")

    def command(season: Season) -> None:
        ruled = _match(season, match)
        season.record(
            "ruled",
            match=ruled.paired.match,
            date=today(),
            ruling=ruling,
            winner=None if winner is None else _seat(season, ruled, winner),
            reason_digest=private.digest(),
            private=private.model_dump(),
        )

    season = stored.change(store, name, command)
    return season, _match(season, match)


def withdraw(store: Store, name: str, player: str) -> tuple[Season, str]:
    """`player` is a name, or `#` and an entry's number. Also gives the digest of that name."""
    season = stored.change(
        store,
        name,
        lambda season: season.record("withdrawn", date=today(), name_digest=_player(season, player)),
    )
    for match_id in season.unfinished:
        match = season.matches[match_id]
        if match.withdrawn and (outcome := match.outcome) and outcome.winner and not match.rulings:
            # Only to tell the opponent: the season counts the forfeit whatever becomes of the match.
            service = MatchService(match_id, Runtime(store), is_online=True)
            with suppress(Refusal, BadLog):
                run_blocking(operator.award(service, outcome.winner, "The other player left the season."))
    return stored.season_named(store, name), _player(season, player)


def _start(game: str, options: Mapping[str, Any]) -> Start:
    own = start_of(game, [], {key: each for key, each in options.items() if key not in CLOCK_OPTIONS})
    if len(own.seats) != 2:
        seats = f"{len(own.seats)} seat{'s' * (len(own.seats) > 1)}"
        raise BadInput(f"A season pairs players one against one, and {game} has {seats} with these options.")
    return start_of(game, [], {"clock": own.setup["clock"] or CLOCK, **options}, is_hosted=True)


def _rounds(system: PairingSystem, players: int, asked: int | None) -> int:
    cycle = cycle_length(players)
    if asked is None:
        return default_rounds(players) if system == "swiss" else cycle
    if system == "swiss" and asked > cycle:
        raise BadInput(f"{players} players can play {cycle} rounds at most with no rematch, not {asked}.")
    if system == "round-robin" and (asked % cycle or asked > MOST_ROUNDS):
        whole = f"Give a multiple of {cycle} up to {MOST_ROUNDS:,}, or choose the Swiss format."
        raise BadInput(f"A round robin of {players} players takes {cycle} rounds. {whole}")
    return asked


def _match(season: Season, given: str) -> SeasonMatch:
    prefix = given.strip().lower()
    found = [match for match in season.matches if prefix and match.startswith(prefix)]
    if not found:
        hint = "`tactics season pairings` lists its matches."
        raise BadInput(f"The season {quoted(season.opened.name)} has no match {quoted(given)}. {hint}")
    if len(found) > 1:
        raise BadInput(f"{len(found)} matches begin with {prefix}, such as {found[0]} and {found[1]}.")
    return season.matches[found[0]]


def _seat(season: Season, match: SeasonMatch, given: str) -> str:
    by_name = {comparable(name_of(season, each) or ""): seat for seat, each in match.paired.names.items()}
    try:
        return one_of("seat", given, season.opened.seats)
    except BadInput:
        if (name := comparable(given)) and name in by_name:
            return by_name[name]
        raise


def _player(season: Season, given: str) -> str:
    names = {player: named.name for player, named in season.players.items() if named}
    known = {f"#{entry}": player for entry, player in enumerate(season.players, 1)}
    known |= {comparable(name): player for player, name in names.items()}
    if not (player := known.get(comparable(given))):
        raise BadInput(unknown("player", given, names.values()))
    return player
