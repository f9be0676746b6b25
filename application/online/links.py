"""A server's URL, and the links to its page that people are sent."""

from contextlib import suppress

import httpx

from tactics.domain.errors import BadInput, quoted


def server_url(given: str) -> str:
    """Checks what a user typed, and returns it without a final slash."""
    with suppress(httpx.InvalidURL, ValueError):
        parts = httpx.URL(given.strip())
        is_plain = parts.host and (parts.port or 0) < 2**16 and not (parts.query or parts.fragment)
        if parts.scheme in ("http", "https") and is_plain:
            return str(parts).rstrip("#").rstrip("?").rstrip("/")
    raise BadInput(f"Expected a server's URL, such as http://127.0.0.1:8000, found {quoted(given)}.")


def seat_link(server: str, match: str, invite: str) -> str:
    """`server` comes from `server_url`. Call that before opening a match, so that a typo loses no invite."""
    return f"{server}/#join/{match}/{invite}"


def watch_link(server: str, match: str) -> str:
    return f"{server}/#watch/{match}"
