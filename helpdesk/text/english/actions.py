"""How replies tell someone what to do, and how customers say what they have tried."""

import re

# Verbs that only lead to the place where something is changed. They make poor names for a fix.
NAVIGATING = """browse choose click close double-click doubleclick enter exit find follow go head highlight hit keep
launch leave let locate look navigate open pick press quit right-click rightclick scroll search see select start
take tap test try type verify visit check confirm ensure make do read"""
CHANGING = """activate add adjust allow apply archive ask assign attach back block book boot buy call cancel change
charge clean clear compact configure connect contact convert copy create deactivate decrease delete descale deselect
disable disconnect downgrade download drag edit eject empty enable erase exclude export fit flip flush force forget
format generate give grant hide hold import increase insert install lift lock log lower mark merge move order pair paste
place plug point power pull put raise re-add re-enter reboot rebuild reconnect recreate reduce refresh register
reinstall reload remove rename renew repair replace request reseat reset restart restore return revert roll run save
scan send set show shut sign slide sort stop subscribe swap swipe switch sync tick tighten toggle turn unblock uncheck
uninstall unlock unmute unpair unplug unselect unsubscribe untick update upgrade upload use wait whitelist wipe"""
# What many fixes end with, and few consist of.
ROUTINE = "restart reboot save apply wait back contact log sign drag place put ask send give shut"

_FILLERS = (
    r"(?:(?:also|first|just|next|now|only|please|probably|simply|then|finally|instead|maybe|perhaps),? )*"
)
# After these, any word is the verb.
_ADVISING = (
    r"\b(?:you(?:'ll| will| would| may| might| probably| just| also)* "
    r"(?:can|could|should|must|may|might|(?:need|have|want) to)"
    r"|try to|(?:be|make) sure to|(?:fix|solution|trick|workaround|answer|way|option) (?:is|was|would be) to"
    r"|(?:suggest|recommend) (?:that )?you|suggest to|i had to)"
)
_BOUNDARY = r"(?:^|[.!?;:,)] |\n| [-–*•>→] |^[-–*•] ?|\d[.)] |\b(?:and|then|so|but|(?<!tick )(?<!check )(?<!able )or) )"
NEGATING = r"(?:do not|don't|never) "
# The start of an instruction. With `any_verb` or `gerund` the wording shows the verb; else the lists above must.
INSTRUCTION_START = re.compile(
    rf"(?:(?P<any_verb>{_ADVISING}) |(?P<gerund>\b(?:try|tried|by|suggest|recommend|consider)) (?=\w+ing\b)"
    rf"|(?P<past>\bi) (?:just |finally |then )?(?=\w+ed\b)|{_BOUNDARY})[ *]*{_FILLERS}"
    rf"(?=(?P<negated>{NEGATING})?(?P<verb>[a-z]+(?:-[a-z]+)?)\b(?! (?:is|are|was|has|have|does|will|can|of)\b|[:.,'/>]))",
    re.I | re.M,
)
INSTRUCTION_END = re.compile(
    r"[.!?;:,](?:\s|$)|\n|\.\.|\s[-–(→]| (?:and|or) (?:then|see|try|it|you|that|if)\b"
    r"| (?:then|if|so|because|which|where|when|while|until|unless|but|as (?:it|this|that|you|shown|described)"
    r"|to see|to be sure|in case|since|that (?:will|should))\b| (?:at |from |in |here |see )?https?:",
    re.I,
)
# Where a label that is too long may be cut.
PHRASE_START = re.compile(
    r" (?:and|or|to|in|on|at|for|from|with|under|by|of|that|before|after|instead|as|into|via) ", re.I
)
DANGLING_END = re.compile(
    r"(?: (?:and|or|to|in|on|at|for|from|with|the|a|an|of|your|this|that|is|are|like))+$", re.I
)
NOT_A_VERB = frozenset(
    ["be", "have", "see", "not", "get", "want", "need", "still", "notice", "think", "know", "find"]
)
# "Click the 'Repair folder' button": the control's own name says what is changed.
CONTROL = re.compile(
    r"""\S+(?: on)?(?: the)? ["'“‘<*]*(?P<name>(?P<verb>[A-Za-z]+) [^"'”’>*]+?)"""
    r"""(?:["'”’>*].*| (?:button|option|link)\b.*)?$"""
)
NOT_BASE_FORMS = ("ed", "ing", "ly")
# Without its object an instruction names nothing: "delete it", "copy to a stick", "replace the lid too".
VAGUE_OBJECT = re.compile(
    r"\S+ (?:it|that|this|them|these|those|so|there|here|to|again|icon)\b|.* (?:too|again|anyway|ones?)$",
    re.I,
)
# A clause that starts like this says nothing out of its place.
DEPENDENT_START = re.compile(
    r"(?:i|my|we|our|it|its|that|this|these|those|they|he|she|if|when|where|while|unless|as|so|and|but|or"
    r"|yes|no|well|ok|since|now|because|although|though|sometimes|there you"
    r"|here|what|which|sounds|looks|seems|see|also|then|just|in|for|after|once|with|to|re"
    r"|you (?:will|can|should|may|might|could)|you'\w+)\b",
    re.I,
)
POINTS_ELSEWHERE = re.compile(
    r"^\W|\b(?:this|that(?! (?:the|an?|your?)\b)|these|those|they|them|either|both|such)\b", re.I
)
READ_THE_PAGE = "Read “{}”"
HAS_A_VERB = re.compile(
    r" (?:is|are|was|were|has|have|had|does|do|can|will|may|must|needs?|\w+n't|cannot|\w{3,}(?:ed|es|[^s]s)) \S",
    re.I,
)
STATEMENT_LEAD = re.compile(
    r"(?:(?:yes|no|sorry|unfortunately|well|first|actually|probably not)[,.:] "
    r"|(?:i (?:think|suspect|believe|guess)|my guess is|i would guess"
    r"|it (?:seems|sounds|looks|appears)(?: like)?|(?:that|this) (?:usually )?(?:means|shows|happens when)"
    r"|(?:it )?turn(?:s|ed) out|the (?:problem|issue|cause|reason) (?:is|was))(?: that)? |perhaps |maybe )*",
    re.I,
)

