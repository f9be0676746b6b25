"""The lobby, and a seat's routes over HTTP."""

import io
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

import tactics
from tactics.application.installation.keys import Key
from tests.domain.versus.opening import BLUE, RED, choice
from tests.helpers import unsigned
from tests.server.answers import CONCEDE, END_TURN, climber, digest, drafting, duel, facts, refusal, signer
from tests.server.stage import OPERATOR, Seat, eventually

READS = ("view", "actions", "log", "full-log", "save", "report")
SEATS = {"sigil": ["a", "b"], "versus": ["blue", "red"], "climb": ["player"]}


def replayed(response):
    return tactics.replay(io.BytesIO(response.raise_for_status().content))


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def test_the_server_says_what_it_is(server):
    health, offer = server.get("/healthz"), server.get("/api/games").json()
    assert (health.json(), health.headers["Tactics-Protocol"]) == ({"ok": True, "protocol": 1}, "1")
    assert server.get("/api/keys").json() == {"current": Key.local().public, "keys": [Key.local().public]}
    assert {game: each["seats"] for game, each in offer["games"].items()} == SEATS
    assert offer["games"]["versus"]["options"] == {"clock": 300}
    assert server.get("/").headers["content-type"].startswith("text/html")


@pytest.mark.parametrize("game", SEATS)
def test_a_game_is_played_and_leaves_signed_logs(server, game):
    seats = server.seated(game)
    assert list(seats) == SEATS[game]
    first = seats[SEATS[game][0]]
    for _ in range(6):
        seats[first.view()["to_act"][0]].act()
    assert refusal(first.get("full-log")) == (403, "still_running")
    first.act(CONCEDE)
    assert refusal(first.send(CONCEDE)) == (409, "match_over")
    for seat in seats.values():
        full, own = replayed(seat.get("full-log")), replayed(seat.get("log"))
        assert (full.verdict, full.trusted, full.events) == ("verified", True, 1 + len(seats) + 7)
        assert (own.verdict, own.trusted, own.result["reason"]) == ("intact", True, "conceded")
        assert seat.actions() == []


@pytest.mark.parametrize("watchers", [False, True])
def test_a_replay_is_for_those_who_may_have_the_full_log_once_the_match_is_over(server, watchers):
    seat = server.seated("sigil", watchers=watchers)["a"]
    route = f"{seat.route}/replay"
    for token in seat.token, OPERATOR:
        assert refusal(server.get(route, token)) == (403, "still_running")
    seat.act(CONCEDE)
    shown = seat.get("replay").json()
    assert (shown["report"]["verdict"], shown["report"]["trusted"]) == ("verified", True)
    assert [step["type"] for step in shown["steps"]] == ["opened", "joined", "joined", "acted"]
    assert server.get(route).status_code == (200 if watchers else 401)


def test_a_match_that_is_too_long_is_not_replayed_but_its_log_is_given(servers, tmp_path):
    server = servers(str(tmp_path / "db"), limits={"replay_events": 4}, warm=True).start()
    short, long = server.seated("sigil")["a"], server.seated("sigil")["a"]
    long.act({"do": "pick", "hero": "Knight"})
    for seat in short, long:
        seat.act(CONCEDE)
    assert len(short.get("replay").json()["steps"]) == 4
    assert refusal(long.get("replay")) == (413, "too_large")
    assert replayed(long.get("full-log")).verdict == "verified"


def test_the_terms_are_signed_before_anybody_joins_and_the_dice_keep_to_them(server):
    match, invites = server.open("sigil", options={"suite": "full", "clock": 900})
    terms = server.get(f"/api/matches/{match}").json()
    promised = ("match", "game", "options", "commitment", "watchers", "label", "edited_data")
    text = f"tactics/1/terms/{digest({key: terms[key] for key in promised})}"
    assert signer(terms["signature"], text) == Key.local().public
    assert (terms["options"]["suite"], terms["options"]["clock"], terms["watchers"]) == ("full", 900, False)
    a = server.join(match, invites["a"], nonce="0a")
    assert refusal(a.send(CONCEDE)) == (409, "not_started")
    assert server.get(a.route).json()["seats"] == {
        "a": {"name": "Ada", "joined": True, "bot": None, "name_fixed": False},
        "b": {"name": None, "joined": False, "bot": None, "name_fixed": False},
    }
    server.join(match, invites["b"], "Bo", nonce="0b").act(CONCEDE)
    dice = a.view()["dice"]
    assert sha256(bytes.fromhex(dice["secret"])).hexdigest() == terms["commitment"]
    assert (dice["nonces"], dice["seeded"]) == (["0a", "0b"], False)


def test_an_invite_works_once_however_many_try_it(server):
    match, invites = server.open("sigil")
    tries = at_once(*[lambda: server.post(f"/api/matches/{match}/join", invite=invites["b"], name="Bo")] * 4)
    [taken] = [each for each in tries if each.status_code == 200]
    assert taken.json()["seat"] == "b"
    assert [refusal(each) for each in tries if each is not taken] == [(409, "invite_used")] * 3


