"""After a restore: held matches, and the ways out of a hold."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tactics.application.installation.keys import Key, rotate
from tests.application.logs.handling import edited, jsonl
from tests.application.logs.outsider import rechained
from tests.backup.disaster import catch_up, choose_teams, pass_turns, receipts, refused
from tests.server.answers import CONCEDE, END_TURN, duel, facts, refusal
from tests.server.stage import OPERATOR, eventually


def lines_of(file):
    return [json.loads(line) for line in Path(file).read_bytes().splitlines()]


def with_lost_turns(host):
    """A duel whose last two turns came after the backup that has now been restored."""
    match, blue, red = host.duel()
    host.back_up()
    pass_turns(blue, red)
    catch_up(blue, red)
    assert host.restore()["held"] == [match]
    return match, blue, red


def test_receipts_bring_a_match_forward_and_the_audit_upholds_it(host, caplog):
    match, blue, red = with_lost_turns(host)
    before = blue.view["position"]
    told = refused(blue.act, END_TURN)
    assert (told.code, "The clocks are stopped" in str(told)) == ("held", True)
    early = receipts(blue, red, folder="early")
    alone = host.recover(early[0])
    assert (alone["status"], alone["needs"]["red"]) == ("held", "Its receipt.")

    with ThreadPoolExecutor() as pool:
        caplog.clear()
        blue.held = None
        waiting = pool.submit(blue.wait)
        eventually(lambda: "on hold" in caplog.text)
        assert not waiting.done()
        assert host.recover(shutil.make_archive("mail", "zip", "early"))["status"] == "playing"
        assert waiting.result()
    assert (blue.view["position"], blue.held, host.held()) == (before, None, [])
    pass_turns(blue)
    red.wait()
    red.act(CONCEDE)
    assert not blue.wait()
    verdict, _, findings = host.audit(match, *early, *receipts(blue, red))
    assert verdict == "upheld"
    for question in "receipts", "proofs", "dice", "operator":
        assert findings[question]["finding"] == "holds", findings[question]


def test_a_held_match_takes_nothing_and_its_clock_stands(host):
    blue, _ = duel(host.server, options={"clock": 600})
    waiting, invites = host.open()
    over, _ = duel(host.server)
    over.act(CONCEDE)
    host.back_up()
    log = blue.log()
    assert sorted(host.restore()["held"]) == sorted(host.held()) == sorted([blue.match, waiting])
    answer = blue.send(END_TURN)
    assert (answer.status_code, answer.json()["code"]) == (409, "held")
    joining = host.server.post(f"/api/matches/{waiting}/join", invite=invites["red"], name="Ada")
    assert refusal(joining) == (409, "held")
    assert refusal(host.server.get(f"{blue.route}/view", OPERATOR)) == (409, "held")
    ran = host.run("act", blue.match, "--as", "blue", "end_turn")
    assert (ran.status, "This match is on hold" in ran.err) == (1, True), ran
    times = set()
    for _ in range(2):
        with blue.socket() as live:
            welcome = live.next("welcome")
        assert "Send your receipt" in welcome["held"]
        times.add(welcome["ms"])
    assert len(times) == 1
    assert blue.log() == log
    assert over.view()["result"]["winner"] == "red"

    with blue.socket() as live:
        live.next("welcome")
        host.ok("operator", "release", blue.match, "--reason", "No receipts")
        eventually(lambda: "held" not in live.next("heartbeat"))
    [credit] = [each for each in facts(blue.log(), "credited") if each["reason"] == "the match was on hold"]
    assert (credit["seat"], credit["by"]) == ("blue", "server")
    blue.act(END_TURN)
    assert "not on hold" in host.run("operator", "release", blue.match, "--reason", "Again").err


def test_a_clock_that_would_have_run_out_and_a_bot_both_wait(host, servers):
    timed, _ = duel(host.server, options={"clock": 600})
    host.server.kill()
    host.server = servers(host.server.db).start()
    bots, _ = host.open(bots={"blue": "random", "red": "random"})
    host.back_up()
    host.restore()

    def events():
        return {each["match"]: each["events"] for each in host.ok("matches")}

    before = events()
    # The scheduler has had its chance at both once it has ended another match, due later than they are.
    late, _ = duel(host.server, options={"clock": 3})
    eventually(lambda: late.view()["result"])
    assert events().items() >= before.items()
    assert sorted(host.held()) == sorted([timed.match, bots])
    host.ok("operator", "release", bots, "--reason", "Only bots")
    eventually(lambda: events()[bots] > before[bots] + 3)


def test_a_match_that_ended_after_the_backup_stands_finished_with_the_same_log(host):
    match, invites = host.open(names={"blue": "Ada", "red": "Grace"})
    host.back_up()
    blue, red = host.connect(match, invites["blue"], "Ada"), host.connect(match, invites["red"], "Grace")
    choose_teams(blue, red)
    pass_turns(blue)
    host.ok("operator", "credit", match, "--seat", "red", "--seconds", 5, "--reason", "The doorbell")
    catch_up(red)
    red.act(CONCEDE)
    catch_up(blue)
    blue.export("original.jsonl")
    files = receipts(blue, red)
    host.restore()
    assert host.recover(*files)["status"] == "finished"
    assert host.audit(match, *files, "original.jsonl")[0] == "upheld"
    assert lines_of(f"{match}.jsonl") == lines_of("original.jsonl")
    assert host.recover(*files)["added"] == 0


def test_players_who_joined_after_the_backup_get_their_seats_back(host):
    match, invites = host.open()
    host.back_up()
    blue, red = (host.connect(match, invite, seat) for seat, invite in invites.items())
    choose_teams(blue, red)
    catch_up(blue, red)
    host.restore()
    assert refused(blue.actions).code == refused(host.connect, match, invites["red"], "red").code == "held"
    assert host.recover(*receipts(blue, red))["status"] == "playing"
    stranger = host.server.post(f"/api/matches/{match}/join", invite=invites["red"], name="Eve")
    assert refusal(stranger)[1] == "invite_used"
    red = host.connect(match, invites["red"], "red")
    pass_turns(blue, red)
    assert host.audit(match, *receipts(blue, red))[0] == "upheld"


def test_a_match_that_was_opened_after_the_backup_needs_its_full_log(host):
    host.back_up()
    match, blue, red = host.duel()
    red.act(CONCEDE)
    catch_up(blue)
    blue.export("full.jsonl")
    files = receipts(blue, red)
    host.restore()
    assert "no record of this match" in str(refused(blue.actions))
    lacking = host.recover(*files)
    assert (lacking["status"], "Give its full log" in lacking["notes"][0]) == ("failed", True)
    assert host.recover("full.jsonl")["status"] == "finished"
    assert host.audit(match, *files)[0] == "upheld"
    assert lines_of(f"{match}.jsonl") == lines_of("full.jsonl")


def test_a_running_match_s_full_log_needs_the_receipts_to_show_that_it_is_the_latest(host):
    match, blue, red = host.duel()
    host.back_up()
    pass_turns(blue)
    host.ok("export", match, "--full", "--out", "running.jsonl")
    pass_turns(red)
    catch_up(blue, red)
    host.restore()
    partly = host.recover("running.jsonl")
    assert (partly["status"], partly["added"]) == ("held", 2)  # the turn, and the operator's look
    assert host.recover(*receipts(blue, red))["status"] == "playing"
    pass_turns(blue, red)


def test_an_older_receipt_does_not_end_the_hold_once_a_client_has_shown_a_later_one(host):
    _, blue, red = host.duel()
    catch_up(blue, red)
    old = receipts(blue, red, folder="old")
    host.back_up()
    pass_turns(blue)
    host.restore()
    assert refused(blue.actions).code == "held"
    outcome = host.recover(*old)
    assert (outcome["status"], list(outcome["needs"])) == ("held", ["blue"])


@pytest.mark.parametrize("clock", [600, "off"])
def test_a_player_who_kept_back_a_hidden_move_can_t_convict_the_referee_with_it(host, clock):
    blue, red = duel(host.server, options={"clock": clock})
    host.back_up()
    Path("short.jsonl").write_bytes(jsonl(blue.log()))
    before = red.log()
    blue.act(next(each for each in blue.actions() if each["do"] == "move"))
    assert red.log() == before
    for name, player in ("whole", blue), ("red", red):
        Path(f"{name}.jsonl").write_bytes(jsonl(player.log()))
    host.restore()
    assert host.recover("short.jsonl", "red.jsonl")["status"] == "playing"
    blue.act(CONCEDE)
    Path("later.jsonl").write_bytes(jsonl(blue.log()))

    verdict, summary, findings = host.audit(blue.match, "whole.jsonl")
    assert (verdict, "which undid lines of a receipt" in summary) == ("upheld", True)
    assert "carries more" not in str(findings["receipts"]["evidence"])
    assert host.cli("audit", "whole.jsonl", "later.jsonl", "--json").json["verdict"] == "unproven"


def test_a_reason_that_was_erased_after_the_backup_needs_its_original_words(host):
    blue, red = duel(host.server, options={"clock": 600})
    host.back_up()
    host.ok("operator", "credit", blue.match, "--seat", "red", "--seconds", 5, "--reason", "Alan rang")
    Path("original.jsonl").write_bytes(jsonl(red.log()))
    host.ok("forget", "Alan")
    blue.act(END_TURN)
    for name, player in ("blue", blue), ("red", red):
        Path(f"{name}.jsonl").write_bytes(jsonl(player.log()))
    host.restore()
    stuck = host.recover("blue.jsonl", "red.jsonl")
    assert (stuck["status"], "A name was erased" in stuck["needs"]["red"]) == ("held", True)
    assert host.recover("blue.jsonl", "red.jsonl", "original.jsonl")["status"] == "playing"
    assert host.audit(blue.match, "blue.jsonl", "red.jsonl", "original.jsonl")[0] == "upheld"


def test_forged_foreign_and_conflicting_files_change_nothing(host):
    match, blue, red = with_lost_turns(host)
    _, *log = lines_of(receipts(blue)[0])
    turn = max(line["n"] for line in log if line["type"] == "acted")
    *body, last = changed = rechained(edited(log, (turn, "action"), CONCEDE))
    forgeries = {
        "edited.jsonl": jsonl(edited(log, (turn, "action"), CONCEDE)),
        "unsigned.jsonl": jsonl(changed),
        "stranger.jsonl": jsonl([*body, Key(bytes(32)).sign(last, seat_log=True)]),
        "empty.jsonl": b"",
        "noise.jsonl": b"\xff\x00{",
    }
    stored = host.ok("matches")
    for name, content in forgeries.items():
        Path(name).write_bytes(content)
        ran = host.run("recover", name, "--json")
        assert (ran.status, ran.json["matches"], len(ran.json["ignored"])) == (1, [], 1), name
    *body, last = rechained(edited(log, (3, "request"), "another"))
    Path("second.jsonl").write_bytes(jsonl([*body, Key.local().sign(last, seat_log=True)]))
    conflict = host.recover("second.jsonl", *receipts(blue, red))
    assert (conflict["status"], "differ" in conflict["notes"][0]) == ("failed", True)
    assert (host.ok("matches"), host.held()) == (stored, [match])


def test_two_signed_histories_of_the_lost_part_are_refused(host):
    match, blue, red = with_lost_turns(host)
    _, *log = lines_of(receipts(blue)[0])
    turn = max(line["n"] for line in log if line["type"] == "acted")
    *body, last = rechained(edited(log, (turn, "request"), "another"))[: turn + 1]
    Path("second.jsonl").write_bytes(jsonl([*body, Key.local().sign(last, seat_log=True)]))
    conflict = host.recover("second.jsonl", *receipts(blue, red))
    assert (conflict["status"], conflict["added"], host.held()) == ("failed", 0, [match])


def test_receipts_under_a_key_that_is_newer_than_the_backup_need_that_key(host):
    _, blue, red = host.duel()
    host.back_up()
    host.server.kill()
    Path("newer.pub").write_text(rotate().public)
    host.server.start()
    pass_turns(blue, red)
    catch_up(blue, red)
    files = receipts(blue, red)
    host.restore()
    assert host.recover(*files)["status"] == "held"
    assert host.recover(*files, "--key", "newer.pub")["status"] == "playing"


def test_a_release_is_declared_and_the_audit_does_not_call_it_forgery(host):
    match, blue, red = host.duel()
    host.back_up()
    pass_turns(blue)
    catch_up(red)
    refused(blue.act, END_TURN)  # it is Red's turn, and after the restore it is Blue's again
    old = receipts(blue, red, folder="old")
    host.restore()
    host.ok("operator", "release", match, "--reason", "The disk failed")
    assert refused(red.act, END_TURN).code == "restored"
    catch_up(blue)
    assert blue.view["to_act"] == ["blue"]
    assert Path(f"{match[:8]}-Blue.kept.before-restore-1").exists()
    pass_turns(blue)
    red.wait()
    red.act(CONCEDE)
    catch_up(blue)
    new = receipts(blue, red)
    for files in old, new:
        verdict, summary, findings = host.audit(match, *files)
        assert (verdict, "declared a restore from a backup, which undid" in summary) == ("upheld", True)
        assert "The disk failed" in findings["operator"]["evidence"][0]["text"]
    assert host.cli("audit", *old, *new, "--json").json["verdict"] == "unproven"
    assert "before the match was released" in host.recover(*old)["notes"][0]


def test_a_signed_result_can_be_voided_but_not_played_again(host):
    match, blue, red = host.duel()
    host.back_up()
    red.act(CONCEDE)
    catch_up(blue)
    [won] = receipts(blue)
    host.restore()
    assert host.recover(won)["status"] == "held"
    assert "signed result" in host.run("operator", "release", match, "--reason", "Play on").err
    host.ok("operator", "void", match, "--reason", "Red has no receipt")
    verdict, _, findings = host.audit(match, won)
    assert verdict == "upheld"
    assert "That undid the match's result." in findings["receipts"]["evidence"][0]["text"]
    catch_up(blue)
    assert blue.result == {"winner": None, "reason": "voided"}


def test_a_restore_that_is_declared_later_excuses_no_other_history(host):
    match, blue, _ = host.duel()
    host.back_up()
    pass_turns(blue)
    [first] = receipts(blue, folder="first")
    host.restore()
    host.ok("operator", "release", match, "--reason", "The disk failed")
    _, *log = lines_of(first)
    *body, last = rechained(edited(log, (3, "request"), "another"))
    Path("other.jsonl").write_bytes(jsonl([*body, Key.local().sign(last, seat_log=True)]))
    assert host.audit(match, first)[0] == "upheld"
    assert host.audit(match, "other.jsonl")[0] == "failed"
