"""The climb's `greedy` bot: it keeps one team, wears the best that it has, and drops a floor when stuck."""

from tactics.domain.battle.mechanics.hero_stats import slots_for, why_unwearable
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.enums import Slot
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.units import Unit
from tactics.domain.climb.run import Run
from tactics.domain.climb.shop import pairs, price
from tactics.domain.climb.team_strength import gear_points
from tactics.domain.dice import derive
from tactics.game import Json, Pcg32
from tactics.games.battle.greedy_bot import next_action
from tactics.games.climb.game import Climb

_FAVOURITES = ("Dragon Knight", "Knight", "Gunslinger", "Mage", "Healer", "Tank", "Ranger", "Witch")
_LONGEST_BATTLE = 60


def greedy(game: Climb, view: Json, dice: Pcg32) -> Json:
    position = view["position"]
    if position["phase"] != "battle":
        run = game.run_from_view(position)
        return _prepare(run) if run.phase == "prepare" else _shop(run) if run.phase == "shop" else _go_on(run)
    battle = game.battle_from_view(position["battle"])
    if battle.choices:
        return _decide(battle, dice)
    if battle.turn > _LONGEST_BATTLE and position["run"]:
        return {"do": "travel", "floor": max(1, battle.floor - 1)}
    return next_action(battle, (battle.board.width // 2, 0))


def with_any_team(game: object, view: Json, dice: Pcg32) -> Json:
    """As `greedy`, with favourites drawn afresh for each match, so that classes can be compared."""
    assert isinstance(game, Climb)
    action = greedy(game, view, dice)
    if action["do"] == "choose_team":
        match = bytes.fromhex(view["dice"]["commitment"])
        drawn = sorted(game.tables.roster, key=lambda name: derive(match, name))
        action["team"] = drawn[: len(action["team"])]
    return action


def _go_on(run: Run) -> Json:
    """After a defeat, a floor that it has beaten brings levels and gear for the next try."""
    floor = max(1, run.floor - 1) if run.phase == "lost" else run.highest
    return {"do": "continue"} if floor == run.floor else {"do": "travel", "floor": floor}


def _prepare(run: Run) -> Json:
    if not run.team_is_chosen:
        team = sorted(run.roster, key=lambda name: (*_FAVOURITES, name).index(name))
        return {"do": "choose_team", "team": team[: run.slots]}
    gains = [
        (*_upgrade(run, hero, item), hero.id, index)
        for hero in run.fighters
        for index, item in enumerate(run.bag)
    ]
    gain, slot, hero_id, index = max(gains, key=lambda each: each[0], default=(0, "charm", 0, 0))
    if gain > 0:
        return {"do": "equip", "unit": hero_id, "item": index, "slot": slot}
    for hero in run.fighters:
        if hero.weapon_set != 1:
            return {"do": "switch_set", "unit": hero.id, "set": 1}
        skills, ultimate = _best_bar(hero)
        if not hero.brought and ({*skills}, ultimate) != ({*hero.skills}, hero.ultimate):
            return {"do": "bring", "unit": hero.id, "skills": skills, "ultimate": ultimate}
    return {"do": "start"}


def _upgrade(run: Run, hero: Unit, item: Item) -> tuple[float, Slot]:
    """How much better the item is than what it would replace, and where it goes."""
    main, weapons = hero.hero_class.arms[0].weapon, run.tables.rules.weapons
    if why_unwearable(hero, item) or (item.weapon and weapons[item.weapon].kind != weapons[main].kind):
        return 0, "charm"

    def score(each: Item | None) -> float:
        return gear_points(run.tower, each, run.floor) * (1.2 if each.weapon == main else 1) if each else 0

    slot = min(slots_for(hero, item)[: 1 + hero.hero_class.dual], key=lambda slot: score(hero.gear.get(slot)))
    return score(item) - score(hero.gear.get(slot)), slot


def _shop(run: Run) -> Json:
    def gain(item: Item) -> float:
        return max(_upgrade(run, hero, item)[0] for hero in run.fighters)

    if combinable := pairs(run):
        return {"do": "combine", "items": combinable[0]}
    for index, item in enumerate(run.bag):
        if gain(item) <= 0:
            return {"do": "sell", "item": index}
    stock = enumerate(run.floors[run.floor].stock or [])
    wanted = [
        (gain(item), index) for index, item in stock if price(run.tables, item) <= run.gold and gain(item) > 0
    ]
    return {"do": "buy", "item": max(wanted)[1]} if wanted else {"do": "continue"}


def _skill_score(skill: Skill) -> float:
    if skill.does("revive") or skill.type == "heal":
        return 3 if skill.does("revive") else 2.5 * bool(skill.power and skill.range[1]) + skill.area / 10
    if not (skill.is_attack and len(skill.aim) == 1 and skill.aims_at_enemy) or skill.echoes:
        return 0
    spread = 1 + 0.35 * skill.area + 0.3 * (skill.targets - 1) + 0.1 * skill.pierce + 0.1 * len(skill.gives)
    return (
        skill.power * max(1, skill.hits * 0.7) * spread * (1.15 if skill.range[1] > 1 else 1)
        - 0.06 * skill.cooldown
    )


def _best_bar(hero: Unit) -> tuple[list[str], str | None]:
    known = sorted((hero.tables.skills[name] for name in hero.known), key=_skill_score, reverse=True)
    normal = [skill for skill in known if not skill.ultimate]
    staple = [skill for skill in normal if skill.is_attack and not skill.cooldown][:1]
    names = list(dict.fromkeys(skill.name for skill in (*staple, *normal)))
    return names[: hero.tables.rules.levels.bar], next(
        (skill.name for skill in known if skill.ultimate), None
    )


def _decide(battle: Battle, dice: Pcg32) -> Json:
    choice = battle.choices[0]
    hero = battle.everyone[choice.unit]
    if choice.kind == "ascension":
        ascensions = hero.hero_class.ascensions
        return {"do": "decide", "choice": ascensions[dice.whole(len(ascensions))].name}
    skills, ultimate = _best_bar(hero)
    dropped = [name for name in hero.skills if name not in skills]
    if choice.skill and choice.skill == ultimate:
        return {"do": "decide", "choice": "replace"}
    if choice.skill in skills and dropped:
        return {"do": "decide", "choice": "replace", "drop": dropped[0]}
    return {"do": "decide", "choice": "keep"}
