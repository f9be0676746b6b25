"""`tactics.Match`: the Python API's blocking, thread-safe handle on a match's service."""

from collections.abc import Coroutine, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar, Unpack

from tactics.application.bots.turns import play_bots
from tactics.application.content.saves import read_save
from tactics.application.content.scenarios import Scenario, ScenarioFailed, run_out_of_time, unmet_expectation
from tactics.application.installation.files import StrPath
from tactics.application.logs.bug_reports import bug_report
from tactics.application.logs.writing import write_log
from tactics.application.matches import exporting
from tactics.application.matches.blocking_runtime import run_blocking
from tactics.application.matches.copying import copy_of
from tactics.application.matches.live import HELD, LiveMatch
from tactics.application.matches.refolding import game_of
from tactics.application.matches.service import Command, MatchService
from tactics.application.online import operator
from tactics.application.referee.new_match import MatchRequest, local_match, local_save
from tactics.domain.actions import checked_action
from tactics.domain.canonical_json import LARGEST, Json, plain
from tactics.domain.errors import Refusal, one_of
from tactics.domain.events import LONGEST_REQUEST, Look, Opened
from tactics.domain.game import WATCHER
from tactics.domain.imagining import Imagined
from tactics.projections import views
from tactics.projections.logs import without_names
from tactics.projections.replay_report import BadLog
from tactics.projections.saves import make_save

T = TypeVar("T")


def new(game: str, **request: Unpack[MatchRequest]) -> "Match":
    """Opens a match in memory, with its seats joined. `Referee.new` opens a stored one."""
    opening = local_match(game, request, stored=False)
    return play_scenario(Match(opening.create_in_memory()), opening.scenario)


def load(save: StrPath, *, seed: int | None = None, options: Mapping[str, Any] | None = None) -> "Match":
    """Opens a new match in memory from a save: the same world, and fresh dice."""
    return Match(local_save(read_save(Path(save)), seed, options, stored=False).create_in_memory())


class Match:
    """Get one from `tactics.new` or a `Referee`. Every read takes in what other processes have done."""

    def __init__(self, service: MatchService) -> None:
        self.id = service.id
        self.service = service
        self._lock = RLock()

    def __repr__(self) -> str:
        return f"<tactics.Match {self.id}>"

    def run(self, call: Coroutine[Any, Any, T]) -> T:
        """Runs one of the service's coroutines."""
        with self._lock:
            return run_blocking(call)

    def read(self, query: Command[T]) -> T:
        return self.run(self.service.read(query))

    @property
    def opened(self) -> Opened:
        return self.run(exporting.opened(self.service))

    @property
    def game(self) -> str:
        return self.opened.game

    @property
    def seats(self) -> list[str]:
        return list(self._seats)

    @cached_property
    def _seats(self) -> Sequence[str]:
        """Known without a fold, which a damaged match can't have."""
        try:
            return game_of(self.opened).seats
        except BadLog:  # its game is missing, but what was stored for its seats can still be read
            [summary] = self.service.runtime.store.matches(self.id)
            if summary["status"] == "waiting":
                raise
            return list(summary["players"])

    @property
    def events(self) -> int:
        """How many events the full log holds."""
        return self.read(lambda live: live.match.version + 1)

    @property
    def over(self) -> bool:
        return self.result is not None

    @property
    def result(self) -> Json | None:
        return self.run(exporting.outcome(self.service))

    @property
    def to_act(self) -> list[str]:
        """The seats that have something to do besides conceding."""
        return self.read(lambda live: live.match.to_act)

    def view(self, seat: str = WATCHER) -> Json:
        seat = self._look_as(seat)
        return self.read(lambda live: views.view(live.match, seat))

    def actions(self, seat: str) -> list[Json]:
        """What `act` accepts from `seat` now: first an action that moves play on, and `concede` last."""
        seat = one_of("seat", seat, [*self.seats, WATCHER])
        return self.read(lambda live: [] if _barred(live, seat) else views.actions(live.match, seat))

    def ask(self, seat: str, question: Json) -> Json:
        """Answers from what `seat` may know, changing and rolling nothing. Raises `Refusal`."""
        return self.run(self.service.ask(self._look_as(seat), question))

    def act(self, seat: str, action: Json, *, request: str | None = None, ms: int | None = None) -> Json:
        """Plays an action, and returns once it is stored. Raises `Refusal` if the rules don't allow it.

        The answer holds the `request` id and the `facts` that the seat witnessed, bots' replies included.
        A `request` that the seat has had accepted gets its first answer again. `ms` is the time since
        the match opened, by default that of the last event.
        """
        action, seat = _checked_inputs(action, request, ms), one_of("seat", seat, self.seats)

        def check(live: LiveMatch) -> None:
            if refusal := _barred(live, seat):
                raise refusal

        answer: Json = plain(self.run(self.service.act(seat, action, request, ms=ms, check=check)))
        return answer

    def copy(self) -> "Match":
        """An independent match in memory, with the same secrets and dice. It goes on as this one would."""
        return Match(self.read(partial(copy_of, self.service)))

    def __copy__(self) -> "Match":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Match":
        return self.copy()

    def log(self, seat: str | None = None, *, after: int = -1) -> list[Json]:
        """The lines of the full log, or of one seat's, whose `n` is above `after`."""
        return [plain(line) for line in self.iter_log(seat) if line["n"] > after]

    def iter_log(self, seat: str | None = None) -> Iterator[Json]:
        """As `log`, but it reads only a few lines at a time. They must not be changed."""
        eyes = None if seat is None else one_of("seat", seat, [*self.seats, WATCHER])
        if not eyes and isinstance(self.opened, Imagined):
            raise Refusal(
                "imagined", "An imagined match has no full log, but each seat has a log of its own."
            )
        self._record_look("watched" if eyes else "exported")
        return self.run(exporting.signed_lines(self.service, eyes))

    def export(self, path: StrPath, seat: str | None = None, *, names: bool = True) -> None:
        """Writes the full log, or one seat's. The full log of a running match holds its secrets."""
        lines = self.iter_log(seat)
        write_log(Path(path), lines if names else without_names(lines))

    def save(self, path: StrPath, seat: str | None = None) -> None:
        """Writes a save, whole or not at all. In a game with secrets, it is `seat`'s view."""
        eyes = self._look_as(seat or WATCHER)
        write_log(Path(path), [self.read(lambda live: make_save(live.match, seat and eyes))])

    def report(self, seat: str, *, names: bool = True) -> list[Json]:
        """A bug report's lines. Online, a player may not have the full log until the match is over."""
        seat, hosting = one_of("seat", seat, self.seats), self.opened.hosting
        log = self.log(None if self.over or not hosting or hosting.local else seat)
        return bug_report(seat, log, self.service.runtime.store.attempts(self.id, seat), names=names)

    def _look_as(self, seat: str) -> str:
        seat = one_of("seat", seat, [*self.seats, WATCHER])
        if self.service.is_online:
            self.read(lambda live: None)  # a look at a damaged match shows nothing, and is not recorded
            self._record_look("watched")
        return seat

    def _record_look(self, how: Look) -> None:
        """Whoever reads the database of a running online match is its operator."""
        if self.service.is_online and not self.run(exporting.stored_result(self.service)):
            self.run(operator.look(self.service, how, "read from the database"))


