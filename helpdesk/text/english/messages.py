"""The parts of a mail or post that are not its content: headers, history, greetings and closings."""

import re

HELLO = r"(?i:hi|hello|hey|dear|hallo|greetings|good\ (?:morning|afternoon|evening|day))\b"
_ANY_WORD = r"[\w.'@-]+"
_NAME_WORD = r"(?:[^\W\d_a-zß-ÿ]|@)[\w.'@-]*"
_EVERYONE = "to|all|again|and|or|there|everyone|everybody|folks|guys|friends?|people"
_EVERYONE += "|team|support|community|forum|sirs?|madam"


def _greeting(word: str) -> re.Pattern[str]:
    """`word` matches one word of the addressee. A line of its own may hold more of them than an opening does."""
    word = rf"(?:\ (?:{word}|(?i:{_EVERYONE})))"
    return re.compile(
        rf"""{HELLO}(?:(?:,?{word}{{1,3}}|{word}{{4}}(?=,)|\ {_ANY_WORD})?\ ?[,!.:]*\ *(?:\n+|\Z)
        |(?:{word}{{1,2}}|\ {_ANY_WORD}(?=[,:]))?\ ?(?:[,!:]+|-)\ +|(?:\ {_NAME_WORD}|\ (?i:{_EVERYONE}))?\.\ +)""",
        re.X,
    )


# In a question, a lost word is a missed answer, so only what looks like a name goes: "hi printer jams!" stays.
# In a thread, a name that stays is a leak, so any short addressee goes.
GREETING, THREAD_GREETING = _greeting(_NAME_WORD), _greeting(_ANY_WORD)

CLOSING = (
    r"(?i:(?:with )?(?:(?:best|kind|warm|many) )?(?:regards|wishes|thanks?(?: you)?)"
    r"(?: (?:so |very )?much|(?: a)? lot| again| all| (?:and|&) regards)?(?: in advance)?"
    r"|thx|tia|cheers|sincerely|best(?=,)|yours(?: truly| faithfully| sincerely)?|grüßen?|gruß|cordialement|merci"
    r"|(?:mit )?(?:freundlichen?|viele|beste|liebe) grü(?:ß|ss)en?|(?:cordiali |distinti )?saluti|(?:un )?saludos?"
    r"|atentamente|(?:met )?(?:vriendelijke )?groet(?:en|jes)?|mvh|obrigad[oa]"
    r"|have a (?:nice|good|great|lovely) (?:day|weekend|evening)(?=,))"
)
# Each closing holds one of these, and they are much quicker to look for.
CLOSING_HINTS = (
    "regards",
    "thank",
    "wishes",
    "thx",
    "tia",
    "cheers",
    "sincerely",
    "best",
    "yours",
    "grü",
    "gru",
    "cordial",
    "merci",
    "salu",
    "atenta",
    "groet",
    "mvh",
    "obrigad",
    "have a ",
)
# A whole line that starts a signature, for a question and for a thread.
SIGN_OFF, THREAD_SIGN_OFF = (
    re.compile(
        rf"{CLOSING}(?:[,.!]*|[,.!](?: (?:{word}|\[name\])){{1,3}})"
        rf"|--|(?i:Sent from my |Get Outlook for )[\w '’-]{{1,40}}\.?"
    )
    for word in (_NAME_WORD, _ANY_WORD)
)
DISCLAIMER = re.compile(
    r"""\b(?:this|the)\ (?:e-?mail|message|communication|transmission|information)\b.{0,100}\b(?:confidential|privileged)\b
    .{0,300}\b(?:recipient|addressee|in\ error|sender|intended|entity)|\bnot\ the\ intended\ recipient
    |^\W*please\ consider\ the\ environment|\bregistered\ in\ England""",
    re.I | re.X | re.S,
)
OF_A_SIGNATURE = re.compile(
    r"""\b(?:support|engineer|manager|specialist|agent|analyst|technician
    |director|officer|consultant|advis[eo]r|administrator|assistant
    |coordinator|associate|representative|executive|lead|head\ of|founder|owner|team
    |department|services?|success|care|desk
    |ltd|inc|llc|gmbh|plc|corp|tel|phone|mobile|direct|ext)\b|\w@\w|\+?\d[\d\ ()-]{8}""",
    re.I | re.X,
)
# Above a name and an address, these make them the fix.
NAMES_A_CONTACT = re.compile(
    r"\b(?:contact|write to|send \w+ to|speak to|ask|call|e-?mail|this address|below|following)\b[^.]*\.?$",
    re.I,
)
PASSES_ON = re.compile(r"\b(?:forward\w*|fwd?|fyi|below)\b", re.I)
POSTSCRIPT = r"P\.?S\b"
PLEASANTRY = re.compile(
    rf"(?:^|(?<=[.!?] ))(?:{CLOSING}(?: for (?:any|your|the) \w+)?|please (?:help|advise)(?: me)?"
    r"|any (?:ideas?|suggestions?)|can (?:any|some)(?:one|body) help(?: me)?"
    r"|any (?:help|advice)[\w ]{0,30} appreciated)(?:[.!?]+|$)",
    re.I | re.M,
)

