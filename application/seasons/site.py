"""Exports a season as a static site."""

import io
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import cast

from tactics.application.debugging.viewer import write_viewer
from tactics.application.installation.files import atomic_write
from tactics.application.installation.home import home
from tactics.application.installation.keys import Key, handovers, retired_keys, trusted_keys
from tactics.application.logs.reading import read_log
from tactics.application.logs.safe_text import write_csv
from tactics.application.logs.writing import ascii_json, write_log
from tactics.application.matches.blocking_runtime import Runtime, run_blocking
from tactics.application.matches.exporting import signed_lines
from tactics.application.matches.service import MatchService
from tactics.application.seasons.page import log_path, replay_path, site_page
from tactics.application.seasons.stored import check_not_held
from tactics.application.storage.store import Store
from tactics.application.verification.checker import write_checker
from tactics.application.verification.replay import TrustPolicy, check_file, open_replay
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, Refusal
from tactics.domain.events import Event
from tactics.domain.seasons.events import SEASON_EVENTS
from tactics.domain.seasons.season import Season
from tactics.projections.replay_report import BadLog
from tactics.projections.seasons.season_log import season_seal
from tactics.projections.seasons.standings import COLUMNS, summary
from tactics.web import WEB_ROOT

SEASON_LOG = "season.jsonl"
CHECKER = "checker.html"
_LINKS = {
    SEASON_LOG: "The season's signed log, to check with the command: tactics season verify",
    CHECKER: "Check it in this browser: download the season's folder, and drop it there with your receipts",
    "referee.pub": "The referee's public keys, to compare with the one that you were given",
    "standings.csv": "The standings, for a spreadsheet",
}


def export_site(store: Store, season: Season, folder: Path) -> None:
    """A season's files only grow in number, so a later export rewrites them all and deletes nothing."""
    check_not_held(store, season.id)
    key, lines = Key.local(), season_lines(store, season)
    files = _small_files(season, key)
    _check_folder(folder, season, lines, files)
    write_log(folder / SEASON_LOG, [*lines, key.sign(season_seal(season, handovers()), seat_log=False)])
    for match in season.finished:
        service, log = MatchService(match, Runtime(store), is_online=True), folder / log_path(match)
        write_log(log, run_blocking(signed_lines(service, None, key)))
        write_viewer(folder / replay_path(match), open_replay(log), {key.public})
    write_checker(folder / CHECKER)
    for name, content in files.items():
        with atomic_write(folder / name) as file:
            file.write(content)


def season_lines(store: Store, season: Season) -> list[Json]:
    """Its stored events, as the lines of its log."""
    events = store.repository_of(SEASON_EVENTS).event_store.get(season.id, lte=season.version)
    return [event.line() for event in cast("Iterator[Event]", events)]


def standings_csv(standings: list[Json]) -> str:
    text = io.StringIO()
    write_csv(text, COLUMNS, ([row[key] for key in COLUMNS] for row in standings))
    return text.getvalue()


def _small_files(season: Season, key: Key) -> dict[str, bytes]:
    shown = summary(season)
    return {
        "season.css": (WEB_ROOT / "season/season.css").read_bytes(),
        "icon.svg": (WEB_ROOT / "icon.svg").read_bytes(),
        "referee.pub": "".join(f"{each}\n" for each in [*retired_keys(), key.public]).encode(),
        "standings.json": ascii_json(shown["standings"]) + b"\n",
        # Without the byte-order mark, a spreadsheet would guess at the encoding.
        "standings.csv": standings_csv(shown["standings"]).encode("utf-8-sig"),
        "index.html": site_page(shown, _LINKS),
    }


def _check_folder(folder: Path, season: Season, lines: list[Json], files: dict[str, bytes]) -> None:
    """Refuses to replace anything but an earlier export of this season."""
    if home().resolve().is_relative_to(folder.resolve()):
        raise BadInput(
            f"{folder} holds the referee's private key, which must not be published. Choose another."
        )
    present = (folder / name for name in (SEASON_LOG, CHECKER, *files) if (folder / name).exists())
    if not (taken := [file for file in present if not _holds(file, files.get(file.name))]):
        return
    earlier: list[Json] = []
    with suppress(BadLog):
        earlier.extend(read_log(folder / SEASON_LOG))
    if not earlier or earlier[0].get("season") != season.opened.season:
        raise BadInput(f"{taken[0]} is not from an export of this season. Choose another folder, or move it.")
    is_ours = check_file(folder / SEASON_LOG, TrustPolicy(trusted_keys([]), required=True))[0].report.ok
    published = [line.get("hash") for line in earlier[:-1]]
    if is_ours and published != [line["hash"] for line in lines[: len(published)]]:
        lacks = f"{folder / SEASON_LOG} has lines that the database lacks, as after a restore"
        if season.restores and published[: len(lines)] != [line["hash"] for line in lines]:
            raise Refusal("second_history", f"{lacks}. Keep it as evidence, and export to a new folder.")
        raise Refusal("second_history", f"{lacks}. To export now would sign a second history of the season.")


def _holds(file: Path, content: bytes | None) -> bool:
    try:
        return file.read_bytes() == content
    except OSError:
        return False
