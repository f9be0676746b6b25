"""Reads a request's path before it is routed, to know whose work it is."""

import re

from starlette.types import Scope

MATCH_PATH = re.compile("/api/matches/([0-9a-f]{32})")


def match_route(scope: Scope) -> tuple[str, str]:
    """The match that a request is about and the rest of its path, or two empty strings."""
    found = MATCH_PATH.match(path := scope["path"])
    return (found[1], path[found.end() :]) if found else ("", "")


def is_action(scope: Scope) -> bool:
    return scope["method"] == "POST" and match_route(scope)[1] == "/actions"
