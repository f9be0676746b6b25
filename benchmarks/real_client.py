"""What a server spends on a client that lists its actions, asks a forecast and signs each action."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

import orjson

from benchmarks.load import Table, http_client, run
from benchmarks.rows import interleaved, row
from benchmarks.scripts import Script, Step, scripts
from benchmarks.servers import Server, released_python, server
from tactics.application.installation.keys import Key
from tactics.projections.signatures import action_text

_KEY = Key(bytes(range(32)))


async def _request(table: Table, seat: str, **message: object) -> object:
    await table.sockets[seat].send(orjson.dumps(message), text=True)
    while (reply := orjson.loads(await table.sockets[seat].recv(decode=False)))["type"] != "answer":
        assert reply["type"] == "heartbeat", reply
    return reply["answer"]


async def _step(table: Table, step: Step, request: str) -> None:
    """The forecast is of the skill that it plays, or else of the first that it could."""
    listed = await _request(table, step.seat, type="actions")
    if skill := next((each for each in (step.action, *listed) if each["do"] == "use_skill"), None):
        question = {"ask": "forecast"} | {key: value for key, value in skill.items() if key != "do"}
        await _request(table, step.seat, type="ask", question=question)
    last = orjson.loads(table.last[step.seat])
    proof = {"n": last["n"], "hash": last["hash"], "took": 1}
    proof["value"] = _KEY.signature(action_text(table.match, step.seat, request, step.action, proof))["value"]
    sent = {"type": "act", "request": request, "action": step.action, "at": last["n"], "proof": proof}
    await table.take(step._replace(message=orjson.dumps(sent)))


async def cpu_a_step(one: Server, played: list[Script]) -> float:
    """Milliseconds, with each script played once and all at the same time."""

    async def play(table: Table) -> None:
        for number, step in enumerate(table.steps):
            await _step(table, step, f"step-{number}")
        await table.close()

    async with http_client() as http:
        tables = [await Table.seat(http, [one.url], played, _KEY.public) for _ in played]
    began = one.cpu
    await asyncio.gather(*map(play, tables))
    return (one.cpu - began) * 1000 / sum(len(table.steps) for table in tables)


def beside_the_release(folder: Path) -> Iterator[str]:
    played = scripts(folder)
    with (
        server(folder / "real.db", played) as ours,
        server(folder / "released.db", played, python=released_python()) as released,
    ):
        ms = interleaved(
            3, ours=lambda: run(cpu_a_step(ours, played)), released=lambda: run(cpu_a_step(released, played))
        )
    ratio = ms["ours"] / ms["released"]
    figures = f"{ms['ours']:.1f} ms", f"{ms['released']:.1f} ms, release 0.1.0", f"{ratio:.2f}"
    yield row("Versus with a real client: server CPU a step", *figures, "0.33 or less", ratio <= 1 / 3)
