"""What every request passes first: the limits on its way in, and the headers and log line on its way out."""

import asyncio
import time

import orjson
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tactics.domain.canonical import Json
from tactics.domain.errors import Refusal
from tactics.logs.strict_json import check_strict
from tactics.projections.verdicts import BadLog
from tactics.server.errors import log, problem
from tactics.server.hall import Hall
from tactics.server.quotas import client_of
from tactics.server.settings import PROTOCOL, Limits

SAVES = "/api/saves"
"""The one route whose body is a file, and not JSON."""

_HEADERS = {
    "Tactics-Protocol": str(PROTOCOL),
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    def __init__(self, app: ASGIApp, hall: Hall) -> None:
        self._app = app
        self._hall = hall

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        hall, began, status = self._hall, time.monotonic(), 0

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            hall.check_open()
            hall.quotas.take_request(client_of(scope))
            if scope["method"] == "POST":
                receive = _replayed(await self._body(scope, receive), receive)
            await self._app(scope, receive, send_with_headers)
        except Exception as error:
            found = problem(error)
            hall.metrics.errors.labels(found.code).inc()
            if not status:
                await found.response()(scope, receive, send_with_headers)
        # The route's pattern, and never the URL: that is the client's text, and may hold a secret by mistake.
        route, seconds = getattr(scope.get("route"), "path", "other"), time.monotonic() - began
        hall.metrics.requests.labels(route, status).observe(seconds)
        log.info("request", method=scope["method"], route=route, status=status, ms=round(seconds * 1000, 1))

    async def _body(self, scope: Scope, receive: Receive) -> bytes:
        limits, headers, is_save = self._hall.limits, Headers(scope=scope), scope["path"] == SAVES
        limit = limits.save_bytes if is_save else limits.body_bytes
        check_size(int(headers.get("content-length", 0)), limit)
        body, more = bytearray(), True
        try:
            async with asyncio.timeout(limits.slow_seconds):
                while more:
                    message = await receive()
                    body += message.get("body", b"")
                    check_size(len(body), limit)
                    more = message.get("more_body", False)
        except TimeoutError:
            raise Refusal(
                "too_slow", f"The body took over {limits.slow_seconds} seconds to arrive."
            ) from None
        if not is_save:
            if not headers.get("content-type", "").lower().startswith("application/json"):
                raise Refusal("not_json", "Send a JSON object, with Content-Type: application/json.")
            read_object(bytes(body), limits)
        return bytes(body)


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal("too_large", f"That is past the limit of {limit:,} bytes.")


def read_object(text: bytes, limits: Limits) -> Json:
    """By the rules of a log's line, since it may become part of one."""
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg or "recursion" in error.msg:
            raise _too_deep(limits) from None
        raise Refusal("bad_json", f"That is not valid JSON: {error.msg}.") from None
    if not isinstance(value, dict):
        raise Refusal("bad_json", "Expected a JSON object.")
    if text.count(b"[") + text.count(b"{") > limits.nesting and not _fits(value, limits.nesting):
        raise _too_deep(limits)
    try:
        check_strict(text, value)
    except BadLog as fault:
        raise Refusal("bad_json", fault.reason) from None
    return value


def _fits(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    inner = value.values() if isinstance(value, dict) else value
    return depth > 0 and all(_fits(each, depth - 1) for each in inner)


def _too_deep(limits: Limits) -> Refusal:
    return Refusal("too_deep", f"That is nested past the limit of {limits.nesting} levels.")


def _replayed(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again
