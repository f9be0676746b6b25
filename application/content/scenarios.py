"""Reads scenarios: a position in TOML, with optional rolls, actions and their expected facts."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self, cast

import orjson
from pydantic import BeforeValidator, Field, create_model, model_validator

from tactics.application.content.registry import GAMES
from tactics.application.installation.files import read_toml
from tactics.data import FOLDER
from tactics.domain.base_model import Digest, Model, parse
from tactics.domain.canonical_json import Json, canonical
from tactics.domain.errors import BadInput, Refusal, TacticsError, one_of, quoted
from tactics.domain.events import Milliseconds, Rolls
from tactics.domain.match import Match


class ScenarioFailed(TacticsError):
    """An action of a scenario didn't give what the scenario says that it should."""


def _from_text(value: Any) -> Any:
    return orjson.loads(value) if isinstance(value, str) and value.startswith("{") else value


Table = Annotated[Json, BeforeValidator(_from_text, json_schema_input_type=Json | str)]
"""TOML has no null, so a table that needs one is written as JSON in a string."""


class Move(Model):
    seat: str
    action: Table | None = None
    times_out: bool = False
    """In place of an action: the seat lets its clock run out."""
    ms: Milliseconds | None = None
    facts: list[Table] = Field(default_factory=list)
    """Facts that must follow, in this order. Other facts and other fields are ignored."""
    never: list[Table] = Field(default_factory=list)
    """No fact may match one of these."""
    refused: str | None = None
    """The code with which the action must be refused."""

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if (self.action is not None) == self.times_out:
            raise ValueError("expected either `action` or `times_out = true`.")
        return self


class Scenario(Model):
    """What the scenarios of all games share."""

    game: str
    revision: Annotated[int, Field(ge=1)] | None = None
    """The revision of the game's rules. By default the latest."""
    options: Table = Field(default_factory=dict)
    rolls: Rolls | None = None
    actions: list[Move] = Field(default_factory=list)
    edits: list[Json] = Field(default_factory=list)
    """Edits to the game's data, in the form that a log has."""


class Record(Scenario):
    """A scenario that holds a raw position, for a state that no map can show."""

    world: Digest
    position: str | None = None
    """The position in JSON, as a log has it. Without one, the match begins at its start."""


def scenario_model(game: str) -> type[Scenario]:
    return _with_shared_keys(GAMES[game].scenario_model)


@cache
def _with_shared_keys(own: type[Model]) -> type[Scenario]:
    if own is Model:
        return Scenario
    return cast("type[Scenario]", create_model("Scenario", __base__=(own, Scenario)))


def bundled_scenarios() -> dict[str, Path]:
    """By name. Each file says which game it is for."""
    return {path.stem: path for path in sorted((FOLDER / "practice").glob("*.toml"))}


def read_scenario(game: str, source: Path | Json) -> Scenario:
    if isinstance(source, Path) and _is_a_bare_name(source) and not GAMES.package(game):
        bundled = bundled_scenarios()
        source = bundled[one_of("scenario file or practice fight", source.name, bundled)]
    table, where = (source, "Scenario") if isinstance(source, dict) else (read_toml(source), str(source))
    if one_of("game", table.get("game", game), GAMES) != game:
        raise BadInput(f"{where} is a scenario of {table['game']}, not of {game}.")
    return parse(Record if "world" in table else scenario_model(game), table, where)


def _is_a_bare_name(path: Path) -> bool:
    return not path.exists() and path.name == path.stem == str(path)


def read_bundled_scenario(game: str, name: str) -> Scenario:
    """For the server, which must neither open other files nor show a path in an error."""
    if GAMES.package(game):
        raise BadInput(f"The game {game} has no bundled scenarios.")
    name = one_of("practice fight", name, bundled_scenarios())
    table = read_toml(bundled_scenarios()[name])
    if table["game"] != game:
        raise BadInput(f"{name} is a practice fight of {table['game']}, not of {game}.")
    return read_scenario(game, table)


def run_out_of_time(match: Match, seat: str) -> None:
    """Seats whose clocks are running too are credited the wait, so that only this one runs out."""
    if not (match.clocks and seat in (running := match.clocks.running)):
        raise Refusal("time_left", f"The clock of seat {seat} is not running.")
    deadline = running[seat] + match.clocks.left[seat]
    for other in [each for each in running if each != seat]:
        wait = {
            "amount": deadline - match.ms,
            "by": "operator",
            "reason": "the scenario waits for another seat",
        }
        match.record("credited", ms=match.ms, seat=other, **wait)
    match.expire(deadline)


def fact_matches(fact: Json, expected: Json) -> bool:
    found = {key: fact.get(key) for key in expected}
    return canonical(without_nulls(found)) == canonical(without_nulls(expected))


def without_nulls(value: Any) -> Any:
    """TOML has no null. A missing key means null in a position, and is not compared in a fact."""
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    return [without_nulls(each) for each in value] if isinstance(value, list) else value


def unmet_expectation(move: Move, facts: list[Json]) -> str | None:
    if move.refused:
        return f"was accepted, and should have been refused with {quoted(move.refused)}."
    remaining = iter(facts)
    for expected in move.facts:
        if not any(fact_matches(fact, expected) for fact in remaining):
            alike = [fact for fact in facts if fact["fact"] == expected.get("fact")]
            return f"should give {quoted(expected, 200)}, and gave {quoted(alike or facts, 600)}."
    for fact in facts:
        if any(fact_matches(fact, forbidden) for forbidden in move.never):
            return f"should never give {quoted(fact, 600)}."
    return None
