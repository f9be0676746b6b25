"""`tactics operator` and `tactics key`: running a league."""

from typing import Annotated, Any

from typer import Context, Option, Typer

import tactics
from tactics.cli.arguments import (
    AsJson,
    Bots,
    Database,
    Game,
    MatchId,
    Names,
    Settings,
    example,
    pairs,
    settings,
)
from tactics.cli.output import refusals, say, say_json

operator = Typer(
    help="Open and steer online matches, through the server's database.",
    epilog=example("operator open versus --name blue=Ada --name red=Grace"),
)
key = Typer(epilog=example("key > referee.pub"))
app = Typer()
app.add_typer(operator, name="operator", no_args_is_help=True)
app.add_typer(key, name="key")

Reason = Annotated[str, Option(metavar="TEXT", help="Why. It goes in the log, and both seats are told.")]
Seat = Annotated[str, Option(metavar="SEAT", help="The seat.")]


@operator.command(epilog=example("operator token"))
def token(as_json: AsJson = False) -> None:
    """Print the token for the operator's routes. Keep it secret."""
    from tactics.application.online.operator import operator_token

    if as_json:
        say_json({"token": operator_token()})
    else:
        say(operator_token())


@operator.command(
    "open", epilog=example("operator open versus --name blue=Ada --name red=Grace --label 'Round 1'")
)
def open_match(
    game: Game,
    names: Names = None,
    label: Annotated[str | None, Option(metavar="TEXT", help="What to find the match by.")] = None,
    options: Settings = None,
    bots: Bots = None,
    watchers: Annotated[bool, Option("--watchers", help="Let anybody with the id watch.")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Open an online match with fixed names, and print its invites."""
    from tactics.application.referee.opening import OnlineMatchRequest, online_match

    fixed, seated = pairs(names, "SEAT=NAME"), pairs(bots, "SEAT=BOT")
    request = OnlineMatchRequest(game, settings(options), seated, watchers, names=fixed, label=label)
    with refusals(as_json), tactics.Referee(db) as referee:
        service, invites = online_match(request, lambda game: []).create_in(referee.store)
    _say_outcome({"match": service.id, "invites": invites}, as_json)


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
    _decide(match_id, db, as_json, "credit", seat, seconds, reason)


@operator.command(epilog=example("operator award 3f2a --seat blue --reason 'Red never came'"))
def award(
    match_id: MatchId, seat: Seat, reason: Reason, db: Database = None, as_json: AsJson = False
) -> None:
    """End a match with this seat as its winner."""
    _decide(match_id, db, as_json, "award", seat, reason)


@operator.command(epilog=example("operator void 3f2a --reason 'Wrong pairing'"))
def void(match_id: MatchId, reason: Reason, db: Database = None, as_json: AsJson = False) -> None:
    """End a match with no winner, even one that no longer plays again under the rules."""
    _decide(match_id, db, as_json, "void", reason)


@operator.command(epilog=example("operator reinvite 3f2a --seat red --reason 'Lost the link'"))
def reinvite(
    match_id: MatchId, seat: Seat, reason: Reason, db: Database = None, as_json: AsJson = False
) -> None:
    """Give a seat a new invite. Its old invite and token stop working."""
    _decide(match_id, db, as_json, "reinvite", seat, reason)


@key.callback(invoke_without_command=True)
def print_key(
    context: Context,
    every: Annotated[bool, Option("--all", help="The retired keys too, for older logs.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print this referee's public key, for others to pass to `replay --key` and `audit --key`."""
    from tactics.application.installation.keys import Key, retired_keys

    if context.invoked_subcommand:
        return
    if as_json:
        say_json({"key": Key.local().public} | ({"retired": retired_keys()} if every else {}))
    else:
        for each in [*(retired_keys() if every else []), Key.local().public]:
            say(each)


@key.command(epilog=example("key rotate"))
def rotate(as_json: AsJson = False) -> None:
    """Make a new key. The old public keys stay trusted, so their logs stay authentic."""
    from tactics.application.installation import keys

    public = keys.rotate().public
    if as_json:
        say_json({"key": public, "retired": keys.retired_keys()})
    else:
        say(public)
        say("Restart each server with the new key, and publish `tactics key --all`.", error=True)
        say("The operator's token changes too, unless TACTICS_OPERATOR_TOKEN sets it.", error=True)


def _decide(match_id: str, db: str | None, as_json: bool, decision: str, *details: object) -> None:
    from tactics.application.online import operator as decisions

    with refusals(as_json), tactics.Referee(db) as referee:
        match = referee.match(match_id)
        _say_outcome(match.run(getattr(decisions, decision)(match.service, *details)), as_json)


def _say_outcome(outcome: dict[str, Any], as_json: bool) -> None:
    if as_json:
        say_json(outcome)
    elif "invites" in outcome:
        say("Match ", (outcome["match"], "bold"))
        for seat, invite in outcome["invites"].items():
            say(f"{seat}: the server's URL, then /#join/{outcome['match']}/{invite}")
    else:
        say(f"Recorded at n={outcome['n']} of match {outcome['match']}.")
