import json
import subprocess
import sys


def test_import_then_ask(run, write):
    result = run(
        "import", write("Subject,Solution\nThe kettle leaks,Replace the seal.\n"), "--publish", "--json"
    )
    assert json.loads(result.stdout)["added"] == 1
    assert "Analysing" in result.stderr
    assert "> Replace the seal. [1]" in run("ask", "kettle", "leaking").stdout
    assert (
        json.loads(run("ask", "-", "--json", input="leaky kettle").stdout)["groups"][0]["cases"][0]["id"] == 1
    )


def test_a_mistake_is_a_message_and_an_exit_code(run, write):
    result = run("import", write("a,b\n1,2\n"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Columns found: a, b" in result.stderr
    assert run("import", write("title,answer\nA,\n")).exit_code == 1


def test_a_bad_setting_is_named(run):
    assert (
        "HELPDESK_OFFLINE must be true or false" in run("ask", "x", env={"HELPDESK_OFFLINE": "maybe"}).stderr
    )


def test_help_imports_no_heavy_library():
    code = "import sys, helpdesk.cli; print({'numpy', 'sqlalchemy', 'flask', 'spacy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
