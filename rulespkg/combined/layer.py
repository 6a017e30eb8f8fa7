"""Both layers as a layer."""

from rulespkg.kernel.layers import Layer

LAYER = Layer("combined", "Both layers", joins=("pathfinal", "three-action"))