CLAUSE_BREAK = re.compile(
    r"[.!?;:,](?:\s|$)|\n|\s[-–(]\s?|\)|\b(?:and|then|but|or|so|because|although|though|while|yet)\b", re.I
)
CONDITIONAL = re.compile(r"\W*(?:if|when|unless|whether)\b", re.I)
# Each of these turns a clause into its opposite.
TURNS_AROUND = re.compile(
    r"\b(?:not|never|no|cannot|\w+n't|dont|cant|without|avoid\w*|off|false|disabl\w+|deactivat\w+|deselect\w*"
    r"|un(?:tick|check|select|install|subscrib|mute)\w*|block(?:s|ed|ing)?|hid(?:e|den|ing)|remov\w+|delet\w+|stop\w*"
    r"|cl(?:ear|ean)(?:ed|ing)?|eras\w+|wip(?:e|ed|ing)|cancel\w*|decreas\w+|reduc\w+|lower\w*)\b",
    re.I,
)
# What is left of those words' opposites, and of their helpers. They say nothing about the subject.
SWITCHING = """enable activate tick check select install subscribe allow show add increase raise true turn switch set keep
leave use make sure must need can try box option"""
ENDS_SOMETHING = re.compile(
    r"\b(?:delet|remov|eras|cancel|clos|terminat|deactivat|uninstall|unsubscrib|wip|purg|get rid of)(?:e|ing|ling)?\b",
    re.I,
)
TURNS_ON = re.compile(
    r"\b(?:enabl|activat|tick|install|subscrib|allow|show|add|increas|rais|true|us(?:e|ing)\b|on\W*$|turn on)",
    re.I,
)
REJECTED = re.compile(r"\b(?:instead of|in place of|rather than)\b", re.I)
SETTING = re.compile(
    r"\b([a-z][\w.]{2,80})(?: (?:number|value))?(?::| =| to| is| should be| must be)? (\d+(?:\.\d+)*)\b", re.I
)

