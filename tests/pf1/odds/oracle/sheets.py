"""The oracle's creatures, and the stat blocks that the book is given for them. Nothing here comes from the book."""

from dataclasses import dataclass

# How it is held, its dice, its lowest threat, its multiplier and its damage types.
WEAPONS = {
    "dagger": ("light", (1, 4), 19, 2, "piercing slashing"),
    "kukri": ("light", (1, 4), 18, 2, "slashing"),
    "light mace": ("light", (1, 6), 20, 2, "bludgeoning"),
    "unarmed strike": ("light", (1, 6), 20, 2, "bludgeoning"),
    "rapier": ("one hand", (1, 6), 18, 2, "piercing"),
    "scimitar": ("one hand", (1, 6), 18, 2, "slashing"),
    "longsword": ("one hand", (1, 8), 19, 2, "slashing"),
    "heavy mace": ("one hand", (1, 8), 20, 2, "bludgeoning"),
    "warhammer": ("one hand", (1, 8), 20, 3, "bludgeoning"),
    "greatsword": ("two hands", (2, 6), 19, 2, "slashing"),
    "falchion": ("two hands", (2, 4), 18, 2, "slashing"),
    "greataxe": ("two hands", (1, 12), 20, 3, "slashing"),
    "shortbow": ("bow", (1, 6), 20, 3, "piercing"),
    "longbow": ("bow", (1, 8), 20, 3, "piercing"),
    "light crossbow": ("crossbow", (1, 8), 19, 2, "piercing"),
    "javelin": ("thrown", (1, 6), 20, 2, "piercing"),
    "bite": ("natural", (1, 6), 20, 2, "bludgeoning piercing slashing"),
    "gore": ("natural", (1, 6), 20, 2, "piercing"),
    "claw": ("natural", (1, 4), 20, 2, "bludgeoning slashing"),
    "wing": ("natural", (1, 4), 20, 2, "bludgeoning"),
}
ENERGIES = {"flaming": "fire", "flaming burst": "fire", "frost": "cold", "icy burst": "cold"}
ENERGIES |= {"shock": "electricity", "shocking burst": "electricity", "corrosive": "acid"}
OPPOSED = {"holy": "evil", "unholy": "good", "axiomatic": "chaotic", "anarchic": "lawful"}


def modifier(score):
    return (score - 10) // 2


@dataclass(frozen=True)
class Weapon:
    name: str
    bonuses: tuple[int, ...]  # as printed, without any extra attack
    flat: int
    share: float = 1  # of Strength
    count: int = 1
    off_hand: bool = False
    own_dice: tuple[int, int] | None = None
    own_threat: int | None = None
    plus: int = 0
    material: str = ""
    properties: tuple[str, ...] = ()
    bane: str = ""
    spelled_out: bool = False  # whether the line prints what its properties add

    held = property(lambda self: WEAPONS[self.name][0])
    ranged = property(lambda self: self.held in ("bow", "crossbow", "thrown"))
    dice = property(lambda self: self.own_dice or WEAPONS[self.name][1])
    multiplier = property(lambda self: WEAPONS[self.name][3])
    types = property(lambda self: WEAPONS[self.name][4].split())

    @property
    def threat(self):
        basic = WEAPONS[self.name][2]
        return self.own_threat or (2 * basic - 21 if "keen" in self.properties else basic)

    def text(self, rapid=False, flurry=False):
        bonuses = self.bonuses[:1] * (rapid + (self.spelled_out and "speed" in self.properties)) + self.bonuses
        words = [self.count > 1 and str(self.count), self.plus and f"+{self.plus}", *self.properties]
        words += [self.bane and f"{self.bane}-bane", self.material, self.name + "s" * (self.count > 1)]
        words += [flurry and "flurry of blows", "/".join(f"{bonus - 2 * rapid:+}" for bonus in bonuses)]
        threat = self.threat if self.spelled_out or self.own_threat else WEAPONS[self.name][2]
        damage = f"{self.dice[0]}d{self.dice[1]}{self.flat:+}"
        damage += f"/{threat}-20" * (threat < 20) + f"/×{self.multiplier}" * (self.multiplier > 2)
        if self.spelled_out:
            damage += "".join(f" plus 1d6 {ENERGIES[each]}" for each in self.properties if each in ENERGIES)
            damage += "".join(f" plus 2d6 vs. {OPPOSED[each]}" for each in self.properties if each in OPPOSED)
        return f"{' '.join(filter(None, words))} ({damage})"


