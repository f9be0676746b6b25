"""Our files against a checker written from the format's description, and against fixed vectors."""

import hashlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tactics
from tactics.domain.canonical_json import canonical, link
from tests.application.logs import outsider
from tests.application.logs.handling import (
    JOIN_A,
    MOVE,
    OPENED,
    edited,
    json_values,
    jsonl,
    judge,
    places,
    play_duel,
    value_at,
)


def test_the_vectors_of_the_hash_chain():
    first = {"type": "opened", "n": 0, "z": [True, None, -7], "Z": {"b": 1, "a": 'é\n"/\x1f\x7f🐉'}}
    second = {"n": 1, "type": "joined", "private": {"name": "Ada"}, "signature": {}, "hash": "ignored"}
    first_text = '{"Z":{"a":"é\\n\\"/\\u001f\x7f🐉","b":1},"n":0,"type":"opened","z":[true,null,-7]}'
    first_hash = "f4f9fb2c9348632a57598558dbd5bbb47e18d109af76f66176d5094b7073c3a7"
    second_hash = "9afe06a4d537cc75e3303bf78491c209ade2a620f168f11a6d592718d6f0a799"

    assert hashlib.sha256(first_text.encode()).hexdigest() == first_hash
    assert hashlib.sha256((first_hash + '{"n":1,"type":"joined"}').encode()).hexdigest() == second_hash
    for hashed in link, outsider.line_hash:
        assert (hashed("", first), hashed(first_hash, second)) == (first_hash, second_hash)


@given(json_values)
def test_canonical_json_is_the_outsiders(value):
    assert canonical(value) == outsider.canonical(value)


@pytest.mark.parametrize("seat", [None, "a", "watcher"])
def test_the_outsider_agrees_with_an_exported_file(tmp_path, seat):
    play_duel().export(tmp_path / "duel.jsonl", seat)
    assert outsider.first_break((tmp_path / "duel.jsonl").read_bytes()) is None


def test_the_outsider_agrees_with_a_whole_match(whole):
    assert outsider.first_break(jsonl(whole)) is None


@pytest.mark.parametrize("place", [(JOIN_A, "private", "name"), (MOVE, "request")])
def test_the_outsider_finds_the_same_break(duel, place):
    content = jsonl(edited(duel, place, "Zoe"))
    assert outsider.first_break(content) == judge(content).at == place[0]


@settings(max_examples=25)
@given(st.text(min_size=1, max_size=64) | st.just("\0\b\x7f\x85\u2028\ufeff\uffff\U0010ffff"))
def test_any_name_and_request_id_survive_a_file(tmp_path, text):
    match = tactics.new("sigil", names={"a": text})
    match.act("a", {"do": "concede"}, request=text)
    match.export(tmp_path / "match.jsonl")
    content = (tmp_path / "match.jsonl").read_bytes()
    _, join, _, concession, _ = lines = [json.loads(line) for line in content.splitlines()]
    assert join["private"]["name"] == concession["request"] == text
    assert outsider.first_break(content) is None
    assert judge(content).verdict == judge(jsonl(lines, ensure_ascii=False)).verdict == "verified"


def test_each_type_of_line_holds_what_is_promised(whole):
    promised = {
        "opened": {"format", "game", "match", "setup", "dice", "secret", "revision", "tables"},
        "joined": {"seat", "name_digest", "nonce"},
        "acted": {"seat", "ms", "action", "facts", "check", "request"},
        "sealed": {"result"},
    }
    assert [line["type"] for line in whole] == [
        "opened",
        *["joined"] * 2,
        *["acted"] * (len(whole) - 4),
        "sealed",
    ]
    for line in whole:
        assert line.keys() >= {"n", "type", "hash"} | promised[line["type"]]
    assert not any(isinstance(value_at(whole, place), float) for place in places(whole))


def test_only_a_stored_match_is_dated(duel, referee):
    assert "date" not in duel[OPENED]
    assert len(play_duel(referee.new).log()[OPENED]["date"]) == len("2000-01-01")
