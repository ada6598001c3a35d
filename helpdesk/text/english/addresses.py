"""How postal addresses are written, in English and in the forms that customers bring from other countries."""

import re

from helpdesk.text.english.patterns import any_of

_WORD = r"[^\W\d_a-z][\w'’.-]{0,25}"  # with a capital
_ANY_WORD = r"[^\W\d_][\w'’-]{1,25}"
_NUMBER = r"\d{1,5}[A-Za-z]?(?:[-/]\d{1,4}[A-Za-z]?)?"
# The first kind is a street even in small letters. The second is also an everyday word.
_STREET = any_of(r"""street, st, road, rd, avenue, ave, lane, ln, boulevard, blvd, crescent, cres, terrace, gardens,
    mews, parkway, pkwy, highway, hwy, marg, nagar""")
_ALSO_STREET = any_of(r"""drive, dr, close, way, court, ct, place, pl, grove, square, sq, row, hill, view, walk, park, green,
    rise, circle, trail, parade, quay, wharf, loop, heights, plaza, alley, end, fields?, meadows?, vale,
    bank, strand, fold, croft, chase, cottages, gate, yard""")
_UNIT = (
    r"(?i:flat|apt|apartment|unit|suite|room|block|blk|floor|house|plot|villa)\.?\ \#?[A-Z]?\d{1,4}[A-Za-z]?"
)
_HOUSE = any_of(
    "cottage, house, hall, farm, lodge, towers?, court, apartments, building, mansions, residence"
)
_BUILDING = rf"(?:{_WORD}\ ){{1,2}}(?i:{_HOUSE})\b"
_BEFORE_ITS_NAME = any_of(r"""rue, avenue, boulevard, allée, chemin, impasse, quai, via, viale, corso, piazza, calle, carrer,
    avenida, av\., avda\., paseo, plaza, rua, travessa, v?ul\., ulica, jalan, jl\.""")
_OF = r"(?:(?:de|du|des|la|le|del|della|dei|di|da|do|das|dos|los|las)\ |[dl]['’])"
_ENDING = any_of(r"""straße, strasse, str\., weg, gasse, platz, allee, damm, ufer, straat, laan, gracht, kade, plein,
    singel, dijk, gatan, vägen, gade, vej, veien, gata, katu, utca, sokak, caddesi""")

# Britain, Canada and Ireland have postcodes that look like nothing else.
_POSTCODE = r"[A-Z]{1,2}\d[A-Z\d]?\ \d[ABD-HJLNP-UW-Z]{2}|[A-Z]\d[A-Z]\ \d[A-Z]\d"
_POSTCODE += r"|[AC-FHKNPRTV-Y]\d\d\ (?=\w{0,3}[A-Z])[A-Z][\dA-Z]{3}"
_ANY_POSTCODE = rf"(?:(?i:{_POSTCODE})|\d{{4}}\ ?[A-Z]{{2}}\b|\d{{5}}-\d{{3,4}}"
_ANY_POSTCODE += r"|\d{2,3}[-\ ]\d{2,3}(?=\ [A-Z])|\d{4}-\d{3}|\d{4,6})"
_TOWN = rf"(?!I\b){_WORD}(?<!\.)(?:\ (?!I\b){_WORD}(?<!\.)){{0,2}}"
_THEN = r"(?:,?\ |,?\ ?\n)"

