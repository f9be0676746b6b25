"""Prints a season: its terms, standings, pairings and links, and what `season verify` found."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from tactics.application.seasons.verification import Verification
from tactics.cli.output import echo, echo_csv, echo_table
from tactics.domain.canonical_json import Json
from tactics.domain.errors import quoted
from tactics.domain.seasons.season import Season
from tactics.projections.seasons import wording
from tactics.projections.seasons.standings import heading, match_summary

_LINK_COLUMNS = "round", "match", "seat", "player", "opponent", "link", "deadline"
_LOST_LINK = (
    "A link that an earlier key or `operator reinvite` made still works, but can't be shown again. "
    "--renew replaces an earlier key's, if it is unused."
)


def echo_heading(about: Json) -> None:
    echo((about["name"], "bold"), f": {wording.progress(about)}")


def echo_new(season: Season, names: Sequence[str]) -> None:
    opened = season.opened
    echo_heading(heading(season))
    echo(f"Players: {'; '.join(names)}")
    echo(f"Options: {', '.join(f'{key}={quoted(value)}' for key, value in opened.options.items())}")
    echo((f"Next: tactics season pair {quoted(opened.name, 200)} --url URL", "dim"))


def echo_standings(summary: Json) -> None:
    echo_heading(summary)
    headings, *rows = wording.standings_table(summary["standings"])
    echo_table(headings, rows)
    echo((wording.scoring(summary), "dim"))
    for pairing in summary["pairings"]:
        for match in filter(wording.corrections, pairing["matches"]):
            echo_match(match)


def echo_pairings(summary: Json) -> None:
    echo_heading(summary)
    for pairing in summary["pairings"]:
        echo((f"Round {pairing['round']}", "bold"), f". {wording.deadline(pairing)}")
        for match in pairing["matches"]:
            echo_match(match)
        for text in wording.unplayed(pairing):
            echo(text)


def echo_match(match: Json) -> None:
    echo((match["match"][:8], "bold"), f"  {wording.opponents(match)}: {wording.own_result(match)}.")
    for text in wording.corrections(match):
        echo(" " * 10, text)


def echo_links(matches: Sequence[Json]) -> None:
    for match in matches:
        echo("Match ", (match["match"], "bold"))
        for seat, link in match["links"].items():
            echo(f"  {wording.shown(match['names'][seat])} ({seat}): {link or 'no link'}")


def echo_links_csv(matches: Sequence[Json]) -> None:
    """A row for each player who has a match, as a mail merge needs."""

    def rows(match: Json) -> Iterator[list[object]]:
        names, seats = match["names"], list(match["names"])
        for seat, other in seats, seats[::-1]:
            own = [seat, names[seat], names[other], match["links"][seat]]
            yield [match["round"], match["match"], *own, match["deadline"]]

    echo_csv(_LINK_COLUMNS, (row for match in matches for row in rows(match)))


def echo_round_notes(season: Season, pairing: Json, server: str, *, error: bool) -> None:
    """What an organiser passes on with the links."""
    title = f"Round {pairing['round']} of {season.opened.rounds}"
    echo((title, "bold"), f". {wording.deadline(pairing)}", error=error)
    for text in wording.unplayed(pairing):
        echo(text, error=error)
    echo(f"Standings: {server}/seasons/{quote(season.opened.name, safe='')}", error=error)
    if not all(link for match in pairing["matches"] for link in match["links"].values()):
        echo(_LOST_LINK, error=True)


def echo_verification(checked: Verification, folder: Path) -> None:
    verdict, indent = checked.verdict, " " * 12
    echo((f"{verdict:<11} ", "bold green" if verdict == "verified" else "bold red"), str(folder))
    if season := checked.season:
        echo(indent, f"{season.opened.name}: {wording.progress(heading(season))}")
        echo(indent, f"Signed by a trusted key: {str(checked.signer)[:16]}.")
        echo(indent, f"Finished matches: {len(season.finished)}. Receipts that agree: {checked.receipts}.")
        for match in (match_summary(season, season.matches[each]) for each in season.unfinished):
            state = "is decided, but not finished" if match["counts_as"] else "is not finished"
            echo(indent, f"Match {match['match']} ({wording.opponents(match)}) {state}.")
    for problem in checked.problems:
        echo((f"{problem.kind:<11} ", "bold red"), problem.message)
