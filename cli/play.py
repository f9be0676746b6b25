"""Playing: stored matches by hand or by script, and whole matches by bots."""

import json
import secrets
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import tactics
from tactics.cli.arguments import (
    AsJson,
    Bots,
    Data,
    Database,
    Game,
    MatchId,
    Names,
    Scenario,
    Seat,
    Seed,
    Settings,
    example,
    json_object,
    pairs,
    settings,
)
from tactics.cli.output import progress, refusals, say, say_json
from tactics.domain.errors import BadInput, one_of

app = Typer()


@app.command(
    epilog=example("simulate sigil --seed 7 --out match.jsonl", "simulate sigil --matches 100 --out runs")
)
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
    bot: Annotated[
        list[str] | None,
        Option(
            metavar="[SEAT=]BOT",
            help="greedy (the default) or random: once for every seat, or once for each seat in order.",
        ),
    ] = None,
    options: Settings = None,
    scenario: Scenario = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Have bots play, and write the log. The same seed gives the same log."""
    from tactics.application.content.registry import GAMES

    game = one_of("game", game, GAMES)
    if matches and (str(out) == "-" or out.is_file()):
        raise BadInput(f"With --matches, --out names a folder, and {out} is not one.")
    bots = _seated_bots(bot or [], GAMES[game]().rules.seats)
    first = secrets.randbelow(10**9) if seed is None else seed
    played = []
    for each in progress(range(first, first + (matches or 1)), "Playing", matches or 1):
        match = tactics.new(
            game, seed=each, options=settings(options), scenario=scenario, data=data, bots=bots
        )
        if str(out) == "-":
            for line in match.log():
                say_json(line)
            return
        path = out / f"{game}-{each}.jsonl" if matches else out
        match.export(path)
        played.append({"log": str(path), "match": match.id, "events": match.events, "result": match.result})
        if not as_json:
            outcome = (
                GAMES[game]().narrator.ending(match.result)
                if match.result
                else "The bots stopped at their limit of actions."
            )
            say(f"{path}: seed {each}, {match.events} events. {outcome}")
    if as_json:
        say_json(played if matches else played[0])


def _seated_bots(entries: list[str], seats: tuple[str, ...]) -> dict[str, str]:
    """Bare names go to the seats that no SEAT=BOT names."""
    named = pairs([entry for entry in entries if "=" in entry], "SEAT=BOT")
    bare = [entry for entry in entries if "=" not in entry]
    free = [seat for seat in seats if seat not in named]
    if len(bare) < 2 and (free or not bare):
        return dict.fromkeys(free, bare[0] if bare else "greedy") | named
    if len(bare) != len(free):
        raise BadInput(
            f"--bot is given {len(entries)} times. Give it once, or once for each of: {', '.join(seats)}."
        )
    return dict(zip(free, bare, strict=True)) | named


@app.command(epilog=example("new sigil --name a=Ada --bot b=greedy --set suite=full"))
def new(
    game: Game,
    seed: Seed = None,
    options: Settings = None,
    scenario: Scenario = None,
    data: Data = None,
    names: Names = None,
    bots: Bots = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Open a stored match, with its seats joined."""
    with tactics.Referee(db) as referee:
        match = referee.new(
            game,
            seed=seed,
            options=settings(options),
            scenario=scenario,
            data=data,
            names=pairs(names, "SEAT=NAME"),
            bots=pairs(bots, "SEAT=BOT"),
        )
        say_opened(match, as_json)


def say_opened(match: "tactics.Match", as_json: bool) -> None:
    if as_json:
        say_json({"match": match.id, "game": match.game, "seats": match.seats, "to_act": match.to_act})
        return
    say(f"Opened {match.game} match ", (match.id, "bold"))
    seat = (match.to_act or match.seats)[0]
    say((f"Next: tactics view {match.id[:8]} --as {seat}", "dim"))


@app.command(epilog=example("view 3f2a --as a"))
def view(match_id: MatchId, seat: Seat = "watcher", db: Database = None, as_json: AsJson = False) -> None:
    """Show what a seat may know of a stored match."""
    from tactics.cli.display import say_view

    with tactics.Referee(db) as referee:
        match = referee.match(match_id)
        if as_json:
            say_json(match.view(seat))
        else:
            say_view(match.view(seat), match.read(lambda live: live.match.game))


@app.command(epilog=example("actions 3f2a --as a"))
def actions(match_id: MatchId, seat: Seat, db: Database = None, as_json: AsJson = False) -> None:
    """List what a seat may do now. `act` accepts each entry."""
    from tactics.cli.display import say_standing

    with tactics.Referee(db) as referee:
        match = referee.match(match_id)
        legal = match.actions(seat)
        if as_json:
            say_json(legal)
        elif legal:
            for action in legal:
                say(json.dumps(action))
        else:
            say(f"Seat {seat} has nothing to do now.")
            say_standing(match.view(seat))


@app.command(
    epilog=example(
        """act 3f2a --as a '{"do": "pick", "hero": "Knight"}'""",
        "act 3f2a --as a pick hero=Knight",
        "act 3f2a --as a move 'to=[2,1]'",
    )
)
def act(
    match_id: MatchId,
    words: Annotated[
        list[str], Argument(metavar="ACTION", help="A JSON object, or its name and KEY=VALUE pairs.")
    ],
    seat: Seat,
    request: Annotated[
        str | None, Option(metavar="ID", help="An id that makes repeating this command safe.")
    ] = None,
    ms: Annotated[
        int | None, Option(metavar="N", help="Milliseconds since the match opened, for clocks.")
    ] = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Play one action. It is stored before the command answers."""
    from tactics.cli.display import say_standing, story
    from tactics.cli.spelling import respelt

    with refusals(as_json), tactics.Referee(db) as referee:
        match = referee.match(match_id)
        action = respelt(json_object(words, "do", "pick hero=Knight"), match.opened)
        answer = match.act(seat, action, request=request, ms=ms)
        if as_json:
            say_json(answer)
            return
        after = match.view(seat)
    for sentence in story(answer["facts"], after):
        say(sentence)
    if not any(fact["fact"] == "ended" for fact in answer["facts"]):
        say_standing(after)


@app.command(
    epilog=example(
        "ask 3f2a --as blue reach unit=1", "ask 3f2a --as blue forecast unit=1 skill=Slash 'picks=[9]'"
    )
)
def ask(
    match_id: MatchId,
    words: Annotated[
        list[str], Argument(metavar="QUESTION", help="A JSON object, or its name and KEY=VALUE pairs.")
    ],
    seat: Seat,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Ask for a forecast, a reach, a danger zone or the like, answered from what the seat may know."""
    from tactics.cli.display import say_answer
    from tactics.cli.spelling import respelt

    with tactics.Referee(db) as referee, refusals(as_json):
        match = referee.match(match_id)
        answer = match.ask(seat, respelt(json_object(words, "ask", "reach unit=1"), match.opened))
    if as_json:
        say_json(answer)
    else:
        say_answer(answer)
