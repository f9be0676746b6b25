"""A sound card game, and copies of it that each have one fault."""

import os
import random
import time
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import date
from typing import ClassVar, Literal

from pydantic import Field

from tactics.game import WATCHER, Game, Model, Narrator, Refusal, Result

DECK = range(1, 25)


class Options(Model):
    players: int = Field(2, ge=2, le=3)


class Play(Model):
    do: Literal["play"] = "play"
    card: int


class Hint(Model):
    ask: Literal["hint"]


@dataclass
class State:
    hands: dict
    deck: list
    scores: dict
    chosen: dict = field(default_factory=dict)
    rounds: int = 0


class Sound(Game):
    """For four rounds, everybody plays a secret card at once and draws another. The highest scores."""

    options_model = Options
    action_models = (Play,)
    revealing_facts = ("shown.cards",)

    def start(self, context):
        context.dice.shuffle(deck := list(DECK))
        hands = {seat: [deck.pop() for _ in range(3)] for seat in self.seats}
        for seat in self.seats:
            self.tell_hand(context, seat, hands[seat])
        return State(hands, deck, dict.fromkeys(self.seats, 0))

    def tell_hand(self, context, seat, hand):
        context.tell(seat, "dealt", hand=hand)

    def to_act(self, state):
        return [seat for seat in state.hands if seat not in state.chosen]

    def legal_actions(self, position, seat):
        return [Play(card=card) for card in position["hand"]]

    def check(self, state, seat, action):
        if action.card not in state.hands[seat]:
            raise Refusal("not_held", "You don't hold that card.")

    def apply(self, state, seat, action, context):
        state.hands[seat].remove(action.card)
        state.chosen[seat] = action.card
        self.tell_choice(context, seat, action.card)
        self.settle(state, context)

    def tell_choice(self, context, seat, card):
        context.announce("chose", seat=seat)

    def settle(self, state, context):
        if not self.to_act(state):
            context.announce("shown", cards=state.chosen)
            state.scores[self.taker(state)] += self.prize(state, context)
            state.chosen, state.rounds = {}, state.rounds + 1
            for seat, hand in state.hands.items():
                hand.append(state.deck.pop(context.dice.whole(len(state.deck), "a draw")))
                self.tell_draw(context, seat, hand[-1])

    def taker(self, state):
        return max(state.chosen, key=state.chosen.get)

    def prize(self, state, context):
        return 1

    def tell_draw(self, context, seat, card):
        context.tell(seat, "drew", card=card)

    def on_forfeit(self, state, seat, reason, context):
        del state.hands[seat]
        state.chosen.pop(seat, None)
        if len(state.hands) == 1:
            return Result(*state.hands, reason)
        return self.settle(state, context)

    def result(self, state):
        scores = {seat: score if seat in state.hands else -1 for seat, score in state.scores.items()}
        return Result.from_scores(scores, "points") if state.rounds == 4 else None

    def view(self, state, seat):
        hand, chosen = state.hands.get(seat), state.chosen.get(seat)
        return {"hand": hand, "chosen": chosen, "scores": state.scores, "rounds": state.rounds}

    def resample(self, view, context):
        seen, me = view["position"], view["as"]
        known = [*(seen["hand"] or []), seen["chosen"]]
        context.dice.shuffle(deck := [card for card in DECK if card not in known])
        playing = [seat for seat in self.seats if seat not in view.get("forfeited", ())]
        waiting = [seat for seat in playing if seat not in view["to_act"]]
        chosen = {seat: seen["chosen"] if seat == me else deck.pop() for seat in waiting}
        hands = {
            seat: seen["hand"] if seat == me else [deck.pop() for _ in range(3 - (seat in chosen))]
            for seat in playing
        }
        return State(hands, deck, seen["scores"], chosen, seen["rounds"])


class PublicRoll(Sound):
    """Sound: everybody sees a roll that changes nothing, in the same events as the secret ones."""

    def tell_draw(self, context, seat, card):
        super().tell_draw(context, seat, card)
        context.announce("cheered", loudness=context.dice.die(6))

    def tell_hand(self, context, seat, hand):
        super().tell_hand(context, seat, hand)
        context.announce("cheered", loudness=context.dice.die(6))
        print("A game may print.")


class NothingResampled(Sound):
    def resample(self, view, context):
        return None


# Secrets


class HandInView(Sound):
    def view(self, state, seat):
        return super().view(state, seat) | {"hands": state.hands}


class HandInFact(Sound):
    def tell_hand(self, context, seat, hand):
        context.announce("dealt", seat=seat, hand=hand)


class ChoiceInFact(Sound):
    def tell_choice(self, context, seat, card):
        context.announce("chose", seat=seat, card=card)


class DrawInFact(Sound):
    def tell_draw(self, context, seat, card):
        context.announce("drew", seat=seat, card=card)


class WitnessedDeck(Sound):
    def tell_choice(self, context, seat, card):
        context.emit("chose", seat=seat)

    def witness(self, state, seat, fact):
        return fact | {"top": state.deck[-1]}


