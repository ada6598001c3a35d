"""Writes the compact WordNet table from a folder of WordNet's database files, through NLTK."""

import shutil
import tempfile
import warnings
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from helpdesk.errors import BadFile
from helpdesk.text.english.wordnet import Relation

_COMMON_SENSES = 3  # of a word; more would rate far-fetched links as close
_LEXICOGRAPHER_FILES = 45
_LINKS = {
    "hypernyms": Relation.KIND,
    "instance_hypernyms": Relation.KIND,
    "part_meronyms": Relation.PART,
    "member_meronyms": Relation.PART,
    "substance_meronyms": Relation.PART,
}


def write_table(folder: Path, table: Path) -> int:
    """Returns the number of lemmas."""
    if not (folder / "data.noun").is_file():
        raise BadFile(f"{folder} is not a WordNet folder: it has no data.noun.")
    closest: dict[tuple[str, str], Relation] = {}
    for one, other, relation in _pairs(folder):
        if one != other:
            closest[one, other] = closest[other, one] = max(relation, closest.get((one, other), relation))
    lemmas = sorted({one for one, _ in closest})
    numbers = {lemma: number for number, lemma in enumerate(lemmas)}
    edges = np.array(sorted((numbers[a], numbers[b], relation) for (a, b), relation in closest.items()))
    with table.open("wb") as file:
        np.savez_compressed(
            file,
            lemmas=np.frombuffer("\n".join(lemmas).encode(), dtype=np.uint8),
            starts=np.searchsorted(edges[:, 0], np.arange(len(lemmas) + 1)).astype(np.int32),
            others=edges[:, 1].astype(np.int32),
            relations=edges[:, 2].astype(np.uint8),
        )
    return len(lemmas)


def _pairs(folder: Path) -> Iterator[tuple[str, str, Relation]]:
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """NLTK would look for its own download of WordNet, to map translations onto."""

    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        copy = Path(shutil.copytree(folder, Path(scratch) / "wordnet"))
        # Debian leaves this file out. NLTK needs it, but no relation does.
        (copy / "lexnames").write_text("".join(f"{n:02} file{n} 0\n" for n in range(_LEXICOGRAPHER_FILES)))
        nltk.data.path.append(scratch)
        yield from _related(Reader(str(copy), None))


def _related(reader: Any) -> Iterator[tuple[str, str, Relation]]:
    @cache
    def members(synset: Any) -> list[tuple[str, int]]:
        """The synset's single words and phrasal verbs, each with the rank of this sense among its own."""
        return [
            (name.replace("_", " "), reader.synsets(name, synset.pos()).index(synset))
            for name in map(str.lower, synset.lemma_names())
            if name.count("_") <= (synset.pos() == "v")
        ]

    def link(one: Any, other: Any, common: Relation, rare: Relation) -> Iterator[tuple[str, str, Relation]]:
        for (a, a_rank), (b, b_rank) in product(members(one), members(other)):
            yield a, b, common if max(a_rank, b_rank) < _COMMON_SENSES else rare

    for synset in reader.all_synsets():
        yield from link(synset, synset, Relation.SYNONYM, Relation.DISTANT_SYNONYM)
        for pointer, relation in _LINKS.items():
            for other in getattr(synset, pointer)():
                yield from link(synset, other, relation, Relation.DISTANT)
        for lemma in synset.lemmas():
            name = lemma.name().lower().replace("_", " ")
            for derived in lemma.derivationally_related_forms():
                if " " not in name and "_" not in derived.name():
                    yield name, derived.name().lower(), Relation.DERIVED
            for antonym in lemma.antonyms():
                yield name, antonym.name().lower().replace("_", " "), Relation.ANTONYM
                # "turn on" opposes "switch off" only through its synonym "switch on".
                for (a, a_rank), (b, b_rank) in product(members(synset), members(antonym.synset())):
                    if a_rank == b_rank == 0:
                        yield a, b, Relation.ANTONYM
