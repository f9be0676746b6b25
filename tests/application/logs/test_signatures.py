"""`verified` says that a log is true to the rules. Only a trusted signature says whose it is."""

import json
import os
import stat

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

import tactics
from tests.application.logs.handling import (
    ATTACK,
    GONE,
    MOVE,
    OPENED,
    SEAL,
    edited,
    jsonl,
    judge,
    play_duel,
    ruling,
)
from tests.application.logs.outsider import rechained

STRANGER = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
STRANGERS_KEY = STRANGER.public_key().public_bytes_raw().hex()


def signed_by_stranger(lines, n, kind="log"):
    value = STRANGER.sign(f"tactics/1/{kind}/{lines[n]['hash']}".encode()).hex()
    return edited(lines, (n, "signature"), {"key": STRANGERS_KEY, "value": value})


def standing(log, **keys):
    report = judge(log, **keys)
    return report.verdict, report.signer, report.trusted


@pytest.fixture
def signer(duel):
    return duel[SEAL]["signature"]["key"]


@pytest.mark.parametrize(("seat", "kind"), [(None, "log"), ("a", "seat")])
def test_the_referee_signs_the_last_hash_with_the_key_that_it_prints(cli, seat, kind):
    *rest, last = play_duel().log(seat)
    assert not any("signature" in line for line in rest)
    assert last["signature"]["key"] == cli("key").out.strip()
    key, value = (bytes.fromhex(last["signature"][part]) for part in ("key", "value"))
    Ed25519PublicKey.from_public_bytes(key).verify(value, f"tactics/1/{kind}/{last['hash']}".encode())


def test_the_local_key_is_trusted(cli):
    assert standing(play_duel().log()) == ("verified", cli("key").out.strip(), True)


def test_another_key_is_trusted_only_when_given(duel, signer):
    assert standing(duel) == ("verified", signer, False)
    assert standing(duel, keys=[STRANGERS_KEY]) == ("verified", signer, False)
    assert standing(duel, keys=[STRANGERS_KEY, signer]) == ("verified", signer, True)


def test_an_unsigned_log_is_never_trusted(duel, signer):
    assert standing(edited(duel, (SEAL, "signature"), GONE), keys=[signer]) == ("verified", None, False)


def test_a_forgery_can_verify_but_not_be_trusted(duel, signer):
    forged = signed_by_stranger(rechained(edited(duel, (MOVE, "ms"), 2999)), SEAL)
    assert standing(forged, keys=[signer]) == ("verified", STRANGERS_KEY, False)
    claimed = edited(forged, (SEAL, "signature", "key"), signer)
    assert standing(claimed, keys=[signer]) == ("tampered", None, False)


@pytest.mark.parametrize("n", [OPENED, MOVE])
def test_every_signature_is_checked_wherever_it_stands(duel, signer, n):
    assert standing(signed_by_stranger(duel, n)) == ("verified", signer, False)
    assert ruling(edited(duel, (n, "signature"), duel[SEAL]["signature"])) == ("tampered", n)


def test_a_signature_does_not_vouch_for_later_lines(duel):
    lines = signed_by_stranger(rechained(duel), ATTACK)
    assert standing(lines, keys=[STRANGERS_KEY]) == ("verified", None, False)


def test_the_two_kinds_of_signature_do_not_stand_in_for_each_other(duel, seat_duel):
    assert judge(signed_by_stranger(seat_duel, -1, "seat")).verdict == "intact"
    assert judge(signed_by_stranger(seat_duel, -1, "log")).verdict == "tampered"
    assert judge(signed_by_stranger(duel, -1, "seat")).verdict == "tampered"


@pytest.mark.parametrize(
    "signature", [None, "", {}, {"key": "00", "value": "00"}, {"key": "f" * 64, "value": "f" * 128}]
)
def test_a_malformed_signature_is_tampering(duel, signature):
    assert ruling(edited(duel, (SEAL, "signature"), signature)) == ("tampered", SEAL)


@pytest.mark.parametrize("signed", [True, False])
def test_an_import_is_never_signed_here(duel, referee, tmp_path, signed):
    lines = duel if signed else rechained(duel)
    (tmp_path / "theirs.jsonl").write_bytes(jsonl(lines))
    match = referee.import_log(tmp_path / "theirs.jsonl")
    assert match.log() == lines
    assert standing(match.log("a")) == ("intact", None, False)


