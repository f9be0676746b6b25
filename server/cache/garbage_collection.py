"""When Python searches for garbage. Left alone, it would search every live match, and all would wait.

A match has no reference cycles, so it is freed as soon as it leaves memory. Only what other code leaks in
cycles, such as an outside game's state, needs a search of everything.
"""

import gc
import sys

_BLOCKS_A_MATCH = 2000
"""A little more than a Versus match with its sockets takes. A search corrects it for larger games."""
_FEW_MATCHES = 100
_SLACK = 1.5


class GarbageCollector:
    def __init__(self) -> None:
        self._base = sys.getallocatedblocks()
        self._per_match = _BLOCKS_A_MATCH

    def sweep(self, live_matches: int) -> None:
        """Sets aside what is new, and searches everything only if the matches can't explain the memory."""
        if sys.getallocatedblocks() > _SLACK * (self._base + self._per_match * live_matches):
            gc.unfreeze()
            gc.collect()
            if live_matches < _FEW_MATCHES:
                self._base = sys.getallocatedblocks()
            else:
                per_match = (sys.getallocatedblocks() - self._base) // live_matches
                self._per_match = max(_BLOCKS_A_MATCH, per_match)
        gc.freeze()
