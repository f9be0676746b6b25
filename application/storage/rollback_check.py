"""Notices a database that was put back by other means than `tactics restore`.

A server counts up a checkpoint in the database, and then copies it to a file in its home folder. So a
database that is behind that file has lost writes.
"""

from contextlib import suppress
from pathlib import Path

from tactics.application.installation.home import home
from tactics.application.storage import hold_queries
from tactics.application.storage.statements import Statement, batched
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import digest


def write_checkpoint(store: Store) -> None:
    store.database.run(("UPDATE checkpoint SET count = count + 1", ()))
    text, path = f"{_stored(store):020}", _path(store.database.place)
    with suppress(OSError):  # a read-only home folder still serves
        path.parent.mkdir(exist_ok=True)
        path.touch()
        with path.open("r+") as file:  # one short write in place, so that no reader finds it empty
            file.write(text)


def hold_if_rolled_back(store: Store) -> bool:
    """Call it before a server writes anything."""
    noted = _noted(store.database.place)  # first, since another server may count on meanwhile
    if is_behind := _stored(store) < noted:
        store.database.transact_all(batched([each]) for each in after_rollback(store.database.place))
    return is_behind


def after_rollback(place: str) -> list[Statement]:
    """To be run in order, in one transaction."""
    level = "UPDATE checkpoint SET count = $1 WHERE count < $1", [_noted(place)]
    return [*hold_queries.hold_everything(), level]


def _stored(store: Store) -> int:
    return int(store.database.select("SELECT count FROM checkpoint")[0][0])


def _noted(place: str) -> int:
    with suppress(OSError, ValueError):
        return int(_path(place).read_text())
    return 0


def _path(place: str) -> Path:
    return home() / "checkpoints" / digest(place)[:16]
