"""Takes a backup of a database and of the home folder, while servers go on writing."""

from datetime import UTC, datetime
from pathlib import Path

from tactics.application.backup import archive
from tactics.application.erasure.erased_names import ERASED_NAMES
from tactics.application.installation.files import atomic_write, describe_os_error
from tactics.application.installation.home import home
from tactics.application.installation.keys import Key, retired_keys, trusted_keys
from tactics.application.storage import table_copy
from tactics.application.storage.store import Store, database_address, is_postgres
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput

KEY, RETIRED = "referee.key", "retired.pub"
_KEPT = (KEY, RETIRED, ERASED_NAMES, "tables/*/*.json", "bots/*.json")


def back_up(db: str | None, out: Path, *, force: bool = False) -> Json:
    address = database_address(db)
    if not (is_postgres(address) or Path(address).expanduser().exists()):
        raise BadInput(f"There is no database {address}. Check --db and TACTICS_HOME.")
    if out.is_file() and not force:
        raise BadInput(f"{out} exists. Choose another file, or replace it with --force.")
    if out.is_file() and not archive.is_packed(out):
        raise BadInput(f"{out} is not a backup, so it is not replaced. Choose another file.")
    with Store(db) as store:
        if (served := table_copy.last_key(store.database)) and served not in trusted_keys([]):
            raise BadInput(
                f"{store.database.place} is served under a key that {home()} lacks, so the backup "
                "couldn't be served again. Take it with the server's TACTICS_HOME."
            )
        keys = {"key": Key.local().public, "retired": retired_keys()}
        taken = write_backup(store, out)
    return {"backup": str(out), "taken": taken, "bytes": out.stat().st_size} | keys


def write_backup(store: Store, out: Path) -> str:
    """Gives the time at which it was taken."""
    header = archive.Header(f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}", home_files())
    with atomic_write(out, private=True) as file:
        archive.write(file, header, table_copy.read_pages(store.database))
    return header.taken


def home_files() -> dict[str, bytes]:
    paths = sorted(path for pattern in _KEPT for path in home().glob(pattern))
    try:
        return {path.relative_to(home()).as_posix(): path.read_bytes() for path in paths}
    except OSError as error:
        raise BadInput(f"Can't read {error.filename}: {describe_os_error(error)}.") from None
