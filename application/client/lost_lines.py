"""What a client does when the server lacks lines that it signed, as after a restore."""

from tactics.application.client.receipt import Receipt
from tactics.application.client.transport import Server
from tactics.application.matches.live import HELD
from tactics.domain.errors import Refusal

SIGNS_OF_LOSS = ("held", "bad_cursor", "bad_token", "unknown_match")
"""Such a server refuses a hello with one of these."""


def show_receipt(server: Server, route: str, receipt: Receipt) -> Receipt:
    """Gives the receipt to go on with: an empty one, if the operator has declared a restore.

    Raises `Refusal` with the code `held` if the server lacks a line of it, and so holds the match.
    """
    evidence = f"Your receipt is {receipt.path}."
    try:
        standing = server.call(f"{route}/receipt", receipt.path.read_bytes()).json()["standing"]
    except Refusal as refusal:
        if refusal.code != "unknown_match":
            return receipt  # nothing is known to be lost
        lost = "The server has no record of this match. It may have been restored from an older backup."
        raise Refusal(refusal.code, f"{lost} Tell the operator. {evidence}") from None
    if standing == "held":
        raise Refusal("held", f"{HELD} {evidence}")
    if standing == "contradicts":
        ended = "The server ended this match without moves that it had signed for. Tell the operator."
        raise Refusal("bad_cursor", f"{ended} {evidence}")
    return receipt.set_aside() if standing == "superseded" else receipt


def is_join_lost(server: Server, route: str, receipt: Receipt) -> bool:
    try:
        return not server.call(route).json()["seats"][receipt.view["as"]]["joined"]
    except Refusal as refusal:
        if refusal.code != "unknown_match":
            raise
        return True
