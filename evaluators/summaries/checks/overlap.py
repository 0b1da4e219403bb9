"""Compares the summary with a reference summary, by ROUGE-L and BLEU."""

import unicodedata

import regex
from rapidfuzz.distance import LCSseq

# Scripts without spaces are compared by character. Marks are part of a word, which `\w` forgets.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_TOKEN = regex.compile(rf"(?V1){_UNSPACED}\p{{M}}*|[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]+")


def rouge_l(summary: str, reference: str) -> float:
    """Return the F-measure of the longest common subsequence of words."""
    ours, theirs = (_TOKEN.findall(unicodedata.normalize("NFC", t).lower()) for t in (summary, reference))
    return 2 * LCSseq.similarity(ours, theirs) / (len(ours) + len(theirs)) if ours and theirs else 0.0


def bleu(summary: str, reference: str) -> float:
    from sacrebleu import sentence_bleu

    ours, theirs = (
        regex.sub(_UNSPACED, r" \g<0> ", unicodedata.normalize("NFC", text)) for text in (summary, reference)
    )
    return min(1.0, float(sentence_bleu(ours, [theirs]).score) / 100)
