"""Puts a backup back. Whatever it replaces is kept, and every unfinished match and season is held."""

import secrets
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from tactics.application.backup import archive
from tactics.application.backup.taking import KEY, RETIRED, home_files, write_backup
from tactics.application.erasure import forget
from tactics.application.erasure.erased_names import ERASED_NAMES, ErasedNames
from tactics.application.installation.files import atomic_write, describe_os_error
from tactics.application.installation.home import home
from tactics.application.installation.keys import public_key_in
from tactics.application.storage import clock_and_outages, hold_queries, season_queries, table_copy
from tactics.application.storage.errors import StoreError
from tactics.application.storage.rollback_check import after_rollback
from tactics.application.storage.sqlite import is_open_elsewhere
from tactics.application.storage.store import Store, database_address, is_postgres
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput

_SIDE_FILES = ("-wal", "-shm", "-journal")


def restore(backup: Path, db: str | None, *, force: bool = False) -> Json:
    header, address, present = archive.check(backup), database_address(db), home_files()
    if strays := [
        name for name in header.files if not (home() / name).resolve().is_relative_to(home().resolve())
    ]:
        raise BadInput(f"{backup} would write {strays[0]}, which is outside {home()}.")
    target = _Postgres(address) if is_postgres(address) else _SQLite(address)
    if target.is_in_use():
        raise BadInput(f"{target.place} is in use. Stop every server and command that has it open.")
    has_data, files = target.has_data(), _files_to_write(header.files, present)
    replaced = [name for name in (KEY, RETIRED) if name in files and name in present]
    if not force and (has_data or replaced):
        found = f"{target.place} holds data" if has_data else f"{home()} has another key"
        raise BadInput(f"{found}. To replace it, add --force. What is replaced is kept beside it.")
    suffix = f".replaced-{datetime.now(UTC):%Y%m%dT%H%M%S}-{secrets.token_hex(2)}"
    try:
        kept = target.replace(backup, suffix, has_data=has_data)
    except OSError as error:
        raise BadInput(f"Can't replace {target.place}: {describe_os_error(error)}.") from None
    for name, content in [*((name + suffix, present[name]) for name in replaced), *files.items()]:
        with atomic_write(home() / name, private=True, key_file=True) as file:
            file.write(content)
    with Store(address) as store:
        since = ErasedNames(present.get(ERASED_NAMES, b""), without=header.files.get(ERASED_NAMES, b""))
        erased = [name for name in forget.known_names(store) if name in since] if since else []
        forget.forget_again(store, erased)
        seasons = filter(
            None, (season_queries.load(store, each) for each in hold_queries.held_seasons(store))
        )
        return {
            "database": target.place,
            "taken": header.taken,
            "held": hold_queries.held_matches(store),
            "held_seasons": [season.opened.name for season in seasons],
            "kept": [*map(str, kept), *(str(home() / (name + suffix)) for name in replaced)],
            "has_newer_key": _is_newer(present, header.files),
            "erased_again": len(erased),
        }


def _files_to_write(saved: Mapping[str, bytes], present: Mapping[str, bytes]) -> dict[str, bytes]:
    files = {name: content for name, content in saved.items() if present.get(name) != content}
    if _is_newer(present, saved):  # the old key may have been retired because it was stolen
        files = {name: content for name, content in files.items() if name not in (KEY, RETIRED)}
    if ERASED_NAMES in files:
        entries = {*files[ERASED_NAMES].splitlines(), *present.get(ERASED_NAMES, b"").splitlines()}
        files[ERASED_NAMES] = b"".join(entry + b"\n" for entry in sorted(entries))
    return files


def _is_newer(present: Mapping[str, bytes], saved: Mapping[str, bytes]) -> bool:
    """Whether the home folder's key has taken over from the backup's."""
    old, new = (public_key_in(files.get(KEY, b"").decode(errors="replace")) for files in (saved, present))
    return bool(old and new and old != new and f"{old} # handed over".encode() in present.get(RETIRED, b""))


class _SQLite:
    def __init__(self, address: str) -> None:
        if "://" in address:
            raise BadInput("The database must be the path of a SQLite file, or a postgresql:// URL.")
        self._path = Path(address).expanduser().resolve()
        self.place = str(self._path)
        if self._path.is_dir():
            raise BadInput(f"{self.place} is a folder. Give the database's file.")

    def is_in_use(self) -> bool:
        return is_open_elsewhere(self._path)

    def has_data(self) -> bool:
        if not self._path.exists():
            return False
        try:
            with Store(self._path) as store:
                return table_copy.has_events(store.database)
        except (StoreError, BadInput):
            return True

    def replace(self, backup: Path, suffix: str, *, has_data: bool) -> list[Path]:
        """Builds a new file, since the old one may be too damaged to open."""
        new, kept = self._path.with_name(f".{secrets.token_hex(8)}.part"), Path(self.place + suffix)
        try:
            with Store(new) as store:
                table_copy.replace_all(store.database, archive.read_pages(backup), after_rollback(self.place))
            if self.is_in_use():
                raise BadInput(f"{self.place} was opened meanwhile, so nothing was changed.")
            for ending in *_SIDE_FILES, "":  # a write-ahead log belongs with its own file, and ruins another
                if (old := Path(self.place + ending)).exists() and (has_data or ending):
                    old.rename(f"{kept}{ending}")
            new.replace(self._path)
        finally:
            for ending in "", *_SIDE_FILES:
                Path(f"{new}{ending}").unlink(missing_ok=True)
        return [kept] if has_data else []


class _Postgres:
    def __init__(self, address: str) -> None:
        self._address = address
        with Store(address) as store:
            self.place = store.database.place

    def is_in_use(self) -> bool:
        """Listens for a server's heartbeat."""
        with Store(self._address) as store:
            if not clock_and_outages.has_heartbeat(store):
                return False
            before = clock_and_outages.last_beat(store)
            time.sleep(clock_and_outages.STALL / 1000)
            return clock_and_outages.last_beat(store) != before

    def has_data(self) -> bool:
        with Store(self._address) as store:
            return table_copy.has_events(store.database)

    def replace(self, backup: Path, suffix: str, *, has_data: bool) -> list[Path]:
        kept = [home() / f"postgres{suffix}.backup"] if has_data else []
        with Store(self._address) as store:
            for path in kept:
                write_backup(store, path)
            table_copy.replace_all(store.database, archive.read_pages(backup), after_rollback(self.place))
        return kept
