"""The ways that players say each thing. The first that fits is taken, so order matters."""

from archie.history.one_line.table import SUM
from archie.history.one_line.words import AMOUNT, NUMBER, POSITION, one_of

RERAISE = r"(?:[2-9]|three|four|five)[- ]?bet(?:s|ted)?|[2-9]b|re-?(?:rais|pot)(?:es?|ed|s|ted)?"
IS = r"(?:'?m|'s|'re| am| is| are| was| were)?"
VERB = one_of(
    {
        "win": r"(?:takes?|took|wins?|won|gets?|got|splits?|chops?) (?:the )?(?:high|low|badugi)",
        "scoop": r"(?:scoop(?:s|ed)?|wins?|won)(?: it| the pot)?|t(?:akes?|ook) (?:it down"
        r"|the pot)",
        "check_then": r"(?:(?:check|x)[-/ ]?|check(?:s|ed)? and (?:then )?)"
        r"(?:rais(?:es?|ed)|(?:call|fold)(?:s|ed)?)|x[-/]?[rcf]",
        "to_act": r"to act|to bet|to play|acts",
        "to_draw": r"to draw",
        "stack": rf"(?:stack(?: is| of|:)?|start(?:s|ed)? with|covers|is short with|short with"
        rf"|(?:ha(?:ve|s|d)|with)(?: only| just)?(?= [$€£]| [\d,]+0(?:\b|k)(?<! 10)(?<!,10)"
        rf"| {AMOUNT} ?(?:chips|bbs?|big b\w+s)\b)) {SUM}(?: chips)?(?: left| behind| deep)?",
        "post": r"post(?:s|ed)?",
        "straddle": r"straddle[sd]?(?: pot)?",
        "all_in": r"(?:go(?:es)? |went |moves? |moved |push(?:es|ed)? )?all[- ]?in|shove[sd]?"
        r"|(?:open[- ]|re-?)?(?:jam(?:s|med)?|shove[sd]?)|ai",
        "fold": r"fold(?:s|ed)?|lets? it go|la(?:ys?|id) (?:it )?down|g(?:ives?|ave) up|f",
        "check": r"check(?:s|ed)?|chk|x|k",
        "call": r"(?:cold|over|open|flat|smooth|snap)?[- ]?(?:call|limp)(?:s|ed)?|flat(?:s|ted)?"
        r"|complete[sd]?|defend(?:s|ed)?|peel(?:s|ed)?|c[oa]mes? along|ma[kd]es? the call"
        r"|c(?!-bet)",
        "raise": rf"{RERAISE}|(?:open[- ]|min[- ]?)?raise[sd]?|(?:c-?|value[- ]|min[- ]?)?bets?"
        r"|open(?:s|ed)?|leads?|led|donk(?:s|ed)?|fire[sd]?|bluff(?:s|ed)?|caps?|capped|iso'?s?"
        r"|isolate[sd]?|squeeze[sd]?|pots?|potted|ma[kd]es? it(?: (?:[2-9]|two|three|four"
        r"|five) bets)?"
        r"|c[oa]mes? in for a raise|rr|r|b",
        "pat": r"(?:(?:stands?|stood|stays?|stayed|raps?|rapped|remains?) )?pat(?! \d-?\d)"
        r"|pats|patted|stands?|stood|raps?|rapped|sp|p",
        "draw": r"draws?(?: (?:were|was|are|go|went))?|drew|drawing|takes?|took|taking|go(?:es)?"
        r"|went|d",
        "throw": r"(?:throw(?:s|ing)?|threw)(?: away)?|(?:discard|pitch|toss|dump|ditch)(?:e?s"
        r"|ed|ing)?"
        r"|breaks?|broke|breaking|drops?|dropped",
        "keep": r"keep(?:s|ing)?|kept",
        "miss": r"(?:miss|brick|whiff|blank)(?:e?s|ed|ing)?(?: out)?|no (?:help|improvement)"
        r"|(?:(?:do|does|did)(?:n'?t| not)|fail(?:s|ed)? to) (?:improve|hit|get there)|unimproved",
        "pair": r"pair(?:s|ed|ing)?(?= (?:the|my|his|her)\b)",
        "fill": r"fill(?:s|ed)? up|boat(?:s|ed)? up",
        "hold": r"with|w/?|holds?|holding|held|ha(?:ve|s|d|ving)(?: got)?|(?:gets? |got )?dealt"
        r"|(?:end|finish|w[ao]ke|wind|wound)(?:e?s|ed)?(?: up)? with|look(?:s|ed)? down at|hand is",
        "get": r"gets?|got|getting|catch(?:es|ing)?|caught|receive[sd]?|hits?|hitting|spike[sd]?"
        r"|pick(?:s|ed)? up|pull(?:s|ed)?|finds?|found|it(?:'?s| is| was)(?= an? | the )",
        "make": r"makes?|made|making|improve[sd]? to",
        "show": r"show(?:s|ed)?(?: down)?|table[sd]?|(?:turn|roll|flip)(?:s|ed|ped)? over",
        "muck": r"muck(?:s|ed)?",
    }
)
PLAYER = one_of(
    {
        "hero": rf"i've(?= got)|(?:i|me|hero|you){IS}|my(?= (?:hand|stack|{POSITION})\b)",
        "villain": rf"(?:s?he|him|her|(?:the )?(?:villain|vill?|v)|(?:my |the )?opp(?:onent)?){IS}"
        r"|(?:an?|the|some|this)? ?(?:(?:tight|loose|good|bad|old|aggro|aggressive|passive) )*"
        r"(?:player|guy|lady|reg|regular|pro|fish|nit|kid|maniac)",
        "limper": r"(?:the )?limper",
        "raiser": r"(?:the )?(?:original )?(?:raiser|opener)",
        "blinds": r"(?:both |the )*blinds",
        "seat": rf"(?:the )?(?P<position>{POSITION})(?:'s)?",
    }
)
GROUP = (
    rf"(?:(we|they){IS} ?)?(?:(both|all(?![- ]?in\b)(?: ({NUMBER})(?![- ]bet))?)(?: of (us|them))?"
    r"(?: players)?)|(we|they)(?:'re| are| were)?|every(?:one|body)(?: else)?|(?:the )?(?:rest"
    r"|others)"
)
PLACE = (
    rf"(?:(?:in|on|from|at|as|out of) (?:the |my |his |her )?({POSITION})"
    r"|(otb|utg(?! ?\+)|under the gun))"
)
OBJECT = rf"(?:the |my |his |her )?({POSITION})"
COUNT = r"[0-5]|zero|none|one|two|three|four|five|pat"
ONLY_COUNTS = r"[0-5](?:[ ,/-]+[0-5]\b(?![ ,-]*[6-9tjqa]\b))+(?![ ,-]*[\dtjqka]\b)|\d(?![ ,-])"
LIMPED = (
    rf"(?:an? )?(?:({NUMBER})[- ]?ways? limped|limped(?: pot)?,? ({NUMBER})[- ]?ways?)(?: pot)?"
)
POT = r"(?:(half)|(\d)[/⁄]([1-9])|(\d{1,3}) ?%|(\d(?:\.\d)?) ?x|full)?[- ]?(?:of )?(?:the )?pot"
BREAK = r"\.{2,}|[/|;\n!]|\.(?!\d)|->|→|[,:&+–—-]|and(?: then)?|then|but|who"
ORDINAL = r"first|second|third|last|final|1st|2nd|3rd"
STREET = (
    rf"(?:(after|before|on|for|in|at) )?(?:the )?(?:({ORDINAL}) draw|draw ?#?([123])(?=:)"
    r"|(pre(?:-?draw|-?flop)?|before the draw|flop|turn|river|(?<=on the )end|showdown))"
)
STREETS = {
    "fir": 1,
    "1st": 1,
    "flo": 1,
    "sec": 2,
    "2nd": 2,
    "tur": 2,
    "pre": 0,
    "bef": 0,
    "sho": 4,
}
TALK = (
    r"it (?:goes|went)|first in"
    r"|hey|hi|ok(?:ay)?|so|well|anyway|now|also|just|only|still|again|too|as well|here"
    r"|finally|lol"
    r"|quick (?:one|question|hand)|question|(?:last|the other) (?:night|day|week)|yesterday|today"
    r"|tonight|(?:we(?:'re| are| were) |i'?m |i was )?playing|(?:in )?(?:an? |the |my |our )?"
    r"(?:(?:live|online|home|cash|mixed) )*(?:game|archie|table)|live|online|hand|at(?= [$€£\d])"
    rf"|at (?:the )?(?!{POSITION})(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+)?)(?=[,.;:]| i\b)"
    r"|(?:it's|it is|it was|this is|we're|we are)(?= an? | \d| heads| hu\b| no[- ]limit)"
)
FACING = r"(?:i'?m |i am |i )?(?:facing|against|vs|after|faces?) (?:an? |the )?"
SUFFERED = (
    r"(?:(?:there(?:'s| is| was) )?an? |(?:i )?(?:gets?|got) (?=raised|called|re|\w+[- ]?bet)"
    r"|(?:i'?m|i am|i was) (?=raised|called|reraised))"
)
SOME = (
    rf"(a|{NUMBER}) (?:more |cold[- ])?(?:(limp|call)ers?"
    r"|(?:(?<=[a-z]{2} )|(?<=\d )(?=limp))(limp|call|fold)s?"
    r"|(?:players?|people|guys|others) (limp|call|fold)(?:s|ed)?)"
    r"(?: in front(?: of me)?| ahead(?: of me)?| to me| behind| in(?! the))?"
)
MANNER = (
    r"(?:snap|insta|tank)[- ]|(?:quickly|both|all(?![- ]?in\b)|each|is|are|was|am|were|decides? to)"
)
TAIL = (
    r"it up|it|(?:right )?back(?! to)|behind|out|first in|in|(?:(?:in)?to )?(?:me|him)|each|cards?"
    r"|(?:my|his|her|the) (?:option|bet|raise|3-?bet|open)|more|for value|as a bluff|again"
)
ASKING = (
    r"(?:what|how|should|shall|do|can|could|would|is|was|any|thoughts|now what)(?:'s)?"
    r"|(?:check|x)[-/ ]?(?:raise|call|fold)|(?:cold|re|value|[345]|three|four)[- ]?(?:call"
    r"|raise|bet)"
    r"|fold|check|call|raise|bet|open|limp|flat|defend|complete|cap|lead|bluff|snow|slow[- ]?play"
    r"|shove|jam|draw|take|keep|throw|discard|break|stand|stay|pat|play|i|hero|you|your|my"
    r"|best|easy"
    r"|good|right|ok"
)
IN_A_QUESTION = (
    rf"{ASKING}|now|next|many|much|cards?|to|it|this|that|here|the|an?(?= [a-z]{{3}})|right"
    r"|good|line"
    r"|move|think|advice|with|or|just|still|again|behind|back|down|spot|worth|in this"
    r"|all[- ]?in|[,?]"
)
