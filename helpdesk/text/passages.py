"""Cuts a text into passages: the shortest stretches that still make sense when quoted alone.

Steps stay together, with the line that introduces them and the warning or condition beside them.
"""

from dataclasses import dataclass

from helpdesk.text import cues
from helpdesk.text.sentences import Piece, Shape, pieces

_MAX_PROSE = 520  # characters that loosely linked sentences may add up to; steps have no limit
_BLOCKS = (Shape.STEPS, Shape.CODE)


@dataclass(frozen=True)
class Cut:
    start: int
    end: int
    sentences: list[str]
    length: int  # in sentences; steps count as one, since they are never parted
    filler: bool  # a courtesy, a request for details or a heading
    dangling: bool  # leans on text that is not part of it
    instructs: bool


@dataclass(frozen=True)
class _Part:
    piece: Piece
    text: str
    filler: bool
    instructs: bool

    @property
    def is_block(self) -> bool:
        return self.piece.shape in _BLOCKS


def cut(text: str) -> list[Cut]:
    runs: list[list[_Part]] = []
    parts = [_part(text, piece) for piece in pieces(text)]
    for at, part in enumerate(parts):
        if runs and _belongs(runs[-1], part, parts[at + 1 : at + 3]):
            runs[-1].append(part)
        else:
            runs.append([part])
        while len(runs) > 1 and _governs(runs[-2], runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    opening = next((run for run in runs if not run[0].filler), None)
    return [_as_cut(run, opens=run is opening) for run in runs]


def _part(text: str, piece: Piece) -> _Part:
    if piece.shape is Shape.SENTENCE and (greeting := cues.SALUTATION.match(text, piece.start, piece.end)):
        piece = piece._replace(start=greeting.end())
    words = text[piece.start : piece.end]
    opening = words[:400].replace("’", "'")
    instructs = bool(cues.INSTRUCTION.match(opening))
    # Steps on one line often end in "thanks" without a full stop; that does not make them a courtesy.
    judged = opening[:80] if piece.shape is Shape.STEPS else opening
    filler = piece.shape is Shape.HEADING or (piece.shape is not Shape.CODE and cues.is_filler(judged))
    return _Part(piece, words, filler, instructs and not filler)


def _belongs(run: list[_Part], part: _Part, ahead: list[_Part]) -> bool:
    last = run[-1]
    if _is_heading(part) or _is_heading(last):  # it may name a model or a condition
        return not _is_heading(part) and not part.filler
    adjacent = last.piece.paragraph == part.piece.paragraph
    has_steps = any(earlier.piece.shape is Shape.STEPS for earlier in run)
    if part.is_block:
        introduced = bool(cues.INTRODUCES.search(last.text)) and not cues.COURTESY.search(last.text)
        return last.is_block or introduced or (adjacent and (has_steps or not last.filler))
    if part.filler or last.filler:
        return False
    if has_steps and cues.WARNING.match(part.text):
        return True
    if cues.LOSS.search(part.text) and any(earlier.instructs or earlier.is_block for earlier in run):
        return True
    if not adjacent:
        return False
    if cues.INTRODUCES.search(last.text) or (has_steps and _resumes(part, ahead)):
        return True
    follows_steps = last.instructs or last.is_block
    if follows_steps and (cues.WARNING.match(part.text) or (part.instructs and _is_next_step(last, part))):
        return True
    between_steps = any(earlier.instructs for earlier in run[-2:]) and any(
        later.instructs and later.piece.line == last.piece.line for later in (part, *ahead[:1])
    )
    leans = cues.CONTINUES.match(part.text) or cues.REFERS.match(part.text)
    return bool(leans or between_steps) and part.piece.end - run[0].piece.start <= _MAX_PROSE


def _is_heading(part: _Part) -> bool:
    return part.piece.shape is Shape.HEADING


def _is_next_step(last: _Part, part: _Part) -> bool:
    """On a new line, a condition opens another branch and not the next step."""
    return last.piece.line == part.piece.line or not cues.CONDITION.match(part.text)


def _resumes(part: _Part, ahead: list[_Part]) -> bool:
    """Whether a list goes on right after this remark."""
    return not part.text.endswith(":") and any(
        later.piece.shape is Shape.STEPS and later.piece.line == part.piece.line + 1 and later.text[0] != "1"
        for later in ahead
    )


def _governs(before: list[_Part], run: list[_Part]) -> bool:
    """Whether the text before is the warning or condition under which these instructions apply."""
    last = before[-1]
    if last.filler or run[0].filler or not any(part.instructs or part.is_block for part in run):
        return False
    if any(part.is_block for part in before):
        return False
    adjacent = last.piece.paragraph == run[0].piece.paragraph
    if cues.WARNING.match(last.text) or cues.LOSS.search(last.text):
        return adjacent or any(part.is_block for part in run)
    return adjacent and bool(cues.CONDITION.match(last.text)) and not cues.CONDITION.match(run[0].text)


def _as_cut(run: list[_Part], opens: bool) -> Cut:
    first, last = run[0], run[-1]
    prose = [
        part for part in run if part.piece.shape is not Shape.CODE and (part is last or not _is_heading(part))
    ]
    has_block = any(part.is_block for part in run)
    instructs = any(part.instructs or cues.ADVICE.search(part.text[:400]) for part in run)
    follows_on = not opens and first.piece.line == last.piece.line and cues.REFERS.match(first.text)
    leans = cues.CONTINUES.match(first.text) or follows_on or cues.ELSEWHERE.search(first.text[:400])
    only_a_link = not prose and first.text.startswith("http")
    return Cut(
        start=first.piece.start,
        end=last.piece.end,
        sentences=[part.text for part in prose],
        length=1 if has_block else len(prose),
        filler=2 * sum(part.filler for part in prose) > len(prose)
        or (first.filler and not instructs and len(run) > 1 and not _is_heading(first)),
        dangling=bool(leans and not has_block) or only_a_link or last.text.endswith((":", " and")),
        instructs=instructs or (bool(has_block) and not prose and not only_a_link),
    )
