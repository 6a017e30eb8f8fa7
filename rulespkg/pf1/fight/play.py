"""The fight itself: initiative, then turns until one side is down. Everyone starts one move apart."""

from collections.abc import Sequence
from dataclasses import replace

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import Dice
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import signed
from rulespkg.pf1.attack.planning import AttackRoll
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.attack.rolled import resolve_attack, wound
from rulespkg.pf1.d20 import D20, succeeds
from rulespkg.pf1.effects.situations import CHARGING
from rulespkg.pf1.fight.choices import FLAT_FOOTED, faults, in_stance, plainest, turn_so_far
from rulespkg.pf1.fight.events import Acted, Event, Ordered, Refused, Rested, Suffered, Swung, Wanted
from rulespkg.pf1.fight.fighters import Fighter, roll_for
from rulespkg.pf1.fight.script import Choice, Prompt, Script, Waiting
from rulespkg.pf1.injury.dying import roll_to_stabilise
from rulespkg.pf1.injury.hit_points import Health, HealthChange, massive_damage_dc, strain
from rulespkg.pf1.saves import save_bonus
from rulespkg.pf1.turn.actions import CHARGE, MOVE, Action
from rulespkg.pf1.turn.attacks import without
from rulespkg.pf1.turn.initiative import Entrant, initiative_bonus, turn_order

HERO = 0  # the hero's place among the fighters
INITIATIVE, STABILISING, FORTITUDE = "initiative", "stabilising", "Fortitude"
MOST_ACTIONS = 12  # in a foe's turn, should a house rule make attacking free


