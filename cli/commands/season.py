import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

import tactics
from tactics.cli.arguments import Database, Keys, MatchId, Settings, example, group, parse_options
from tactics.cli.errors import refusal_as_json
from tactics.cli.output import AsCsv, AsJson, echo, echo_csv, echo_json
from tactics.domain.errors import BadInput, quoted

if TYPE_CHECKING:
    from tactics.application.storage.store import Store
    from tactics.domain.seasons.season import Season

season = group(
    "season",
    "Run a league, and check one that was published.",
    "season new Spring --game versus --players players.csv",
)


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"


Name = Annotated[str, Argument(metavar="NAME", help="The season's name.")]
Url = Annotated[
    str, Option("--url", metavar="URL", help="The server's address, which only shapes the links.")
]
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


@season.command(epilog=example("season new Spring --game versus --players players.csv --format swiss"))
def new(
    name: Name,
    game: Annotated[str, Option("--game", metavar="GAME", help="A game for two.")],
    players: Annotated[
        Path, Option(metavar="FILE", help="A name a line, or CSV with a column headed Name or Player.")
    ],
    system: Annotated[
        Format, Option("--format", case_sensitive=False, help="How rounds are paired.")
    ] = Format.ROUND_ROBIN,
    rounds: Annotated[
        int | None, Option(min=1, metavar="N", help="By default one round robin, or log2 of the players.")
    ] = None,
    deadline: Annotated[
        str, Option(metavar="TIME", help="How long players have to join each round, such as 30m or 2d.")
    ] = "7d",
    options: Settings = None,
    watchers: Annotated[bool, Option("--watchers", help="Let anybody watch the matches.")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Begin a season."""
    from tactics.application.seasons.organiser import new_season
    from tactics.application.seasons.players_file import read_players
    from tactics.cli.print_season import echo_new
    from tactics.projections.seasons.standings import heading

    names, chosen, seconds = read_players(players), parse_options(options, game), _seconds(deadline)
    with _store(db, as_json) as store:
        terms: dict[str, Any] = {"options": chosen, "rounds": rounds, "watchers": watchers}
        made = new_season(store, name, game, names, system=system.value, join_clock=seconds, **terms)
    if as_json:
        echo_json(heading(made) | {"names": names, "options": made.opened.options})
    else:
        echo_new(made, names)


@season.command(epilog=example("season pair Spring --url https://tactics.example.org --csv"))
def pair(
    name: Name,
    url: Url,
    deadline: Annotated[
        str | None, Option(metavar="TIME", help="How long players have to join. By default the season's.")
    ] = None,
    db: Database = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Open the next round, and print each player's link."""
    from tactics.application.online.links import server_url
    from tactics.application.seasons import rounds

    server, seconds = server_url(url), None if deadline is None else _seconds(deadline)
    with _store(db, as_json, as_csv) as store:
        _give_links(store, rounds.pair(store, name, seconds), server, as_json, as_csv)


@season.command(epilog=example("season links Spring --url https://tactics.example.org"))
def links(
    name: Name,
    url: Url,
    renew: Annotated[
        bool, Option("--renew", help="After a new key, replace the links that nobody has used.")
    ] = False,
    db: Database = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Print the latest round's links again."""
    from tactics.application.online.links import server_url
    from tactics.application.seasons.stored import season_named

    server = server_url(url)
    with _store(db, as_json, as_csv) as store:
        if not (found := season_named(store, name)).rounds:
            raise BadInput("The season has no round yet. `tactics season pair` opens the first.")
        _give_links(store, found, server, as_json, as_csv, renew=renew)


@season.command(epilog=example("season standings Spring"))
def standings(name: Name, db: Database = None, as_json: AsJson = False, as_csv: AsCsv = False) -> None:
    """Print the standings, and every ruling."""
    from tactics.cli.print_season import echo_standings
    from tactics.projections.seasons.standings import COLUMNS

    shown = _summary(name, db, as_json, as_csv)
    if as_json:
        echo_json(shown["standings"])
    elif as_csv:
        echo_csv(COLUMNS, ([row[key] for key in COLUMNS] for row in shown["standings"]))
    else:
        echo_standings(shown)


@season.command(epilog=example("season pairings Spring"))
def pairings(name: Name, db: Database = None, as_json: AsJson = False) -> None:
    """Print every round's matches, with their ids and results."""
    from tactics.cli.print_season import echo_pairings

    shown = _summary(name, db, as_json)
    if as_json:
        echo_json(shown["pairings"])
    else:
        echo_pairings(shown)


@season.command(epilog=example("season rule Spring 3f2a --winner red --reason 'Blue had outside help'"))
def rule(
    name: Name,
    match_id: MatchId,
    reason: Annotated[str, Option(metavar="TEXT", help="Why. Everybody sees it.")],
    winner: Annotated[str | None, Option(metavar="SEAT", help="The seat that wins, or its player.")] = None,
    draw: Annotated[bool, Option("--draw", help="Give each player half a point.")] = False,
    void: Annotated[bool, Option("--void", help="Count the match for neither player.")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Decide what a match counts as, finished or not. Its own log stays as it is."""
    from tactics.application.seasons import organiser
    from tactics.cli.print_season import echo_match
    from tactics.projections.seasons.standings import match_summary

    if (winner is not None) + draw + void != 1:
        raise BadInput("Give one of --winner SEAT, --draw and --void.")
    with _store(db, as_json) as store:
        ruled = organiser.rule(
            store, name, match_id, "draw" if draw else "void" if void else "win", winner, reason
        )
    (echo_json if as_json else echo_match)(match_summary(*ruled))


@season.command(epilog=example("season withdraw Spring Ada"))
def withdraw(
    name: Name,
    player: Annotated[str, Argument(metavar="PLAYER", help="A name, or # and the number of an entry.")],
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Take a player out of a season. They forfeit any match of theirs that is undecided."""
    from tactics.application.seasons import organiser
    from tactics.projections.seasons.standings import name_of
    from tactics.projections.seasons.wording import shown

    with _store(db, as_json) as store:
        found, leaver = organiser.withdraw(store, name, player)
    forfeited = [
        match
        for match, each in found.matches.items()
        if each.paired.names.get(each.withdrawn or "") == leaver
    ]
    if as_json:
        echo_json({"player": name_of(found, leaver), "forfeited": forfeited})
    else:
        echo(
            f"{shown(name_of(found, leaver))} has withdrawn",
            *(f", and forfeits {each}" for each in forfeited),
            ".",
        )


@season.command(epilog=example("season release Spring"))
def release(name: Name, db: Database = None, as_json: AsJson = False) -> None:
    """Let a held season go on from where the database has it. Try `tactics recover` first."""
    from tactics.application.referee.first_event import today
    from tactics.application.seasons import stored

    with _store(db, as_json) as store:
        n = stored.release(store, name, today()).restores[-1].originator_version
    if as_json:
        echo_json({"n": n})
    else:
        echo(f"The season goes on. Its log declares the restore at n={n}.")


@season.command("list", epilog=example("season list"))
def list_seasons(db: Database = None, as_json: AsJson = False) -> None:
    """List the seasons."""
    from tactics.application.seasons.stored import all_seasons
    from tactics.cli.print_season import echo_heading
    from tactics.projections.seasons.standings import heading

    with _store(db, as_json) as store:
        headings = [heading(each) for each in all_seasons(store)]
    if as_json:
        echo_json(headings)
        return
    for each in headings:
        echo_heading(each)
    if not headings:
        echo("There are no seasons yet. `tactics season new` begins one.")


@season.command(epilog=example("season export Spring --out site"))
def export(
    name: Name,
    out: Annotated[Path, Option(metavar="DIR", help="A new folder, or that of an earlier export.")],
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Write a static site, with the standings, the signed logs and a replay of each finished match."""
    from tactics.application.seasons.site import export_site
    from tactics.application.seasons.stored import season_named

    with _store(db, as_json) as store:
        export_site(store, found := season_named(store, name), out)
    finished = len(found.finished)
    if as_json:
        echo_json({"out": str(out), "matches": finished, "unfinished": found.unfinished})
    else:
        echo(
            f"Wrote {out / 'index.html'}, with {finished} of the {len(found.matches)} matches paired so far."
        )


@season.command(epilog=example("season verify site receipt.jsonl --key referee.pub"))
def verify(
    folder: Annotated[Path, Argument(metavar="DIR", help="What `season export` wrote.")],
    receipts: Annotated[
        list[Path] | None,
        Argument(metavar="[RECEIPT]...", help="Players' receipts or terms, or folders of them."),
    ] = None,
    keys: Keys = None,
    as_json: AsJson = False,
) -> None:
    """Check that a published season has each of its matches once, unchanged, and the right standings."""
    from tactics.application.seasons.verification import verify_season
    from tactics.cli.print_season import echo_verification

    checked = verify_season(folder, receipts or [], keys or [])
    if as_json:
        echo_json(checked.json())
    else:
        echo_verification(checked, folder)
    raise Exit({"verified": 0, "failed": 1}.get(checked.verdict, 2))


@contextmanager
def _store(db: str | None, as_json: bool, as_csv: bool = False) -> Iterator["Store"]:
    if as_json and as_csv:
        raise BadInput("Give --json or --csv, not both.")
    with refusal_as_json(as_json), tactics.Referee(db) as referee:
        yield referee.store


def _summary(name: str, db: str | None, as_json: bool, as_csv: bool = False) -> dict[str, Any]:
    from tactics.application.seasons.stored import HELD, is_held, season_named
    from tactics.projections.seasons.standings import summary

    with _store(db, as_json, as_csv) as store:
        if is_held(store, (found := season_named(store, name)).id):
            echo(HELD, error=True)
        return summary(found)


def _seconds(time: str) -> int:
    from tactics.domain.events import LONGEST_CLOCK

    found = re.fullmatch(r"([0-9]{1,9}) ?([smhd])", time.strip().lower())
    if not found or not 1 <= (seconds := int(found[1]) * _SECONDS[found[2]]) <= LONGEST_CLOCK:
        expected = f"a time such as 90s, 30m, 36h or 7d, of up to {LONGEST_CLOCK // _SECONDS['d']}d"
        raise BadInput(f"--deadline: expected {expected}, found {quoted(time)}.")
    return seconds


def _give_links(
    store: "Store", found: "Season", server: str, as_json: bool, as_csv: bool, *, renew: bool = False
) -> None:
    from tactics.application.seasons.rounds import latest_round
    from tactics.cli.print_season import echo_links, echo_links_csv, echo_round_notes

    pairing = latest_round(store, found, server, renew=renew)
    (echo_json if as_json else echo_links_csv if as_csv else echo_links)(pairing["matches"])
    echo_round_notes(found, pairing, server, error=as_json or as_csv)
