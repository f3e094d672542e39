"""Results with the luck taken out, kept so that they tell nothing about any one hand.

A hand's luck rests on cards that its player never saw. So like hands are pooled, and once the pool
is full each is given the pool's mean and variance: all that a total and its interval need.
"""

import sqlite3

from archie.history.rows import Row

DRAWS_IN_A_POOL = 5
"""How many of a pool's hands the player drew in. The others' luck is in their own cards alone."""


def pool(
    connection: sqlite3.Connection, hand_id: int, owner: str, row: Row, earned: float, drew: bool
) -> None:
    """`earned` is the hand's result less its luck, in big bets."""
    game = f"{row.players}\n{row.place}\n{row.stakes}\n{row.house}"
    connection.execute("INSERT OR IGNORE INTO pools (owner, game) VALUES (?, ?)", (owner, game))
    connection.execute(
        """UPDATE pools SET hands = hands + 1, draws = draws + ?1, total = total + ?2,
        squares = squares + ?2 * ?2 WHERE owner = ?3 AND game = ?4""",
        (drew, earned, owner, game),
    )
    sql = "SELECT id, hands, draws, total, squares FROM pools WHERE owner = ? AND game = ?"
    [(pool_id, hands, draws, total, squares)] = connection.execute(sql, (owner, game))
    connection.execute("UPDATE hands SET pool = ? WHERE id = ?", (pool_id, hand_id))
    if draws >= DRAWS_IN_A_POOL:
        mean = total / hands
        connection.execute(
            "UPDATE hands SET earned = ?, variance = ?, pool = NULL WHERE pool = ?",
            (round(mean, 4), round(max(squares / hands - mean**2, 0), 2), pool_id),
        )
        connection.execute("DELETE FROM pools WHERE id = ?", (pool_id,))