def test_a_join_can_be_repeated_only_by_whoever_sent_it(server):
    match, invites = server.open("sigil")
    first, again = (server.join(match, invites["a"], request="1" * 32) for _ in range(2))
    assert again.token == first.token
    assert len(facts(again.log(), "joined")) == 1
    other = server.post(f"{first.route}/join", invite=invites["a"], name="Ada", request="2" * 32)
    assert refusal(other) == (409, "invite_used")


def test_a_refused_join_leaves_the_invite_unspent(server):
    match, invites = server.open("climb")
    for sent, due in [
        ({}, (400, "name_needed")),
        ({"name": " \t"}, (400, "name_needed")),
        ({"name": "x" * 65}, (400, "name_too_long")),
        ({"name": "Ada", "nonce": "xyz"}, (400, "bad_input")),
        ({"name": "Ada", "invite": server.open("climb")[1]["player"]}, (403, "bad_invite")),
    ]:
        assert (
            refusal(server.post(f"/api/matches/{match}/join", **{"invite": invites["player"]} | sent)) == due
        )
    assert server.join(match, invites["player"], "x" * 64).seat == "player"


def test_only_a_seats_own_token_opens_it(server):
    match, invites = server.open("sigil")
    server.join(match, invites["a"])
    strangers = {None: "no_token", invites["a"]: "bad_token", drafting(server)[0].token: "bad_token"}
    for token, code in strangers.items():
        stranger = Seat(server, match, "a", token)
        answers = [*map(stranger.get, READS), stranger.send(CONCEDE), stranger.post("ask", question={})]
        assert {refusal(each) for each in answers} == {(401, code)}
        assert answers[0].headers["WWW-Authenticate"] == "Bearer"


def test_a_seat_cannot_name_another(server):
    first, second = drafting(server)
    pick = first.actions()[0]
    assert second.get("view", seat=first.seat, **{"as": first.seat}).json()["as"] == second.seat
    assert refusal(second.send(pick)) == (409, "not_your_go")
    assert refusal(second.send(pick, seat=first.seat)) == (400, "bad_input")
    assert refusal(second.send(pick | {"seat": first.seat})) == (409, "bad_action")
    assert refusal(server.get(f"{first.route}/view", access_token=first.token)) == (401, "no_token")


def test_a_match_that_was_opened_to_watchers_says_so_and_shows_them_everything(server):
    blue, red = duel(server, watchers=True)
    for seat in blue, red, blue, red:
        seat.act(END_TURN)
    watcher = Seat(server, blue.match, "watcher", None)
    assert server.get(blue.route).json()["watchers"] is True
    assert [len(each.view()["position"]["battle"]["units"]) for each in (blue, watcher)] == [8, 16]
    assert (watcher.view()["dice"]["secret"], watcher.actions()) == (None, [])
    assert replayed(watcher.get("log")).verdict == "intact"
    for answer in watcher.send(CONCEDE), watcher.get("save"), watcher.get("report"):
        assert refusal(answer) == (403, "seats_only")
    assert refusal(watcher.get("full-log")) == (403, "still_running")
    blue.act(CONCEDE)
    assert replayed(watcher.get("full-log")).verdict == "verified"


def test_the_log_goes_on_from_any_cursor(server):
    player = climber(server, scenario="floor-1")
    move = next(each for each in player.actions() if each["do"] == "move")
    for action in *[move, {"do": "undo", "unit": move["unit"]}] * 6, move:  # more than are kept in memory
        player.act(action)
    whole = player.log()
    assert [line["n"] for line in whole] == list(range(15))
    assert signer(whole[-1]["signature"], f"tactics/1/seat/{whole[-1]['hash']}") == Key.local().public
    for after in range(-1, 15):
        assert player.log(after=after) == whole[after + 1 :]
    assert refusal(player.get("log", after=15)) == (409, "bad_cursor")
    assert refusal(player.get("log", after=-2)) == (400, "bad_input")


def test_a_long_poll_waits_for_the_next_line(server):
    first, second = drafting(server)
    last = second.log()[-1]["n"]
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(second.log, after=last, wait=30)
        eventually(lambda: "tactics_sockets 1.0" in server.get("/metrics").text)
        first.act()
        assert [line["n"] for line in poll.result()] == [last + 1]
    quiet = second.get("log", after=last + 1, wait=1)
    assert (quiet.status_code, quiet.content) == (200, b"")
    assert int(quiet.headers["Tactics-Ms"]) >= 990


def test_questions_are_answered_from_the_seats_view(server):
    blue, red = duel(server)
    before = blue.log()
    assert red.post("ask", question={"ask": "danger", "unit": 9}).json()["tiles"]
    assert refusal(blue.post("ask", question={"ask": "danger", "unit": 9})) == (409, "no_such_unit")
    assert refusal(blue.post("ask", question={"ask": "dice"})) == (409, "bad_question")
    assert blue.log() == before


def test_an_action_chosen_before_the_latest_news_is_stale(server):
    first, second = drafting(server)
    old = second.log()[-1]["n"]
    first.act()
    for at in old, old + 2:
        assert refusal(second.send(second.actions()[0], at=at)) == (409, "stale")
    assert second.act(at=old + 1)["n"] == old + 2
    assert facts([second.act(CONCEDE, at=old)], "ended")[0]["winner"] == first.seat


