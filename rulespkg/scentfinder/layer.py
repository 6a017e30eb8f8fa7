"""Scentfinder as a layer."""

from rulespkg.kernel.layers import Layer

LAYER = Layer("scentfinder", "Scentfinder")
