"""The grammar of a line. It gives a clause for each thing that is said, and plays none of them.

line      = { setting | street | talk | event | [players] predicate | break } [question]
players   = player { ("," | "and") player } | "both" | "everyone" | "the blinds" ...
player    = position | ("I" | "he") [place]
predicate = bet [size] {tail} | draw [counts | cards] {tail} | (holds | gets | shows) cards ...
tail      = place | "with" cards | "against" event | street
event     = "folds to" player | "two limpers" | "a raise from" player | "checks around" ...
"""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from archie.cards.spelling import PLURALS
from archie.errors import ArchieError
from archie.history.claims import FORGOTTEN, read_claim
from archie.history.one_line.card_words import take_cards
from archie.history.one_line.cards import Told
from archie.history.one_line.phrases import (
    ASKING,
    BREAK,
    COUNT,
    FACING,
    GROUP,
    IN_A_QUESTION,
    LIMPED,
    MANNER,
    OBJECT,
    ONLY_COUNTS,
    PLACE,
    PLAYER,
    POT,
    RERAISE,
    SOME,
    STREET,
    STREETS,
    SUFFERED,
    TAIL,
    TALK,
    VERB,
)
from archie.history.one_line.table import BEFORE_THE_BETTING, SETTING
from archie.history.one_line.words import (
    AMOUNT,
    NUMBER,
    POSITION,
    LineError,
    Scanner,
    amount_in,
    number_in,
    position_in,
)

BETS = ("fold", "check", "call", "raise", "all_in")
DRAWS = ("draw", "throw", "keep")


class Who(NamedTuple):
    """`kind` is a key of `PLAYER`, or "all", "we", "they", "some" or "nobody"."""

    kind: str
    position: str = ""
    many: int = 0
    word: str = ""


HERO = Who("hero", word="I")


class Size(NamedTuple):
    unit: str
    """"to", "by", "more", "bb", "x", "pot" or "all"."""
    number: Decimal = Decimal(1)
    by: Decimal | None = None


@dataclass(slots=True)
class Clause:
    verb: str
    start: int
    end: int
    who: tuple[Who, ...] = ()
    """Nobody stands for whoever is next."""
    word: str = ""
    """The verb as it was typed, in lower case."""
    maybe: tuple[Who, ...] = ()
    """Who may have gone on, as in "I draw one, bet"."""
    target: str = ""
    """The position in "I raise the button": the raiser's own, or else the one raised."""
    size: Size | None = None
    told: Told | None = None
    counts: list[int] = field(default_factory=list)
    is_faced: bool = False
    """As in "I fold to a raise": the line may have told of it already."""
    setting: re.Match[str] | None = None


def parse(line: str) -> tuple[list[Clause], LineError | None]:
    """The clauses, as far as the first words that the grammar cannot take."""
    parser = _Parser(line)
    try:
        parser.line()
    except ArchieError as error:
        words, start = parser.words, parser.start
        end = words.place + len(words.word)
        refusal = LineError(error, start, end, min(words.place, end))
        return [clause for clause in parser.clauses if clause.start < start], refusal
    return parser.clauses, None


