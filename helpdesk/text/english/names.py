"""Where a person's name stands in a message, and the words that only look like one."""

import re

from helpdesk.text.english.messages import CLOSING, CLOSING_HINTS, HELLO, POSTSCRIPT
from helpdesk.text.english.vocabulary import STOP_WORDS

_WORD = r"[^\W\d_a-z][^\W\d_]*(?:['’-][^\W\d_]+)?"
_NAME = rf"(?P<name>{_WORD}(?:\.? (?:(?:van|von|de|der|den|da|di|la|bin) )*{_WORD}){{0,2}})"
_TITLE = r"(?:(?:Mrs?|Ms|Miss|Dr|Prof|Herr|Frau)\.? )?"
GREETED = re.compile(
    rf"(?:^|\n)(?:{HELLO}|(?i:thanks|thank you))(?: again)?"
    rf"(?:,? |,)@?{_TITLE}(?:{_NAME}|(?P<handle>[a-z][\w.]{{2,20}}))(?= ?[,.!:;\n–-]|$)"
)
ADDRESSED = re.compile(
    r"@?(?P<name>(?<=@)[\w.-]{2,30}\w|[A-Z][A-Za-z]{2,14}(?=,\s(?![A-Z]\w+,|and |or ))|\w{4,20}(?=,\n))"
)
INTRODUCED = re.compile(
    rf"(?:(?i:my name is|my name's|\bname:)|(?i:\b(?:hi|hello)\W+(?:i am|i'm|this is))|^This is(?= \w+ \w+ (?:from|at)\b)"
    rf"|^(?i:hi|hello)[,!.]?(?= \w+(?: \w+)? here\b)) {_TITLE}{_NAME}"
)
# A name follows these too, though they are too doubtful to cut a signature at.
_CLOSING = rf"(?:{CLOSING}(?i: for [\w ]{{3,40}}(?=[,.!\n]))?|(?i:best|appreciated(?=,)))"
SIGNED_HINTS = (*CLOSING_HINTS, "appreciated", "\n-")
_DISCLAIMER = r"(?:\n+[^\n]*(?i:confidential|intended (?:solely|only|recipient))(?s:.*))?\Z"
SIGNED = re.compile(
    rf"(?:\b{_CLOSING}[,.!]*\s+|\n--? ?\s*)[-~/@]* ?{_TITLE}"
    rf"(?:{_NAME}|(?:(?<=[\n@-])|(?<=, ))(?P<handle>[a-z]\w{{2,15}}(?=\.?\Z)))"
    r"(?: ?\.)?(?P<rest>(?:(?:,| \W| in | *\n+)[^\n]{1,70}(?:\n+[^\n]{1,70}){0,5})?)" + _DISCLAIMER
)
LAST_WORDS = re.compile(rf"(?:[.?!)] +|\n|\.\.)[-~/]* ?{_NAME}[.,]?\Z")
NAME_BLOCK = re.compile(rf"\n\n(?=\w+ \w+){_NAME}(?P<rest>(?:\n[^\n]{{0,60}}[^\n.?!:]){{1,5}})" + _DISCLAIMER)

_NO_NAMES = """all everyone everybody folks guys there team support sir sirs madam friend friends community forum
people helpdesk help desk customer user users username admin administrator public default shared name yourname
yourid yourusername userid xxx xxxx xxxxx owner me again thanks thank regards cheers best kind kindly advance
anyway ok yes no solved edit update note error windows mac linux ubuntu android ios outlook gmail google yahoo
firefox chrome thunderbird mozilla apple microsoft sent ps tia not any anyone ideas much everything now too
monday tuesday wednesday thursday friday saturday sunday iban visa
merci gracias grazie danke thx cordialement myname please why nothing none
first second next well sure okay yeah yep yup nope however also otherwise meanwhile instead right good great sorry
indeed perhaps maybe hmm true correct agreed alas still yet besides afterwards sometimes often today later second
bonjour bonsoir hallo hey hi hello omg alright fine
excellent perfect wow oops interesting plus last settings tools file view menu done weird strange odd frustrating urgent"""
NOT_NAMES = frozenset(_NO_NAMES.split()) | (STOP_WORDS - {"will"})
ALSO_VERBS = frozenset(
    ["will", "mark", "bill", "may", "grant", "chase", "page", "read", "long", "max", "drew", "post"]
)

ENDINGS_OF_OPENERS = ("ly", "ing")  # "Actually, ..."
BEFORE_A_PRODUCT = r"\b(?:the|your|in|on|of|open|with) "
NOT_A_SIGNATURE = re.compile(rf"\b{POSTSCRIPT}|[?]|\w{{3}}\.$")


def may_introduce(opening: str) -> bool:
    """A quick look that spares most texts the slow `INTRODUCED`."""
    return "name" in opening.lower() or opening.lower().startswith(("hi", "hello", "this "))
