"""Loading a game's tables: as released, from an edited folder, or as a log names them."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import orjson
from pydantic import ValidationError

import tactics.data
from tactics.domain.canonical import Json, canonical, digest
from tactics.domain.errors import BadInput, quoted, unknown
from tactics.domain.events import Opened
from tactics.domain.game import AnyGame
from tactics.domain.models import Model, complaint, first_fault
from tactics.files import read_toml, written
from tactics.games import GAMES
from tactics.projections.patches import difference, patched
from tactics.projections.replay import UPGRADE
from tactics.projections.verdicts import BadLog

SHIPPED = Path(tactics.data.__file__).parent


class Released(NamedTuple):
    raw: Json
    digest: str


@cache
def released(game: str) -> Released:
    raw = {name: read_toml(SHIPPED / game / f"{name}.toml") for name in _table_names(game)}
    return Released(raw, digest(raw))


def read_edits(game: str, folder: Path) -> list[Json]:
    """How a folder's tables differ from the released ones. A file that it lacks stays as released."""
    if (folder / game).is_dir():
        folder /= game
    files = _data_files(folder)
    if not files:
        raise BadInput(f"{folder} holds no data files of {game}. `tactics data export` writes a set to edit.")
    for name in files.keys() - _table_names(game):
        raise BadInput(f"{files[name]}: {unknown(f'{game} table', name, _table_names(game))}")
    raw = released(game).raw | {name: read_toml(path) for name, path in files.items()}
    _checked(game, raw, folder)
    return list(difference(released(game).raw, raw))


def tables(game: str, edits: list[Json]) -> Model:
    return _tables(game, canonical(edits))


def export_data(game: str, folder: Path) -> list[Path]:
    copies = {folder / game / f"{name}.toml": SHIPPED / game / f"{name}.toml" for name in _table_names(game)}
    for copy, original in copies.items():
        if copy.is_file() and copy.read_bytes() != original.read_bytes():
            raise BadInput(f"{copy} holds edits that an export would lose. Choose another folder.")
    for copy, original in copies.items():
        with written(copy) as file:
            file.write(original.read_bytes())
    return list(copies)


class Library:
    """Finds the game that a match's first event names."""

    def check_known(self, opened: Json) -> None:
        game, revision, based_on = opened.get("game"), opened.get("revision"), opened.get("tables")
        if not (isinstance(game, str) and isinstance(revision, int) and isinstance(based_on, str)):
            return  # no first line at all, as its model will say
        if game not in GAMES:
            lacking = f"the game {quoted(game)}"
        elif not 1 <= revision <= GAMES[game]().rules.latest_revision:
            lacking = f"revision {revision} of the {game} rules"
        elif based_on != released(game).digest:
            lacking = f"the {game} tables {quoted(based_on[:12])}"
        else:
            return
        raise BadLog(
            "unsupported", f"The match was played with {lacking}, which this release lacks. {UPGRADE}"
        )

    def game_of(self, opened: Opened) -> AnyGame:
        return GAMES[opened.game]().rules(
            tables(opened.game, opened.edits), opened.setup.options, opened.revision
        )


def _data_files(folder: Path) -> dict[str, Path]:
    """By table. An edit must never be passed over for its file's letter case, or for Notepad's `.txt`."""
    files: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.]*")):
        name = re.fullmatch(r"(.+)\.toml(\.txt)?", path.name.lower())
        if name and files.setdefault(name[1], path) != path:
            raise BadInput(f"{files[name[1]]} and {path} hold the same table. Remove one of them.")
    return files


def _table_names(game: str) -> list[str]:
    return list(GAMES[game]().rules.tables_model.model_fields)


@lru_cache(maxsize=16)
def _tables(game: str, edits: bytes) -> Model:
    raw, patch = released(game).raw, orjson.loads(edits)
    return (
        _checked(game, patched(raw, patch), Path("edits")) if patch else _checked(game, raw, SHIPPED / game)
    )


def _checked(game: str, raw: Json, folder: Path) -> Model:
    try:
        # In canonical order, so that tables from a folder and the same ones from a log can't differ.
        return GAMES[game]().rules.tables_model.model_validate(orjson.loads(canonical(raw)))
    except ValidationError as error:
        if place := first_fault(error)["loc"]:
            raise BadInput(f"{folder / str(place[0])}.toml: {complaint(error, skip=1)}") from None
        raise BadInput(f"{folder}: {complaint(error)}") from None
