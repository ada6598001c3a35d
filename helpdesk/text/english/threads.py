"""Wording that shows how a ticket went: notices, and what the customer said of a reply."""

import re

NOTICE = re.compile(
    r"""closed\ and\ merged|merged\ into\ (?:this\ )?(?:request|ticket)|out\ of\ (?:the\ )?office\ (?:until|from|and)
    |\b(?:clos(?:e|ed|ing)|mark(?:ed|ing)?|escalat(?:ed|ing))\ (?:this|the|your)\ (?:ticket|issue|request|case)
    |(?:request|ticket)\b.{0,30}\bhas\ been\ (?:received|created|updated|closed|solved|resolved|escalated)
    |received\ your\ (?:request|message)|\bclosing\b\W*$|haven't\ heard|rate\ (?:our|the|your)|\bour\ (?:\w+\ )?survey
    |feel\ free\ to\ (?:reach|contact|reply|reopen|ask|write|get|let)|anything\ else|(?:looking|look)\ into\ (?:it|this)
    |get\ back\ to\ you|while\ you\ wait|reply\ to\ this\ (?:e-?mail|message)
    |\bescalated\ (?:this|it)|(?:will|'ll)\ (?:update\ you|keep\ you\ (?:posted|updated))
    |^\W*duplicate\ of\b|setting\ this\ to\ solved|short\ survey
    |^\W*(?:\+1|same\ (?:here|issue|problem)|me\ too|any\ updates?)""",
    re.I | re.X,
)
FAILED = re.compile(
    r"""\b(?:(?:did|does|do|has|have|is|wo)\ ?n[o']?t\ (?:seem\ to\ |really\ )?
      (?:work|help|fix|solve|resolve|change|do\ (?:it|any|the\ trick|a\ thing)|make\ (?:a|any)\ diff)\w*
    |nope|(?:it|that)\ keeps|already\ (?:tried|did|done)|tried\ (?:that|all)|to\ no\ avail|spoke\ too\ soon|neither
    |still\ (?!wonder|working|works|think|learn|look|curious|good|fine|ok)[\w']+(?:\ work\w*)?
    |no\ (?:luck|joy|change|difference|effect|improvement|better|good|dice|success)
    |nothing\ (?:has\ )?(?:changed|happen\w+|work\w+)|persists?\b|(?:came|is|it's)\ back\b(?!\ (?:to|up|on))
    |same\ (?:error|problem|issue|result|thing|story|message|as\ before)|(?:exactly|just)\ the\ same
    |any\ other\ (?:idea|suggest)|worse)""",
    re.I | re.X,
)
WORKED = re.compile(
    r"""(?<!not\ )(?<!n't\ )\b(?:work(?:s|ed)\b(?!\ (?:yesterday|before|until|for\ years))|got\ it\ (?:to\ )?work\w*
    |working\ (?:now|again|fine|perfectly|properly)|now\ work\w*|fixed|(?:re)?solved|sorted|success\w*
    |did\ (?:it(?!\ again)|the\ (?:trick|job))|that\ was\ (?:it|the)|back\ (?:to\ normal|in\ business|up\ and)
    |all\ (?:is\ )?(?:good|well|set|ok)|(?:fine|ok|good|okay)\ now|perfect|brilliant|bingo
    |just\ what\ i|life\ ?saver)\b""",
    re.I | re.X,
)
# These outweigh a failure that is told later, as in "That fixed it! I didn't change anything else."
CREDITS = re.compile(
    r"""(?:\b(?:that|this|it|which)(?:'s|\ has)?\ |^\W*)
    (?:(?:fixed|(?:re)?solved|sorted|did)\ (?:it|the|my)\b|work(?:s|ed)\b)
    (?![^.!]*\b(?:but|until|for\ a|at\ first|once|yesterday)\b)|\ball\ is\ well""",
    re.I | re.X,
)
THANKS = re.compile(
    r"\b(?:thank|thx|cheers|appreciat|grateful|obliged|great|excellent|lovely|wonderful)", re.I
)
FOUND_IT = re.compile(
    r"""\b(?:(?:fixed|solved|resolved)\b.{0,25}\bby|turn(?:s|ed)\ out|figured|work-?around|ended\ up|had\ to|discovered
    |(?:fix|solution|cause|problem|issue|culprit|trick)\ (?:was|is\ to)
    |found\ (?:it|out|that|the|a\ (?:way|solution|work))
    |for\ (?:anyone|others)|what\ i\ did|spotted|noticed\ that|reali[sz]ed|showed\ me)""",
    re.I | re.X,
)
OWN_WORK = re.compile(
    r"never ?mind|myself|instead|in the end|finally|\bI(?: have|'ve)? (?:fixed|solved|resolved|found|figured)",
    re.I,
)
DID_SOMETHING = re.compile(
    r"""\b(?:(?:chang|delet|remov|(?:re|un)?install|(?:dis|en)abl|switch|updat|upgrad|(?:un)?check|(?:un)?tick|creat
    |restart|replac|mov|clear|copi|turn|select|click|add|renam|upload)(?:ed|ing)|went\ (?:in)?to|reset)\b""",
    re.I | re.X,
)
RETRACTS = re.compile(
    r"\b(?:ignore|disregard) (?:my|that|the) (?:last|previous|earlier|above)|scratch that|\bI was wrong|\bcorrection:",
    re.I,
)
ANOTHER_MATTER = re.compile(
    r"""\b(?:(?:one|another|other|second|separate|different)\ (?:more\ |last\ |other\ |quick\ )?
      (?:question|thing|matter|topic|note)
    |while\ i\ (?:have|'ve\ got)\ you|while\ i'm\ here|separately|unrelated|(?:can|could)\ (?:you|i)\ also)\b
    |[^.!?]{0,200}\b(?:by\ the\ way|btw)\b[^.!?]{0,200}\?""",
    re.I | re.X,
)
# A customer who has done a step, and an agent who gives the next.
STEP_DONE = re.compile(
    r"""^\W*(?:(?:ok(?:ay)?|right)\W+)?(?:done|did\ (?:that|it))\W*$
    |\b(?:what(?:'s|\ is)?\ (?:next|now)|now\ what|next\ step|and\ (?:now|then)\?)""",
    re.I | re.X,
)
NEXT_STEP = re.compile(
    r"""^\W*(?:(?:good|great|perfect|thanks|thank\ you|ok(?:ay)?|excellent)\W+)*(?:and\ )?
    (?:now|next|then(?!\ (?:try|let|it|the|we))|after\ that|afterwards|finally|last(?:ly|\ step)|second|third
    |step\ [2-9]|also|once\ (?:that|it|you)|one\ more|i\ forgot|p\.?s)\b""",
    re.I | re.X,
)
# A sentence that means nothing without the conversation.
CHATTER = re.compile(
    r"""^\W*(?:yes|yep|yeah|no|nope|ok(?:ay)?|correct|exactly|right|sure|indeed|agreed|good|great|excellent|of\ course)\W*$
    |\b(?:that(?:'s|\ is)\ (?:right|correct|fine|it\b|what\ (?:i|we))|(?:sounds|looks)\ (?:good|right|fine)|go\ ahead\W*$
    |as\ (?:we\ )?(?:discussed|agreed)|(?:on|over)\ (?:the|our)\ (?:phone|call)\W*$|no\ idea\ (?:why|what)
    |by\ itself\W*$|(?:sorted|fixed|resolved)\ itself|who\ knows|no\ (?:problem|worries)|my\ pleasure
    |best\ of\ luck|good\ (?:to|speaking|catch)
    |(?:i|we)(?:'ll|\ will|'ve|\ have|'m|\ am)\ (?:pass|shar|ask|clos|hand|rais|forward|check|look)\w*
    |(?:i|we)(?:'ve|\ have)?\ (?:now\ |just\ )?(?:refunded|credited|waived)|goodwill|let\ me\ (?:check|ask|see)
    |(?:it|that|this|everything|all)(?:'s|\ is|\ should\ be)?\ (?:all\ |now\ )?(?:fixed|sorted|done|resolved|working|works)
      (?:\ now|\ again)?\W*$
    |(?:try|check)\ (?:it\ )?(?:again|now)(?:,?\ please)?\W*$
    |take\ care\W*$|all\ the\ best|if\ it\ (?:comes\ back|returns))""",
    re.I | re.X,
)
