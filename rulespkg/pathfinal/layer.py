"""pathFinal Fantasy as a layer."""

from rulespkg.kernel.layers import Layer
from rulespkg.pathfinal.combat import changes as combat
from rulespkg.pathfinal.damage import changes as damage

LAYER = Layer(
    "pathfinal", "pathFinal Fantasy", combat.HOUSE_RULES + damage.HOUSE_RULES, combat.RULINGS + damage.RULINGS
)
