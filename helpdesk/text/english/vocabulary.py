"""Lists of single words."""

STEMMER = "english"  # Snowball's name for it

_STOP_WORDS = """
a about also am an and any are as at be been being but by could did do does doing for from had has have
having he her here him his how i id if im in into is it its ive just me my of on or our please she should
so some such than that the their them then there these they this those to us very was we were what when
where which while who whom why will with would you your
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

_NEGATIONS = "cannot cant couldnt didnt doesnt dont hasnt havent isnt arent wasnt werent wont wouldnt"
SPELLINGS = dict.fromkeys(_NEGATIONS.split(), "not")  # words that are searched as another
POSSESSIVE = "'s"

# A full stop after these ends no sentence. They add to spaCy's list, and the second set is taken from it.
ABBREVIATIONS = frozenset(["eg.", "ie.", "approx.", "ver.", "fig.", "incl.", "max.", "min.", "u.s."])
NOT_ABBREVIATIONS = frozenset(["id.", "ill.", "miss.", "wash.", "mass.", "co."])

# Categories that would be no help as a choice.
CATCH_ALLS = frozenset(
    ["other", "others", "general", "misc", "miscellaneous", "uncategorized", "uncategorised", "none"]
)

# Nouns that tell no group from another.
VAGUE_WORDS = "issue problem thing way time case step link article info image side other same click eg left right window"

# Nearly every English text has one of these, and other languages do not use them.
COMMONEST_WORDS = frozenset(
    ["the", "and", "it", "you", "your", "my", "with", "this", "that", "not", "from", "then"]
)
