"""A write of more rows than one statement takes is still whole."""

from contextlib import closing

import pytest

from tactics.application.storage.errors import Conflict
from tactics.application.storage.store import KEPT_ATTEMPTS, Store


@pytest.fixture
def store(new_db):
    with closing(Store(new_db())) as store:
        yield store


def test_it_is_stored_all_or_nothing(store):
    """PostgreSQL takes 65,535 values in a statement."""
    rows = [("INSERT INTO outages VALUES ($1, $2)", (n, n)) for n in range(33_000)]
    with pytest.raises(Conflict):
        store.database.run(*rows, rows[0])
    store.database.run(*rows)
    assert store.database.select("SELECT count(*) FROM outages")[0][0] == len(rows)


def test_each_seat_of_many_keeps_its_own_latest_attempts(store):
    seats = [(f"match {number}", seat) for number in range(150) for seat in "ab"]
    store.add_attempts({key: [{"of": [*key], "at": n} for n in range(KEPT_ATTEMPTS)] for key in seats})
    store.add_attempts({key: [{"of": [*key], "at": KEPT_ATTEMPTS}] for key in seats})
    for key in seats:
        assert store.attempts(*key) == [{"of": [*key], "at": n + 1} for n in range(KEPT_ATTEMPTS)]


def test_the_poll_gives_only_the_matches_that_have_grown(store):
    insert = "INSERT INTO matches (id, game, label, players, events, status, result) VALUES "
    store.database.run(*((insert + "($1, '', '', '', 5, '', '')", [name]) for name in "abcd"))
    assert store.database.grown({"a": 4, "b": 5, "c": 6, "absent": 0}) == [("a", 5)]
    assert store.database.grown({}) == []
