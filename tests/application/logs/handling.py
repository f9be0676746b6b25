"""Editing a log in memory, and having it judged. Nothing here changes the lines that it is given."""

import io
import json
from functools import reduce
from operator import getitem

from hypothesis import strategies as st

import tactics

NAMES = {"a": "Zoë Ångström", "b": "孫子 🐉"}

# The lines of the `duel` fixture, by their n.
OPENED, JOIN_A, JOIN_B, ACTIVATE, MOVE, ATTACK, CONCEDE, SEAL = range(8)

GONE = object()


def play_duel(new=tactics.new, *, finish=True):
    """A Berserker walks up to a Paladin, and hits it from the front for 2 of its 10 HP. Then b concedes."""
    scenario = {
        "game": "sigil",
        "map": ". . b1 . . \n . . . . . \n . . a1 . . \n . . . . .",
        "units": {"a1": {"hero": "Berserker"}, "b1": {"hero": "Paladin"}},
    }
    match = new("sigil", seed=1, scenario=scenario, names=NAMES)
    match.act("a", {"do": "activate", "unit": "a1"}, ms=1000)
    match.act("a", {"do": "move", "to": [1, 2]}, ms=2000, request='a "quoted" {brace \\')
    match.act("a", {"do": "attack", "target": "b1"}, ms=3000)
    if finish:
        match.act("b", {"do": "concede"}, ms=4000)
    return match


def jsonl(lines, **style):
    style = style or {"separators": (",", ":")}
    return "".join(json.dumps(line, **style) + "\n" for line in lines).encode()


def judge(log, **keys):
    """The report on a file's bytes, or on a list of lines."""
    return tactics.replay(io.BytesIO(log if isinstance(log, bytes) else jsonl(log)), **keys)


def ruling(log):
    report = judge(log)
    return report.verdict, report.at


def value_at(lines, place):
    return reduce(getitem, place, lines)


def edited(lines, place, value):
    """A copy with `value` at `place`, which is a line's n and then keys and indexes. `GONE` deletes."""
    copy = json.loads(json.dumps(lines))
    *path, last = place
    if value is GONE:
        del value_at(copy, path)[last]
    else:
        value_at(copy, path)[last] = value
    return copy


def places(value, path=()):
    """The place of everything inside a JSON value."""
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in inside:
        yield (*path, key)
        yield from places(each, (*path, key))


def altered(value):
    """Another value of the same type, but for null."""
    match value:
        case bool():
            return not value
        case int():
            return value + 2  # past the next version, too
        case str():
            return value[:-1] + ("1" if value.endswith("0") else "0")
        case list():
            return [*value, 0]
        case dict():
            return value | {"more": 0}
    return 0


_WORDS = ["", "a", "b", "a1", "b9", "watcher", "opened", "joined", "acted", "timed_out", "sealed", "Knight"]

json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 12)
    | st.integers(1 - 2**53, 2**53 - 1)
    | st.sampled_from(_WORDS)
    | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["do", "fact", "op", "path", "value", "as"]), inner, max_size=3)
    ),
    max_leaves=5,
)
