"""RFC 6902 patches, of the three operations `add`, `remove` and `replace`."""

from collections.abc import Iterator
from typing import Any

from tactics.domain.canonical import Json, canonical, plain
from tactics.domain.errors import BadInput, quoted

_ABSENT = object()


def difference(old: Any, new: Any, path: str = "") -> Iterator[Json]:
    """The patch from `old` to `new`.

    Not jsonpatch's own diff, whose order follows the hash seed: these bytes are chained and signed.
    """
    if old == new:  # so 1 would pass for true, but no key of a view or a table takes both
        return
    if isinstance(old, dict) and isinstance(new, dict):
        changed = [key for key, value in new.items() if old.get(key, _ABSENT) != value]
        for key in sorted([*changed, *old.keys() - new.keys()]):
            place = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
            if key not in new:
                yield {"op": "remove", "path": place}
            elif key not in old:
                yield {"op": "add", "path": place, "value": new[key]}
            else:
                yield from difference(old[key], new[key], place)
    elif isinstance(old, list) and isinstance(new, list) and new[: len(old)] == old:
        yield from ({"op": "add", "path": f"{path}/-", "value": value} for value in new[len(old) :])
    elif (
        isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and isinstance(old[0], dict)
    ):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from difference(before, after, f"{path}/{index}")
    else:
        yield {"op": "replace", "path": path, "value": new}


def patched(document: Json, patch: list[Json]) -> Json:
    """A patched copy. `copy` is left out of the operations, since a few of them can fill any memory."""
    from jsonpatch import JsonPatch, JsonPatchException
    from jsonpointer import JsonPointerException

    copy: Json = plain(document)
    for step in patch:
        try:
            if step["op"] not in ("add", "remove", "replace") or not step["path"]:
                raise JsonPatchException
            JsonPatch([plain(step)]).apply(copy, in_place=True)
        except (JsonPatchException, JsonPointerException, LookupError, TypeError, ValueError):
            raise BadInput(f"The patch step {quoted(step, 120)} can't be applied.") from None
    try:
        canonical([[[copy]]])  # shallow steps can add up to more depth than a line could hold
    except TypeError:
        raise BadInput("The patch leaves a value that is nested too deeply.") from None
    return copy
