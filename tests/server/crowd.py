"""Players who keep servers busy, and a check of the database against what they were told."""

import json
import threading
from concurrent.futures import Future
from contextlib import closing

import tactics
from tactics.application.storage.online_queries import seat_lines
from tactics.application.storage.store import Store
from tactics.application.verification.replay import derived_seat_log
from tests.helpers import as_file
from tests.server.stage import PATIENCE, eventually


def select(db, query, *values):
    with closing(Store(db)) as store:
        return [tuple(row) for row in store.database.select(query, *values)]


def execute(db, *statements):
    with closing(Store(db)) as store:
        store.database.run(*statements)


def unsigned(lines):
    return [{key: value for key, value in line.items() if key != "signature"} for line in lines]


def checked_log(db, match):
    """The full log of a finished match, which verifies, and from which its stored seat logs follow."""
    with tactics.Referee(db) as referee:
        stored = referee.match(match)
        for seat in stored.seats:
            lines = [json.loads(line) for line in seat_lines(referee.store, match, seat)]
            assert lines == unsigned(stored.log(seat)) == [*derived_seat_log(stored.log(), seat)]
        assert stored.over
        log = stored.log()
    assert tactics.replay(as_file(log)).verdict == "verified"
    return log


def of_type(log, kind):
    return [line for line in log if line["type"] == kind]


class Crowd:
    """Matches of Sigil, played flat out. Given two servers, each match has a seat on either."""

    def __init__(self, folder, *servers, matches=3):
        self._folder, self._db = folder, servers[0].db
        self._acknowledged, self._players, self._enough = {}, [], False
        for _ in range(matches):
            match, invites = servers[0].open("sigil", options={"round_limit": 1000, "clock": 3600})
            for (seat, invite), server in zip(invites.items(), (servers[0], servers[-1]), strict=True):
                self._acknowledged[match, seat] = []
                self._players.append(done := Future())
                arguments = done, server.url, match, seat, invite
                threading.Thread(target=self._play, args=arguments, daemon=True).start()

    def play_on(self, actions):
        """Returns once that many more have been acknowledged."""
        goal = self._count() + actions
        eventually(lambda: self._count() >= goal)

    def check(self):
        """Ends the matches, and gives their logs."""
        self._enough = True
        for player in self._players:
            player.result(PATIENCE)
        logs = {match: checked_log(self._db, match) for match, seat in self._acknowledged if seat == "a"}
        with tactics.Referee(self._db) as referee:
            for (match, seat), acknowledged in self._acknowledged.items():
                acted = [line for line in of_type(logs[match], "acted") if line["seat"] == seat]
                assert [(line["request"], line["action"]) for line in acted] == acknowledged
                received = map(json.loads, self._receipt(match, seat).read_bytes().splitlines())
                assert unsigned(received) == unsigned(referee.match(match).log(seat))
                assert logs[match][-1]["result"]["reason"] != "time"
        return list(logs.values())

    def _count(self):
        for player in self._players:
            if player.done():
                player.result()  # raises what stopped it
        return sum(map(len, self._acknowledged.values()))

    def _receipt(self, match, seat):
        return self._folder / f"{match}-{seat}.jsonl"

    def _play(self, done, url, match, seat, invite):
        try:
            with tactics.connect(url, match, invite, name=seat, receipt=self._receipt(match, seat)) as player:
                while player.wait():
                    action = {"do": "concede"} if self._enough else player.actions()[0]
                    self._acknowledged[match, seat].append((player.act(action)["request"], action))
        except Exception as error:
            done.set_exception(error)
        else:
            done.set_result(None)
