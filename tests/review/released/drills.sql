-- drills.sqlite3 as Archie 0.2.0 wrote it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE drills (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        preset TEXT,
        phh TEXT,
        hand_id INTEGER,
        decision INTEGER,
        attempts INTEGER NOT NULL DEFAULT 0,
        streak INTEGER NOT NULL DEFAULT 0,
        due_time REAL DEFAULT 0,
        due_answer INTEGER,
        UNIQUE (hand_id, decision)
    );
INSERT INTO "drills" VALUES(1,'mine',NULL,NULL,1,9,1,0,1000000600.0,4);
INSERT INTO "drills" VALUES(2,'mine',NULL,NULL,2,0,0,0,0.0,NULL);
INSERT INTO "drills" VALUES(3,'call','wsop','variant = "FArchie"
ante_trimming_status = true
antes = [0, 0, 0, 0, 0, 0]
blinds_or_straddles = [5, 10, 0, 0, 0, 0]
small_bet = 10
big_bet = 20
starting_stacks = [1000, 1000, 1000, 1000, 1000, 1000]
actions = [
    "d dh p1 ??????????",
    "d dh p2 ??????????",
    "d dh p3 ??????????",
    "d dh p4 ??????????",
    "d dh p5 ??????????",
    "d dh p6 KcJhJd7d7c",
    "p3 f",
    "p4 f",
    "p5 cbr 20",
    "p6 cbr 30",
    "p1 f",
    "p2 cbr 40",
    "p5 cc",
    "p6 cc",
    "p2 sd ????",
    "p5 sd ????",
    "p6 sd Kc",
    "d dh p2 ????",
    "d dh p5 ????",
    "d dh p6 8s",
    "p2 cc",
    "p5 cc",
    "p6 cbr 10",
    "p2 cc",
    "p5 cc",
    "p2 sd ????",
    "p5 sd ????",
    "p6 sd 8s",
    "d dh p2 ????",
    "d dh p5 ????",
    "d dh p6 Th",
    "p2 cbr 20",
    "p5 cc",
    "p6 cc",
    "p2 sd",
    "p5 sd ??",
    "p6 sd Th",
    "d dh p5 ??",
    "d dh p6 Ac",
    "p2 cbr 20",
    "p5 cc",
]
players = ["Birch", "Clover", "Dune", "Ember", "Flint", "You"]
_hero = 6
_high_qualifier = "99"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "split"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
',NULL,NULL,1,0,1000000600.0,5);
INSERT INTO "drills" VALUES(4,'showdown','wsop','variant = "FArchie"
ante_trimming_status = true
antes = [0, 0]
blinds_or_straddles = [5, 10]
small_bet = 10
big_bet = 20
starting_stacks = [1000, 1000]
actions = [
    "d dh p1 ??????????",
    "d dh p2 ??????????",
    "p2 cc",
    "p1 cc",
    "p1 sd ??????",
    "p2 sd ????",
    "d dh p1 ??????",
    "d dh p2 ????",
    "p1 cc",
    "p2 cc",
    "p1 sd ??",
    "p2 sd ??????",
    "d dh p1 ??",
    "d dh p2 ??????",
    "p1 cc",
    "p2 cc",
    "p1 sd",
    "p2 sd ????????",
    "d dh p2 ????????",
    "p1 cc",
    "p2 cc",
    "p1 sm 5sAs8h4c6h",
    "p2 sm TdKsTc9h8c",
]
players = ["Birch", "Clover"]
_high_qualifier = "99"
_low_qualifier = "8"
_badugi_qualifier = "off"
_nobody_qualifies = "split"
_odd_chip = "high"
_betting = "fixed-limit"
_cap = 5
_cap_lifts_heads_up = true
_limping = true
',NULL,NULL,1,0,1000000600.0,6);
INSERT INTO "drills" VALUES(5,'pat','wsop','variant = "FArchie"
ante_trimming_status = true
antes = [0, 0, 0, 0, 0, 0]
blinds_or_straddles = [5, 10, 0, 0, 0, 0]
small_bet = 10
big_bet = 20
starting_stacks = [1000, 1000, 1000, 1000, 1000, 1000]
actions = [
    "d dh p1 As8d5h4h3c",
    "d dh p2 ??????????",
    "d dh p3 ??????????",
    "d dh p4 ??????????",
    "d dh p5 ??????????",
    "d dh p6 ??????????",
    "p3 f",
    "p4 f",
    "p5 cbr 20",
    "p6 f",
    "p1 cbr 30",
    "p2 cc",
    "p5 cbr 40",
    "p1 cbr 50",
    "p2 cc",
    "p5 cc",
]
players = ["You", "Clover", "Dune", "Ember", "Flint", "Heath"]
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
',NULL,NULL,0,0,0.0,NULL);
CREATE TABLE scores (kind TEXT PRIMARY KEY, answers INTEGER NOT NULL, correct INTEGER NOT NULL);
INSERT INTO "scores" VALUES('mine',1,0);
INSERT INTO "scores" VALUES('call',1,0);
INSERT INTO "scores" VALUES('showdown',1,0);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('drills',5);
COMMIT;
