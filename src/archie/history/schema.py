"""The hand store's tables."""

REVIEW_VERSION = 3
"""Raise it when reviews would grade differently. Older ones are then worked out again."""

MIGRATIONS = (
    """
    CREATE TABLE hands (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL,
        table_id TEXT NOT NULL,
        fingerprint BLOB NOT NULL,
        played REAL NOT NULL,
        position TEXT,
        cards TEXT NOT NULL,
        net INTEGER,
        big_bets REAL,
        phh TEXT NOT NULL,
        UNIQUE (owner, fingerprint)
    );
    CREATE INDEX hands_by_time ON hands (owner, played, id, position, net, big_bets);
    CREATE INDEX hands_by_position ON hands (owner, position, big_bets, net);
    CREATE INDEX hands_by_table ON hands (owner, table_id, played);
    CREATE TABLE reviews (
        hand_id INTEGER PRIMARY KEY REFERENCES hands ON DELETE CASCADE,
        owner TEXT NOT NULL
    );
    CREATE TABLE mistakes (
        hand_id INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
        owner TEXT NOT NULL,
        kind TEXT NOT NULL,
        cost REAL NOT NULL,
        decision INTEGER NOT NULL
    );
    CREATE INDEX mistakes_by_hand ON mistakes (hand_id);
    CREATE INDEX mistakes_by_kind ON mistakes (owner, kind, cost, hand_id)
    """,
    # Columns that only a replay can fill stay NULL here, and the store fills them as it opens.
    """
    ALTER TABLE hands ADD play BLOB;
    ALTER TABLE hands ADD marks TEXT;
    ALTER TABLE hands ADD checksum INTEGER;
    ALTER TABLE hands ADD players INTEGER;
    ALTER TABLE hands ADD place TEXT;
    ALTER TABLE hands ADD stakes TEXT;
    ALTER TABLE hands ADD house TEXT;
    ALTER TABLE hands ADD facts INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE hands ADD pool INTEGER;
    ALTER TABLE hands ADD earned REAL;
    ALTER TABLE hands ADD variance REAL;
    ALTER TABLE hands ADD reviewed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE hands ADD skipped INTEGER NOT NULL DEFAULT 0;
    UPDATE hands SET reviewed = 1 WHERE id IN (SELECT hand_id FROM reviews);
    ALTER TABLE mistakes RENAME TO old_mistakes;
    CREATE TABLE mistakes (
        hand_id INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE,
        kind TEXT NOT NULL,
        cost REAL NOT NULL,
        decision INTEGER NOT NULL
    );
    INSERT INTO mistakes SELECT hand_id, kind, cost, decision FROM old_mistakes
    WHERE hand_id IN (SELECT id FROM hands);
    CREATE TABLE pools (
        id INTEGER PRIMARY KEY,
        owner TEXT NOT NULL,
        game TEXT NOT NULL,
        hands INTEGER NOT NULL DEFAULT 0,
        draws INTEGER NOT NULL DEFAULT 0,
        total REAL NOT NULL DEFAULT 0,
        squares REAL NOT NULL DEFAULT 0,
        UNIQUE (owner, game)
    );
    DROP TABLE old_mistakes;
    DROP TABLE reviews;
    DROP INDEX hands_by_time;
    DROP INDEX hands_by_position;
    CREATE INDEX hands_by_time ON hands (
        owner, played, id, players, place, stakes, house,
        position, net, big_bets, facts, earned, variance, reviewed, skipped
    );
    CREATE INDEX hands_by_game ON hands (owner, players, place, stakes, house);
    CREATE INDEX hands_by_pool ON hands (pool) WHERE pool IS NOT NULL;
    CREATE INDEX hands_by_play ON hands (owner, play);
    CREATE INDEX hands_to_review ON hands (reviewed, played) WHERE net IS NOT NULL;
    CREATE INDEX hands_to_index ON hands (id) WHERE players IS NULL;
    CREATE INDEX mistakes_by_hand ON mistakes (hand_id);
    CREATE INDEX mistakes_by_kind ON mistakes (kind, hand_id, cost, decision)
    """,
    # A hand now counts once its hero has folded, and more is read from a showdown's words.
    """
    UPDATE hands SET players = NULL
    WHERE players > 0 AND ((net IS NULL AND cards != '') OR phh LIKE '% sm %#%')
    """,
)
