"""Reads small text and TOML files, and writes files atomically."""

import io
import json
import os
import re
import secrets
import unicodedata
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
"""How the referee's key file begins, and a player's."""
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
    """Floats are returned as decimal strings, as a log holds them."""
    import tomli

    text = _strip_code_fence(read_text(path)) + "\n"  # so that an error in the last line has a number too
    _check_dots(path, text)
    try:
        loaded = tomli.loads(text, parse_float=lambda digits: str(Decimal(digits)))
        _check_values(path, "", loaded)
        table: Json = plain(loaded)
    except tomli.TOMLDecodeError as error:
        hint = _syntax_hint(text.split("\n")[error.lineno - 1].strip(" \t"))
        raise BadInput(f"{path} is not valid TOML: {error}.{hint}") from None
    except (TypeError, ValueError, ArithmeticError, RecursionError):
        raise BadInput(f"{path} holds a number beyond 2^53, or is nested too deeply.") from None
    return table


def _strip_code_fence(text: str) -> str:
    """For text pasted from Markdown. Line numbers stay the same."""
    fenced = re.match(r"(\s*)```.*(\n(?s:.*?))^```", text, re.MULTILINE)
    return fenced[1] + fenced[2] if fenced else text


def _check_dots(path: Path, text: str) -> None:
    """Parsing a dotted key takes quadratic time, so cap the dots."""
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


def _syntax_hint(line: str) -> str:
    """Quotes the bad line, since people look for a key and not for a line number."""
    if odd := re.search(r"[^\0-\x7f]", line.partition("#")[0]):
        name = unicodedata.name(odd[0], "strange character").lower()
        hint = f", which holds a {name}: expected plain spaces, and text in straight quotes."
    else:
        hint = ": expected a key once only, with a value such as 12, 1.5 or text in straight quotes."
    return f" That line is {quoted(line)}{hint}" if odd or "=" in line else ""


@contextmanager
def atomic_write(
    path: Path, *, private: bool = False, replace: bool = True, key_file: bool = False
) -> Iterator[BinaryIO]:
    """Writes a temporary file beside `path`, and renames it once it is complete and on disk.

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
        temporary = target.with_name(f".{secrets.token_hex(8)}.part")
        mode = 0o600 if private else 0o666
        try:
            with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if replace:
                temporary.replace(target)
            else:
                _link_if_absent(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"Can't write {path}: {describe_os_error(error)}.") from None


def check_replaceable(path: Path) -> None:
    """Refuses databases and keys. It checks content as well as names, to recognise copies too."""
    target = path.resolve()
    names = {each.name.lower() for each in (path, target, *target.parents) if not each.is_dir()}
    if any(re.sub(_SIDE_FILE, "", name) == "matches.db" for name in names) or _is_database(target):
        kind = "a database, or a part of one"
    elif names & _KEY_NAMES or _KEY_START.match(_first_bytes(target)):
        kind = "a key file"
    else:
        return
    raise BadInput(f"{path} is {kind}, which must not be written over. Choose another file.")


def _is_database(path: Path) -> bool:
    main = Path(re.sub(_SIDE_FILE, "", str(path), flags=re.IGNORECASE))
    # Don't open a database that is in use: closing it would drop this process's SQLite locks.
    return Path(f"{main}-shm").exists() or any(
        _first_bytes(each).startswith(_SQLITE) for each in {main, path}
    )


def _first_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") if path.is_file() else io.BytesIO() as file:
            return file.read(128)
    except OSError as error:
        raise BadInput(f"Can't tell what {path} holds: {describe_os_error(error)}.") from None


def _link_if_absent(temporary: Path, target: Path) -> None:
    try:
        os.link(temporary, target)
    except OSError:  # it exists, or the file system has no links, such as FAT
        if not target.exists():
            with suppress(FileExistsError):
                temporary.rename(target)
