"""How much one client may ask for."""

import ipaddress
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from aiolimiter import AsyncLimiter
from starlette.types import Scope

from tactics.domain.errors import Refusal
from tactics.server.settings import Limits


class RateLimits:
    """The limiters run on the monotonic clock, so setting the system's locks no player out."""

    def __init__(self, limits: Limits) -> None:
        self.sockets = 0
        self._limits = limits
        self._requests: dict[object, AsyncLimiter] = defaultdict(
            lambda: AsyncLimiter(2 * limits.requests_per_second, 2)
        )
        self._matches: dict[object, AsyncLimiter] = defaultdict(
            lambda: AsyncLimiter(limits.matches_per_minute, 60)
        )
        self._sockets: Counter[str] = Counter()

    async def take_request(self, asker: object) -> None:
        """`asker` is a client, or a socket."""
        if not (limiter := self._requests[asker]).has_capacity():
            limit = self._limits.requests_per_second
            raise Refusal("too_many_requests", f"The limit is {limit:,} requests a second. Slow down.")
        await limiter.acquire()

    async def take_match(self, client: str) -> None:
        if not (limiter := self._matches[client]).has_capacity():
            limit = self._limits.matches_per_minute
            raise Refusal("too_many_matches", f"The limit is {limit:,} new matches a minute. Try again soon.")
        await limiter.acquire()

    @contextmanager
    def socket(self, client: str) -> Iterator[None]:
        if self.sockets >= self._limits.sockets:
            raise too_many_sockets(self._limits.sockets, "on this server")
        if self._sockets[client] >= self._limits.sockets_per_client:
            raise too_many_sockets(self._limits.sockets_per_client, "from one address")
        self.sockets += 1
        self._sockets[client] += 1
        try:
            yield
        finally:
            self.sockets -= 1
            self._sockets[client] -= 1

    def forget_idle_clients(self) -> None:
        for limiters in self._requests, self._matches:
            for asker in [asker for asker, each in limiters.items() if each.has_capacity(each.max_rate)]:
                del limiters[asker]
        self._sockets = +self._sockets


def too_many_sockets(limit: int, where: str) -> Refusal:
    return Refusal("too_many_sockets", f"The limit is {limit:,} open sockets {where}.")


def rate_limit_key(scope: Scope) -> str:
    """One IPv6 user has a whole /64 to pick addresses from."""
    host: str = scope["client"][0] if scope.get("client") else ""
    if ":" not in host or "." in host:
        return host
    try:
        return str(ipaddress.ip_network((host, 64), strict=False))
    except ValueError:
        return host
