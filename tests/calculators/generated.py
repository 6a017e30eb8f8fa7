"""Seeded tables and creatures, as the text that a game master and a player would give the book."""

from dataclasses import dataclass
from itertools import product
from random import Random

from rulespkg.games import ruleset
from rulespkg.pf1.effects.catalogue import every_effect
from rulespkg.pf1.effects.effect import STATISTICS
from rulespkg.pf1.modifiers import TYPES
from rulespkg.pf1.ready_made import CHARACTERS, MONSTERS

RULES = ("core", "pathfinal", "three-action", "pathfinal,three-action")
RULINGS = {
    "damage-order": ("multiply-first", "subtract-first"),
    "extra-attacks": ("every-strike", "once-a-turn"),
    "third-attack-penalty": ("0", "-4"),
    "average-damage": ("off", "off", "on"),
}
EFFECTS = [f"{each.name} ({each.example})" if each.example else each.name for each in every_effect(ruleset()).values()]
SIZES = {"Small": 1, "Medium": 0, "Large": -1}
MODIFIERS = list(product(TYPES, STATISTICS))

# Each routine, with the effects that have something to do with it.
_ROUTINES = {
    "Melee greatsword {0} (1d10+{1}/19-20)": ("power attack", "vital strike", "furious focus", "grappled"),
    "Melee longsword {0} (1d8+{1}/19-20)": ("power attack", "smite evil (+3 attack and AC, +7 damage)", "keen"),
    "Melee +1 flaming burst warhammer {0} (1d8+{1}/x3 plus 1d6 fire)": ("critical focus", "enlarge person"),
    "Melee +1 holy keen rapier {0} (1d6+{1}/18-20)": ("flanking", "sneak attack (+3d6)", "blind-fight"),
    "Melee longsword {0} (1d8+{1}/19-20), kukri +{2} (1d4+2/18-20)": ("two-weapon rend", "staggered", "haste"),
    "Melee 2 short swords +{2} (1d6+{1}/19-20)": ("piranha strike", "haste", "slow"),
    "Melee +1 speed scimitar +{2}/{0} (1d6+{1}/18-20)": ("haste", "power attack"),
    "Melee bite +{2} (1d8+{1}), 2 claws +{2} (1d6+{1})": ("rend (2 claws, 1d6+7)", "haste", "power attack"),
    "Melee 2 claws +{2} (1d6+{1})": ("charging, pounce, rake (2 claws +9, 1d4+3)", "rend (2 claws, 1d6+7)"),
    "Melee flurry of blows +{2}/{0} (1d8+{1})": ("ki attack", "haste", "staggered"),
    "Melee touch +{2} (2d6 fire)": ("invisible", "shaken"),
    "Ranged composite longbow {0} (1d8+{1}/x3)": ("rapid shot", "manyshot", "deadly aim", "haste", "prone"),
    "Ranged longbow +{2}/{0} (1d8+{1}/x3)": ("rapid shot", "haste", "staggered", "clustered shots"),
}
_ABILITIES = (
    *("Feats Power Attack, Furious Focus", "Feats Critical Focus, Blind-Fight", "Feats Diehard, Improved Trip"),
    *("Special Attacks sneak attack +2d6", "Special Attacks favored enemy (undead +4)", "SQ uncanny dodge", ""),
)
_DEFENCES = ("DR 5/silver", "DR 10/magic; Resist fire 5", "Weaknesses vulnerability to fire", "Immune critical hits")
_ON_A_FOE = ("flat-footed", "prone", "blur", "invisible", "cover", "mirror image (2 images)", "fortification (25%)")


def iteratives(first, bab):
    return "/".join(f"{first - later:+}" for later in range(0, bab, 5))


