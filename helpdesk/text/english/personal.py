"""The words around an address, a number or a secret that show whose it is, and what."""

import re

SUPPORT_MAILBOX = re.compile(
    r"'?(?:support|help|helpdesk|servicedesk|customer.?(?:care|service|support)|no.?reply)@", re.I
)
_ROLES = "billing sales info contact service returns orders security privacy abuse phishing it hr"
ROLE_MAILBOXES = frozenset(_ROLES.split())
SAYS_WRITE_TO = re.compile(
    r"\b(?:send|forward|write|report|contact|e-?mail|allow|whitelist|ask)\b|, sent to $", re.I
)
FOR_ANYONE = re.compile(r"(?:gmail|hotmail|yahoo|icloud|outlook|live|proton\w*|aol|gmx)\.")  # mail providers
SAYS_YOURS = re.compile(
    r"\byour (?:\w+ )?(?:address|e-?mail|account|login)\b|\byou at\b|\bI(?:'ve| have)? (?:sent|changed)", re.I
)
SAYS_OURS = re.compile(
    r"""(?:\b(?:(?:call|reach|contact|ring|phone|text)\ (?:us|support)|our|hotline|helpline|line|desk|reception
      |switchboard|office|team|cent(?:re|er))
    |(?:^|,\ |\b(?:please|or|and|then|ever|can|just)\ )(?:call|ring|phone|dial|text)(?!\ me))\b[^\n]{0,45}$
    |^(?:please\ )?(?:book|order|report|ask|enquire|get)\b[^\n]{0,45}\ (?:on|at)\ $""",
    re.I | re.X,
)
_DIGIT = r"(?:oh|zero|one|two|three|four|five|six|seven|eight|nine|double|triple)"
SPOKEN_NUMBER = re.compile(rf"\b{_DIGIT}(?:,? {_DIGIT}){{4,16}}(?:,? \d{{2,4}}){{0,3}}\b")
SAYS_MINE = re.compile(r"\b(?:my|our) ", re.I)
YOU = re.compile(r"\b(?:your?|his|her|him)\b|\b(?:direct|mobile|cell)\b", re.I)
NOT_A_MAILBOX = re.compile(
    r"""'?(?:git|root|mailer-daemon|postmaster|your[._-]?(?:name|e?mail|address|user(?:name)?|id|account))@
    |'?(?:user(?:name)?|name)@(?:example|domain)\.|.*(?:\.(?:png|jpe?g|svg|gif|dll|exe|service|xpi|local)|@openssh\.com)$""",
    re.I | re.X,
)
SAYS_PHONE = re.compile(
    r"\b(?:(?:tele)?phone|tel|call|mob(?:ile)?|cell|whatsapp|fax|contact|me (?:on|at)|text me|my number)\b\D{0,18}$",
    re.I,
)
SAYS_CODE = re.compile(
    r"\b(?:error|code|build|v|version|bug|order|serial|model|part|ports?|timeout|id|kb|ticket|case|imei)\b"
    r"\W{0,3}(?:no\W+|numbers?\W+|is\W+)?$",
    re.I,
)

# `SECRET_LABELS` quickly finds the places at which the slow `LABELLED_SECRET` is worth trying.
SECRET_LABELS = re.compile(
    "pass|pw|pin|cv[vc]|login|token|secret|bearer|authorization:|api|access|licen|product|private|recovery|door|gate|alarm|safe|backup"
)
LABELLED_SECRET = re.compile(
    r"""(?:(?P<password>(?<![a-z])(?:pass(?:word|wort|code|phrase|wd|(?=\ ?[:=]))|pwd?|pin(?:\ code)?
      |(?:door|gate|alarm|safe|backup|recovery)\ code|cv[vc]
      |login:?\ \S+\ /))
    |token|secret|(?<![a-z])(?:api|access|licen[cs]e|product|private|recovery)[ _-]?key|bearer|authorization:\ basic)
    (?:,\ which|\ for\ [\w@. ]{1,30}?|\ (?:that\ )?(?:i|we)\ \w+(?:\ \w+)?)?(?:["']|\*\*)?
    (?P<link>[ \t]*[:=](?:\*\*)?[ \t]*\n?|\ [-–]\ |\ (?:is|was|to)(?:\ now|\ set\ to)?:?\ +|\ +\(?)
    (?:(?P<quote>["'`“])(?P<quoted>[^\n"'`”]{3,80})["'`”]
      |(?P<value>[a-z]{4}(?:\ [a-z]{4}){3}(?=[.,\n]|$)|(?:(?!&\w+=)[^\s"'`”]){3,512}))""",
    re.I | re.X,
)
PLACEHOLDER = re.compile(
    r"""[\[<({%/]|YOUR[_-]|\$(?:\{|[A-Z_]+$)|[*x•]+$|https?:|0x|\d+(?:th|x|-\w+)$|(?:oauth|xoauth|sha|md|utf|tls|pop|win|base)[\d.-]*$
    |(?:none|null|true|false|yes|normal|password|required|incorrect|invalid|wrong|empty|blank|expired)\W*$""",
    re.I | re.X,
)
# Further along the sentence, only what can hardly be anything else.
PASSWORD_LATER = re.compile(
    r"(?i:\bpassword\b)[^.\n]{0,60}?[\s(\"'](?=\S*\d)(?=\S*[a-z])(?=\S*[A-Z])(\w{2,30}[!$*&#@]\w{0,30}[!$*]?)(?![\w.]\w)"
)
TEST_CARD = re.compile(r"\btest(?:ing)?\b", re.I)
FOR_EVERYONE = re.compile(r"(?:default|factory)(?: \w+)? $")
LOOSE_LINKS = ("", "to", "-", "–")  # between a label and its value, as in "change your password to something"
