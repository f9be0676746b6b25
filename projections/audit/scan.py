"""One pass over a log, which gathers all that the findings are made of."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import tee
from typing import NamedTuple

from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, TacticsError, one_of
from tactics.domain.events import Acted, Credited, Event, Intervention, Joined, Package, Rejoined, TimedOut
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.projections.action_signatures import proof_error
from tactics.projections.audit.erasures import Erasure
from tactics.projections.audit.findings import Evidence
from tactics.projections.audit.receipts import Receipt
from tactics.projections.audit.refusals import Note, Refused
from tactics.projections.explanation import is_chance
from tactics.projections.freshness import keeps_choice_fresh
from tactics.projections.hash_chain import HashChain
from tactics.projections.logs import SeatLogWriter
from tactics.projections.replay import FullLog, GameCatalog, Replay
from tactics.projections.replay_report import BadLog
from tactics.projections.story import Narrator
from tactics.projections.views import view

BlindAim = Callable[[Json, Json, Json, list[Json]], str | None]
"""From a seat's view, the watcher's, an action and its facts, to what it aimed at unseen."""


class TimedAction(NamedTuple):
    acted: Acted
    charged: int | None
    """Milliseconds, if the seat's clock was running after setup. A concession that ends the match is free."""
    queued: int
    """Milliseconds of its clock that it spent in the server's queue, and was not charged."""
    chosen_at: int | None
    """The line of the full log that the proof's hash stands for, if the seat was told that hash."""
    is_late: bool
    """Whether the proof names a line so old that the referee should have refused the action as stale."""


class TimeOut(NamedTuple):
    seat: str
    n: int
    wait: int
    """Milliseconds since the seat's last action, or since its clock started."""


class SeatSight(NamedTuple):
    seat: str
    n: int
    """Of the seat's own log."""
    view: Json
    watcher_view: Json


