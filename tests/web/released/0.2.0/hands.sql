-- Written by Archie 0.2.0.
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
INSERT INTO "hands" VALUES(1,'local','mid-hand',X'C036FA0357C7AF609ABFD6DE620D8584',1798912399.0,'Small blind','As Ts 8d 6d 3h',-10,-0.5,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
table = "Mid hand"
hand = 1
year = 2027
month = 1
day = 2
time = 17:53:19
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
antes = [0, 0, 0, 0]
blinds_or_straddles = [5, 10, 0, 0]
starting_stacks = [500, 500, 500, 500]
actions = ["d dh p1 KdTd9h9d2s", "d dh p2 ??????????", "d dh p3 ??????????", "d dh p4 ??????????", "p3 f", "p4 cc", "p1 cc", "p2 cc", "p1 sd KdTd", "p2 sd ????", "p4 sd ????", "d dh p1 3s3h", "d dh p2 ????", "d dh p4 ????", "p1 cc", "p2 cc", "p4 cc", "p1 sd 9h9d", "p2 sd ????", "p4 sd ????", "d dh p1 Ts8d", "d dh p2 ????", "d dh p4 ????", "p1 cc", "p2 cc", "p4 cc", "p1 sd 3s2s", "p2 sd ????", "p4 sd ????", "d dh p1 As6d", "d dh p2 ????", "d dh p4 ????", "p1 cc", "p2 cc", "p4 cc", "p1 sm 3hTs8dAs6d", "p2 sm 3c5s2d2h2c", "p4 sm QhKh4dJc4h"]
finishing_stacks = [490, 520, 500, 490]
players = ["Ann", "Bob", "Cy", "Heron"]
');
INSERT INTO "hands" VALUES(2,'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb','mid-hand',X'A55D3C63F3BF5B19D17BAD26E257400F',1798912399.0,'Big blind','5s 3c 2h 2d 2c',20,1.0,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
table = "Mid hand"
hand = 1
year = 2027
month = 1
day = 2
time = 17:53:19
time_zone = "UTC"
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
antes = [0, 0, 0, 0]
blinds_or_straddles = [5, 10, 0, 0]
starting_stacks = [500, 500, 500, 500]
actions = ["d dh p1 ??????????", "d dh p2 KcQsJd5d5c", "d dh p3 ??????????", "d dh p4 ??????????", "p3 f", "p4 cc", "p1 cc", "p2 cc", "p1 sd ????", "p2 sd KcQs", "p4 sd ????", "d dh p1 ????", "d dh p2 Jh3c", "d dh p4 ????", "p1 cc", "p2 cc", "p4 cc", "p1 sd ????", "p2 sd Jd5d", "p4 sd ????", "d dh p1 ????", "d dh p2 5s2d", "d dh p4 ????", "p1 cc", "p2 cc", "p4 cc", "p1 sd ????", "p2 sd Jh5c", "p4 sd ????", "d dh p1 ????", "d dh p2 2h2c", "d dh p4 ????", "p1 cc", "p2 cc", "p4 cc", "p1 sm 3hTs8dAs6d", "p2 sm 3c5s2d2h2c", "p4 sm QhKh4dJc4h"]
finishing_stacks = [490, 520, 500, 490]
players = ["Ann", "Bob", "Cy", "Heron"]
');
INSERT INTO "hands" VALUES(3,'cccccccccccccccccccccccccccccccc','mid-hand',X'A2E0DF8B132A3B2057766331564DEF7A',1798912399.0,'Cutoff','Ad 7h 7d 7c 4c',0,0.0,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
table = "Mid hand"
hand = 1
year = 2027
month = 1
day = 2
time = 17:53:19
time_zone = "UTC"
_hero = 3
_high_qualifier = "99"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "split"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0, 0, 0]
blinds_or_straddles = [5, 10, 0, 0]
starting_stacks = [500, 500, 500, 500]
actions = ["d dh p1 ??????????", "d dh p2 ??????????", "d dh p3 Ad7h7d7c4c", "d dh p4 ??????????", "p3 f", "p4 cc", "p1 cc", "p2 cc", "p1 sd ????", "p2 sd ????", "p4 sd ????", "d dh p1 ????", "d dh p2 ????", "d dh p4 ????", "p1 cc", "p2 cc", "p4 cc", "p1 sd ????", "p2 sd ????", "p4 sd ????", "d dh p1 ????", "d dh p2 ????", "d dh p4 ????", "p1 cc", "p2 cc", "p4 cc", "p1 sd ????", "p2 sd ????", "p4 sd ????", "d dh p1 ????", "d dh p2 ????", "d dh p4 ????", "p1 cc", "p2 cc", "p4 cc", "p1 sm 3hTs8dAs6d", "p2 sm 3c5s2d2h2c", "p4 sm QhKh4dJc4h"]
finishing_stacks = [490, 520, 500, 490]
players = ["Ann", "Bob", "Cy", "Heron"]
');
INSERT INTO "hands" VALUES(4,'local','carried',X'449F6DDD4E3B70E21476512F97A6AFFC',1798912404.0,'Small blind','Kc Qc Tc 3c 2d',-10,-0.5,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
table = "Carried"
hand = 1
year = 2027
month = 1
day = 2
time = 17:53:24
time_zone = "UTC"
_hero = 1
_high_qualifier = "quads"
_low_qualifier = "5"
_badugi_qualifier = "off"
_nobody_qualifies = "carry-over"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
starting_stacks = [500, 500, 500]
actions = ["d dh p1 Ks8s6h5c3s", "d dh p2 ??????????", "d dh p3 ??????????", "p3 cc", "p1 cc", "p2 cc", "p1 sd Ks8s", "p2 sd ????", "p3 sd ????", "d dh p1 5h2d", "d dh p2 ????", "d dh p3 ????", "p1 cc", "p2 cc", "p3 cc", "p1 sd 6h5c", "p2 sd ????", "p3 sd ????", "d dh p1 Tc3c", "d dh p2 ????", "d dh p3 ????", "p1 cc", "p2 cc", "p3 cc", "p1 sd 5h3s", "p2 sd ????", "p3 sd ????", "d dh p1 KcQc", "d dh p2 ????", "d dh p3 ????", "p1 cc", "p2 cc", "p3 cc", "p1 sm 2dTc3cKcQc", "p2 sm 6cAs9sQs5s", "p3 sm 7s9c4cJd6d"]
finishing_stacks = [490, 490, 490]
players = ["Ann", "Bob", "Di"]
');
INSERT INTO "hands" VALUES(5,'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb','carried',X'A8A6EBE2A8952ADD5D50798D4C4CB3EF',1798912404.0,'Big blind','As Qs 9s 6c 5s',-10,-0.5,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
table = "Carried"
hand = 1
year = 2027
month = 1
day = 2
time = 17:53:24
time_zone = "UTC"
_hero = 2
_high_qualifier = "quads"
_low_qualifier = "5"
_badugi_qualifier = "off"
_nobody_qualifies = "carry-over"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
starting_stacks = [500, 500, 500]
actions = ["d dh p1 ??????????", "d dh p2 AdAc7c6s2h", "d dh p3 ??????????", "p3 cc", "p1 cc", "p2 cc", "p1 sd ????", "p2 sd AdAc", "p3 sd ????", "d dh p1 ????", "d dh p2 Js6c", "d dh p3 ????", "p1 cc", "p2 cc", "p3 cc", "p1 sd ????", "p2 sd 7c6s", "p3 sd ????", "d dh p1 ????", "d dh p2 As9s", "d dh p3 ????", "p1 cc", "p2 cc", "p3 cc", "p1 sd ????", "p2 sd Js2h", "p3 sd ????", "d dh p1 ????", "d dh p2 Qs5s", "d dh p3 ????", "p1 cc", "p2 cc", "p3 cc", "p1 sm 2dTc3cKcQc", "p2 sm 6cAs9sQs5s", "p3 sm 7s9c4cJd6d"]
finishing_stacks = [490, 490, 490]
players = ["Ann", "Bob", "Di"]
');
INSERT INTO "hands" VALUES(6,'dddddddddddddddddddddddddddddddd','carried',X'7C9B8C7D817DB77EBCB455CDBCE01664',1798912404.0,'Button','Jd 9c 7s 6d 4c',-10,-0.5,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
table = "Carried"
hand = 1
year = 2027
month = 1
day = 2
time = 17:53:24
time_zone = "UTC"
_hero = 3
_high_qualifier = "quads"
_low_qualifier = "5"
_badugi_qualifier = "off"
_nobody_qualifies = "carry-over"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
starting_stacks = [500, 500, 500]
actions = ["d dh p1 ??????????", "d dh p2 ??????????", "d dh p3 Ts9h4s4h2c", "p3 cc", "p1 cc", "p2 cc", "p1 sd ????", "p2 sd ????", "p3 sd Ts9h", "d dh p1 ????", "d dh p2 ????", "d dh p3 Kd7s", "p1 cc", "p2 cc", "p3 cc", "p1 sd ????", "p2 sd ????", "p3 sd 4s4h", "d dh p1 ????", "d dh p2 ????", "d dh p3 9c4c", "p1 cc", "p2 cc", "p3 cc", "p1 sd ????", "p2 sd ????", "p3 sd Kd2c", "d dh p1 ????", "d dh p2 ????", "d dh p3 Jd6d", "p1 cc", "p2 cc", "p3 cc", "p1 sm 2dTc3cKcQc", "p2 sm 6cAs9sQs5s", "p3 sm 7s9c4cJd6d"]
finishing_stacks = [490, 490, 490]
players = ["Ann", "Bob", "Di"]
');
CREATE TABLE mistakes (
        hand_id INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
        owner TEXT NOT NULL,
        kind TEXT NOT NULL,
        cost REAL NOT NULL,
        decision INTEGER NOT NULL
    );
CREATE TABLE reviews (
        hand_id INTEGER PRIMARY KEY REFERENCES hands ON DELETE CASCADE,
        owner TEXT NOT NULL
    );
CREATE INDEX hands_by_time ON hands (owner, played, id, position, net, big_bets);
CREATE INDEX hands_by_position ON hands (owner, position, big_bets, net);
CREATE INDEX hands_by_table ON hands (owner, table_id, played);
CREATE INDEX mistakes_by_hand ON mistakes (hand_id);
CREATE INDEX mistakes_by_kind ON mistakes (owner, kind, cost, hand_id)
    ;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('hands',6);
COMMIT;
PRAGMA user_version = 1;
