"""The building blocks that skills and abilities are made of. Importing a module registers its blocks."""

from tactics.domain.battle.content.effects import leaps, placing, statuses, striking, support  # noqa: F401
