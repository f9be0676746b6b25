"""How much one client may ask for."""

import ipaddress
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.types import Scope

from tactics.domain.errors import Refusal
from tactics.server.settings import Limits


class Bucket:
    """Fills at `rate` a second, up to `size`."""

    def __init__(self, rate: float, size: int) -> None:
        self._rate, self._size = rate, size
        self._level, self._at = float(size), time.monotonic()

    def take(self) -> bool:
        enough = self._fill() >= 1
        self._level -= enough
        return enough

    @property
    def is_full(self) -> bool:
        return self._fill() >= self._size

    def _fill(self) -> float:
        now = time.monotonic()
        self._level, self._at = min(self._size, self._level + (now - self._at) * self._rate), now
        return self._level


class Quotas:
    def __init__(self, limits: Limits) -> None:
        self.sockets = 0
        self._limits = limits
        self._buckets: dict[tuple[str, str], Bucket] = {}
        self._sockets: Counter[str] = Counter()

    def request_bucket(self) -> Bucket:
        return Bucket(self._limits.requests_per_second, 2 * self._limits.requests_per_second)

    def take_request(self, asker: str | Bucket) -> None:
        """From a client's bucket, or from a socket's own."""
        if isinstance(asker, str):
            asker = self._buckets.setdefault((asker, "requests"), self.request_bucket())
        if not asker.take():
            limit = self._limits.requests_per_second
            raise Refusal("too_many_requests", f"The limit is {limit:,} requests a second. Slow down.")

    def take_match(self, client: str) -> None:
        limit = self._limits.matches_per_minute
        if not self._buckets.setdefault((client, "matches"), Bucket(limit / 60, limit)).take():
            raise Refusal("too_many_matches", f"The limit is {limit:,} new matches a minute. Try again soon.")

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

    def forget_the_quiet(self) -> None:
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if not bucket.is_full}
        self._sockets = +self._sockets


def too_many_sockets(limit: int, where: str) -> Refusal:
    return Refusal("too_many_sockets", f"The limit is {limit:,} open sockets {where}.")


def client_of(scope: Scope) -> str:
    """One IPv6 user has a whole /64 to pick addresses from."""
    host: str = scope["client"][0] if scope.get("client") else ""
    if ":" not in host or "." in host:
        return host
    try:
        return str(ipaddress.ip_network((host, 64), strict=False))
    except ValueError:
        return host
