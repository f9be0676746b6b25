"""The long run: `python -m tests.fuzz SECONDS [TARGET...]`. `python -m tests.fuzz FINDING` repeats one case.

libFuzzer keeps its corpus in build/fuzz/, so a later run goes on from an earlier one.
"""

import os
import random
import sys
import time
import traceback
from collections import Counter
from pathlib import Path

import atheris

from tests import ROOT

FOLDER = ROOT / "build" / "fuzz"
BYTES = 160

with atheris.instrument_imports(include=["tactics"]):
    from tests.fuzz.mutation import Choices
    from tests.fuzz.samples import lexicon
    from tests.fuzz.targets import TARGETS


def run(data):
    """The first byte chooses the target."""
    target_of(data)(Choices(data[1:]))


def target_of(data):
    return Choices(data).pick(list(TARGETS.values()))


def fuzz(seconds, names):
    """Notes a finding and goes on, so that one fault doesn't hide the rest. It never returns."""
    runs, findings, end = Counter(), {}, time.monotonic() + seconds
    wanted = [number for number, name in enumerate(TARGETS) if name in names]

    def attempt(data):
        if time.monotonic() > end:
            sum_up(runs, findings)
        if (name := target_of(data).__name__) not in names:
            return
        runs[name] += 1
        try:
            run(data)
        except Exception as error:
            site = traceback.extract_tb(error.__traceback__)[-1]
            finding = FOLDER / f"finding-{name}-{Path(site.filename).stem}-{site.lineno}"
            finding.write_bytes(data)
            findings[finding] = error

    def mutate(data, _most, seed):
        """The early choices matter most, and each gives those after it their meaning."""
        dice, data = random.Random(seed), data.ljust(BYTES, b"\0")
        if dice.random() < 0.5 or target_of(data).__name__ not in names:
            return bytes([dice.choice(wanted)]) + dice.randbytes(BYTES - 1)
        start = 1 + dice.randrange(dice.choice([8, 24, BYTES - 1]))
        stop = dice.choice([start + 1, start + 4, BYTES])
        return (data[:start] + dice.randbytes(stop - start) + data[stop:])[:BYTES]

    limits = [f"-max_len={BYTES}", "-timeout=120", "-rss_limit_mb=1024", "-report_slow_units=60"]
    output = ["-verbosity=0", f"-artifact_prefix={FOLDER / 'finding-'}", str(FOLDER / "corpus")]
    atheris.Setup(["fuzz", *limits, *output], attempt, custom_mutator=mutate)
    atheris.Fuzz()


def sum_up(runs, findings):
    for name, count in runs.most_common():
        print(f"{count:>9,} {name}")
    print(f"{runs.total():>9,} runs, {len(findings)} findings")
    for finding, error in findings.items():
        print(f"{repr(error)[:200]}\n    python -m tests.fuzz {finding}")
    sys.stdout.flush()
    os._exit(bool(findings))  # libFuzzer would take an ordinary exit for a crash


def prepare():
    """The targets write in the current folder, and must not touch the real home."""
    for name in "scratch", "corpus":
        (FOLDER / name).mkdir(parents=True, exist_ok=True)
    os.chdir(FOLDER / "scratch")
    os.environ["TACTICS_HOME"] = str(FOLDER / "scratch" / "home")
    os.environ.pop("TACTICS_DB", None)
    lexicon()


with atheris.instrument_imports(include=["tactics"]):  # the games are imported on first use
    match sys.argv[1:]:
        case [seconds, *names] if seconds.isdigit() and set(names) <= TARGETS.keys():
            prepare()
            fuzz(int(seconds), names or list(TARGETS))
        case [finding] if Path(finding).is_file():
            case = Path(finding).read_bytes()
            prepare()
            run(case)
            print("That no longer fails.")
        case _:
            sys.exit(f"{__doc__}\nThe targets are {', '.join(TARGETS)}.")
