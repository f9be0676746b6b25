"""Copies of the tables that an outside game was played with before its ledger held them.

An author edits the data long before thinking of a ledger. With these copies the earlier logs and stored
matches still open on this machine, and `tactics data approve` can put their tables in the ledger.
"""

from contextlib import suppress
from pathlib import Path

import orjson

from tactics.application.content.data_ledger import TablesVersion
from tactics.application.installation.files import atomic_write
from tactics.application.installation.home import home
from tactics.domain.canonical_json import canonical, digest


def keep(game: str, version: TablesVersion) -> None:
    if not (path := _folder(game) / f"{version.digest}.json").exists():
        with atomic_write(path) as file:
            file.write(canonical(version.raw))


def kept(game: str) -> list[TablesVersion]:
    """Oldest first. A copy is known by the digest of its content, so a damaged one matches no log."""
    versions = []
    for path in sorted(_folder(game).glob("*.json"), key=lambda path: path.stat().st_mtime_ns):
        with suppress(OSError, ValueError):
            if digest(raw := orjson.loads(path.read_bytes())) == path.stem:
                versions.append(TablesVersion(raw, path.stem))
    return versions


def _folder(game: str) -> Path:
    return home() / "tables" / game
