import asyncio
import threading
import time
from collections import Counter
from contextlib import closing

import pytest

from tactics.server.runtime.fair_queue import FairQueue, FairSemaphore
from tactics.server.runtime.work_sharing import Payer, WorkSharing


def shares(costs, rounds=2000, queue=None):
    """Each account always has a request waiting. Gives each one's part of the time."""
    queue, used = queue or FairQueue(), Counter()
    for account in costs:
        queue.push(account, account)
    for _ in range(rounds):
        account = queue.pop()
        queue.charge(account, costs[account])
        used[account] += costs[account]
        queue.push(account, account)
    return {account: seconds / used.total() for account, seconds in used.items()}


def test_time_is_shared_evenly_however_large_the_requests():
    assert shares({("light",): 0.001, ("heavy",): 0.05})["light",] == pytest.approx(0.5, abs=0.02)


def test_a_client_gains_nothing_by_spreading_over_many_matches():
    costs = {("flood", match): 0.01 for match in range(200)} | {("other", 0): 0.01}
    assert shares(costs)["other", 0] == pytest.approx(0.5, abs=0.02)


def test_a_newcomer_goes_ahead_of_all_who_have_been_busy():
    queue = FairQueue()
    shares({("one", match): 0.01 for match in range(50)}, queue=queue)
    queue.push(("one", "new"), "newcomer")
    assert queue.pop() == "newcomer"


def test_time_that_nobody_else_wanted_is_not_held_against_a_client():
    queue = FairQueue()
    queue.charge(("idle",), 0.001)
    for _ in range(10_000):
        queue.charge(("busy",), 0.01)
    assert shares({("busy",): 0.01, ("idle",): 0.01}, 200, queue)["busy",] == pytest.approx(0.5, abs=0.02)


def test_forgetting_the_idle_loses_nobody_who_waits():
    queue = FairQueue()
    queue.push(("one", "match"), "waiting")
    for _ in range(3):
        queue.forget_idle()
    assert (queue.pop(), bool(queue)) == ("waiting", False)


@pytest.mark.parametrize("granted_first", [False, True])
def test_a_waiter_who_is_cancelled_passes_the_slot_on(granted_first):
    async def main():
        semaphore = FairSemaphore(1)
        await semaphore.acquire(("holder",))
        leaving, staying = (asyncio.create_task(semaphore.acquire(("waiter",))) for _ in range(2))
        await asyncio.sleep(0)
        for step in (semaphore.release, leaving.cancel)[:: 1 if granted_first else -1]:
            step()
        await asyncio.wait([staying], timeout=60)
        return leaving.cancelled(), staying.done()

    assert asyncio.run(main()) == (True, True)


def burn(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


@pytest.mark.parametrize("in_thread", [False, True])
def test_a_request_is_charged_its_cpu_time_wherever_it_spends_it(in_thread):
    async def main(work):
        order = []

        async def request(client, seconds):
            order.append(client)
            await work.offload(lambda: burn(seconds)) if in_thread else burn(seconds)

        await work.in_turn(Payer("heavy", "read"), request("heavy", 0.05))
        clients = ["first", "heavy", "light", "light", "light"]
        await asyncio.gather(*(work.in_turn(Payer(each, "read"), request(each, 0)) for each in clients))
        return order

    with closing(WorkSharing()) as work:
        assert asyncio.run(main(work))[-1] == "heavy"


def test_offloaded_work_leaves_the_loop_free_and_its_errors_reach_the_caller():
    async def main(work):
        may_end = threading.Event()
        job = asyncio.create_task(work.offload(lambda: may_end.wait(60) / 0))
        await asyncio.sleep(0)
        may_end.set()
        await job

    with closing(WorkSharing()) as work, pytest.raises(ZeroDivisionError):
        asyncio.run(main(work))


def test_one_who_is_charged_while_waiting_falls_behind():
    queue = FairQueue()
    for name in "first", "second", "third":
        queue.push((name,), name)
    queue.charge(("first",), 1)
    assert [queue.pop() for _ in range(3)] == ["second", "third", "first"]
    assert not queue
