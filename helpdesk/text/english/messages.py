"""The parts of a mail or post that are not its content: headers, history, greetings and closings."""

import re

HEADER = re.compile(r"^(?:(?:from|to|cc|bcc|date|sent|reply-to):.*|(?:subject|re|fwd?): *)", re.I | re.M)
HISTORY = re.compile(r"^(?:On .{5,200} wrote:|-{2,} ?Original Message.*|-- ?|Sent from my \w+)$", re.M)
GREETING = re.compile(
    r"^(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day))\b"
    r"(?:(?: [\w'-]+){0,3} ?(?:[,!.:]+|$))? *",
    re.I | re.M,
)
SIGN_OFF = re.compile(
    r"^(?:(?:best|kind|warm|many)? ?(?:regards|wishes|thanks)|sincerely|cheers|thank you)[,.!]*"
    r"(?:\n+.{1,60}){0,5}\Z",
    re.I | re.M,
)
PLEASANTRY = re.compile(
    r"(?:^|(?<=[.!?] ))(?:(?:many )?thank(?:s| you)(?: (?:so|very) much| a lot)?(?: in advance)?"
    r"(?: for (?:any|your|the) \w+)?|please (?:help|advise)(?: me)?|any (?:ideas?|suggestions?)"
    r"|can (?:any|some)(?:one|body) help(?: me)?|any (?:help|advice)[\w ]{0,30} appreciated)(?:[.!?]+|$)",
    re.I | re.M,
)


ATTRIBUTION = re.compile(
    r"^(?:On|Am|Le|El|Op) [^\n]{4,200}(?:\n[^\n>]{0,200})?(?:wrote|écrit|escribió|(?:schrieb|schreef)[^\n]{0,80}) ?: *$",
    re.M,
)
MAIL_HISTORY = re.compile(
    r"""^[-_ *#]*(?:Original\ Message|Forwarded\ message|Begin\ forwarded\ message|Please\ type\ your\ reply)\b.*$
    |^(?:_{10,}\n+)?\**(?:From|Von|De):\**\ .+\n+(?:.+\n+)?\**(?:Sent|Date|Gesendet|Envoyé):""",
    re.M | re.I | re.X,
)
MAIL_GREETING = re.compile(
    r"(?:hi|hello|hey|dear|hallo|greetings|good (?:morning|afternoon|evening))\b"
    r"(?:,?(?: [\w.'@-]+){0,3} ?[,!:]?[ ]*\n+|(?: [\w.'@-]+){0,2} ?[,!:-] +)",
    re.I,
)
MAIL_SIGN_OFF = re.compile(
    r"(?:(?:with )?(?:best|kind|warm|many)? ?(?:regards|wishes|thanks)"
    r"(?: again| in advance| (?:and|&) regards)?|sincerely"
    r"|cheers|best(?=,)|thank you|yours \w+)(?:[,.!]*|[,.!] [A-Z][\w.'-]*(?: [A-Z][\w.'-]*){0,2})"
    r"|--|Sent from my .*|Get Outlook for .*",
    re.I,
)
SUBJECT_PREFIX = re.compile(r"^(?:(?:re|aw|sv|fwd?|wg): *)+", re.I)
AUTOMATIC_SUBJECT = re.compile(
    r"automatic reply|auto-?(?:reply|response)|out of (?:the )?office(?::| auto)|undeliver", re.I
)


FORM_SENDER = re.compile(r"no.?reply|form|www")
QUOTED_HEADER = re.compile(r"(?:From|Sent|Date|To|Cc|Subject): ")
TITLE_NOISE = re.compile(
    r"^(?:\W*(?:solved|resolved|re|fwd?|help|urgent)\b[\]):!-]+)+\s*|[\s.!]+$|(?<=\?)\?+", re.I
)