class LogScan:
    def __init__(
        self,
        lines: Iterable[Json],
        library: GameCatalog,
        receipts: Sequence[Receipt],
        trusted: Collection[str],
        blind_aim: Callable[[str], BlindAim | None],
        narrator_of: Callable[[str], Narrator],
        never_stale: Callable[[str], Collection[str]],
        at: int | None = None,
        seat: str | None = None,
        notes: Sequence[Note] = (),
    ) -> None:
        self.receipts = receipts
        self.notes = notes
        self._requests: set[tuple[str, str]] = set()
        self.at = at
        self.match: Match | None = None
        """After a divergence only what it opened with, and its joins, can be relied on."""
        self.narrator = Narrator()
        self.joins: list[Joined] = []
        self.rejoins: list[Rejoined] = []
        self.actions: list[TimedAction] = []
        self.interventions: list[Intervention] = []
        self.time_outs: list[TimeOut] = []
        self.erasures: list[Erasure] = []
        self.false_outages: list[int] = []
        """The lines that credit more downtime than the clock had been running."""
        self.chances: list[Json] = []
        self.blind: list[Evidence] | None = None
        """None in a game that has no test for it."""
        self.sights: list[SeatSight] = []
        self._writers: dict[str, SeatLogWriter] = {}
        self._told: dict[str, dict[tuple[int, str], int]] = defaultdict(dict)
        self._charging: dict[str, int] = {}
        """For each running clock, when it started or its seat last acted."""
        self._downtime: dict[tuple[str, int], int] = defaultdict(int)
        self._fresh_from: dict[str, int] = defaultdict(int)
        """By seat, the oldest line of its log at which an action can still have been chosen."""
        self._acting: list[str] = []
        self._in_setup = False
        self._watcher_view: Json = {}
        lines, again = tee(lines)
        replay, previous = Replay(lines, library), ""
        for line in replay:
            if not isinstance(replay.log, FullLog):
                raise BadInput("The first file must be the match's full log, and this is a seat log.")
            if not self.match:
                self.narrator = narrator_of(replay.log.match.opened.game)
                self._never_stale = {"concede", *never_stale(replay.log.match.opened.game)}
                self._begin(replay.log.match, blind_aim, seat)
            for receipt in receipts:
                if receipt.is_full_log:
                    receipt.expect_line(line)
            if line["type"] != "sealed":
                self._scan_event(replay.log.match, replay.log.event)
            if "erased" in line:
                witnesses = [each.name for each in receipts if each.confirms(previous, line)]
                self.erasures.append(Erasure(line["n"], witnesses))
            previous = line["hash"]
        self.report = replay.report(trusted)
        self.forged = replay.forged
        self.refusal = (
            replay.divergence.refusal if replay.divergence and self.report.verdict == "diverged" else None
        )
        # Replay stops at a forged action, but whose signature is under the forgery matters most here.
        self.signer = _signer(again) if self.forged else self.report.signer
        self.is_authentic = self.signer in trusted
        self.failed_line = replay.failed_line or {}
        for receipt in receipts:
            if not self.match and receipt.counts:
                receipt.set_aside("The log gives nothing to hold it against.")
            receipt.end(whole=self.report.result is not None)

    @property
    def is_sound(self) -> bool:
        """Whether the log verifies, and no receipt contradicts it."""
        return self.report.ok and not any(receipt.contradiction for receipt in self.receipts)

    @property
    def blame(self) -> str:
        """For a fault in the log."""
        if self.is_authentic:
            return "The referee signed this log, so the referee is at fault."
        return "Nothing shows that this log is the referee's, so only the file is at fault."

    @property
    def blame_by_the_rules(self) -> str:
        """For a fault that shows only by playing the log again, which another version may do differently."""
        if (played := self.report.package) and (installed := self.report.installed):
            return (
                f"It was played with {Package(**played)} and checked with {Package(**installed)}. "
                "Audit it with the first before you blame anybody."
            )
        return self.blame

    @property
    def fault(self) -> Evidence:
        """Why the log doesn't verify."""
        report = self.report
        if self.refusal:
            return Evidence(f"The rules refuse this line. {self.refusal}", report.at)
        return Evidence((report.reason or "").removeprefix(f"At n={report.at}: "), report.at)

    def receipts_of(self, seat: str) -> list[Receipt]:
        return [receipt for receipt in self.receipts if receipt.counts and receipt.seat == seat]

    def _begin(self, match: Match, blind_aim: Callable[[str], BlindAim | None], seat: str | None) -> None:
        self.match = match
        self._blind_aim = blind_aim(match.opened.game)
        self.blind = [] if self._blind_aim else None
        self._asked = [one_of("seat", seat, match.game.seats)] if seat else match.game.seats
        for receipt in self.receipts:
            receipt.begin(match, self.narrator)
        for note in self.notes:
            note.begin(match.id)
        watched = any(receipt.seat == WATCHER for receipt in self.receipts)
        self._writers = {each: SeatLogWriter(each) for each in (*match.game.seats, *[WATCHER] * watched)}
        match.watch(self._writers)
        match.context.notes = []

    def _scan_event(self, match: Match, event: Event) -> None:
        n = event.originator_version
        match event:
            case Acted():
                self._scan_action(match, event)
            case Joined():
                self.joins.append(event)
            case Rejoined():
                self.rejoins.append(event)
            case TimedOut():
                self.time_outs.append(TimeOut(event.seat, n, event.ms - self._charging[event.seat]))
            case Intervention():
                self.interventions.append(event)
                if isinstance(event, Credited) and event.by == "server":
                    self._scan_outage_credit(match, event)
        self.chances += filter(is_chance, match.context.notes or [])
        before, self._acting = self._acting, match.to_act
        for seat, writer in self._writers.items():
            for line in writer.tell(match, event):
                self._told[seat][line["n"], line["hash"]] = n
                if not keeps_choice_fresh(event, seat, before, self._acting):
                    self._fresh_from[seat] = line["n"]
                for receipt in self.receipts:
                    if receipt.seat == seat:
                        self._compare_receipt(receipt, line, writer.view, n)
        for note in self.notes:
            if note.signed and note.signed.seat in match.game.seats:
                last = self._writers[note.signed.seat].last["n"]
                note.follow(match, event, last, self._objection)
        if self._blind_aim or n == self.at:
            self._watcher_view = view(match, WATCHER)
        if n == self.at:
            writers = (self._writers[seat] for seat in self._asked)
            self.sights = [
                SeatSight(each.seat, each.last["n"], each.view, self._watcher_view) for each in writers
            ]
        if isinstance(event, Acted):
            self._charging[event.seat] = event.ms
        self._in_setup = match.setup_clocks is not None
        running = match.clocks.running if match.clocks else {}
        self._charging = {seat: max(since, self._charging.get(seat, 0)) for seat, since in running.items()}

    def _objection(self, match: Match, sent: Refused) -> str | None:
        """Why an honest referee would refuse this action now, if it would."""
        seat, proof, action = sent.seat, sent.proof, sent.action or {}
        if match.result:
            return "The match was over."
        if match.clocks and (late := match.clocks.late(sent.ms)):
            return f"The time of {late} had run out."
        if (seat, sent.request) in self._requests:
            return "Its request id had been used."
        is_fresh = sent.at is None or self._fresh_from[seat] <= sent.at <= self._writers[seat].last["n"]
        if not is_fresh and str(action.get("do")) not in self._never_stale:
            return f"It was chosen at line {sent.at} of the seat's log, which was not the latest."
        if proof and (proof.n, proof.hash) not in self._told[seat]:
            return "Its proof names a line that the seat was not told."
        if fault := proof_error(match, seat, sent.request, action, proof):
            return fault
        proved = proof.model_dump() if proof else None
        try:
            match.copy().act(seat, action, max(match.ms, sent.ms), sent.request, proved)
        except TacticsError as error:
            return str(error)
        return None

    def _compare_receipt(self, receipt: Receipt, line: Json, seen: Json, n: int) -> None:
        receipt.expect(line, seen, n)
        if receipt.agreed == line["n"] + 1:  # its patches, and so its hashes, may be other than ours
            self._told[receipt.seat or ""][line["n"], receipt.lines[line["n"]]["hash"]] = n

    def _scan_outage_credit(self, match: Match, credit: Credited) -> None:
        if not (credit.amount and match.clocks):
            return
        since = match.clocks.running.get(credit.seat, credit.ms)
        self._downtime[credit.seat, since] += credit.amount
        if self._downtime[credit.seat, since] > credit.ms - since:
            self.false_outages.append(credit.originator_version)

    def _scan_action(self, match: Match, acted: Acted) -> None:
        writer, proof, since = self._writers[acted.seat], acted.proof, self._charging.get(acted.seat)
        kind = acted.action["do"]
        self._requests.add((acted.seat, acted.request))
        is_free = self._in_setup or (kind == "concede" and match.result)
        self.actions.append(
            TimedAction(
                acted,
                None if since is None or is_free else max(0, acted.ms - acted.waited - since),
                0 if since is None else min(acted.waited, acted.ms - since),
                self._told[acted.seat].get((proof.n, proof.hash)) if proof else None,
                bool(proof and proof.n < self._fresh_from[acted.seat] and kind not in self._never_stale),
            )
        )
        if self._blind_aim and self.blind is not None:
            aimed = self._blind_aim(writer.view, self._watcher_view, acted.action, acted.facts)
            self.blind += [Evidence(f"{acted.seat}: {aimed}", acted.originator_version)] if aimed else []


def _signer(lines: Iterable[Json]) -> str | None:
    chain = HashChain()
    try:
        for line in lines:
            chain.add(line)
    except BadLog:
        return None
    return chain.signer
