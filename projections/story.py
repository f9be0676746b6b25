"""A match in words and as a drawing: the parts that every game shares."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import NamedTuple

from tactics.domain.canonical_json import Json, plain
from tactics.domain.errors import BadInput, one_of, unknown
from tactics.domain.events import CUSTOM_BOT
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.projections.replay import FullLog, Replay, SeatLog
from tactics.projections.views import view


class Span(NamedTuple):
    """Text that is never read as markup, and the name of a terminal style for it."""

    text: str
    style: str = ""


Picture = list[list[Span]]
Players = Mapping[str, str]
"""Names, by seat."""

_BOT_LEVELS = {"random": "Easy", "greedy": "Normal", "search": "Hard"}
NO_NAMES: Players = MappingProxyType({})

FOR_A_BUG_REPORT = "for a bug report"
"""The reason of a look by a player who is also the operator."""


class Frame(NamedTuple):
    n: int
    facts: list[Json]
    view: Json
    players: Players = NO_NAMES
    before: Json | None = None


_ENDINGS = {
    "conceded": "{outcome} as the other side concedes.",
    "time": "{outcome} as the other side runs out of time.",
    "awarded": "{outcome} by the operator's award.",
    "voided": "The match is void.",
    "no_show": "{outcome} by forfeit, as the other side missed the deadline for joining or setting up.",
    "aborted": "The match is called off, as a player missed the deadline for setting up.",
}
_SOLO_ENDINGS = {
    "conceded": "The player gives up.",
    "time": "The player runs out of time.",
    "no_show": "Both sides forfeit, as they missed the deadline for joining or setting up.",
}
_RANKED_ENDINGS = {"conceded": "{outcome} as a player concedes.", "time": "{outcome} as a clock runs out."}


def frames(replay: Replay, seat: str | None) -> Iterator[Frame]:
    """What a seat learns from each valid line. The seat defaults to a seat log's own, or the watcher."""
    before = None
    for line in replay:
        log = replay.log
        if line["type"] == "sealed":
            continue
        if isinstance(log, SeatLog):
            check_own_seat(seat, log.opened.seat)
            yield Frame(line["n"], log.facts, log.view, NO_NAMES, before)
            before = log.view
        elif isinstance(log, FullLog):
            if not line["n"]:
                seat = one_of("seat", seat or WATCHER, [*log.match.game.seats, WATCHER])
                log.match.watch([seat])
            assert seat
            seen = view(log.match, seat)
            yield Frame(line["n"], log.match.witnessed[seat], seen, players_of(log.match), before)
            before = seen


def check_own_seat(seat: str | None, own: str) -> None:
    if seat and seat.strip().casefold() != own.casefold():
        hint = unknown("view in it for seat", seat, [own])
        raise BadInput(f"This is the log of seat {own}, so it shows no other's view. {hint}")


