"""Recognises the lines that matter after a restore, in a full log or a seat log."""

from tactics.domain.canonical_json import Json


def declares_restore(line: Json) -> bool:
    match line:
        case {"facts": [{"fact": "restored"}, *_]}:
            return True
    return False


def credits_downtime(line: Json) -> bool:
    match line:
        case {"facts": [{"fact": "credited", "by": "server"}]}:
            return True
    return False


def ends_match(line: Json) -> bool:
    match line:
        case {"type": "sealed", "result": dict()} | {"facts": [*_, {"fact": "ended"}]}:
            return True
    return False
