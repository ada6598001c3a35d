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
PARTICLES = {"on": "off", "off": "on", "in": "out", "out": "in"}
WORKS = re.compile(  # "sending works, receiving does not"
    r"\b(?P<action>\w{3,}ing)(?: \w+)?? (?:(?P<fails>(?:does|is) ?n[o']t|fails|is broken)|works|is (?:fine|ok))\b"
)
# The parser often takes these particles for prepositions.
SWITCH = re.compile(r"^(?:how (?:to|\w+ i) )?(turn|switch) (on|off)\b")

SOURCE = "from"
NO, BUT = "no", "but"
WRITER = ("i", "we")
THIRD_PERSON = "s"  # the verb's ending