@dataclass(frozen=True)
class Figures:
    """A creature's parts. Its stat block prints the sums, worked out here with none of the book's rules."""

    level: int
    bab: int
    strength: int  # modifiers
    dexterity: int
    wisdom: int
    size: str
    armor: int
    natural: int
    base_will: int

    @property
    def to_hit(self):
        return self.bab + self.strength + SIZES[self.size]

    @property
    def cmb(self):
        return self.bab + self.strength - SIZES[self.size]

    @property
    def cmd(self):
        return 10 + self.cmb + self.dexterity

    @property
    def ac(self):
        return 10 + self.armor + self.natural + self.dexterity + SIZES[self.size]

    def block(self, attack, kind="N {} humanoid", defences="", abilities=""):
        parts = f"+{self.armor} armor, {self.dexterity:+} Dex, +{self.natural} natural"
        scores = (10 + 2 * each for each in (self.strength, self.dexterity, self.wisdom))
        lines = (
            f"Someone CR {self.level}\n{kind.format(self.size)}\nInit {self.dexterity:+}",
            f"AC {self.ac}, touch {self.ac - self.armor - self.natural}, "
            f"flat-footed {self.ac - max(self.dexterity, 0)} ({parts})",
            f"hp {8 * self.level} ({self.level}d10)",
            f"Fort +4, Ref {self.dexterity:+}, Will {self.base_will + self.wisdom:+}",
            *(defences, "Speed 40 ft.", attack),
            "Str {}, Dex {}, Con 14, Int 10, Wis {}, Cha 14".format(*scores),
            f"Base Atk +{self.bab}; CMB {self.cmb:+}; CMD {self.cmd}",
            abilities,
        )
        return "\n".join(filter(None, lines))


class Dealer(Random):
    """The seed also counts through the rules, the effects and the modifiers, so that a long run leaves none out."""

    def __init__(self, seed):
        super().__init__(seed)
        self.number = seed
        self.rules = RULES[(seed + seed // len(EFFECTS)) % len(RULES)]
        self.rulings = {id: self.choice(answers) for id, answers in RULINGS.items()}
        own = MODIFIERS[seed * 19 % len(MODIFIERS)]
        self.modifiers = [own, *self.sample([own, *self.sample(MODIFIERS, 3)], self.randint(0, 3))]

    def edition(self):
        rule = '[[house-rule]]\nname = "Rule {}"\ntext = "So."\nmodifier = {{ type = "{}", to = "{}", amount = {} }}\n'
        return "".join(rule.format(at, *each, self.choice((-2, 1, 2, 3))) for at, each in enumerate(self.modifiers))

    def figures(self):
        level = self.randint(2, 12)
        abilities = self.choice((1, 3, 4, 4)), self.randint(-1, 4), self.randint(-1, 3)
        defences = self.randint(1, 7), self.randint(1, 3), self.randint(0, 5)
        return Figures(level, self.randint(1, level), *abilities, self.choice(list(SIZES)), *defences)

    def effects(self, *likely):
        drawn = [*self.sample(likely, min(self.randint(0, 2), len(likely))), *self.sample(EFFECTS, self.randint(0, 1))]
        return ", ".join(drawn)

    def character(self):
        own = EFFECTS[self.number % len(EFFECTS)]
        if self.random() < 0.15:
            return f"{self.choice(list(CHARACTERS.values()))}\nEffects: {own}, {self.effects('haste', 'flanking')}"
        figures, routine = self.figures(), self.choice(list(_ROUTINES))
        attack = routine.format(iteratives(figures.to_hit, figures.bab), figures.strength, figures.to_hit)
        block = figures.block(attack, abilities=self.choice(_ABILITIES))
        return f"{block}\nEffects: {own}, {self.effects(*_ROUTINES[routine])}"

    def foe(self):
        if self.random() < 0.15:
            return f"{self.choice(list(MONSTERS.values()))}\nEffects: {self.effects(*_ON_A_FOE)}"
        figures = self.figures()
        attack = self.choice(("Melee slam {:+} (1d6+3)", "Ranged sling {:+} (1d4+3)")).format(figures.to_hit)
        kind = self.choice(("N {} humanoid", "CE {} undead", "LE {} outsider (evil)"))
        block = figures.block(attack, kind, self.choice(("", "", *_DEFENCES)), self.choice(_ABILITIES))
        return f"{block}\nEffects: {self.effects(*_ON_A_FOE)}"
