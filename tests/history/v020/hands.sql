-- A dump of hands.sqlite3, as Archie 0.2.0 wrote it.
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
INSERT INTO "hands" VALUES(1,'local','t1',X'050A5EEB5A66E89EC978527C34178300',1772827200.0,'Small blind','Kd Td 9h 9d 2s',0,0.0,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
table = "Friday"
hand = 1
year = 2026
month = 3
day = 6
time = 20:00:00
time_zone = "UTC"
_hero = 1
_high_qualifier = "flush"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "split"
_odd_chip = "position"
_betting = "pot-limit"
_cap = 3
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0, 0]
blinds_or_straddles = [0, 10, 0]
starting_stacks = [61, 2, 999]
actions = ["d dh p1 KdTd9h9d2s", "d dh p2 ??????????", "d dh p3 ??????????", "p3 cbr 21", "p1 f", "p2 sd", "p3 sd ??????????", "d dh p3 ??????????", "p2 sd ??????????", "p3 sd ????", "d dh p2 ??????????", "d dh p3 ????", "p2 sd ??????", "p3 sd ????????", "d dh p2 ??????", "d dh p3 ????????", "p2 sm 3s2dQh9s2c", "p3 sm 3hAsAh8c6c"]
finishing_stacks = [61, 2, 999]
');
INSERT INTO "hands" VALUES(2,'local','t1',X'0EE35CEB8651EC1EF3CA6141A15D4C0F',1772827200.0,'Small blind','Kd Qs Js 9d 5h',-8,-0.4,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
table = "Friday"
hand = 3
year = 2026
month = 3
day = 6
time = 20:00:00
time_zone = "UTC"
_carried_in = 45
_hero = 1
_high_qualifier = "flush"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "carry-over"
_odd_chip = "high"
_betting = "pot-limit"
_cap = 5
_cap_lifts_heads_up = false
_limping = true
antes = [3, 3, 3]
blinds_or_straddles = [5, 10, 0]
starting_stacks = [200, 9, 9]
actions = ["d dh p1 KdQsJs9d5h", "d dh p2 ??????????", "d dh p3 ??????????", "p3 f", "p1 f"]
finishing_stacks = [192, 65, 6]
');
INSERT INTO "hands" VALUES(3,'local','t1',X'4037DB49944B260224BF89E83A43596C',1772827200.0,'Small blind','Kc Jd Jc Td 3h',18,0.9,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
table = "Friday"
hand = 4
year = 2026
month = 3
day = 6
time = 20:00:00
time_zone = "UTC"
_hero = 1
_high_qualifier = "66"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "best-high"
_odd_chip = "high"
_betting = "no-limit"
_cap = "none"
_cap_lifts_heads_up = true
_limping = true
antes = [1, 1, 1]
blinds_or_straddles = [0, 10, 0]
starting_stacks = [9, 200, 200]
actions = ["d dh p1 Ks8s6h5c3s", "d dh p2 ??????????", "d dh p3 ??????????", "p3 cbr 99", "p1 cc", "p2 cc", "p1 sd Ks6h5c8s", "p2 sd ??????", "p3 sd ????????", "d dh p1 5h4d3d2d", "d dh p2 ??????", "d dh p3 ????????", "p2 cc", "p3 cc", "p1 sd 3d4d5h2d3s", "p2 sd ??????", "p3 sd ????", "d dh p1 QhQdJdTc3c", "d dh p2 ??????", "d dh p3 ????", "p2 cc", "p3 cc", "p1 sd Qd3cQhTc", "p2 sd ??????", "p3 sd ????????", "d dh p1 KcJcTd3h", "d dh p2 ??????", "d dh p3 ????????", "p2 cbr 17", "p3 cc", "p2 sm Js6dAhQs5s", "p3 sm 8h8c7d5d2s", "p1 sm JdKcJcTd3h"]
finishing_stacks = [27, 83, 299]
');
INSERT INTO "hands" VALUES(4,'local','t1',X'16D84C63D018271D846F5475D48ED9BF',1772827200.0,'Small blind','Kd Kc 8s 4c 3c',32,1.6,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
table = "Friday"
hand = 8
year = 2026
month = 3
day = 6
time = 20:00:00
time_zone = "UTC"
_hero = 1
_high_qualifier = "99"
_low_qualifier = "7"
_badugi_qualifier = "7"
_nobody_qualifies = "split"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = "none"
_cap_lifts_heads_up = true
_limping = true
antes = [0, 0, 0]
blinds_or_straddles = [10, 10, 0]
starting_stacks = [200, 2, 61]
actions = ["d dh p1 Kh8c7c5c3d", "d dh p2 ??????????", "d dh p3 ??????????", "p3 cc", "p1 cc", "p1 sd 5cKh7c", "p2 sd ????", "p3 sd ??????", "d dh p1 Th9h7h", "d dh p2 ????", "d dh p3 ??????", "p1 cc", "p3 cc", "p1 sd 7h3dTh8c9h", "p2 sd ????????", "p3 sd ??", "d dh p1 Kc7s7d3c2s", "d dh p2 ????????", "d dh p3 ??", "p1 cc", "p3 cc", "p1 sd 7s2s7d", "p2 sd", "p3 sd ????????", "d dh p1 Kd8s4c", "d dh p3 ????????", "p1 cbr 20", "p3 cc", "p1 sm Kc3cKd8s4c", "p2 sm 8hAdKsQdJd", "p3 sm JhAcQsQh5h"]
finishing_stacks = [232, 0, 31]
');
INSERT INTO "hands" VALUES(5,'local','',X'92581A921A0E6C807B11AA5435D7B7B2',1.7989143666987128258e+09,'Button','7c 6s 4c 3h 2h',5,0.125,'variant = "FArchie"
ante_trimming_status = true
small_bet = 20
big_bet = 40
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
antes = [0, 0, 0]
blinds_or_straddles = [10, 20, 0]
starting_stacks = [400, 1480, 600]
actions = ["d dh p1 ??????????", "d dh p2 ??????????", "d dh p3 Kd6s4c3h2h", "p3 cbr 40", "p1 f", "p2 cc # he defends everything", "p2 sd ??????", "p3 sd Kd", "d dh p2 ??????", "d dh p3 Qs", "p2 cc", "p3 cc", "p2 sd ????", "p3 sd Qs", "d dh p2 ????", "d dh p3 7c", "p2 cbr 40", "p3 cc", "p2 sd ??", "p3 sd", "d dh p2 ??", "p2 cc", "p3 cc", "p2 sm JcJd9h9s5d", "p3 sm 7c6s4c3h2h"]
finishing_stacks = [390, 1485, 605]
players = ["Ann", "Bob", "Cy"]
');
INSERT INTO "hands" VALUES(6,'local','',X'1B30680C12A4B705F54DAFEE6C42487D',1.79891436670920610426e+09,'Button','7c 6s 4c 3h 2h',5,0.125,'variant = "FArchie"
ante_trimming_status = true
small_bet = 20
big_bet = 40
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
antes = [0, 0, 0]
blinds_or_straddles = [10, 20, 0]
starting_stacks = [400, 1480, 600]
actions = ["d dh p1 ??????????", "d dh p2 ??????????", "d dh p3 Kd6s4c3h2h", "p3 cbr 40", "p1 f", "p2 cc # he defends everything", "p2 sd ??????", "p3 sd Kd", "d dh p2 ??????", "d dh p3 Qs", "p2 cc", "p3 cc", "p2 sd ????", "p3 sd Qs", "d dh p2 ????", "d dh p3 7c", "p2 cbr 40", "p3 cc", "p2 sd ??", "p3 sd", "d dh p2 ??", "p2 cc", "p3 cc", "p2 sm JcJd9h9s5d", "p3 sm -"]
finishing_stacks = [390, 1485, 605]
players = ["Ann", "Bob", "Cy"]
');
INSERT INTO "hands" VALUES(7,'local','',X'9FF5B888AD67D4D77B7663DB3B9EC1FB',1772919000.0,'Button','7c 6s 4c 3h 2h',5,0.125,'variant = "FArchie"
ante_trimming_status = true
small_bet = 20
big_bet = 40
year = 2026
month = 3
day = 7
time = 21:30:00
time_zone_abbreviation = "ET"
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
antes = [0, 0, 0]
blinds_or_straddles = [10, 20, 0]
starting_stacks = [400, 1480, 600]
actions = ["d dh p1 ??????????", "d dh p2 ??????????", "d dh p3 Kd6s4c3h2h", "p3 cbr 40", "p1 f", "p2 cc # he defends everything", "p2 sd ??????", "p3 sd Kd", "d dh p2 ??????", "d dh p3 Qs", "p2 cc", "p3 cc", "p2 sd ????", "p3 sd Qs", "d dh p2 ????", "d dh p3 7c", "p2 cbr 40", "p3 cc", "p2 sd ??", "p3 sd", "d dh p2 ??", "p2 cc", "p3 cc", "p2 sm JcJd9h9s5d", "p3 sm 7c6s4c3h2h"]
finishing_stacks = [390, 1485, 605]
players = ["Ann", "Bob", "Cy"]
');
INSERT INTO "hands" VALUES(8,'local','',X'82EEBDFD233036BBB739C8A52B3CED2D',1772919000.0,'Button','7c 6s 4c 3h 2h',5,0.125,'variant = "FArchie"
ante_trimming_status = true
small_bet = 20
big_bet = 40
year = 2026
month = 3
day = 7
time = 21:30:00
time_zone = "America/Torono"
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
antes = [0, 0, 0]
blinds_or_straddles = [10, 20, 0]
starting_stacks = [400, 1480, 600]
actions = ["d dh p1 ??????????", "d dh p2 ??????????", "d dh p3 Kd6s4c3h2h", "p3 cbr 40", "p1 f", "p2 cc # he defends everything", "p2 sd ??????", "p3 sd Kd", "d dh p2 ??????", "d dh p3 Qh", "p2 cc", "p3 cc", "p2 sd ????", "p3 sd Qh", "d dh p2 ????", "d dh p3 7c", "p2 cbr 40", "p3 cc", "p2 sd ??", "p3 sd", "d dh p2 ??", "p2 cc", "p3 cc", "p2 sm JcJd9h9s5d", "p3 sm 7c6s4c3h2h"]
finishing_stacks = [390, 1485, 605]
players = ["Ann", "Bob", "Cy"]
');
INSERT INTO "hands" VALUES(9,'local','',X'AF70865FC96653C96C138A1847621423',1.79891436672480058665e+09,NULL,'Kd 6s 4c 3h 2h',NULL,NULL,'variant = "FArchie"
ante_trimming_status = true
small_bet = 20
big_bet = 40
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
antes = [0, 0, 0]
blinds_or_straddles = [10, 20, 0]
starting_stacks = [400, 1480, 600]
actions = ["d dh p1 ??????????", "d dh p2 ??????????", "d dh p3 Kd6s4c3h2h", "p3 cbr 40", "p1 f", "p2 cc # he defends everything", "p2 sd ??????"]
players = ["Ann", "Bob", "Cy"]
');
INSERT INTO "hands" VALUES(10,'local','',X'81EF021BB4106E64E6F0AF2CE56B8950',1.79891436673380303379e+09,'Cutoff','Kh Kd Kc 7s 2d',119,5.95,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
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
starting_stacks = [200, 39, 200, 40]
actions = ["d dh p1 ??????????", "d dh p2 ??????????", "d dh p3 KcKdKh7s2d", "d dh p4 ??????????", "p3 cc", "p4 cc", "p1 cc", "p2 cc", "p1 sd", "p2 sd", "p3 sd", "p4 sd", "p1 cc", "p2 cc", "p3 cc", "p4 cc", "p1 sd", "p2 sd", "p3 sd", "p4 sd", "p1 cbr 20", "p2 cbr 29", "p3 cc", "p4 cbr 30", "p1 cc", "p3 cbr 50", "p1 f", "p2 sd", "p3 sd", "p4 sd", "p2 sm", "p4 sm"]
');
INSERT INTO "hands" VALUES(11,'guest','t1',X'5751144FBE609779FE1BB3DC6CFC13DF',1798914366.0,'Small blind','Kd Jc Th 8d 5d',-43,-2.15,'variant = "FArchie"
ante_trimming_status = true
small_bet = 10
big_bet = 20
table = "Test"
hand = 5
year = 2027
month = 1
day = 2
time = 18:26:06
time_zone = "UTC"
_carried_in = 45
_hero = 1
_high_qualifier = "66"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "best-high"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = "none"
_cap_lifts_heads_up = false
_limping = true
antes = [3, 3, 3, 3, 3, 3]
blinds_or_straddles = [3, 10, 0, 0, 0, 0]
starting_stacks = [61, 200, 2, 200, 9, 2]
actions = ["d dh p1 AcQcJh6h3h", "d dh p2 ??????????", "d dh p3 ??????????", "d dh p4 ??????????", "d dh p5 ??????????", "d dh p6 ??????????", "p4 cbr 20", "p5 cc", "p1 cc", "p2 cc", "p1 sd 3hQcAcJh", "p2 sd ??????????", "p3 sd ????????", "p4 sd ????????", "p5 sd ??????????", "p6 sd ??????????", "d dh p1 KdJc9d4d", "d dh p2 ??????????", "d dh p3 ????????", "d dh p4 ????????", "d dh p5 ??????????", "d dh p6 ??????????", "p1 cc", "p2 cc", "p4 cc", "p1 sd 9d6hJc4d", "p2 sd ????????", "p3 sd ??????????", "p4 sd ??????????", "p5 sd ??????????", "p6 sd ??????????", "d dh p1 AcKs6s4s", "d dh p2 ????????", "d dh p3 ??????????", "d dh p4 ??????????", "d dh p5 ??????????", "d dh p6 ??????????", "p1 cbr 20", "p2 f", "p4 cc", "p1 sd AcKs4s6s", "p3 sd ??????????", "p4 sd ??????????", "p5 sd ????????", "p6 sd ????????", "d dh p1 JcTh8d5d", "d dh p3 ??????????", "d dh p4 ??????????", "d dh p5 ????????", "d dh p6 ????????", "p1 cc", "p4 cc", "p1 sm KdJcTh8d5d", "p3 sm QdTs9s4h2h", "p4 sm 9c8c7h3h3d", "p5 sm TcAhJh5h4d", "p6 sm 2dJs9d5s5c"]
finishing_stacks = [18, 177, 0, 267, 0, 57]
_posted = [6]
');
CREATE TABLE mistakes (
        hand_id INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
        owner TEXT NOT NULL,
        kind TEXT NOT NULL,
        cost REAL NOT NULL,
        decision INTEGER NOT NULL
    );
INSERT INTO "mistakes" VALUES(5,'local','Calling with too little',0.75,1);
CREATE TABLE reviews (
        hand_id INTEGER PRIMARY KEY REFERENCES hands ON DELETE CASCADE,
        owner TEXT NOT NULL
    );
INSERT INTO "reviews" VALUES(1,'local');
INSERT INTO "reviews" VALUES(5,'local');
CREATE INDEX hands_by_time ON hands (owner, played, id, position, net, big_bets);
CREATE INDEX hands_by_position ON hands (owner, position, big_bets, net);
CREATE INDEX hands_by_table ON hands (owner, table_id, played);
CREATE INDEX mistakes_by_hand ON mistakes (hand_id);
CREATE INDEX mistakes_by_kind ON mistakes (owner, kind, cost, hand_id)
    ;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('hands',12);
COMMIT;
PRAGMA user_version = 1;
