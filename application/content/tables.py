"""Loads a game's tables: as released, from an edited folder, or as a log names them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, cast

import orjson
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tactics.application.content import unapproved_tables
from tactics.application.content.data_ledger import Ledger, TablesVersion
from tactics.application.content.game import Game
from tactics.application.content.registry import GAMES, BrokenGame, GameClass
from tactics.application.installation.files import atomic_write, read_toml
from tactics.data import FOLDER
from tactics.domain.base_model import Model, first_fault, validation_message
from tactics.domain.canonical_json import Json, canonical, digest
from tactics.domain.errors import BadInput, quoted, unknown
from tactics.domain.events import Opened, Package
from tactics.domain.game import BadSeats
from tactics.domain.rules_revisions import Revision
from tactics.projections.json_patch import difference, patched
from tactics.projections.replay import UPGRADE, named_package
from tactics.projections.replay_report import BadLog

MOST_ENTRIES = 1000


def released(game: str) -> TablesVersion:
    with _blaming_the_package(game):
        return _released(GAMES[game].data_folder)


def keep_released(game: str) -> None:
    """Called as a match opens, so that it outlives an edit of tables that no ledger holds yet."""
    if GAMES.package(game) and (folder := GAMES[game].data_folder):
        try:
            if (today := released(game)).digest not in _approved(folder):
                unapproved_tables.keep(game, today)
        except BadInput as error:  # the match can be played all the same
            GAMES.warn(game, error)


def ledger(game: str) -> Ledger:
    return Ledger(_source(game))


def edited_folder(game: str, folder: Path) -> Path:
    """Where the game's files are: in `folder`, or in the game's own folder within it."""
    _source(game)
    own, known = data_folder_name(game), list(GAMES[game].tables_model.model_fields)
    if folder.name != own or own not in known:  # or that would be a table's folder
        folder = folder / own if (folder / own).is_dir() else folder
    files = data_files(folder)
    others = {name.lower() for name in data_folders()} - {own.lower()}
    is_anothers = bool(GAMES.package(game)) and folder.resolve().name.lower() in others
    holds_anothers = any(place[1:] and place[0] in others - {*known} for place in files)
    if is_anothers or holds_anothers or not files:
        raise BadInput(f"{folder} holds no data files of {game}. `tactics data export` writes a set to edit.")
    return folder


def read_edits(game: str, folder: Path) -> list[Json]:
    """Returns the patch from the released tables to a folder's. A missing file stays as released."""
    folder = edited_folder(game, folder)
    files, known = data_files(folder), list(GAMES[game].tables_model.model_fields)
    for place, path in files.items():
        if place[0] not in known:
            raise BadInput(f"{path}: {unknown(f'{game} table', place[0], known)}")
    raw = _overlay(released(game).raw, files)
    _validate(game, raw, folder)
    return difference(released(game).raw, raw)


def edits_by_game(folder: Path | None) -> dict[str, list[Json]]:
    """A game whose data the folder lacks has no edits."""
    edits: dict[str, list[Json]] = {}
    for name, game in data_folders(folder).items() if folder else ():
        with suppress(BrokenGame):  # it can't be played with or without edits
            edits[name] = read_edits(game, cast("Path", folder))
    with_data = [name for name, game in GAMES.working().items() if game.data_folder]
    return {name: edits.get(data_folder_name(name), []) if name in with_data else [] for name in GAMES}


def tables(game: str, edits: list[Json], based_on: str | None = None) -> Model:
    """Applies `edits` to the approved tables with the digest `based_on`, by default today's."""
    return _tables(GAMES[game], game, based_on or released(game).digest, canonical(edits))


def edits_since(opened: Opened) -> list[Json]:
    """Returns the patch from today's released tables to those that a match was played with."""
    today, then = released(opened.game), _version(opened.game, opened.tables)
    if then is None or then is today:
        return opened.edits
    return difference(today.raw, patched(then.raw, opened.edits))


def export_data(game: str, folder: Path) -> list[Path]:
    originals = data_files(source := _source(game)).values()
    copies = {
        folder / data_folder_name(game) / original.relative_to(source): original for original in originals
    }
    for copy, original in copies.items():
        if copy.is_file() and copy.read_bytes() != original.read_bytes():
            raise BadInput(f"{copy} holds edits that an export would lose. Choose another folder.")
    for copy, original in copies.items():
        with atomic_write(copy) as file:
            file.write(original.read_bytes())
    return list(copies)


