"""The markup of site generators goes, and the words inside it stay."""

import pytest

from helpdesk.transfer.readers.site_markup import plain


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Press <Kbd>Ctrl</Kbd> and <Kbd>S</Kbd> to save.", "Press Ctrl and S to save."),
        ("<details><summary>More</summary>Hidden text</details>", "More\nHidden text"),
        ("{% if paid %}Export it.{% else %}Upgrade.{% endif %}", "Export it.\nUpgrade."),
        ('Read {% link href="a.md" %}this{% /link %} first.', "Read [this](a.md) first."),
        ('See {% link href="/a" title="Keys" /%}.', "See [Keys](/a)."),
        ("See [keys]({% link docs/keys.md %}).", "See [keys](docs/keys.md)."),
        ('<Card title="The guide" href="../b" />', "[The guide](../b)"),
        ('<ParamField path="limit">Most rows.</ParamField>', "**limit**\nMost rows."),
        ("import Lid from './lid.png'\n\n<img src={Lid}/>", "![](./lid.png)"),
        (
            "Open https://<Subdomain>.example for a List<String>.",
            "Open https://<Subdomain>.example for a List<String>.",
        ),
        ('<Tabs>\n  <Tab title="Mac">\n    Use brew.\n  </Tab>\n</Tabs>', "**Mac**\n\nUse brew."),
        ('=== "Linux"\n\n    Use apt.', "**Linux**\n\nUse apt."),
        (
            "See [[Keys|the keys]] and ![[a.png]], if [[ -f x ]].",
            "See [the keys](<Keys>) and ![a.png](<a.png>), if [[ -f x ]].",
        ),
        ("[When](#when)\n\n## Best time {#when}", "[When](#best-time)\n\n## Best time"),
        ('=== "Docker"\n\n    ```sh\n    run\n      it\n    ```', "**Docker**\n\n```sh\nrun\n  it\n```"),
        ("1. Run:\n\n   ```\n   a\n\n   b\n   ```", "1. Run:\n\n   ```\n   a\n\n   b\n   ```"),
        (
            'It is <Badge text="paid" />. {% include note.html content="Let it cool." %}',
            "It is paid. Let it cool.",
        ),
        ('* TOC\n{:toc}\n\n![Lid](a.png){ width="300" }', "![Lid](a.png)"),
        ("Type `{% if x %}` or <Enter>.", "Type `{% if x %}` or <Enter>."),
    ],
)
def test_the_words_stay(source, text):
    assert plain(source, is_mdx=True).text == text
