"""Recognises the lines that matter after a restore, in a full log or a seat log."""

from tactics.domain.canonical_json import Json

HOLD_REASON = "the match was on hold"


def declares_restore(line: Json) -> bool:
    match line:
        case {"facts": [{"fact": "restored"}, *_]}:
            return True
    return False


def gives_up_lines(line: Json) -> bool:
    """Whether the referee says here that it may have signed other lines, which are lost.

    The end of a hold says so too, since a player may have handed in less than their whole receipt.
    """
    ends_hold = credits_downtime(line) and line["facts"][0].get("reason") == HOLD_REASON
    return ends_hold or declares_restore(line)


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
