"""Holds match logs and players' receipts against a season's log."""

from collections.abc import Iterator, Sequence
from typing import Final, Literal, NamedTuple

from tactics.domain.dice import commitment
from tactics.domain.events import Opened
from tactics.domain.seasons.scores import SeasonMatch
from tactics.domain.seasons.season import Season, options_of
from tactics.projections.replay_report import Report
from tactics.projections.seasons.standings import match_summary
from tactics.projections.seasons.wording import opponents

UNCHECKED: Final = "unchecked"
_NEWER = "If the export is older than the receipt, ask for a new one."


class Problem(NamedTuple):
    kind: Literal["season", "missing", "doubled", "changed", "foreign", "receipt", "standings", "unchecked"]
    message: str
    match: str | None = None
    file: str | None = None


class MatchLog(NamedTuple):
    """A full log that was found with the season's."""

    file: str
    match: str | None
    opened: Opened | None
    """None if its first line can't be read."""
    last_hash: object
    """Of the line before the seal."""
    has_bot: bool
    report: Report


class Claim(NamedTuple):
    """What the referee signed for a player."""

    file: str
    match: str
    place: object
    """The `season` of the match's options."""
    commitment: object
    names: dict[str, object]
    result: object = None
    last_hash: object = None


def log_problems(season: Season, logs: Sequence[MatchLog]) -> Iterator[Problem]:
    for match_id, match in season.matches.items():
        found, title = [log for log in logs if log.match == match_id], _title(season, match)
        if match.finished and not found:
            yield Problem("missing", f"{title} has a result in the season, but no log.", match_id)
        if len(found) > 1:
            are_same = len({str(log.last_hash) for log in found}) == 1
            files = f"{'copies' if are_same else 'different logs'}: {', '.join(log.file for log in found)}"
            yield Problem("doubled", f"{title} has {len(found)} {files}.", match_id, found[1].file)
        for log in found:
            if fault := _fault(season, match, log):
                yield Problem("changed", f"{title} in {log.file}: {fault}", match_id, log.file)
            elif log.report.verdict == "unsupported":
                yield Problem(
                    UNCHECKED, f"{title} can't be replayed. {log.report.reason}", match_id, log.file
                )
    for log in logs:
        if log.match is None:
            yield Problem("foreign", f"{log.file} is no match's log. {log.report.reason}", None, log.file)
        elif log.match not in season.matches:
            message = f"Match {log.match}, in {log.file}, is not one that the season's log pairs."
            yield Problem("foreign", message, log.match, log.file)


def receipt_problem(season: Season, claim: Claim) -> Problem | None:
    if not (fault := _receipt_fault(season, claim)):
        return None
    if season.restores:
        fault += (
            f" The season declares a restore from a backup at n={season.restores[-1].originator_version}."
        )
    return Problem("receipt", f"Match {claim.match}, in {claim.file}: {fault}", claim.match, claim.file)


def _title(season: Season, match: SeasonMatch) -> str:
    return f"Match {match.paired.match} (round {match.round}, {opponents(match_summary(season, match))})"


def _fault(season: Season, match: SeasonMatch, log: MatchLog) -> str | None:
    report, finished = log.report, match.finished
    # The operator voids a match that no longer replays, and such a one scores nothing.
    is_excused = report.verdict == "diverged" and match.outcome and match.outcome.kind == "void"
    if not (report.verdict in ("verified", "unsupported") or is_excused):
        return f"the log is {report.verdict}. {report.reason or 'It is not a full log.'}"
    if not report.trusted:
        return "the referee didn't sign this log."
    if not log.opened or log.has_bot or not _is_as_paired(season, match, log.opened):
        return "its players, its dice or its terms are not those that the season paired it with."
    if not finished:
        return "it is over, and the season's log lacks its result." if report.result else None
    if log.last_hash != finished.log:
        return "it is not the log that the season recorded."
    if report.verdict == "verified" and report.result != finished.result.model_dump(exclude_unset=True):
        return "the season recorded another result than this log's."
    return None


def _is_as_paired(season: Season, match: SeasonMatch, opened: Opened) -> bool:
    hosting, setup, terms = opened.hosting, opened.setup, season.opened
    return bool(
        hosting
        and (hosting.season, hosting.names) == (season.place_of(match.round), match.paired.names)
        and (opened.game, hosting.watchers, hosting.local) == (terms.game, terms.watchers, False)
        and commitment(bytes.fromhex(opened.secret)) == match.paired.commitment
        and terms.options.items() <= options_of(setup).items()  # a later release may add an option
        and not (opened.edits or opened.seeded)
        and all(each is None for each in (setup.position, setup.rolls, setup.world))
    )


def _receipt_fault(season: Season, claim: Claim) -> str | None:
    place = claim.place
    if not isinstance(place, dict) or place.get("id") != season.opened.season:
        return f"the season lacks it. Its terms name {'another' if place else 'no'} season."
    if isinstance(n := place.get("n"), int) and n > season.version:
        return f"it was paired at n={n} of the season's log, which stops at n={season.version}. {_NEWER}"
    if not (match := season.matches.get(claim.match)):
        return "the referee paired it in this season, and the season's log leaves it out."
    if place != season.place_of(match.round).model_dump():
        return "the referee signed another history of the season, up to this match's round."
    if claim.commitment != match.paired.commitment or not claim.names.items() <= match.paired.names.items():
        return "the season's log pairs it with other players or other dice."
    if claim.result is None:
        return None
    if not match.finished:
        return f"it is over, and the season's log lacks its result. {_NEWER}"
    if claim.result != match.finished.result.model_dump(exclude_unset=True):
        return "the referee signed another result than the season's log has."
    if claim.last_hash not in (None, match.finished.log):
        return "the referee signed another log of it than the season recorded."
    return None
