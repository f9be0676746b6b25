"""Loading a game's tables: as released, from an edited folder, or as a log names them."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import orjson
from pydantic import ValidationError

import tactics.data
from tactics.application.content.ledger import Ledger, TablesVersion
from tactics.application.content.registry import GAMES
from tactics.application.installation.files import atomic_write, read_toml
from tactics.domain.canonical_json import Json, canonical, digest
from tactics.domain.errors import BadInput, quoted, unknown
from tactics.domain.events import Opened
from tactics.domain.game import AnyGame
from tactics.domain.models import Model, complaint, first_fault
from tactics.domain.revisions import Revision
from tactics.projections.json_patch import difference, patched
from tactics.projections.replay import UPGRADE
from tactics.projections.verdicts import BadLog

SHIPPED = Path(tactics.data.__file__).parent
MOST_ENTRIES = 1000


def released(game: str) -> TablesVersion:
    return _released(SHIPPED / _folder(game))


def ledger(game: str) -> Ledger:
    return Ledger(SHIPPED / _folder(game))


def read_edits(game: str, folder: Path) -> list[Json]:
    """How a folder's tables differ from the released ones. A file that it lacks stays as released."""
    if (folder / _folder(game)).is_dir():
        folder /= _folder(game)
    files = _data_files(folder)
    if not files or any(place[0] in data_folders() for place in files):
        raise BadInput(f"{folder} holds no data files of {game}. `tactics data export` writes a set to edit.")
    known = list(GAMES[game]().rules.tables_model.model_fields)
    for place, path in files.items():
        if place[0] not in known:
            raise BadInput(f"{path}: {unknown(f'{game} table', place[0], known)}")
    raw = _laid_over(released(game).raw, files)
    _checked(game, raw, folder)
    return difference(released(game).raw, raw)


def edits_by_game(folder: Path | None) -> dict[str, list[Json]]:
    """For every game, whether or not the folder holds its data."""
    edits = {name: read_edits(game, folder) for name, game in data_folders(folder).items()} if folder else {}
    return {game: edits.get(_folder(game), []) for game in GAMES}


def tables(game: str, edits: list[Json], based_on: str | None = None) -> Model:
    """By default the edits are to today's tables, and otherwise to the approved ones with that digest."""
    return _tables(game, based_on or released(game).digest, canonical(edits))


def edits_since(opened: Opened) -> list[Json]:
    """From today's released tables to those that a match was played with."""
    today, then = released(opened.game), _edition(opened.game, opened.tables)
    if then is None or then is today:
        return opened.edits
    return difference(today.raw, patched(then.raw, opened.edits))


def export_data(game: str, folder: Path) -> list[Path]:
    originals = _data_files(SHIPPED / _folder(game)).values()
    copies = {folder / original.relative_to(SHIPPED): original for original in originals}
    for copy, original in copies.items():
        if copy.is_file() and copy.read_bytes() != original.read_bytes():
            raise BadInput(f"{copy} holds edits that an export would lose. Choose another folder.")
    for copy, original in copies.items():
        with atomic_write(copy) as file:
            file.write(original.read_bytes())
    return list(copies)


class RulesKey(NamedTuple):
    """All that decides how a match is played."""

    game: str
    revision: int
    tables: str
    setting: bytes
    """The edits to the tables, and the options."""


def rules_key(opened: Opened) -> RulesKey:
    return RulesKey(
        opened.game, opened.revision, opened.tables, canonical([opened.edits, opened.setup.options])
    )


class GameCatalog:
    """Finds the game that a match's first event names."""

    def check_known(self, opened: Json) -> None:
        game, revision, based_on = opened.get("game"), opened.get("revision"), opened.get("tables")
        if not (isinstance(game, str) and isinstance(revision, int) and isinstance(based_on, str)):
            return  # no first line at all, as its model will say
        if game not in GAMES:
            lacking = f"the game {quoted(game)}"
        elif not 1 <= revision <= Revision.latest(GAMES[game]().rules.mends).number:
            lacking = f"revision {revision} of the {game} rules"
        elif not _edition(game, based_on):
            lacking = f"the {game} tables {quoted(based_on[:12])}"
        else:
            return
        raise BadLog(
            "unsupported", f"The match was played with {lacking}, which this release lacks. {UPGRADE}"
        )

    def game_of(self, opened: Opened) -> AnyGame:
        return self.game(rules_key(opened))

    def game(self, rules: RulesKey) -> AnyGame:
        return _game(GAMES[rules.game]().rules, rules)


