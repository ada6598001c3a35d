import re
from dataclasses import fields
from pathlib import Path

from helpdesk.cli import commands
from helpdesk.settings import Settings

ROOT = Path(__file__).parent.parent


def test_every_command_and_setting_is_documented():
    api, deployment = (
        (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("api.md", "deployment.md")
    )
    assert [name for name in commands.commands if f"`helpdesk {name}" not in api] == []
    assert set(re.findall(r"^\| `HELPDESK_(\w+)`", deployment, re.M)) == {
        f.name.upper() for f in fields(Settings)
    }


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
                anchors = [heading.lower().replace(",", "").replace(" ", "-") for heading in headings]
                assert anchor in anchors, (page.name, anchor)
