"""Wording that shows what a sentence of a support reply is doing."""

import re

from helpdesk.text.english.messages import CLOSING, HELLO, THREAD_GREETING


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I | re.X)


_ACTIONS = """add adjust allow apply back boot browse cancel change charge check choose clean clear click
close compact configure confirm connect contact copy create delete deselect disable disconnect do
double-?click download drag edit empty enable ensure enter exit export find flip follow force forget go head
highlight hit hold import insert install keep launch leave let lift locate log look lower make move navigate
open pair paste pick place plug point power press pull put quit raise re-?[a-z]{3,} right.?click run save
scroll search select set shut sign slide start stop swap swipe switch take tap test tick tighten toggle try turn type
uncheck uninstall unplug untick update upgrade use verify visit wait wipe activate block deactivate flush grant
increase lock reduce scan sync unblock unlock unmute unpair whitelist"""
_NOT_ACTIONS = "really|recent|regard|regular|related|remote|reason|result|release|request|regist"
_NOT_ACTIONS += r"|do\ (?:you|they|i)\b|let\ (?:me|us)\b|(?!apply)[a-z]+(?:ing|ed|ly)\b"
_ACTION = rf"(?!{_NOT_ACTIONS})(?:{'|'.join(_ACTIONS.split())})"
_LEAD = (
    r"(?:(?:and|or|so|then|now|next|first|second|finally|also|please|just|simply|instead|to\ fix\ \w+),?\ )*"
)

INSTRUCTION = _cue(
    rf"""^\W*{_LEAD}(?:(?:if|when|once|in|on|under|from|to|after|before|at|with|for)\ [^,]{{2,120}},\ {_LEAD})?
    {_ACTION}\b(?!\ (?:is|are|was|has|have|does|will|can)\b)"""
)
ADVICE = _cue(
    r"""\b(?:you\ (?:(?:probably|just|only|also)\ )?(?:can|could|should|must|may|might
      |(?:will\ |'ll\ )?(?:need|have)\ to)\b(?!'t|\ not|\ see)
    |i(?:'d|\ would)?\ (?:suggest|recommend)|must\ be\ (?:en|dis)abled|work-?around|(?:solution|fix|trick)\ (?:is|was)
    |(?:fixed|solved|resolved)\ (?:it\ |this\ )?(?:by|in|with))|\w\ ?(?:>|→|->)\ ?\w"""
)
WARNING = _cue(
    r"""^\W*(?:warning|caution|important|n\.?b\b|(?:please\ )?note\b|be\ (?:careful|aware|sure)|beware
    |make\ sure|do\ not|don['’]t|never|before\ (?:you|doing|\w+ing)|back\ ?up\b|only\ (?:do|if|use)
    |(?:doing\ )?(?:this|that|it)\ (?:will\ |also\ |permanently\ )*(?:erase|delete|wipe|remove|void|reset|only))"""
)
LOSS = _cue(
    r"""\b(?:can(?:not|'t|’t)\ (?:be\ (?:undone|recovered|restored)|(?:bring|get)\ \w+\ back)|irreversibl|for\ good\b
    |(?:will|would)\ (?:be\ (?:permanently\ )?(?:lost|erased|wiped)|lose\b))"""
)
CONDITION = _cue(r"^\W*(?:if|unless|assuming|provided|only|for\ (?:windows|mac|linux|android|ios))\b")

# A sentence that opens like this leans on the one before it.
CONTINUES = _cue(
    r"""^[("']?(?:then|next|finally|afterwards?|otherwise|if\ (?:so|not)|in\ (?:that|which|this)\ case
    |after\ (?:that|this|which|doing|restarting)|once\ (?:there|done|complete|that|it|you)|from\ there|there,
    |(?:doing|to\ do)\ (?:so|that|this)|that(?!\ you)|those|these|both|they|which|or|and|but|so|hence|however
    |also,|therefore|for\ example|e\.g|instead|same\ (?:for|with)|in\ other\ words|when\ (?:done|that|this)
    |if\ (?:that|this|it|they|those)|the\ (?:former|latter)|as\ (?:above|before)|you\ (?:\w+\ )?then
    |.{0,300}\bthe\ above
    |(?:(?:also\ )?see\ (?:also\ )?|more\ \w+\ (?:at|here):?\ )?https?)\b"""
)
# At the start of a reply these point at the customer's problem; later, at the sentence before.
REFERS = _cue(
    r"""^\(?(?:(?:this|it)\b(?!\ (?:seems|sounds|looks|appears|is\ (?:not\ )?possible))
    |(?:you\ can\ )?(?:change|do|try|find|disable|enable|remove|delete|set|use)\ (?:it|that|them|those)\b)"""
)
ELSEWHERE = _cue(
    r"""\b(?:see|per|as|mentioned|described|stated|post|steps|instructions|link)\ above\b
    |\bmy\ (?:previous|earlier|last|first|prior)\ (?:post|repl|answer|link|comment|suggest|message|response)"""
)
INTRODUCES = _cue(r":$|\b(?:the\ following|as\ follows|these\ steps|steps\ below)\b")

