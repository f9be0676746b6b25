"""`season verify` catches each way of cheating, in a season that a real server refereed."""

import json
import shutil
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from tactics.application.installation.keys import Key, rotate
from tactics.application.logs.writing import write_log
from tactics.application.seasons import organiser, rounds
from tactics.application.seasons.site import export_site
from tactics.application.seasons.stored import season_named
from tactics.application.storage.store import Store
from tactics.projections.seasons.standings import round_summary
from tests.helpers import rechained
from tests.seasons.league import CONCEDE, URL
from tests.server.stage import Server

pytestmark = pytest.mark.slow


def lines_of(file):
    return [json.loads(line) for line in Path(file).read_text().splitlines()]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Two rounds of four players, a ruling and a new key. `early` is the export from inside round one."""
    home = tmp_path_factory.mktemp("season")
    with pytest.MonkeyPatch.context() as patch, closing(Server(home, home / "db", warm=True)) as server:
        patch.setenv("TACTICS_HOME", str(home))
        old, matches = Key.local(), []
        server.start()
        with closing(Store(server.db)) as store:
            terms = {"system": "swiss", "options": {}, "rounds": None, "join_clock": 600, "watchers": False}
            organiser.new_season(store, "Cup", "versus", ["Ada", "Grace", "Edsger", "Barbara"], **terms)
            for _ in range(2):
                season = rounds.pair(store, "Cup")
                for match in round_summary(season, season.rounds[-1])["matches"]:
                    invites = rounds.with_links(store, match, URL)["invites"].values()
                    blue, red = (server.join(match["match"], each, None) for each in invites)
                    write_log(home / f"{red.match}.terms", [server.get(red.route).json()])
                    red.act(CONCEDE)
                    write_log(home / f"{red.match}.receipt", blue.log())
                    if not matches:
                        export_site(store, season_named(store, "Cup"), home / "early")
                    matches.append(red.match)
            organiser.rule(store, "Cup", matches[0], "win", "red", "Blue was helped")
            friendly, _ = server.seated("versus").values()
            friendly.act(CONCEDE)
            write_log(home / "friendly.jsonl", friendly.log("full-log"))
            new = rotate()
            export_site(store, season_named(store, "Cup"), home / "site")
    return SimpleNamespace(home=home, matches=matches, old=old, new=new)


@pytest.fixture
def site(played, cli):
    shutil.copytree(played.home / "site", "site")

    def verify(*receipts, folder="site", key=played.new):
        run = cli("season", "verify", folder, *receipts, "--key", key.public, "--json")
        return run.status, {(each["kind"], each["match"]) for each in run.json["problems"]}

    def rewrite(file, change, key=played.new):
        """As the referee could."""
        change(lines := lines_of(file))
        *events, seal = rechained(line | {"n": n} for n, line in enumerate(lines))
        write_log(Path(file), [*events, key.sign(seal, seat_log="as" in events[0])])

    match = played.matches[-1]
    files = {ending: played.home / f"{match}.{ending}" for ending in ("terms", "receipt")}
    return SimpleNamespace(
        verify=verify, rewrite=rewrite, match=match, log=Path(f"site/matches/{match}.jsonl"), **files
    )


def without_standings():
    for name in "index.html", "standings.json", "standings.csv":
        Path("site", name).unlink()


def test_an_honest_season_verifies_with_either_key(site, played, cli):
    receipts = [*played.home.glob("*.receipt"), *played.home.glob("*.terms")]
    assert len(receipts) == 8
    assert site.verify(*receipts) == site.verify(*receipts, key=played.old) == (0, set())
    assert site.verify(key=Key(b"7" * 32)) == (1, {("season", None)})
    replayed = cli("replay", "site", "--key", played.new.public)
    assert (replayed.status, "5 of 5 logs are sound" in replayed.out) == (0, True)
    assert {file.stem for file in Path("site/replays").iterdir()} == set(played.matches)


def test_receipts_may_be_in_a_folder_or_saved_into_the_site(site, played, cli):
    def agreeing(*receipts):
        run = cli("season", "verify", "site", *receipts, "--key", played.old.public, "--json")
        assert run.json["problems"] == []
        return run.json["receipts"]

    Path("mail").mkdir()
    assert cli("season", "verify", "site", "mail").err == "Error: There is no receipt in mail.\n"
    Path("mail/note.txt").write_text("Here is mine.")
    write_log(Path("mail/only.refusals"), [{"action_digest": "0" * 64}])
    for file in site.receipt, site.terms:
        shutil.copy(file, "mail")
    assert agreeing("mail") == 2
    shutil.copy(site.receipt, "site/mine.jsonl")
    assert agreeing() == agreeing(Path("site/mine.jsonl").absolute()) == 1
    shutil.move("site/mine.jsonl", site.log)
    assert site.verify() == (1, {("missing", site.match)})


def test_the_key_from_before_a_rotation_is_still_published_and_enough_for_an_audit(site, played, cli):
    assert Path("site/referee.pub").read_text().split() == [played.old.public, played.new.public]
    for key, verdict in (played.old, "upheld"), (Key(b"7" * 32), "unproven"):
        assert cli("audit", "site", site.receipt, "--key", key.public, "--json").json["verdict"] == verdict


def test_a_running_season_verifies_and_says_what_is_unfinished(played, cli):
    run = cli("season", "verify", played.home / "early", "--key", played.old.public, "--json")
    assert (run.status, run.json["matches"], run.json["unfinished"]) == (0, 1, [played.matches[1]])


def test_a_match_dropped_and_another_doubled(site, played):
    site.log.unlink()
    shutil.copy(f"site/matches/{played.matches[0]}.jsonl", "site/copy.txt")
    assert site.verify() == (1, {("missing", site.match), ("doubled", played.matches[0])})


def test_two_signed_logs_of_one_match(site):
    shutil.copy(site.log, "site/matches/again.jsonl")
    site.rewrite(site.log, lambda lines: lines[-2].update(request="another"))
    assert site.verify() == (1, {("doubled", site.match), ("changed", site.match)})


@pytest.mark.parametrize("damage", ["edited", "cut", "unsigned", "rewritten"])
def test_a_changed_match(site, damage):
    lines = lines_of(site.log)
    if damage == "rewritten":
        site.rewrite(site.log, lambda lines: lines[-2].update(request="another"))
    else:
        lines[-2]["ms"] += damage == "edited"
        del lines[-1]["signature"]
        write_log(site.log, lines[:-1] if damage == "cut" else lines)
    assert site.verify() == (1, {("changed", site.match)})


def test_a_foreign_match(site, played):
    friendly = shutil.copy(played.home / "friendly.jsonl", "site/matches")
    due = lines_of(friendly)[0]["match"]
    assert site.verify() == (1, {("foreign", due)})
    Path(friendly).unlink()
    assert site.verify(played.home / "friendly.jsonl") == (1, {("receipt", due)})


def test_a_receipt_or_terms_show_a_season_that_was_rolled_back(site, played):
    early = {"folder": played.home / "early", "key": played.old}
    for file in site.receipt, site.terms:
        assert site.verify(file, **early) == (1, {("receipt", site.match)})
    running = played.matches[1]
    assert site.verify(played.home / f"{running}.terms", **early) == (0, set())
    assert site.verify(played.home / f"{running}.receipt", **early) == (1, {("receipt", running)})


def test_a_receipt_shows_a_match_that_was_played_again_for_the_season(site):
    site.rewrite(site.log, lambda lines: lines[-2].update(request="another"))
    site.rewrite("site/season.jsonl", lambda lines: lines[-3].update(log=lines_of(site.log)[-2]["hash"]))
    assert site.verify() == (0, set())
    assert site.verify(site.receipt) == (1, {("receipt", site.match)})


def test_a_receipt_that_stops_early_is_held_against_the_log(site, played):
    def another_nonce(lines):
        del lines[2:]
        lines[1]["facts"][0]["nonce"] = "77"

    site.rewrite(shutil.copy(site.receipt, "receipt.jsonl"), another_nonce)
    assert site.verify("receipt.jsonl") == (1, {("receipt", site.match)})


def test_a_forged_receipt_convicts_nobody(site):
    forged = shutil.copy(site.receipt, "receipt.jsonl")
    site.rewrite(forged, lambda lines: lines[-1]["result"].update(winner="red"), Key(b"7" * 32))
    assert site.verify(forged) == (2, {("unchecked", None)})


def test_a_result_that_is_not_the_match_s_own(site):
    without_standings()
    site.rewrite("site/season.jsonl", lambda lines: lines[-3]["result"].update(winner="red"))
    assert site.verify() == (1, {("changed", site.match)})


def test_a_season_s_log_that_is_cut_or_reworded_or_breaks_its_rules(site, played, cli):
    original = (log := Path("site/season.jsonl")).read_text()
    log.write_text("".join(original.splitlines(keepends=True)[:-2]))
    assert site.verify() == (1, {("season", None)})
    log.write_text(original.replace("Blue was helped", "Red was helped"))
    assert site.verify() == (1, {("season", played.matches[0])})
    log.write_text(original)
    site.rewrite(log, lambda lines: lines.insert(-1, dict(lines[-3])))
    assert site.verify() == (1, {("season", site.match)})
    assert cli("replay", log, "--json").json["verdict"] == "diverged"


@pytest.mark.parametrize("name", ["index.html", "standings.json", "standings.csv"])
def test_published_standings_that_differ(site, name):
    (file := Path("site", name)).write_text(file.read_text("utf-8").replace("Ada", "Alan"), "utf-8")
    assert site.verify() == (1, {("standings", None)})


@pytest.mark.parametrize("command", ["show", "audit", "import"])
def test_a_command_that_needs_a_match_says_that_this_is_a_season(site, cli, command):
    run = cli(command, "site/season.jsonl")
    assert (run.status, "a season's log" in run.err) == (2, True)
