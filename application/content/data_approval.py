"""Checks edited game data, and records approved edits in the ledger."""

from contextlib import suppress
from pathlib import Path
from typing import cast

from tactics.application.content import unapproved_tables
from tactics.application.content.data_faults import every_fault
from tactics.application.content.registry import GAMES, BrokenGame
from tactics.application.content.tables import (
    data_folder_name,
    data_folders,
    edited_folder,
    export_data,
    ledger,
    read_edits,
    released,
    tables,
)
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, one_of


def chosen_folders(game: str | None, folder: Path | None = None) -> dict[str, str]:
    """As `data_folders`, or only that of `game`. It warns of each game that is left out as broken."""
    if game is not None:
        game = one_of("game", game, GAMES)
        return {data_folder_name(game): game}
    for name in GAMES:
        if fault := GAMES.fault(name):
            GAMES.warn(name, BrokenGame(fault))
    return data_folders(folder)


def export_all(folder: Path, game: str | None = None) -> list[Path]:
    files = []
    for each in _sound(chosen_folders(game), is_named=game is not None).values():
        files += export_data(each, folder)
    return files


def check_data(folder: Path | None, game: str | None = None) -> dict[str, Json]:
    """Validates a folder and lists its edits. Without one, checks the released data against its ledger.

    Data that can't be used has `errors`, and the first of them as its `error`.
    """
    found: dict[str, Json] = {}
    for name, each in chosen_folders(game, folder).items():
        try:
            found[name] = _check(name, each, folder)
        except BadInput as error:
            errors = _every_fault(each, folder, error)
            found[name] = {"error": errors[0], "errors": errors}
    return found


def approve_data(about: str, game: str | None = None) -> dict[str, list[Json]]:
    """Returns the changes recorded for each data folder. Records nothing unless all of ours are valid."""
    if not about.strip():
        raise BadInput("Say what changed, as in: tactics data approve 'what changed, and why'")
    folders = _sound(chosen_folders(game), is_named=game is not None)
    return {name: _approve(each, about, is_named=game is not None) for name, each in folders.items()}


def _sound(folders: dict[str, str], *, is_named: bool) -> dict[str, str]:
    """Leaves out, with a warning, an outside game whose data can't be used."""
    sound = {}
    for name, game in folders.items():
        try:
            tables(game, [])
            ledger(game).digests()
            sound[name] = game
        except BadInput as error:
            if is_named or not GAMES.package(game):
                raise
            GAMES.warn(game, error)
    return sound


def _check(name: str, game: str, folder: Path | None) -> Json:
    edits = read_edits(game, folder) if folder else []
    warnings = GAMES[game].debug_tools().data_warnings(tables(game, edits))
    is_recorded = ledger(game).exists or not GAMES.package(game)
    if not folder and is_recorded and (changes := ledger(game).unapproved(released(game).raw)):
        raise BadInput(
            f"The {name} data has {len(changes)} change(s) that its ledger lacks, the first at "
            f"{changes[0]['path']}. Record them with: tactics data approve 'what changed, and why'"
        )
    return {"tables": released(game).digest, "edits": edits, "warnings": warnings}


def _every_fault(game: str, folder: Path | None, first: BadInput) -> list[str]:
    with suppress(BadInput):  # the fault is not in the files' contents, or nothing sound can stand in
        if folder:
            faults = every_fault(game, edited_folder(game, folder), released(game).raw)
        else:
            approved = [version.raw for version in ledger(game).versions()] or [{}]
            faults = every_fault(game, cast("Path", GAMES[game].data_folder), approved[-1])
        if len(faults) > 1:
            return faults
    return [str(first)]


def _approve(game: str, about: str, *, is_named: bool) -> list[Json]:
    """First records the other tables that matches were played with, so that their logs verify anywhere."""
    book, today, changes = ledger(game), released(game), []
    if GAMES.package(game):
        known = {*book.digests(), today.digest}
        played = [each for each in unapproved_tables.kept(game) if each.digest not in known]
        if not (book.exists or played or is_named):
            return []  # nothing shows that its data changed, and the package may be somebody else's
        for version in played:
            changes += book.approve(version.raw, f"Played before: {about}")
    return changes + book.approve(today.raw, about)