# What may stand before a sentence's own first word.
SALUTATION = re.compile(
    rf"""(?:{THREAD_GREETING.pattern}
    |(?i:ok(?:ay)?|well|thanks|thank\ you|sorry|ah|oh|hmm+|great|good)[,.!]+\s+|@\S+\s+
    |(?i:thanks|thank\ you|sorry|apologies)\ (?:for|about|to)\ [\w' ]{{2,40}}(?:,|\ [-–—])\ (?:but\ )?(?=(?:\S+\ ){{3}})
    )+(?=\w)""",
    re.X,
)
COURTESY = _cue(
    rf"""^>\ |^@\S+$|^i(?:'ve|\ have)?\ (?:already\ )?tried\b(?!.*\b(?:work|fix|solv))
    |^\W*(?:re\ ?:|{HELLO}|(?:many\ |big\ )?thank|(?:i'?m\ |i\ am\ |so\ )?(?:sorry|glad)\b
    |(?:my\ )?apolog|(?:you(?:'re|\ are)\ )?(?:very\ )?welcome|(?-x:{CLOSING})\b
    |good\ luck|have\ a\ (?:good|nice|great)|(?:i\ )?hope\ (?:this|that|it)|hth\b|happy\ to|enjoy\b)
    |\bthank(?:s|\ you)\b(?!\ to)|^(?:that|this)\ (?:should|ought\ to)\ (?:do|fix|solve|sort|help)(?:\ \w+){{0,2}}\W*$
    |^(?:i\ think\ )?(?:that|this|it|none\ of\ [\w ]+?)\ (?:has\ )?(?:solved|worked)\b(?!.*\b(?:by|after|when|:))
    |\bif\ (?:your|the)\ (?:problem|issue)\ is\ (?:re)?solved
    |\bmark\w*\ .{{0,40}}\b(?:as\ (?:the\ )?(?:solution|(?:re)?solved))"""
)
REQUEST = _cue(
    r"""\blet\ (?:me|us)\ know|\b(?:tell|show|send|give)\ (?:me|us)\b|\b(?:report|get|post|come|write)\ back\b
    |\b(?:post|attach|provid|shar|includ|upload|suppl|send|creat|quot|(?:we|i)\ (?:\w+\ )?need
      |past|help\ to\ see)(?:e|y|ing)?\b.{0,70}
      \b(?:scre+n\ ?(?:shot|print|capture)s?|(?:more|further|additional)\ (?:info|detail)|here\b(?!:)
      |(?:full|exact|complete)\ (?:text|error|wording)|error\ messages?\ (?:verbatim|text)
      |troubleshooting\ information|crash\ (?:report|id)|in\ (?:your|a)\ (?:next\ )?reply)
    |\bplease\ (?:post|provide|share|explain|clarify|describe|advise|tell|elaborate)
    |\b(?:creat|start|open|ask)\w*\ (?:a|your)\ (?:new|own|separate)\ (?:thread|question|topic)
    |^\W*post\b|\bpost\ an?\ (?:image|picture)
    |^(?:(?:are|do)\ you|(?:what|which)\ (?:\w+\ ){0,2}(?:do|are|did)\ you)\b
    |\b(?:would|will)\ (?:be\ )?(?:a\ big\ )?help(?:ful)?\ (?:to\ (?:know|see)|if\ you)|\bif\ you\ (?:will|can)\ describe
    |\b(?:can|could|would)\ you\ (?:please\ )?(?:post|provide|share|explain|clarify|describe|confirm|attach)"""
)
ANSWERS_A_QUESTION = _cue(r"\W*(?:if\ (?:so|not|yes|no|it|you|that|they)|then|otherwise|in\ that\ case)\b")
FIRST_PERSON = _cue(r"\b(?:i|my|me)\b")
ABOUT_THE_WRITER = ("I ", "I'")  # at the start of a passage
UNFINISHED = (":", " and")  # at its end
PRONOUN = _cue(r"\b(?:I|my|me|you|your|it|that|this|same)\b")
LIST_MARKER = _cue(r"(?:[-*•+–]|\(?\d{1,2}[.)]|\(?[a-h]\)|step\ \d+[:.)]?)\s")
# "Case 13" cites a case in "see case 13", but not in "my phone case 13 pro", and "#" does not in "order #13".
_BEFORE_A_CITATION = r"(?:^|[.,:;!?(]\ ?|\b(?:about|and|as|at|for|from|in|is|like|my|of|on|open|our"
_BEFORE_A_CITATION += r"|re|regarding|see|show|support|the|to|with)\ )"
_AFTER_A_CITATION = r"(?=\ ?(?:$|[.,:;!?)])|\ (?:about|and|but|did|does|has|is|please|said|says|was|which)\b)"
_CASE_NUMBER = r"[\w-]*\d[\w-]*"
CITED_CASE = re.compile(
    rf"""(?:\b(?:case|ticket)\ +(?:no\.?\ *|number\ +|id\ +|\#)\#?|\bticket\ +|{_BEFORE_A_CITATION}\#
      |{_BEFORE_A_CITATION}case\ +(?={_CASE_NUMBER}{_AFTER_A_CITATION}))({_CASE_NUMBER})""",
    re.I | re.X | re.M,
)
ERROR_CODE = _cue(
    r"\b(?:(?:error|code|fault|status)\W{1,3}(?:(?:code|number|no)\W{1,3})?)([a-z-]*\d[\w.-]*\w)|\b(0x[0-9a-f]{4,})"
)
_QUESTION = _cue(r"\?[\"')\s]*$")
_SUGGESTION = _cue(r"\b(?:have|did|can|could)\ you\ (?:already\ )?tr(?:y|ied)\b|\bwhy\ not\b")


def is_filler(sentence: str) -> bool:
    """Whether the sentence is a courtesy or asks the customer for something."""
    if _QUESTION.search(sentence) and not _SUGGESTION.search(sentence):
        return True
    return bool(COURTESY.search(sentence) or REQUEST.search(sentence))
