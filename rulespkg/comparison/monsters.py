"""A typical monster of each challenge rating: the design targets, as a creature that fights with tooth and claw."""

from functools import lru_cache

from rulespkg.kernel.dice import Dice, roll_of
from rulespkg.pf1.attack.grips import PRIMARY_NATURAL, SOLE_NATURAL
from rulespkg.pf1.attack.record import Attack
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.damage.hit import Qualities
from rulespkg.pf1.damage.types import FORMS
from rulespkg.pf1.grammar.damage import WrittenDamage

LEVELS = range(1, 21)
USUAL_ATTACKS, MOST_ATTACKS = 2, 3

# From CR 1 to CR 20.
_HIT_POINTS = (15, 20, 30, 40, 55, 70, 85, 100, 115, 130, 145, 160, 180, 200, 220, 240, 270, 300, 330, 370)
_AC = (12, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 27, 28, 29, 30, 31, 32, 33, 34, 36)
_ATTACK = (2, 4, 6, 8, 10, 12, 13, 15, 17, 18, 19, 21, 22, 23, 24, 26, 27, 28, 29, 30)
_DAMAGE = (7, 10, 13, 16, 20, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 80, 90, 100, 110, 120)


@lru_cache(maxsize=64)
def typical_monster(cr: int, attacks: int = USUAL_ATTACKS) -> Creature:
    """Its damage, in a round in which every attack hits, is shared as evenly as dice allow among so many attacks."""
    at = LEVELS.index(cr)
    name, grip = ("bite", SOLE_NATURAL) if attacks == 1 else ("claw", PRIMARY_NATURAL)
    each, left_over = divmod(2 * _DAMAGE[at], attacks)
    damages = (WrittenDamage(dice_averaging(each + (place < left_over))) for place in range(attacks))
    any_form = Qualities(named=frozenset(FORMS))
    routine = tuple(Attack(name, (_ATTACK[at],), (damage,), grip=grip, qualities=any_form) for damage in damages)
    # The targets give no Hit Dice, BAB, touch AC or flat-footed AC. These follow the middle of the published monsters.
    hit_dice = 1 + cr * 6 // 5
    return Creature(
        cr=str(cr),
        hp=_HIT_POINTS[at],
        ac=_AC[at],
        touch=12 - cr // 5,
        flat_footed=_AC[at] - 2 + cr // 8,
        hit_dice=hit_dice,
        bab=hit_dice - 1,
        routines=(routine,),
    )


def dice_averaging(halves: int) -> Dice:
    """Dice with a mean of exactly so many half points, about half of it rolled."""
    if halves < 14:
        number, sides = 1, 4 if halves % 2 else 3
    else:
        number, sides = halves // 14 + (halves - halves // 14) % 2, 6
    return roll_of(number, sides, (halves - number * (sides + 1)) // 2)
