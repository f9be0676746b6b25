"""Verifies a log: checks its hash chain, and plays its events through the same fold as live play."""

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Protocol

from tactics.domain.base_model import parse
from tactics.domain.canonical_json import Json, canonical, first_difference
from tactics.domain.dice import ALGORITHM, commitment
from tactics.domain.errors import BadInput, Divergence, quoted
from tactics.domain.events import FORMAT, VIEW_FORMAT, Acted, Event, Opened, Package, read_event
from tactics.domain.game import AnyGame
from tactics.domain.match import Match
from tactics.domain.rules_revisions import Revision
from tactics.projections import views
from tactics.projections.action_signatures import proof_error
from tactics.projections.hash_chain import HashChain
from tactics.projections.json_patch import patched
from tactics.projections.log_line_models import Sealed, SeatActed, SeatOpened, SeatSaw, SeatSealed, View
from tactics.projections.replay_report import BadLog, ForgedAction, Report, Verdict, other_version_note

if TYPE_CHECKING:
    from tactics.projections.seasons.season_log import SeasonLog

UPGRADE = "Upgrade tactics to read it."


class GameCatalog(Protocol):
    """The games and tables of this release."""

    def check_known(self, opened: Json) -> None:
        """Raises `BadLog` if a first line names a game, a revision or tables that aren't here."""

    def game_of(self, opened: Opened) -> AnyGame: ...

    def other_package(self, game: str, named: Package | None) -> Package | None:
        """The package that an outside game is installed from, if that is not the `named` one."""


class FullLog:
    """Replays a full log, line by line."""

    def __init__(self, first: Json, catalog: GameCatalog) -> None:
        opened = read_event(str(first.get("match")), unsigned(first))
        assert isinstance(opened, Opened)
        self.match = Match.open(opened, catalog.game_of(opened))
        self.event: Event = opened
        self._id = self.match.id
        self._has_player_keys = False

    def add(self, line: Json) -> None:
        self.event = event = read_event(self._id, unsigned(line) if "signature" in line else line)
        if ("proof" in line or self._has_player_keys) and type(event) is Acted:
            self._check_proof(event)
        self.match.fold(event)  # the hash chain has already checked the order
        if "key" in line:
            self._has_player_keys = True

    def _check_proof(self, acted: Acted) -> None:
        match, seat = self.match, acted.seat
        if seat in match.seating and (
            fault := proof_error(match, seat, acted.request, acted.action, acted.proof)
        ):
            raise ForgedAction("tampered", fault)

    @property
    def result(self) -> Json | None:
        return views.result(self.match)

    def about(self) -> Json:
        match, opened, setup = self.match, self.match.opened, self.match.opened.setup
        return {
            "game": opened.game,
            "package": opened.package and opened.package.model_dump(),
            "match": opened.match,
            "players": {seat: each.private and each.private.name for seat, each in match.joined.items()},
            "label": opened.hosting and opened.hosting.label,
            "date": opened.date,
            "revision": opened.revision,
            "mended_since": tuple(Revision(match.game.mends, opened.revision).mended_since),
            "edited_data": bool(opened.edits),
            "seeded": opened.seeded,
            "staged": any(each is not None for each in (setup.position, setup.rolls, setup.world)),
        }


class SeatLog:
    """Rebuilds a seat's view from its patches, which needs no rules."""

    def __init__(self, first: Json) -> None:
        self.opened = parse(SeatOpened, first, "opened")
        self.facts: list[Json] = []
        self._set_view(self.opened.view)

    def add(self, line: Json) -> None:
        told = parse(SeatActed if line.get("type") == "acted" else SeatSaw, line, "line")
        self._set_view(patched(self.view, told.patch))
        self.facts = told.facts

    def _set_view(self, view: Json) -> None:
        dice = parse(View, view, "view").dice
        if dice.secret and (due := commitment(bytes.fromhex(dice.secret))) != dice.commitment:
            raise Divergence("dice.commitment", dice.commitment, due)
        self.view = view

    @property
    def result(self) -> Json | None:
        outcome: Json | None = self.view["result"]
        return outcome

    def about(self) -> Json:
        opened = self.opened
        return {
            "game": opened.game,
            "package": opened.package and opened.package.model_dump(),
            "match": opened.match,
            "seat": opened.seat,
            "seeded": self.view["dice"]["seeded"],
        }