# What stands above an earlier message: "On Monday, Jo wrote:", or a mail program's rule or headers.
_WHEN = r"(?:\d\d?[:.h]\d\d|\b(?:19|20)\d\d\b|\d/\d|day\b|\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b)"
ATTRIBUTION = re.compile(
    rf"^(?:On|Am|Le|El|Op) (?=.{{0,40}}{_WHEN})(?!.*, (?:the|your?|it) )[^\n]{{4,200}}(?:\n(?!>)[^\n]{{0,200}})?"
    r"(?:wrote|écrit|escribió|(?:schrieb|schreef)[^\n]{0,80}) ?: *$"
    # In any language: a year and a sender's address.
    r"|^(?!>)(?=.{0,60}(?<!\d)20\d\d(?!\d)).{10,160}<[^\s<>]+@[^\s<>]+>.{0,40}[:：] *$",
    re.M,
)
# Too little to cut by, and too much to publish unread: a stamped line, a titled rule, or someone's quoted words.
MAYBE_HISTORY = re.compile(
    r"^(?=.{0,60}(?<!\d)20\d\d(?!\d))(?=.{0,80}\d[:h]\d\d)(?:.{10,200}[:：]|[^\d\n].{8,30}\d\d ?[A-Z]{0,4}) *$"
    r"|^-{4,} ?[^\W\d][^\n|]{3,40}-{4,} *$|^(?!>).{0,80}\b(?:wrote|writes):\s*>",
    re.M,
)
HISTORY_RULE = re.compile(
    r"^[-_ *#]*(?:Original Message|Forwarded message|Begin forwarded message|Please type your reply)\b.*$",
    re.M | re.I,
)
# A sender, and then a real date. In other languages, a time of day shows it, with an address or as the second of four lines.
_LABEL = r"\**[^\W\d]{1,12} ?[:：]\** ?"
HISTORY_HEADERS = re.compile(
    r"^(?:_{10,}\n+)?(?:\**(?:From|Von|De) ?:\** .+\n+(?:.+\n+)?\**(?:Sent|Date|Gesendet|Envoyé) ?:.*(?:\d|(?<!to)day)"
    rf"|{_LABEL}(?=.*\w@\w).*\n+(?:{_LABEL}.*\n+){{0,2}}{_LABEL}.*\b20\d\d\b.*\d[:.h]\d\d.*\n+{_LABEL}"
    rf"|{_LABEL}.+\n{_LABEL}.*(?<!\d)20\d\d(?!\d).*\d[:.h]\d\d.*\n{_LABEL}.+\n{_LABEL})",
    re.M | re.I,
)
LIST_FOOTER = re.compile(r"^_{20,}\n.* mailing list\b", re.M)
# One such line alone, or "From:" with "To:", may well be part of the problem.
HEADER_BLOCK = re.compile(
    r"^(?=(?:.+\n){0,4}(?:date|sent|subject):)(?:(?:from|to|cc|bcc|date|sent|reply-to|subject):.*(?:\n|\Z)){2,}",
    re.I | re.M,
)
SUBJECT = re.compile(r"^subject: *(.*\n?)", re.I | re.M)
SUBJECT_PREFIX = re.compile(r"^(?:(?:subject|re|aw|sv|fwd?|wg): *)+", re.I | re.M)
AUTOMATIC_SUBJECT = re.compile(
    r"automatic reply|auto-?(?:reply|response)|out of (?:the )?office(?::| auto)|undeliver", re.I
)
FORM_SENDER = re.compile(r"no.?reply|form|www")
MAILING_LIST = re.compile(r"@(?:lists?|mailman)\.")
TITLE_NOISE = re.compile(
    r"^(?:\W*(?:solved|resolved|re|fwd?|help|urgent)\b[\]):!-]+)+\s*|[\s.!]+$|(?<=\?)\?+", re.I
)
