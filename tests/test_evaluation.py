import json
import math

import pytest

from helpdesk.evaluation.measures import compare
from helpdesk.evaluation.questions import Question


def test_measures_against_values_worked_out_by_hand():
    questions = [Question("1", "", {"a": 1}), Question("2", "", {"b": 1, "c": 1})]
    good, poor = compare(
        questions, {"good": {"1": ["a"], "2": ["b", "c"]}, "poor": {"1": ["x", "a"], "2": []}}
    )
    assert (good.ndcg, good.mrr, good.p_value) == (1, 1, None)
    assert (poor.ndcg, poor.mrr) == pytest.approx((0.5 / math.log2(3), 0.25))
    assert (poor.precision[:2], poor.recall[:2], good.recall[0]) == ([0, 0.25], [0, 0.5], 0.75)
    assert 0 < poor.p_value < 1


def test_a_beir_folder_leaves_the_teams_base_alone(run, write, desk, tmp_path):
    write(
        [
            {"_id": "a", "title": "Kettle leaks", "text": "Replace the seal."},
            {"_id": "b", "text": "Fan noise"},
        ],
        "set/corpus.jsonl",
    )
    write([{"_id": "q", "text": "water drips"}, {"_id": "unjudged", "text": "x"}], "set/queries.jsonl")
    write("query-id\tcorpus-id\tscore\nq\ta\t1\n", "set/qrels.tsv")
    results = json.loads(run("evaluate", tmp_path / "set", "--json", "--report", tmp_path / "r.html").stdout)
    assert [(r["system"], r["ndcg"], r["questions"]) for r in results] == [
        ("semantic", 1, 1),
        ("paper", 0, 1),
        ("keyword", 0, 1),
    ]
    assert (tmp_path / "r.html").read_text().count('role="img"') == 2
    assert desk.cases() == []


def test_a_teams_own_questions(run, write, fill):
    fill(("Kettle leaks", "Replace the seal."), ("Fan noise", "Clean it."))
    assert "semantic        1.000" in run("evaluate", write("Question;Cases\nloud fan;c1\n")).stdout
    assert (
        "no published case has the id 'c9'" in run("evaluate", write('question,cases\nfan,"c1, c9"\n')).stderr
    )


def test_summarize_files(run, write):
    path = write("Hello!\n\nRestart the caf\u00e9 router first.".encode("cp1252"))
    assert run("summarize", path, "--words", 50).stdout == f"Restart the café router first. [{path}]\n"
