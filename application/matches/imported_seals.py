"""The signatures that an imported match came with: its seal's, and those of its erased lines."""

from collections.abc import Iterable, Iterator

from tactics.domain.canonical_json import Json
from tactics.projections.replay import unsigned

_KEY = "erased_signatures"
"""Stored with the seal: each erased line's signature, by its `erased`."""


def to_store(log: Iterable[Json], earlier: Json | None) -> Json:
    """A log's seal. `earlier` is what was stored for a shorter log of the same match."""
    signatures = dict((earlier or {}).get(_KEY, {}))
    for line in log:
        if "erased" in line and "signature" in line:
            signatures[line["erased"]] = line["signature"]
    return line | {_KEY: signatures} if signatures else line


def with_signatures(log: Iterable[Json], stored: Json) -> Iterator[Json]:
    """The seal loses its signature if its signer has not signed every erased line, as after `forget`."""
    seal = dict(stored)
    signatures = seal.pop(_KEY, {})
    for line in log:
        if line["type"] == "sealed":
            yield seal
        elif "erased" not in line or "signature" not in seal:
            yield line
        elif (signature := signatures.get(line["erased"])) and signature["key"] == seal["signature"]["key"]:
            yield line | {"signature": signature}
        else:
            seal = unsigned(seal)
            yield line
