"""Pathways to Adventure as a layer."""

from rulespkg.kernel.layers import Layer

LAYER = Layer("pathways", "Pathways to Adventure")
