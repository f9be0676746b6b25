"""The ledger of approved changes to a folder of game data.

It stores the first tables, and each change with its old and new values. From those it rebuilds the tables
of any earlier log. An edit that it lacks would make logs of the previous tables unverifiable.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tactics.application.installation.files import atomic_write
from tactics.domain.base_model import Digest, Model, parse
from tactics.domain.canonical_json import Json, canonical, digest
from tactics.domain.errors import BadInput, quoted
from tactics.projections.json_patch import difference, patched


class TablesVersion(NamedTuple):
    raw: Json
    digest: str


class Change(Model):
    path: str
    before: Any = None
    after: Any = None


class Entry(Model):
    about: str
    digest: Digest
    """The digest of the tables after this entry."""
    changes: list[Change]


class Entries(Model):
    entries: list[Entry]


class Ledger:
    def __init__(self, folder: Path) -> None:
        self.path = folder.parent / "ledger" / f"{folder.name}.json"
        self._first = self.path.with_suffix(".first.json.gz")

    @property
    def exists(self) -> bool:
        return self._first.exists()

    def digests(self) -> set[str]:
        return {version.digest for version in self.versions()}

    def entries(self) -> list[Json]:
        entries: list[Json] = _read(self.path) if self.path.exists() else []
        parse(Entries, {"entries": entries}, f"{self.path} is damaged")
        return entries

    def versions(self) -> Iterator[TablesVersion]:
        """Every approved state of the tables, oldest first. Refuses an entry that has been rewritten."""
        if not self.exists:
            return
        raw = _read(self._first)
        yield TablesVersion(raw, digest(raw))
        for entry in self.entries():
            raw = patched(raw, [_step(change) for change in entry["changes"]])
            if digest(raw) != entry["digest"]:
                raise BadInput(
                    f"{self.path} is damaged: the entry {quoted(entry['about'])} no longer gives the tables "
                    "that were approved. Restore the file, and record any change as a new entry."
                )
            yield TablesVersion(raw, entry["digest"])

    def unapproved(self, live: Json) -> list[Json]:
        """Lists how `live` differs from the last approved tables, with old and new values."""
        from jsonpointer import resolve_pointer

        approved = [{}, *(version.raw for version in self.versions())][-1]
        changes = []
        for step in difference(approved, live):
            path = step["path"]
            if path.endswith("/-"):
                path = f"{path[:-1]}{len(resolve_pointer(approved, path[:-2]))}"
            before = {} if step["op"] == "add" else {"before": resolve_pointer(approved, path)}
            changes.append({"path": path, **before, **({"after": step["value"]} if "value" in step else {})})
            approved = patched(approved, [step])
        return changes

    def approve(self, live: Json, about: str) -> list[Json]:
        """Writes an entry for what has changed, if anything has. A new ledger begins at `live`."""
        if not self.exists:
            with atomic_write(self._first) as file:
                file.write(gzip.compress(canonical(live), mtime=0))
        changes = self.unapproved(live)
        entries = self.entries()
        if changes:
            entries.append({"about": about, "digest": digest(live), "changes": changes})
        if changes or not self.path.exists():
            with atomic_write(self.path) as file:
                file.write(_readable(entries).encode())
        return changes


def _read(path: Path) -> Any:
    try:
        content = path.read_bytes()
        return json.loads(gzip.decompress(content) if path.suffix == ".gz" else content)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise BadInput(f"{path} is damaged: {error}. Restore the file.") from None


def _step(change: Json) -> Json:
    op = "remove" if "after" not in change else "replace" if "before" in change else "add"
    return {"op": op, "path": change["path"], "value": change.get("after")}


def _readable(entries: list[Json]) -> str:
    """Formats JSON with one line per change, so that diffs are easy to review."""
    blocks = []
    for entry in entries:
        changes = ",\n".join(f"    {json.dumps(change)}" for change in entry["changes"])
        heading = f'"about": {json.dumps(entry["about"])},\n   "digest": "{entry["digest"]}"'
        blocks.append(f'  {{{heading},\n   "changes": [\n{changes}\n  ]}}')
    return "[\n" + ",\n".join(blocks) + "\n]\n" if blocks else "[]\n"
