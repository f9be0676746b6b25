"""Writes a new set of fixtures with today's code: `python -m tests.old_data.write FOLDER`."""

import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import tactics
from tactics.application.bots.registry import BUILT_IN
from tactics.application.content.registry import GAMES
from tactics.application.matches import snapshots
from tactics.domain.dice import Pcg32
from tactics.sigil import Campaign
from tests.helpers import as_file, refused
from tests.server.stage import Server

CONCEDE = {"do": "concede"}


def play(match, count):
    """As `greedy` would, but from a player's seat, so that a test can play on."""
    bot, dice = BUILT_IN["greedy"], Pcg32(1, 1)
    while count and not match.over:
        seat, count = match.to_act[0], count - 1
        match.act(
            seat,
            bot(match.read(lambda live: live.match.game), match.view(seat), dice),
            request=f"old-{match.events}",
        )
    return match


def local_matches(referee):
    matches = {}
    for game in GAMES:
        matches[f"running {game}"] = play(referee.new(game, seed=1), 24)
        finished = matches[f"finished {game}"] = play(referee.new(game, seed=2), 24)
        finished.act(finished.seats[0], CONCEDE)
    matches["snapshot"] = play(referee.new("climb", seed=3, names={"player": "Zoë"}), snapshots.EVERY + 10)
    foreign = tactics.new("sigil", seed=4, options={"round_limit": 1}, bots={"a": "greedy", "b": "random"})
    matches["import"] = referee.import_log(as_file(foreign.log()))

    campaign = Campaign.start(referee, "Zoë")
    matches["mission won"] = play(campaign.play(1, seed=1), 1000)
    assert matches["mission won"].result["winner"] == "a"
    matches["mission begun"] = play(campaign.play(2, seed=1), 3)
    return matches


def online_match(home, db):
    """With no clocks, so that it is the same whenever it is next served."""
    with closing(Server(home, db).start()) as server:
        seats = server.seated("versus", options={"clock": "off"})
        for seat in seats.values():
            seat.act()
        seats["blue"].act(next(each for each in seats["blue"].actions() if each["do"] == "move"))
        seats["blue"].act({"do": "end_turn"})
        return {
            "match": seats["blue"].match,
            "tokens": {name: seat.token for name, seat in seats.items()},
            "heads": {name: seat.log()[-1]["hash"] for name, seat in seats.items()},
        }


def write(folder, home):
    db = home / "matches.db"
    with tactics.Referee(db) as referee:
        matches = local_matches(referee)
        matches["snapshot"].save(folder / "climb.save.gz")
        reported = matches["running climb"]
        with refused("floor_not_reached"):
            reported.act("player", {"do": "travel", "floor": 9})
        contents = {
            "local": {
                name: {"match": each.id, "events": each.events, "head": each.log()[-1]["hash"]}
                for name, each in matches.items()
            }
        }
    report = ["report", reported.id, "--as", "player", "--out", folder / "report.jsonl.gz", "--db", db]
    subprocess.run([sys.executable, "-m", "tactics", *report], check=True)
    contents["online"] = online_match(home, db)

    with closing(sqlite3.connect(db)) as connection:
        connection.execute("VACUUM")
    (folder / "matches.db.gz").write_bytes(gzip.compress(db.read_bytes(), mtime=0))
    (folder / "contents.json").write_bytes(json.dumps(contents, indent=2).encode() + b"\n")
    shutil.copyfile(home / "referee.key", folder / "referee.key")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()  # never over an old set
    with TemporaryDirectory() as home:
        os.environ["TACTICS_HOME"] = home
        write(folder, Path(home))
