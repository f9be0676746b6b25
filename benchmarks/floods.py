"""Clients that each try to take a whole server. One runs in a process of its own, until it is ended."""

import asyncio
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import orjson
from websockets.asyncio.client import ClientConnection

import tactics
from benchmarks.load import http_client, open_socket, run
from tactics.domain.canonical_json import digest


async def _repeat(socket: ClientConnection, **message: object) -> None:
    while True:
        await socket.send(orjson.dumps(message), text=True)
        while not (await socket.recv(decode=False)).startswith((b'{"type":"answer"', b'{"type":"error"')):
            pass


async def _versus_in_battle(http: httpx.AsyncClient, url: str) -> tuple[str, str]:
    """Its id, and the token of the seat to act."""
    opened = (await http.post(f"{url}/api/matches", json={"game": "versus"})).json()
    route, tokens = f"{url}/api/matches/{opened['match']}", {}
    for seat, invite in opened["invites"].items():
        tokens[seat] = (await http.post(f"{route}/join", json={"invite": invite, "name": seat})).json()[
            "token"
        ]
    for token in tokens.values():
        headers = {"Authorization": f"Bearer {token}"}
        team = (await http.get(f"{route}/actions", headers=headers)).json()[0]
        await http.post(f"{route}/actions", headers=headers, json={"request": "team", "action": team})
    [seat] = (await http.get(f"{route}/view", headers=headers)).json()["to_act"]
    return opened["match"], tokens[seat]


async def list_actions(count: int, url: str, ready: Callable[[], None]) -> None:
    """Eight sockets to a match, which is as many as one seat may have."""
    async with http_client() as http:
        seats = [await _versus_in_battle(http, url) for _ in range(count // 8)]
    sockets = [await open_socket(url, match, token=token) for match, token in seats for _ in range(8)]
    ready()
    await asyncio.gather(*(_repeat(socket, type="actions") for socket in sockets))


def _edited_save() -> bytes:
    match = tactics.new("climb", seed=1)
    match.act("player", match.actions("player")[0])
    with TemporaryDirectory() as folder:
        match.save(path := Path(folder) / "save")
        save = orjson.loads(path.read_bytes())
    battle = save["position"]["battle"]
    battle["level_cap"] = 20_000
    for unit in (unit for unit in battle["units"].values() if unit["role"] == "hero"):
        unit["xp"] = 10**9
    del save["digest"]
    return orjson.dumps(save | {"digest": digest(save)})


async def upload_save(url: str, ready: Callable[[], None]) -> None:
    """It tries until the server takes the save, and then repeats `end_turn`."""
    save = _edited_save()
    ready()
    async with http_client() as http:
        while (opened := await http.post(f"{url}/api/saves", content=save)).is_error:
            pass
        match, invite = opened.json()["match"], opened.json()["invites"]["player"]
        joined = await http.post(f"{url}/api/matches/{match}/join", json={"invite": invite, "name": "flood"})
    socket = await open_socket(url, match, token=joined.json()["token"])
    await _repeat(socket, type="act", request="again", action={"do": "end_turn"})


async def open_bot_matches(url: str, ready: Callable[[], None]) -> None:
    """It opens 1,000, and then another whenever it may."""
    wanted = {"game": "versus", "bots": {"blue": "greedy", "red": "greedy"}}
    async with http_client() as http:
        for _ in range(1000):
            await http.post(f"{url}/api/matches", json=wanted)
        ready()
        while True:
            await http.post(f"{url}/api/matches", json=wanted)


FLOODS = {
    "40 sockets list Versus actions": partial(list_actions, 40),
    "200 sockets list Versus actions": partial(list_actions, 200),
    "a client uploads a save with 10^9 XP": upload_save,
    "a client opens 1,000 matches of bots": open_bot_matches,
}

if __name__ == "__main__":
    run(FLOODS[sys.argv[1]](sys.argv[2], lambda: print(flush=True)))
