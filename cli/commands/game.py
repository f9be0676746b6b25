from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from tactics.cli.arguments import Game, Settings, example, group, parse_settings
from tactics.cli.output import AsJson, echo, echo_json, echo_table

_STYLES = {"passed": "green", "failed": "bold red", "skipped": "yellow"}

game = group("game", "Start a game of your own, check it, and list those installed.", "game new my-game")


@game.command(epilog=example("game new my-game"))
def new(
    name: Annotated[str, Argument(metavar="NAME", help="The game's name, and its folder's.")],
    as_json: AsJson = False,
) -> None:
    """Write a package in ./NAME, with a small game to change, a test and a README."""
    from tactics.application.scaffolding.new_game import NewGame, write_game

    made = NewGame.named(name)
    files = [str(path) for path in write_game(made, Path(name))]
    if as_json:
        echo_json({"game": name, "package": made.package, "files": files})
        return
    echo("Wrote the game ", (name, "bold"), f". Its rules are in {files[0]}. Next:")
    for step in (f"python -m pip install -e ./{name}", f"tactics game check {name}", f"tactics play {name}"):
        echo(f"  {step}")


@game.command("list", epilog=example("game list"))
def list_(as_json: AsJson = False) -> None:
    """List the installed games, and say what is wrong with any that is broken."""
    from tactics.application.referee.installed_games import installed_games

    games = installed_games()
    if as_json:
        echo_json([each._asdict() for each in games])
        return
    rows = []
    for each in games:
        counts = "-".join(str(count) for count in dict.fromkeys(each.players))
        rows.append([each.game, each.package, each.version, counts, ", ".join(each.seats)])
    echo_table(["Game", "Package", "Version", "Players", "Seats by default"], rows)
    for each in games:
        if each.fault:
            echo((each.fault, "red"))


@game.command(epilog=example("game check my-game", "game check my-game --set players=3 --matches 200"))
def check(
    name: Game,
    options: Settings = None,
    seed: Annotated[int, Option(metavar="N", help="The first match's seed.")] = 1,
    matches: Annotated[
        int | None,
        Option(
            min=1, max=10_000, metavar="K", help="Matches for each number of players (up to 20 by default)."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a game at random, and look for crashes, leaked secrets and logs that don't replay."""
    from tactics.application.conformance.suite import check_game

    outcomes = check_game(name, parse_settings(options), seed, matches)
    failures = [each for each in outcomes if each.status == "failed"]
    if as_json:
        echo_json({"passed": not failures, "checks": [each.json() for each in outcomes]})
    else:
        for each in outcomes:
            about = "See below." if each in failures else each.message
            echo((f"{each.status:8}", _STYLES[each.status]), f"{each.check:15} {about}")
        for each in failures:
            echo()
            echo((f"{each.check} failed", _STYLES["failed"]))
            for line in "\n".join(each.lines()).splitlines():
                echo(line)
    if failures:
        raise Exit(1)
