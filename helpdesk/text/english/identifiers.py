"""The words that show a number or a code to be somebody's own, or to be the product's."""

import re

from helpdesk.text.english.patterns import any_of

_LABELS = {
    "ID number": any_of(r"""ssn, social(?: security)?, nino?, national (?:insurance|id\w*), nhs, passport, licen[cs]e(?= n),
        driv(?:er'?s?|ing) licen[cs]e, tax(?:payer)?, utr, tfn, sin, itin, pps, cpf, rg, dni, nie, nif, curp, bsn, pesel,
        personnummer, cpr, aadhaa?r, pan, nric, cnic, medicare, medicaid, codice fiscale, steuer-?id, mrn,
        id(?:entity)? card, emirates id"""),
    "card": any_of("card, ending(?: in| with)?, ends (?:in|with)"),
    "account": any_of(r"""accounts?, acc?t, acc, a/c, customer, cust, client, member(?:ship)?, policy, subscri(?:ber|ption),
        contract, agreement, meter, mpan, mprn, loyalty, frequent flyer, rewards?, student, candidate, employee, staff,
        payroll, patient, hospital, badge, sort code, routing(?= n), bsb, permit, loan, mortgage, tenan(?:t|cy),
        player, kundennummer, klantnummer, (?:my|his|her) id, (?<=\()id"""),
    "reference": any_of(r"""order, booking, ref(?:erence)?, reservation, confirmation, pnr, locator, invoice, tracking,
        fedex, dhl, ups, usps, dpd, parcel, package(?= n), claim, rma, notice, transaction, txn, receipt, shipment,
        consignment, awb, waybill, voucher, application(?= n), prescription, rx, e-?ticket, bag tag, pcn, quote,
        bestellung, pedido, commande"""),
    "serial number": any_of(r"""serial, s/n, sn, imei, iccid, sim, eid, vin, service tag, asset tag, plate,
        reg(?:istration|o)?, my (?:public |home |static )?ip(?: address)?"""),
}
_BEFORE_THE_VALUE = any_of(
    "no, nr, num, numbers?, id, code, ref, reference, is, was, are, reads, says, as, of, should be"
)
KINDS = list(_LABELS)
# Each kind is one group.
LABEL = re.compile(
    rf"\b(?:{'|'.join(f'({words})' for words in _LABELS.values())})\b"
    rf"(?:[ .:#=(*,-]{{0,4}}\b{_BEFORE_THE_VALUE}\b){{0,3}}[ .:#=(*\"'“`,-]{{0,5}}",
    re.I,
)
LABEL_BEFORE = re.compile(rf"{LABEL.pattern}$", re.I)
_OF_THE_PRODUCT = any_of("""errors?, err, codes?, fault, status, exception, hresult, result, builds?, v, ver, versions?,
    firmware, release, update, patch, bugs?, bugzilla, issues?, kb, cve, model, part, p/n, sku, item, article, product,
    batch, barcode, isbn, ean, ports?, timeout, event, ticket, thread, question, answer, form, flight, rfc, size, limit,
    value, line, offset, timestamp, pid, crash, report, standard, iso, driver, chip(?:set)?, cartridge, toner, battery,
    filter, promo, coupon, routing""")
OF_THE_PRODUCT = re.compile(
    rf"\b{_OF_THE_PRODUCT}\b[^\w\n]{{0,4}}(?:(?:no|numbers?|is|was|id|of|to)[^\w\n]{{1,3}}){{0,2}}$", re.I
)
_UNIT = any_of("""bytes?, [kmgt]i?b, bits?, ms, [kmg]?hz, [km]?bps, px, kwh, rows, lines, messages, e-?mails, files, items,
    times, points, miles, euros?, dollars, pounds""")
