"""For the audit: what a seat sees."""

from tactics.domain.canonical_json import Json


def describe_sight(view: Json, everything: Json) -> str:
    hand = ", ".join(view["position"][view["as"]]["hand"]) or "empty"
    return f"the whole board and its own hand ({hand})" + ", but not the other's" * (not view["result"])