def test_a_log_derived_from_a_file_is_never_signed_here(duel, cli, tmp_path):
    (tmp_path / "theirs.jsonl").write_bytes(jsonl(rechained(duel)))
    cli("key")
    cli("export", "theirs.jsonl", "--out", "copy.jsonl")
    cli("export", "theirs.jsonl", "--as", "a", "--out", "a.jsonl")
    assert standing((tmp_path / "copy.jsonl").read_bytes()) == ("verified", None, False)
    assert standing((tmp_path / "a.jsonl").read_bytes()) == ("intact", None, False)


def test_an_export_without_names_stays_signed(tmp_path):
    play_duel().export(tmp_path / "anonymous.jsonl", names=False)
    content = (tmp_path / "anonymous.jsonl").read_bytes()
    assert b"private" not in content
    assert judge(content).trusted


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda key: f"{key}\n".encode(), id="as printed"),
        pytest.param(lambda key: f"{key}\r\n".encode("utf-16"), id="by PowerShell"),
        pytest.param(lambda key: f" {key.upper()} ".encode("utf-8-sig"), id="in capitals"),
        pytest.param(lambda key: json.dumps({"key": key}).encode(), id="as JSON"),
        pytest.param(lambda key: f"# Our referees\n{STRANGERS_KEY}\n{key}\n".encode(), id="in a list"),
    ],
)
def test_a_key_file(duel, signer, tmp_path, saved):
    (tmp_path / "referee.pub").write_bytes(saved(signer))
    assert judge(duel, keys=[tmp_path / "referee.pub"]).trusted


def test_a_key_that_is_commented_out_is_not_trusted(duel, signer, tmp_path):
    (tmp_path / "referees.pub").write_text(f"{STRANGERS_KEY}  # current\n# leaked: {signer}\n")
    assert not judge(duel, keys=[tmp_path / "referees.pub"]).trusted
    assert judge(signed_by_stranger(duel, SEAL), keys=[tmp_path / "referees.pub"]).trusted


def test_what_is_not_a_public_key_is_refused(duel, signer, cli, home, tmp_path):
    cli("key")
    (tmp_path / "log.jsonl").write_bytes(jsonl(duel))
    (tmp_path / "short.pub").write_text(signer[:-1])
    for file, complaint in [
        (tmp_path / "log.jsonl", "not a public key"),
        (tmp_path / "short.pub", "not a public key"),
        (tmp_path / "missing.pub", "no such file"),
        (home / "referee.key", "is a private key"),
    ]:
        with pytest.raises(tactics.BadInput, match=complaint):
            judge(duel, keys=[file])


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_the_key_is_made_once_and_only_its_owner_can_read_it(cli, home):
    assert cli("key").out == cli("key").out
    assert stat.S_IMODE((home / "referee.key").stat().st_mode) == 0o600


def test_a_damaged_key_is_reported_and_left_alone(cli, home):
    home.mkdir()
    (home / "referee.key").write_text("half a k")
    run = cli("key")
    assert run.status == 2
    assert "damaged" in run.err
    assert (home / "referee.key").read_text() == "half a k"


def test_replaying_makes_no_key(duel, home):
    assert judge(duel).ok
    assert not home.exists()


def test_with_a_key_any_other_log_fails(duel, signer, cli, tmp_path):
    logs = {
        "theirs": duel,
        "unsigned": rechained(duel),
        "strangers": signed_by_stranger(rechained(duel), SEAL),
        "ours": play_duel().log(),
    }
    for name, lines in logs.items():
        (tmp_path / name).write_bytes(jsonl(lines))
        is_theirs = name == "theirs"
        run, report = cli("replay", name, "--key", signer), judge(lines, keys=[signer])
        assert (run.status, run.out.split()[0]) == ((0, "verified") if is_theirs else (1, "untrusted"))
        assert (report.verdict, report.ok, report.trusted) == ("verified", is_theirs, is_theirs)
        assert cli("replay", name, "--key", signer, "--html", "page.html").status == run.status
        assert cli("replay", name).status == 0


def test_a_file_is_trusted_only_if_all_its_logs_are(duel):
    ours = play_duel().log()
    assert judge(ours + ours).trusted
    assert not judge(ours + duel).trusted
