import tactics
from tactics.cli.arguments import Database, MatchId, Seat, command
from tactics.cli.output import AsJson, echo_json


@command("view 3f2a --as a")
def view(match_id: MatchId, seat: Seat = "watcher", db: Database = None, as_json: AsJson = False) -> None:
    """Show what a seat may know of a stored match."""
    from tactics.cli.print_view import echo_view

    with tactics.Referee(db) as referee:
        match = referee.match(match_id)
        if as_json:
            echo_json(match.view(seat))
        else:
            echo_view(match.view(seat), match.read(lambda live: live.match.game))