class RulesKey(NamedTuple):
    """Everything that decides how a match is played, in a form that can key a cache."""

    game: str
    revision: int
    tables: str
    setting: bytes
    """The edits to the tables, and the options."""


def rules_key(opened: Opened) -> RulesKey:
    setting = canonical([opened.edits, opened.setup.options])
    return RulesKey(opened.game, opened.revision, opened.tables, setting)


class GameCatalog:
    """Builds the game, with its tables and options, that a match's first event names."""

    def check_known(self, opened: Json) -> None:
        game, revision, based_on = opened.get("game"), opened.get("revision"), opened.get("tables")
        if not (isinstance(game, str) and isinstance(revision, int) and isinstance(based_on, str)):
            return  # a malformed first line, which its model will report
        if game not in GAMES:
            lacking = f"the game {quoted(game)}"
        elif fault := GAMES.fault(game) or _fault_in_tables(game, based_on):
            raise BadLog("unsupported", fault)
        elif not 1 <= revision <= Revision.latest(GAMES[game].mends).number:
            lacking = f"revision {revision} of the {game} rules"
        elif not _version(game, based_on):
            lacking = f"the {game} tables {quoted(based_on[:12])}"
        else:
            return
        why = f"which this release lacks. {UPGRADE}"
        if package := named_package(opened):
            installed = GAMES.package(game) if game in GAMES else None
            why = f"which the installed {installed} lacks." if installed else "which is not installed."
            why += f" The log names the package {quoted(str(package))}."
        raise BadLog("unsupported", f"The match was played with {lacking}, {why}")

    def other_package(self, game: str, named: Package | None) -> Package | None:
        installed = GAMES.package(game) if named and game in GAMES else None
        return None if installed == named else installed

    def game_of(self, opened: Opened) -> Game[Any, Any]:
        return self.game(rules_key(opened))

    def game(self, rules: RulesKey) -> Game[Any, Any]:
        return _game(GAMES[rules.game], rules)


def build_game(name: str, numbers: Model, options: Json, revision: Revision | None = None) -> Game[Any, Any]:
    """By default under the latest rules."""
    try:
        game = GAMES[name].build(numbers, options, revision or Revision.latest(GAMES[name].mends))
    except BadSeats as error:
        raise GAMES.broken(name, error) from error
    except BadInput:
        raise
    except Exception as error:
        raise GAMES.broken(name, error) from error
    if GAMES.package(name):
        with _blaming_the_package(name):
            game.read_options(game.options_json)  # pydantic checks no default, but a log holds them all
    return game


@lru_cache(maxsize=16)
def _game(code: GameClass, rules: RulesKey) -> Game[Any, Any]:
    """Matches with the same rules share one game object, and so its caches."""
    edits, options = orjson.loads(rules.setting)
    numbers = _tables(code, rules.game, rules.tables, canonical(edits))
    return build_game(rules.game, numbers, options, Revision(code.mends, rules.revision))


def data_folders(folder: Path | None = None) -> dict[str, str]:
    """Maps each data folder's name to a game that reads it. With `folder`, only the ones found there."""
    every = dict(
        sorted((data_folder_name(name), name) for name, game in GAMES.working().items() if game.data_folder)
    )
    if folder is None:
        return every
    held = {name: game for name, game in every.items() if (folder / name).is_dir() or folder.name == name}
    return held or _likeliest(folder, every)


def _likeliest(folder: Path, every: dict[str, str]) -> dict[str, str]:
    """Whose loose files these are, by the tables and keys that they share with each game's."""
    given: Json = {}
    for place, path in data_files(folder).items():
        given = with_table(given, place, {})
        with suppress(BadInput):  # it is reported once its game is known
            given = with_table(given, place, read_toml(path))
    shared = {}
    for name, game in every.items():
        with suppress(BrokenGame):
            raw = released(game).raw
            shared[name] = sum(
                1 + len(given[table].keys() & raw[table].keys()) for table in given.keys() & raw
            )
    best = [name for name, count in shared.items() if count == max(shared.values())]
    if not shared[best[0]]:
        best = [name for name in best if not GAMES.package(every[name])]
    if best[1:] and any(GAMES.package(every[name]) for name in best):
        raise BadInput(f"{folder} could be the data of {' or '.join(best)}. Name the folder after its game.")
    return {best[0]: every[best[0]]}


def data_folder_name(game: str) -> str:
    """What an exported copy of the game's data is called. Games of ours may share one."""
    source = _source(game)
    if not GAMES.package(game):
        return source.name
    is_taken = any(path.is_dir() for pattern in (game, f"*/{game}") for path in FOLDER.glob(pattern.lower()))
    return f"{game}.game" if is_taken else game


