"""The SVM on many rows or badly scaled ones, where SMO would take thousands of steps."""

import math
from dataclasses import replace

import numpy as np

from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.svm.exact import HAND_SIZED, polished
from workedml.models.svm.machine import SVM
from workedml.models.svm.newton import Budget, Guess, solve
from workedml.models.svm.spaces import Features
from workedml.models.svm.working_set import solve_with_kernel


class NotSeparable(InputError):
    """The hard margin has no solution."""


def by_newton(problem: SVM) -> SVM:
    """The optimum for the rows and options of `problem`."""
    X, y, C, budget = problem.X, problem.y, problem.C, Budget()
    linear = problem.kernel.name == "linear"
    if linear:
        best = _solve_linear(X, y, C, problem.intercept, budget)
    else:
        best = solve_with_kernel(X, y, C, problem.intercept, problem.kernel, budget)
    weights = best.w if linear else None
    model = replace(problem, alphas=best.alphas, weights=weights, bias=best.b, solver="Newton", steps=budget.steps)
    if math.isinf(C) and not model.converged and model.margins.min() < 0.5:
        raise _no_hard_margin(model, budget)
    return polished(model) if len(y) <= HAND_SIZED and model.converged else model


def _solve_linear(X: Floats, y: Floats, C: float, intercept: bool, budget: Budget) -> Guess:
    centre = X.mean(axis=0) * intercept  # moving the origin there changes only b
    centred = X - centre
    best = solve(Features(centred), y, C, intercept, budget)
    no_effect = np.abs(centred @ best.w).max() < 1e-9
    if no_effect and (np.abs(best.w) <= 1e-9 * (best.alphas @ np.abs(centred))).all():  # the rows' pulls cancel
        return replace(best, w=np.zeros_like(best.w))
    return replace(best, b=best.b - float(centre @ best.w))


def _no_hard_margin(model: SVM, budget: Budget) -> InputError:
    remedy = "Use a soft margin (a finite C)"
    if budget.work <= 0:
        return InputError(f"The solver reached its work limit: the classes may be not separable. {remedy}.")
    if model.weights is None:
        return NotSeparable(
            f"The classes are not separable with this kernel, or only by a margin too thin to compute. {remedy}."
        )
    # Whether a line separates the classes does not depend on the columns' units.
    X = model.X - model.X[0] * model.intercept
    X /= np.abs(X).max(axis=0) + 1e-300
    rescaled = _solve_linear(X, model.y, math.inf, model.intercept, Budget())
    if (model.y * (X @ rescaled.w + rescaled.b)).min() > 0.5:
        return InputError("The classes can be separated, but the columns differ too much in scale. Standardise them.")
    where = "" if model.intercept else " through the origin"
    return NotSeparable(
        f"The classes are not separable: no line or plane{where} has each class on its own side, "
        f"so there is no hard margin. {remedy}, or another kernel."
    )
