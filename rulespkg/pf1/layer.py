"""Pathfinder as a game to put layers on."""

from rulespkg.kernel.layers import Layer
from rulespkg.pf1.rulings import DAMAGE_ORDER, MANEUVER_TIE, MASSIVE_DAMAGE

LAYER = Layer("core", "Pathfinder", rulings=(DAMAGE_ORDER, MANEUVER_TIE, MASSIVE_DAMAGE))
