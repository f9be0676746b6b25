"""The ledger of approved changes to a folder of game data.

It keeps the first tables frozen, and each change with its values before and after. From those it rebuilds
the tables of any earlier log, and it tells an approved edit from one that would strand those logs.
"""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tactics.domain.canonical import Json, canonical, digest
from tactics.files import written
from tactics.projections.patches import difference, patched


class Edition(NamedTuple):
    raw: Json
    digest: str


class Ledger:
    def __init__(self, folder: Path) -> None:
        self.path = folder.parent / "ledger" / f"{folder.name}.json"
        self._first = self.path.with_suffix(".first.json.gz")

    def entries(self) -> list[Json]:
        entries: list[Json] = json.loads(self.path.read_bytes()) if self.path.exists() else []
        return entries

    def editions(self) -> Iterator[Edition]:
        """Every approved state of the tables, oldest first. The digests are worked out, never trusted."""
        if not self._first.exists():
            return
        raw = json.loads(gzip.decompress(self._first.read_bytes()))
        yield Edition(raw, digest(raw))
        for entry in self.entries():
            raw = patched(raw, [_step(change) for change in entry["changes"]])
            yield Edition(raw, digest(raw))

    def unapproved(self, live: Json) -> list[Json]:
        """How `live` differs from the last approved tables, each place with its value before and after."""
        from jsonpointer import resolve_pointer

        approved = [{}, *(edition.raw for edition in self.editions())][-1]
        changes = []
        for step in list(difference(approved, live)):
            path = step["path"]
            if path.endswith("/-"):
                path = f"{path[:-1]}{len(resolve_pointer(approved, path[:-2]))}"
            before = {} if step["op"] == "add" else {"before": resolve_pointer(approved, path)}
            changes.append({"path": path, **before, **({"after": step["value"]} if "value" in step else {})})
            approved = patched(approved, [step])
        return changes

    def approve(self, live: Json, about: str) -> list[Json]:
        """Writes an entry for what has changed, if anything has. A new ledger begins at `live`."""
        if not self._first.exists():
            with written(self._first) as file:
                file.write(gzip.compress(canonical(live), mtime=0))
        changes = self.unapproved(live)
        entries = self.entries() + [{"about": about, "digest": digest(live), "changes": changes}] * bool(
            changes
        )
        with written(self.path) as file:
            file.write(_readable(entries).encode())
        return changes


def _step(change: Json) -> Json:
    op = "remove" if "after" not in change else "replace" if "before" in change else "add"
    return {"op": op, "path": change["path"], "value": change.get("after")}


def _readable(entries: list[Json]) -> str:
    """JSON with a line for each change, so that a review shows just what an entry does."""
    blocks = []
    for entry in entries:
        changes = ",\n".join(f"    {json.dumps(change)}" for change in entry["changes"])
        heading = f'"about": {json.dumps(entry["about"])},\n   "digest": "{entry["digest"]}"'
        blocks.append(f'  {{{heading},\n   "changes": [\n{changes}\n  ]}}')
    return "[\n" + ",\n".join(blocks) + "\n]\n" if blocks else "[]\n"
