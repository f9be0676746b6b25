"""Recorded matches, as the messages that play them again on a server."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import orjson

from benchmarks.rows import bot_logs
from tactics.application.logs.reading import read_log
from tactics.application.verification.replay import replay_events
from tactics.domain.dice import commitment
from tactics.projections.logs import SeatLogWriter

_MATCHES = 8


class Step(NamedTuple):
    seat: str
    action: dict
    message: bytes
    lines: dict[str, int]
    """How many each seat is told."""


class Script(NamedTuple):
    game: str
    secret: str
    nonces: dict[str, str]
    steps: list[Step]

    @property
    def commitment(self) -> str:
        return commitment(bytes.fromhex(self.secret))

    @classmethod
    def of(cls, log: Path) -> "Script":
        writers, steps = [], []
        for match, event in replay_events(read_log(log)):
            if event is match.opened:
                writers = [SeatLogWriter(seat) for seat in match.game.seats]
                match.watch(match.game.seats)
            told = {writer.seat: len(writer.tell(match, event)) for writer in writers}
            if event.type == "acted":
                sent = {"type": "act", "request": event.request, "action": event.action}
                steps.append(Step(event.seat, event.action, orjson.dumps(sent), told))
        nonces = {seat: joined.nonce for seat, joined in match.joined.items()}
        return cls(match.opened.game, match.opened.secret, nonces, steps)


@cache
def scripts(folder: Path, game: str = "versus") -> list[Script]:
    return [Script.of(log) for log in bot_logs(folder, game, _MATCHES)]
