"""The rules that each page of the rule book must prove, under their headings."""

from typing import NamedTuple


class Page(NamedTuple):
    file: str
    title: str
    preface: str
    sections: dict[str, list[str]]

    @property
    def rules(self):
        return [rule for rules in self.sections.values() for rule in rules]


def span(prefix, first, last):
    return [f"{prefix}-{number:03}" for number in range(first, last + 1)]


PAGES = [
    Page(
        "sigil.md",
        "Sigil Tactics",
        "The terms, options and actions are in [Playing Sigil](../reference/sigil.md), and the numbers in "
        "[`data/sigil/`](../../data/sigil).",
        {
            "Modes and campaign": span("SIG", 1, 13),
            "Draft": span("SIG", 14, 16),
            "Deployment": span("SIG", 17, 20),
            "Turns and rounds": span("SIG", 21, 28),
            "Moving and undo": span("SIG", 29, 33),
            "Attacks and facing": span("SIG", 34, 41),
            "High ground": span("SIG", 42, 43),
            "Cards": span("SIG", 44, 55),
            "Pushes and pulls": span("SIG", 56, 60),
            "Kinds of card": span("SIG", 61, 74),
            "Assists": span("SIG", 75, 81),
            "Sigils": span("SIG", 82, 84),
            "Passives": span("SIG", 85, 97),
            "Secrets": span("SIG", 98, 100),
            "The end": span("SIG", 101, 104),
            "The AI": span("SIG", 105, 109),
        },
    ),
    Page(
        "crusader.md",
        "Crusader Tactics",
        "These are the rules of Versus and the climb. The terms, actions and questions are in "
        "[The battle](../reference/battle.md), and the numbers in [`data/crusader/`](../../data/crusader).",
        {
            "Actions and questions": span("ACT", 1, 107),
            "Moving": span("MOV", 1, 12),
            "Hits, skills and powers": span("HIT", 1, 149),
            "Levels, ascensions and gear": span("LVL", 1, 33),
            "Loot and gold": span("LOOT", 1, 19),
            "Floors and maps": span("FLR", 1, 18),
            "Turns": span("TRN", 1, 20),
            "Monsters' decisions": span("AI", 1, 15),
            "Dice": span("DICE", 1, 8),
            "Data": span("DATA", 1, 8),
        },
    ),
]


def content():
    """Everything in the battle's data that some test must be marked as proving."""
    from tactics.application.content.tables import tables

    book = tables("versus", [])
    skills = {
        ("ability" if skill.type == "ability" else "skill", skill.name) for _, skill in book.every_skill()
    }
    return skills | {("trait", name) for name in book.traits} | {("set", name) for name in book.gear.sets}
