"""What one seat may know of a match now."""

from tactics.domain.actions import question_models, read_question
from tactics.domain.canonical_json import Json, checked_copy, plain
from tactics.domain.clocks import Clocks
from tactics.domain.errors import Refusal
from tactics.domain.game import AnyGame
from tactics.domain.match import Match


def result(match: Match) -> Json | None:
    return match.result.json() if match.result else None


def _options(match: Match) -> Json:
    setup = match.opened.setup
    chosen = match.game.options_json | {"clock": setup.clock or "off"}
    if setup.setup_clock:
        chosen["setup_clock"] = setup.setup_clock
    if setup.increment:
        chosen["increment"] = setup.increment
    if (hosting := match.opened.hosting) and hosting.season:
        chosen["season"] = hosting.season.model_dump()  # as an option, it is in the signed terms
    return chosen


def terms(match: Match) -> Json:
    """What a player may read before joining."""
    opened, hosting = match.opened, match.opened.hosting
    return {
        "match": match.id,
        "game": opened.game,
        "options": plain(_options(match)),
        "commitment": match.commitment,
        "watchers": bool(hosting and hosting.watchers),
        "label": hosting and hosting.label,
        "edited_data": bool(opened.edits),
    }


def view(match: Match, seat: str) -> Json:
    """The caller's own copy."""
    copy: Json = plain(shared_view(match, seat))
    return copy


def shared_view(match: Match, seat: str) -> Json:
    """Built by allow-list. Later play never changes it, but other views may share its parts."""
    opened, clocks, over = match.opened, match.setup_clocks or match.play_clocks, match.result is not None
    seen = {
        "game": opened.game,
        "match": match.id,
        "as": seat,
        "options": _options(match),
        "absent": match.absent,
        "to_act": match.to_act,
        "result": result(match),
        "clock": clocks and _clock(clocks, seat, in_play=clocks is match.play_clocks),
        "dice": {
            "commitment": match.commitment,
            "seeded": opened.seeded,
            "secret": opened.secret if over else None,
            "nonces": list(match.context.dice.nonces) if over else None,
        },
        "position": match.game.position(match.state, seat, over),
    }
    # With two seats, a forfeit that ended the match is told by the result.
    if match.forfeited and (len(match.acts) > 2 or not over):
        seen["forfeited"] = dict(match.forfeited)
    return seen


def _clock(clocks: Clocks, seat: str, *, in_play: bool) -> Json:
    """Of several that are running, a seat's own is the one named."""
    running = seat if seat in clocks.running else next(iter(clocks.running), None)
    since = clocks.running[running] if running else clocks.switched
    shown: Json = {"left": dict(clocks.left), "running": running, "since": since}
    return shown | {"all_running": dict(clocks.running)} if in_play and len(clocks.running) > 1 else shown


def answer(match: Match, seat: str, question: object) -> Json:
    return answer_from(match.game, shared_view(match, seat), question)


def actions(match: Match, seat: str) -> list[Json]:
    return [*match.game.listed_in(match.state, seat), {"do": "concede"}] if seat in match.to_act else []


# These two get only a seat's view, so they can't give a secret away. They leave it unchanged and touch no
# match, so another thread may run them while play goes on.


def answer_from(game: AnyGame, seen: Json, question: object) -> Json:
    asked = read_question(question_models(type(game)), question)
    if seen["absent"] and not seen["position"]:
        raise Refusal("not_started", "The match starts once every seat has joined.")
    found: Json = checked_copy(game.answer(_lent(game, seen), asked), "An answer")
    return found


def actions_from(game: AnyGame, seen: Json) -> list[Json]:
    if seen["as"] not in seen["to_act"]:
        return []
    return [*game.listed(_lent(game, seen["position"]), seen["as"]), {"do": "concede"}]


def _lent(game: AnyGame, shared: Json) -> Json:
    """A game gets a copy, unless it has promised to change no view."""
    return shared if game.returns_fresh_json else plain(shared)
