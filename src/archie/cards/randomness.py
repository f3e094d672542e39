"""Random numbers and random cards inside kernels, with no state but what the caller holds."""

import hashlib
import secrets

import numpy as np
from numpy.typing import NDArray

from archie.kernel import inlined


def fresh_seed() -> int:
    """256 bits of the operating system's secure randomness."""
    return secrets.randbits(256)


def keys(seed: object, number: int) -> NDArray[np.int64]:
    """Stretch a seed into 64-bit keys. No key gives away the seed or another key."""
    return np.frombuffer(hashlib.shake_256(str(seed).encode()).digest(8 * number), "<i8")


@inlined
def scramble(key: int, index: int) -> int:
    """Number `index` of the SplitMix64 stream that `key` names. For kernels only."""
    word = np.uint64(key) + np.uint64(index + 1) * np.uint64(0x9E3779B97F4A7C15)
    word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(word ^ word >> np.uint64(31))  # type: ignore[return-value]


@inlined
def uniform(key: int, index: int) -> float:
    """Number `index` of `key`'s stream, from 0 up to but not including 1."""
    return (scramble(key, index) & (2**53 - 1)) / 2.0**53


@inlined
def pick_cards(pile: int, number: int, key: int) -> int:
    """`number` cards at random from `pile`, which must hold that many.

    The key fixes an order of all 52 cards, and the first that are in the pile are taken. So two
    lines of play that share a key catch nearly the same cards, and compare with little noise.
    """
    picked = 0
    index = 0
    while number:
        word = scramble(key, index)
        index += 1
        # Ten tries without a branch are quicker than stopping early.
        for place in range(10):
            card = pile & 1 << (word >> 6 * place & 63) if number else 0
            pile ^= card
            picked |= card
            number -= card != 0
    return picked
