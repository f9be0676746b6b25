import tactics
from tactics.cli.arguments import Database, Log, command, log_source
from tactics.cli.output import AsJson, echo_result


@command("import match.jsonl")
def import_(log: Log, db: Database = None, as_json: AsJson = False) -> None:
    """Verify a full log and store it, to be read but not played on."""
    with tactics.Referee(db) as referee:
        match = referee.import_log(log_source(log))
        [stored] = referee.store.matches(match.id)  # asking the match would load it
        summary = {key: stored[key] for key in ("match", "game", "events", "result")}
        echo_result(as_json, summary, f"Imported {match.game} match ", (match.id, "bold"))
