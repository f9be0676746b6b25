"""What whole online matches, with signed actions, add to a SQLite file."""

import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import tactics
from benchmarks.rows import row
from tactics.application.content.tables import build_game, tables
from tactics.domain.dice import Pcg32
from tests.server.stage import Server

MATCHES = 6
TARGET = 2000


def play(url: str, match: str, invite: str, receipt: Path) -> None:
    game, dice = build_game("versus", tables("versus", []), {}), Pcg32.keyed(b"storage", [receipt.name])
    with tactics.connect(url, match, invite, name=receipt.name, receipt=receipt) as player:
        while player.wait():
            player.act(game.greedy_action(player.view, dice))


def size_and_events(db: Path) -> tuple[int, int]:
    with closing(sqlite3.connect(db, timeout=30)) as connection:
        [(is_busy, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        assert not is_busy
        [(events,)] = connection.execute("SELECT count(*) FROM stored_events")
    return db.stat().st_size, events


def bytes_an_event(folder: Path, matches: int = MATCHES) -> float:
    """The matches are played at the same time, so that their rows interleave as on a real server."""
    db = folder / "storage.db"
    with closing(Server(folder / "storage", db).start()) as server, ThreadPoolExecutor(2 * matches) as pool:
        empty, _ = size_and_events(db)
        players = [
            pool.submit(play, server.url, match, invite, folder / "storage" / f"{seat}-{number}")
            for number, (match, invites) in enumerate(server.open("versus") for _ in range(matches))
            for seat, invite in invites.items()
        ]
        for player in players:
            player.result()
        size, events = size_and_events(db)
    return (size - empty) / events


def stored_bytes(folder: Path) -> Iterator[str]:
    each = bytes_an_event(folder)
    yield row("Stored bytes a Versus event", f"{each:,.0f}", target=f"under {TARGET:,}", met=each < TARGET)
