"""One pass over a log, which gathers all that the findings are made of."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput, one_of
from tactics.domain.events import Acted, Event, Intervention, Joined, TimedOut
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.projections.audit.findings import Evidence
from tactics.projections.audit.receipts import Receipt
from tactics.projections.logs import Herald
from tactics.projections.replay import FullLog, Replay
from tactics.projections.views import view

BlindAim = Callable[[Json, Json, Json, list[Json]], str | None]
"""From a seat's view, the watcher's, an action and its facts, to what it aimed at unseen."""


class Deed(NamedTuple):
    acted: Acted
    charged: int | None
    """Milliseconds, if the seat's clock was running."""
    chosen_at: int | None
    """The line of the full log that the proof's hash stands for, if the seat was told that hash."""
    is_late: bool
    """Whether the seat was told more between the line that its proof names and the action."""


class Glimpse(NamedTuple):
    seat: str
    n: int
    """Of the seat's own log."""
    view: Json
    everything: Json


class Hearing:
    def __init__(
        self,
        replay: Replay,
        receipts: Sequence[Receipt],
        trusted: Collection[str],
        blind_aim: Callable[[str], BlindAim | None],
        at: int | None = None,
        seat: str | None = None,
    ) -> None:
        self.receipts = receipts
        self.at = at
        self.match: Match | None = None
        """After a divergence only what it opened with, and its joins, can be relied on."""
        self.joins: list[Joined] = []
        self.deeds: list[Deed] = []
        self.interventions: list[Intervention] = []
        self.time_out: TimedOut | None = None
        self.chances: list[Json] = []
        self.blind: list[Evidence] | None = None
        """None in a game without fog."""
        self.glimpses: list[Glimpse] = []
        self._heralds: dict[str, Herald] = {}
        self._told: dict[str, dict[tuple[int, str], int]] = defaultdict(dict)
        self._charging: tuple[str | None, int] = None, 0
        self._everything: Json = {}
        for line in replay:
            if not isinstance(replay.log, FullLog):
                raise BadInput("The first file must be the match's full log, and this is a seat log.")
            if not self.match:
                self._begin(replay.log.match, blind_aim, seat)
            if line["type"] != "sealed":
                self._hear(replay.log.match, replay.log.event)
        self.report = replay.report(trusted)
        self.forged = replay.forged
        self.failed_line = replay.failed_line or {}
        for receipt in receipts:
            if not self.match and receipt.counts:
                receipt.set_aside("The log gives nothing to hold it against.")
            receipt.end(whole=self.report.result is not None)

    def _begin(self, match: Match, blind_aim: Callable[[str], BlindAim | None], seat: str | None) -> None:
        self.match = match
        self._blind_aim = blind_aim(match.opened.game)
        self.blind = [] if self._blind_aim else None
        self._asked = [one_of("seat", seat, match.game.seats)] if seat else match.game.seats
        for receipt in self.receipts:
            receipt.begin(match)
        watched = any(receipt.seat == WATCHER for receipt in self.receipts)
        self._heralds = {each: Herald(each) for each in (*match.game.seats, *[WATCHER] * watched)}
        match.watch(self._heralds)
        match.scene.notes = []

    def _hear(self, match: Match, event: Event) -> None:
        n = event.originator_version
        match event:
            case Acted():
                self._hear_action(event)
            case Joined():
                self.joins.append(event)
            case TimedOut():
                self.time_out = event
            case Intervention():
                self.interventions.append(event)
        self.chances += [note for note in match.scene.notes or [] if note["note"] == "chance"]
        for seat, herald in self._heralds.items():
            for line in herald.tell(match, event):
                self._told[seat][line["n"], line["hash"]] = n
                for receipt in self.receipts:
                    if receipt.seat == seat:
                        self._hold(receipt, line, herald.view, n)
        if self._blind_aim or n == self.at:
            self._everything = view(match, WATCHER)
        if n == self.at:
            heralds = (self._heralds[seat] for seat in self._asked)
            self.glimpses = [
                Glimpse(each.seat, each.last["n"], each.view, self._everything) for each in heralds
            ]
        if clocks := match.clocks:
            running, since = self._charging
            own = isinstance(event, Acted) and event.seat == running
            self._charging = clocks.running, max(clocks.since, match.ms if own else since)

    def _hold(self, receipt: Receipt, line: Json, seen: Json, n: int) -> None:
        receipt.expect(line, seen, n)
        if receipt.agreed == line["n"] + 1:  # its patches, and so its hashes, may be other than ours
            self._told[receipt.seat or ""][line["n"], receipt.lines[line["n"]]["hash"]] = n

    def _hear_action(self, acted: Acted) -> None:
        herald, proof, (running, since) = self._heralds[acted.seat], acted.proof, self._charging
        self.deeds.append(
            Deed(
                acted,
                acted.ms - since if running == acted.seat else None,
                self._told[acted.seat].get((proof.n, proof.hash)) if proof else None,
                bool(proof and proof.n < herald.last["n"]),
            )
        )
        if self._blind_aim and self.blind is not None:
            aimed = self._blind_aim(herald.view, self._everything, acted.action, acted.facts)
            self.blind += [Evidence(f"{acted.seat}: {aimed}", acted.originator_version)] if aimed else []
