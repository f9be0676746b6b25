"""Moving matches between the store and files, and the key that signs them."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import tactics
from tactics.cli.arguments import AsJson, Database, Log, MatchId, Seed, Settings, example, settings, source
from tactics.cli.output import say, say_json
from tactics.cli.play import say_opened
from tactics.domain.errors import BadInput

app = Typer()


@app.command(epilog=example("export 3f2a --out match.jsonl", "export match.jsonl --as b --out b.jsonl"))
def export(
    origin: Annotated[str, Argument(metavar="MATCH|LOG", help="A stored match, or a log file.")],
    out: Annotated[
        Path, Option(metavar="FILE", help="The log to write: gzipped if it ends in .gz, - for stdout.")
    ],
    seat: Annotated[str | None, Option("--as", metavar="SEAT", help="Only what this seat was told.")] = None,
    full: Annotated[
        bool, Option("--full", help="The full log even of a running match, secrets and all.")
    ] = False,
    names: Annotated[bool, Option(help="Keep the players' names. Signatures hold either way.")] = True,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Write a match's log, or one seat's."""
    from tactics.application.content.registry import GAMES
    from tactics.application.logs.writing import write_log
    from tactics.application.verification.replay import derived_seat_log, read_verified
    from tactics.projections.logs import without_names

    if seat is not None and full:
        raise BadInput("Choose one of --as and --full.")
    if origin.isalnum() and not Path(origin).is_file():
        with tactics.Referee(db) as referee:
            match = referee.match(origin)
            _check_safe(full or seat is not None or match.over or len(match.seats) == 1)
            lines = match.log(seat)
    else:
        if seat and out.exists() and Path(origin).exists() and out.samefile(origin):
            raise BadInput("That would replace the log with one seat's part of it. Choose another --out.")
        lines, _ = read_verified(source(origin))
        lines = lines if seat is None else derived_seat_log(lines, seat)
        seats = GAMES[lines[0]["game"]]().rules.seats if "as" not in lines[0] else ()
        _check_safe(full or len(seats) < 2 or lines[-1]["result"])
    lines = lines if names else list(without_names(lines))
    if str(out) == "-":
        for line in lines:
            say_json(line)
        return
    write_log(out, lines)
    if as_json:
        say_json({"log": str(out), "match": lines[0]["match"], "lines": len(lines)})
    else:
        say(f"Wrote {len(lines)} lines to {out}.")


def _check_safe(is_safe: bool) -> None:
    if not is_safe:
        raise BadInput(
            "The match is still running, and its full log holds every secret. "
            "Add --as SEAT for only what that player knows, or --full."
        )


@app.command("import", epilog=example("import match.jsonl"))
def import_log(log: Log, db: Database = None, as_json: AsJson = False) -> None:
    """Verify a full log and store it, to be read but not played on."""
    with tactics.Referee(db) as referee:
        match = referee.import_log(source(log))
        if as_json:
            say_json({"match": match.id, "game": match.game, "events": match.events, "result": match.result})
        else:
            say(f"Imported {match.game} match ", (match.id, "bold"))


@app.command(epilog=example("save 3f2a --out tower.save"))
def save(
    match_id: MatchId,
    out: Annotated[Path, Option(metavar="FILE", help="The save to write: gzipped if it ends in .gz.")],
    seat: Annotated[
        str | None, Option("--as", metavar="SEAT", help="In a game with secrets, whose view.")
    ] = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Save a climb, in mid-fight or between battles."""
    if str(out) == "-":
        raise BadInput(
            "A save goes to a file, so that it is written whole or not at all. Name one with --out."
        )
    with tactics.Referee(db) as referee:
        match = referee.match(match_id)
        match.save(out, seat)
    if as_json:
        say_json({"save": str(out), "match": match.id})
    else:
        say(f"Saved to {out}.")


@app.command(epilog=example("load tower.save"))
def load(
    file: Annotated[Path, Argument(metavar="FILE", help="A save.")],
    seed: Seed = None,
    options: Settings = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Open a new stored match from a save: the same floors, and fresh dice."""
    with tactics.Referee(db) as referee:
        say_opened(referee.load(file, seed=seed, options=settings(options)), as_json)
