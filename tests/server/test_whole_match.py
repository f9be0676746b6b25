"""From invites to a ruling, with a crash on the way."""

import threading
from concurrent.futures import ThreadPoolExecutor

import tactics
from tactics.domain.dice import Pcg32
from tactics.games.versus.greedy_bot import greedy
from tests.server.stage import OPERATOR, PATIENCE


def test_a_timed_match_outlives_its_server_and_is_upheld(servers, new_db, cli, tmp_path):
    """A whole match is some 200 actions, and costly, so on PostgreSQL one side concedes after the crash."""
    db = new_db()
    cut_short = db.startswith("postgresql:")
    server = servers(db, warm=cut_short).start()
    match, invites = server.open(
        "versus", OPERATOR, options={"clock": 600}, names={"blue": "Ada", "red": "Bo"}
    )
    rules, midway, restarted = (
        tactics.new("versus").read(lambda live: live.match.game),
        threading.Event(),
        threading.Event(),
    )

    def play(seat):
        with tactics.connect(server.url, match, invites[seat], receipt=tmp_path / f"{seat}.jsonl") as player:
            dice, played, since = Pcg32(1, 1), 0, 0
            while player.wait():
                enough = cut_short and since == 3
                player.act({"do": "concede"} if enough else greedy(rules, player.view, dice))
                played, since = played + 1, since + restarted.is_set()
                if played == 12:
                    midway.set()
            player.export(tmp_path / "match.jsonl")
            return player.result

    with ThreadPoolExecutor() as pool:
        players = [pool.submit(play, seat) for seat in invites]
        assert midway.wait(PATIENCE)
        server.kill()
        server.start()
        restarted.set()
        results = [player.result() for player in players]

    assert results[0] == results[1]
    assert results[0]["reason"] == ("conceded" if cut_short else "last_standing")
    run = cli("audit", "match.jsonl", "blue.jsonl", "red.jsonl", "red.jsonl.terms", "--json")
    findings = {each["id"]: each for each in run.json["findings"]}
    assert (run.status, run.json["verdict"]) == (0, "upheld")
    for question in ("authentic", "rules", "data", "names", "dice", "receipts", "proofs", "operator"):
        assert findings[question]["finding"] == "holds", findings[question]
    assert sum(times["credited"] for times in findings["clocks"]["figures"].values()) > 0