def _source(game: str) -> Path:
    if not (folder := GAMES[game].data_folder):
        raise BadInput(f"The game {game} has no data files.")
    return folder


@cache
def _released(folder: Path | None) -> TablesVersion:
    if folder and not folder.is_dir():
        raise BadInput(f"its data_folder, {folder}, is missing. Is it listed as package data?")
    raw = _overlay({}, data_files(folder)) if folder else {}
    return TablesVersion(raw, digest(raw))


@cache
def _approved(folder: Path) -> dict[str, TablesVersion]:
    return {version.digest: version for version in Ledger(folder).versions()}


def _version(game: str, based_on: str) -> TablesVersion | None:
    today = released(game)
    if based_on == today.digest:
        return today
    if not (folder := GAMES[game].data_folder):
        return None
    with _blaming_the_package(game):
        if (version := _approved(folder).get(based_on)) or not GAMES.package(game):
            return version
    return next((each for each in unapproved_tables.kept(game) if each.digest == based_on), None)


def _fault_in_tables(game: str, based_on: str) -> str | None:
    """An outside game's tables may be unreadable, or its earlier ones may no longer fit its model."""
    try:
        if GAMES.package(game) and _version(game, based_on):
            tables(game, [], based_on)
    except BrokenGame as error:
        return str(error)
    return None


@contextmanager
def _blaming_the_package(game: str) -> Iterator[None]:
    """For what only an outside game's author can have got wrong."""
    try:
        yield
    except Exception as error:
        if isinstance(error, BrokenGame) or not GAMES.package(game):
            raise
        raise GAMES.broken(game, error) from error


def data_files(folder: Path) -> dict[tuple[str, ...], Path]:
    """Maps tables to files, ignoring letter case and Notepad's `.txt` so that no edit is missed."""
    files: dict[tuple[str, ...], Path] = {}
    for path in sorted([*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*")]):
        if name := re.fullmatch(r"(.+)\.toml(\.txt)?", path.relative_to(folder).as_posix().lower()):
            place = tuple(name[1].split("/"))
            if files.setdefault(place, path) != path:
                raise BadInput(f"{files[place]} and {path} hold the same table. Remove one of them.")
    return files


def _overlay(raw: Json, files: dict[tuple[str, ...], Path]) -> Json:
    for place, path in files.items():
        raw = with_table(raw, place, read_toml(path))
    return raw


def with_table(raw: Json, place: tuple[str, ...], table: Json) -> Json:
    name, *inner = place
    return raw | {name: raw.get(name, {}) | {inner[0]: table} if inner else table}


@lru_cache(maxsize=16)
def _tables(code: GameClass, game: str, based_on: str, edits: bytes) -> Model:
    """`code` keys the cache, since a name may come to mean another game."""
    version = _version(game, based_on)
    assert version
    if patch := orjson.loads(edits):
        return _validate(game, patched(version.raw, patch), Path("edits"))
    folder = code.data_folder or Path(game)
    with _blaming_the_package(game):
        return _validate(
            game, version.raw, folder if version is released(game) else Path("its earlier tables")
        )


def check_lengths(where: str, value: object) -> None:
    """The rules search these lists every turn, some in nested loops, so cap their length."""
    if isinstance(value, dict | list):
        if len(value) > MOST_ENTRIES:
            raise BadInput(f"{where[:200]}: expected at most {MOST_ENTRIES:,} entries, found {len(value):,}.")
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            check_lengths(f"{where}.{key}", each)


def _validate(game: str, raw: Json, folder: Path) -> Model:
    if raw is not released(game).raw:
        for name, table in raw.items():
            check_lengths(str(folder / name), table)
    try:
        # In canonical order, so that tables from a folder and the same ones from a log can't differ.
        return GAMES[game].tables_model.model_validate(orjson.loads(canonical(raw)))
    except ValidationError as error:
        raise BadInput(describe_table_fault(game, folder, error.errors())) from None


def describe_table_fault(game: str, folder: Path, errors: list[ErrorDetails]) -> str:
    """The first of them, with its file and key."""
    if not (place := first_fault(errors)["loc"]):
        return f"{folder}: {validation_message(errors)}"
    depth = 2 if len(place) > 1 and ((GAMES[game].data_folder or folder) / str(place[0])).is_dir() else 1
    return f"{folder.joinpath(*map(str, place[:depth]))}.toml: {validation_message(errors, skip=depth)}"
