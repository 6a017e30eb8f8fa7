"""Rows of weights as big integers, so that Python adds or multiplies a whole row at once."""

from collections.abc import Sequence
from itertools import compress, repeat
from operator import add, mul
from struct import Struct, pack, unpack


def packed(weights: Sequence[int], width: int) -> int:
    """Each takes `width` bytes, and the first is the lowest."""
    return int.from_bytes(b"".join(map(int.to_bytes, reversed(weights), repeat(width))))


def unpacked(number: int, count: int, width: int) -> list[int]:
    return list(map(int.from_bytes, reversed(Struct(f"{width}s" * count).unpack(number.to_bytes(count * width)))))


def convolve(first: Sequence[int], second: Sequence[int], largest: int) -> list[int]:
    """The weights of a sum, none above `largest`, as products of big integers (Kronecker substitution).

    The weights are a polynomial's coefficients. Its values at x and −x are half as long as one value at x² would be,
    and the two products' sum and difference hold the even and the odd weights of the answer.
    """
    if len(first) == 1 or len(second) == 1:
        return [one * other for one in first for other in second]
    size, width = len(first) + len(second) - 1, largest.bit_length() // 8 + 1
    if width <= 8 and size < 150:  # the product is then quick, and machine words are the quickest to pack
        one, other = (int.from_bytes(pack(f">{len(each)}Q", *each)) for each in (first, second))
        return list(unpack(f">{size}Q", (one * other).to_bytes(8 * size)))
    if width > 32 and _lopsided(first, second, width):
        weights = [0] * size
        for at, weight in compress(enumerate(second), second):
            place = slice(at, at + len(first))
            weights[place] = map(add, weights[place], map(weight.__mul__, first))
        return weights

    def values(weights: Sequence[int]) -> tuple[int, int]:
        even, odd = packed(weights[::2], width), packed(weights[1::2], width) << 4 * width
        return even + odd, even - odd

    factors = values(first)
    # Python squares a number faster than it multiplies two.
    plus, minus = map(mul, factors, factors if second == first else values(second))
    weights = [0] * size
    weights[::2] = unpacked((plus + minus) >> 1, (size + 1) // 2, width)
    weights[1::2] = unpacked((plus - minus) >> (4 * width + 1), size // 2, width)
    return weights


def _lopsided(first: Sequence[int], second: Sequence[int], width: int) -> bool:
    """Whether the second's weights are so short that padding them to `width` costs more than a product for each pair.

    That is so late in a long fight. Both estimates are in nanoseconds, fitted to CPython.
    """
    fewer, more = sorted((len(first), len(second)))
    one_pair = 70 + width * (max(second).bit_length() + 60) // 100
    padded: float = 0.6 * more / fewer * (fewer * width) ** 1.585
    return len(first) * sum(map(bool, second)) * one_pair < padded
