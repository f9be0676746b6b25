"""A Swiss season of eight on a real server, with every mishap, checked in Python and in a browser."""

import shutil
from pathlib import Path

from tactics.application.installation.keys import Key
from tests.application.logs.handling import edited
from tests.backup.disaster import catch_up, choose_teams, pass_turns, receipts
from tests.seasons.league import League
from tests.server.answers import CONCEDE
from tests.server.crowd import execute
from tests.server.stage import eventually
from tests.server.test_downtime import HOUR, aged
from tests.web.checker_page import give_key
from tests.web.checker_seasons import lines_of, problems, signed_again

PLAYERS = ["Ada", "Barbara", "Charles", "Donald", "Edsger", "Frances", "Grace", "Hedy Lamarr"]
"""Strongest first: a match that is played goes to the one who is listed earlier."""


def finish(paired, players):
    """Gives the receipts."""
    weaker = max(players, key=lambda player: PLAYERS.index(paired["names"][player.seat]))
    weaker.act(CONCEDE)
    catch_up(*players)
    return receipts(*players)


def play(host, matches):
    return [file for paired in matches for file in finish(paired, host.seat_pairing(paired))]


def first_round(host, cup):
    """With a no-show, and a ruling that overturns a result. Gives the receipts, and both winners."""
    *played, missed = cup.pair()
    files = play(host, played)
    present = host.connect(missed["match"], missed["invites"]["red"], missed["names"]["red"])
    host.server.kill()
    execute(host.server.db, aged(missed["match"], 8 * 24 * HOUR))
    host.server.start()
    assert not present.wait()
    assert present.view["clock"]["running"] is None
    assert present.result == {"winner": "red", "reason": "no_show"}
    [kept] = receipts(present)
    verdict, _, findings = host.audit(missed["match"], kept)
    assert (verdict, findings["operator"]["finding"]) == ("upheld", "holds")

    loser = max(played[0]["names"].values(), key=PLAYERS.index)
    cup.rule(played[0], "--winner", loser, reason="Hedy Lamarr saw the winner get help")
    winners = [loser, missed["names"]["red"], *map(stronger, played[1:])]
    return [*files, kept], winners


def second_round(host, cup):
    """At the backup one match is over, two are running, and one has not begun. Then two more end."""
    matches = over, ends, goes_on, late = cup.pair()
    files = play(host, [over])
    ending, going_on = host.seat_pairing(ends), host.seat_pairing(goes_on)
    choose_teams(*going_on)
    host.back_up()
    files += finish(ends, ending) + play(host, [late])
    pass_turns(*going_on)
    catch_up(*going_on)
    files += receipts(*going_on, folder="in-mid-match")
    cup.ok("export", "--out", "site")

    assert len(host.restore()["held"]) == 3
    report = host.ok("recover", "receipts", "in-mid-match", "site")
    assert (report["held"], report["seasons"][0]["status"]) == ([], "playing")
    pass_turns(*going_on)
    files += finish(goes_on, going_on)
    for paired in ends, goes_on, late:
        verdict, _, findings = host.audit(paired["match"], *Path("receipts").glob(f"{paired['match'][:8]}*"))
        assert (verdict, findings["operator"]["finding"]) == ("upheld", "holds")
    return files, [*map(stronger, matches)]


def stronger(paired):
    return min(paired["names"].values(), key=PLAYERS.index)


def test_a_season_survives_and_its_export_shows_any_cheating(host, checker, cli):
    Path("players.txt").write_text("\n".join(PLAYERS))
    Path("given.pub").write_text(first_key := cli("key").out)
    cup = League(cli, "Spring", host.server)
    cup.ok("new", "--game", "versus", "--players", "players.txt", "--format", "swiss")
    files, winners = first_round(host, cup)
    host.server.kill()
    assert cli("key", "rotate").status == 0
    host.server.start()
    assert Key.local().public not in first_key
    more_files, more_winners = second_round(host, cup)
    shutil.copytree("site", "rolled-back")
    last = cup.pair()
    Path("terms").write_bytes(host.server.get(f"/api/matches/{last[0]['match']}").content)
    cup.ok("export", "--out", "unplayed")
    last_files = play(host, last)
    eventually(lambda: host.server.get("/api/seasons/Spring").json()["complete"])
    host.ok("forget", "Hedy Lamarr")

    winners += [*more_winners, *map(stronger, last)]
    due = {None if name == "Hedy Lamarr" else name: (winners.count(name),) for name in PLAYERS}
    assert cup.table("points") == due
    cup.ok("export", "--out", "site")
    assert not [file for file in Path("site").rglob("*.*") if b"Lamarr" in file.read_bytes()]
    assert len([*Path("site/matches").iterdir()]) == 12
    give_key(checker, first_key)
    kept = [*map(str, [*files, *more_files, *last_files]), "terms"]
    assert problems(checker, cli, "site", *kept) == set()

    one, two, three = (each["match"] for each in last[:3])
    shutil.copytree("site", "cheat")
    logs = Path("cheat/matches")
    (logs / f"{one}.jsonl").unlink()
    shutil.copy(logs / f"{two}.jsonl", logs / "again.jsonl")
    changed = logs / f"{three}.jsonl"
    changed.write_bytes(signed_again(edited(lines_of(changed), (1, "ms"), 0)))
    friendly, blue, _ = host.duel()
    blue.act(CONCEDE)
    blue.export(logs / "friendly.jsonl")
    found = problems(checker, cli, "cheat")
    assert found == {("missing", one), ("doubled", two), ("changed", three), ("foreign", friendly)}
    assert cli("season", "verify", "cheat", "--key", "given.pub").status == 1

    receipt = str(last_files[0])
    assert problems(checker, cli, "rolled-back", "terms") == {("receipt", one)}
    assert problems(checker, cli, "unplayed", "terms") == set()
    assert problems(checker, cli, "unplayed", receipt) == {("receipt", one)}
    season_log = Path("unplayed/season.jsonl")
    season_log.write_bytes(signed_again(edited(lines_of(season_log), (-2, "matches", 0, "match"), "0" * 32)))
    assert problems(checker, cli, "unplayed", "terms") == {("receipt", one)}
