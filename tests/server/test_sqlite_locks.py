"""A server on SQLite waits for the write lock and the disk without stopping its event loop."""

import asyncio
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tactics.application.storage import clock_and_outages
from tactics.application.storage.errors import Conflict, StoreError
from tactics.application.storage.sqlite import SQLite
from tactics.application.storage.store import Commit, Store
from tactics.server.metrics import Metrics
from tactics.server.runtime.async_runtime import ServerRuntime
from tests.server.crowd import checked_log, of_type
from tests.server.stage import PATIENCE

CONCEDE = {"do": "concede"}


def write_lock(db):
    connection = sqlite3.connect(db, timeout=PATIENCE, isolation_level=None)
    connection.execute("BEGIN IMMEDIATE")
    return closing(connection)


def outage(began):
    return Commit([], [("INSERT INTO outages VALUES ($1, $2)", (began, began + 1))])


def stored(runtime):
    return [each.began for each in clock_and_outages.outages(runtime.store)]


@pytest.fixture
def runtime(tmp_path):
    with closing(ServerRuntime(Store(tmp_path / "matches.db"), Metrics(), 1)) as runtime:
        yield runtime


def run(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, PATIENCE))


def test_reads_go_on_while_another_process_holds_the_lock_and_a_write_gives_up(servers, tmp_path):
    server = servers(str(tmp_path / "matches.db"), warm=True).start()
    writer, reader = (server.seated("sigil", options={"clock": "off"})["a"] for _ in range(2))
    view, log = reader.view(), reader.log()
    with write_lock(server.db), ThreadPoolExecutor() as pool:
        sent = pool.submit(writer.send, CONCEDE, "once")
        assert server.get("/healthz").status_code == 200
        assert (reader.view(), reader.log()) == (view, log)
        assert not sent.done()
        assert (sent.result().status_code, sent.result().json()["code"]) == (503, "store_unavailable")
        assert (reader.view(), reader.log()) == (view, log)
        assert not writer.view()["result"]
    writer.act(CONCEDE, request="once")
    assert len(of_type(checked_log(server.db, writer.match), "acted")) == 1


@pytest.mark.parametrize(
    "write", [lambda it: it.commit(outage(1)), lambda it: it.call(clock_and_outages.last_beat)]
)
def test_any_write_waits_off_the_loop_until_the_lock_is_free(runtime, write):
    async def scene():
        with write_lock(runtime.store.database.place):
            writing = asyncio.ensure_future(write(runtime))
            await asyncio.sleep(0.05)
            assert await runtime.call(Store.matches) == []
            assert not writing.done()
        await writing

    run(scene())


def test_the_loop_reads_while_a_commit_waits_for_the_disk(runtime, monkeypatch):
    syncing, synced, commit = threading.Event(), threading.Event(), SQLite.commit
    monkeypatch.setattr(SQLite, "commit", lambda self: (syncing.set(), synced.wait(PATIENCE), commit(self)))

    async def scene():
        writing = asyncio.ensure_future(runtime.commit(outage(1)))
        await asyncio.to_thread(syncing.wait, PATIENCE)
        assert await runtime.call(clock_and_outages.outages) == []
        synced.set()
        await writing

    run(scene())
    assert stored(runtime) == [1]


def test_a_write_that_gave_up_is_not_made_later(runtime):
    runtime.store.database.wait_seconds = 0.05
    with write_lock(runtime.store.database.place), pytest.raises(StoreError, match="locked"):
        run(runtime.commit(outage(1)))
    run(runtime.commit(outage(2)))
    assert stored(runtime) == [2]


def test_a_conflict_fails_only_its_own_commit_in_a_large_batch(runtime):
    async def scene():
        commits = [runtime.commit(outage(began)) for began in [*range(1, 100), 70]]
        return await asyncio.gather(*commits, return_exceptions=True)

    assert [type(each) for each in run(scene())] == [type(None)] * 99 + [Conflict]
    assert stored(runtime) == list(range(1, 100))


def test_commits_that_come_while_the_batcher_lingers_join_the_batch(runtime):
    sizes = []

    async def scene():
        async def linger():
            await enough.wait()
            sizes.append(runtime.batcher.waiting)

        enough, runtime.batcher.linger = asyncio.Event(), linger
        commits = []
        for began in 1, 2, 3:
            commits.append(asyncio.ensure_future(runtime.commit(outage(began))))
            await asyncio.sleep(0.001)
        enough.set()
        await asyncio.gather(*commits)

    run(scene())
    assert (sizes, stored(runtime)) == ([3], [1, 2, 3])
