"""Scentfinder as a layer."""

from rulespkg.kernel.layers import Layer
from rulespkg.scentfinder.rulings import SAME_TYPE, WEAKNESS_CHECK

LAYER = Layer("scentfinder", "Scentfinder", rulings=(WEAKNESS_CHECK, SAME_TYPE))