class Narrator(NamedTuple):
    """Puts facts and results into sentences. A game supplies the words for its own."""

    facts: Mapping[str, str] | Callable[[Json, Json], str | None] = {}  # noqa: RUF012
    """A sentence for each kind of fact, such as "{seat} takes {stones}.". Or a function of a fact and the
    view after it. A kind that has no sentence is told as a list of its details."""
    endings: Mapping[str, str] = {}
    """A sentence for each of the game's result reasons. `{outcome}` says who won, or that it is a draw."""
    seat_names: Mapping[str, str] = {}
    """For seats that aren't called "side NAME"."""
    describe_note: Callable[[Json], list[str]] = lambda note: [_listed(note, "note")]
    """For `explain`: turns a kind of note that only this game makes into a heading and its lines."""
    describe_forecast: Callable[[Json], list[list[str]]] = lambda forecast: []
    """For `explain`: turns a forecast into groups, each a heading and its lines."""
    worth_telling: Callable[[list[Json], Json], Iterable[Json]] = lambda facts, view: facts
    """Picks the facts of an action that its paragraph tells, given the view after it."""
    unit_keys: Sequence[str] = ()
    """The keys of facts that hold a unit's id, or a list with some. Pointing at a paragraph lights those."""
    split: Callable[[list[Json]], Iterable[list[Json]]] = lambda facts: [facts]
    """Divides the facts that are worth telling into paragraphs, for an action in which much can happen."""

    def sentences(
        self, facts: list[Json], after: Json, players: Players = NO_NAMES, before: Json | None = None
    ) -> list[str]:
        """A game's function gets the view with what to call the `players`, and any view from `before`."""
        told = self.paragraphs(facts, after, players, before)
        return [sentence for paragraph in told for sentence in paragraph["sentences"]]

    def paragraphs(self, facts: list[Json], after: Json, players: Players, before: Json | None) -> list[Json]:
        """Each has its `sentences`, and the `units` that they are about."""
        after = after | {"players": self._names(players), "before": before}
        paragraphs = []
        for part in self.split(list(self.worth_telling(facts, after))):
            told = (self.core_sentence(fact, players) or self.describe_fact(fact, after) for fact in part)
            if sentences := [_in_sentence_case(each, players) for each in told if each]:
                paragraphs.append({"sentences": sentences, "units": self.units(part)})
        return paragraphs

    def units(self, facts: list[Json]) -> list[int | str]:
        """The ids of the units that these facts are about."""
        found = (fact.get(key) for fact in facts for key in self.unit_keys)
        ids = (each for value in found for each in (value if isinstance(value, list) else [value]))
        return list(dict.fromkeys(each for each in ids if isinstance(each, int | str)))

    def describe_fact(self, fact: Json, after: Json) -> str | None:
        if callable(self.facts):
            return self.facts(fact, after)
        details = {key: in_words(value) for key, value in fact.items() if key != "fact"}
        if "seat" in fact:
            details.setdefault("player", player(after, fact["seat"]))
        with suppress(KeyError):  # also for a detail that this seat was not told
            return self.facts[fact["fact"]].format_map(details)
        return _listed(fact, "fact")

    def ending(self, result: Json, players: Players = NO_NAMES) -> str:
        reason, ranks = result["reason"], result.get("ranks") or {}
        special = _RANKED_ENDINGS if ranks else {} if result["winner"] else _SOLO_ENDINGS
        sentence = {**_ENDINGS, **special, **self.endings}.get(reason, "{outcome} ({reason}).")
        sentence = sentence.format(
            outcome=_in_sentence_case(self._outcome(result, players), players), reason=reason
        )
        if len(ranks) > 2 and not result.get("teams"):
            order = sorted(ranks, key=ranks.__getitem__)
            places = ", ".join(f"{ranks[seat]}. {players.get(seat, seat)}" for seat in order)
            sentence += f" Places: {places}."
        return sentence

    def _outcome(self, result: Json, players: Players) -> str:
        if winner := result["winner"]:
            return f"{self._name(winner, players)} wins"
        if team := winning_team(result):
            return f"Team {team} wins"
        if first := winners(result):
            verb = "share first place" if first[1:] else "wins"
            return f"{in_a_list(self._name(seat, players) for seat in first)} {verb}"
        return "The match is lost" if is_one_side(result) else "The match is drawn"

    def core_sentence(self, fact: Json, players: Players = NO_NAMES) -> str | None:
        """For a fact that any game can have. None for one of the game's own."""
        side = self._name(fact.get("seat", ""), players)
        subject = _in_sentence_case(side, players)
        match fact["fact"]:
            case "joined":
                return f"{subject} joins."
            case "rejoined":
                return f"{subject} joins again."
            case "forfeited":
                return f"{subject} {'runs out of time' if fact['reason'] == 'time' else 'concedes'}."
            case "credited" if not fact["amount"]:
                return "The match was on hold, and goes on."
            case "credited":
                return f"{subject} is given {fact['amount'] / 1000:.1f} seconds: {fact['reason']}"
            case "awarded":
                return f"The operator awards the match to {side}: {fact['reason']}"
            case "voided":
                return f"The operator voids the match: {fact['reason']}"
            case "restored":
                return f"The operator goes on from a backup, and any later moves are undone: {fact['reason']}"
            case "reinvited":
                return f"The operator gives {side} a new invite: {fact['reason']}"
            case "looked" if fact["reason"] == FOR_A_BUG_REPORT:
                return "A bug report was saved. It holds the whole match so far, secrets included."
            case "looked":
                return f"The operator has {fact['how']} the running match: {fact['reason']}"
            case "ended":
                return self.ending(fact, players)
        return None

    def _names(self, players: Players) -> dict[str, str]:
        return {**self.seat_names, **players}

    def _name(self, seat: str, players: Players) -> str:
        return player({"players": self._names(players)}, seat)


