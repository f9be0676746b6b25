"""Usage: python -m tests.mutation PART [COUNT]. Prints the survivors among a seeded sample of mutants.

cosmic-ray's own runner starts pytest for each mutant. This one learns once which tests reach each function,
then forks, and runs those alone, the quickest first.
"""

import os
import signal
import sys
import time
from collections import defaultdict
from itertools import accumulate
from pathlib import Path
from random import Random

import pytest
from _pytest.runner import runtestprotocol

from tests.mutation.mutants import Mutant, mutants_of

PARTS = {
    "checker": (
        ["projections.hash_chain", "projections.replay", "application.logs.strict_json"],
        ["tests/application/logs"],
    ),
    "fog": (
        ["projections.battle.fog", "projections.battle.unit_view"],
        [
            "tests/domain/versus",
            "tests/domain/battle/test_fog_twins.py",
            "tests/domain/battle/test_edges.py",
            "tests/projections/test_caches_change_nothing.py",
        ],
    ),
    "damage": (
        [
            "domain.battle.mechanics.damage",
            "domain.battle.mechanics.hits",
            "domain.battle.traced_calculation",
        ],
        ["tests/domain/battle", "tests/application/debugging/test_explain.py"],
    ),
}
BUDGET = 5
"""Seconds of tests for one mutant. Slower tests are left out, so the score is a lower bound."""
BROKEN = 99
LEFT_OUT = ["tests/domain/battle/test_bot_play.py", "tests/application/logs/test_determinism.py"]


def passes(items):
    for item, following in zip(items, [*items[1:], None], strict=True):
        if any(report.failed for report in runtestprotocol(item, log=False, nextitem=following)):
            return False
    return True


class Unchanged(Mutant):
    def source(self):
        return Path(self.file).read_text()


class Trial:
    def __init__(self, mutants, count):
        self.mutants, self.count, self.files = mutants, count, {each.file for each in mutants}
        self.reaching = defaultdict(dict)
        """By function, the seconds of each test that calls it."""

    def pytest_runtestloop(self, session):
        for item in session.items:
            self.learn(item)
        for file in self.files:  # or every mutant would pass for killed
            [first, *_] = (each for each in self.mutants if each.file == file)
            assert self.survives(Unchanged(*first)), f"The tests of {file} fail without a mutant."
        sample = sorted(Random(0).sample(self.mutants, min(self.count, len(self.mutants))))
        survivors = [each for each in sample if self.survives(each)]
        print(f"\n{len(sample) - len(survivors)} killed of {len(sample)}, a sample of {len(self.mutants)}.")
        return True

    def learn(self, item):
        called, began = set(), time.perf_counter()
        sys.settrace(lambda frame, *_: called.add(frame.f_code))
        assert passes([item]), item.nodeid
        sys.settrace(None)
        for code in (each for each in called if each.co_filename in self.files):
            self.reaching[code.co_filename, code.co_qualname][item] = time.perf_counter() - began

    def survives(self, mutant):
        seconds = self.reaching[mutant.file, mutant.function]
        spent = accumulate(sorted(seconds.values()), initial=0)
        tests = [
            test
            for test, before in zip(sorted(seconds, key=seconds.get), spent, strict=False)
            if before < BUDGET
        ]
        if not (child := os.fork()):
            signal.alarm(12 * BUDGET)  # an endless loop is a kill
            try:
                mutant.take_over()
            except BaseException:
                os._exit(BROKEN)
            os._exit(0 if not tests or passes(tests) else 1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status != BROKEN, f"It can't be put in place: {mutant}"
        if (survived := status == 0) and type(mutant) is Mutant:
            print(f"\nsurvived {len(tests)} tests: {mutant}", end="", flush=True)
        return survived


if __name__ == "__main__":
    modules, tests = PARTS[sys.argv[1]]
    found = [mutant for module in modules for mutant in mutants_of(f"tactics.{module}")]
    trial = Trial(found, int(sys.argv[2]) if sys.argv[2:] else len(found))
    ignored = [f"--ignore={path}" for path in LEFT_OUT]
    sys.exit(pytest.main(["-qs", "-p", "no:cacheprovider", *ignored, *tests], [trial]))
