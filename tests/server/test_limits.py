"""Each limit, with its setting and its refusal."""

import socket
from contextlib import ExitStack, suppress
from itertools import count

import pytest
from websockets import ConnectionClosed
from websockets.sync.client import connect

from tests.server.answers import CONCEDE, climber, drafting, farewell, read_to, refusal
from tests.server.stage import OPERATOR, PATIENCE, ROOMY, Live, Server, bearer, eventually

pytestmark = pytest.mark.slow

TIGHT = {
    **{"body_bytes": 2000, "save_bytes": 3000, "nesting": 6, "name_length": 8},
    **{"sockets": 4, "sockets_per_client": 3, "sockets_per_seat": 2},
    **{"slow_seconds": 2, "heartbeat_seconds": 1, "idle_seconds": 1},
}
SITE = "https://league.example"


@pytest.fixture(scope="module")
def _tight(new_db, tmp_path_factory):
    flags = ["--cors", f"{SITE.upper()}/", "--proxy", "127.0.0.1"]
    server = Server(tmp_path_factory.mktemp("tight"), new_db(), *flags, limits=ROOMY | TIGHT).start()
    yield server
    server.close()


@pytest.fixture
def tight(_tight):
    eventually(lambda: figure(_tight, "tactics_sockets") == 0)
    return _tight


@pytest.fixture(scope="module")
def rationed(tmp_path_factory):
    """These limits come before any store."""
    home = tmp_path_factory.mktemp("rationed")
    limits = {"requests_per_second": 2, "matches_per_minute": 1, "idle_matches": 1}
    server = Server(home, home / "matches.db", "--proxy", "127.0.0.1", limits=limits).start()
    addresses = count(1)

    def as_a_new_client(request):
        request.headers.setdefault("X-Forwarded-For", f"2001:db8:{next(addresses):x}::1")

    server.http.event_hooks = {"request": [as_a_new_client]}
    yield server
    server.close()


def figure(server, name):
    lines = server.get("/metrics").text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"{name} "))


def dial(seat, client="192.0.2.1", **more):
    """`client` is whom the proxy says that it speaks for."""
    url = f"ws://127.0.0.1:{seat.server.port}{seat.route}/live"
    return connect(url, proxy=None, additional_headers={"X-Forwarded-For": client}, **more)


def post(server, content, route="/api/matches"):
    return server.http.post(route, content=content, headers={"Content-Type": "application/json"})


def test_the_size_of_a_body(tight):
    wish = b'{"game": "sigil"}'
    assert post(tight, wish.ljust(2000)).status_code == 201
    for too_much in wish.ljust(2001), iter([wish, b" " * 1000, b" " * 1000]):
        answer = post(tight, too_much)
        assert (refusal(answer), "2,000 bytes" in answer.text) == ((413, "too_large"), True)
    assert refusal(post(tight, b"x" * 3000, "/api/saves")) == (400, "bad_input")
    assert refusal(post(tight, b"x" * 3001, "/api/saves")) == (413, "too_large")


def test_the_size_of_a_message(tight):
    with drafting(tight)[0].socket() as live:
        live.raw.send('{"type": "actions"}'.ljust(2001))
        assert live.next("error")["code"] == "too_large"
        live.raw.send('{"type": "actions"}'.ljust(2000))
        assert live.next("answer")["answer"][-1] == CONCEDE
        live.raw.send(" " * 8001)
        with pytest.raises(ConnectionClosed, check=lambda closed: closed.rcvd.code == 1009):
            live.next("error")


def test_nesting(tight):
    def nested(levels):
        return '{"game":' + "[" * (levels - 1) + "]" * (levels - 1) + "}"

    codes = [refusal(post(tight, nested(levels))) for levels in (6, 7, 990)]
    assert codes == [(400, "bad_input"), (400, "too_deep"), (400, "too_deep")]
    assert refusal(post(tight, "[" * 2000)) in [(400, "too_deep"), (400, "bad_json")]


def test_the_length_of_a_name(tight):
    match, invites = tight.open("sigil")
    for answer in (
        tight.post(f"/api/matches/{match}/join", invite=invites["a"], name="x" * 9),
        tight.post("/api/matches", OPERATOR, game="sigil", names={"a": "x" * 9}),
        tight.post("/api/campaign", name="x" * 9),
    ):
        assert (refusal(answer), "at most 8" in answer.text) == ((400, "name_too_long"), True)
    assert tight.join(match, invites["a"], "🦊" * 8).seat == "a"


def test_open_sockets(tight):
    a, b = drafting(tight)
    with ExitStack() as held:

        def greeting(seat, client):
            live = Live(held.enter_context(dial(seat, client)))
            with suppress(ConnectionClosed):  # the refusal may come first
                live.send(token=seat.token)
            first = live.next()
            return first.get("message", first["type"])

        assert [greeting(a, "192.0.2.1") for _ in range(2)] == ["welcome"] * 2
        assert greeting(a, "192.0.2.1") == "The limit is 2 open sockets for one seat."
        assert greeting(b, "192.0.2.1") == "welcome"
        assert greeting(b, "192.0.2.1") == "The limit is 3 open sockets from one address."
        assert greeting(b, "192.0.2.2") == "welcome"
        with dial(b, "192.0.2.3") as raw:
            assert farewell(Live(raw)) == ("too_many_sockets", 1013)
        assert refusal(a.get("log", after=2, wait=1)) == (429, "too_many_sockets")


