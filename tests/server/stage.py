"""A real `tactics serve` process on loopback, and plain clients of it."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from tests import ROOT
from tests.server.warm import WarmProcess

PATIENCE = 60
"""Seconds. No test waits this long unless it is about to fail."""

OPERATOR = "the-operator-token-of-the-tests"
ROOMY = {"requests_per_second": 10**6, "matches_per_minute": 10**6}
_BYTECODE = ROOT / "build" / "bytecode"


def eventually(condition):
    give_up = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < give_up, "It never came to pass."
        time.sleep(0.02)
    return outcome


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Server:
    """Servers with one `home` share a key. A `warm` one starts cheaply, and is for matches without bots."""

    def __init__(self, home, db, *arguments, limits=ROOMY, program=("-m", "tactics"), warm=False):
        self.home, self.db, self.port, self._warm = home, db, 0, warm
        self.log_file = home / f"server-{secrets.token_hex(4)}.log"
        limit_flags = [f"--limit={name}={value}" for name, value in limits.items()]
        # Another Python is isolated, so that it serves only what is installed in it.
        python = (other, "-I") if (other := os.environ.get("TACTICS_SERVER_PYTHON")) else (sys.executable,)
        self._command = [*python, *program, "serve", "--json", *limit_flags, *arguments]
        self.process = None
        self.http = httpx.Client(timeout=PATIENCE, trust_env=False, verify=False)

    def launch(self):
        """Without waiting. A restart keeps the port."""
        self.home.mkdir(parents=True, exist_ok=True)
        env = os.environ | {"TACTICS_HOME": str(self.home), "TACTICS_OPERATOR_TOKEN": OPERATOR}
        if sys.dont_write_bytecode:  # compiling every module afresh would triple the cost of a start
            env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(_BYTECODE)}
        command = [*map(str, self._command), f"--db={self.db}", f"--port={self.port}"]
        if self._warm:
            self.process = WarmProcess(command[command.index("serve") :], env, self.log_file)
            return self
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=log)
        return self

    def ready(self):
        with self.process.stdout as out:
            line = out.readline()
        assert line, self.log_file.read_text()
        self.url = self.http.base_url = json.loads(line)["url"]
        self.port = int(self.url.rpartition(":")[2])
        return self

    def start(self):
        return self.launch().ready()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self.http.close()
        if self.process:
            self.process.stdout.close()
            self.kill()

    def get(self, path, token=None, **query):
        return self.http.get(path, headers=bearer(token), params=query)

    def post(self, path, token=None, /, **body):
        return self.http.post(path, headers=bearer(token), json=body)

    def open(self, game, token=None, **wishes):
        """The match's id and its invites."""
        opened = self.post("/api/matches", token, game=game, **wishes)
        assert opened.status_code == 201, opened.text
        return opened.json()["match"], opened.json()["invites"]

    def join(self, match, invite, name="Ada", **more):
        joined = self.post(f"/api/matches/{match}/join", invite=invite, name=name, **more)
        assert joined.status_code == 200, joined.text
        return Seat(self, match, **joined.json())

    def seated(self, game, **wishes):
        """A new match's seats, joined, by name."""
        match, invites = self.open(game, **wishes)
        return {seat: self.join(match, invite, seat) for seat, invite in invites.items()}


class Seat:
    """A player without a key, over HTTP."""

    def __init__(self, server, match, seat, token):
        self.server, self.match, self.seat, self.token = server, match, seat, token
        self.route = f"/api/matches/{match}"

    def get(self, what, **query):
        return self.server.get(f"{self.route}/{what}", self.token, **query)

    def post(self, what, **body):
        return self.server.post(f"{self.route}/{what}", self.token, **body)

    def view(self):
        return self.get("view").raise_for_status().json()

    def actions(self):
        return self.get("actions").raise_for_status().json()

    def log(self, what="log", **query):
        return [json.loads(line) for line in self.get(what, **query).raise_for_status().content.splitlines()]

    def send(self, action, request=None, **more):
        return self.post("actions", request=request or secrets.token_hex(8), action=action, **more)

    def act(self, action=None, **more):
        """By default the action that moves play on."""
        answer = self.send(action or self.actions()[0], **more)
        assert answer.status_code == 200, answer.text
        return answer.json()

    @contextmanager
    def socket(self, **hello):
        with connect(f"ws://127.0.0.1:{self.server.port}{self.route}/live", proxy=None, max_size=None) as raw:
            live = Live(raw)
            live.send(**{"token": self.token} | hello)
            yield live


class Live:
    def __init__(self, raw):
        self.raw = raw
        self.lines = []
        """Those of the seat log, as they have come."""

    def send(self, **message):
        self.raw.send(json.dumps(message))

    def next(self, *types):
        """The next message, or the next of one of these types."""
        while True:
            message = json.loads(self.raw.recv(PATIENCE))
            if "hash" in message:
                self.lines.append(message)
            if not types or message["type"] in types:
                return message
