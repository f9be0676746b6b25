"""The fixed sets of words that the data uses."""

from typing import Literal, get_args

Element = Literal["fire", "ice", "lightning", "light", "dark"]
Weapon = Literal["sword", "axe", "lance", "dagger", "bow", "gun", "staff", "wand"]
WeaponKind = Literal["melee", "ranged", "magic"]
Rank = Literal["E", "D", "C", "B", "A", "S"]
Weight = Literal["light", "medium", "heavy"]
Rarity = Literal["common", "uncommon", "rare", "epic", "legendary"]
Piece = Literal["weapon", "helm", "body", "boots", "charm"]
Slot = Literal["weapon1", "weapon2", "weapon3", "helm", "body", "boots", "charm"]
Travel = Literal["foot", "climber", "mounted", "flying"]
Size = Literal["normal", "elite", "boss"]
Role = Literal["hero", "monster", "pet", "skeleton", "spirit", "clone"]

RANKS: tuple[Rank, ...] = get_args(Rank)
RARITIES: tuple[Rarity, ...] = get_args(Rarity)
ELEMENTS: tuple[Element, ...] = get_args(Element)
WEAPON_SLOTS: tuple[Slot, ...] = ("weapon1", "weapon2", "weapon3")
WORN_SLOTS: tuple[Literal["helm", "body", "boots", "charm"], ...] = ("helm", "body", "boots", "charm")