def player(view: Json, seat: str) -> str:
    """What to call a seat, in the view that a narrator is given."""
    return str(view.get("players", {}).get(str(seat), f"side {seat}"))  # a seat log may hold any value here


def players_of(match: Match) -> dict[str, str]:
    """The seats that have names of their own, which no other seat has."""
    names = {}
    for seat, joined in match.joined.items():
        if joined.private and (name := joined.private.name) != seat and not name == joined.bot == CUSTOM_BOT:
            names[seat] = shown_name(match, name, joined.bot)
    given = list(names.values())
    return {seat: name for seat, name in names.items() if given.count(name) == 1}


def shown_name(match: Match, name: str, bot: str | None) -> str:
    """A bot that has no other name is called, on a server, what the lobby calls it."""
    if name != bot:
        return name
    return f"{_BOT_LEVELS.get(bot, _capitalized(bot))} bot" if match.opened.hosting else _capitalized(bot)


def _in_sentence_case(text: str, players: Players) -> str:
    """A player's name keeps its own letter case."""
    return text if text.startswith(tuple(players.values())) else _capitalized(text)


def winners(result: Json) -> list[str]:
    """The seats that won, alone, as a team or by sharing first place. There are none in a draw."""
    if result["winner"] and not result.get("ranks"):
        return [result["winner"]]
    ranks = result.get("ranks") or {}
    first = [seat for seat, rank in ranks.items() if rank == 1]
    if len(first) == len(ranks) and not is_one_side(result):
        return [result["winner"]] if result["winner"] else []
    return first


def winning_team(result: Json) -> str | None:
    first, teams = sorted(winners(result)), result.get("teams") or {}
    return next((name for name, seats in teams.items() if first and sorted(seats) == first), None)


def is_one_side(result: Json) -> bool:
    """Whether the seats played together, against the game."""
    return len(result.get("teams") or result.get("ranks") or ()) == 1


def in_a_list(words: Iterable[str]) -> str:
    """As in "a, b and c"."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _listed(details: Json, kind: str) -> str:
    """A fact or a note that has no sentence of its own."""
    rest = (f"{key.replace('_', ' ')} {in_words(value)}" for key, value in details.items() if key != kind)
    listed = "; ".join(rest)
    return _capitalized(str(details[kind]).replace("_", " ")) + (f": {listed}." if listed else ".")


def in_words(value: object, *, nested: bool = False) -> str:
    """Any JSON value without JSON's punctuation."""
    match value:
        case dict():
            text = ", ".join(f"{key}: {in_words(each, nested=True)}" for key, each in value.items())
        case list():
            text = ", ".join(in_words(each, nested=True) for each in value)
        case bool():
            return "yes" if value else "no"
        case _:
            return "none" if value is None else str(value)
    return f"({text})" if nested and text else text or "none"


def _capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it keeps the letter case of a seat's name."""
    return text[:1].upper() + text[1:]


class SeatLogNarrator:
    """Narrates a seat log line by line. It trusts the lines, so they must be the referee's own."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._view: Json = {}

    def add(self, line: Json, players: Players) -> Json:
        """The line's `sentences`, the `units` that they are about, and its `paragraphs` if it has several."""
        from jsonpatch import apply_patch

        before, facts, narrator = self._view, line.get("facts", []), self._narrator
        self._view = apply_patch(plain(line.get("view", before)), line.get("patch", []), in_place=True)
        paragraphs = narrator.paragraphs(facts, self._view, players, before or None)
        sentences = [sentence for paragraph in paragraphs for sentence in paragraph["sentences"]]
        whole = {"sentences": sentences, "units": narrator.units(facts)}
        return whole | {"paragraphs": paragraphs} if len(paragraphs) > 1 else whole
