"""`python -m tests.soak`: long runs that look for what short tests miss."""

import os
import shutil
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Context, Exit, Option, Typer

from tactics.application.content.registry import GAMES
from tactics.application.installation.home import cpu_count, home
from tactics.domain.errors import one_of
from tests.soak.crashes import STORES, crash_rounds
from tests.soak.matches import soak
from tests.soak.memory import ROUNDS, levels_off, resident_sizes

app = Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def away_from_the_real_home(context: Context):
    os.environ["TACTICS_HOME"] = context.with_resource(TemporaryDirectory())


@app.command()
def matches(
    minutes: Annotated[float, Option(min=0, help="Begin no new seed after this long.")] = 20,
    count: Annotated[int, Option(min=1, help="Or after this many matches of each game.")] = 10**9,
    seed: Annotated[int, Option(min=0, help="The first seed.")] = 0,
    games: Annotated[list[str] | None, Option("--game", help="Only this game. Repeatable.")] = None,
    jobs: Annotated[int | None, Option(min=1, help="Processes. By default, one a core.")] = None,
    failures: Annotated[Path, Option(help="The folder for the logs of failures.")] = Path("build/soak"),
):
    """Bots play, with the invariants checked after every event. Every log and seat log is verified."""
    games = [one_of("game", game, GAMES) for game in games or GAMES]
    tallies = soak(games, range(seed, seed + count), minutes * 60, min(count, jobs or cpu_count()), failures)
    for game, tally in tallies.items():
        print(
            f"{game}: {tally['matches']:,} matches, {tally['events']:,} events, "
            f"{tally['seconds']:,.0f} s of CPU, {tally['failures']:,} failed"
        )
    raise Exit(any(tally["failures"] for tally in tallies.values()))


@app.command()
def memory(
    count: Annotated[int, Option(min=ROUNDS, help="How many matches.")] = 4000,
    seed: Annotated[int, Option(min=0, help="Picks each match's game and fate.")] = 0,
):
    """A server's memory must level off as matches are finished and abandoned."""
    sizes = []
    for done, size in resident_sizes(home(), count, seed):
        sizes.append((done, size))
        print(f"{done:>7,} matches: {size / 2**20:.1f} MiB resident", flush=True)
    if not levels_off(sizes):
        print(
            f"FAILED: it still grows. To repeat it: python -m tests.soak memory --count {count} --seed {seed}"
        )
        raise Exit(1)
    print("It levels off.")


@app.command()
def crashes(
    kills: Annotated[int, Option(min=1, help="How many on each store.")] = 200,
    stores: Annotated[list[str] | None, Option("--store", help="Only sqlite, or only postgres.")] = None,
    jobs: Annotated[int, Option(min=1, help="Servers that run at the same time.")] = 4,
    seed: Annotated[int, Option(min=0, help="Picks the moments of the kills.")] = 0,
    failures: Annotated[Path, Option(help="The folder for the files of a failed run.")] = Path("build/soak"),
):
    """Servers are killed under load. No acknowledged action may be lost or doubled."""
    failed = 0
    for store in [one_of("store", store, STORES) for store in stores or STORES]:
        rounds = list(crash_rounds(store, home(), kills, jobs, seed))
        for number, each in enumerate(rounds):
            if each.failure:
                failed, name = failed + 1, f"{store}-{number}"
                shutil.copytree(home() / name, failures / name, dirs_exist_ok=True)
                print(f"FAILED: see {failures / name}", *traceback.format_exception(each.failure), sep="\n")
        actions, bad = sum(each.actions for each in rounds), sum(bool(each.failure) for each in rounds)
        print(f"{store}: {kills:,} kills, {actions:,} actions checked, {bad} rounds failed", flush=True)
    raise Exit(bool(failed))
