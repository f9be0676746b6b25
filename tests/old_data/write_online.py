"""Writes what a server and its players store, with whichever release is installed.

    python tests/old_data/write_online.py FOLDER [POSTGRES_URL]

The database at the URL must be empty. It uses documented names only, so any release can run it.
"""

import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

import tactics

TACTICS = [sys.executable, "-m", "tactics"]
SMALL_ORDER_KEY = "01" + "00" * 31


def opened(db, *arguments):
    command = [*TACTICS, "operator", "open", *arguments, "--db", db, "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def played(url, match, folder, *, to_the_end):
    """Sigil's draft, by two clients that keep receipts."""
    with ExitStack() as held:
        seats = {
            seat: held.enter_context(tactics.connect(url, match["match"], invite, receipt=folder / seat))
            for seat, invite in match["invites"].items()
        }
        for _ in range(2):
            seats["a"].actions()  # takes in the news
            player = seats[seats["a"].view["to_act"][0]]
            player.act(player.actions()[0])
        if to_the_end:
            seats["b"].actions()
            seats["b"].act({"do": "concede"})
            seats["a"].wait()
            seats["a"].export(folder / "log")
    return match


def online(url, db, folder):
    named = "sigil", "--name", "a=Ada", "--name", "b=Łukasz", "--set", "clock=600"
    contents = {
        name: played(url, opened(db, *named), folder / name, to_the_end=name == "finished")
        for name in ("running", "finished")
    }
    lax = contents["lax"] = opened(db, "sigil")
    join = {"invite": lax["invites"]["a"], "name": "Ada\u200b", "key": SMALL_ORDER_KEY, "request": "5" * 32}
    lax["token"] = httpx.post(f"{url}/api/matches/{lax['match']}/join", json=join).json()["token"]
    return contents | {"lax": lax | {"join": join}}


def local(db):
    with tactics.Referee(db) as referee:
        match = referee.new("sigil", seed=1, bots={"b": "greedy"})
        action = match.actions("a")[0]
        return {"match": match.id, "action": action, "answer": match.act("a", action, request="first")}


def write(folder, home, url):
    db = url or str(home / "matches.db")
    serve = [*TACTICS, "serve", "--port", "0", "--json", "--db", db]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        try:
            contents = online(json.loads(server.stdout.readline())["url"], db, folder)
        finally:
            server.terminate()
    contents["local"] = local(db)
    if url:
        dump = subprocess.run(["pg_dump", "--no-owner", "--inserts", url], check=True, capture_output=True)
        (folder / "database.sql.gz").write_bytes(gzip.compress(dump.stdout, mtime=0))
    else:
        with closing(sqlite3.connect(db)) as connection:
            connection.execute("VACUUM")
        (folder / "matches.db.gz").write_bytes(gzip.compress(Path(db).read_bytes(), mtime=0))
    (folder / "contents.json").write_text(json.dumps(contents, indent=2) + "\n")
    shutil.copyfile(home / "referee.key", folder / "referee.key")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir()  # never over an old set
    with TemporaryDirectory() as scratch:
        os.environ |= {"TACTICS_HOME": scratch, "no_proxy": "127.0.0.1"}
        write(target, Path(scratch), sys.argv[2] if sys.argv[2:] else None)