def test_both_teams_sent_at_the_same_moment_both_land(server):
    for _ in range(2):
        blue, red = server.seated("versus").values()
        at = blue.log()[-1]["n"]
        at_once(lambda: blue.act(choice(BLUE), at=at), lambda: red.act(choice(RED), at=at))  # noqa: B023
        assert blue.view()["to_act"] == ["blue"]


def test_a_double_click_acts_once(server):
    player = climber(server, scenario="floor-1")
    answers = at_once(*[lambda: player.act(END_TURN, request="click")] * 4)
    assert answers == [answers[0]] * 4
    # A client that makes a new id for each click is saved by `at`.
    clicks = at_once(*[lambda: player.send(END_TURN, at=answers[0]["n"])] * 4)
    assert sorted(each.json().get("code", "") for each in clicks) == ["", "stale", "stale", "stale"]
    assert player.view()["position"]["battle"]["turn"] == 3


def test_a_request_id_belongs_to_one_accepted_action_of_one_seat(server):
    first, second = drafting(server)
    pick = first.actions()[0]
    assert refusal(second.send(pick, "r")) == (409, "not_your_go")
    answer = first.act(pick, request="r")
    assert second.act(request="r")["facts"][0]["side"] == second.seat
    assert refusal(first.send(CONCEDE, "r")) == (409, "request_reused")
    first.act(CONCEDE)
    assert first.act(pick, request="r", at=0) == answer


def test_a_seat_with_a_key_must_prove_each_action(server):
    key, stranger = Key(b"1" * 32), Key(b"2" * 32)
    match, invites = server.open("climb", scenario="floor-1")
    player = server.join(match, invites["player"], key=key.public)
    line = player.log()[-1]

    def proof(request="r", action=END_TURN, by=key, n=line["n"], of=line["hash"]):
        text = f"tactics/1/act/{digest([match, 'player', request, action, 250, n, of])}"
        return {"n": n, "hash": of, "took": 250, "value": by.signature(text.encode())["value"]}

    forgeries = [proof(by=stranger), proof("other"), proof(action=CONCEDE), proof() | {"took": 1}]
    for bad in None, *forgeries, proof(of="0" * 64), proof(n=99):
        assert refusal(player.send(END_TURN, "r", proof=bad)) == (409, "bad_proof")
    assert player.act(END_TURN, request="r", proof=proof()) == player.act(
        END_TURN, request="r", proof=proof()
    )
    assert refusal(player.send(END_TURN, "s", proof=proof("s"))) == (409, "bad_proof")  # the line is spent
    later = player.log()[-1]
    player.act(CONCEDE, request="s", proof=proof("s", CONCEDE, n=later["n"], of=later["hash"]))
    assert player.log("full-log")[2]["proof"] == proof()
    assert refusal(climber(server).send(CONCEDE, proof=proof())) == (409, "bad_proof")


def test_a_report_holds_what_was_refused_and_no_secret_until_the_end(server):
    first, _ = drafting(server)
    first.send({"do": "pick", "hero": "Nobody"})
    cover, *lines = first.log("report")
    assert [each["action"] for each in cover["attempts"]] == ['{"do":"pick","hero":"Nobody"}']
    assert unsigned(lines) == unsigned(first.log())
    first.act(CONCEDE)
    assert first.log("report")[1:] == first.log("full-log")
    assert not any("private" in line for line in first.log("report", names=False))


@pytest.mark.parametrize("text", ["a\0b\x1b[2J\r\n🦊 Zoë\u202e", "'); DROP TABLE matches;--%s?\\\"<b>"])
def test_text_stays_text(server, cli, text):
    match, invites = server.open("climb")
    name = "".join(filter(str.isprintable, text))
    player = server.join(match, invites["player"], name)
    assert server.get(player.route).json()["seats"]["player"]["name"] == name
    assert refusal(player.send({"do": text})) == (409, "bad_action")
    assert player.act(CONCEDE, request=text) == player.act(CONCEDE, request=text)
    assert player.log("full-log")[1]["private"]["name"] == name
    assert replayed(player.get("full-log")).verdict == "verified"
    table = cli("matches", "--db", server.db, "--player", name).out
    assert match[:12] in table
    assert table.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("game", "wishes", "seconds"),
    [
        ("versus", {}, 180),
        ("sigil", {"options": {"clock": 60}}, 180),
        ("sigil", {"options": {"setup_clock": 20}}, 20),
        ("sigil", {}, None),
        ("versus", {"options": {"clock": "off"}}, None),
        ("versus", {"options": {"setup_clock": "off"}}, None),
        ("versus", {"bots": {"red": "random"}}, None),
        ("climb", {"options": {"clock": 60}}, None),
    ],
)
def test_a_timed_match_between_people_has_a_setup_clock(server, game, wishes, seconds):
    match, _ = server.open(game, **wishes)
    assert server.get(f"/api/matches/{match}").json()["options"].get("setup_clock") == seconds
