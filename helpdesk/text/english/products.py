"""Widely known platforms and providers, with the ways in which people write them. The list is model-written.

A team's own products need no entry: `text.subjects` knows them by their spelling.
"""

# Kind -> name -> pattern. A name that is also a common word needs its capital.
KNOWN = {
    "platform": {
        "Windows": r"(?-i:Windows)|win(?:dows)? ?(?:7|8|10|11|xp)",
        "Mac": r"mac(?: ?os|book)?|imac|os ?x",
        "Linux": r"linux|ubuntu|debian|fedora|flatpak",
        "Android": r"android",
        "iPhone or iPad": r"iphone|ipad|ios|ipados",
        "Chromebook": r"chromebook|chrome ?os",
    },
    "browser": {
        "Chrome": r"chrome|chromium",
        "Edge": r"(?-i:Edge)",
        "Firefox": r"firefox",
        "Safari": r"(?-i:Safari)",
    },
    "provider": {
        "Google": r"gmail|googlemail|google",
        "Microsoft": r"hotmail|outlook|live\.com|msn|(?:office|microsoft|ms|o) ?365|microsoft|onedrive|azure",
        "Yahoo": r"yahoo|ymail",
        "AOL": r"aol",
        "iCloud": r"icloud",
        "Proton": r"proton ?mail|(?-i:Proton)",
        "GMX": r"gmx",
        "Zoho": r"zoho",
        "Amazon": r"amazon|aws",
        "Dropbox": r"dropbox",
        "GoDaddy": r"godaddy",
        "Comcast": r"comcast|xfinity",
        "AT&T": r"at&t|att\.net|(?-i:ATT)",
        "Verizon": r"verizon",
        "Spectrum": r"(?-i:Spectrum)|charter\.net|roadrunner",
        "Cox": r"cox",
        "BT": r"(?-i:BT)|btinternet",
        "Virgin Media": r"virgin ?media",
        "Vodafone": r"vodafone",
        "Telstra": r"telstra|bigpond",
        "PayPal": r"paypal",
        "Stripe": r"(?-i:Stripe)",
        "Facebook": r"facebook",
    },
    "antivirus": {
        "Avast": r"avast",
        "AVG": r"(?-i:AVG)",
        "Bitdefender": r"bit ?defender",
        "ESET": r"eset",
        "Kaspersky": r"kaspersky",
        "Malwarebytes": r"malwarebytes",
        "McAfee": r"mcafee",
        "Norton": r"norton",
    },
}
