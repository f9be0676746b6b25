"""Applies the rate limit to every HTTP request and queues it, then adds security headers and logs it."""

import re
import time
from base64 import b64encode
from collections.abc import Coroutine
from hashlib import sha256
from typing import Any, cast

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tactics.server.app_state import ServerState
from tactics.server.errors import log
from tactics.server.paths import is_action, match_route
from tactics.server.rate_limits import rate_limit_key
from tactics.server.runtime.work_sharing import Payer
from tactics.server.settings import PROTOCOL
from tactics.web import WEB_ROOT

# An import map has to be inline, so the policy allows the page's by its hash.
[_IMPORT_MAP] = re.findall(rb'<script type="importmap">(.*)</script>', (WEB_ROOT / "index.html").read_bytes())
_HEADERS = {
    "Tactics-Protocol": str(PROTOCOL),
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self' 'sha256-{b64encode(sha256(_IMPORT_MAP).digest()).decode()}'; "
        "style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class RequestMiddleware:
    def __init__(self, app: ASGIApp, state: ServerState) -> None:
        self._app = app
        self._state = state

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        state, began, status = self._state, time.monotonic(), 0

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            state.check_open()
            await state.rate_limits.take_request(client := rate_limit_key(scope))
            payer, work = _payer(client, scope), state.runtime.work
            # An action takes its turn later, once its body has been read and its arrival noted.
            run = work.metered if is_action(scope) else work.in_turn
            await run(payer, cast("Coroutine[Any, Any, None]", self._app(scope, receive, send_with_headers)))
        except Exception as error:
            problem = state.count_error(error)
            if not status:
                await problem.response()(scope, receive, send_with_headers)
        # The route's pattern, and never the URL: that is the client's text, and may hold a secret by mistake.
        route, seconds = getattr(scope.get("route"), "path", "other"), time.monotonic() - began
        state.metrics.requests.labels(route, status).observe(seconds)
        log.info("request", method=scope["method"], route=route, status=status, ms=round(seconds * 1000, 1))


def _payer(client: str, scope: Scope) -> Payer:
    match, route = match_route(scope)
    is_play = is_action(scope) or route == "/join"
    return Payer(
        client, "play" if is_play else "read", match, Headers(scope=scope).get("authorization", "")[:80]
    )
