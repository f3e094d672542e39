-- Written by Archie 0.3.0.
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
        phh TEXT NOT NULL, play BLOB, marks TEXT, checksum INTEGER, players INTEGER, place TEXT, stakes TEXT, house TEXT, facts INTEGER NOT NULL DEFAULT 0, pool INTEGER, earned REAL, variance REAL, reviewed INTEGER NOT NULL DEFAULT 0, skipped INTEGER NOT NULL DEFAULT 0,
        UNIQUE (owner, fingerprint)
    );
INSERT INTO "hands" VALUES(1,'82af40f9d6f5a6bede95d79b1350fcb1','FVuN-3mFhgqxIGzqSRemSw',X'8EE8622EF3B9641AE466F01B26B0D805',1799091533.0,'Small blind','As 8c 4h 3c 2s',-5,-0.25,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
_hero = 1
table = "First"
hand = 1
year = 2027
month = 1
day = 4
time = 19:38:53
time_zone = "UTC"
_high_qualifier = "99"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "split"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
starting_stacks = [500, 500, 500]
finishing_stacks = [495, 490, 515]
players = ["Bob", "Cy", "Ann"]
actions = ["d dh p1 As8c4h3c2s", "d dh p2 ??????????", "d dh p3 ??????????", "p3 cbr 20", "p1 f", "p2 f"]
',X'AF7CB238DC71F2F309EF49BD7A1FE229','{"table": "First", "hand": "1", "year": "2027", "month": "1", "day": "4", "time": "19:38:53", "players": "(''Bob'', ''Cy'', ''Ann'')"}',1609810273,3,'First','10/20 limit','wsop rules',0,NULL,NULL,NULL,0,0);
INSERT INTO "hands" VALUES(2,'2cf974bb32e9c4214a11ba785056060f','FVuN-3mFhgqxIGzqSRemSw',X'4D0FAA1E243ED6CDF87A75B203D124BF',1799091533.0,'Big blind','Kd Qd Jc 7d 6d',-10,-0.5,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
_hero = 2
table = "First"
hand = 1
year = 2027
month = 1
day = 4
time = 19:38:53
time_zone = "UTC"
_high_qualifier = "99"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "split"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
starting_stacks = [500, 500, 500]
finishing_stacks = [495, 490, 515]
players = ["Bob", "Cy", "Ann"]
actions = ["d dh p1 ??????????", "d dh p2 KdQdJc7d6d", "d dh p3 ??????????", "p3 cbr 20", "p1 f", "p2 f"]
',X'A8DB9F6857EA8F6634B4934B65209A48','{"table": "First", "hand": "1", "year": "2027", "month": "1", "day": "4", "time": "19:38:53", "players": "(''Bob'', ''Cy'', ''Ann'')"}',1413573705,3,'First','10/20 limit','wsop rules',0,NULL,NULL,NULL,0,0);
INSERT INTO "hands" VALUES(3,'local','FVuN-3mFhgqxIGzqSRemSw',X'2007DC982DA90B6291171DAB9EEE71C7',1799091533.0,'Button','9d 8h 6h 4s 2c',15,0.75,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
_hero = 3
table = "First"
hand = 1
year = 2027
month = 1
day = 4
time = 19:38:53
time_zone = "UTC"
_high_qualifier = "99"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "split"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
starting_stacks = [500, 500, 500]
finishing_stacks = [495, 490, 515]
players = ["Bob", "Cy", "Ann"]
actions = ["d dh p1 ??????????", "d dh p2 ??????????", "d dh p3 9d8h6h4s2c", "p3 cbr 20", "p1 f", "p2 f"]
',X'1B9464086C4C2F62B74F52CD107E943B','{"table": "First", "hand": "1", "year": "2027", "month": "1", "day": "4", "time": "19:38:53", "players": "(''Bob'', ''Cy'', ''Ann'')"}',428004354,3,'First','10/20 limit','wsop rules',3,NULL,NULL,NULL,0,0);
INSERT INTO "hands" VALUES(4,'ba906eb4cf278b1e4c85faa1e1892aeb','N0JwuokT7QlSHm59Dxs22A',X'57BF5B80A36C7E5B19CC3870AB8F0E73',1799091533.0,'Small blind','As Kc Qd 9h 7h',-5,-0.25,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
_hero = 1
table = "Second"
hand = 1
year = 2027
month = 1
day = 4
time = 19:38:53
time_zone = "UTC"
_high_qualifier = "99"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "split"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
starting_stacks = [500, 500, 500]
finishing_stacks = [495, 490, 515]
players = ["bob", "Cy", "Ann"]
actions = ["d dh p1 AsKcQd9h7h", "d dh p2 ??????????", "d dh p3 ??????????", "p3 cbr 20", "p1 f", "p2 f"]
',X'DE2BD1AE25E467AC2F25443CB8AD1887','{"table": "Second", "hand": "1", "year": "2027", "month": "1", "day": "4", "time": "19:38:53", "players": "(''bob'', ''Cy'', ''Ann'')"}',2159299732,3,'Second','10/20 limit','wsop rules',0,NULL,NULL,NULL,0,0);
INSERT INTO "hands" VALUES(5,'2cf974bb32e9c4214a11ba785056060f','N0JwuokT7QlSHm59Dxs22A',X'A732577F9302434FFF35E1126B674EE6',1799091533.0,'Big blind','Ac Jc Tc 8c 6h',-10,-0.5,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
_hero = 2
table = "Second"
hand = 1
year = 2027
month = 1
day = 4
time = 19:38:53
time_zone = "UTC"
_high_qualifier = "99"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "split"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
starting_stacks = [500, 500, 500]
finishing_stacks = [495, 490, 515]
players = ["bob", "Cy", "Ann"]
actions = ["d dh p1 ??????????", "d dh p2 AcJcTc8c6h", "d dh p3 ??????????", "p3 cbr 20", "p1 f", "p2 f"]
',X'06D249FB41E541193BAF275B5FF8DE0A','{"table": "Second", "hand": "1", "year": "2027", "month": "1", "day": "4", "time": "19:38:53", "players": "(''bob'', ''Cy'', ''Ann'')"}',2170273824,3,'Second','10/20 limit','wsop rules',0,NULL,NULL,NULL,0,0);
INSERT INTO "hands" VALUES(6,'local','N0JwuokT7QlSHm59Dxs22A',X'78A0A11CB7B36890385BAD2829EC0AA7',1799091533.0,'Button','Ks Jd Th 9d 7d',15,0.75,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
_hero = 3
table = "Second"
hand = 1
year = 2027
month = 1
day = 4
time = 19:38:53
time_zone = "UTC"
_high_qualifier = "99"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "split"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
starting_stacks = [500, 500, 500]
finishing_stacks = [495, 490, 515]
players = ["bob", "Cy", "Ann"]
actions = ["d dh p1 ??????????", "d dh p2 ??????????", "d dh p3 KsJdTh9d7d", "p3 cbr 20", "p1 f", "p2 f"]
',X'10E0E85587728D0E270771AD1850029B','{"table": "Second", "hand": "1", "year": "2027", "month": "1", "day": "4", "time": "19:38:53", "players": "(''bob'', ''Cy'', ''Ann'')"}',3614790294,3,'Second','10/20 limit','wsop rules',3,NULL,NULL,NULL,0,0);
CREATE TABLE mistakes (
        hand_id INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE,
        kind TEXT NOT NULL,
        cost REAL NOT NULL,
        decision INTEGER NOT NULL
    );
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
CREATE INDEX hands_by_table ON hands (owner, table_id, played);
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
    ;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('hands',6);
COMMIT;
PRAGMA user_version = 2;
