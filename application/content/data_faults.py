"""Finds every fault in a folder of game data, where loading it stops at the first.

A model stops at the first bad entry of a table, and checks names across tables only once all are valid. So
each bad value is noted and replaced by a sound one, and the tables are validated again.
"""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

import orjson
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tactics.application.content.registry import GAMES
from tactics.application.content.tables import check_lengths, data_files, describe_table_fault, with_table
from tactics.application.installation.files import read_toml
from tactics.domain.canonical_json import Json, canonical
from tactics.domain.errors import BadInput, unknown
from tactics.domain.table_faults import Fault, Faults

MOST_FAULTS = 200
_MOST_ROUNDS = 3 * MOST_FAULTS
_ABSENT = object()

Place = tuple[str | int, ...]


def every_fault(game: str, folder: Path, sound: Json) -> list[str]:
    """`sound` is valid data of the game, which stands in for missing files and bad values."""
    faults = list(islice(_Search(game, folder, sound).faults(), MOST_FAULTS + 1))
    if len(faults) > MOST_FAULTS:
        faults[-1] = f"{folder} has more faults than these {MOST_FAULTS}."
    return faults


class _Search:
    def __init__(self, game: str, folder: Path, sound: Json) -> None:
        self._game, self._folder, self._sound = game, folder, sound
        self._model = GAMES[game].tables_model
        self._raw = sound
        self._stand_ins: dict[Place, Iterator[Any]] = {}
        """For each value that has been replaced, what else could take its place."""
        self._doubtful: set[str] = set()
        """The tables that may have lost or gained a name by that."""

    def faults(self) -> Iterator[str]:
        yield from self._read_files()
        self._raw = orjson.loads(canonical(self._raw))
        for _ in range(_MOST_ROUNDS):
            errors = self._errors()
            by_place: dict[Place, ErrorDetails] = {}
            for error in errors:
                by_place.setdefault(self._place_of(error), error)
            for place, error in by_place.items():
                if place not in self._stand_ins and not _is_misspelt(error, errors):
                    yield from self._describe(place, error)
            deepest_first = sorted(by_place, key=len, reverse=True)
            if not errors or not all(self._replace(place, by_place[place]) for place in deepest_first):
                return

    def _read_files(self) -> Iterator[str]:
        known = list(self._model.model_fields)
        for place, path in data_files(self._folder).items():
            try:
                if place[0] not in known:
                    raise BadInput(f"{path}: {unknown(f'{self._game} table', place[0], known)}")
                check_lengths(str(self._folder.joinpath(*place)), table := read_toml(path))
                self._raw = with_table(self._raw, place, table)
            except BadInput as error:
                self._doubtful.update(get_close_matches(place[0], known, n=1))
                yield str(error)

    def _errors(self) -> list[ErrorDetails]:
        try:
            self._model.model_validate(self._raw)
        except ValidationError as error:
            return error.errors()
        return []

    def _place_of(self, error: ErrorDetails) -> Place:
        """A location may go on past the data, to name a member of a union, say."""
        place = error["loc"]
        if error["type"] == "missing" and isinstance(_at(self._raw, place[:-1]), dict):
            return place
        while _at(self._raw, place) is _ABSENT:
            place = place[:-1]
        return place

    def _describe(self, place: Place, error: ErrorDetails) -> Iterator[str]:
        """Leaves out what a stand-in may have caused."""
        if any(place[:depth] in self._stand_ins for depth in range(len(place))):
            return
        if len(place) == 1 and error["type"] == "missing" and place[0] in self._doubtful:
            return  # its file is unreadable, and nothing could stand in
        below = {each[len(place)] for each in self._stand_ins if each[: len(place)] == place}
        doubtful = below if place else self._doubtful
        if faults := _faults_of(error):
            for fault in faults:
                if doubtful.isdisjoint(fault.relies_on):
                    single = error | {"ctx": {"error": fault.text}}
                    yield describe_table_fault(self._game, self._folder, [single])
        elif not doubtful:
            yield describe_table_fault(self._game, self._folder, [error])

    def _replace(self, place: Place, error: ErrorDetails) -> bool:
        """Tries the next stand-in, or else one for the value around it. False once there is none."""
        if not place:
            return False
        parent, old = _at(self._raw, place[:-1]), _at(self._raw, place)
        if not isinstance(parent, dict | list):
            return True  # it went with the value around it
        if place not in self._stand_ins:
            similar = [*self._with_names_kept(place, error), *islice(_values_like(self._sound, place), 1)]
            self._stand_ins[place] = iter([*similar, *[_ABSENT] * isinstance(parent, dict)])
        for new in self._stand_ins[place]:
            may_be_name = isinstance(new, str) and new[:1].isalpha() and error["type"] != "literal_error"
            if may_be_name or isinstance(old, dict | list) or isinstance(new, dict | list):
                self._doubtful.add(str(place[0]))
            if new is _ABSENT:
                parent.pop(place[-1], None)  # type: ignore[call-arg, arg-type]
            else:
                parent[place[-1]] = orjson.loads(canonical(new))  # type: ignore[index]
            return True
        return self._replace(place[:-1], error)

    def _with_names_kept(self, place: Place, error: ErrorDetails) -> Iterator[Json]:
        """For an entry whose keys disagree: a sound one with its other names, so that those are checked."""
        old, siblings = _at(self._raw, place), _at(self._sound, place[:-1])
        if (
            (faults := _faults_of(error))
            and isinstance(old, dict)
            and isinstance(siblings, dict)
            and siblings
        ):
            blamed = {key for fault in faults for key in fault.relies_on}
            names = {key: value for key, value in old.items() if key not in blamed and _is_names(value)}
            yield siblings.get(place[-1], next(iter(siblings.values()))) | names


def _faults_of(error: ErrorDetails) -> list[Fault]:
    return cause.every if isinstance(cause := error.get("ctx", {}).get("error"), Faults) else []


def _is_names(value: object) -> bool:
    return all(isinstance(each, str) for each in (value if isinstance(value, list) else [value]))


def _at(node: Any, place: Place) -> Any:
    for key in place:
        if key not in _keys(node):
            return _ABSENT
        node = node[key]
    return node


def _keys(node: Any) -> Any:
    return node if isinstance(node, dict) else range(len(node) if isinstance(node, list) else 0)


def _values_like(node: Any, place: Place) -> Iterator[Any]:
    """The value at `place`, and then those that other entries have under the same last key."""
    if not place:
        yield node
        return
    key, rest = place[0], place[1:]
    if key in _keys(node):
        yield from _values_like(node[key], rest)
    if isinstance(node, list) == isinstance(key, int) and (rest or isinstance(key, int)):
        for other in _keys(node):
            if other != key:
                yield from _values_like(node[other], rest)


def _is_misspelt(error: ErrorDetails, errors: list[ErrorDetails]) -> bool:
    """A misspelt key is also a missing one, and the misspelling says more."""
    if error["type"] != "missing":
        return False
    *table, key = error["loc"]
    extra = [each["loc"] for each in errors if each["type"] == "extra_forbidden"]
    return bool(get_close_matches(str(key), [str(last) for *start, last in extra if start == table]))
