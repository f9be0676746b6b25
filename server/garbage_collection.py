"""When Python searches for garbage. Left alone, it would search every live match, and all would wait."""

import gc
import sys

_WORTH_COLLECTING = 100


class GarbageCollector:
    def __init__(self) -> None:
        self.evicted = 0
        """Matches that have left memory since the last whole search. Each is full of cycles."""
        self._blocks = sys.getallocatedblocks()

    def sweep(self, live_matches: int) -> None:
        """Sets aside what is new, and searches everything only once much of it may be garbage."""
        grown = sys.getallocatedblocks() > 2 * self._blocks
        if grown or self.evicted >= max(_WORTH_COLLECTING, live_matches):
            gc.unfreeze()
            gc.collect()
            self.evicted, self._blocks = 0, sys.getallocatedblocks()
        gc.freeze()
