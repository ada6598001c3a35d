"""The function words and verb classes by which `roles` and `claims` read a parse."""

import re

PREPOSITION_ROLES = {
    preposition: role
    for role, prepositions in {
        "A2": "to into onto for as about of",
        "AM-MNR": "from with without by via through using like",
        "AM-LOC": "in on at under inside within over near between across",
        "AM-TMP": "after before since until during upon",
        "AM-CAU": "because due",
    }.items()
    for preposition in prepositions.split()
}
CLAUSE_ROLES = {"because": "AM-CAU", "to": "AM-PRP", "so": "AM-PRP"}
CLAUSE_ROLES |= dict.fromkeys(["when", "while", "after", "before", "until", "once", "since"], "AM-TMP")
_TIME_WORDS = "now then again always still already anymore often sometimes today yesterday recently soon"
TIME_ADVERBS = frozenset(_TIME_WORDS.split())

# Things happen to the subject of these verbs, so that subject is A1 and not A0.
_HAPPEN = """be become seem appear disappear vanish happen occur exist remain stay come arrive fall rise die
expire last cost consist belong depend emerge arise range lie sit stand sound tend"""
# With these it is so when they have no object: "the app opens", but "I open the app".
_HAPPEN_ALONE = """open close start begin stop end continue change move turn break crash freeze hang drop grow
increase decrease improve load charge drain connect disconnect restart update sync show get go look spread"""
UNDERGOING = frozenset(_HAPPEN.split())
UNDERGOING_ALONE = frozenset(_HAPPEN_ALONE.split())
# "Tell them to wait": the object is the one addressed, and the clause is the matter.
ADDRESSING = frozenset(["tell", "ask", "advise", "inform", "remind", "teach", "warn"])


DESTINATIONS = ("to", "into", "onto")
CONTRASTS = frozenset(["but", "although", "though", "yet", "however"])
FAILING = frozenset(["unable", "fail", "refuse", "stop", "impossible"])
EMPTY_VERBS = frozenset(["be", "have", "do", "get", "go", "come", "make", "take", "give", "know", "try"])
PARTICLES = {"on": "off", "off": "on", "in": "out", "out": "in", "up": "down", "down": "up"}
WORKS = re.compile(  # "sending works, receiving does not"
    r"\b(?P<action>\w{3,}ing)(?: \w+)?? (?:(?P<fails>(?:does|is) ?n[o']t|fails|is broken)|works|is (?:fine|ok))\b"
)
# The parser often takes these particles for prepositions.
SWITCH = re.compile(r"^(?:how (?:to|\w+ i) )?(turn|switch) (on|off)\b")

SOURCE = "from"
NO, BUT = "no", "but"
WRITER = ("i", "we")
THIRD_PERSON = "s"  # the verb's ending

# For `word_order`. Each word puts what is before it and what is after it into a relation, in that order or reversed.
RELATIONS = {
    **dict.fromkeys(["to", "into", "onto", "->", "→"], (">", False)),
    **dict.fromkeys(["from", "instead"], (">", True)),
    "before": ("<", False),
    "after": ("<", True),
    **dict.fromkeys(["as", "than", "over", "on"], ("~", False)),
}
# Without one of these, "A from B" only says where A is, as in "mail from Gmail is slow".
MOVING = re.compile(
    r"\b(?:add|bring|chang|conver|cop[yi]|creat|export|forward|get|import|load|mak|migrat|mov|pay|restor|send|switch|sync"
    r"|transfer|translat)"
)
REPLACING, REPLACED_BY = (
    re.compile(r"\b(?:replac|swap|exchang|trad|overwrit)\w+\b"),
    frozenset(["with", "by", "for"]),
)
MUTUAL = re.compile(r"\b(?:connect|pair|link|compar|similar|same|relat)\w*\b")  # "A to B" is then "B to A"
PHRASE_BREAKS = frozenset(
    ["and", "or", "but", "in", "at", "for", "with", "by", "when", "if", "is", "are", "not", "via"]
)
CONTRAST = re.compile(
    r"\b(?:but|although|though|yet|however|while|whereas|except|only|just(?= not))\b|[,;]|\band\b(?=.*\b(?:not|no)\b)"
)
FAILS = re.compile(
    r"\b(?:not|no|never|nothing|none|cannot|\w+n't|cant|wont|doesnt|dont|unable|fail\w*|broken|dead|silent|crash\w*|stuck"
    r"|refus\w+|stopp?\w*|missing|blank|freez\w+|hangs?|declined|rejected|blocked|drops?|errors?)\b"
)
WORKING_WORDS = "work fine ok okay good well can get one other all still anymore normal perfect"
WISH = re.compile(
    r"(?:how (?:to|\w+ i) |i (?:want|need) to |please )?([a-z]{3,}) (?:my|the|an?|to|from|all|this)\b"
)
EXCESS = re.compile(r"\btoo (\w+)")