class TellingRefusal(Sound):
    def check(self, state, seat, action):
        if action.card in state.deck:
            raise Refusal("not_held", "That card has not been drawn.")
        super().check(state, seat, action)


class SecretsInSave(Sound):
    def saved_position(self, state):
        return vars(state)

    def load(self, position, context):
        return State(**position)


class ResampleUsesRandom(Sound):
    def resample(self, view, context):
        random.shuffle((state := super().resample(view, context)).deck)
        return state


class DeckBesideExemptField(Sound):
    revealing_facts = ("shown.cards", "chose.card")

    def apply(self, state, seat, action, context):
        context.announce("chose", card=action.card, top=state.deck[-1])
        super().apply(state, seat, action, context)


class FactOnlyForHighCards(Sound):
    def tell_choice(self, context, seat, card):
        if card > 12:
            context.announce("smiled", seat=seat)


class ThreeLeaks(HandInFact, ChoiceInFact, DrawInFact):
    pass


class ThreeLeaksDeclared(ThreeLeaks):
    revealing_facts = ("shown", "chose.card", "dealt.hand", "drew.card")


class ExemptionWithoutComma(Sound):
    revealing_facts = "shown.cards"


class DeckForWatcher(Sound):
    def view(self, state, seat):
        return super().view(state, seat) | ({"hand": state.deck} if seat == WATCHER else {})


class ChoiceForWatcher(Sound):
    def tell_choice(self, context, seat, card):
        context.emit("chose", card=card)

    def witness(self, state, seat, fact):
        return fact if seat == WATCHER else None


class OpenToWatchers(DeckForWatcher, ChoiceForWatcher):
    watchers_see_secrets = True


# Determinism and replay


class UsesRandom(Sound):
    def prize(self, state, context):
        return 1 + (random.random() < 0.5)


class ReadsSeconds(Sound):
    def prize(self, state, context):
        return 1 + int(time.time()) % 2


class ReadsDate(Sound):
    weekend = date.today().weekday() >= 5

    def prize(self, state, context):
        return 1 + self.weekend


class SetOrder(Sound):
    def to_act(self, state):
        return list(set(state.hands) - set(state.chosen))


class ClassCounter(Sound):
    prizes: ClassVar = []

    def prize(self, state, context):
        self.prizes.append(1)
        return len(self.prizes)


class ResetGlobal(Sound):
    """Sound while only one match is open at a time."""

    shared: ClassVar = {}

    def start(self, context):
        self.shared["prize"] = context.dice.die(1000)
        return super().start(context)

    def prize(self, state, context):
        return self.shared["prize"]


class FirstMatchRemembered(Sound):
    """Every match of a process agrees with its own replay."""

    shared: ClassVar = {}

    def prize(self, state, context):
        return self.shared.setdefault("prize", sum(state.chosen.values()))


# Purity


class CheckMutates(Sound):
    def check(self, state, seat, action):
        super().check(state, seat, action)
        state.deck.append(state.deck.pop(0))


class RefusalMutates(Sound):
    def check(self, state, seat, action):
        state.scores[seat] -= action.card not in state.hands[seat]
        super().check(state, seat, action)


class CheckRolls(Sound):
    def start(self, context):
        state = super().start(context)
        state.context = context
        return state

    def check(self, state, seat, action):
        super().check(state, seat, action)
        state.context.dice.die(6)

    def resample(self, view, context):
        return None


# Listed actions


class ListsRefused(Sound):
    def legal_actions(self, position, seat):
        return super().legal_actions(position, seat) + [Play(card=99)] * (position["rounds"] == 1)


class ListsNothing(Sound):
    def legal_actions(self, position, seat):
        return [] if position["rounds"] == 1 else super().legal_actions(position, seat)


# Views


class FloatInView(Sound):
    def view(self, state, seat):
        return super().view(state, seat) | {"progress": state.rounds / 4}


class SetForWatcher(Sound):
    def view(self, state, seat):
        return {"seats": set(state.hands)} if seat == WATCHER else super().view(state, seat)


class Dealt(Model):
    fact: Literal["dealt"]
    hand: list[str]


class WrongFactModel(Sound):
    @classmethod
    def fact_models(cls):
        return [Dealt]


class WrongAnswerModel(Sound):
    question_models = (Hint,)

    def answer(self, view, question):
        return {"best": "high"}

    @classmethod
    def answer_models(cls):
        return {"hint": dict[str, int]}


class NarratorRaises(Sound):
    narrator = Narrator(lambda fact, view: f"You hold {len(view['position']['hand'])} cards.")


class DrawRaises(Sound):
    @staticmethod
    def draw(view):
        return view["to_act"][0]


# Forfeits


class ForfeitLeavesSeat(Sound):
    def on_forfeit(self, state, seat, reason, context):
        state.scores[seat] = -1


class ForfeitBreaksPlay(Sound):
    def prize(self, state, context):
        return max(state.chosen[seat] for seat in self.seats)


