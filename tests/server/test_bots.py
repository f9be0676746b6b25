"""Bots on the server, and the processes that they think in."""

import asyncio
import errno
import json
import os
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from tactics.application.matches.blocking_runtime import BotUnavailable
from tactics.application.storage.store import Store
from tactics.server.runtime.bot_workers import BotWorkers
from tests.server.crowd import checked_log, of_type
from tests.server.stage import OPERATOR, PATIENCE, Server, eventually
from tests.server.system import children, frozen, has_ended

pytestmark = pytest.mark.slow

CONCEDE = {"do": "concede"}


@pytest.fixture(scope="module")
def _host(tmp_path_factory):
    home = tmp_path_factory.mktemp("bots")
    with closing(Server(home, str(home / "matches.db"))) as server:
        yield server


@pytest.fixture
def host(_host):
    """Started again after a test that ended it."""
    return _host if _host.process and _host.process.poll() is None else _host.start()


def owed_a_reply(server):
    """A player of Sigil whose opponent, a bot, is to act or has just done so."""
    player = server.seated("sigil", bots={"b": "greedy"})["a"]
    while not actors(server, player.match)["b"] and (actions := player.actions()):
        player.act(actions[0])
    return player


def actors(server, match):
    """How many actions each seat has played."""
    with closing(Store(server.db)) as store:
        return Counter(event.seat for event in store.history(match) if event.type == "acted")


def await_reply(player):
    """The bot plays its turn, and gives up neither that nor the match."""
    eventually(player.actions)
    player.act(CONCEDE)
    acted = of_type(checked_log(player.server.db, player.match), "acted")
    assert {line["action"]["do"] for line in acted if line["seat"] == "b"} == {"pick"}


def worker(server):
    await_reply(owed_a_reply(server))
    (pid,) = [
        each
        for each in children(server.process.pid)
        if b"spawn_main" in Path(f"/proc/{each}/cmdline").read_bytes()
    ]
    return pid


@pytest.mark.parametrize(
    ("game", "bots"),
    [
        ("sigil", {"a": "greedy"}),
        ("sigil", {"b": "random"}),
        ("sigil", {"a": "random", "b": "greedy"}),
        ("sigil", {"b": "search"}),
        ("versus", {"blue": "greedy"}),
        ("versus", {"red": "search"}),
        ("versus", {"red": "greedy"}),
        ("climb", {"player": "greedy"}),
    ],
    ids=str,
)
def test_a_bot_plays_any_seat(host, game, bots):
    match, invites = host.open(game, bots=bots)
    assert not invites.keys() & bots.keys()
    players = [host.join(match, invite) for invite in invites.values()]

    def each_bot_has_acted_thrice():
        for player in players:
            if actions := player.actions():
                player.act(next((each for each in actions if each["do"] == "end_turn"), actions[0]))
        return all(actors(host, match)[seat] >= 3 for seat in bots)

    eventually(each_bot_has_acted_thrice)
    host.post(f"/api/matches/{match}/void", OPERATOR, reason="Enough")
    checked_log(host.db, match)
    assert "bot_failed" not in host.log_file.read_text()


def test_a_thinking_bot_holds_up_no_other_match(host):
    with frozen(worker(host)):
        waiting = owed_a_reply(host)
        others = host.seated("sigil")
        for _ in range(6):
            others[others["a"].view()["to_act"][0]].act()
        hurried = host.seated("climb", options={"clock": 1})["player"]
        eventually(lambda: hurried.view()["result"])
        assert waiting.view()["to_act"] == ["b"]
    await_reply(waiting)


def test_a_bot_goes_on_when_its_process_dies(host):
    with frozen(pid := worker(host)):
        waiting = owed_a_reply(host)
        os.kill(pid, signal.SIGKILL)
    await_reply(waiting)


def test_a_process_that_cannot_be_started_is_not_the_bot_s_fault(monkeypatch):
    """A bot that is at fault gives up its turn."""

    def refuse(*_):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr("tactics.server.runtime.bot_workers.worker_pool", refuse)
    with pytest.raises(BotUnavailable):
        asyncio.run(BotWorkers(1).choose(SimpleNamespace(keeps_state=False), urgent=True))


def test_a_killed_server_leaves_no_process_and_the_next_plays_the_bot_s_turn(host):
    with frozen(worker(host)):
        waiting, orphans = owed_a_reply(host), children(host.process.pid)
        host.kill()
    eventually(lambda: all(map(has_ended, orphans)))
    host.start()
    await_reply(waiting)


def test_sigterm_drains_and_waits_for_no_bot(host):
    with frozen(worker(host)), owed_a_reply(host).socket() as live:
        live.next("welcome")
        helpers = children(host.process.pid)
        host.process.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            live.next("never")
        assert closed.value.rcvd.code == 1012  # the service is restarting
        assert host.process.wait(PATIENCE) == 0
        eventually(lambda: all(map(has_ended, helpers)))
    events = [json.loads(line)["event"] for line in host.log_file.read_text().splitlines()[-2:]]
    assert events == ["draining", "stopped"]


def test_a_persons_opponent_goes_before_matches_of_bots_alone(monkeypatch):
    solved = []

    async def crowd(workers):
        def ask(name, urgent):
            task = SimpleNamespace(choose=lambda: solved.append(name), keeps_state=False)
            return workers.choose(task, urgent=urgent)

        await asyncio.gather(*(ask(number, False) for number in range(4)), ask("for a person", True))

    with ThreadPoolExecutor(1) as worker:
        monkeypatch.setattr("tactics.server.runtime.bot_workers.worker_pool", lambda *_: worker)
        asyncio.run(crowd(BotWorkers(1)))
    assert solved == [0, "for a person", 1, 2, 3]
