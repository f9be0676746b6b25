"""How replay compares the facts that it works out with the recorded ones."""

from tactics.domain.canonical_json import is_same_json


def test_the_order_of_keys_and_the_kind_of_sequence_make_no_difference():
    assert is_same_json({"to": (1, 2), "unit": 3}, {"unit": 3, "to": [1, 2]})


def test_true_is_not_one():
    assert not is_same_json({"crit": True}, {"crit": 1})
