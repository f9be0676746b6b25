"""`replay`, `show`, `export`, `import` and `key`."""

import gzip
import io
import json

import pytest

import tactics
from tests import ROOT
from tests.helpers import as_file, play, rechained


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def edited(lines, n, **changes):
    return [line | changes if line["n"] == n else line for line in lines]


SPOILERS = {
    "incomplete": lambda lines: lines[:20],
    "tampered": lambda lines: edited(lines, 20, ms=1),
    "diverged": lambda lines: rechained(edited(lines, 20, facts=[])),
    "unsupported": lambda lines: edited(lines, 0, format=999),
    "unreadable": lambda lines: [["a", "shopping", "list"]],
}


@pytest.fixture
def spoil(log, tmp_path):
    def spoil(verdict):
        (tmp_path / "bad.jsonl").write_bytes(as_file(SPOILERS[verdict](read(log))).read())
        return "bad.jsonl"

    return spoil


@pytest.fixture
def move_house(tmp_path, monkeypatch):
    """Goes on as another referee, with another key and database."""
    return lambda: monkeypatch.setenv("TACTICS_HOME", str(tmp_path / "elsewhere"))


class TestReplay:
    def test_a_sound_log(self, cli, log):
        lines = read(log)
        run = cli("replay", log.name, "--json")
        assert (run.status, run.err) == (0, "")
        assert (
            run.json.items()
            >= {
                "verdict": "verified",
                "events": len(lines) - 1,
                "result": lines[-1]["result"],
                "signer": cli("key", "--json").json["key"],
                "trusted": True,
            }.items()
        )
        text = cli("replay", log.name).out
        assert text.split()[:2] == ["verified", log.name]
        assert f"{len(lines) - 1} events. Player {lines[-1]['result']['winner'].upper()} wins" in text

    @pytest.mark.parametrize(
        ("verdict", "status", "at"),
        [
            ("incomplete", 1, 20),
            ("tampered", 1, 20),
            ("diverged", 1, 20),
            ("unsupported", 2, 0),
            ("unreadable", 2, 0),
        ],
    )
    def test_each_bad_verdict_has_its_exit_status(self, cli, spoil, verdict, status, at):
        run, text = cli("replay", spoil(verdict), "--json"), cli("replay", "bad.jsonl")
        assert (run.status, run.json["verdict"], run.json["at"]) == (status, verdict, at)
        assert (text.status, text.out.split()[0]) == (status, verdict)
        assert run.json["reason"] in text.out

    def test_many_logs_get_a_line_each_and_a_failure_sets_the_status(self, cli, log, spoil):
        run = cli("replay", spoil("tampered"), "absent", log, "--json")
        verdicts = [json.loads(line)["verdict"] for line in run.out.splitlines()]
        assert (run.status, verdicts) == (1, ["tampered", "unreadable", "verified"])
        assert cli("replay", "bad.jsonl", log).out.endswith("1 of 2 logs are sound.\n")

    def test_a_folder_stands_for_the_logs_under_it(self, cli, log, tmp_path):
        (tmp_path / "logs/deeper").mkdir(parents=True)
        assert "holds no logs" in cli("replay", "logs").err
        for name in "one.txt", "deeper/two.jsonl":
            (tmp_path / "logs" / name).write_bytes(log.read_bytes())
        for name in "README.md", ".DS_Store":
            (tmp_path / "logs" / name).write_text("not a log")
        run = cli("replay", "logs")
        assert (run.status, run.out.splitlines()[-1]) == (0, "2 of 2 logs are sound.")

    @pytest.mark.parametrize("command", [["replay"], ["show"], ["import"], ["export", "--out", "copy"]])
    def test_a_dash_is_standard_input(self, cli, log, monkeypatch, command):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(log.read_bytes())))
        run = cli(*command, "-", "--json")
        assert (run.status, run.json["match"]) == (0, read(log)[0]["match"])

    def test_a_stranger_s_log_is_trusted_only_by_their_key(self, cli, log, tmp_path, move_house):
        (tmp_path / "referee.pub").write_text(cli("key").out)
        move_house()
        run = cli("replay", log)
        assert run.status == 0
        assert "have not trusted" in run.out
        assert "Signed by a trusted key" in cli("replay", log, "--key", "0" * 64, "--key", "referee.pub").out


