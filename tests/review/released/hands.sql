-- hands.sqlite3 as Archie 0.2.0 wrote it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "hands" VALUES(1,'local','',X'C2F5A8F8D35D8E220FAC37BCF1357BF6',1798913755.0,'Big blind','Ac 5c 4d 3h 2s',-50,-2.5,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
year = 2027
month = 1
day = 2
time = 18:15:55
time_zone = "UTC"
_hero = 1
_high_qualifier = "99"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "split"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0]
blinds_or_straddles = [5, 10]
starting_stacks = [400, 400]
actions = ["d dh p1 5c4d3h2sAc", "d dh p2 ??????????", "p2 cbr 20", "p1 cc", "p1 sd", "p2 sd", "p1 cc", "p2 cbr 10", "p1 cc", "p1 sd", "p2 sd", "p1 cc", "p2 cbr 20", "p1 cc", "p1 sd", "p2 sd", "p1 cc", "p2 cbr 20", "p1 f"]
finishing_stacks = [350, 450]
players = ["Ann", "Bob"]
');
INSERT INTO "hands" VALUES(2,'local','',X'47B5EF3B0E26B803CE5FE4E0A5DF2811',1798913757.0,'Big blind','Qs Qd Td 7d 3s',30,1.5,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
year = 2027
month = 1
day = 2
time = 18:15:57
time_zone = "UTC"
_hero = 1
_high_qualifier = "99"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "split"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0]
blinds_or_straddles = [5, 10]
starting_stacks = [400, 400]
actions = ["d dh p1 9c9d9hQsQd", "d dh p2 ??????????", "p2 cbr 20", "p1 cbr 30", "p2 cc", "p1 sd 9c9d9h", "p2 sd ??", "d dh p1 Td7d3s", "d dh p2 ??", "p1 cc", "p2 cc", "p1 sd", "p2 sd", "p1 cc", "p2 cc", "p1 sd", "p2 sd", "p1 cc", "p2 cc", "p1 sm QsQdTd7d3s", "p2 sm 6c4d3h2s3c"]
finishing_stacks = [430, 370]
players = ["Ann", "Bob"]
');
CREATE TABLE mistakes (
        hand_id INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
        owner TEXT NOT NULL,
        kind TEXT NOT NULL,
        cost REAL NOT NULL,
        decision INTEGER NOT NULL
    );
INSERT INTO "mistakes" VALUES(1,'local','Folding to the last bet',5.0,9);
INSERT INTO "mistakes" VALUES(2,'local','Betting or raising too much',0.2,0);
CREATE TABLE reviews (
        hand_id INTEGER PRIMARY KEY REFERENCES hands ON DELETE CASCADE,
        owner TEXT NOT NULL
    );
INSERT INTO "reviews" VALUES(1,'local');
INSERT INTO "reviews" VALUES(2,'local');
CREATE INDEX hands_by_time ON hands (owner, played, id, position, net, big_bets);
CREATE INDEX hands_by_position ON hands (owner, position, big_bets, net);
CREATE INDEX hands_by_table ON hands (owner, table_id, played);
CREATE INDEX mistakes_by_hand ON mistakes (hand_id);
CREATE INDEX mistakes_by_kind ON mistakes (owner, kind, cost, hand_id)
    ;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('hands',2);
COMMIT;
