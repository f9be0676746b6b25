"""A server that is backed up, lost and restored, and players who keep their receipts through it."""

import shutil
from pathlib import Path

import pytest

import tactics
from tactics.application.storage import clock_and_outages, table_copy
from tactics.application.storage.store import Store
from tests.server.answers import END_TURN
from tests.server.stage import OPERATOR


class Host:
    """The operator's commands, on a server of the test's own."""

    def __init__(self, cli, server, new_db):
        self.cli, self.server, self._new_db = cli, server, new_db
        self.players = []

    def run(self, *words):
        return self.cli(*words, "--db", self.server.db)

    def ok(self, *words):
        ran = self.run(*words, "--json")
        assert ran.status == 0, ran
        return ran.json

    def back_up(self):
        return self.ok("backup", "--out", "monday.backup", "--force")

    def lose_everything(self):
        """The machine is replaced: an empty home and an empty database, at the same address."""
        self.server.kill()
        shutil.rmtree(self.server.home)
        self.server.db = self._new_db()

    def restore(self):
        self.lose_everything()
        report = self.ok("restore", "monday.backup")
        self.server.start()
        return report

    def snapshot(self):
        """As a disk image is, or `pg_dump`."""
        with Store(self.server.db) as store:
            return list(table_copy.read_pages(store.database))

    def roll_back(self, snapshot, *, with_home=True, outage=0):
        """`outage` is a number of milliseconds that the server then finds it has been down for."""
        self.server.kill()
        with Store(self.server.db) as store:
            table_copy.replace_all(store.database, snapshot, [])
            if outage:
                clock_and_outages.end_outage(store, clock_and_outages.last_beat(store), outage)
        if with_home:
            shutil.rmtree(self.server.home / "checkpoints", ignore_errors=True)
        self.server.start()

    def recover(self, *files):
        """The outcome for the one match that the files are of."""
        [outcome] = self.run("recover", *files, "--json").json["matches"]
        return outcome

    def held(self):
        return [each["match"] for each in self.ok("matches", "--status", "held")]

    def open(self, game="versus", **wishes):
        return self.server.open(game, OPERATOR, **{"options": {"clock": 600}} | wishes)

    def connect(self, match, invite, name):
        receipt = f"{match[:8]}-{name}.kept"
        self.players.append(tactics.connect(self.server.url, match, invite, name=name, receipt=receipt))
        return self.players[-1]

    def seat_pairing(self, paired):
        """Both players of a season's match."""
        return [
            self.connect(paired["match"], paired["invites"][seat], name)
            for seat, name in paired["names"].items()
        ]

    def duel(self, **wishes):
        """The match's id, and Blue and Red with their teams chosen."""
        match, invites = self.open(**wishes)
        blue, red = (self.connect(match, invite, seat.title()) for seat, invite in invites.items())
        choose_teams(blue, red)
        return match, blue, red

    def audit(self, match, *receipts):
        """Its verdict and summary, and each finding by its id."""
        self.ok("export", match, "--full", "--out", log := f"{match}.jsonl")
        ruling = self.cli("audit", log, *receipts, "--json").json
        return ruling["verdict"], ruling["summary"], {each["id"]: each for each in ruling["findings"]}


def choose_teams(*players):
    for player in players:
        player.act(player.actions()[0])


def pass_turns(*players):
    for player in players:
        assert player.wait()
        player.act(END_TURN)


def receipts(*players, folder="receipts"):
    """The files that these players hand in, with all that they have been told so far."""
    files = [Path(folder, f"{each.view['match'][:8]}-{each.seat}.jsonl") for each in players]
    Path(folder).mkdir(exist_ok=True)
    for player, file in zip(players, files, strict=True):
        player.export_receipt(file)
    return files


def catch_up(*players):
    for player in players:
        player.actions()


def refused(attempt, *arguments):
    with pytest.raises(tactics.Refusal) as refusal:
        attempt(*arguments)
    return refusal.value
