"""Why an event went as it did. None of this is stored: the fold works it out again."""

from tactics.domain.canonical_json import Json, plain
from tactics.domain.match import Match

_IDLE = ([{"source": "base", "is": 0}], [{"source": "base", "is": 1}])
"""Factors that nothing has touched, and that change nothing."""

_KILLS = {
    "certain": ", and is certain to fall",
    "if_all_hit": ", and falls unless a hit misses",
    "possible": ", and may fall",
    None: "",
}


def workings(match: Match) -> Json:
    """Of the event just folded, by a match whose context keeps notes."""
    rolls: list[Json] = [
        {"label": label, "output": output, "percent": f"{output * 10**4 // 2**32 / 100:.2f}"}
        for label, output in match.context.dice.rolled
    ]
    notes: list[Json] = []
    for note in match.context.notes or []:
        match note["note"]:
            case "odds":
                rolls[note["place"]] |= {"needed_below": f"{note['percent']:g}", "came": note["came"]}
            case "damage":
                working = next(each for each in reversed(notes) if each["note"] == "working")
                working["factors"][note["of"]] = note["steps"]
            case "working" | "reason" | "loss":
                notes.append(plain(note))
    return {"rolls": rolls, "notes": notes}


def roll_words(roll: Json) -> str:
    against = f", {'below' if roll['came'] else 'not below'} {roll['needed_below']}" if "came" in roll else ""
    return f"{roll['label']}: {roll['percent']} of 100{against}"


def factor_words(steps: list[Json]) -> str:
    """Left to right, as it was worked out."""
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


def note_words(note: Json) -> list[str]:
    """A heading, and what stands under it."""
    if note["note"] == "reason":
        return [note["text"]]
    if note["note"] == "loss":
        total = f"{note['about']} {_change([note['loss']] * 2)}{', and falls' * note['fell']}"
        return [total, *(_part(part["cause"], [part["loss"]] * 2) for part in note["parts"])]
    factors = [(name, steps) for name, steps in note["factors"].items() if steps not in _IDLE]
    return [
        f"{note['about']}:",
        *(f"{name.replace('_', ' ')}: {factor_words(steps)}" for name, steps in factors),
    ]


def forecast_words(forecast: Json) -> list[list[str]]:
    """For each unit of a battle's forecast, a heading and what stands under it."""
    return [
        [
            f"{each['about']} {_change(each['loss'])}{_KILLS[each['kill']]}",
            *(_part(part["cause"], part["loss"]) for part in each["parts"]),
        ]
        for each in forecast["losses"]
    ]


def _part(cause: str, loss: list[int]) -> str:
    return f"{cause.replace('_', ' ')}: {_change(loss)}"


def _change(loss: list[int]) -> str:
    least, most = loss
    if least < 0 < most:
        return f"gains up to {-least} or loses up to {most} HP"
    verb, low, high = ("gains", -most, -least) if least < 0 else ("loses", least, most)
    return f"{verb} {low if low == high else f'{low} to {high}'} HP"


def _figure(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")
