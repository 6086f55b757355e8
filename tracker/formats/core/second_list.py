"""Finding a second n-best list in what was given as one, where no key or rank shows it."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from tracker.formats.core.scores import sum_to
from tracker.formats.core.sentences import Sentence

# Sentences that share less than this of their pairs of letters are not rivals.
_UNLIKE = 0.4
# A list's sentences differ by a word or two at a time. No DSTC2 list changes this many for good at one line.
_TURNOVER = 3
_NEIGHBOURS = 10


def second_list(sentences: Sequence[Sentence], gaps: Collection[int] = ()) -> int | None:
    """Where another utterance's list seems to start: the words change, or the scores start again.

    `gaps` are the sentences that have a blank line or a comment above them.
    """
    texts = [" ".join(word.text for word in each.words).lower() for each in sentences]
    scores = [each.score or 0.0 for each in sentences]
    if len(texts) < 3 or sum_to(1, [scores]) or sum_to(100, [scores]):
        return None
    rises = [index for index in range(1, len(scores)) if scores[index] > scores[index - 1]]
    falls = [index for index in range(1, len(scores)) if scores[index] < scores[index - 1]]
    restarts = min(rises, falls, key=len)
    runs, blocks = ([scores[a:b] for a, b in pairwise([0, *each, len(scores)])] for each in (restarts, gaps))
    run, block = min(map(len, runs)), min(map(len, blocks))
    # The same words can be said twice, and then only the lists' shapes show it.
    if restarts and (run > 2 or (run > 1 and (run == max(map(len, runs)) or sum_to(1, runs)))):
        return restarts[0]
    if gaps and block == max(map(len, blocks)) > 1:
        return min(gaps)
    words, pairs = [set(text.split()) for text in texts], [set(pairwise(f" {text} ")) for text in texts]

    def are_alike(one: int, other: int) -> bool:
        return 2 * len(pairs[one] & pairs[other]) >= _UNLIKE * (len(pairs[one]) + len(pairs[other]))

    for index in range(2, len(texts)):
        is_new = not any(are_alike(index, earlier) for earlier in (0, 1, index - 1))
        is_gap, shorter = index in gaps and block > 1, min(index, len(texts) - index)
        is_long = min(len(words[0]), len(words[index])) > 1 and are_alike(0, 1)
        if (is_gap and is_new) or (index in restarts and (is_gap or (is_new and is_long))):
            return index
        # Each of these counts as much as words that change: a restart, lists of one length, long lists.
        hints = 2 * (index in restarts and (run > 1 or is_new)) + (shorter > 5)
        hints += is_new and shorter > 2 and len(texts) % index == 0
        needed = max(_TURNOVER - hints, 1, len(words[index]) // 4)
        # A long list's last few sentences can stray far from its first.
        if shorter > 1 + (index > 4) and _turnover(words, index) >= needed:
            return index
    return None


def _turnover(words: list[set[str]], index: int) -> int:
    """How many words all sentences on one side of this place have, and none on the other."""
    reach = min(index, _NEIGHBOURS)
    sides = words[index - reach : index], words[index : index + reach]
    return sum(len(set.intersection(*one).difference(*other)) for one, other in (sides, sides[::-1]))
