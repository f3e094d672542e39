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
INSERT INTO "hands" VALUES(1,'local','',X'D2F6B2BF28D3D9AFD4B53FB0FA598D42',1.79909213753060436254e+09,NULL,'Js 7c 5d 3h 2s',NULL,NULL,'variant = "FArchie"
ante_trimming_status = true
small_bet = 40
big_bet = 80
_hero = 2
_high_qualifier = "99"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "split"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0, 0, 0, 0, 0]
blinds_or_straddles = [20, 40, 0, 0, 0, 0]
starting_stacks = [4000, 4000, 4000, 4000, 4000, 4000]
finishing_stacks = [3980, 3880, 3800, 4000, 4000, 3720]
players = ["Small blind", "You", "Under the gun", "Hijack", "Cutoff", "Button"]
actions = ["d dh p1 ??????????", "d dh p2 2s3h5d7cKs", "d dh p3 ??????????", "d dh p4 ??????????", "d dh p5 ??????????", "d dh p6 ??????????", "p3 cbr 80", "p4 f", "p5 f", "p6 cc", "p1 f", "p2 cc", "p2 sd Ks", "p3 sd ????", "p6 sd ????", "d dh p2 Qs", "d dh p3 ????", "d dh p6 ????", "p2 cc", "p3 cbr 40", "p6 cc", "p2 cc", "p2 sd Qs", "p3 sd ????", "p6 sd ????", "d dh p2 Js", "d dh p3 ????", "d dh p6 ????", "p2 cc", "p3 cbr 80", "p6 cbr 160", "p2 f"]
',X'F2D47926CDBCC781A6BAEC4B6FCE7244','{"players": "(''Small blind'', ''You'', ''Under the gun'', ''Hijack'', ''Cutoff'', ''Button'')"}',2888774050,6,'','40/80 limit','wsop rules',0,NULL,NULL,NULL,0,0);
INSERT INTO "hands" VALUES(2,'local','',X'E1EE10074D0E8D4104F6C8AACB980779',1.79909213754296469682e+09,'Button','Ac 7c 4d 3h 2s',-1,-0.05,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
_hero = 2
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
starting_stacks = [1000, 1000]
finishing_stacks = [999, 999]
players = ["Big blind", "You"]
actions = ["d dh p1 ??????????", "d dh p2 7c4d3h2sAc", "p2 cbr 20", "p1 cc", "p1 sd ??", "p2 sd", "d dh p1 ??", "p1 cc", "p2 cc", "p1 sd ??", "p2 sd", "d dh p1 ??", "p1 cc", "p2 cc", "p1 sd ??", "p2 sd", "d dh p1 ??", "p1 cc", "p2 cc", "p1 sm ?????????? # six-high straight", "p2 sm 7c4d3h2sAc"]
',X'31F9E546FC53DA7F92247A09E14756CD','{"players": "(''Big blind'', ''You'')"}',1563021162,2,'','10/20 limit','wsop rules',7,NULL,NULL,NULL,0,0);
INSERT INTO "hands" VALUES(3,'local','',X'0D16BCE4FF9FBF5F5ADD9BDA323BDE27',1.7990921375470480919e+09,NULL,'Ac 7d 4d 3h 2s',NULL,NULL,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
_hero = 2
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
starting_stacks = [1000, 1000]
finishing_stacks = [980, 980]
players = ["Big blind", "You"]
actions = ["d dh p1 ??????????", "d dh p2 7d4d3h2sAc", "p2 cbr 20", "p1 cc", "p1 sd ??", "p2 sd", "d dh p1 ??", "p1 cc", "p2 cc", "p1 sd ??", "p2 sd", "d dh p1 ??", "p1 cc", "p2 cc", "p1 sd ??", "p2 sd", "d dh p1 ??", "p1 cc", "p2 cc", "p1 sm ?????????? # 3 kings", "p2 sm 7d4d3h2sAc"]
',X'D777DB657B906298BC9022EEA8CB7F23','{"players": "(''Big blind'', ''You'')"}',2880857343,2,'','10/20 limit','wsop rules',0,NULL,NULL,NULL,0,0);
INSERT INTO "hands" VALUES(4,'local','',X'A158F0032AF08C4884BB45C2AC0256E9',1.79909213755112791068e+09,'Button','Ac 7h 4d 3h 2s',0,0.0,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
_hero = 2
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
starting_stacks = [1000, 1000]
finishing_stacks = [1000, 1000]
players = ["Big blind", "You"]
actions = ["d dh p1 ??????????", "d dh p2 7h4d3h2sAc", "p2 cbr 20", "p1 cc", "p1 sd ??", "p2 sd", "d dh p1 ??", "p1 cc", "p2 cc", "p1 sd ??", "p2 sd", "d dh p1 ??", "p1 cc", "p2 cc", "p1 sd ??", "p2 sd", "d dh p1 ??", "p1 cc", "p2 cc", "p1 sm ?????????? # trip kings", "p2 sm 7h4d3h2sAc"]
',X'7F1A7A68434D6D1978DC138691625124','{"players": "(''Big blind'', ''You'')"}',3075195544,2,'','10/20 limit','wsop rules',7,NULL,NULL,NULL,0,0);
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
INSERT INTO "sqlite_sequence" VALUES('hands',4);
COMMIT;
PRAGMA user_version = 2;
