import tactics
from tactics.cli.arguments import (
    Bots,
    Data,
    Database,
    Game,
    Names,
    Scenario,
    Seed,
    Settings,
    command,
    parse_options,
    parse_pairs,
)
from tactics.cli.output import AsJson, echo_opened


@command("new sigil --name a=Ada --bot b=greedy --set suite=full")
def new(
    game: Game,
    seed: Seed = None,
    options: Settings = None,
    scenario: Scenario = None,
    data: Data = None,
    names: Names = None,
    bots: Bots = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Open a stored match, with its seats joined."""
    from tactics.application.bots.processes import prints_to_stderr
    from tactics.application.bots.specs import read_bot, remember_bots

    given = {seat: read_bot(bot) for seat, bot in parse_pairs(bots, "SEAT=BOT").items()}
    with tactics.Referee(db) as referee:
        with prints_to_stderr():
            match = referee.new(
                game,
                seed=seed,
                options=parse_options(options, game),
                scenario=scenario,
                data=data,
                names=parse_pairs(names, "SEAT=NAME"),
                bots=given,
            )
        remember_bots(match.id, given)
        echo_opened(match, as_json)
