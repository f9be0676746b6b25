"""The code of every status, passive, keyword and gear power. Importing a module subscribes its handlers."""

from tactics.domain.battle.content.traits import (  # noqa: F401
    assassin,
    bonuses,
    classless,
    dragon_knight,
    gunslinger,
    healer,
    knight,
    legendary,
    mage,
    ranger,
    tank,
    warrior,
    witch,
)