class TimeOutRaises(Sound):
    def on_forfeit(self, state, seat, reason, context):
        return super().on_forfeit(state, seat, {"conceded": "gave_up"}[reason], context)


class LeaverWins(Sound):
    def result(self, state):
        return Result.from_scores(state.scores, "points") if state.rounds == 4 else None


class LeaverRanksFirst(Sound):
    def on_forfeit(self, state, seat, reason, context):
        return Result(None, reason, {each: 1 if each == seat else 2 for each in self.seats})


class LeaversTeamWins(Sound):
    """Sound: a and c are a team, which wins even if one of them leaves."""

    def on_forfeit(self, state, seat, reason, context):
        if len(self.seats) == 3 and seat != "b":
            return Result.from_scores({"ac": 1, "b": 0}, reason, {"ac": ["a", "c"], "b": ["b"]})
        return Game.on_forfeit(self, state, seat, reason, context)


class FinishedSeatLeaves(Sound):
    """Sound: c has won before play begins, and is never to act."""

    def start(self, context):
        (state := super().start(context)).hands.pop("c", None)
        return state

    def on_forfeit(self, state, seat, reason, context):
        if seat != "c":
            return Result("c" if "c" in self.seats else "ab".replace(seat, ""), reason)
        return None

    def result(self, state):
        return Result("c" if "c" in self.seats else None, "points") if state.rounds == 4 else None


# Faults that show only in play after a forfeit


class AfterConceding(Sound):
    reason = "conceded"

    def on_forfeit(self, state, seat, reason, context):
        state.is_faulty = reason == self.reason
        return super().on_forfeit(state, seat, reason, context)

    def resample(self, view, context):
        state = super().resample(view, context)
        state.is_faulty = self.reason in view.get("forfeited", {}).values()
        return state


def is_faulty(state):
    return getattr(state, "is_faulty", False)


class ShufflesAfterConceding(AfterConceding):
    def on_forfeit(self, state, seat, reason, context):
        result = super().on_forfeit(state, seat, reason, context)
        if is_faulty(state):
            random.shuffle(state.deck)
        return result


class CountsAfterConceding(AfterConceding):
    prizes: ClassVar = []

    def prize(self, state, context):
        self.prizes.append(1)
        return len(self.prizes) if is_faulty(state) else 1


class MutatesAfterConceding(AfterConceding):
    def check(self, state, seat, action):
        super().check(state, seat, action)
        if is_faulty(state):
            state.deck.append(state.deck.pop(0))


class FloatAfterConceding(AfterConceding):
    def view(self, state, seat):
        is_shown = is_faulty(state) and state.rounds == 4 and seat == WATCHER
        return super().view(state, seat) | ({"share": 0.5} if is_shown else {})


class LeaksAfterConceding(AfterConceding):
    def view(self, state, seat):
        return super().view(state, seat) | ({"deck": state.deck} if is_faulty(state) else {})


class ShufflesAfterTimeOut(ShufflesAfterConceding):
    reason = "time"


class CountsAfterTimeOut(CountsAfterConceding):
    reason = "time"


class MutatesAfterTimeOut(MutatesAfterConceding):
    reason = "time"


class FloatAfterTimeOut(FloatAfterConceding):
    reason = "time"


class LeaksAfterTimeOut(LeaksAfterConceding):
    reason = "time"


class TimeOutShowsDeck(Sound):
    def on_forfeit(self, state, seat, reason, context):
        if reason == "time":
            context.announce("left", top=state.deck[-1])
        return super().on_forfeit(state, seat, reason, context)


# Ending, crashing and looping


class Endless(Sound):
    def settle(self, state, context):
        if not self.to_act(state):
            for seat, card in state.chosen.items():
                state.hands[seat].append(card)
            state.chosen = {}


class CrashesWithMostPlayers(Sound):
    def taker(self, state):
        first, second = state.chosen
        return first if state.chosen[first] > state.chosen[second] else second


class Loops(Sound):
    def prize(self, state, context):
        while True:
            time.sleep(0.01)


class Exits(Sound):
    def prize(self, state, context):
        os._exit(0)


class ListsOtherwiseFromTheState(Sound):
    def legal_actions_in(self, state, seat):
        return [*super().legal_actions_in(state, seat)][::-1]


class CopySharesDeck(Sound):
    def copy_state(self, state, context):
        return replace(deepcopy(state), deck=state.deck)


class CopyForgetsChoices(Sound):
    def copy_state(self, state, context):
        return replace(deepcopy(state), chosen={})


class CopyKeepsContext(Sound):
    def start(self, context):
        state = super().start(context)
        state.context = context
        return state

    def apply(self, state, seat, action, context):
        super().apply(state, seat, action, state.context)

    def copy_state(self, state, context):
        return deepcopy(state, {id(state.context): state.context})


class StateWithGenerator(Sound):
    def start(self, context):
        state = super().start(context)
        state.numbers = (number for number in DECK)
        return state
