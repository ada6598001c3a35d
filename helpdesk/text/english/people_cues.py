"""The words around a name that show it to be a person's, or a product's or a place's."""

import re

from helpdesk.text.english.messages import CLOSING, HELLO
from helpdesk.text.english.patterns import any_of

_TITLES = r"(?i:mrs?|miss|mx|dr|prof|professor|doctor|nurse|herr|frau|mme|madame|monsieur|sra?|dott|sig)|Ms"
_RELATION = any_of(r"""wife, husband, partner, spouse, fianc\w+, (?:girl|boy)?friend, son, daughter, child, kids?, twins,
    baby, mother, father, mum, mom, dad, brother, sister, aunt(?:ie)?, uncle, cousin, niece, nephew, nan, in.law,
    step\w+, ex, grand(?:son|daughter|mother|father|ma|pa|dad), year.old, neighbou?r, (?:flat|room|house|team)mate,
    land(?:lord|lady), tenant, lodger, carer, cleaner, nanny, instructor, cashier,
    plumber, builder, host, guest, driver, receiver, owner, admin, someone, guy, lady,
    man, woman, colleague, co-?worker, boss, (?:line|my|our|her|his) manager, supervisor, (?:my|our) assistant, secretary,
    accountant, solicitor, lawyer, referee, teacher, tutor, lecturer, student, intern, employee, starter, hire, contractor,
    midwife, gp, dentist, patient, passenger, technician, engineer, advis[eo]r, (?:your|the) (?:agent|rep|courier),
    (?:card|account|policy) ?holder, beneficiary, payee, recipient""")
_NAMING = any_of(r"""(?:sur)?name (?:is|was), name(?: on \w+)?:?, s?he is, on behalf of, in the name of, (?:attn|c/o|fao):?,
    (?:spoke|spoken|talked|chatted) (?:to|with), go by, myself, birthday, dear""")
_DEPARTMENT = any_of(r"""payroll, accounts, accounting, finance, hr, sales, marketing, reception,
    (?:your|our|the) (?:\w+ )?(?:team|office|department|branch|shop|store|shift)""")
_DONE_TO_PEOPLE = any_of(r"""ask, asked, tell, told, invited?, give, gave, cc, contact, emailed, met, except, by, me and,
    it'?s, this is, i'?m, i am, user, make, pay, call, called, named, add, added, removed?, should be, ask for, left with,
    under, (?:assigned|addressed|belongs|sent|transfer\w*|forward\w*|report|over) to, (?:agent|rep) said""")
_SAYS = any_of(
    r"said, wrote, told, mentioned, suggested, promised, replied, explained, asked, pointed, and (?:I|me), here"
)
_DOES = any_of(r"""left, joined, started, retired, passed away, died, moved, booked, paid, ordered, signed, called, came,
    visited, gave, approve[sd], sent, needs, wants, lives, turns, forgot, lost, bought, spent, took, set, says s?he,
    next door, on (?:my|our) team""")
_BEFORE_A_THING = any_of(r"""an?, the, my, our, your, their, new, old, this, that, using, uses?, install\w*, open, run,
    running, via, on, click, select, choose, press, tap, font""")
_THING = any_of("""app, server, account, router, printer, plan, model, series, edition, theme, font, software, one, folder,
    settings, menu, button, tab""")
_PLACE = any_of("""street, road, lane, avenue, way, place, square, park, hall, building, library, room, wing, ward, theatre,
    school, college, hospital, airport, station, branch, store, centre, center, day, bridge, lake, trail, stand""")

TITLE_BEFORE = re.compile(rf"\b(?:{_TITLES})\.? $")
NO_PART_OF_A_NAME = re.compile(rf"{_TITLES}|(?i:\w+['’](?:t|ll|d|m|ve|re))")
RELATION_BEFORE = re.compile(
    rf"\b(?:{_RELATION}(?:'s name)?(?:[,:]| is| was| called| named)? \(?|{_NAMING} )$", re.I
)
RELATION_AFTER = re.compile(
    rf"(?:, | \(| is )(?:my|our) (?:\w+ )?(?:{_RELATION}|manager|assistant)\b| (?:from|in) {_DEPARTMENT}\b",
    re.I,
)
ADDRESSES_BEFORE = re.compile(
    rf"(?:\b(?:{HELLO}|{CLOSING}|(?i:thanks to|sorry|welcome))(?:,?\s+|[.!] *\n\s*)|@)$"
)
PERSON_BEFORE = re.compile(rf"\b{_DONE_TO_PEOPLE} $", re.I)
PERSON_OR_THING_BEFORE = re.compile(r"\b(?:for|from|to|with|as|says|reads?|shows|only|and) $", re.I)
SAYS_AFTER = re.compile(rf" {_SAYS}\b")
PERSON_AFTER = re.compile(rf" {_SAYS}\b|,? who\b| <| \(?[\w.]+@| on [+(\d]| (?:has )?{_DOES}\b")
VERB_AFTER = re.compile(r" (?:is|was|has|had|can|cannot|can't|will|would|says|gets|does|did|should|must)\b")
AND = re.compile(r",? (?:and|&|or) |, ")
THIRD_PERSON = re.compile(r"\b(?:he|she|him|his|her|hers|shes|hes)\b", re.I)
ABOUT_PEOPLE = re.compile(
    rf"\b(?:{_RELATION}|names?|surname|mis+pel\w+|signed|person|staff|nickname)\b", re.I
)
THING_BEFORE = re.compile(rf"(?:\b{_BEFORE_A_THING}|[>→]) [\"“*`]*$", re.I)
THING_NEAR = re.compile(r"\b(?:an?|the|my|our|your) (?:[A-Z\d]\S* |\S+ (?=[A-Z\d])\S+ |\d+ \w+ )$", re.I)
THING_AFTER = re.compile(rf" ?[>→]| [A-Za-z]{{0,4}}-?\d| {_THING}\b", re.I)
PLACE_BEFORE = re.compile(r"\b(?:in|into|at|near|between|of|St\.?|Saint) $", re.I)
PLACE_AFTER = re.compile(rf" {_PLACE}\b", re.I)
MONTH_OR_DAY = re.compile(
    r"jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|\w+(?:uary|ember|ober|day)|march|april|may|june|july|august",
    re.I,
)