class Fight:
    """A fight played as far as its script goes. `prompt` is what it waits for, or None once it is over."""

    def __init__(self, rules: Ruleset, hero: Fighter, foes: Sequence[Fighter], script: Script) -> None:
        self.rules, self.script = rules, script
        self.fighters = [each._replace(creature=each.creature.with_effects(FLAT_FOOTED)) for each in (hero, *foes)]
        self.events: list[Event] = []
        self.seen = 0  # how many events came before the player's latest choice
        self.round = 1
        self.acting = HERO
        self.plan: list[Action] = []  # of the turn under way
        self.prompt: Prompt | None = None
        self._aim = 1
        try:
            self._play()
        except Waiting as waiting:
            self.prompt = waiting.prompt

    @property
    def hero(self) -> Fighter:
        return self.fighters[HERO]

    @property
    def standing(self) -> list[int]:
        """The places of the foes that fight on."""
        return [at for at, each in enumerate(self.fighters) if at != HERO and each.fights_on]

    @property
    def in_reach(self) -> list[int]:
        return [at for at in self.standing if self.fighters[at].near]

    @property
    def aim(self) -> int:
        """The foe that the hero's next attack is for."""
        open_to_attack = self.in_reach or self.standing or [self._aim]
        return self._aim if self._aim in open_to_attack else open_to_attack[0]

    @property
    def is_on(self) -> bool:
        return self.hero.fights_on and bool(self.standing)

    def _play(self) -> None:
        order = self._initiative()
        while self.is_on:
            for at in order:
                if self.is_on and self.fighters[at].fights_on:
                    self._turn(at)
            self.round += self.is_on
        while self.hero.health.state == "dying":
            if not self.script.own_dice:
                self._choose("next")
            self._suffer(HERO, roll_to_stabilise(self.rules, self.hero.health, self._throw(HERO, STABILISING)))

    def _initiative(self) -> list[int]:
        rolled = [
            Entrant(each.name, self._throw(at, INITIATIVE), initiative_bonus(self.rules, each.creature).value)
            for at, each in enumerate(self.fighters)
        ]
        while any(place.tied for place in turn_order(self.rules, rolled)):
            rolled = [each._replace(roll_off=self.script.seeded(D20)) for each in rolled]
        order = turn_order(self.rules, rolled)
        self.events.append(Ordered(tuple(order)))
        return [rolled.index(place.who) for place in order]

    def _turn(self, at: int) -> None:
        self.acting, self.plan = at, []
        if at != HERO and self.events[self.seen :]:
            self._choose("next")  # so that one turn is read at a time
        # A rend counts the hits of one attacker's turn.
        self.fighters = [each._replace(defences=each.defences.next_round()) for each in self.fighters]
        self.fighters[at] = in_stance(self.rules, self.fighters[at])
        if at == HERO:
            self._heros_turn()
        else:
            self._foes_turn(at)
        if self.is_on and self.fighters[at].health.ferocious:
            self._suffer(at, strain(self.fighters[at].health))

    def _foes_turn(self, at: int) -> None:
        while self.is_on and self.fighters[at].fights_on and len(self.plan) < MOST_ACTIONS:
            action = plainest(self.rules, self.fighters[at], self.plan, self.fighters[at].near)
            if not action:
                break
            self._take(at, action)

    def _heros_turn(self) -> None:
        while self.is_on:
            choice, near = self._choose("act"), self.in_reach
            if choice == "end turn":
                if near and plainest(self.rules, self.hero, self.plan, True):
                    self.events.append(Rested())
                    self.seen += 1
                return
            if not isinstance(choice, Action):
                self._aim = next((at for at in near if at != self.aim), self.aim)
            elif found := faults(self.rules, self.hero, self.plan, choice, bool(near)):
                self.events.append(Refused(choice, found))
            else:
                self._take(HERO, choice)

    def _take(self, at: int, action: Action) -> None:
        self.plan.append(action)
        if "moves" in action.traits:
            for foe in self.standing if at == HERO else [at]:
                self.fighters[foe] = self.fighters[foe]._replace(near=True)
        if "moves" in action.traits or "attacks" not in action.traits:
            self.events.append(Acted(self.fighters[at], action))
        if "declared" in action.traits:
            return
        self.fighters[at] = who = in_stance(self.rules, self.fighters[at], self.plan)
        for swing in turn_so_far(self.rules, who, self.plan).spent[-1].swings:
            if self.is_on and self.in_reach:
                swing = swing if action == CHARGE else without(swing, [CHARGING.name])
                self._attack(at, self.aim if at == HERO else HERO, swing)
        if action != MOVE and who.health.state == "disabled" and not who.health.ferocious:
            self._suffer(at, strain(who.health))

    def _attack(self, at: int, against: int, swing: Swing) -> None:
        who, foe = self.fighters[at], self.fighters[against]
        roll, thrown = roll_for(self.rules, who, foe.creature, swing), list[int]()

        def throw(purpose: str, dice: Dice) -> int:
            thrown.append(self._throw(at, purpose, dice, tuple(thrown), roll))
            return thrown[-1]

        resolved = resolve_attack(self.rules, roll, foe.defences, throw)
        hurt = resolved.damage
        health = wound(foe.health, hurt.taken, hurt.nonlethal, hurt.healed).health if hurt else foe.health
        self.fighters[against] = foe._replace(health=health, defences=resolved.after)
        self.events.append(Swung(who, self.fighters[against], roll, resolved))
        if hurt and (dc := massive_damage_dc(self.rules, foe.health, hurt.taken - hurt.nonlethal)):
            self._save_or_die(against, health, dc)

    def _save_or_die(self, at: int, health: Health, dc: int) -> None:
        bonus = save_bonus(self.rules, self.fighters[at].creature, "fortitude").value
        face = self._throw(at, FORTITUDE)
        lives = succeeds(face, bonus, dc)
        text = f"Massive damage calls for a Fortitude save. Rolls {face} {signed(bonus)} against DC {dc}"
        step = Step(f"{text}, and {'lives' if lives else 'dies'}", "core-massive-damage")
        self._suffer(
            at, HealthChange(health if lives else replace(health, current=-(health.constitution or 0)), (step,))
        )

    def _suffer(self, at: int, change: HealthChange) -> None:
        self.fighters[at] = self.fighters[at]._replace(health=change.health)
        self.events.append(Suffered(self.fighters[at], change))

    def _choose(self, prompt: Prompt) -> Choice:
        choice = self.script.choose(prompt)
        self.seen = len(self.events)
        return choice

    def _throw(
        self, at: int, purpose: str, dice: Dice = D20, earlier: tuple[int, ...] = (), roll: AttackRoll | None = None
    ) -> int:
        if at != HERO:
            return self.script.seeded(dice)
        total = self.script.own_roll(Wanted(purpose, dice, earlier, roll))
        self.seen = len(self.events) if self.script.own_dice else self.seen
        return total
