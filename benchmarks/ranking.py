"""nDCG@10 of our methods and their peers on six collections, and what each part of the default adds."""

from collections.abc import Sequence
from pathlib import Path

import bm25s
import numpy as np
import Stemmer

from benchmarks.shared import KEPT, MODELS, arguments, print_table, ranking_base
from helpdesk.evaluation import measures
from helpdesk.evaluation.measures import Run
from helpdesk.evaluation.questions import Question, beir_questions, json_lines
from helpdesk.search.methods import DEFAULT

COLLECTIONS = ("linked-cases", "help-articles", "stackfaq", "techqa", "curekart", "banking77")
ABLATIONS = {
    "without graded SLSS": DEFAULT.with_weights(roles=0),
    "without reversals": DEFAULT.with_weights(reversal=0),
    "without the mixture model": DEFAULT.with_weights(words_share=(0, 0)),
    "without neighbours": DEFAULT.with_weights(neighbour_pull=0),
    "without local centring": DEFAULT.with_weights(local_centring=0),
    "without feedback": DEFAULT.with_weights(feedback=0),
    "without sections": DEFAULT.with_weights(sections=0),
    "without exact terms": DEFAULT.with_weights(exact=0),
}
_FUSED, _FUSION_OFFSET = 100, 60


def peers(folder: Path, questions: Sequence[Question]) -> dict[str, Run]:
    corpus = json_lines(folder / "corpus.jsonl")
    texts = ["\n".join(filter(None, (row["title"], row["text"], row["answer"]))) for row in corpus]
    asked = [question.text for question in questions]

    stemmer, words = Stemmer.Stemmer("english"), bm25s.BM25()
    words.index(bm25s.tokenize(texts, stemmer=stemmer, show_progress=False), show_progress=False)
    tokens = bm25s.tokenize(asked, stemmer=stemmer, show_progress=False)
    by_words = words.retrieve(tokens, k=_FUSED, show_progress=False).documents

    kept = KEPT / f"{folder.name}-{MODELS.encoder.fingerprint}.npy"
    if not kept.exists():
        np.save(kept, MODELS.encoder.encode_all(texts))
    by_vector = np.argsort(-MODELS.encoder.encode_all(asked) @ np.load(kept).T)[:, :_FUSED]

    fused = np.zeros((len(asked), len(texts)))
    for order in (by_words, by_vector):
        fused[np.arange(len(asked))[:, None], order] += 1 / (_FUSION_OFFSET + np.arange(1, _FUSED + 1))
    orders = {"bm25s": by_words, "the encoder alone": by_vector, "rank fusion of both": np.argsort(-fused)}
    return {
        name: {q.id: [corpus[at]["_id"] for at in row[:10]] for q, row in zip(questions, order, strict=True)}
        for name, order in orders.items()
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument(
        "--ablations", action="store_true", help="switch off parts, in place of running peers"
    )
    options = parser.parse_args()
    results = []
    for name in COLLECTIONS:
        folder = options.data / "ranking" / name
        questions = beir_questions(folder)
        with ranking_base(options.data, name) as desk:
            runs = {"`semantic`": measures.run(desk, questions, "semantic")}
            if options.ablations:
                runs |= {label: measures.run(desk, questions, method) for label, method in ABLATIONS.items()}
            else:
                runs["`paper`"] = measures.run(desk, questions, "paper")
                runs["`keyword` (Whoosh)"] = measures.run(desk, questions, "keyword")
                runs |= peers(folder, questions)
        results.append(measures.compare(questions, runs))
    print_table(
        ["", *COLLECTIONS, "mean"],
        (
            [row[0].system, *map(_starred, row), float(np.mean([r.ndcg for r in row]))]
            for row in zip(*results, strict=True)
        ),
    )


def _starred(result: measures.Result) -> str:
    return f"{result.ndcg:.3f}".lstrip("0") + (
        "\\*" if result.p_value is not None and result.p_value < 0.05 else ""
    )


if __name__ == "__main__":
    main()
