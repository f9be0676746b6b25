"""Running a league: the operator's decisions, looks, fixed names and keys."""

import datetime
from unittest.mock import ANY

import pytest

import tactics
from tactics.domain.errors import BadInput
from tactics.domain.events import read_event
from tests.server.answers import CONCEDE, climber, drafting, facts, farewell, refusal
from tests.server.stage import OPERATOR, Seat


@pytest.fixture(params=["http", "command"])
def decide(request, server, cli):
    """Gives the operator's answer, whether it is a refusal or not."""

    def over_http(what, match, **details):
        return server.post(f"/api/matches/{match}/{what}", OPERATOR, **details).json()

    def by_command(what, match, **details):
        flags = [f"--{key}={value}" for key, value in details.items()]
        return cli("operator", what, match[:12], *flags, "--db", server.db, "--json").json

    return over_http if request.param == "http" else by_command


def test_a_credit_adds_time_and_both_seats_are_told_why(server, decide):
    a, b = server.seated("sigil", options={"clock": 100, "setup_clock": "off"}).values()
    answer = decide("credit", a.match, seat="b", seconds=60, reason="Power\0cut ⚡")
    assert answer == {"match": a.match, "n": 3, "result": None}
    assert a.view()["clock"]["left"] == {"a": 100_000, "b": 160_000}
    told = {"fact": "credited", "seat": "b", "amount": 60_000, "by": "operator", "reason": "Power\0cut ⚡"}
    assert facts(a.log(), "credited") == facts(b.log(), "credited") == [told]
    assert (
        decide("credit", climber(server).match, seat="player", seconds=1, reason="x")["code"] == "no_clocks"
    )


def test_only_the_server_may_record_a_credit_of_nothing():
    line = {"n": 3, "type": "credited", "ms": 0, "seat": "a", "amount": 0, "reason": "x"}
    line |= {"facts": [], "check": "", "hash": ""}
    assert read_event("0" * 32, line | {"by": "server"}).amount == 0
    with pytest.raises(BadInput, match="only the server's credit may be 0"):
        read_event("0" * 32, line | {"by": "operator"})


def test_an_award_ends_the_match_once(server, decide):
    match, invites = server.open("sigil")
    a = server.join(match, invites["a"])
    result = {"winner": "a", "reason": "awarded"}
    assert decide("award", match, seat="a", reason="b never came")["result"] == a.view()["result"] == result
    assert decide("void", match, reason="Second thoughts")["code"] == "match_over"
    assert refusal(server.post(f"{a.route}/join", invite=invites["b"], name="Bo")) == (409, "match_over")
    assert [(line["type"], line.get("reason")) for line in a.log("full-log")[2:]] == [
        ("awarded", "b never came"),
        ("sealed", None),
    ]


def test_open_and_reinvite_print_whole_links(server, cli):
    where = "--url", f"{server.url}/", "--db", server.db
    opened = cli("operator", "open", "versus", "--watchers", *where, "--json").json
    match = opened["match"]
    assert opened["watch_link"] == f"{server.url}/#watch/{match}"
    assert opened["links"] == {
        seat: f"{server.url}/#join/{match}/{opened['invites'][seat]}" for seat in ("blue", "red")
    }
    said = cli("operator", "reinvite", match, "--seat", "red", "--reason", "Lost", *where).out
    start, _, invite = said.splitlines()[-1].rpartition("/")
    assert (start, server.join(match, invite).seat) == (f"red: {server.url}/#join/{match}", "red")


def test_a_bad_url_opens_no_match(cli):
    refused = cli("operator", "open", "versus", "--url", "league.example")
    assert (refused.status, "Expected a server's URL" in refused.err) == (2, True)
    assert cli("matches", "--json").json == []


def test_a_server_plays_a_match_with_the_data_that_it_was_opened_with(server, cli, tmp_path):
    cli("data", "export", "edited")
    file = tmp_path / "edited" / "crusader" / "versus.toml"
    file.write_text(file.read_text().replace("sight = 6", "sight = 40"))
    opened = cli("operator", "open", "versus", "--data", "edited", "--db", server.db, "--json").json
    blue, red = (server.join(opened["match"], invite, seat) for seat, invite in opened["invites"].items())
    for seat in blue, red:
        seat.act()
    assert server.get(blue.route).json()["edited_data"] is True
    assert len(blue.view()["position"]["battle"]["units"]) == 16