class _Parser:
    def __init__(self, line: str) -> None:
        asked = re.search(r"(?i)(?<![cdhs?])\?[?! ]*$|(?<=[a-z]{3})\?[?! ]*$|(?<!\?)\?[! ]*$", line)
        self.words = Scanner(line[: asked.start()] if asked else line)
        self.is_asked = bool(asked)
        self.clauses: list[Clause] = []
        self.start = 0
        self.who: tuple[Who, ...] = ()
        self.is_fresh = self.is_idle = self.has_bet = self.has_drawn = False
        """Whether `who` has yet to move, and whether nothing at all is said of them."""
        self.link = "."
        """What joins the next predicate to the last: "", "and", "," or "."."""

    def line(self) -> None:
        words = self.words
        while not words.is_done:
            self.start = self.start if self.is_idle else words.place
            if self._break() or self._street():
                continue
            if self._question():
                return
            is_read = self._event() or self._setting() or self._players() or self._predicate()
            if not (is_read or words.take(TALK) or (self.who and words.take(MANNER))):
                raise ArchieError(f"{words.word[:40]!r} is not a position, a move or a card")
        self._require_a_verb()
        if self.is_asked and self.clauses and self.clauses[-1].verb in BETS + DRAWS:
            self.start = self.clauses[-1].start
            raise ArchieError("leave out the question mark if this was played, or else the move")

    def _say(self, verb: str, who: tuple[Who, ...] = (), **details: Any) -> Clause:
        self.clauses.append(Clause(verb, self.start, self.words.end, who, **details))
        self.has_bet |= verb in BETS
        self.has_drawn |= verb in DRAWS
        self.is_idle = False
        return self.clauses[-1]

    def _require_a_verb(self) -> None:
        if self.is_idle:
            name = self.who[-1].word
            raise ArchieError("say what you do" if name == "I" else f"say what {name} does")

    def _break(self) -> bool:
        if not (found := self.words.sees(BREAK)):
            return False
        mark = found[0].lower()
        if mark != "who" and not (self.is_idle and mark in (":", "then")):
            self._require_a_verb()
            if mark[0].isalpha() or mark in "&+":
                self.link = "." if self.link == "." else "and"
            elif mark in (",", ":", "-", "–", "—", "->", "→") or mark.startswith(".."):
                self.link = "." if self.link == "." else ","
            else:
                self.link = "."
        self.words.go_to(found.end())
        if mark in ("/", "|", ";", ".", "\n", "!"):
            self._say("break", word=mark)
        return True

    def _street(self) -> bool:
        found = self.words.sees(STREET)
        if not found or (found[3] and self.is_idle):
            return False
        self.words.go_to(found.end())
        number = int(found[3] or STREETS.get((found[2] or found[4]).lower()[:3], 3))
        is_before = (found[1] or "").lower() == "before" and bool(found[2])
        is_idle, word = self.is_idle, "before" * is_before or "draw" * (not found[4])
        self._say("street", counts=[number - is_before], word=word)
        self.is_idle = is_idle
        return True

    def _setting(self) -> bool:
        found = None if self.is_idle and self.words.sees(VERB) else self.words.sees(SETTING)
        if not found or (self.has_bet and found.lastgroup in BEFORE_THE_BETTING):
            return False
        self._require_a_verb()
        self.words.go_to(found.end())
        self._say("set", setting=found)
        return True

    def _question(self) -> bool:
        """A question makes no move, but may give the seat and the cards."""
        words, before, said = self.words, self.words.end, len(self.clauses)
        if self.is_idle or not (first := words.sees(ASKING)):
            return False
        rest = words.text[words.place :]
        is_choice = re.search(r"(?i)\bor\b", rest)
        is_plain = re.match("(?i)what|how|should|thoughts|now what", first[0])
        if not (self.is_asked or is_choice or is_plain) or ("," in rest and not is_choice):
            return False
        has_cards = any(clause.told for clause in self.clauses)
        while not words.is_done:
            if place := words.take(PLACE):
                self._say("seat", (HERO._replace(position=position_in(place[1] or place[2])),))
            elif words.take(IN_A_QUESTION) or words.take(
                rf"(?<=to ){AMOUNT}|[1-5]|one|two|three|\.$"
            ):
                pass
            elif told := take_cards(words, "thrown"):
                if len(told.cards) == 5 or not has_cards:
                    self._say("hold", (HERO,), told=told)
            else:
                del self.clauses[said:]
                words.go_to(before)
                return False
        self._say("question")
        return True

    def _event(self) -> bool:
        """What happens with nobody as its subject."""
        words = self.words
        if self.is_idle and self.who[0].kind != "hero":
            return False
        it = r"(?:(?:it(?:'?s| is| was| gets| got)?|action|everyone|everybody|all|they all) )?"
        if words.take(rf"{it}(?:gets |got |goes )?check(?:s|ed)? (?:a?round|through|thru)(?! to)"):
            self._say("check", (Who("we"),), word="around")
        elif words.take(r"(?:gets? |got )?no callers|(?:nobody|no one) call(?:s|ed)"):
            self._say("fold", (Who("all"),), word="fold")
        elif not self.is_idle and self._passing(it):
            return True
        elif self._some(
            r"(?:(?:there(?:'s| are| is| were| was)|after|behind|with|gets?|got|only) )*"
        ):
            pass
        elif found := words.take(LIMPED):
            self._say("limped", counts=[number_in(found[1] or found[2])])
            self.has_bet = True
        elif self.has_bet and (
            found := words.take(
                rf"(?:we're |we are )?(?:({NUMBER})[- ]?ways?(?: pot)?|heads[- ]up)"
            )
        ):
            self._say("left", counts=[number_in(found[1] or "2")])
        elif found := words.take(rf"({POSITION}) (?:vs?\.?|versus) ({POSITION})"):
            self._say("only", tuple(Who("seat", position_in(name)) for name in found.groups()))
        elif (
            self.clauses
            and self.clauses[-1].verb in BETS + DRAWS
            and words.take("so (?:do|does|did)")
        ):
            last, who = self.clauses[-1], self._list(is_object=True)
            self._say(last.verb, who, word=last.word, counts=last.counts)
        elif found := words.take(r"my (draw|turn|action|move)"):
            self._say("to_draw" if found[1].lower() == "draw" else "to_act", (HERO,))
        elif not (self._bet_as_a_noun(FACING) or self._bet_as_a_noun(SUFFERED)):
            return False
        self.who, self.is_fresh, self.link = (), False, ""
        return True

    def _passing(self, it: str) -> bool:
        """ "Folds to me", "limped around to the big blind" or "action on the button"."""
        words, before = self.words, self.words.end
        found = words.take(
            rf"{it}(?:(fold|check|limp)(?:s|ed)?(?: a?round| through)?|back|over) to"
            r"|(?:the )?action(?:'s| is)? (?:on|to)"
        )
        if not found or not (player := self._player(is_object=True)):
            words.go_to(before)
            return False
        self._say("pass", (player,), word=(found[1] or "").lower())
        self.who, self.is_fresh, self.link = (player,), True, ""
        return True

    def _some(self, lead: str) -> bool:
        """ "Two limpers", or with their names, "two callers, CO and BB"."""
        words = self.words
        if not (found := words.take(lead + SOME)):
            return False
        before, count = words.end, number_in(found[1])
        words.take("[,:]")
        who = self._list()
        if not (who and len(who) == count and who[0].kind == "seat" and words.sees(r"[,./;|]|$")):
            words.go_to(before)
            who = (Who("some", many=count),)
        word = (found[2] or found[3] or found[4]).lower()
        self._say("fold" if word == "fold" else "call", who, word=word)
        return True

    def _bet_as_a_noun(self, lead: str) -> bool:
        """ "A raise from the button", "a cutoff open" or "got called by the blinds"."""
        words = self.words
        bet = rf"raised?|open|bet|{RERAISE}|limp|call(?:ed)?|check|fold"
        if not (found := words.take(rf"{lead}(?:({POSITION})(?:'s)? )?({bet})")):
            return False
        who: tuple[Who, ...] = (Who("seat", position_in(found[1])),) if found[1] else ()
        if not who and words.take(r"(?:from|by|in|on)(?= )"):
            who = self._list(is_object=True)
            if not who:
                raise ArchieError("say whose bet it is, as in 'a raise from the button'")
        word = found[2].lower()
        verb = next((v for v in BETS if word.startswith(v)), "call" if word == "limp" else "raise")
        size = self._size() if verb == "raise" else None
        is_faced = lead is not SUFFERED
        self._say(verb, who or (Who("some", many=1),), word=word, size=size, is_faced=is_faced)
        return True

    def _players(self) -> bool:
        words = self.words
        if self.is_idle:
            return False
        if group := words.take(GROUP):
            kind = (group[1] or group[5] or ("we" if group[4] == "us" else "all")).lower()
            count = 2 if (group[2] or "").lower() == "both" else number_in(group[3] or "0")
            who: tuple[Who, ...] = (Who(kind, many=count, word=group[0]),)
            if words.sees(r"blinds"):
                words.go_to(group.start())
                who = self._list()
        elif nobody := words.take(r"nobody|no one"):
            who = (Who("nobody", word=nobody[0]),)
        elif not words.sees(r"otb") and (who := self._list()):
            pass
        elif place := words.take(PLACE):
            # "On the button with A234K", or "A234K on the button".
            is_theirs = self.is_fresh and self.link == "" and len(self.who) == 1
            player = self.who[0] if is_theirs and self.who[0].kind != "seat" else HERO
            who = (player._replace(position=position_in(place[1] or place[2])),)
        else:
            return False
        self.who, self.is_fresh, self.is_idle, self.link = who, True, True, ""
        if len(who) == 1 and who[0].kind != "seat" and who[0].position:
            self._say("seat", who)
        return True

    def _list(self, is_object: bool = False) -> tuple[Who, ...]:
        words, who = self.words, list[Who]()
        before = words.end
        while player := self._player():
            is_placed = player.kind != "seat" and player.position
            if who and (is_placed or (is_object and words.sees(VERB))):
                break
            who.append(player)
            before = words.end
            if is_placed or not words.take(r",? ?and|[,&+]"):
                break
        words.go_to(before)
        return tuple(who)

    def _player(self, is_object: bool = False) -> Who | None:
        words = self.words
        if not (found := words.take(PLAYER)):
            return None
        kind, position = found.lastgroup or "", found["position"]
        if position:
            kind = "hero" if words.take(r"(?<=\()(?:me|hero)|= ?(?:me|hero)|here|is me") else kind
        elif kind in ("hero", "villain"):
            is_bare = not is_object or found[0].lower() == "my"
            place = words.take(rf"(?:sitting |seated |sits? |first in )?{PLACE}")
            place = place or ((is_bare and words.take(rf"(?:[:=] ?)?{OBJECT}()")) or None)
            position = place and (place[1] or place[2])
            position = position or ("next" if words.take("next(?: to act| up)?") else "")
        return Who(kind, position_in(position or ""), word="I" if kind == "hero" else found[0])

    def _predicate(self) -> bool:
        words = self.words
        if not words.sees(VERB) or (
            words.sees(r"k \w|kk\w*|pat \w+ (?:low|straight)") and not self.has_bet
        ):
            return self._bare()
        found = words.take(VERB)
        assert found is not None
        verb, word = found.lastgroup or "", found[0].lower()
        if verb in BETS or verb in ("check_then", "muck"):
            self._bet(verb, word)
        elif verb in ("draw", "pat"):
            self._draw(word, [0] if verb == "pat" else [])
        elif verb in ("throw", "keep"):
            self._discard(verb, word)
        elif verb in ("hold", "get", "make", "miss", "pair", "fill"):
            self._holding(verb, word)
        elif verb == "show":
            self._show()
        else:
            is_move = verb not in ("stack", "post", "straddle")
            who = self._doer(word, is_move)[0]
            self._say(verb, self._tail(who) if verb == "post" else who, word=word)
        self.link = ""
        return True

    def _doer(self, word: str, is_move: bool = True) -> tuple[tuple[Who, ...], tuple[Who, ...]]:
        """Whom a verb is about, and if that is not said, whom it may be about."""
        who, link, is_fresh = self.who, self.link, self.is_fresh
        is_third = bool(re.match(r"\w+(?<!s)s\b", word))
        if len(who) > 1 and is_third and self.is_idle:
            raise ArchieError(f"'{word}' is said of one player, but {len(who)} are named")
        self.is_fresh &= not is_move
        if link == "and" or (link == "" and (is_fresh or not is_move)):
            return who, ()
        is_mine = bool(who) and who[0].kind == "hero"
        agrees = link != "." and (
            is_third != is_mine or word.endswith(("ed", "ing", "drew", "took"))
        )
        if not is_move:
            return who if agrees and is_third else (), ()
        self.who = ()
        if len(word) < 3 or not (agrees or is_fresh or not self.has_bet):
            return (), ()
        return (), who or (HERO,)

    def _bare(self) -> bool:
        """Cards, counts or a run of letters such as "xbc" or "r60", with no verb before them."""
        words, before = self.words, self.words.end
        if run := words.take(rf"(?!(?:kc?)+\b)[xkbrcf]{{2,}}|([brc])({AMOUNT})|d([0-5])"):
            who = self._doer("")[0]
            if run[3]:
                self._say("draw", who, counts=[int(run[3])])
            for letter in "" if run[3] else (run[1] or run[0]).lower():
                verb = {"f": "fold", "c": "call", "x": "check", "k": "check"}.get(letter, "raise")
                self._say(
                    verb, who, word=letter, size=(run[2] and Size("to", amount_in(run[2]))) or None
                )
                who = ()
            self.link = ""
            return True
        if self.has_bet and words.sees(r"[6-9](?![ ,-]*[6-9tjqka]\b)"):
            raise ArchieError("a player draws five cards at most")
        starts_as_count = words.sees(COUNT)
        if not words.sees(ONLY_COUNTS) and (told := take_cards(words, "held")):
            size, is_one_word = len(told.cards), " " not in words.text[before + 1 : words.end]
            is_hand = told.made or size > 3 or (is_one_word and size > 1)
            if size == 5 or (is_hand and not self.has_drawn and not (starts_as_count and size)):
                self._say("hold", self._doer("", is_move=False)[0], told=told, word="with")
                self.link = ""
                return True
        words.go_to(before)
        if starts_as_count:
            self._draw("", [])
            self.link = ""
        return bool(starts_as_count)

    def _bet(self, verb: str, word: str) -> None:
        words, target, size = self.words, "", None
        who, maybe = self._doer(word)
        words.take("it up|it|out|back(?! to)")
        if (len(who) == 1 and who[0].kind in ("hero", "villain")) or (not who and "ed" in word):
            found = words.sees(OBJECT)
            # In "I raise BB calls", the position starts the next clause.
            if found and not self._starts_a_move(found.end()):
                words.take(OBJECT)
                target = position_in(found[1])
                is_own = re.match("(?i)my|his|her|otb", found[0]) or word.startswith(
                    ("open", "def")
                )
                if is_own or not who:
                    who, target = ((who or (HERO,))[0]._replace(position=target),), ""
        is_sized = verb in ("raise", "all_in", "check_then") or (verb == "call" and len(word) > 1)
        # "I open 2347K" gives the hand, but "bets 23456" gives an amount.
        digits = "[2-9]" if re.match("open|limp|fold|def|muck", word) else "[tjqka]"
        if (
            words.sees(rf"(?=\w*{digits})(?:(?:10|[2-9tjqka])[cdhs]?){{5}}|([tjqka])\1+")
            and len(word) > 2
        ):
            self._say("hold", who or (HERO,), told=take_cards(words, "held"), word="with")
            who = who or (HERO,)
        elif is_sized:
            size = self._size()
        who = self._tail(who)
        size = size or (
            self._size() if is_sized and words.sees(f"(?:to|for) {AMOUNT}\\w*") else None
        )
        self._say(verb, self._tail(who), word=word, maybe=maybe, target=target, size=size)

    def _size(self) -> Size | None:
        words = self.words
        if words.sees(r"[0-5][ /-](?:[0-5]|pat)(?![\d/ ]*(?:of )?(?:the )?pot)"):
            return None
        if found := words.take(POT + "(?![- ]?limit)"):
            half, above, below, percent, times = found.groups()
            part = Decimal(above or percent or times or 1) / int(below or (100 if percent else 1))
            return Size("pot", part / 2 if half else part)
        size = None
        if found := words.take(
            rf"(?:({AMOUNT}) to |(to|for|by|of) )?({AMOUNT})(x|bbs?| big blinds)?"
        ):
            unit = (found[4] or "by" * (found[2] == "by") or "to").lower()
            if unit == "to" and (blinds := words.sees("bbs?")):
                after = Scanner(words.text[blinds.end() :]).sees(rf"{VERB}|and|\d")
                unit = "bb" if not after and words.take("bbs?") else unit
            by = amount_in(found[1]) if found[1] else None
            size = Size(unit if unit in ("x", "by", "to") else "bb", amount_in(found[3]), by)
            words.take("chips|dollars")
            size = size._replace(unit="more") if size.unit == "to" and words.take("more") else size
        if words.take(r"(?:and is )?all[- ]?in"):
            return size or Size("all")
        return size

    def _placed(self, who: tuple[Who, ...]) -> tuple[Who, ...]:
        """`who`, if their position follows. In "I raise UTG calls", it starts the next clause."""
        words = self.words
        if len(who) > 1 or not (place := words.sees(PLACE)):
            return ()
        position = position_in(place[1] or place[2])
        is_other = who[0].kind == "seat" and who[0].position not in ("", position)
        if is_other or (place[2] and self._starts_a_move(place.end())):
            return ()
        words.take(PLACE)
        self.who = (who[0]._replace(position=position),)
        return self.who

    def _starts_a_move(self, place: int) -> bool:
        verb = Scanner(self.words.text[place:]).sees(VERB)
        return verb is not None and verb.lastgroup != "hold"

    def _tail(self, who: tuple[Who, ...]) -> tuple[Who, ...]:
        """Whatever may follow a verb. What it tells of came before that verb."""
        words = self.words
        while True:
            if placed := self._placed(who or (Who("seat"),)):
                who = placed
            elif (verb := words.sees(VERB)) and verb.lastgroup == "stack":
                return who
            elif words.take(r"with|w/?|holding"):
                self._say("hold", who, told=self._cards("held"), word="with")
            elif not (
                self._street()
                or self._bet_as_a_noun(rf"(?:{FACING}|to (?:an? |the )|an? )")
                or self._some("(?:after|behind|over) ")
                or words.take(TAIL)
            ):
                return who

    def _draw(self, word: str, counts: list[int]) -> None:
        words = self.words
        words.take("[:=]" if word.startswith("draw") else "(?!)")
        is_list = not counts and words.sees(rf"(?:{COUNT})(?:[ ,/-]+(?:{COUNT}))+")
        who, maybe = self._doer(word if not is_list else "")
        if not counts and (found := words.take(rf"({COUNT})(?: cards?)?")):
            counts = [number_in(found[1])]
        while counts and len(who) == 1 and who[0].kind not in ("we", "all", "they"):
            if not (found := words.take(rf"(?<! )[-/]({COUNT})")):
                break
            counts.append(number_in(found[1]))
        if counts == [0] and words.take(r"all the way|throughout|the whole way"):
            counts *= 3
        if not counts and words.sees(r"[6-9]"):
            raise ArchieError("a player draws five cards at most")
        told, is_apart = None, re.search(r"[(\[]", words.text[words.end : words.place])
        if not counts and words.sees(r"an? (?!card)\w+"):
            self._say("get", who or maybe, told=self._cards("caught"))
        elif words.take(r"a card"):
            counts = [1]
        elif word and words.take(r"to(?! act| draw| me)|at"):
            self._say("keep", who or maybe, told=self._cards("thrown"))
        elif is_apart or not counts or words.sees(r"(?:(?:10|\w)[cdhs])+") or words.take(":"):
            told = take_cards(words, "thrown")
        who = self._tail(who)
        if counts or told or not word.startswith("draws") or who:
            self._say("draw", who, word=word, maybe=maybe, counts=counts, told=told)

    def _discard(self, verb: str, word: str) -> None:
        words = self.words
        who = self._doer(word, is_move=False)[0]
        self.is_fresh = False
        count = words.sees(
            rf"({COUNT})( cards?)?(?![ ,-]*(?:and )?(?:[2-9tjqka]|10|{'|'.join(PLURALS)})\b)"
        )
        if count and words.take(rf"(?:{COUNT})(?: cards?)?"):
            number = number_in(count[1])
            # A lone digit may be a card.
            is_card = count[0] in tuple("2345")
            told = take_cards(Scanner(count[0]), "thrown") if is_card else None
            self._say(verb, who, counts=[number if verb == "throw" else 5 - number], told=told)
        elif word.startswith("br") and (
            words.take("it") or not words.sees(r"(?:the|my|off) \w+|\w{1,2}")
        ):
            self._say("draw", who, word=word)
        else:
            words.take("off")
            self._say(verb, who, told=self._cards("thrown"))

    def _holding(self, verb: str, word: str) -> None:
        words = self.words
        who = self._doer(word, is_move=False)[0]
        if verb == "hold" and (seat := words.take(OBJECT)):
            self.who = who = ((who or (HERO,))[0]._replace(position=position_in(seat[1])),)
            self._say("seat", who)
            return
        if verb == "miss":
            told = self._cards("caught") if words.take("with") else Told()
        elif verb == "fill":
            house = take_cards(Scanner("full house"), "made") or Told()
            told = house._replace(cards=self._cards("caught").cards if words.take("with") else ())
        elif verb == "get" and words.take(r"nothing|no help"):
            told = Told()
        else:
            told = self._cards({"hold": "held", "make": "made"}.get(verb, "caught"))
        is_whole = verb == "hold" or (len(told.cards) == 5 and verb == "make")
        if not (who and who[0].position):
            who = self._placed(who or (HERO,)) or who
        self.who = who or self.who * (self.link == "")
        self.who = self.who or (HERO,) * bool(self.link)
        self._say(
            "hold" if is_whole else "get", who, told=told, word=verb if verb == "pair" else word
        )

    def _show(self) -> None:
        """As a showdown is told anywhere else, and with no card made up."""
        words, who = self.words, self._doer("")[0]
        words.take("my|his|her")
        written = words.sees(r"(?:(?:10|\w)[cdhs]|\?\?){5}")
        told = take_cards(Scanner(written[0]), "thrown") if written else None
        words.go_to(written.end() if written else words.end)
        start, before = words.place, words.end
        phrase = words.sees(rf"(?:(?!(?:{PLAYER})\b)[\w']+(?:, | |-)?){{1,14}}")
        ends = [found.end() for found in re.finditer(r"[\w']+", phrase[0] if phrase else "")]
        told = told or take_cards(words, "thrown")
        for end in (
            reversed(ends) if not told or len(told.cards) < 5 or "?" in (written or [""])[0] else ()
        ):
            claim = words.text[start : start + end]
            if start + end >= words.end and (read_claim(claim) or claim == FORGOTTEN):
                words.go_to(start + end)
                self._say("show", who, word=claim, told=told if written else None)
                return
        if told and len(told.cards) < 5 and (told.made or any(c.suit is None for c in told.cards)):
            words.go_to(before)
            raise ArchieError("say what is shown as five cards, or in words such as 'trip kings'")
        self._say("show", who, told=told)

    def _cards(self, role: str) -> Told:
        self.words.take(":")
        if told := take_cards(self.words, role):
            return told
        raise ArchieError("expected cards, such as Ks 7d or K7, or a hand such as 'kings up'")
