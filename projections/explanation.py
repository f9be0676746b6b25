"""Why an event went as it did. None of this is stored: the fold works it out again."""

from tactics.domain.canonical import Json, plain
from tactics.domain.match import Match


def workings(match: Match) -> Json:
    """Of the event just folded, by a match whose scene keeps notes."""
    notes = match.scene.notes or []
    needs = iter(note for note in notes if note["note"] == "chance")
    rolls, need = [], next(needs, None)
    for label, output in match.scene.dice.rolled:
        roll: Json = {"label": label, "output": output, "percent": f"{output * 10**4 // 2**32 / 100:.2f}"}
        if need and need["of"] == label:
            roll |= {"needed_below": f"{need['percent']:g}", "came": need["came"]}
            need = next(needs, None)
        rolls.append(roll)
    return {"rolls": rolls, "notes": plain([note for note in notes if note["note"] != "chance"])}


def roll_words(roll: Json) -> str:
    against = f", {'below' if roll['came'] else 'not below'} {roll['needed_below']}" if "came" in roll else ""
    return f"{roll['label']}: {roll['percent']} of 100{against}"


def factor_words(steps: list[Json]) -> str:
    """Left to right, as it was worked out."""
    words: list[str] = []
    for step in steps:
        source = step["source"].replace("_", " ")
        if "is" in step:
            words.append(f"{'-> ' * bool(words)}{step['is']} ({source})")
        elif "times" in step:
            words.append(f"x {step['times']} ({source})")
        else:
            amount = str(step["plus"])
            words.append(f"{'-' if amount[0] == '-' else '+'} {amount.lstrip('-')} ({source})")
    return " ".join(words)


def note_words(note: Json) -> list[str]:
    """A heading, and what stands under it."""
    if note["note"] == "reason":
        return [note["text"]]
    factors = note["factors"].items()
    return [
        f"{note['about']}:",
        *(f"{name.replace('_', ' ')}: {factor_words(steps)}" for name, steps in factors),
    ]
