"""Bradley-Terry ratings on the Elo scale, with 95% intervals."""

from collections.abc import Sequence
from math import exp, fsum, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

MEAN = 1500
_ELO = 400 / log(10)
"""Rating points for each unit of log-odds."""
_Z = NormalDist().inv_cdf(0.975)
_MOST_STEPS = 200

Matrix = list[list[float]]


class Rating(NamedTuple):
    rating: int
    low: int
    high: int


def ratings(points: Sequence[Sequence[float]]) -> list[Rating]:
    """`points[i][j]` is what bot i scored against bot j: 1 for each win, and a half for each draw.

    Every pair is given one more draw, so that a bot that wins everything has a finite rating. The fit is by
    Newton's method, and the intervals are from its Fisher information.
    """
    bots = range(len(points))
    strengths = [0.0 for _ in bots]
    for _ in range(_MOST_STEPS):
        gradient, covariance = _gradient_and_covariance(points, strengths)
        step = [fsum(covariance[i][j] * gradient[j] for j in bots) for i in bots]
        if (longest := max(map(abs, step))) < 1e-9:
            break
        strengths = [strengths[i] + step[i] / max(1, longest) for i in bots]  # a long step may overshoot
    spans = ((MEAN + _ELO * strengths[i], _Z * _ELO * sqrt(covariance[i][i])) for i in bots)
    return [Rating(round(middle), round(middle - half), round(middle + half)) for middle, half in spans]


def _gradient_and_covariance(
    points: Sequence[Sequence[float]], strengths: list[float]
) -> tuple[list[float], Matrix]:
    count = len(points)
    gradient = [0.0] * count
    # Only differences are measured. Adding 1/count throughout, and taking it off the inverse, fixes the mean.
    information = [[1 / count] * count for _ in range(count)]
    for i, j in ((i, j) for i in range(count) for j in range(count) if i != j):
        matches, chance = points[i][j] + points[j][i] + 1, 1 / (1 + exp(strengths[j] - strengths[i]))
        gradient[i] += points[i][j] + 0.5 - matches * chance
        information[i][i] += matches * chance * (1 - chance)
        information[i][j] -= matches * chance * (1 - chance)
    return gradient, [[each - 1 / count for each in row] for row in _inverse(information)]


def _inverse(matrix: Matrix) -> Matrix:
    """By Gauss-Jordan elimination, since NumPy is optional. The matrix is positive definite."""
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [each / rows[i][i] for each in rows[i]]
        rows = [[each - row[i] * by for each, by in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
