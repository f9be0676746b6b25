"""`tactics campaign`, which Sigil adds through the `tactics.commands` entry point."""

from typing import Annotated, Any

from typer import Argument, Option

import tactics
from tactics.cli.arguments import Database, Seed, Settings, example, group, parse_settings
from tactics.cli.errors import refusal_as_json
from tactics.cli.output import AsJson, echo, echo_json, echo_opened, echo_table

campaign = group("campaign", "Play Sigil's six missions against the AI.", "campaign new Ada")

Player = Annotated[str, Argument(metavar="PLAYER", help="The name that the campaign is kept under.")]

_STATUSES = {"won": ("won", "green"), "open": ("open", "bold"), "locked": ("locked", "dim")}


@campaign.command(epilog=example("campaign new Ada --track later"))
def new(
    player: Player,
    track: Annotated[str, Option(metavar="NAME", help="The set of missions: page or later.")] = "page",
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Start a campaign."""
    from tactics.games.sigil.campaign import Campaign

    with tactics.Referee(db) as referee:
        _echo_progress(Campaign.start(referee, player, track=track).progress(), as_json)


@campaign.command(epilog=example("campaign show Ada"))
def show(player: Player, db: Database = None, as_json: AsJson = False) -> None:
    """Show the missions won and the heroes unlocked."""
    from tactics.games.sigil.campaign import Campaign

    with tactics.Referee(db) as referee:
        _echo_progress(Campaign(referee, player).progress(), as_json)


@campaign.command(epilog=example("campaign play Ada 1 --team Knight,Berserker,Assassin,Ranger,Mage"))
def play(
    player: Player,
    mission: Annotated[
        int | None, Argument(metavar="[MISSION]", help="By default, the first not yet won.")
    ] = None,
    team: Annotated[
        str | None, Option(metavar="HEROES", help="With commas between. By default, the last team.")
    ] = None,
    seed: Seed = None,
    options: Settings = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Open a mission as a stored match. Play seat a with `view`, `actions` and `act`."""
    from tactics.games.sigil.campaign import Campaign

    heroes = team.split(",") if team else None
    with refusal_as_json(as_json), tactics.Referee(db) as referee:
        match = Campaign(referee, player).play(mission, heroes, seed=seed, options=parse_settings(options))
        echo_opened(match, as_json)


@campaign.command("list", epilog=example("campaign list"))
def list_players(db: Database = None, as_json: AsJson = False) -> None:
    """List the players who have a campaign."""
    from tactics.games.sigil.campaign import Campaign

    with tactics.Referee(db) as referee:
        players = Campaign.players(referee)
    if as_json:
        echo_json(players)
    else:
        for line in players or ["No campaigns yet. `tactics campaign new` starts one."]:
            echo(line)


def _echo_progress(progress: dict[str, Any], as_json: bool) -> None:
    if as_json:
        echo_json(progress)
        return
    echo((f"The campaign of {progress['player']}", "bold"))
    rows = [
        [str(each["mission"]), each["title"], ", ".join(each["enemies"]), _STATUSES[each["status"]]]
        for each in progress["missions"]
    ]
    echo_table(["", "Mission", "Enemies, boss first", "Status"], rows)
    echo(f"Unlocked: {', '.join(progress['unlocked'])}.")
    if progress["guests"]:
        echo(f"Guests: {progress['guest_places']} of {', '.join(progress['guests'])}.")
    if progress["last_team"]:
        echo(f"Last team: {', '.join(progress['last_team'])}.")
    for each in progress["running"]:
        echo(f"Mission {each['mission']} is being played in match {each['match']}.")