def test_slow_clients_are_dropped_and_a_reader_can_resume(tight):
    """All at once, since each is waited for."""
    player = climber(tight)
    with ExitStack() as held:
        silent = Live(held.enter_context(dial(player)))
        halting = held.enter_context(socket.create_connection(("127.0.0.1", tight.port), PATIENCE))
        halting.sendall(b"POST /api/matches HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
        headless = []
        for sent in b"", b"GET / HTTP/1.1\r\nHo":
            headless.append(held.enter_context(socket.create_connection(("127.0.0.1", tight.port), PATIENCE)))
            headless[-1].sendall(sent)
        narrow = held.enter_context(socket.socket())
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", tight.port))
        deaf = Live(
            held.enter_context(dial(player, sock=narrow, max_queue=1, close_timeout=0, ping_interval=None))
        )
        deaf.send(token=player.token)
        read_to(deaf, 1)
        with suppress(ConnectionClosed):
            for _ in range(1500):  # their answers are more than the system's buffers hold
                deaf.send(type="ask", question={"ask": "guide"})
        player.act({"do": "start"})
        assert farewell(silent) == ("too_slow", 1008)
        assert halting.recv(12, socket.MSG_WAITALL) == b"HTTP/1.1 408"
        assert [each.recv(1) for each in headless] == [b"", b""]
        eventually(lambda: figure(tight, "tactics_sockets") == 0)
    with player.socket(after=1) as live:
        assert read_to(live, 2) == player.log(after=1)


def test_a_match_stays_in_memory_only_while_it_is_used_and_its_socket_beats(tight):
    (idle, _), (followed, _) = drafting(tight), drafting(tight)
    before = idle.log()
    with followed.socket() as live:
        times = [live.next("welcome")["ms"], live.next("heartbeat")["ms"]]
        eventually(lambda: figure(tight, "tactics_matches_in_memory") == 1)
        assert times[1] - times[0] >= 900
        followed.act()
        assert live.next("acted")["n"] == 3
    assert idle.log() == before
    assert idle.act()["n"] == 3


def test_the_number_of_idle_matches(rationed):
    matches = [rationed.open("sigil")[0] for _ in range(3)]
    eventually(lambda: figure(rationed, "tactics_matches_in_memory") == 1)
    assert [rationed.get(f"/api/matches/{each}").json()["match"] for each in matches] == matches


def test_requests_a_second_for_each_client(rationed):
    def ask(client):
        return rationed.http.get("/api/keys", headers={"X-Forwarded-For": client})

    answers = [ask(f"2001:db8::{number:x}") for number in range(1, 40)]  # all of one /64
    assert [each.status_code for each in answers[:4]] == [200] * 4
    refused = next(each for each in answers if each.is_error)
    assert (refusal(refused), refused.headers["Retry-After"]) == ((429, "too_many_requests"), "1")
    assert ask("192.0.2.1").status_code == 200
    eventually(lambda: ask("2001:db8::1").status_code == 200)


def test_messages_a_second_for_each_socket(rationed):
    first, _ = drafting(rationed)
    with first.socket() as live:
        for number in range(40):
            live.send(type="actions", request=str(number))
        answers = [live.next("answer", "error") for _ in range(40)]
    assert [each["request"] for each in answers] == list(map(str, range(40)))
    assert [each["type"] for each in answers[:4]] == ["answer"] * 4
    assert {each.get("code") for each in answers} == {None, "too_many_requests"}


def test_new_matches_a_minute_for_all_but_the_operator(rationed):
    def ask(route, body, token=None):
        return rationed.http.post(route, json=body, headers={"X-Forwarded-For": "192.0.2.9"} | bearer(token))

    assert ask("/api/matches", {"game": "sigil"}).status_code == 201
    assert refusal(ask("/api/matches", {"game": "sigil"})) == (429, "too_many_matches")
    assert refusal(ask("/api/campaign", {"name": "Ada"})) == (429, "too_many_matches")
    assert ask("/api/matches", {"game": "sigil"}, OPERATOR).status_code == 201


def test_only_the_named_sites_may_call_from_a_browser(tight, rationed):
    def preflight(server, site):
        wish = {
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization,content-type",
        }
        return server.http.options("/api/matches", headers={"Origin": site} | wish)

    allow = "Access-Control-Allow-Origin"
    assert preflight(tight, SITE).raise_for_status().headers[allow] == SITE
    for answer in preflight(tight, "https://other.example"), preflight(rationed, SITE):
        assert (refusal(answer), allow in answer.headers) == ((403, "bad_origin"), False)
    refused = tight.http.post("/api/matches", headers={"Origin": SITE})
    assert (refused.status_code, refused.headers[allow]) == (415, SITE)
    assert "Tactics-Ms" in refused.headers["Access-Control-Expose-Headers"]