UNIT = re.compile(rf" ?{_UNIT}\b", re.I)
MINE = re.compile(
    r"\b(?:my|our|his|her|mine)\b[^.,\n]{0,30}$|(?<![\w&])#$|\b(?:number|no\.|id)(?: is|:)? $", re.I
)
YOURS = re.compile(r"\b(?:your|his|her)\b[^.\n]{0,30}$", re.I)
SHOWN = re.compile(
    r"\b(?:error\w*|fail\w*|throws?|show\w*|says|gets?|getting|returns?|displays?|gives|with)\b\W*$", re.I
)
_SECRET_OR_LOGIN = any_of(r"""key, code, pass\w*, pw, pin, token, secret, otp, user\w*, login, tag, profile, player, name,
    id, case, notice, job, number, no, typed?, entered""")
SECRET_OR_LOGIN = re.compile(rf"(?<![a-z]){_SECRET_OR_LOGIN}\b(?:\W+\w+){{0,2}}\W*$", re.I)
_ENDING = any_of("""com, net, org, edu, gov, [a-z]{2}, json, html?, xml, css, php, exe, dll, app, conf, cfg,
    ya?ml, toml, env, pem, msf, dat, ini, txt, log,
    pdf, csv, zip, png, jpe?g, docx?, xlsx?, sqlite, eml""")
FILE_OR_HOST = re.compile(rf"\.{_ENDING}$|^(?:screenshot|img)_", re.I)

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
DATE = re.compile(
    rf"""\b(?:\d\d?[-/.\ ]\d\d?[-/.\ ](?:{_YEAR}|\d\d)|{_YEAR}[-/.]\d\d?[-/.]\d\d?|{_MONTH}\ {_DAY}(?:,?\ {_YEAR})?
    |{_DAY}(?:\ of)?[-\ .]{{0,2}}{_MONTH}(?:,?[-\ ]?{_YEAR}|[-\ ]\d\d\b)?)\b""",
    re.I | re.X,
)
BIRTH = re.compile(r"\b(?:born|d\.?o\.?b\b|birth\w*|b-?day|geb(?:oren|urts\w+|\.)|née? le|nacimiento)", re.I)
BIRTH_BEFORE = re.compile(rf"{BIRTH.pattern}\W*(?:\w+\W+){{0,2}}$", re.I)
EXPIRY = re.compile(
    r"\b(?:exp(?:\.|iry|ires|iration)?|valid (?:thru|until))(?: date)?(?: is|:)? ?(\d\d ?/ ?(?:20)?\d\d)\b(?!/)",
    re.I,
)

_USER_NAME = any_of(r"""user ?(?:name|id), login (?:name|id), gamer ?tag, screen ?name, nick ?name, net ?id, name ?id, ign,
    psn(?: id)?, steam id, (?:logged|signed|log|sign)(?:ging|ing)? ?(?:in|on) as, (?:account|character|player) name,
    (?:profile|display) name, handle, discord, instagram, skype""")
USER_LABEL = re.compile(
    rf"""\b(?:(?P<strong>{_USER_NAME})|user|login|logon|uid|account|character|alias)
    (?P<link>\ ?[:=]\ ?|\ (?:is|was)\ |,?\ \(?)["'“`*]{{0,2}}(?P<value>@?[^\W\d][\w.\\\#-]{{1,40}}\w)(?![\w@(/]|\.\w)""",
    re.I | re.X,
)
# The slow `USER_LABEL` is tried only where one of these stands.
USER_HINT = re.compile(
    "user|log|sign|gamer|screen|nick|net|name|ign|psn|steam|acc|char|play|prof|disp|hand|disc|inst|sky|uid|ali"
)
_STANDARD_USER = any_of(r"""admin\w*, root, guest, postgres, ubuntu, pi, sa, user\w*, anonymous, default, system, oauth\d?,
    imap\d?, pop\d?, smtp, e-?mail, 2fa, mfa, sso, [om]365, (?:your|my|first|example|test)[\w.-]*, domain\\\w+, account\d+,
    server\d+, aarch64, x86\w*, i\.e, e\.g""")
STANDARD_USER = re.compile(rf"{_STANDARD_USER}$", re.I)
