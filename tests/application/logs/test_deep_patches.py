"""Patches can build a value that is nested more deeply than any one line may be."""

from tests.application.logs.handling import edited, judge, ruling
from tests.application.logs.outsider import rechained


def nested(depth):
    return {"a": nested(depth - 1)} if depth else {}


def deepening(path):
    """Patch steps that are each shallow enough to read, and together nest 400 deep."""
    return [{"op": "add", "path": path + "/a" * depth, "value": nested(100)} for depth in range(0, 400, 100)]


def test_data_edits_that_nest_too_deeply_between_them(duel):
    assert ruling(rechained(edited(duel, (0, "edits"), deepening("/rules/deep")))) == ("unreadable", 0)


def test_view_patches_that_nest_too_deeply_between_them(seat_duel):
    assert (
        judge(rechained(edited(seat_duel, (1, "patch"), deepening("/position/deep")))).verdict == "unreadable"
    )
