"""Small things that the tests of the core share."""

import io
import json

import pytest

import tactics
from tactics.domain.canonical_json import chained


def refused(code):
    return pytest.raises(tactics.Refusal, check=lambda refusal: refusal.code == code)


def as_file(lines):
    return io.BytesIO("".join(json.dumps(line) + "\n" for line in lines).encode())


def unsigned(lines):
    return [{key: value for key, value in line.items() if key != "signature"} for line in lines]


def rechained(lines):
    """As a forger would leave them: with the hashes redone, and no signature."""
    forged = []
    for line in unsigned(lines):
        forged.append(chained(forged[-1]["hash"] if forged else "", line))
    return forged


def next_step(match):
    """A seat to act, and the action that moves play on."""
    seat = match.to_act[0]
    return seat, match.actions(seat)[0]


def play(match, count):
    for _ in range(count):
        match.act(*next_step(match))
    return match
