"""Lets an event loop run queries itself, and find out which of them need a thread."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_MAY_BLOCK = ContextVar("may_block", default=True)


class WouldBlock(BaseException):
    """The query has changed nothing, and can be run again where it may wait. No error handler catches it."""


def without_blocking(query: Callable[P, T], /, *args: P.args, **more: P.kwargs) -> T:
    """Raises `WouldBlock` in place of the query's first write, or wait for a lock."""
    before = _MAY_BLOCK.set(False)
    try:
        return query(*args, **more)
    finally:
        _MAY_BLOCK.reset(before)


def check_may_block() -> None:
    if not _MAY_BLOCK.get():
        raise WouldBlock
