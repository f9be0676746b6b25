"""Erases a name from this installation's incident files."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from tactics.application.erasure.logs import LogEraser, name_in, seat_hashes
from tactics.application.erasure.name_search import NameSearch
from tactics.application.erasure.stored_json import parsed_object
from tactics.application.installation.files import atomic_write, describe_os_error
from tactics.application.logs.incidents import incident_folder, read_incident
from tactics.application.logs.writing import ascii_json
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput


def names() -> Iterator[str]:
    for _, text in _files():
        yield from filter(None, map(name_in, _log(_parsed(text))))


def erase(search: NameSearch, *, dry_run: bool) -> Iterator[Path]:
    for path, text in _files():
        if (erased := _erased(text, search)) != text:
            if not dry_run:
                with atomic_write(path, private=True) as file:
                    file.write(erased)
            yield path


def _erased(text: bytes, search: NameSearch) -> bytes:
    if not (log := _log(incident := _parsed(text))):
        return search.erased_from_damaged(text) or text
    eraser = LogEraser(search, str(log[0].get("game")), log, {})
    lines = [*map(eraser.without_name, log)]
    if eraser.erases_text and (numbers := [n for n, line in enumerate(log) if eraser.has_text(line)]):
        for n, hashes in seat_hashes(log, numbers).items():
            lines[n] = eraser.without_text(str(log[n - 1].get("hash")) if n else "", log[n], hashes)
    erased = incident | {"log": lines}
    if not eraser.is_game_word:
        erased |= {
            key: search.erased_from_json(incident[key]) for key in incident.keys() & {"action", "error"}
        }
    return text if erased == incident else ascii_json(erased)


def _parsed(text: bytes) -> Json:
    """Empty if it is damaged. `read_incident` takes a file that was saved again, but none past its limits."""
    with suppress(BadInput):
        return parsed_object(text) or read_incident(BytesIO(text)) or {}
    return {}


def _log(incident: Json) -> list[Json]:
    log = incident.get("log")
    return log if isinstance(log, list) and all(isinstance(line, dict) for line in log) else []


def _files() -> Iterator[tuple[Path, bytes]]:
    for path in sorted(filter(Path.is_file, incident_folder().glob("*"))):
        try:
            yield path, path.read_bytes()
        except OSError as error:
            raise BadInput(f"Can't read {path}: {describe_os_error(error)}.") from None
