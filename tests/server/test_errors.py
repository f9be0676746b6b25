"""Whatever is wrong with a request, the answer has one shape and names the cause."""

import pytest

from tests.server.answers import refusal

NOWHERE = "0" * 32


@pytest.mark.parametrize(
    ("method", "path", "due"),
    [
        ("GET", "/nowhere", (404, "not_found")),
        ("GET", "/healthz/", (404, "not_found")),
        ("GET", "/page/nothing.js", (404, "not_found")),
        ("GET", "/page/%00", (404, "not_found")),
        ("GET", "/page/%2e%2e/app.py", (404, "not_found")),
        ("GET", "/page/" + "x" * 300, (404, "not_found")),
        ("DELETE", "/api/matches", (405, "wrong_method")),
        ("GET", "/api/matches/%00", (404, "unknown_match")),
        ("GET", f"/api/matches/{NOWHERE}", (404, "unknown_match")),
        ("GET", f"/api/matches/{NOWHERE}/view", (404, "unknown_match")),
        ("POST", "/api/matches", (415, "not_json")),
    ],
)
def test_a_wrong_address(server, method, path, due):
    assert refusal(server.http.request(method, path)) == due


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b'{"game": "sigil"',
        b'{"game": "\xff"}',
        b'{"game": "\\ud800"}',
        b'{"game": "sigil", "game": "climb"}',
        b'{"game": "sigil", "options": {"clock": 1.5}}',
        b'{"game": "sigil", "options": {"clock": NaN}}',
        b'{"game": "sigil", "options": {"clock": 9007199254740992}}',
    ],
)
def test_a_body_that_no_log_could_hold(server, body):
    answer = server.http.post("/api/matches", content=body, headers={"Content-Type": "application/json"})
    assert refusal(answer) == (400, "bad_json")


@pytest.mark.parametrize(
    ("wishes", "words"),
    [
        ({}, "game is missing"),
        ({"game": "sigl"}, "Did you mean sigil?"),
        ({"game": "sigil", "seed": 7}, 'no key "seed"'),
        ({"game": "sigil", "options": {"seed": 7}}, 'no key "seed"'),
        ({"game": "sigil", "options": {"clock": 0}}, "clock: expected off, or 1 to"),
        ({"game": "sigil", "options": {"high_ground": " " * 60_000}}, "high_ground: write each tile"),
        ({"game": "sigil", "bots": {"c": "greedy"}}, 'no seat "c"'),
        ({"game": "sigil", "bots": {"b": "clever"}}, 'no bot "clever"'),
        ({"game": "sigil", "watchers": "yes"}, "watchers: expected true or false"),
        ({"game": "climb", "options": {"practice": 100_000}}, "practice: expected at most 20000"),
        ({"game": "climb", "scenario": "../sigil/rules"}, "no practice fight"),
        ({"game": "versus", "scenario": "shoves"}, "shoves is a practice fight of climb, not of versus."),
    ],
)
def test_a_match_that_cannot_be_opened(server, wishes, words):
    answer = server.post("/api/matches", **wishes)
    assert refusal(answer) == (400, "bad_input")
    assert words in answer.json()["message"]


def test_a_local_match_is_not_served(server, cli):
    match = cli("new", "sigil", "--db", server.db, "--json").json["match"]
    assert refusal(server.get(f"/api/matches/{match}")) == (404, "unknown_match")
