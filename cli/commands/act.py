from typing import Annotated

from typer import Argument, Option

import tactics
from tactics.cli.arguments import Database, MatchId, Seat, command, parse_object, parse_pairs
from tactics.cli.errors import refusal_as_json
from tactics.cli.output import AsJson, echo, echo_json


@command(
    """act 3f2a --as a '{"do": "pick", "hero": "Knight"}'""",
    "act 3f2a --as a pick hero=Knight",
    "act 3f2a --as a move 'to=[2,1]'",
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
    bots: Annotated[
        list[str] | None,
        Option("--bot", metavar="SEAT=module:name", help="Where a bot of your own is now, if it has moved."),
    ] = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Play one action. It is stored before the command answers."""
    from tactics.application.bots.processes import prints_to_stderr
    from tactics.application.bots.specs import read_bot, remember_bots, remembered_bots
    from tactics.application.content.case_correction import correct_case
    from tactics.application.matches.refolding import game_of
    from tactics.cli.print_view import echo_status, story
    from tactics.domain.actions import action_models
    from tactics.projections.story import players_of

    with refusal_as_json(as_json), tactics.Referee(db) as referee:
        match = referee.match(match_id)
        given = {seat: read_bot(bot) for seat, bot in parse_pairs(bots, "SEAT=BOT").items()}
        seated = remembered_bots(match.id) | given
        with prints_to_stderr():
            referee.match(match.id, bots=seated)
        if given:
            remember_bots(match.id, seated)
        models = action_models(type(game_of(match.opened)))
        action = correct_case(parse_object(words, "do", models), match.opened)
        before = None if match.service.is_online else match.view(seat)  # online, it would count as a look
        with prints_to_stderr():
            answer = match.act(seat, action, request=request, ms=ms)
        if as_json:
            echo_json(answer)
            return
        after, players = match.view(seat), match.read(lambda live: players_of(live.match))
    for sentence in story(answer["facts"], after, players, before):
        echo(sentence)
    if not any(fact["fact"] == "ended" for fact in answer["facts"]):
        echo_status(after)
