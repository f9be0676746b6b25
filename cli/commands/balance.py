from pathlib import Path
from typing import Annotated, Any

from typer import Option

from tactics.cli.arguments import (
    Data,
    Game,
    Jobs,
    SeatBots,
    Settings,
    command,
    parse_options,
    parse_seated_bots,
)
from tactics.cli.output import AsCsv, AsJson, echo, echo_csv, echo_json, echo_table, progress
from tactics.domain.errors import BadInput, one_of


@command("balance sigil --matches 500", "balance versus --matches 200 --data my-data --html rates.html")
def balance(
    game: Game,
    matches: Annotated[int, Option(min=1, max=1_000_000, metavar="K", help="How many seeds to play.")] = 100,
    seed: Annotated[int, Option(metavar="N", help="The first seed.")] = 1,
    bot: SeatBots = None,
    options: Settings = None,
    data: Data = None,
    jobs: Jobs = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw the win rates, as one file that opens offline.")
    ] = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Have bots play, and give win rates. With --data, the change from the shipped data on the same seeds."""
    from tactics.application.balance.chart import chart
    from tactics.application.balance.win_rates import Plan, even_rate, play_all, playing_bot, win_rates
    from tactics.application.bots.processes import prints_to_stderr
    from tactics.application.content.registry import GAMES
    from tactics.application.installation.files import atomic_write
    from tactics.application.referee.new_match import local_start

    if as_json and as_csv:
        raise BadInput("Choose one of --json and --csv.")
    game = one_of("game", game, GAMES)
    chosen = parse_options(options, game)
    seats = local_start(game, {"options": chosen})[0].seats
    asked = parse_seated_bots(bot or [], seats)
    bots = {seat: playing_bot(game, asked[seat]) for seat in seats}
    shipped = Plan(game, bots, chosen)
    plans = [shipped, shipped._replace(data=data)] if data else [shipped]
    with prints_to_stderr():
        rows = win_rates(progress(play_all(plans, range(seed, seed + matches), jobs), "Playing", matches))
    if matches > 1 and (rates := {row["rate"] for row in rows}) in ({0}, {1}):
        ending = "won" if 1 in rates else "lost"
        echo(f"Every match was {ending}, which tells nothing apart. Change the goal with --set.", error=True)
    even, names = even_rate(rows), {seat: str(each) for seat, each in bots.items()}
    played_by = _played_by(names)
    note = _note(played_by, rows, even)
    ranked = sorted(rows, key=lambda row: (row["kind"], -(row["rate"] or 0)))
    if as_json:
        about = {"game": game, "bot": played_by, "bots": names, "matches": matches, "seed": seed}
        echo_json(about | {"even": even, "rows": rows})
    elif as_csv:
        echo_csv([*rows[0], "bot"], [[*row.values(), played_by] for row in rows])
    else:
        headings = ["By", "Name", "Matches", "Wins", "95% interval"]
        headings += ["Shipped", "Change", "95% interval"] if data else []
        echo_table(headings, map(_row, ranked))
        echo((note, "dim"))
    if html:
        title = f"Win rates in {game}" + (f", before and after the edits in {data}" if data else "")
        setting = f", with {', '.join(options)}" if options else ""
        page = chart(title, f"Seeds {seed} to {seed + matches - 1}{setting}. {note}", ranked, even)
        with atomic_write(html) as file:
            file.write(page.encode(errors="replace"))


def _played_by(bots: dict[str, str]) -> str:
    if len(set(bots.values())) == 1:
        return next(iter(bots.values()))
    return ", ".join(f"{seat}={bot}" for seat, bot in bots.items())


def _note(played_by: str, rows: list[dict[str, Any]], even: float | None) -> str:
    note = f"By {played_by} bots."
    if even:
        note += f" In an even game each would win {even:.1%}. A tie for first place shares the win."
        if any(row["kind"] not in ("seat", "team") for row in rows):
            note += " What rivals both have is not counted."
    return note


def _row(row: dict[str, Any]) -> list[str]:
    def share(key: str, form: str = ".1%") -> str:
        return "" if row[key] is None else format(row[key], form)

    def span(low: str, high: str, form: str = ".1%") -> str:
        return "" if row[low] is None else f"{share(low, form)} to {share(high, form)}"

    cells = [row["kind"], row["name"], str(row["matches"]), share("rate"), span("low", "high")]
    if "change" in row:
        cells += [share("shipped_rate"), share("change", "+.1%"), span("change_low", "change_high", "+.1%")]
    return cells