class Replay:
    """One pass over a log, in constant memory. Iterate for its good lines; then ask for the `report`."""

    def __init__(
        self,
        lines: Iterable[Json],
        catalog: GameCatalog,
        trusted_keys: Collection[str] = (),
        *,
        seasons: bool = False,
    ) -> None:
        """With `seasons`, it also takes a season's log, of which it yields no line."""
        self.season_log: SeasonLog | None = None
        self._takes_seasons = seasons
        self.log: FullLog | SeatLog | None = None
        """Folded as far as the line just yielded."""
        self.forged = False
        """Whether it failed on an action that its player didn't sign."""
        self.failed_line: Json | None = None
        """The first bad line, if it could be read."""
        self.failed_at = 0
        self.divergence: Divergence | None = None
        self._catalog = catalog
        self._chain = HashChain(lambda key: key in trusted_keys)
        self._failure: Json = {}
        self._named: Json = {}
        """What the first line says of a match that can't be played again here."""
        self._packages: tuple[Package, Package] | None = None
        """The log's and the installed one, if they differ."""
        self._good = self._read(lines)

    def __iter__(self) -> Iterator[Json]:
        return self._good

    def report(self, trusted_keys: Collection[str] = ()) -> Report:
        for _ in self._good:
            pass
        chain, log = self._chain, self.log
        signer = None if self._failure.get("verdict") in ("tampered", "unreadable") else chain.signer
        outcome = self._failure or {
            "verdict": "intact" if isinstance(log, SeatLog) else "verified",
            "result": log and log.result,
        }
        if outcome["verdict"] == "unsupported" and self._named:
            outcome = outcome | {"chain": "intact" if chain.sealed else "incomplete"}
        return Report(
            installed=self._packages[1].model_dump() if self._packages else None,
            events=chain.length - chain.sealed,
            erased=chain.erased,
            signer=signer,
            trusted=signer in trusted_keys,
            **(about.about() if (about := log or self.season_log) else self._named),
            **outcome,
        )

    def _read(self, lines: Iterable[Json]) -> Iterator[Json]:
        chain = self._chain
        try:
            for line in lines:
                if not chain.length:
                    self._check_supported(line)
                if not self._failure:
                    self.failed_line, self.failed_at = line, chain.length  # until it is found good
                chain.add(line)
                # After a divergence keep checking the chain, since tampering is the more serious verdict.
                if not self._failure and self._fold(line):
                    self.failed_line = None
                    if self.log:
                        yield line
            if not chain.length:
                raise BadLog("unreadable", "The file is empty.")
            if not (chain.sealed or isinstance(self.log, SeatLog)):
                raise BadLog("incomplete", "The log stops here, before its seal.")
        except ForgedAction as bad:
            self.forged = True
            self._fail(bad.verdict, chain.length - 1, bad.reason)
        except BadLog as bad:
            if bad.verdict != "incomplete" or not self._failure:
                self._fail(bad.verdict, chain.length, bad.reason)
        except BadInput as bad:
            self._fail("unreadable", chain.length - 1, str(bad))

    def _fold(self, line: Json) -> bool:
        try:
            if self.season_log:
                self.season_log.add(line)
            elif self.log is None and "season" in line:
                from tactics.projections.seasons.season_log import SeasonLog

                self.season_log = SeasonLog(line)
            elif self.log is None:
                self.log = SeatLog(line) if "as" in line else FullLog(line, self._catalog)
            elif self._chain.sealed:
                recorded = parse(
                    SeatSealed if isinstance(self.log, SeatLog) else Sealed, line, "sealed"
                ).result
                if canonical(recorded) != canonical(self.log.result):
                    raise Divergence(*first_difference("result", recorded, self.log.result))
            else:
                self.log.add(line)
        except Divergence as divergence:
            self.divergence = divergence
            self._fail("diverged", line["n"], str(divergence))
            self._failure |= {key: getattr(divergence, key) for key in ("field", "recorded", "recomputed")}
        return not self._failure

    def _fail(self, verdict: Verdict, at: int, reason: str) -> None:
        if at or verdict in ("tampered", "diverged"):
            reason = f"At n={at}: {reason}"
        if self._packages and (verdict == "diverged" or (verdict, at) == ("unreadable", 0)):
            reason += f" {other_version_note(*self._packages)}"
        self._failure = {"verdict": verdict, "at": at, "reason": reason}

    def _check_supported(self, first: Json) -> None:
        """Runs before the chain is checked, since a later format may hash lines differently."""
        if first.get("type") != "opened":
            if first.get("n") and "hash" in first:
                return  # a log that lost its first lines, which the chain will report
            raise BadLog("unreadable", 'This is not a match log: its first line is not of type "opened".')
        for key, *older, known in ("format", 1, FORMAT), ("view_format", VIEW_FORMAT), ("dice", ALGORITHM):
            if type(first.get(key)) is type(known) and first[key] not in (*older, known):
                unknown = f"The log has {key} {quoted(first[key])}, and this release knows {quoted(known)}."
                raise BadLog("unsupported", f"{unknown} {UPGRADE}")
        if "season" in first:
            if not self._takes_seasons:
                raise BadLog("unreadable", "This is a season's log, where a match's is needed.")
        elif "as" not in first:
            self._check_known(first)

    def _check_known(self, first: Json) -> None:
        """The chain and the signatures need no rules, so they are still checked if these are lacking."""
        package = named_package(first)
        if package and (installed := self._catalog.other_package(str(first.get("game")), package)):
            self._packages = package, installed
        try:
            self._catalog.check_known(first)
        except BadLog as lacking:
            self._fail(lacking.verdict, 0, lacking.reason)
            self._named = {"game": first["game"], "package": package and package.model_dump()}


def named_package(first: Json) -> Package | None:
    """From a first line that has not been checked."""
    if "package" not in first:
        return None
    try:
        return parse(Package, first.get("package"), "package")
    except BadInput:
        return None


def unsigned(line: Json) -> Json:
    return {key: value for key, value in line.items() if key != "signature"}
