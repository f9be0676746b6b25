"""Every error as a status, a code and a sentence."""

from typing import NamedTuple

import structlog
from starlette.responses import JSONResponse

from tactics.application.bots.user_bots import BotFailed
from tactics.application.content.registry import BrokenGame
from tactics.application.logs.incidents import Incident
from tactics.application.storage.errors import StoreError
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, Refusal
from tactics.projections.replay_report import BadLog

log = structlog.get_logger()

_STATUS = {
    **dict.fromkeys(("bad_json", "bad_message", "bad_protocol", "name_needed", "name_too_long"), 400),
    **dict.fromkeys(("too_deep", "bad_name", "bad_key", "bad_receipt"), 400),
    **dict.fromkeys(("no_token", "bad_token"), 401),
    **dict.fromkeys(("bad_invite", "operator_only", "seats_only", "still_running"), 403),
    **dict.fromkeys(("unknown_match", "not_found"), 404),
    "wrong_method": 405,
    "too_slow": 408,
    "too_large": 413,
    "not_json": 415,
    **dict.fromkeys(("too_many_requests", "too_many_matches", "too_many_sockets"), 429),
    **dict.fromkeys(("draining", "not_ready"), 503),
}
"""Any other refusal is the rules', and a 409."""


class SignedRefusal(Refusal):
    """A refused action, with the referee's note of it."""

    def __init__(self, refusal: Refusal, note: Json) -> None:
        super().__init__(refusal.code, refusal.message)
        self.note = note


class Problem(NamedTuple):
    status: int
    code: str
    message: str
    note: Json | None = None

    def json(self) -> Json:
        return {"code": self.code, "message": self.message} | ({"refusal": self.note} if self.note else {})

    def response(self) -> JSONResponse:
        headers = {401: {"WWW-Authenticate": "Bearer"}, 429: _SOON, 503: _SOON}.get(self.status)
        return JSONResponse(self.json(), self.status, headers)


_SOON = {"Retry-After": "1"}


def problem(error: Exception) -> Problem:
    """What went wrong on the server's side is logged, and the client isn't told it: it may name a secret."""
    match error:
        case Refusal():
            note = error.note if isinstance(error, SignedRefusal) else None
            return Problem(_STATUS.get(error.code, 409), error.code, error.message, note)
        case BrokenGame():
            log.error("broken_game", cause=str(error))
            return Problem(400, "bad_input", f"The game {error.game} is broken. The server's log says why.")
        case BotFailed() if error.__cause__:  # which may name the server's files
            log.error("broken_bot", cause=str(error))
            return Problem(400, "bad_input", "That bot is broken. The server's log says why.")
        case BadInput():
            return Problem(400, "bad_input", str(error))
        case BadLog():
            log.error("damaged", cause=str(error))
            return Problem(500, "damaged", "The server can't read this match. Tell its operator.")
        case StoreError():
            log.error("store_unavailable", cause=str(error))
            advice = "An action may or may not have been kept: send it again with the same request id."
            return Problem(503, "store_unavailable", f"The server can't use its database. {advice}")
        case Incident():
            log.error("incident", file=str(error.path))
            return Problem(500, "incident", "The rules failed. Nothing was stored, and the match goes on.")
    log.error("failed", exc_info=error)
    return Problem(500, "failed", "The server failed. Its operator can find the cause in its log.")
