from typing import Annotated, Any

from typer import Option

from tactics.cli.arguments import Data, Game, Jobs, Settings, command, parse_options
from tactics.cli.output import AsCsv, AsJson, echo, echo_csv, echo_json, echo_table, progress
from tactics.domain.errors import BadInput, one_of


@command("balance sigil --matches 500", "balance versus --matches 200 --data my-data --csv")
def balance(
    game: Game,
    matches: Annotated[int, Option(min=1, max=1_000_000, metavar="K", help="How many seeds to play.")] = 100,
    seed: Annotated[int, Option(metavar="N", help="The first seed.")] = 1,
    bot: Annotated[str, Option(metavar="NAME", help="Who plays every seat: greedy or random.")] = "greedy",
    options: Settings = None,
    data: Data = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
) -> None:
    """Have bots play, and give win rates. With --data, the change from the shipped data on the same seeds."""
    from tactics.application.balance.win_rates import Plan, even_rate, play_all, playing_bot, win_rates
    from tactics.application.content.registry import GAMES

    if as_json and as_csv:
        raise BadInput("Choose one of --json and --csv.")
    game = one_of("game", game, GAMES)
    shipped = Plan(game, playing_bot(game, bot), parse_options(options, game))
    plans = [shipped, shipped._replace(data=data)] if data else [shipped]
    rows = win_rates(progress(play_all(plans, range(seed, seed + matches), jobs), "Playing", matches))
    if matches > 1 and (rates := {row["rate"] for row in rows}) in ({0}, {1}):
        ending = "won" if 1 in rates else "lost"
        echo(f"Every match was {ending}, which tells nothing apart. Change the goal with --set.", error=True)
    even = even_rate(rows)
    if as_json:
        about = {"game": game, "bot": shipped.bot, "matches": matches, "seed": seed, "even": even}
        echo_json(about | {"rows": rows})
    elif as_csv:
        echo_csv(list(rows[0]), [list(row.values()) for row in rows])
    else:
        headings = ["By", "Name", "Matches", "Wins", "95% interval"]
        headings += ["Shipped", "Change", "95% interval"] if data else []
        echo_table(headings, map(_row, sorted(rows, key=lambda row: (row["kind"], -(row["rate"] or 0)))))
        note = f"By {shipped.bot} bots."
        if even:
            note += f" In an even game each would win {even:.1%}. A tie for first place shares the win."
            if any(row["kind"] not in ("seat", "team") for row in rows):
                note += " What rivals both have is not counted."
        echo((note, "dim"))


def _row(row: dict[str, Any]) -> list[str]:
    def share(key: str, form: str = ".1%") -> str:
        return "" if row[key] is None else format(row[key], form)

    def span(low: str, high: str, form: str = ".1%") -> str:
        return "" if row[low] is None else f"{share(low, form)} to {share(high, form)}"

    cells = [row["kind"], row["name"], str(row["matches"]), share("rate"), span("low", "high")]
    if "change" in row:
        cells += [share("shipped_rate"), share("change", "+.1%"), span("change_low", "change_high", "+.1%")]
    return cells