def play_scenario(match: Match, scenario: Scenario | None) -> Match:
    for number, move in enumerate(scenario.actions if scenario else [], 1):
        before = match.events
        try:
            if move.action is None:
                match.run(match.service.run(partial(_time_out, one_of("seat", move.seat, match.seats))))
            else:
                match.act(move.seat, move.action, ms=move.ms)
        except Refusal as refusal:
            fault = None if refusal.code == move.refused else f"was refused ({refusal.code}): {refusal}"
        else:
            events = match.service.runtime.store.history(match.id, before - 1)
            fault = unmet_expectation(move, [fact for event in events for fact in event.line()["facts"]])
        if fault:
            raise ScenarioFailed(f"Action {number} of the scenario, in match {match.id}, {fault}")
    return match


def _time_out(seat: str, live: LiveMatch) -> None:
    run_out_of_time(live.match, seat)
    for _ in play_bots(live.match, live.bots):
        pass


def _barred(live: LiveMatch, seat: str) -> Refusal | None:
    """Why a seat can't be played from Python."""
    match = live.match
    if match.result or seat == WATCHER:
        return None
    if live.is_imported:
        return Refusal("read_only", "This match was imported, and only its own referee can go on with it.")
    if live.is_held:
        return Refusal("held", HELD)
    if live.is_online:
        return Refusal("hosted", "This match is played online, so its actions go through the server.")
    return Refusal("bot_seat", f"A bot plays seat {seat}.") if match.joined[seat].bot else None


def _is_request(request: object) -> bool:
    """A lone surrogate, as a shell makes of a stray byte, is not text."""
    return (
        isinstance(request, str)
        and len(request) <= LONGEST_REQUEST
        and not any("\ud800" <= letter <= "\udfff" for letter in request)
    )


def _checked_inputs(action: Any, request: object, ms: object) -> Json:
    """What an event must be able to hold, whichever game it is of."""
    if request is not None and not _is_request(request):
        raise Refusal("bad_request", f"A request id is text of up to {LONGEST_REQUEST} characters.")
    if ms is not None and not (type(ms) is int and 0 <= ms <= LARGEST):
        raise Refusal("bad_time", "ms is a whole number of milliseconds since the match opened.")
    return checked_action(action)
