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
        "The terms, options and actions are in [Playing Sigil](../sigil.md), and the numbers in "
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
        "dice.md",
        "Dice",
        "These hold in every game. [The log format](../log-format.md#dice) says how the dice are keyed.",
        {"Rolls": span("DICE", 1, 8)},
    ),
]
