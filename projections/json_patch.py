"""RFC 6902 patches, of the three operations `add`, `remove` and `replace`."""

from typing import Any

from tactics.domain.canonical_json import Json, canonical, plain
from tactics.domain.errors import BadInput, quoted
from tactics.projections.replay_report import LARGEST_LINE

LARGEST_PATCHED = LARGEST_LINE
"""Patches accumulate, so without this limit a long log could exhaust memory."""
MAX_STEPS = 20_000

_ABSENT = object()


def difference(old: Any, new: Any) -> list[Json]:
    """The patch from `old` to `new`.

    Patches are hashed and signed, so this can't use jsonpatch's diff, whose order varies by process.
    """
    patch: list[Json] = []
    if type(old) is type(new) is dict:
        _add_key_steps(patch, old, new, "")
    elif old != new:  # 1 equals true here, but no key of a view or a table takes both
        _add_steps(patch, old, new, "")
    return patch


def _add_steps(patch: list[Json], old: Any, new: Any, path: str) -> None:
    """`old` and `new` must differ."""
    kind = type(old) if type(old) is type(new) else None
    if kind is dict:
        _add_key_steps(patch, old, new, path)
    elif kind is list and new[: len(old)] == old:
        patch += [{"op": "add", "path": f"{path}/-", "value": value} for value in new[len(old) :]]
    elif kind is list and len(old) == len(new) and type(old[0]) is dict:
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            if before is not after and before != after:
                _add_steps(patch, before, after, f"{path}/{index}")
    else:
        patch.append({"op": "replace", "path": path, "value": new})


def _add_key_steps(patch: list[Json], old: Json, new: Json, path: str) -> None:
    changed, added = [], 0
    for key, value in new.items():
        was = old.get(key, _ABSENT)
        if was is not value and was != value:  # views share what is unchanged
            changed.append(key)
            added += was is _ABSENT
    if len(old) + added != len(new):
        changed += old.keys() - new.keys()
    changed.sort()
    for key in changed:
        place = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
        if key not in new:
            patch.append({"op": "remove", "path": place})
        elif key not in old:
            patch.append({"op": "add", "path": place, "value": new[key]})
        elif type(value := new[key]) is type(old[key]) is dict:
            _add_key_steps(patch, old[key], value, place)
        elif type(value) is list:
            _add_steps(patch, old[key], value, place)
        else:
            patch.append({"op": "replace", "path": place, "value": value})


def patched(document: Json, patch: list[Json]) -> Json:
    """Returns a patched copy. The `copy` operation is refused, since a few of those can exhaust memory."""
    from jsonpatch import JsonPatch, JsonPatchException
    from jsonpointer import JsonPointerException

    if len(patch) > MAX_STEPS:
        raise BadInput(f"The patch is past the limit of {MAX_STEPS:,} steps.")
    copy: Json = plain(document)
    for step in patch:
        try:
            if step["op"] not in ("add", "remove", "replace") or not step["path"]:
                raise JsonPatchException
            JsonPatch([plain(step)]).apply(copy, in_place=True)
        except (JsonPatchException, JsonPointerException, LookupError, TypeError, ValueError):
            raise BadInput(f"The patch step {quoted(step, 120)} can't be applied.") from None
    try:
        size = len(canonical([[[copy]]]))  # shallow steps can add up to more depth than a line could hold
    except TypeError:
        raise BadInput("The patch leaves a value that is nested too deeply.") from None
    if size > LARGEST_PATCHED:
        raise BadInput(f"The patch leaves a value that is past the limit of {LARGEST_PATCHED:,} bytes.")
    return copy
