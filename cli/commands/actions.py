import json

import tactics
from tactics.cli.arguments import Database, MatchId, Seat, command
from tactics.cli.output import AsJson, echo, echo_json


@command("actions 3f2a --as a")
def actions(match_id: MatchId, seat: Seat, db: Database = None, as_json: AsJson = False) -> None:
    """List what a seat may do now. `act` accepts each entry."""
    from tactics.cli.print_view import echo_status

    with tactics.Referee(db) as referee:
        match = referee.match(match_id)
        legal = match.actions(seat)
        if as_json:
            echo_json(legal)
        elif legal:
            for action in legal:
                echo(json.dumps(action))
        else:
            seen = match.view(seat)
            echo(f"Seat {seen['as']} has nothing to do now.")
            echo_status(seen)
