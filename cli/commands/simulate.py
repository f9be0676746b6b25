import secrets
from pathlib import Path
from typing import Annotated

from typer import Option

import tactics
from tactics.cli.arguments import (
    Data,
    Game,
    Scenario,
    SeatBots,
    Seed,
    Settings,
    command,
    parse_options,
    parse_seated_bots,
)
from tactics.cli.output import AsJson, echo, echo_json, output_log, progress
from tactics.domain.errors import BadInput, one_of


@command("simulate sigil --seed 7 --out match.jsonl", "simulate sigil --matches 100 --out runs")
def simulate(
    game: Game,
    out: Annotated[
        Path,
        Option(metavar="PATH", help="The log to write, or - for stdout. With --matches, a folder of logs."),
    ],
    seed: Seed = None,
    matches: Annotated[
        int | None,
        Option(min=1, max=1_000_000, metavar="K", help="Play K matches, on seeds N, N+1 and so on."),
    ] = None,
    bot: SeatBots = None,
    options: Settings = None,
    scenario: Scenario = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Have bots play, and write the log. The same seed gives the same log."""
    from tactics.application.bots.batches import seeded_match
    from tactics.application.bots.processes import prints_to_stderr
    from tactics.application.bots.specs import read_bot
    from tactics.application.content.registry import GAMES, narrator_of
    from tactics.application.referee.new_match import local_start

    game = one_of("game", game, GAMES)
    if matches and (str(out) == "-" or out.is_file()):
        raise BadInput(f"With --matches, --out names a folder, and {out} is not one.")
    chosen = parse_options(options, game)
    start, _ = local_start(game, {"options": chosen, "scenario": scenario, "data": data})
    bots = {seat: read_bot(each) for seat, each in parse_seated_bots(bot or [], start.seats).items()}
    first = secrets.randbelow(10**9) if seed is None else seed
    played = []
    for each in progress(range(first, first + (matches or 1)), "Playing", matches or 1):
        with prints_to_stderr(), seeded_match(each):
            match = tactics.new(game, seed=each, options=chosen, scenario=scenario, data=data, bots=bots)
        if str(out) == "-":
            output_log(out, match.log())
            return
        path = out / f"{game}-{each}.jsonl" if matches else out
        match.export(path)
        played.append({"log": str(path), "match": match.id, "events": match.events, "result": match.result})
        if not as_json:
            ending = match.result and narrator_of(game).ending(match.result)
            outcome = ending or "The bots stopped at their limit of actions."
            echo(f"{path}: seed {each}, {match.events} events. {outcome}")
    if as_json:
        echo_json(played if matches else played[0])
