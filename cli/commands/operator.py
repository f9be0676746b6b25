from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

import tactics
from tactics.cli.arguments import (
    Data,
    Database,
    Game,
    MatchId,
    Names,
    OnlineBots,
    Settings,
    example,
    group,
    parse_options,
    parse_pairs,
)
from tactics.cli.errors import refusal_as_json
from tactics.cli.output import AsJson, echo, echo_json, echo_result
from tactics.domain.errors import BadInput

if TYPE_CHECKING:
    from tactics.application.matches.service import MatchService

operator = group(
    "operator",
    "Open and steer online matches, through the server's database.",
    "operator open versus --name blue=Ada --name red=Grace",
)

Decision = Callable[["MatchService"], Coroutine[Any, Any, dict[str, Any]]]
Reason = Annotated[str, Option(metavar="TEXT", help="Why. It goes in the log, and every seat is told.")]
Seat = Annotated[str, Option(metavar="SEAT", help="The seat.")]
Url = Annotated[
    str | None, Option("--url", metavar="URL", help="The server's public address, to print whole links.")
]


@operator.command(epilog=example("operator token"))
def token(as_json: AsJson = False) -> None:
    """Print the token for the operator's routes. Keep it secret."""
    from tactics.application.online.operator import operator_token

    echo_result(as_json, {"token": operator_token()}, operator_token())


@operator.command(
    "open",
    epilog=example("operator open versus --name blue=Ada --name red=Grace --url http://127.0.0.1:8000"),
)
def open_match(
    game: Game,
    names: Names = None,
    label: Annotated[str | None, Option(metavar="TEXT", help="What to find the match by.")] = None,
    options: Settings = None,
    bots: OnlineBots = None,
    watchers: Annotated[bool, Option("--watchers", help="Let anybody with the id watch.")] = False,
    url: Url = None,
    data: Data = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Open an online match with fixed names, and print its invites."""
    from tactics.application.content.tables import read_edits
    from tactics.application.online.links import server_url, watch_link
    from tactics.application.referee.new_match import OnlineMatchRequest, online_match

    server = None if url is None else server_url(url)
    fixed, seated = parse_pairs(names, "SEAT=NAME"), parse_pairs(bots, "SEAT=BOT")
    chosen = parse_options(options, game)
    request = OnlineMatchRequest(game, chosen, seated, watchers, names=fixed, label=label)
    with refusal_as_json(as_json), tactics.Referee(db) as referee:
        opening = online_match(request, lambda game: read_edits(game, data) if data else [])
        service, invites = opening.create_in(referee.store)
    outcome: dict[str, Any] = {"match": service.id, "invites": invites}
    if server and watchers:
        outcome["watch_link"] = watch_link(server, service.id)
    _echo_invites(outcome, server, as_json)


@operator.command(epilog=example("operator credit 3f2a --seat red --seconds 60 --reason 'Power cut'"))
def credit(
    match_id: MatchId,
    seat: Seat,
    seconds: Annotated[int, Option(min=1, max=10**7, metavar="N", help="How much time.")],
    reason: Reason,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Add time to a seat's clock."""
    from tactics.application.online.operator import credit

    _decide(match_id, db, as_json, lambda service: credit(service, seat, seconds, reason))


@operator.command(epilog=example("operator award 3f2a --seat blue --reason 'Red never came'"))
def award(
    match_id: MatchId, seat: Seat, reason: Reason, db: Database = None, as_json: AsJson = False
) -> None:
    """End a match with this seat, or its team, as the winner."""
    from tactics.application.online.operator import award

    _decide(match_id, db, as_json, lambda service: award(service, seat, reason))


@operator.command(epilog=example("operator void 3f2a --reason 'Wrong pairing'"))
def void(match_id: MatchId, reason: Reason, db: Database = None, as_json: AsJson = False) -> None:
    """End a match with no winner, even one that can no longer be replayed."""
    from tactics.application.online.operator import void

    _decide(match_id, db, as_json, lambda service: void(service, reason))


@operator.command(epilog=example("operator release 3f2a --reason 'Red has no receipt'"))
def release(
    reason: Reason,
    match_id: Annotated[str | None, Argument(metavar="MATCH", help="Its id, or a unique prefix.")] = None,
    is_all: Annotated[bool, Option("--all", help="Release every match that is held.")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Let a held match go on from where the database has it. Try `tactics recover` first."""
    from tactics.application.online.operator import release, release_all

    if is_all == (match_id is not None):
        raise BadInput("Give either a match or --all.")
    if match_id is not None:
        _decide(match_id, db, as_json, lambda service: release(service, reason))
        return
    with tactics.Referee(db) as referee:
        released, refused = release_all(referee.store, reason)
    echo_result(as_json, released, f"Matches released: {len(released)}.")
    for match, why in refused.items():
        echo(f"Match {match} is still held. {why}", error=True)
    if refused:
        raise Exit(1)


@operator.command(epilog=example("operator reinvite 3f2a --seat red --reason 'Lost the link'"))
def reinvite(
    match_id: MatchId,
    seat: Seat,
    reason: Reason,
    url: Url = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Give a seat a new invite. Its old invite and token stop working."""
    from tactics.application.online.links import server_url
    from tactics.application.online.operator import reinvite

    server = None if url is None else server_url(url)
    with refusal_as_json(as_json), tactics.Referee(db) as referee:
        match = referee.match(match_id)
        _echo_invites(match.run(reinvite(match.service, seat, reason)), server, as_json)


def _decide(match_id: str, db: str | None, as_json: bool, decision: Decision) -> None:
    with refusal_as_json(as_json), tactics.Referee(db) as referee:
        match = referee.match(match_id)
        outcome = match.run(decision(match.service))
    echo_result(as_json, outcome, f"Recorded at n={outcome['n']} of match {outcome['match']}.")


def _echo_invites(outcome: dict[str, Any], server: str | None, as_json: bool) -> None:
    from tactics.application.online.links import seat_link

    match = outcome["match"]
    links = {seat: seat_link(server or "", match, invite) for seat, invite in outcome["invites"].items()}
    if as_json:
        echo_json(outcome | {"links": links} if server else outcome)
        return
    echo("Match ", (match, "bold"))
    for seat, link in links.items():
        echo(f"{seat}: {link}" if server else f"{seat}: the server's URL, then {link}")
    if "watch_link" in outcome:
        echo(f"To watch: {outcome['watch_link']}")
