"""Other ways to complete a label matrix. Each takes 0/1 with NaN for a gap, and gives Pr[1]."""

from collections.abc import Iterator, Sequence

import numpy as np
import scipy  # which loads each of its parts on first use
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from faithful_embedding.arrays import Floats, Mask


def plain_mean(table: Floats) -> tuple[Floats, Floats]:
    """Each row's mean over its given cells, and Wilson's 95% limits of that."""
    tests = [scipy.stats.binomtest(int(np.nansum(row)), np.isfinite(row).sum()) for row in table]
    limits = [test.proportion_ci(method="wilson") for test in tests]
    return np.nanmean(table, axis=1), np.array(limits)


def majority(table: Floats) -> Floats:
    given = np.isfinite(table).sum(axis=0)
    return np.broadcast_to(
        (np.nansum(table, axis=0) + np.nanmean(table)) / (given + 1), table.shape
    )


def neighbours(table: Floats, count: int = 10) -> Floats:
    """The vote of the nearest rows that have the cell, by agreement on shared columns."""
    signs, given = np.nan_to_num(2 * table - 1), np.isfinite(table).astype(float)
    likeness = signs @ signs.T / (given @ given.T + 4)  # a few shared columns say little
    prior, votes = majority(table)[0], np.empty_like(table)
    for row, order in enumerate(np.argsort(-likeness, axis=1)):
        voters = given[order] * (given[order].cumsum(axis=0) <= count)
        votes[row] = ((voters * (signs[order] > 0)).sum(axis=0) + prior) / (voters.sum(axis=0) + 1)
    return votes


def rasch(table: Floats, spread: float = 3) -> Floats:
    """logistic(level + ease), at the posterior's mode. Both are normal about one fitted mean."""
    height, signs = len(table), np.nan_to_num(2 * table - 1)

    def logits(values: Floats) -> Floats:
        return values[:height, None] + values[height:-1] + values[-1]

    def loss(values: Floats) -> tuple[float, Floats]:
        margins, prior = signs * logits(values), np.r_[values[:-1], 0] / spread**2
        pull = -signs * expit(-margins)
        gradient = np.r_[pull.sum(axis=1), pull.sum(axis=0), pull.sum()] + prior
        return np.logaddexp(0, -margins).sum() + values @ prior / 2, gradient

    start = np.zeros(sum(table.shape) + 1)
    return expit(logits(minimize(loss, start, jac=True, method="L-BFGS-B", tol=1e-10).x))


def two_parameter(table: Floats) -> Floats:
    """2PL: logistic(slope × ability + ease)."""
    ability, slope, ease = fit_two_parameter(table)
    return expit(np.outer(ability, slope) + ease)


def fisher_testing(
    table: Floats, truth: Mask, sizes: Sequence[int]
) -> Iterator[tuple[int, Floats, Floats]]:
    """Adaptive testing as in Hofmann et al. (2025), "Fluid Language Model Benchmarking".

    2PL is fitted to `table`. Each row of `truth` then runs the item of most Fisher information at
    its likeliest ability, again and again. They report that ability. To compare, we add what 2PL
    says of the score: each size comes with the rows' Pr[1], and 95% limits by the delta method.
    """
    _, slope, ease = fit_two_parameter(table)
    abilities = np.linspace(-6, 6, 1201)
    logits, seen = np.outer(abilities, slope) + ease, np.zeros(truth.shape, bool)
    posterior, rows = np.tile(-(abilities**2) / 2, (len(truth), 1)), np.arange(len(truth))
    for size in range(max(sizes) + 1):
        chances = expit(logits[posterior.argmax(axis=1)])
        noise = chances * (1 - chances)
        if size in sizes:
            filled, left = np.where(seen, truth, chances), noise * ~seen
            variances = left.sum(axis=1) + (left @ slope) ** 2 / (1 + noise * seen @ slope**2)
            reach = 1.96 * np.sqrt(variances)[:, None] / truth.shape[1]
            yield size, filled, filled.mean(axis=1, keepdims=True) + reach * [-1, 1]
        items = np.where(seen, -1, slope**2 * noise).argmax(axis=1)
        seen[rows, items] = True
        posterior += log_expit(logits[:, items] * np.where(truth[rows, items], 1, -1)).T


def fit_two_parameter(
    table: Floats, ease_spread: float = 3, slope_spread: float = 0.5
) -> tuple[Floats, Floats, Floats]:
    """The abilities, slopes and eases at the posterior's mode, by L-BFGS to convergence.

    Abilities are N(0, 1). Eases and slopes are normal about means that are fitted too.
    """
    height, width = table.shape
    rows, columns = np.nonzero(np.isfinite(table))
    signs = 2 * table[rows, columns] - 1
    spreads = np.repeat([1, slope_spread, ease_spread, 1, 5], [height, width, width, 1, 1])

    def parts(scores: Floats) -> tuple[Floats, Floats, Floats]:
        values = scores * spreads
        ability, slope, ease = np.split(values[:-2], [height, height + width])
        return ability, slope + values[-2] + 1, ease + values[-1]

    def loss(scores: Floats) -> tuple[float, Floats]:
        ability, slope, ease = parts(scores)
        margins = signs * (slope[columns] * ability[rows] + ease[columns])
        pull = -signs * expit(-margins)
        on_ability = np.bincount(rows, pull * slope[columns], height)
        on_slope = np.bincount(columns, pull * ability[rows], width)
        on_ease = np.bincount(columns, pull, width)
        gradient = np.r_[on_ability, on_slope, on_ease, on_slope.sum(), on_ease.sum()]
        return np.logaddexp(0, -margins).sum() + scores @ scores / 2, gradient * spreads + scores

    options = {"maxiter": 5000, "ftol": 1e-11}
    fit = minimize(loss, np.zeros(len(spreads)), jac=True, method="L-BFGS-B", options=options)
    if not fit.success:
        raise RuntimeError(f"2PL did not converge: {fit.message}")
    return parts(fit.x)
