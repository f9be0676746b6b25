"""A referee changes a finished log, makes every fact, check and hash fit, and signs it again."""

import pytest

from tactics.domain.events import EVENTS, Hosting, Player, Proof, Setup
from tests.projections.audit.cases import AT_FAULT, STRANGER, refolded, signed

OTHER = Player(name="Mallory", salt="5" * 32)


def swap_names(lines):
    blue, red = (line for line in lines if line["type"] == "joined")
    for key in "name_digest", "private":
        blue[key], red[key] = red[key], blue[key]
    if lines[0]["hosting"]["names"]:
        lines[0]["hosting"]["names"] = {line["seat"]: line["name_digest"] for line in (blue, red)}
    return lines


@pytest.mark.parametrize("witnesses", [("blue", "red", "terms"), ("blue",), ("red",)])
@pytest.mark.parametrize("case", ["honest", "timed_out"], ids=["fixed", "self-chosen"])
@pytest.mark.slow
def test_swapped_names_are_caught_by_any_receipt(audit, request, case, witnesses):
    case = request.getfixturevalue(case)
    ruling = audit(case.with_log(refolded(swap_names(case.lines()))).only(*witnesses))
    assert (ruling.verdict, ruling["names"], ruling.places("names")[0]) == ("failed", "fails", 1)
    assert AT_FAULT in ruling.summary


def test_and_by_a_receipt_that_stops_before_the_end(audit, honest):
    short = honest.only().told("red", honest.lines("red")[:3])
    assert audit(short.with_log(refolded(swap_names(honest.lines()))))["names"] == "fails"


def test_without_receipts_the_names_are_not_cleared(audit, honest):
    assert audit(honest.only("terms"))["names"] == "cannot tell"


def rename(line):
    line |= {"name_digest": OTHER.digest(), "private": OTHER.model_dump()}


def put(n, *path):
    """The last of `path` is the value."""

    def change(lines):
        *parents, key, value = path
        holder = lines[n]
        for parent in parents:
            holder = holder[parent]
        holder[key] = value(holder[key]) if callable(value) else value

    return change


def later(n):
    def change(lines):
        for line in lines[n:]:
            line |= {"ms": line["ms"] + 1} if "ms" in line else {}

    return change


def unkeyed(change):
    """A changed action of blue's would fail its proof, so blue's keys go too."""

    def both(lines):
        for line in (each for each in lines if each.get("seat") == "blue"):
            line.pop("key", None)
            line.pop("proof", None)
        change(lines)

    return both


def renumber(lines):
    lines[0]["match"] = "7" * 32
    for line in lines:
        line.pop("key", None)
        line.pop("proof", None)


