"""Wording that shows how a ticket went: notices, and what the customer said of a reply."""

import re

NOTICE = re.compile(
    r"""closed\ and\ merged|merged\ into\ (?:this\ )?(?:request|ticket)|out\ of\ (?:the\ )?office\ (?:until|from|and)
    |\b(?:clos(?:e|ed|ing)|mark(?:ed|ing)?|escalat(?:ed|ing))\ (?:this|the|your)\ (?:ticket|issue|request|case)
    |(?:request|ticket)\b.{0,30}\bhas\ been\ (?:received|created|updated|closed|solved|resolved|escalated)
    |received\ your\ (?:request|message)|\bclosing\b\W*$|haven't\ heard|rate\ (?:our|the|your)|\bour\ (?:\w+\ )?survey
    |feel\ free\ to\ (?:reach|contact|reply|reopen|ask|write|get|let)|anything\ else|(?:looking|look)\ into\ (?:it|this)
    |get\ back\ to\ you|while\ you\ wait|reply\ to\ this\ (?:e-?mail|message)
    |^\W*(?:\+1|same\ (?:here|issue|problem)|me\ too|any\ updates?)""",
    re.I | re.X,
)
FAILED = re.compile(
    r"""\b(?:(?:did|does|do|has|is)\ ?n[o']?t\ (?:work|help|fix|solve|change)\w*|nope|(?:it|that)\ keeps|tried\ that
    |still\ (?:not|no\b|the\ same|\w+n't|fail|get|hav|happen|see|broken|\w+ing)\w*(?:\ work\w*)?|already\ tried
    |no\ (?:luck|joy|change|difference|effect)|same\ (?:error|problem|issue|result))""",
    re.I | re.X,
)
WORKED = re.compile(r"\b(?:work(?:s|ed|ing (?:now|again))|fixed|solved|did (?:it|the trick)|sorted)\b", re.I)
FOUND_IT = re.compile(
    r"\b(?:(?:fixed|solved|resolved)\b.{0,25}\bby|turn(?:s|ed) out|(?:fix|solution|cause|problem) was|figured)",
    re.I,
)
RETRACTS = re.compile(
    r"\b(?:ignore|disregard) (?:my|that|the) (?:last|previous|earlier|above)|scratch that", re.I
)
OWN_WORK = re.compile(r"never ?mind|myself|instead|\bI (?:fixed|solved|found|figured)", re.I)