class TestShow:
    def test_it_tells_the_story_and_draws_the_board(self, cli, log):
        lines, run = read(log), cli("show", log)
        assert (run.status, run.err) == (0, "")
        assert f"   3  Player A picks the {lines[3]['action']['hero']}." in run.out
        assert "┌" in run.out
        assert run.out.splitlines()[-1].startswith(f"Player {lines[-1]['result']['winner'].upper()} wins")

    def test_at_gives_the_view_that_the_seat_had_then(self, cli, match):
        with tactics.Referee() as referee:
            stored = play(referee.match(match), 14)
            then = {seat: stored.view(seat) for seat in ("a", "watcher")}
            play(stored, 10).export("running.jsonl")
        assert cli("show", "running.jsonl", "--at", 16, "--as", "a", "--json").json == then["a"]
        assert cli("show", "running.jsonl", "--at", 16, "--json").json == then["watcher"]

    def test_a_seat_hears_only_of_its_own_draws(self, cli, log):
        story = cli("show", log, "--at", 30, "--as", "a").out
        assert "Player A draws" in story
        assert "Player B draws" not in story

    def test_last_shortens_the_story(self, cli, log):
        story, _board = cli("show", log, "--at", 5, "--last", 2).out.split("\n\n")
        assert [line.split()[0] for line in story.splitlines()] == ["4", "5"]

    def test_at_past_the_end_names_the_last_event(self, cli, log):
        run = cli("show", log, "--at", 9999)
        assert (run.status, run.out) == (2, "")
        assert f"n={read(log)[-2]['n']}" in run.err

    @pytest.mark.parametrize("verdict", ["incomplete", "tampered", "diverged"])
    @pytest.mark.slow
    def test_of_a_bad_log_it_shows_the_good_part_and_says_so(self, cli, log, spoil, verdict):
        for flags in [], ["--json"]:
            run = cli("show", spoil(verdict), *flags)
            assert run.out == cli("show", log, "--at", 19, *flags).out
            assert f"Shown up to n=19. bad.jsonl is {verdict}." in run.err
        assert cli("show", "bad.jsonl", "--at", 25)[:2] == (1, "")

    @pytest.mark.parametrize("verdict", ["unsupported", "unreadable"])
    def test_with_no_good_part_it_fails(self, cli, spoil, verdict):
        run = cli("show", spoil(verdict))
        assert (run.status, run.out) == (2, "")
        assert verdict in run.err

    def test_a_seat_log_shows_that_seat_and_no_other(self, cli, log):
        cli("export", log, "--as", "b", "--out", "b.jsonl")
        assert cli("show", "b.jsonl", "--json") == cli("show", log, "--as", "b", "--json")
        story, _board = cli("show", "b.jsonl").out.split("\n\n")
        assert story.split("\n", 1)[1] in cli("show", log, "--as", "b").out  # a seat log has no names
        run = cli("show", "b.jsonl", "--as", "a")
        assert (run.status, run.out) == (2, "")
        assert "the log of seat b" in run.err

    @pytest.mark.parametrize(
        "forgery",
        [
            {"facts": [{"fact": "unheard_of"}]},
            {"facts": [{}]},
            {"patch": [{"op": "replace", "path": "/position", "value": {"round": 1}}]},
        ],
    )
    def test_a_seat_log_that_cannot_be_drawn_gets_a_sentence(self, cli, tmp_path, forgery):
        lines = rechained(edited(tactics.new("sigil").log("a"), 2, **forgery))
        (tmp_path / "odd.jsonl").write_bytes(as_file(lines).read())
        run = cli("show", "odd.jsonl")
        assert run.status == 2
        assert "can't draw that log" in run.err


