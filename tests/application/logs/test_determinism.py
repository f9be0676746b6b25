"""Nothing in a log depends on the process that wrote it or reads it."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tactics.data import FOLDER

pytestmark = pytest.mark.slow

HERE = {"PYTHONHASHSEED": "1", "LC_ALL": "C.utf8", "TZ": "UTC0"}
# Left to itself, Python would turn the C locale into UTF-8.
THERE = {
    "PYTHONHASHSEED": "4242",
    "LC_ALL": "POSIX",
    "TZ": "LINT-14",
    "PYTHONUTF8": "0",
    "PYTHONCOERCECLOCALE": "0",
}


def tactics_under(environment, *arguments, stdin=None):
    command = [sys.executable, "-m", "tactics", *map(str, arguments)]
    return subprocess.run(
        command, env=os.environ | environment, input=stdin, stdout=subprocess.PIPE, check=True
    ).stdout


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_logs_are_the_same_bytes_and_verify_under_another_hash_seed_locale_and_time_zone(tmp_path):
    """Edited data and a seat log bring in the patches, whose order could follow the hash seed."""
    data = shutil.copytree(FOLDER / "sigil", tmp_path / "data")
    heroes = (data / "heroes.toml").read_text(encoding="utf-8")
    (data / "heroes.toml").write_text(
        "# Équilibré\n" + heroes.replace("atk = 1", "atk = 2"), encoding="utf-8"
    )
    here, there = tmp_path / "here", tmp_path / "there"
    for environment, folder in (HERE, here), (THERE, there):
        simulate = ["simulate", "sigil", "--seed", 7, "--set", "suite=full", "--out"]
        tactics_under(environment, *simulate, folder, "--matches", 2)
        tactics_under(environment, *simulate, folder / "random.gz", "--bot", "random", "--data", data)
        tactics_under(
            environment, "export", folder / "sigil-7.jsonl", "--as", "a", "--out", folder / "seat.jsonl"
        )
    assert contents(here) == contents(there)

    for environment, folder in (THERE, here), (HERE, there):
        reports = map(json.loads, tactics_under(environment, "replay", folder, "--json").splitlines())
        assert [report["verdict"] for report in reports] == ["verified", "intact", "verified", "verified"]


def test_names_outside_ascii_verify_from_a_pipe_under_an_ascii_locale(whole):
    piped = "\n".join(json.dumps(line, ensure_ascii=False) for line in whole).encode()
    report = json.loads(tactics_under(THERE, "replay", "-", "--json", stdin=piped))
    assert (report["verdict"], report["result"]) == ("verified", whole[-1]["result"])


def test_another_referee_simulates_the_same_bytes_but_for_the_signature(cli, tmp_path, monkeypatch):
    def simulated(referee, seed):
        monkeypatch.setenv("TACTICS_HOME", str(tmp_path / referee))
        cli("simulate", "sigil", "--seed", seed, "--set", "round_limit=1", "--out", "match.jsonl")
        return (tmp_path / "match.jsonl").read_bytes().split(b'"signature":')

    ours, our_signature = simulated("ours", seed=7)
    theirs, their_signature = simulated("theirs", seed=7)
    assert ours == theirs
    assert our_signature != their_signature
    assert simulated("ours", seed=8)[0] != ours
