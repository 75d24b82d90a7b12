"""Words with weights."""

import math

Chances = dict[str, float]


def softmax(scores: dict[str, float], temperature: float) -> Chances:
    top = max(scores.values(), default=0)
    odds = {word: math.exp((score - top) / temperature) for word, score in scores.items()}
    total = sum(odds.values())
    return {word: value / total for word, value in odds.items()}


def best(scores: dict[str, float], count: int) -> Chances:
    return {word: scores[word] for word in sorted(scores, key=scores.__getitem__, reverse=True)[:count]}
