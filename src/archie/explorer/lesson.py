"""The newcomer's lesson: the classic errors, each with a hand to play.

The words hold no figure. The grades come from the search, and the tables from `archie.equity`.
"""

import functools
from dataclasses import dataclass

from archie.errors import whole
from archie.explorer.board import Ply
from archie.explorer.ranges import Amount
from archie.game.engine.state import CALL, FOLD
from archie.game.rules import Rules
from archie.stats import Z95
from archie.study.equities import equity

_PRECISION = 0.4


@dataclass(frozen=True)
class Matchup:
    words: str
    hands: tuple[str, ...]
    """As `archie equity` takes them. The figures are the first's."""
    draws: int = 3
    preset: str = "wsop"


@dataclass(frozen=True)
class Chapter:
    title: str
    idea: str
    line: str
    question: str
    trap: Ply
    """The classic error."""
    why: str
    matchups: tuple[Matchup, ...]
    """From the worst equity to the best."""
    moral: str


@dataclass(frozen=True)
class MatchupFigures:
    words: str
    equity: Amount
    scoop: float
    miss: float
    """How often it ends with a hand that qualifies for nothing."""


CHAPTERS = (
    Chapter(
        title="It is not Omaha eight-or-better",
        idea="The pot is split between the best high and the best low, so ace-deuce looks like "
        "gold. But there is no board to share. All five cards of a low must be your own, and the "
        "high needs a pair of nines or better.",
        line="I'm BTN with As2d3cKdQh: UTG raises, HJ raises",
        question="You have ace, deuce, trey on the button, after a raise and a reraise.",
        trap=Ply(CALL),
        why="You are two cards short of a low, and a low wins only half. Those who raise hold "
        "made highs and one-card draws, and are ahead of you both ways.",
        matchups=(
            Matchup("A-2-3 against three sevens", ("A23", "777")),
            Matchup("A-2-3 against a pair of kings", ("A23", "KK")),
            Matchup("A-2-3-4 against a pair of kings", ("A234", "KK")),
        ),
        moral="Three low cards are not a hand to call raises with.",
    ),
    Chapter(
        title="High hands scoop",
        idea="Small trips are trash in Omaha eight-or-better. Here they have already qualified, "
        "and whenever the low draws miss, the high takes the whole pot.",
        line="I'm BTN with 7s7d7cKh2d: CO raises",
        question="You have three sevens on the button, and the cutoff raises.",
        trap=Ply(FOLD),
        why="Trips cannot miss, are ahead of every pair and two pair, and have three draws at a "
        "full house. A low draw has to hit just to get its money back.",
        matchups=(
            Matchup("Three sevens against A-2-3-4", ("777", "A234")),
            Matchup("Three sevens against a pair of aces", ("777", "AA")),
        ),
        moral="Play for the whole pot. Made highs are the backbone of the game.",
    ),
    Chapter(
        title="Low draws are overrated",
        idea="Four cards to a low, with three draws to come, feels like a strong start. Ask what "
        "you win when you get there, and who else is drawing.",
        line="I'm BTN with 8s7d3c2hKs: UTG raises, HJ raises",
        question="You have four cards to an eight-seven, after a raise and a reraise.",
        trap=Ply(CALL),
        why="This draw can make only the worst kind of low, and no straight. When it hits, it wins "
        "half at best, and a better low draw can still beat it. You pay full bets all the way.",
        matchups=(
            Matchup("8-7-3-2 against kings and A-2-3-4", ("8732", "KK", "A234")),
            Matchup("8-7-3-2 against A-2-3-4", ("8732", "A234")),
            Matchup("8-7-3-2 against a pair of nines", ("8732", "99")),
        ),
        moral="A rough low draw plays for half the pot, and often loses that.",
    ),
    Chapter(
        title="Ask about the qualifier",
        idea="Most rooms need a pair of nines for the high, but some need only sixes. Ask before "
        "you sit down, because it decides which pairs are hands at all. This table needs nines.",
        line="I'm BB: BTN raises, BB calls / 3 1 / BB checks, BTN bets, BB calls / 3 1 / checks "
        "around / 3 1, I have 8s8dKc4h2s / BB checks, BTN bets",
        question="You have ended with a pair of eights. The button drew one, and bets.",
        trap=Ply(CALL),
        why="Eights do not qualify here, so they beat nothing. Even if the button is bluffing, a "
        "call only splits the pot. Where sixes play, the same eights take it all from a bluff, and "
        "half from a low.",
        matchups=(
            Matchup(
                "Eights against a last draw to A-2-3-4, nines needed", ("pat:88K42", "A234"), 1
            ),
            Matchup("The same, sixes needed", ("pat:88K42", "A234"), 1, "barge"),
        ),
        moral="Below the qualifier, a pair is no better than ace high.",
    ),
    Chapter(
        title="Break the right eight",
        idea="A made low is hard to throw away. But look at what is under the eight, and at what "
        "the other player is telling you.",
        line="I'm BTN with Ks5d4c3h2s: CO raises, BTN calls / CO draws 1, BTN throws Ks gets 8s / "
        "CO bets, BTN raises, CO raises, BTN calls / CO stands pat",
        question="You have made 8-5-4-3-2. The cutoff drew one, reraised you, and stands pat.",
        trap=Ply(discard=()),
        why="A player who draws one and then reraises usually has a better low, or a hand that "
        "goes both ways. Under your eight is 2-3-4-5: any ace or six makes a straight and a "
        "near-perfect low, and a seven or an eight still makes a low.",
        matchups=(
            Matchup(
                "Standing on 8-5-4-3-2 against a made seven", ("pat:8s5d4c3h2s", "pat:made 7"), 2
            ),
            Matchup("Drawing to 2-3-4-5 against a made seven", ("2345", "pat:made 7"), 2),
        ),
        moral="Break an eight when the draw under it can scoop.",
    ),
    Chapter(
        title="Keep the right eight",
        idea="The opposite error is to break a low only because it is rough. Against a player who "
        "is going high, any low is as good as the best.",
        line="I'm BTN with 8s7d6c2hAs: CO raises, BTN calls / CO draws 3, BTN stands pat / CO "
        "checks, BTN bets, CO calls / CO draws 3",
        question="You have 8-7-6-2-A, and the cutoff has drawn three twice.",
        trap=Ply(discard=("8s",)),
        why="Drawing three means a pair. Your eight has half the pot all but locked up, and a "
        "seven would win no more. Breaking it risks that half for nothing.",
        matchups=(
            Matchup("Drawing to 7-6-2-A against kings", ("762A", "KK"), 2),
            Matchup("Standing on 8-7-6-2-A against kings", ("pat:8s7d6c2hAs", "KK"), 2),
        ),
        moral="Keep an eight when improving it wins nothing more.",
    ),
    Chapter(
        title="Low straight draws are monsters",
        idea="With no ace and no pair, 3-4-5-6 looks like a middling low draw. It is one of the "
        "best starts in the game, because the same five cards play both ways.",
        line="I'm BTN with 3s4d5c6hKs: UTG raises, HJ raises",
        question="You have 3-4-5-6 on the button, after a raise and a reraise.",
        trap=Ply(FOLD),
        why="A deuce or a seven makes a straight and a strong low at once, which beats trips for "
        "the high. An ace or an eight still makes a low. It scoops far more often than a draw that "
        "can only go low.",
        matchups=(
            Matchup("A-2-3-8 against a pair of kings", ("A238", "KK")),
            Matchup("A-2-3-4 against a pair of kings", ("A234", "KK")),
            Matchup("3-4-5-6 against a pair of kings", ("3456", "KK")),
        ),
        moral="The best low draws are those that can win the high too.",
    ),
)


@functools.cache
def figures(chapter: int) -> list[MatchupFigures]:
    """Chapters count from 0."""
    found = []
    for matchup in CHAPTERS[whole("the chapter", chapter, 0, len(CHAPTERS) - 1)].matchups:
        rules = Rules.preset(matchup.preset)
        first = equity(
            *matchup.hands,
            draws=matchup.draws,
            rules=rules,
            precision=_PRECISION,
            seed=1,
            threads=1,
        ).players[0]
        share = Amount(first.equity, Z95 * first.stderr)
        found.append(MatchupFigures(matchup.words, share, first.scoop, first.miss))
    return found