class TestExport:
    def test_a_running_match_needs_as_or_full(self, cli, match, tmp_path):
        for flags in [], ["--as", ""]:
            run = cli("export", match, "--out", "out.jsonl", *flags)
            assert run.status == 2
            assert not (tmp_path / "out.jsonl").exists()
        assert "Add --as SEAT" in cli("export", match, "--out", "-").err

        for flags, verdict in (["--as", "a"], "intact"), (["--full"], "verified"):
            assert cli("export", match[:6], "--out", "out.jsonl", *flags).status == 0
            report = cli("replay", "out.jsonl", "--json").json
            assert (report["verdict"], report["result"], report["trusted"]) == (verdict, None, True)
        assert "Add --as SEAT" in cli("export", "out.jsonl", "--out", "copy.jsonl").err

    def test_a_finished_match_needs_neither(self, cli, match):
        cli("act", match, "--as", "a", "concede")
        assert cli("export", match, "--out", "x", "--json").json == {"log": "x", "match": match, "lines": 5}

    def test_what_is_derived_from_a_file_is_not_signed(self, cli, log):
        cli("export", log, "--as", "b", "--out", "b.jsonl")
        report = cli("replay", "b.jsonl", "--json").json
        assert (report["verdict"], report["seat"], report["signer"]) == ("intact", "b", None)

    def test_it_writes_gzip_or_standard_output(self, cli, log, tmp_path):
        cli("export", log, "--out", "copy.gz")
        assert gzip.decompress((tmp_path / "copy.gz").read_bytes()) == log.read_bytes()
        assert cli("export", "copy.gz", "--out", "-").out == log.read_text()

    def test_names_can_be_left_out_and_the_signature_holds(self, cli, log, tmp_path):
        cli("export", log, "--no-names", "--out", "anonymous.jsonl")
        assert not any("private" in line for line in read(tmp_path / "anonymous.jsonl"))
        assert cli("replay", "anonymous.jsonl", "--json").json["trusted"]

    def test_a_log_is_not_replaced_by_a_part_of_itself(self, cli, log):
        before = log.read_bytes()
        assert cli("export", log, "--as", "a", "--out", log.name).status == 2
        assert log.read_bytes() == before

    def test_a_bad_log_is_not_passed_on(self, cli, spoil, tmp_path):
        assert cli("export", spoil("diverged"), "--out", "copy").status == 1
        assert not (tmp_path / "copy").exists()


class TestImport:
    def test_a_log_comes_back_out_as_it_went_in(self, cli, log, move_house):
        move_house()
        match = cli("import", log, "--json").json["match"]
        assert match in cli("import", log).out
        assert "(imported)" in cli("matches").out
        assert cli("view", match, "--json") == cli("show", log, "--json")
        assert cli("export", match, "--out", "-").out == log.read_text()

    def test_a_running_match_cannot_be_played_on(self, cli, match, move_house):
        cli("export", match, "--full", "--out", "running.jsonl")
        move_house()
        cli("import", "running.jsonl")
        run = cli("act", match, "--as", "a", "concede", "--json")
        assert (run.status, run.json["code"]) == (1, "read_only")

    @pytest.mark.parametrize(("verdict", "status"), [("tampered", 1), ("unsupported", 2)])
    def test_a_bad_log_is_not_stored(self, cli, spoil, verdict, status):
        run = cli("import", spoil(verdict))
        assert (run.status, run.out) == (status, "")
        assert verdict in run.err
        assert cli("matches", "--json").json == []


def test_key_prints_the_public_half_of_a_key_that_lasts(cli, home):
    key = cli("key").out.strip()
    assert len(bytes.fromhex(key)) == 32
    assert cli("key", "--json").json == {"key": key}
    assert key not in (home / "referee.key").read_text()
    assert (home / "referee.key").stat().st_mode & 0o777 == 0o600


def test_latest_rules_points_at_the_hp_that_a_change_of_gear_no_longer_gives(cli):
    log = ROOT / "logs/versus-revision-1.jsonl.gz"
    lines = [json.loads(line) for line in gzip.decompress(log.read_bytes()).splitlines()]
    equip = next(line for line in lines if line.get("action", {}).get("do") == "equip")
    first = cli("replay", log, "--latest-rules", "--json").json["latest_rules"]["position"]
    assert (first["n"], first["field"].endswith(".hp")) == (equip["n"], True)
    assert first["now"] < first["was"]