_TRIED_UNTIL = (
    r"(?P<what>[^.!?\n]{3,160}?)"
    r"(?=[.!?\n]|$|,? (?:but|and (?:it|still|nothing|that)|with no|without|to no|no luck)\b)"
)
# "Go to Settings > Scanner and" leads to the fix. Many different fixes share it.
WAY_THERE = re.compile(
    r"(?<![\w&])(?:\w+ ){0,3}[\w&]+(?: ?(?:-?>|→) ?[\w&]+(?: [\w&]+){0,3}?)+(?=,| and | then )"
)
CHOSEN_VALUE = re.compile(
    r"\b(?:set|change|switch) (?:[\w-]+ ){0,3}?([\w-]+) to [\"'“‘*]*([a-z][\w/-]+)", re.I
)

_DONE = r"(?:\w+(?:ed|ing)|(?:re)?set|ran|held|put|took|made|shut|rebuilt)"
TRIED = (
    re.compile(rf"\b(?:tried|already|even after|despite)\b:? {_TRIED_UNTIL}", re.I),
    re.compile(rf"\b(?:i|we)(?:'ve| have)? (?P<what>{_DONE} [^.!?\n,]{{0,100}}?) ?(?:already|twice)\b", re.I),
    re.compile(
        rf"(?:^|[.!?\n,] ?)(?P<what>[^.!?\n,]{{0,100}}\b{_DONE}\b[^.!?\n,]{{0,100}}?),? "
        r"(?:(?:but|and|which) (?:it |that |this )?)?"
        r"(?:(?:did|does|has) ?n[o']?t (?:help|fix|solve|change)|made no difference|did nothing|no (?:luck|change|joy)"
        r"|nothing changed|to no avail|(?<=but )still|(?<=but it )still)",
        re.I,
    ),
)
ALSO_TRIED = re.compile(r",| and | or |/")
# These say nothing about what was tried: "another cable", "restarted it twice".
HOW_OFTEN = "another other different new several multiple few two three both once twice times again already"
# Stems that name one action.
SAME_ACTION = {
    "reboot": "restart", "rebuild": "repair", "rebuilt": "repair", "upgrad": "updat", "remov": "delet", "held": "hold",
    "ran": "run", "deactiv": "disabl", "activ": "enabl", "untick": "disabl", "uncheck": "disabl",
}  # fmt: skip
SWITCHED = {
    "disable": re.compile(r"\b(?:turn|switch)\w*(?P<what>(?: \w+){0,3}?) off\b(?! and)", re.I),
    "enable": re.compile(r"\b(?:turn|switch)\w*(?P<what>(?: (?!off)\w+){0,3}?) on\b", re.I),
}
OUTAGE = re.compile(
    r"\b(?:outage|(?<=service )(?:degradation|disruption|interruption|incident)"
    r"|(?:servers?|service|site|systems?) (?:is|are|was|were) (?:currently |temporarily )?down"
    r"|back (?:up|online) now"
    r"|(?:is|has) now (?:been )?(?:fixed|resolved|restored)|(?:are|is) (?:currently )?working on (?:it|a fix))\b",
    re.I,
)
ACCOUNT_NAME = re.compile(r"\b(?:user ?(?:name|id)|log ?in|sign ?in|account name|e-?mail address)", re.I)
DESTROYS = re.compile(
    r"\b(?:delete|erase|wipe|remove)(?= (?:[^\s.,]+ ){0,3}(?:\S*(?:profile|appdata)|everything|all (?:your )?data))"
    r"|(?<=factory )reset|reformat",
    re.I,
)
VERSION = re.compile(
    r"\b(?:version |v|release |firmware )(\d+)(?:\.\d+)*|(?<![\d.])(\d+)(?:\.\d+){2}(?![.\d]\d)", re.I
)