def test_a_void_match_has_no_winner(server, decide):
    first, _ = drafting(server)
    assert decide("void", first.match, reason="Wrong pairing")["result"] == {
        "winner": None,
        "reason": "voided",
    }
    assert refusal(first.send(CONCEDE)) == (409, "match_over")


def test_a_new_invite_shuts_out_the_old_invite_token_and_socket(server, decide):
    match, invites = server.open("climb")
    old = server.join(match, invites["player"], "Ada")
    with old.socket() as live:
        live.next("saw")
        invite = decide("reinvite", match, seat="player", reason="Lost the link")["invites"]["player"]
        assert farewell(live) == ("bad_token", 1008)
    assert len(live.lines) == 2
    assert refusal(server.post(f"{old.route}/join", invite=invites["player"])) == (403, "bad_invite")
    new = server.join(match, invite, "Mallory")
    for answer in old.get("view"), old.get("log"), old.send(CONCEDE):
        assert refusal(answer) == (401, "bad_token")
    assert server.get(new.route).json()["seats"]["player"]["name"] == "Ada"
    new.act(CONCEDE)
    kinds = [line["type"] for line in new.log("full-log")]
    assert kinds == ["opened", "joined", "reinvited", "rejoined", "acted", "sealed"]


def test_decisions_need_the_operators_token_and_a_reason(server):
    first, _ = drafting(server, options={"clock": 100})
    seat = {"seat": "a"}
    for what, details in {
        "credit": seat | {"seconds": 1},
        "award": seat,
        "void": {},
        "reinvite": seat,
    }.items():
        route = f"{first.route}/{what}"
        assert refusal(server.post(route, reason="x", **details)) == (401, "no_token")
        assert refusal(server.post(route, first.token, reason="x", **details)) == (403, "operator_only")
        for bad in {}, {"reason": ""}, {"reason": "x" * 201}, {"reason": "x", "seat": "watcher"}:
            assert refusal(server.post(route, OPERATOR, **details | bad)) == (400, "bad_input")
    assert refusal(Seat(server, first.match, "a", OPERATOR).send(CONCEDE)) == (403, "seats_only")
    assert len(first.log()) == 3


def _on_a_socket(operator, _):
    with operator.socket() as live:
        live.next("opened")


LOOKS = {
    "view": ("watched", lambda operator, _: operator.view()),
    "log": ("watched", lambda operator, _: operator.log()),
    "ask": ("watched", lambda operator, _: operator.post("ask", question={"ask": "cards"})),
    "socket": ("watched", _on_a_socket),
    "full-log": ("exported", lambda operator, _: operator.log("full-log")),
    "tactics view": ("watched", lambda _, run: run("view", "--as", "a")),
    "tactics export --as": ("watched", lambda _, run: run("export", "--as", "a", "--out", "a.jsonl")),
    "tactics export --full": ("exported", lambda _, run: run("export", "--full", "--out", "all.jsonl")),
}


@pytest.mark.parametrize("way", LOOKS)
def test_the_operators_look_at_a_running_match_is_recorded(server, cli, way):
    def run(command, *words):
        assert cli(command, first.match, *words, "--db", server.db).status == 0

    first, second = drafting(server)
    operator, (how, look) = Seat(server, first.match, "watcher", OPERATOR), LOOKS[way]
    look(operator, run)
    assert [fact["how"] for seat in (first, second) for fact in facts(seat.log(), "looked")] == [how, how]
    first.act(CONCEDE)
    look(operator, run)
    assert [line["how"] for line in first.log("full-log") if line["type"] == "looked"] == [how]


def test_one_record_covers_a_spell_of_watching_and_each_export_has_its_own(server):
    player = climber(server)
    for what in "view", "log", "full-log", "view", "full-log":
        server.get(f"{player.route}/{what}", OPERATOR).raise_for_status()
    assert [fact["how"] for fact in facts(player.log(), "looked")] == ["watched", "exported", "exported"]


def test_only_the_operator_fixes_names_and_labels(server, cli):
    for wish in {"names": {"a": "Ada"}}, {"label": "Final"}:
        assert refusal(server.post("/api/matches", game="sigil", **wish)) == (403, "operator_only")
    opened = cli(
        "operator", "open", "sigil", "--name=a=Ada", "--label=Final", "--db", server.db, "--json"
    ).json
    for match, invites in opened.values(), server.open("sigil", OPERATOR, names={"a": "Ada"}, label="Final"):
        a, _ = (server.join(match, invite, "Mallory") for invite in invites.values())
        terms = server.get(a.route).json()
        names = [(each["name"], each["name_fixed"]) for each in terms["seats"].values()]
        assert (terms["label"], names) == ("Final", [("Ada", True), ("Mallory", False)])