STREET = re.compile(
    rf"""(?<![\w.:/-])(?:{_UNIT},?\ )?(?:{_BUILDING},?\ )?(?:
      {_NUMBER},?\ (?:(?:{_WORD}|\d+(?:st|nd|rd|th))\ ){{1,3}}
        (?:(?i:{_STREET})|(?=[A-Z])(?P<everyday>(?i:{_ALSO_STREET})))\b(?:\ [NS]?[EW]?\b(?<!\ ))?
      |{_NUMBER}\ (?P<small>(?:{_ANY_WORD}\ ){{1,2}})(?:{_STREET}|(?P<small_everyday>{_ALSO_STREET}))\b
      |{_NUMBER}(?:\ bis)?,?\ (?i:{_BEFORE_ITS_NAME})\ {_OF}{{0,2}}(?:{_TOWN}|(?<=rue\ ){_ANY_WORD})
      |(?=[A-Z]|v?ul\.)(?i:{_BEFORE_ITS_NAME})\ (?:{_OF}{{0,2}}{_WORD}\ ?){{1,3}},?\ (?:n[º°o.]{{1,2}}\ ?)?{_NUMBER}
      |(?:{_WORD}\ )?(?:{_ANY_WORD}|(?<=\ ))(?i:{_ENDING})\ {_NUMBER}
      |(?i:p\.?o\.?\ box)\ \d{{1,6}}
      |{_BUILDING},\ (?:{_WORD}\ ){{1,2}}(?i:{_STREET}|{_ALSO_STREET})\b
      |{_UNIT},?\ (?:(?:in|at|of)\ )?{_BUILDING}
    )(?:\.?,?\ (?:{_UNIT}|\#\d{{1,4}}(?:-\d{{1,4}})?
      |(?:bus|kv\.|m\.|lok\.|apto\.?)\ \d{{1,4}}|\d\d?[ºª°]\ ?\w{{0,4}}\b))?
    (?P<town>(?:{_THEN}{_TOWN}){{0,3}}{_THEN}{_ANY_POSTCODE}\b(?:\ {_TOWN})?|,\ {_TOWN}(?=[.,;\n)]|\ [a-z]|$))?""",
    re.X,
)
# Every address has one of these, and they are much quicker to look for.
STREET_HINT = re.compile(
    rf"\b(?:{_STREET}|{_ALSO_STREET}|{_BEFORE_ITS_NAME}|box|flat|apt|apartment|room|unit)(?!\w)|{_ENDING} \d"
)
POSTCODE = re.compile(
    rf"""(?i:\b(?:post(?:al)?\ ?code|zip(?:\ ?code)?|eircode|plz|cep|pin\ ?code(?=\ \d{{6}}))(?:\ is|\ was|:)?\ )
      (?P<labelled>{_ANY_POSTCODE}|(?i:[a-z]{{1,2}}\d\w?\d[a-z]{{2}}))\b
    |(?<![\w-])(?:{_POSTCODE}|(?<=,\ )[A-Z]{{2}}\ \d{{5}}(?:-\d{{4}})?)(?![\w-])""",
    re.X,
)
_SMALL_POSTCODE = r"(?<![\w.-])(?!v\d|x\d|ps\d|mp\d)[a-z]{1,2}\d[a-z\d]? \d(?!st|nd|rd|th|[gtm]b|hr|px)[abd-hjlnp-uw-z]{2}\b"
_STATE_AND_POSTCODE = r"\b(?:NSW|VIC|QLD|WA|SA|TAS|ACT|NT) \d{4}\b"
# Whatever the street is called, a house number before a town and a postcode shows an address.
BY_ITS_POSTCODE = re.compile(
    rf"(?:(?<![\w.]){_NUMBER},? (?:{_WORD},? ){{1,6}}|\b{_WORD} (?={_STATE_AND_POSTCODE}))?"
    rf"(?:\b(?x:{_POSTCODE})\b|{_SMALL_POSTCODE}|{_STATE_AND_POSTCODE})"
)
POSTCODE_HINT = re.compile(r"\d[A-Za-z]? (?:\d[A-Za-z]|[A-Z]\w{3}\b)|[A-Z]{2} \d{4}")
LIVES_AT = re.compile(
    r"(?i:\b(?:(?:my|our|home|new|old|delivery|billing|shipping|postal) address (?:is|was)|liv(?:es?|ing) at):? )"
    rf"(?P<place>{_NUMBER},? {_TOWN}|{_TOWN},? {_NUMBER}\b|{_BUILDING})"
)
_OF_A_COMPUTER = any_of("""google, one, icloud, hard, usb, flash, ssd, disk, network, shared, external, [gtm]b, list, card,
    table, message, folder, calendar, week, month, day, classic, vertical, search, text, date, power, front, back,
    header""")
OF_A_COMPUTER = re.compile(rf"\b{_OF_A_COMPUTER}s?\b", re.I)

# Before an address in a reply.
_THE_CUSTOMERS = any_of(r"""your (?:\w+ )?(?:address|home|house|flat|property), sent, shipped, delivered, posted, changed,
    updated, moved, corrected, booked, registered, went, left, on file, will (?:come|visit|go), engineer, courier""")
_THE_TEAMS = any_of("""we(?: are|'re), our, us, come, visit, bring, take, returns?, send, post, mail, write, drop, collect,
    pick, go to, desk, office, store, shop, branch, centre, center, depot, clinic, pharmacy, library, reception, nearest,
    opens?, use, is at, are at, car park""")
THE_CUSTOMERS, THE_TEAMS = (re.compile(rf"\b{words}\b", re.I) for words in (_THE_CUSTOMERS, _THE_TEAMS))
