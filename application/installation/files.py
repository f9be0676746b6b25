"""Reading small text files as people save them, and writing files whole or not at all."""

import io
import json
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from pathlib import Path
from typing import BinaryIO

from tactics.domain.canonical_json import LARGEST, Json, plain
from tactics.domain.errors import BadInput, quoted

StrPath = str | os.PathLike[str]

LARGEST_TEXT = 2**20

_MOST_KEY_STEPS = 10**7
_KEY_NAMES = {"referee.key", "retired.pub"}
_KEY_START = re.compile(rb'ed25519-private |\{"secret":')
"""The referee's, and a player's."""
_SQLITE = b"SQLite format 3\0"
_SIDE_FILE = r"-(wal|shm|journal)$"


def describe_os_error(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_TEXT + 1)
    except OSError as error:
        raise BadInput(f"Can't read {path}: {describe_os_error(error)}.") from None
    if len(content) > LARGEST_TEXT:
        raise BadInput(f"{path} is larger than the limit of {LARGEST_TEXT:,} bytes.")
    # An accent in a comment may be in any encoding.
    return io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content), errors="replace").read()


def read_toml(path: Path) -> Json:
    """Fractions come back as decimal strings, the form that they have in a log."""
    import tomllib

    text = _unfenced(read_text(path)) + "\n"  # so that a fault in the last line has a line number too
    _check_dots(path, text)
    try:
        loaded = tomllib.loads(text, parse_float=lambda digits: str(Decimal(digits)))
        _check_values(path, "", loaded)
        table: Json = plain(loaded)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path} is not valid TOML: {error}.{_faulty_setting(text, str(error))}") from None
    except (TypeError, ValueError, ArithmeticError, RecursionError):
        raise BadInput(f"{path} holds a number beyond 2^53, or is nested too deeply.") from None
    return table


def _unfenced(text: str) -> str:
    """As pasted from Markdown. The lines keep their numbers."""
    fenced = re.match(r"(\s*)```.*(\n(?s:.*?))^```", text, re.MULTILINE)
    return fenced[1] + fenced[2] if fenced else text


def _check_dots(path: Path, text: str) -> None:
    """tomllib walks a dotted key from its start for each of its parts, and for each key under it."""
    dots = [line.count(".") for line in text.split("\n")]
    if max(dots) * (sum(dots) + len(dots)) > _MOST_KEY_STEPS:
        raise BadInput(f"{path}: line {dots.index(max(dots)) + 1} has too many dots, {max(dots):,}.")


def _check_values(path: Path, key: str, value: object) -> None:
    match value:
        case dict():
            for name, each in value.items():
                _check_values(path, f"{key}.{name}" if key else name, each)
        case list():
            for index, each in enumerate(value):
                _check_values(path, f"{key}[{index}]", each)
        case int() if abs(value) > LARGEST:
            raise BadInput(f"{path}: {key}: expected a number within 2^53, found {quoted(value)}.")
        case str() if "\N{REPLACEMENT CHARACTER}" in value:
            raise BadInput(f"{path}: {key}: {quoted(value)} is not in UTF-8. Save the file as UTF-8.")


def _faulty_setting(text: str, error: str) -> str:
    """tomllib names only a line's number, and a person looks for the key."""
    if number := re.search(r"at line (\d+)", error):
        line = text.split("\n")[int(number[1]) - 1].strip(" \t")
        if odd := re.search(r"[^\0-\x7f]", line.partition("#")[0]):
            from unicodedata import name

            return (
                f" That line is {quoted(line)}, which holds a {name(odd[0], 'strange character').lower()}: "
                "expected plain spaces, and text in straight quotes."
            )
        if "=" in line:
            return (
                f" That line is {quoted(line)}: expected a key once only, "
                "with a value such as 12, 1.5 or text in straight quotes."
            )
    return ""


@contextmanager
def atomic_write(
    path: Path, *, private: bool = False, replace: bool = True, key_file: bool = False
) -> Iterator[BinaryIO]:
    """Writes beside `path`, and moves the file into place only once it is complete and on disk.

    It never writes over a database, nor over a key unless the caller means to write a `key_file`.
    """
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            with path.open("wb") as file:
                yield file
            return
        if not key_file:
            check_replaceable(path)
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(8)}.part")
        mode = 0o600 if private else 0o666
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if replace:
                draft.replace(target)
            else:
                _link_unless_there(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"Can't write {path}: {describe_os_error(error)}.") from None


def check_replaceable(path: Path) -> None:
    """Goes by content as well as by name, so it knows a copy, and another home's files."""
    target = path.resolve()
    names = {each.name.lower() for each in (path, target, *target.parents) if not each.is_dir()}
    if any(re.sub(_SIDE_FILE, "", name) == "matches.db" for name in names) or _is_database(target):
        kind = "a database, or a part of one"
    elif names & _KEY_NAMES or _KEY_START.match(_start(target)):
        kind = "a key file"
    else:
        return
    raise BadInput(f"{path} is {kind}, which must not be written over. Choose another file.")


def _is_database(path: Path) -> bool:
    main = Path(re.sub(_SIDE_FILE, "", str(path), flags=re.IGNORECASE))
    # One in use is known without opening it: closing it again would drop this process's SQLite locks.
    return Path(f"{main}-shm").exists() or any(_start(each).startswith(_SQLITE) for each in {main, path})


def _start(path: Path) -> bytes:
    try:
        with path.open("rb") if path.is_file() else io.BytesIO() as file:
            return file.read(128)
    except OSError as error:
        raise BadInput(f"Can't tell what {path} holds: {describe_os_error(error)}.") from None


def _link_unless_there(draft: Path, target: Path) -> None:
    try:
        os.link(draft, target)
    except OSError:  # it is there, or this is a file system without links, such as FAT
        if not target.exists():
            with suppress(FileExistsError):
                draft.rename(target)