def test_matches_are_found_by_player_label_date_and_status(server, cli):
    def found(*filters):
        listed = cli("matches", "--db", server.db, "--label", "SPRING\0cup", *filters, "--json").json
        return [statuses[each["match"]] for each in listed]

    statuses = {}
    for status, name in {"waiting": "Zoë", "running": "Zoë", "over": "Bo", "void": "Bo"}.items():
        match, invites = server.open("climb", OPERATOR, names={"player": name}, label="Spring\0Cup")
        statuses[match] = status
        player = server.join(match, invites["player"]) if status != "waiting" else None
        if status == "over":
            player.act(CONCEDE)
    server.post(f"{player.route}/void", OPERATOR, reason="x")
    server.open("climb", OPERATOR, names={"player": "Zoë"}, label="Autumn")
    everything, today, day = (
        list(statuses.values()),
        datetime.datetime.now(datetime.UTC).date(),
        datetime.timedelta(1),
    )
    assert found() == found("--date", f"{today - day}..") == found("--date", f"..{today}") == everything
    assert found("--date", today + day) == found("--date", f"2000-01-01..{today - 2 * day}") == []
    assert found("--player", "ZOE\u0308") == ["waiting", "running"]
    assert found("--player", "bo", "--status", "running") == []
    assert [found("--status", status) for status in everything] == [[status] for status in everything]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["matches", "--date", "yesterday"], "expected YYYY-MM-DD"),
        (["matches", "--date", "2030-01-02..2030-01-01"], "Give the earlier day first"),
        (["matches", "--status", "ovr"], "Did you mean over?"),
        (["serve", "--limit", "socket=1"], "Did you mean sockets?"),
        (["serve", "--limit", "sockets=0"], "sockets: expected at least 1"),
        (["serve", "--cors", "example.org"], "an origin such as https://example.org"),
        (["operator", "void", "abc", "--reason", "x"], "There is no match"),
    ],
)
def test_a_wrong_command_names_its_fault(cli, words, cause):
    run = cli(*words)
    assert (run.status, cause in run.err) == (2, True), run.err


def test_the_operators_token_follows_the_key_unless_a_long_one_is_set(cli, monkeypatch):
    monkeypatch.delenv("TACTICS_OPERATOR_TOKEN", raising=False)
    before = cli("operator", "token").out
    assert cli("operator", "token").out == before
    assert "token changes too" in cli("key", "rotate").err
    assert cli("operator", "token").out != before
    monkeypatch.setenv("TACTICS_OPERATOR_TOKEN", "short")
    assert "at least 20" in cli("operator", "token").err


def test_a_closed_league_goes_on_under_a_new_key(servers, new_db, cli, tmp_path):
    db, old = new_db(), cli("key", "--json").json["key"]
    cli("simulate", "sigil", "--seed", 1, "--out", "old.jsonl")
    server = servers(db, "--closed").start()
    for route, body in {"matches": {"game": "sigil"}, "campaign": {"name": "Ada"}, "saves": {}}.items():
        assert refusal(server.post(f"/api/{route}", **body)) == (403, "operator_only")
    assert server.get("/api/games").json()["public"] is False
    match, invites = server.open("climb", OPERATOR)
    player = server.join(match, invites["player"])

    server.kill()
    new = cli("key", "rotate", "--json").json["key"]
    server.start()
    assert server.get("/api/keys").json() == {"current": new, "keys": [old, new], "handovers": [ANY]}
    assert cli("key", "--all").out.split() == [old, new]
    player.act(CONCEDE)
    (tmp_path / "new.jsonl").write_bytes(player.get("full-log").content)
    reports = [tactics.replay(tmp_path / name) for name in ("old.jsonl", "new.jsonl")]
    assert [(each.signer, each.trusted) for each in reports] == [(old, True), (new, True)]


def test_players_are_listed_by_seat_whoever_joined_first(server, cli):
    match, invites = server.open("sigil", bots={"b": "greedy"})
    server.join(match, invites["a"], "Ada")
    [row] = [each for each in cli("matches", "--db", server.db, "--json").json if each["match"] == match]
    assert list(row["players"].items()) == [("a", "Ada"), ("b", "greedy")]
