"""Wording in a reply that was meant for its own thread, and would puzzle another customer."""

import re

from helpdesk.text.english.messages import CLOSING

_PICTURE = r"(?:attach\w+\ )?(?:picture|image|screen\ ?shot|screen\ ?print|attachment|photo)s?"
_SOMEONE = r"(?:@[\w.-]+|\[(?:user\ )?name\]|(?-x:(?-i:[A-Z][a-z]+))|he|she|others|my\ colleague)"
_SAID = r"(?:has\ |have\ |already\ )*(?:said|says|suggest(?:ed|s)|mention(?:ed|s)|noted|wrote|pointed\ out|advised)"
_ANY_MASKED_NAME = r"\[(?:user\ )?name\]"

# These can go, and leave their sentence whole.
ASIDE = re.compile(
    rf"""\ ?\((?:see\ |as\ in\ )?(?:the\ )?(?:{_PICTURE}|attached|above|below)(?:\ (?:attached|above|below))?\)
    |,?\ (?:as\ (?:shown\ )?|shown\ |like\ |see\ )(?:in\ )?(?:the\ |my\ |your\ )?{_PICTURE}(?:\ (?:attached|above|below))?
    |(?:^|,\ |\ )(?:as|like)\ (?:{_SOMEONE}|i|we)\ {_SAID}(?:\ (?:above|earlier|before))?,?
    |^as\ (?:discussed|promised|agreed|mentioned)\b[^,.]{{0,40}},
    |^(?:(?:{_ANY_MASKED_NAME}|@[\w.-]+)[,:]?\ )+(?-i:(?![a-z]+(?:ed|s)\b))|,\ {_ANY_MASKED_NAME}(?=[.!?,]|$)
    |^(?:yes|no|indeed|ok(?:ay)?|well|again|actually|also|anyway|in\ that\ case(?=,\ i\b))[,.!:](?=\ \S)
    |^(?:hi|hello|dear)\ {_ANY_MASKED_NAME}[,!.]|^(?:edit|update)(?:\ \d)?:""",
    re.I | re.X,
)
# A sentence with one of these speaks of its thread, or of what was done for its own customer.
OF_ITS_THREAD = re.compile(
    rf"""\b(?:this|that|your|the\ other|my)\ (?:thread|post|ticket|forum|topic)s?\b(?!\ (?:view|pane|column))
    |\b(?:your|the\ attached|my|attached)\ (?:picture|image|screen\ ?shot|screen\ ?print)s?\b
    |\bsee\ (?:the\ )?(?:{_PICTURE}|attached)\b|(?<!\S)@[a-z][\w-]+(?=[ ,:]|$)
    |\bi\ (?:understand|see|gather|take\ it)\ (?:that\ )?you\b|^\w+!$
    |\byou\ (?:were\ right|are\ right|said|mentioned|wrote|stated|posted|sent|described|reported)\b|{_ANY_MASKED_NAME}
    |\b(?:i|we)(?:'ve|\ have)?\ (?:now\ |just\ |also\ |already\ |gone\ ahead\ and\ )*
      (?:refunded|credited|issued|escalated|forwarded|passed|raised|filed|booked|arranged|posted|attached|closed)\b
    |\b(?:i|we)(?:'ve|\ have)?\ (?:now\ |just\ |also\ )*(?:sent\ you|\w+\ your\ (?:account|order|ticket|password))\b
    |^\W*(?:{CLOSING}|yes|no|indeed|ok(?:ay)?|great|correct|right|exactly|good\ news|\[signature\])\W*$""",
    re.I | re.X,
)
# Such a sentence makes no sense without the one before it: "Disable that function."
LEANS_BACK = re.compile(
    r"(?:\w+,? ){0,2}(?:that|those|it|them)\b(?! (?:is|was|should|will|would|seems|sounds|looks|you|the|your)\b)",
    re.I,
)
CLOSES_THE_THREAD = re.compile(r"\b(?:solution|solved|resolved)\b", re.I)
# The writer had the problem, and tells how it ended.
OWN_STORY = re.compile(
    r"""\b(?:i\ (?:have\ |finally\ |just\ |then\ |eventually\ )*(?:fixed|solved|resolved|figured|found\ (?:the|a|out|it|that)
      |managed|had\ to|ended\ up|got\ it|went|did\b
      |(?!suggest|recommend|assum|miss|mention|need|referr|want)[a-z]{3,}ed\ (?:the|my|it|to|all|a)\b)
    |(?:worked|works|fixed\ it|solved\ it)\ for\ me|(?:solved|fixed)\ (?:my|the)\ (?:own\ )?(?:problem|issue))""",
    re.I | re.X,
)
ABOUT_THE_WRITER = re.compile(r"\b(?:I|[Mm]y|me)\b|^i\b")
# With "I" in it, such a sentence is still about the customer's problem.
OPINION = re.compile(
    r"\b(?:i\ (?:think|believe|suspect|guess|assume|would)|i'd|my\ (?:guess|suggestion|advice))\b",
    re.I,
)

ANOTHER_CUSTOMER = "Another customer with this problem solved it like this:"
FIRST_OPTION, FURTHER_OPTION = "First, please try this:", "If that does not help:"
READ_MORE = "Read more: {}"
GREETING, SIGN_OFF = "Hello {customer},", "Kind regards,\n{team}"