# In `meddled`, 1 and 2 are the joins, and 5 to 11 watched, exported, credited, reinvited, rejoined, a turn
# and the award. Only red's receipt is handed in, and red saw the least of it.
SEASON = {"id": "7" * 32, "n": 3, "hash": "7" * 64, "round": 1}
SEASON |= {"join_clock": 10**6, "deadline": "2030-01-01T00:00:00Z"}
CHANGES = {
    "match": renumber,
    "format": put(0, "format", 1),
    "date": put(0, "date", "2001-01-01"),
    "package": put(0, "package", {"name": "other", "version": "1"}),
    "revision": put(0, "revision", 1),
    "edits": put(0, "edits", [{"op": "replace", "path": "/versus/clock", "value": 7}]),
    "secret": put(0, "secret", "7" * 64),
    "seeded": put(0, "seeded", True),
    "clock": put(0, "setup", "clock", 601),
    "setup_clock": put(0, "setup", "setup_clock", 181),
    "rolls": put(0, "setup", "rolls", [0]),
    "world": put(0, "setup", "world", "7" * 64),
    "watchers": put(0, "hosting", "watchers", True),
    "label": put(0, "hosting", "label", "Round 2"),
    "increment": put(0, "setup", "increment", 5),
    "local": put(0, "hosting", "local", True),
    "season": put(0, "hosting", "season", SEASON),
    "names": lambda lines: lines[0]["hosting"]["names"].update(blue=lines[1]["name_digest"]),
    "name_digest": lambda lines: rename(lines[1]),
    "nonce": put(1, "nonce", "7" * 64),
    "bot": lambda lines: (
        lines[1].update(bot="greedy"),
        lines.__delitem__(slice(8, 10)),
        unkeyed(list)(lines),
    ),
    "key": unkeyed(list),
    "proof": unkeyed(list),
    "ms": later(10),
    "waited": put(10, "waited", 10**6),
    "request": unkeyed(put(10, "request", "another")),
    "action": unkeyed(put(3, "action", "team", lambda team: team[::-1])),
    "how": put(5, "how", "exported"),
    "amount": put(7, "amount", 1),
    "by": put(7, "by", "server"),
    "reason": put(11, "reason", "red cheated"),
    "seat": put(11, "seat", "red"),
    "type": lambda lines: lines.pop(6),
}
GIVEN_BY_THE_FOLD = {"originator_id", "originator_version", "hash", "facts", "check"}
HELD_BY_REPLAY = {"view_format", "dice", "tables", "private", "n", "took", "value", "erased", "seat_hashes"}
"""Any other value is unsupported, or breaks a digest or a player's signature."""
UNPLAYABLE = {"game", "options", "position"}
"""With any other value the actions no longer play."""


def test_every_field_of_a_log_is_accounted_for():
    fields = {name for model in (*EVENTS.values(), Setup, Hosting, Proof) for name in model.model_fields}
    assert fields - {"setup", "hosting"} == {*CHANGES, *GIVEN_BY_THE_FOLD, *HELD_BY_REPLAY, *UNPLAYABLE}


@pytest.mark.parametrize("field", CHANGES)
def test_a_change_to_any_field_is_caught_by_the_other_players_receipt(audit, meddled, field):
    CHANGES[field](lines := meddled.lines())
    rewritten = meddled.with_log(refolded(lines))
    assert audit(rewritten.only()).verdict == "upheld"
    ruling = audit(rewritten.only("red"))
    assert (ruling.verdict, ruling["receipts"]) == ("failed", "fails")


def test_two_histories_convict_the_referee_who_signed_both(audit, honest):
    other = refolded(swap_names(honest.lines()))
    ruling = audit(honest.only().with_receipts(other=signed(other, honest.key)))
    assert (ruling.verdict, ruling.places("receipts")) == ("failed", [0])
    assert AT_FAULT in ruling.summary
    assert audit(honest.only().with_receipts(other=signed(other, STRANGER))).verdict == "upheld"


def test_an_export_from_mid_match_agrees_with_the_whole_log(audit, honest):
    early = signed(refolded(honest.log[:7]), honest.key)
    ruling = audit(honest.with_receipts(early=early, copy=honest.log))
    assert (ruling.verdict, ruling.standings["early"], ruling["receipts"]) == ("upheld", "agrees", "holds")
    ruling = audit(honest.only().with_log(early).with_receipts(whole=honest.log))
    assert (ruling.verdict, ruling["receipts"]) == ("upheld", "cannot tell")
    assert "goes on past" in ruling.says("receipts")


@pytest.mark.parametrize("witness", ["terms", "true log"])
def test_another_id_does_not_hide_a_second_history(audit, honest, witness):
    renumber(lines := swap_names(honest.lines()))
    case = honest.with_receipts(**{"true log": honest.log}).with_log(refolded(lines))
    assert audit(case.only(witness)).verdict == "failed"


def test_each_receipt_in_one_file_counts(audit, honest):
    case = honest.with_log(refolded(swap_names(honest.lines())))
    ruling = audit(case.only().with_receipts(both=honest.receipts["blue"] + honest.receipts["red"]))
    assert ruling.standings == {"both (log 1)": "contradicts", "both (log 2)": "contradicts"}
