"""Explains an event by its rolls and calculations. These aren't stored, so the fold works them out again."""

from tactics.domain.canonical_json import Json, plain
from tactics.domain.match import Match
from tactics.domain.rules_revisions import Mend
from tactics.projections.replay_report import older_rules_notes
from tactics.projections.story import Narrator

_NEUTRAL = ([{"source": "base", "is": 0}], [{"source": "base", "is": 1}])
"""Factors that have no effect, and so are not shown."""


def workings(match: Match) -> Json:
    """The rolls and notes of the event just folded. The match's context must be keeping notes."""
    rolls: list[Json] = [
        {"label": label, "output": output, "percent": f"{output * 10**4 // 2**32 / 100:.2f}"}
        for label, output in match.context.dice.rolled
    ]
    notes: list[Json] = []
    for note in match.context.notes or []:
        match note:  # by their keys too, since any game may give a note one of these names
            case {"note": "odds", "place": _, "percent": _, "came": _}:
                rolls[note["place"]] |= {"needed_below": f"{note['percent']:g}", "came": note["came"]}
            case {"note": "factor", "of": _, "steps": _}:
                working = next(each for each in reversed(notes) if each["note"] == "working")
                working["factors"][note["of"]] = note["steps"]
            case _ if not is_chance(note):
                notes.append(plain(note))
    return {"rolls": rolls, "notes": notes}


def is_chance(note: Json) -> bool:
    """Whether it records a roll's odds, for the audit."""
    return note["note"] == "chance" and note.keys() >= {"side", "of", "percent", "came"}


def describe_roll(roll: Json) -> str:
    against = f", {'below' if roll['came'] else 'not below'} {roll['needed_below']}" if "came" in roll else ""
    return f"{roll['label']}: {roll['percent']} of 100{against}"


def _describe_factor(steps: list[Json]) -> str:
    """Writes a calculation from left to right."""
    words: list[str] = []
    total = 0.0
    for step in steps:
        source = step["source"].replace("_", " ")
        if "is" in step:
            total = float(step["is"])
            words.append(f"{'-> ' * bool(words)}{_figure(total)} ({source})")
        elif "times" in step:
            total *= (factor := float(step["times"]))
            words.append(f"x {_figure(factor)} ({source})")
        else:
            total += (amount := float(step["plus"]))
            words.append(f"{'-' if amount < 0 else '+'} {_figure(abs(amount))} ({source})")
    return " ".join(words if "is" in steps[-1] else [*words, "=", _figure(total)])


def describe_note(note: Json, narrator: Narrator) -> list[str]:
    """Returns a heading, followed by its lines."""
    if note["note"] == "reason" and "text" in note:
        return [note["text"]]
    if note["note"] != "working" or "factors" not in note:
        return narrator.describe_note(note)
    factors = [(name, steps) for name, steps in note["factors"].items() if steps not in _NEUTRAL]
    return [
        f"{note['about']}:",
        *(f"{name.replace('_', ' ')}: {_describe_factor(steps)}" for name, steps in factors),
    ]


def sections(explained: Json, narrator: Narrator) -> dict[str, list[str]]:
    """Puts an explanation into words, by heading. Empty sections are left out."""
    forecast = narrator.describe_forecast(explained["forecast"]) if explained["forecast"] else []
    mends = [Mend(**mend) for mend in explained["mended_since"]]
    every = {
        "Forecast, if every hit lands": _indented(forecast),
        "What happened": explained["story"],
        "Not told to watchers": explained.get("secrets", []),
        "Why": _indented([describe_note(note, narrator) for note in explained["notes"]]),
        "Rolls": [*map(describe_roll, explained["rolls"])],
        "Older rules": older_rules_notes(explained["revision"], mends),
    }
    return {heading: lines for heading, lines in every.items() if lines}


def _indented(groups: list[list[str]]) -> list[str]:
    return [line for heading, *rest in groups for line in (heading, *(f"  {each}" for each in rest))]


def _figure(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")
