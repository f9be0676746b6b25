"""The store knows which online matches only bots play."""

from contextlib import closing

import pytest

from tactics.application.referee.new_match import OnlineMatchRequest, online_match
from tactics.application.storage.online_queries import RUNNING_BOT_MATCHES, due_by, running_bot_matches
from tactics.application.storage.store import Store
from tactics.domain.canonical_json import LARGEST


@pytest.fixture
def store(new_db):
    with closing(Store(new_db())) as store:
        yield store


def opened(store, *bots):
    request = OnlineMatchRequest("sigil", bots=dict.fromkeys(bots, "random"))
    return online_match(request, lambda game: []).create_in(store)[0].id


def test_people_s_matches_are_due_first(store):
    bots, mixed = opened(store, "a", "b"), opened(store, "a")
    store.database.run(("UPDATE matches SET due = $1 WHERE id = $2", [LARGEST, mixed]))
    assert due_by(store, LARGEST) == [(mixed, False), (bots, True)]


def test_only_those_that_run_are_listed(store, cli):
    running, voided, _ = opened(store, "a", "b"), opened(store, "a", "b"), opened(store, "a")
    db = store.database.place.replace("//", "//tactics@")
    assert cli("operator", "void", voided, "--reason", "A test", "--db", db).status == 0
    assert (running_bot_matches(store, LARGEST), running_bot_matches(store, 0)) == ([running], [])


def test_they_are_found_by_an_index(store):
    explain = "EXPLAIN" if store.database.is_remote else "EXPLAIN QUERY PLAN"
    plan = str(store.database.select(f"{explain} {RUNNING_BOT_MATCHES}", LARGEST))
    assert "matches_of_bots" in plan or "matches_due" in plan
