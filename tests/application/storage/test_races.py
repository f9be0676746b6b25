"""Several writers on one match, and on one database."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import tactics
from tests.helpers import as_file

# Racers never attack, so the match outlasts them.
RACER = """
    match = tactics.Referee(sys.argv[1]).match(sys.argv[2])
    match.view()
    wait_for_the_others()
    accepted = 0
    while accepted < 40:
        seat, request = match.to_act[0], f"{sys.argv[3]}-{accepted}"
        peaceful = [each for each in match.actions(seat) if each["do"] in ("pick", "activate", "end_turn")]
        try:
            match.act(seat, peaceful[0], request=request)
        except (tactics.Refusal, IndexError):
            continue  # the other process was quicker
        say(request)
        accepted += 1
"""


def in_step(processes):
    """Lets processes that wait for each other go on together."""
    for process in processes:
        assert process.stdout.readline() == "ready\n"
    for process in processes:
        print(file=process.stdin, flush=True)


def outputs(processes):
    said = [process.communicate(timeout=120)[0].split() for process in processes]
    assert [process.returncode for process in processes] == [0] * len(processes)
    return said


def requests(match):
    return [line["request"] for line in match.log() if line["type"] == "acted"]


def test_two_processes_on_one_match_lose_nothing_and_fork_nothing(referee, db, spawn):
    match = referee.new("sigil", seed=1)
    racers = [spawn(RACER, db, match.id, name) for name in ("left", "right")]
    in_step(racers)
    left, right = outputs(racers)

    assert len(left) == len(right) == 40
    assert sorted(requests(match)) == sorted(left + right)
    assert tactics.replay(as_file(match.log())).verdict == "verified"


def test_processes_that_create_one_database_together_all_succeed(tmp_path, spawn):
    script = """
        tactics.new("sigil"), tactics.Referee  # so that nothing is left to import
        for db in sys.argv[1:]:
            wait_for_the_others()
            with tactics.Referee(db) as referee:
                referee.new("sigil")
    """
    dbs = [tmp_path / str(number) / "new.db" for number in range(5)]
    creators = [spawn(script, *dbs) for _ in range(3)]
    for _ in dbs:
        in_step(creators)
    outputs(creators)
    for db in dbs:
        with tactics.Referee(db) as referee:
            assert len(referee.matches()) == 3


@pytest.mark.parametrize("stored", [False, True])
def test_threads_share_one_match(referee, stored):
    match = (referee if stored else tactics).new("sigil", seed=1)

    def race(name):
        accepted = []
        while len(accepted) < 15:
            seat, request = match.to_act[0], f"{name}-{len(accepted)}"
            peaceful = [
                each for each in match.actions(seat) if each["do"] in ("pick", "activate", "end_turn")
            ]
            with suppress(tactics.Refusal, IndexError):
                match.act(seat, peaceful[0], request=request)
                accepted.append(request)
        return accepted

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            accepted = [request for each in pool.map(race, "wxyz") for request in each]
    finally:
        sys.setswitchinterval(interval)
    assert sorted(requests(match)) == sorted(accepted)
    assert tactics.replay(as_file(match.log())).verdict == "verified"
