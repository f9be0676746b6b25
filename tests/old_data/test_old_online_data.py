"""What a released server and its players stored, on each kind of database, still opens and plays on."""

import gzip
import json
import re
import shutil
import subprocess
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

import tactics
from tactics.application.installation.keys import Key
from tests.application.erasure.traces import traces
from tests.projections.audit.cases import Ruling, read, refolded, signed
from tests.projections.audit.test_rewriting import swap_names
from tests.server.answers import CONCEDE, refusal
from tests.server.crowd import checked_log
from tests.server.stage import Seat, Server

pytestmark = pytest.mark.slow


@pytest.fixture(params=["0.1.0-sqlite", "0.1.0-postgres"])
def old(request, home):
    shutil.copytree(Path(__file__).with_name(request.param), home)
    if (dump := home / "database.sql.gz").exists():
        db = request.getfixturevalue("postgres").new_database()
        psql = [request.getfixturevalue("postgres_programs") / "psql", "--set=ON_ERROR_STOP=1", db]
        script = re.sub(rb"(?m)^\\(un)?restrict .*", b"", gzip.decompress(dump.read_bytes()))  # new in psql
        subprocess.run(psql, input=script, check=True, capture_output=True)
    else:
        db = home / "matches.db"
        db.write_bytes(gzip.decompress((home / "matches.db.gz").read_bytes()))
    return SimpleNamespace(db=db, **json.loads((home / "contents.json").read_bytes()))


def audit(cli, log, folder):
    return Ruling(cli("audit", log, *(folder / name for name in ("a", "b", "a.terms")), "--json"))


@pytest.mark.parametrize("rotated", [False, True])
def test_both_players_go_on_from_their_receipts(old, home, cli, rotated):
    if rotated:
        cli("key", "rotate")
    match, folder = old.running["match"], home / "running"
    with closing(Server(home, old.db, warm=True).start()) as server:
        a, b = (
            tactics.connect(server.url, match, invite, receipt=folder / seat)
            for seat, invite in old.running["invites"].items()
        )
        with a, b:
            a.actions()
            mover = a if a.view["to_act"] == ["a"] else b
            mover.act(mover.actions()[0])
            b.actions()
            b.act(CONCEDE)
            a.export("log")
    checked_log(old.db, match)
    ruling = audit(cli, "log", folder)
    assert (ruling.verdict, ruling.failing, ruling["receipts"]) == ("upheld", set(), "holds")


def test_its_receipts_uphold_the_log_but_cannot_tell_who_sat_where(old, home, cli):
    folder = home / "finished"
    assert checked_log(old.db, old.finished["match"]) == read(folder / "log")
    swapped = signed(refolded(swap_names(read(folder / "log"))), Key.local())
    Path("swapped").write_text("".join(json.dumps(line) + "\n" for line in swapped))
    for log in folder / "log", "swapped":
        ruling = audit(cli, log, folder)
        assert (ruling.verdict, ruling["receipts"], ruling["names"]) == ("upheld", "holds", "cannot tell")


def test_a_name_and_a_key_that_are_no_longer_allowed_still_open(old, home, cli):
    lax = old.lax
    with closing(Server(home, old.db, warm=True).start()) as server:
        assert server.join(lax["match"], **lax["join"]).token == lax["token"]
        route, invite = f"/api/matches/{lax['match']}/join", lax["invites"]["b"]
        assert refusal(server.post(route, invite=invite, name="Ada")) == (409, "name_taken")
        server.join(lax["match"], invite, "Bo").act(CONCEDE)
        assert (
            Seat(server, lax["match"], "a", lax["token"]).log("full-log")[1]["private"]["name"] == "Ada\u200b"
        )
    cli("export", lax["match"], "--db", old.db, "--out", "log")
    assert "Anybody can sign for this key" in Ruling(cli("audit", "log", "--json")).says("proofs")


@pytest.mark.parametrize(("name", "left"), [("Ada", [None, "Łukasz"]), ("Łukasz", ["Ada", None])])
def test_a_name_is_erased_and_the_old_receipts_still_uphold_the_log(old, home, cli, name, left):
    quoted = f'"{name}'  # three letters alone turn up in any binary file
    assert {"stored_events", "files"} <= traces(old.db, quoted)
    assert cli("forget", name, "--db", old.db).status == 0
    assert traces(old.db, quoted) == set()
    cli("export", old.finished["match"], "--db", old.db, "--out", "log")
    assert [*tactics.replay("log").players.values()] == left
    ruling = audit(cli, "log", home / "finished")
    assert (ruling.verdict, ruling["receipts"]) == ("upheld", "holds")


def test_an_old_request_gets_its_first_answer(old):
    with tactics.Referee(old.db) as referee:
        match = referee.match(old.local["match"])
        assert match.act("a", old.local["action"], request="first") == old.local["answer"]
