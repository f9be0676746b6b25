"""What a server writes down about itself, and what it never does."""

import json
from hashlib import sha256

from prometheus_client.parser import text_string_to_metric_families

from tactics.application.storage.store import Store
from tests.server.answers import CONCEDE, climber
from tests.server.stage import OPERATOR, eventually

TABLES = {
    False: "SELECT name FROM sqlite_master WHERE type = 'table'",
    True: "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
}


def dump(db):
    store = Store(db)
    try:
        names = [name for [name] in store.database.select(TABLES[store.database.is_remote])]
        return repr([tuple(row) for name in names for row in store.database.select(f"SELECT * FROM {name}")])
    finally:
        store.close()


def figures(server, token=None):
    families = text_string_to_metric_families(server.get("/metrics", token).text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


def test_tokens_and_invites_are_stored_hashed_and_never_logged(server):
    match, invites = server.open("sigil")
    a = server.join(match, invites["a"], request="a secret of the client's own making")
    campaign = server.post("/api/campaign", name="Ada").json()["token"]
    new = server.post(f"{a.route}/reinvite", OPERATOR, seat="b", reason="Lost").json()["invites"]["b"]
    with a.socket() as live:
        live.next("welcome")
    # As a careless client might send them.
    server.get(f"/api/matches/{a.token}/view", token=a.token)
    server.get(f"/join/{new}")
    server.post(f"{a.route}/void", OPERATOR, reason="Done")
    eventually(lambda: f'"match": "{match}", "event": "voided"' in server.log_file.read_text())

    stored = dump(server.db)
    written = (
        stored + server.log_file.read_text() + server.get("/metrics", OPERATOR).text + a.get("full-log").text
    )
    for secret in a.token, campaign, invites["a"], new:
        assert len(bytes.fromhex(secret)) >= 16
        assert sha256(secret.encode()).hexdigest() in stored
        assert secret not in written
    assert not any(secret in written for secret in (OPERATOR, invites["b"], "client's own making"))


def test_the_log_is_one_json_object_a_line(server):
    player = climber(server)
    player.post("credit")

    def logged():
        *whole, _ = server.log_file.read_text().split("\n")
        entries = [json.loads(line) for line in whole]
        return entries if entries[-1].get("route") == "/api/matches/{id}/credit" else None

    entries = eventually(logged)
    assert all({"event", "level", "timestamp"} <= entry.keys() for entry in entries)
    assert (entries[-1]["event"], entries[-1]["method"], entries[-1]["status"]) == ("request", "POST", 403)
    assert [entry["game"] for entry in entries if entry.get("match") == player.match] == ["climb"]


def test_metrics_count_what_happens_and_show_play_to_the_operator_alone(server):
    before = figures(server, OPERATOR)
    player = climber(server)
    player.send({"do": "fly"})
    player.act(CONCEDE)
    server.get("/nowhere")
    after = figures(server, OPERATOR)
    due = {
        ("tactics_matches_opened_total",): 1,
        ("tactics_errors_total", "bad_action"): 1,
        ("tactics_errors_total", "not_found"): 1,
        ("tactics_request_seconds_count", "/api/matches/{id}/actions", "200"): 1,
    }
    assert {key: after[key] - before.get(key, 0) for key in due} == due
    assert (
        after["tactics_events_total",] - before["tactics_events_total",] >= 3
    )  # other matches may have bots
    assert {name for name, *_ in figures(server, player.token)} == {
        "tactics_matches_opened_total",
        "tactics_matches_opened_created",
        "tactics_matches_in_memory",
        "tactics_sockets",
    }