@lru_cache(maxsize=16)
def _game(code: type[AnyGame], rules: RulesKey) -> AnyGame:
    """Matches that are played alike share one, and so what it has worked out."""
    edits, options = orjson.loads(rules.setting)
    return code(tables(rules.game, edits, rules.tables), options, Revision(code.mends, rules.revision))


def data_folders(folder: Path | None = None) -> dict[str, str]:
    """Each folder of data, with one game that reads it. Given a `folder`, only those that it holds or is."""
    every = dict(sorted((_folder(game), game) for game in GAMES))
    if folder is None:
        return every
    held = {name: game for name, game in every.items() if (folder / name).is_dir() or folder.name == name}
    files = _data_files(folder).keys()
    likeliest = max(every, key=lambda name: len(files & _data_files(SHIPPED / name).keys()))
    return held or {likeliest: every[likeliest]}


def _folder(game: str) -> str:
    return GAMES[game]().rules.data_folder


@cache
def _released(folder: Path) -> TablesVersion:
    raw = _laid_over({}, _data_files(folder))
    return TablesVersion(raw, digest(raw))


@cache
def _approved(folder: Path) -> dict[str, TablesVersion]:
    return {edition.digest: edition for edition in Ledger(folder).editions()}


def _edition(game: str, based_on: str) -> TablesVersion | None:
    return (
        released(game)
        if based_on == released(game).digest
        else _approved(SHIPPED / _folder(game)).get(based_on)
    )


def _data_files(folder: Path) -> dict[tuple[str, ...], Path]:
    """By table. An edit must never be passed over for its file's letter case, or for Notepad's `.txt`."""
    files: dict[tuple[str, ...], Path] = {}
    for path in sorted([*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*")]):
        if name := re.fullmatch(r"(.+)\.toml(\.txt)?", path.relative_to(folder).as_posix().lower()):
            place = tuple(name[1].split("/"))
            if files.setdefault(place, path) != path:
                raise BadInput(f"{files[place]} and {path} hold the same table. Remove one of them.")
    return files


def _laid_over(raw: Json, files: dict[tuple[str, ...], Path]) -> Json:
    raw = dict(raw)
    for (name, *inner), path in files.items():
        raw[name] = raw.get(name, {}) | {inner[0]: read_toml(path)} if inner else read_toml(path)
    return raw


@lru_cache(maxsize=16)
def _tables(game: str, based_on: str, edits: bytes) -> Model:
    edition = _edition(game, based_on)
    assert edition
    raw, patch = edition.raw, orjson.loads(edits)
    return (
        _checked(game, patched(raw, patch), Path("edits"))
        if patch
        else _checked(game, raw, SHIPPED / _folder(game))
    )


def _check_lengths(where: str, value: object) -> None:
    """The rules search these lists at every turn, some of them once for each entry of another."""
    if isinstance(value, dict | list):
        if len(value) > MOST_ENTRIES:
            raise BadInput(f"{where[:200]}: expected at most {MOST_ENTRIES:,} entries, found {len(value):,}.")
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            _check_lengths(f"{where}.{key}", each)


def _checked(game: str, raw: Json, folder: Path) -> Model:
    if raw is not released(game).raw:
        for name, table in raw.items():
            _check_lengths(str(folder / name), table)
    try:
        # In canonical order, so that tables from a folder and the same ones from a log can't differ.
        return GAMES[game]().rules.tables_model.model_validate(orjson.loads(canonical(raw)))
    except ValidationError as error:
        if place := first_fault(error.errors())["loc"]:
            depth = 2 if len(place) > 1 and (SHIPPED / _folder(game) / str(place[0])).is_dir() else 1
            file = folder.joinpath(*map(str, place[:depth]))
            raise BadInput(f"{file}.toml: {complaint(error.errors(), skip=depth)}") from None
        raise BadInput(f"{folder}: {complaint(error.errors())}") from None
