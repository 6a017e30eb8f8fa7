"""Pathways to Adventure as a layer."""

from rulespkg.kernel.layers import Layer
from rulespkg.pathways.rulings import NATURAL_SIX, THRESHOLD_ROUNDING

LAYER = Layer("pathways", "Pathways to Adventure", rulings=(NATURAL_SIX, THRESHOLD_ROUNDING))
