import json
from typing import Annotated

from typer import Argument

import tactics
from tactics.cli.arguments import Database, MatchId, Seat, command, parse_object
from tactics.cli.errors import refusal_as_json
from tactics.cli.output import AsJson, echo, echo_json


@command("ask 3f2a --as blue reach unit=1", "ask 3f2a --as blue forecast unit=1 skill=Slash 'picks=[9]'")
def ask(
    match_id: MatchId,
    words: Annotated[
        list[str], Argument(metavar="QUESTION", help="A JSON object, or its name and KEY=VALUE pairs.")
    ],
    seat: Seat,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Ask one of the game's questions, such as a forecast. The answer uses only what the seat may know."""
    from tactics.application.content.case_correction import correct_case
    from tactics.application.matches.refolding import game_of
    from tactics.domain.actions import question_models

    with tactics.Referee(db) as referee, refusal_as_json(as_json):
        match = referee.match(match_id)
        models = question_models(type(game_of(match.opened)))
        answer = match.ask(seat, correct_case(parse_object(words, "ask", models), match.opened))
    if as_json:
        echo_json(answer)
    else:
        _echo_outline(answer)


def _echo_outline(value: object, indent: str = "", label: str = "") -> None:
    """Prints JSON as an indented outline. A value that fits on one line stays on one."""
    text = value if isinstance(value, str) else json.dumps(value)
    parts: list[tuple[str, object]] = []
    if isinstance(value, dict):
        parts = [(f"{key}:", each) for key, each in value.items()]
    elif isinstance(value, list) and any(isinstance(each, dict) for each in value):
        parts = [("-", each) for each in value]
    if not parts or (label and len(text) <= 80):
        echo(indent, (label, "bold"), f" {text}" if label else text)
        return
    inner = indent.replace("-", " ") + "  " * bool(label)
    if label and label != "-":
        echo(indent, (label, "bold"))
    for number, (key, each) in enumerate(parts):
        # An entry of a list starts on the line of its dash.
        _echo_outline(each, f"{indent}- " if label == "-" and not number else inner, key)
