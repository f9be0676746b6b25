from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from tactics.cli.arguments import Data, Game, Jobs, Settings, command, parse_options
from tactics.cli.output import AsJson, echo, echo_json, echo_table, progress
from tactics.domain.errors import BadInput, one_of

if TYPE_CHECKING:
    from tactics.application.arena.round_robin import Entrant

_RECORD = ("wins", "draws", "losses")


@command("arena sigil --bot greedy --bot random", "arena sigil --bot search --bot my_bot:choose --out runs")
def arena(
    game: Game,
    bot: Annotated[
        list[str] | None,
        Option("--bot", metavar="[LABEL=]BOT", help="A bot's name, or module:name. Give it twice or more."),
    ] = None,
    matches: Annotated[
        int,
        Option(
            min=1,
            max=100_000,
            metavar="K",
            help="How many matches each pair plays in all: two on each seed, with sides swapped.",
        ),
    ] = 100,
    seed: Annotated[int, Option(metavar="N", help="The first seed.")] = 1,
    options: Settings = None,
    data: Data = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Keep every match's log in this folder.")] = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Have every pair of bots play on the same seeds, and rate them."""
    from tactics.application.arena.round_robin import RoundRobin
    from tactics.application.bots.processes import prints_to_stderr
    from tactics.application.content.registry import GAMES

    game = one_of("game", game, GAMES)
    if not bot or len(bot) < 2:
        raise BadInput("Give two or more bots, as in: --bot greedy --bot random")
    if out and out.is_file():
        raise BadInput(f"--out names a folder, and {out} is not one.")
    contest = RoundRobin(
        game, [_entrant(game, each) for each in bot], parse_options(options, game), data, out
    )
    pairings = contest.pairings(matches, seed)
    with prints_to_stderr():
        found = contest.standings(progress(contest.play(pairings, jobs), "Playing", len(pairings)))
    if as_json:
        echo_json({"game": game, "matches": matches, "seed": seed} | found)
        return
    _echo_standings(found)
    how = "alone, and are compared seed by seed" if len(contest.sides) == 1 else "with sides swapped"
    echo(
        (f"{matches} matches for each pair. They play {how}, on seeds {seed} to {pairings[-1].seed}.", "dim")
    )
    if unfinished := found["unfinished"]:
        echo(f"{unfinished} of the matches stopped at the limit of actions, and nobody won those.")


def _entrant(game: str, text: str) -> "Entrant":
    from tactics.application.arena.round_robin import Entrant
    from tactics.application.bots.batches import real_bot

    label, _, asked = (part.strip() for part in text.rpartition("="))
    playing = real_bot(game, asked)
    if str(playing).casefold() != asked.casefold():
        echo(f"The game {game} has no bot {asked}, so {playing} plays in its place.", error=True)
    return Entrant(label or str(playing), playing)


def _echo_standings(found: dict[str, Any]) -> None:
    def record(row: dict[str, Any]) -> list[str]:
        return [str(row[key]) for key in _RECORD]

    headings = [key.title() for key in _RECORD]
    echo_table(
        ["Bot", "Rating", "95% interval", *headings],
        (
            [row["bot"], str(row["rating"]), f"{row['low']} to {row['high']}", *record(row)]
            for row in found["bots"]
        ),
    )
    echo()
    echo_table(
        ["Bot", "Against", *headings], ([row["bot"], row["against"], *record(row)] for row in found["pairs"])
    )
