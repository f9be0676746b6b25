"""The three ways into the match service, behind one interface. Each opens a Sigil draft."""

import json
import time

import tactics
from tests.server.stage import eventually


class Client:
    """`act` gives a reply's `request` and `facts`, or an error's `code`."""

    def __init__(self, db):
        self.db = db

    def log(self):
        with tactics.Referee(self.db) as referee:
            return [event.line() for event in referee.store.history(self.match)]

    def requests(self):
        return [line["request"] for line in self.log() if line["type"] == "acted"]

    def await_requests(self, count):
        return eventually(lambda: len(self.requests()) >= count and self.requests())


class Api(Client):
    def open(self, options=None, bots=None):
        self.restart()
        self.match, self.ms = self.referee.new("sigil", options=options, bots=bots).id, None

    def restart(self):
        self.close()
        self.referee = tactics.Referee(self.db)

    def wait(self, seconds):
        self.ms = seconds * 1000

    def act(self, seat, action, request):
        try:
            return self.referee.match(self.match).act(seat, action, request=request, ms=self.ms)
        except tactics.Refusal as refusal:
            return {"code": refusal.code}
        except tactics.Incident:
            return {"code": "incident"}

    def close(self):
        if hasattr(self, "referee"):
            self.referee.close()


class Commands(Client):
    def __init__(self, db, cli):
        super().__init__(db)
        self.cli = lambda *arguments: cli(*arguments, "--db", db, "--json")

    def open(self, options=None, bots=None):
        flags = [f"--set={key}={value}" for key, value in (options or {}).items()]
        flags += [f"--bot={seat}={bot}" for seat, bot in (bots or {}).items()]
        self.match, self.time = self.cli("new", "sigil", *flags).json["match"], []

    def restart(self):
        """Every command starts afresh."""

    def wait(self, seconds):
        self.time = ["--ms", seconds * 1000]

    def act(self, seat, action, request):
        run = self.cli("act", self.match, "--as", seat, json.dumps(action), "--request", request, *self.time)
        if "The rules failed" in run.err:
            return {"code": "incident"}
        return {"code": run.json["code"]} if run.status else run.json


class Http(Client):
    def __init__(self, server):
        super().__init__(server.db)
        self.server = server

    def open(self, options=None, bots=None):
        self.seats = self.server.seated("sigil", options=options or {}, bots=bots or {})
        self.match = self.seats["a"].match

    def restart(self):
        self.server.kill()
        self.server.start()

    def wait(self, seconds):
        time.sleep(seconds)
        eventually(lambda: self.seats["a"].view()["result"])  # a busy machine's stall is credited

    def act(self, seat, action, request):
        reply = self.seats[seat].send(action, request).json()
        return {key: reply[key] for key in (("code",) if "code" in reply else ("request", "facts"))}