@dataclass(frozen=True)
class Attacker:
    weapons: tuple[Weapon, ...]
    switches: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()
    bab: int = 1
    level: int = 1
    caster_level: int = 1
    strength: int = 10
    dexterity: int = 10
    alignment: str = "N"
    kind: str = "humanoid"
    subtype: str = ""
    printed_rapid_shot: bool = False
    flurry: Weapon | None = None
    sneak_dice: int = 0
    smite: tuple[str, int, int] | None = None  # whom, to hit, to damage
    favored: tuple[tuple[str, int], ...] = ()
    courage: int = 0
    challenge: int = 0
    rend: int | None = None  # added to 1d6, when two claws hit
    rake: Weapon | None = None
    powerful_charge: int | None = None  # added to 2d6, in place of the gore's damage

    def text(self):
        line = ", ".join(each.text(self.printed_rapid_shot) for each in self.weapons)
        if self.flurry:
            line += f" or {self.flurry.text(flurry=True)}"
        specials = [
            self.sneak_dice and f"sneak attack +{self.sneak_dice}d6",
            self.smite and "smite {} 2/day (+{} attack and AC, +{} damage)".format(*self.smite),
            self.favored and f"favored enemy ({', '.join(f'{foe} +{bonus}' for foe, bonus in self.favored)})",
            self.courage and f"bardic performance 12 rounds/day (inspire courage +{self.courage})",
            self.challenge and f"challenge 2/day (+{self.challenge}, +1)",
            self.rend is not None and f"rend (2 claws, 1d6{self.rend:+})",
            self.rake and f"pounce, rake (2 claws {self.rake.bonuses[0]:+}, 1d{self.rake.dice[1]}{self.rake.flat:+})",
            self.powerful_charge is not None and f"powerful charge (gore, 2d6{self.powerful_charge:+})",
        ]
        classes = f"monk {self.level}" if self.flurry else f"rogue {self.level}" if self.sneak_dice else ""
        return _lines(
            "Attacker CR 5",
            classes and f"Human {classes}",
            f"{self.alignment} Medium {self.kind}" + f" ({self.subtype})" * bool(self.subtype),
            f"hp 50 ({self.level}d8)",
            f"{'Ranged' if self.weapons[0].ranged else 'Melee'} {line}",
            any(specials) and f"Special Attacks {', '.join(filter(None, specials))}",
            f"Spells Prepared (CL {self.caster_level}th)",
            f"Str {self.strength}, Dex {self.dexterity}, Con 12, Int 13, Wis 10, Cha 10",
            f"Base Atk +{self.bab}",
            self.feats and f"Feats {', '.join(feat.title() for feat in self.feats)}",
        )


@dataclass(frozen=True)
class Target:
    armor: int = 0
    shield: int = 0
    natural: int = 0
    deflection: int = 0
    dodge: int = 0
    dexterity: int = 10
    hp: int = 20
    level: int = 4  # its Hit Dice and its CR
    alignment: str = "N"
    kind: str = "humanoid"
    subtype: str = ""
    boss: bool = False
    effects: tuple[str, ...] = ()
    caster_level: int = 1  # of every spell on it
    abilities: tuple[str, ...] = ()
    dr: int = 0
    bypass: str = "—"
    energy: tuple[str, str] = ("", "")  # "Resist", which is by 5, "Immune", "Weak", "Strong" or "Absorb", and to what
    physical: str = ""  # "Weak" or "Strong"
    images: int = 0
    fortification: int = 0
    guard: int = 0
    guard_type: str = ""
    fast_healing: int = 0
    regeneration: int = 0  # which acid and fire stop

    def text(self):
        dex = modifier(self.dexterity)
        parts = {"armor": self.armor, "deflection": self.deflection, "Dex": dex, "dodge": self.dodge}
        parts |= {"natural": self.natural, "shield": self.shield}
        ac = 10 + sum(parts.values())
        listed = ", ".join(f"{amount:+} {name}" for name, amount in parts.items() if amount)
        how, energy = self.energy
        abilities = [*self.abilities, self.fortification and f"fortification ({self.fortification}%)"]
        defences = [
            any(abilities) and f"Defensive Abilities {', '.join(filter(None, abilities))}",
            self.dr and f"DR {self.dr}/{self.bypass}",
            how and f"{how} {energy}" + " 5" * (how == "Resist"),
            self.physical and f"{self.physical} physical",
            self.guard and f"{self.guard_type.title()} Guard {self.guard}".strip(),
            self.images and f"{self.images} mirror images",
        ]
        return _lines(
            f"Target CR {self.level}",
            "uncanny dodge" in " ".join(self.abilities) and f"Human barbarian {self.level}",
            f"{self.alignment} Medium {self.kind}" + f" ({self.subtype})" * bool(self.subtype),
            f"AC {ac}, touch {10 + dex + self.deflection + self.dodge}, flat-footed {ac - max(dex, 0) - self.dodge}"
            + f" ({listed})" * bool(listed),
            f"hp {self.hp} ({self.level}d8)"
            + f"; fast healing {self.fast_healing}" * bool(self.fast_healing)
            + f"; regeneration {self.regeneration} (acid or fire)" * bool(self.regeneration),
            "; ".join(["Fort +4, Ref +4, Will +4", *filter(None, defences)]),
            f"Spells Prepared (CL {self.caster_level}th)",
            f"Str 14, Dex {self.dexterity}, Con {'—' if self.lifeless else 12}, Int 10, Wis 10, Cha 10",
            f"Base Atk +{self.level}",
            "blind-fight" in self.effects and "Feats Blind-Fight",
        )

    @property
    def lifeless(self):
        return self.kind in ("undead", "construct")


@dataclass(frozen=True)
class Case:
    attacker: Attacker
    target: Target
    rules: str = "core"
    moves: int = 0

    pathfinal = property(lambda self: "pathfinal" in self.rules)
    three_action = property(lambda self: "three-action" in self.rules)


def _lines(*lines):
    return "\n".join(filter(None, lines))
