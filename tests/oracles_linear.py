"""The perceptron as a textbook writes it, in whatever arithmetic its arguments use."""


def perceptron_by_hand(rows, labels, w, rate, zero, passes):
    """Yields each mistake's row, its score and the new weights."""
    for _ in range(passes):
        for i, (x, y) in enumerate(zip(rows, map(int, labels), strict=True)):
            score = sum(a * b for a, b in zip(w, x, strict=True))
            said = {"mistake": 0, "positive": 1, "negative": -1}[zero] if score == 0 else 1 if score > 0 else -1
            if said != y:
                w = [a + rate * y * b for a, b in zip(w, x, strict=True)]
                yield i, score, w
