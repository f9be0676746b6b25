from pathlib import Path
from typing import Annotated

from typer import Argument

from tactics.cli.arguments import example, group
from tactics.cli.output import AsJson, echo, echo_json, echo_table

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
