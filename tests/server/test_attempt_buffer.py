"""A refused action can be read back at every moment of its way to the store, and a failed write keeps it."""

import asyncio
from contextlib import closing

import pytest

from tactics.application.matches.blocking_runtime import Runtime
from tactics.application.storage.errors import StoreError
from tactics.application.storage.store import Store
from tactics.server.runtime.attempt_buffer import AttemptBuffer

FIRST, SECOND = {"action": "first"}, {"action": "second"}


class SlowDisk(Runtime):
    """A write lets other tasks run both before and after it takes effect."""

    is_full = False

    async def call(self, query, *args):
        is_write = query is Store.add_attempts
        await let_others_run(5 * is_write)
        if is_write and self.is_full:
            raise StoreError("The disk is full.")
        answer = query(self.store, *args)
        await let_others_run(5 * is_write)
        return answer


async def let_others_run(turns):
    for _ in range(turns):
        await asyncio.sleep(0)


@pytest.fixture
def disk(tmp_path):
    with closing(Store(tmp_path / "db")) as store:
        yield SlowDisk(store)


@pytest.fixture
def buffer(disk):
    buffer = AttemptBuffer(disk)
    buffer.add("match", "a", FIRST)
    return buffer


@pytest.mark.parametrize("turns", range(13))
def test_a_reader_gets_each_attempt_once_however_far_its_write_has_got(buffer, turns):
    async def scene():
        writing = asyncio.create_task(buffer.flush(due_only=True))
        await let_others_run(turns)
        buffer.add("match", "a", SECOND)
        assert await buffer.of_seat("match", "a") == [FIRST, SECOND]
        await writing

    asyncio.run(scene())


def test_a_failed_write_loses_nothing(buffer, disk):
    async def scene():
        disk.is_full = True
        writing = asyncio.create_task(buffer.flush())
        await let_others_run(2)
        buffer.add("match", "a", SECOND)
        with pytest.raises(StoreError):
            await writing
        assert await buffer.of_seat("match", "a") == [FIRST, SECOND]
        disk.is_full = False
        await buffer.flush(due_only=True)

    asyncio.run(scene())
    assert disk.store.attempts("match", "a") == [FIRST, SECOND]
