"""Environments for reinforcement learning. `archie.envs.aec` needs the `pettingzoo` extra."""

from archie.envs.batch import BatchEnv, Step
from archie.envs.encoding import (
    ACTIONS,
    CHECK_OR_CALL,
    DISCARD,
    FIELDS,
    FOLD,
    RAISE,
    RAISE_HALF_POT,
    RAISE_MOST,
    RAISE_POT,
    decode,
    encode,
    observation_size,
)

__all__ = [
    "ACTIONS",
    "CHECK_OR_CALL",
    "DISCARD",
    "FIELDS",
    "FOLD",
    "RAISE",
    "RAISE_HALF_POT",
    "RAISE_MOST",
    "RAISE_POT",
    "BatchEnv",
    "Step",
    "decode",
    "encode",
    "observation_size",
]
