"""Bug reports, of local and of online matches."""

import gzip
import json
import platform
from pathlib import Path

import pytest

import tactics
from tactics.application.installation.home import release
from tests.application.debugging.stage import bot_log, lines_of, play_scenario, saved, scenario_in
from tests.application.logs.handling import NAMES, jsonl, play_duel
from tests.helpers import refused
from tests.server.stage import Server, eventually


@pytest.fixture
def local(cli):
    """A running duel, in which seat a has had an action refused and a question answered."""
    with tactics.Referee() as referee:
        match = play_duel(referee.new, finish=False)
        with refused("not_your_go"):
            match.act("a", {"do": "move", "to": [0, 0]})
        match.ask("a", {"ask": "cards"})
    return match.id


def test_a_local_report_has_the_full_log_the_attempts_and_the_platform(cli, local):
    written = cli("report", local, "--as", "a", "--json").json
    assert (written["log"], written["attempts"]) == ("full", 2)
    cover, *log = map(json.loads, gzip.decompress(Path(written["report"]).read_bytes()).splitlines())
    assert (cover["release"], platform.python_version() in cover["platform"]) == (release(), True)
    refusal, question = cover["attempts"]
    assert (refusal["at"], json.loads(refusal["action"])) == (5, {"do": "move", "to": [0, 0]})
    assert json.loads(refusal["answer"])["code"] == "not_your_go"
    assert json.loads(question["question"]) == {"ask": "cards"}
    assert jsonl(log).decode() == cli("export", local, "--full", "--out", "-").out
    shown = cli("show", written["report"]).out
    assert all(part in shown for part in ("Reported by a", release(), "not_your_go"))
    assert cli("report", local, "--as", "b", "--json").json["attempts"] == 0


@pytest.mark.slow
def test_only_the_latest_attempts_are_kept_and_none_is_long(cli, local):
    for number in range(22):
        cli("act", local, "--as", "a", json.dumps({"do": "move", "to": [number, 0], "more": "x" * 9000}))
    cli("report", local, "--as", "a", "--out", "report.jsonl")
    attempts = lines_of("report.jsonl")[0]["attempts"]
    assert [each["action"][:26].split("[")[1].split(",")[0] for each in attempts] == [*map(str, range(2, 22))]
    assert max(len(each["action"]) for each in attempts) < 4100


def test_names_are_left_out_on_request_and_the_signature_holds(cli, local):
    for flags, is_named in (([], True), (["--no-names"], False)):
        cli("report", local, "--as", "a", "--out", "report.jsonl", *flags)
        text = json.dumps(lines_of("report.jsonl"), ensure_ascii=False)
        assert [name in text for name in NAMES.values()] == [is_named] * 2
        assert tactics.replay("report.jsonl").trusted


@pytest.mark.parametrize(
    "command",
    [
        "replay {}",
        "replay {} --html out.html",
        "replay {} --what-if data",
        "show {}",
        "explain {} 5",
        "extract {} 5 --out out.toml",
        "export {} --as b --out out.jsonl",
        "import {} --db other.db",
        "audit {}",
        "audit match.jsonl {}",
    ],
)
@pytest.mark.slow
def test_every_command_that_reads_a_log_reads_a_report(cli, local, command):
    cli("data", "export", "data")
    cli("export", local, "--full", "--out", "match.jsonl")
    cli("report", local, "--as", "a", "--out", "file")
    of_the_report = cli(*command.format("file").split(), "--json")
    cli("export", local, "--full", "--out", "file")
    assert of_the_report == cli(*command.format("file").split(), "--json")
    assert of_the_report.status == 0, of_the_report


@pytest.mark.parametrize("attempts", [7, [7], [{"action": 7}], [{"at": -1, "action": "{}", "answer": ""}]])
def test_a_mangled_cover_is_no_crash(cli, local, attempts):
    cli("report", local, "--as", "a", "--out", "report.jsonl")
    cover, *log = lines_of("report.jsonl")
    saved([cover | {"attempts": attempts}, *log], "report.jsonl")
    assert cli("show", "report.jsonl").status == 0
    assert cli("extract", "report.jsonl", "--out", "-").status == 2


@pytest.mark.slow
def test_a_seat_logs_n_is_found_in_the_full_log(cli):
    full = bot_log("versus")
    cli("export", saved(full), "--as", "red", "--out", "red.jsonl")
    own = [line for line in lines_of("red.jsonl") if line["type"] == "acted"]
    for line in own[len(own) // 2], own[-1]:
        (n,) = [
            each["n"] for each in full if (each.get("seat"), each.get("request")) == ("red", line["request"])
        ]
        assert n > line["n"]  # red saw nothing of some events
        assert cli("explain", "red.jsonl", line["n"], "--full", "match.jsonl", "--json").json["n"] == n
    run = cli("extract", "red.jsonl", own[-1]["n"], "--full", "match.jsonl", "--out", "bug.toml")
    assert f"Line {n} of match" in run.out
    alone = cli("explain", "red.jsonl", own[-1]["n"], "--json")
    assert (alone.json["facts"], alone.json["rolls"], "--full" in alone.err) == (own[-1]["facts"], [], True)
    other = cli("explain", "red.jsonl", 5, "--full", saved(bot_log("sigil"), "other.jsonl"))
    assert f"expected the full log of match {full[0]['match']}" in other.err


@pytest.mark.slow
def test_a_report_of_a_running_online_match_holds_only_what_its_seat_knows(cli, home):
    server = Server(home, str(home / "matches.db")).start()
    try:
        seats = server.seated("versus", options={"clock": "off"})
        blue, red = seats["blue"], seats["red"]
        blue.act()
        red.act()
        mover, idle = (blue, red) if blue.view()["to_act"] == ["blue"] else (red, blue)
        for _ in range(2):  # under fog, so that the idle seat's lines fall behind the log's
            mover.act(next(action for action in mover.actions() if action["do"] == "defend"))
        mover.act({"do": "end_turn"})
        too_far = {
            "do": "move",
            "unit": next(a["unit"] for a in idle.actions() if "unit" in a),
            "to": [16, 16],
        }
        assert idle.post("ask", question={"ask": "guide"}).status_code == 200
        assert idle.send(too_far).json()["code"] == "too_far"
        downloaded, receipt = idle.log("report"), idle.log()
        command = "report", idle.match, "--as", idle.seat, "--out", "by-command.jsonl", "--json"
        eventually(lambda: cli(*command).json["attempts"])  # the server writes them a moment later
        idle.act({"do": "concede"})
        full = idle.log("full-log")
    finally:
        server.close()

    for cover, *log in downloaded, lines_of("by-command.jsonl"):
        assert [line["hash"] for line in log[: len(receipt)]] == [line["hash"] for line in receipt]
        assert [each.keys() - {"at", "answer"} for each in cover["attempts"]] == [{"question"}, {"action"}]
        text = json.dumps([cover, log])
        secrets = [full[0]["secret"], idle.token, mover.token, *(line["hash"] for line in full[1:])]
        assert not [secret for secret in secrets if secret in text]
        assert '"defended"' not in text
    assert tactics.replay(saved(downloaded, "report.jsonl")).verdict == "intact"

    run = cli("extract", "report.jsonl", "--full", saved(full), "--out", "bug.toml")
    ended = next(line["n"] for line in full if line.get("action") == {"do": "end_turn"})
    assert f"refused after line {ended} " in run.out
    assert scenario_in("bug.toml")["actions"] == [{"seat": idle.seat, "action": too_far}]
    with pytest.raises(tactics.ScenarioFailed, match="too_far"):
        play_scenario("bug.toml")
