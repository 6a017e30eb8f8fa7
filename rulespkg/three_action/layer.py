"""Three-action hybrid as a layer."""

from rulespkg.kernel.layers import Layer

LAYER = Layer("three-action", "Three-action hybrid")
