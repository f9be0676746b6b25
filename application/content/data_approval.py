"""Checks edited game data, and records approved edits in the ledger."""

from pathlib import Path

from tactics.application.content.tables import data_folders, ledger, read_edits, released, tables
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput


def check_data(folder: Path | None) -> dict[str, Json]:
    """Validates a folder and lists its edits. Without one, checks the released data against its ledger."""
    found = {}
    for name, game in data_folders(folder).items():
        edits = read_edits(game, folder) if folder else []
        tables(game, edits)
        if not folder and (changes := ledger(game).unapproved(released(game).raw)):
            raise BadInput(
                f"The {name} data has {len(changes)} change(s) that its ledger lacks, the first at "
                f"{changes[0]['path']}. Record them with: tactics data approve 'what changed, and why'"
            )
        found[name] = {"tables": released(game).digest, "edits": edits}
    return found


def approve_data(about: str) -> dict[str, list[Json]]:
    """Returns the changes recorded for each data folder. Records nothing unless all of them are valid."""
    if not about.strip():
        raise BadInput("Say what changed, as in: tactics data approve 'what changed, and why'")
    for game in (games := data_folders()).values():
        tables(game, [])
    return {name: ledger(game).approve(released(game).raw, about) for name, game in games.items()}
