"""Why discriminant analysis works."""

from dataclasses import replace

import numpy as np

from workedml.core import text
from workedml.core.inputs import Inputs
from workedml.core.steps import Grid, Step
from workedml.core.text import cell, name
from workedml.core.topic import Derivation
from workedml.models import generative, logistic, naive_bayes
from workedml.models.discriminant import Discriminant
from workedml.models.logistic import Logistic
from workedml.models.perceptron import sigmoid
from workedml.topics.discriminant import result as current
from workedml.topics.discriminant.boundary import boundary_steps
from workedml.topics.discriminant.counting import counts
from workedml.topics.discriminant.estimates import matrix, parameter_grid
from workedml.topics.discriminant.settings import SHRINKAGE

_MODEL = r"Class $k$ has prior $\pi_k$, and its rows $x$ are Gaussian with mean $\mu_k$ and covariance $\Sigma_k$. "


def _singular(model: Discriminant, names: tuple[str, ...]) -> tuple[Step, ...]:
    return (Step(note),) if (note := current.singularity(model, names)) else ()


def _check_estimates(inputs: Inputs) -> tuple[Step, ...]:
    model, names = current.fitted(inputs.changed({SHRINKAGE.name: "0"}), "shared"), current.examples(inputs).class_names
    divided = "the divisor $n - K$, as the conventions ask" if current.options(inputs)["ddof"] else "the divisor $n$"
    return (
        Step(
            "These are given, not estimated." if model.sizes is None else "The estimates are",
            grid=parameter_grid(model, names),
        ),
        Step("Pooled:" if model.sizes is None else f"With {divided}:", r"\Sigma", matrix(model.shapes[0].matrix)),
        *_singular(model, names),
    )


def _check_boundary(inputs: Inputs) -> tuple[Step, ...]:
    rows, model = current.examples(inputs), current.fitted(inputs, "shared")
    pair = current.verdict(inputs, model).leaders(2)
    boundary = model.boundary(*pair)
    linear = sigmoid(rows.X.to_numpy(dtype=float) @ boundary.weights + boundary.bias)
    direct = generative.posterior(model.log_joint(rows.X)[:, pair], model.priors[pair])[:, 1]
    steps = (step for step in boundary_steps(model, rows.class_names, pair) if not step.key.startswith("weight"))
    agree = int((np.abs(linear - direct) < 1e-6).sum())
    return (
        *_singular(model, rows.class_names),
        *(replace(step, heading="") for step in steps),
        Step(f"This linear form gives the posterior of the two densities on {agree:,} of {len(direct):,} rows."),
    )


def _check_diagonal(inputs: Inputs) -> tuple[Step, ...]:
    rows, x = current.examples(inputs), current.row_to_classify(inputs)
    diagonal, full = (current.fitted(inputs.changed({SHRINKAGE.name: "0"}), kind) for kind in ("diagonal", "full"))
    if diagonal.sizes is None:
        deviations = np.sqrt(np.diagonal(diagonal.covariances, axis1=1, axis2=2))
        features = list(map(naive_bayes.Gaussian, diagonal.columns, diagonal.means.T, deviations.T))
        naive = naive_bayes.from_parameters(rows.class_names, diagonal.priors, features)
    else:
        naive = naive_bayes.fit(rows.X, rows.y, ddof=current.options(inputs)["ddof"])
    k = current.verdict(inputs, diagonal).focus
    models = {"Gaussian naive Bayes": naive, "QDA, diagonal kept": diagonal, "QDA, whole matrices": full}
    agree = int((np.abs(naive.predict_proba(rows.X) - diagonal.predict_proba(rows.X)).max(axis=1) < 1e-6).sum())
    return (
        Step("With only the diagonals kept, the model is", grid=parameter_grid(diagonal, rows.class_names, True)),
        Step(
            f"At {text.row(x[0])}:",
            grid=Grid.of(
                ["model", f"posterior of {name(rows.class_names[k])}"],
                [[title, cell(model.predict_proba(x)[0, k])] for title, model in models.items()],
            ),
        ),
        Step(f"The first two posteriors coincide on {agree:,} of {len(rows.y):,} rows."),
    )


def fitted_logistic(inputs: Inputs) -> Logistic:
    rows = current.examples(inputs)
    return inputs.remember(logistic.fit, rows.X, rows.y, l2=1.0, standardise=True)


def _check_identity(inputs: Inputs) -> tuple[Step, ...]:
    rows, model, rival = current.examples(inputs), current.fitted(inputs, "identity"), fitted_logistic(inputs)
    errors = current.training_error(model, rows), float((rival.predict(rows.X) != rows.y).mean())
    lines = [["identity covariance", text.percent(errors[0])], ["logistic regression", text.percent(errors[1])]]
    negative, positive = map(name, rows.class_names[:2])
    return (
        Step(f"For {positive} against {negative}:", r"w = \mu_+ - \mu_-", text.vector(model.weights)),
        Step(
            "Logistic regression is fitted to standardised features, with penalty 1.",
            grid=Grid.of(["model", "training error"], lines),
        ),
    )


DERIVATIONS = (
    Derivation(
        "estimates",
        "Where do LDA's estimates come from?",
        _MODEL
        + r"In LDA all $K$ classes share one $\Sigma$. There are $n$ rows $x_i$ with classes $y_i$, and $n_k$ of "
        "them are in class $k$. **Claim:** the likelihood is greatest at the class shares, the class means and the "
        "pooled covariance.",
        (
            Step(
                r"Write $r_i = x_i - \mu_{y_i}$. The log-likelihood $\ell$ adds up the rows' log priors and log "
                "densities. Up to a constant,",
                r"\ell = \sum_k n_k \ln \pi_k - \tfrac{n}{2} \ln\det\Sigma - \tfrac12 \sum_i r_i^\top \Sigma^{-1} r_i",
            ),
            Step(
                "Only the first sum has the priors. As they must add up to 1, it is greatest at",
                r"\pi_k = \frac{n_k}{n}",
            ),
            Step(
                r"The gradient in $\mu_k$ is $\Sigma^{-1}$ times the sum of that class's $r_i$. It is 0 at",
                r"\mu_k = \frac{1}{n_k} \sum_{i:\, y_i = k} x_i",
            ),
            Step(
                r"The gradient in $\Sigma^{-1}$ is $\tfrac{n}{2} \Sigma - \tfrac12 \sum_i r_i r_i^\top$. It is 0 at",
                r"\Sigma = \frac1n \sum_i r_i r_i^\top",
            ),
            Step(
                "Fitting $K$ means makes the $r_i$ a little too small, so the divisor $n - K$ is the unbiased one. QDA "
                "takes the same average over each class alone."
            ),
        ),
        _check_estimates,
    ),
    Derivation(
        "boundary",
        "Why is LDA's boundary a straight line?",
        _MODEL + r"Take two classes, $+$ and $-$, that share one $\Sigma$. **Claim:** their log-odds are "
        r"$w \cdot x + b$, so the boundary is a line, or a plane in more dimensions.",
        (
            Step(
                r"The log of a class's prior times its density is, up to a constant,",
                r"\ln \pi_k - \tfrac12 \ln\det\Sigma - \tfrac12 (x - \mu_k)^\top \Sigma^{-1} (x - \mu_k)",
            ),
            Step(
                r"Multiply out. The determinant and the term $x^\top \Sigma^{-1} x$ are the same in both classes, so "
                "they cancel from the log-odds. What is left of each class is linear in $x$.",
                r"\ln \pi_k + \mu_k^\top \Sigma^{-1} x - \tfrac12 \mu_k^\top \Sigma^{-1} \mu_k",
            ),
            Step(
                "Subtract class $-$ from class $+$.",
                r"w = \Sigma^{-1} (\mu_+ - \mu_-), \quad b = \ln\frac{\pi_+}{\pi_-} - w \cdot \frac{\mu_+ + \mu_-}{2}",
            ),
            Step(
                "With a covariance for each class the squared terms do not cancel, and the boundary is a quadratic "
                "curve. That is QDA."
            ),
            Step(
                r"If all rows lie on one line, $\Sigma$ is singular: nothing varies across the line, and $\Sigma^{-1}$ "
                "does not exist. The pseudo-inverse inverts it along the line and ignores the rest."
            ),
        ),
        _check_boundary,
    ),
    Derivation(
        "diagonal",
        "Why is Gaussian naive Bayes a kind of QDA?",
        _MODEL + r"Let $\Sigma_k$ be diagonal, with the variances $\sigma_{k,j}^2$ of the features $x_j$ on its "
        "diagonal. **Claim:** the density is then the product that naive Bayes uses.",
        (
            Step(
                "The determinant of a diagonal matrix is the product of its entries.",
                r"\det\Sigma_k = \prod_j \sigma_{k,j}^2",
            ),
            Step(
                "Its inverse is diagonal too, so the exponent has no cross terms.",
                r"(x - \mu_k)^\top \Sigma_k^{-1} (x - \mu_k) = \sum_j \frac{(x_j - \mu_{k,j})^2}{\sigma_{k,j}^2}",
            ),
            Step(
                "The exponential of a sum is a product, with one Gaussian for each feature.",
                r"p(x \mid k) = \prod_j \frac{1}{\sqrt{2\pi\sigma_{k,j}^2}} "
                r"\exp\left(-\frac{(x_j - \mu_{k,j})^2}{2\sigma_{k,j}^2}\right)",
            ),
            Step("Equal priors and equal densities give equal posteriors. The ellipses may stretch, but not tilt."),
        ),
        _check_diagonal,
    ),
    Derivation(
        "count",
        "How many free parameters, and who overfits sooner?",
        "There are $d$ features and $K$ Gaussian classes. **Claim:** QDA has the most parameters, and so needs the "
        "most rows.",
        (
            Step("All three models have $K$ means of $d$ numbers, and $K$ priors that add up to 1.", "Kd + K - 1"),
            Step("Naive Bayes adds a variance for each feature in each class.", "2Kd + K - 1"),
            Step(
                "LDA adds one symmetric matrix: its diagonal, and each pair once.", r"Kd + \frac{d(d + 1)}{2} + K - 1"
            ),
            Step("QDA adds such a matrix for every class.", r"Kd + K\frac{d(d + 1)}{2} + K - 1"),
            Step(
                "More parameters on the same rows give noisier estimates, so QDA overfits first. A class of $d$ rows "
                "or fewer even has a singular covariance. LDA has more parameters than naive Bayes once "
                "$d > 2K - 1$. With plenty of rows, the model with the truest assumption wins."
            ),
        ),
        counts,
    ),
    Derivation(
        "identity",
        "How does identity covariance compare with logistic regression?",
        _MODEL
        + r"Take two classes, $+$ and $-$, and fix each $\Sigma_k$ to the identity. **Claim:** the posterior has "
        "the same form as in logistic regression, but the line is chosen differently.",
        (
            Step(
                "The exponent is now a plain squared distance, so with equal priors the nearer mean wins. The "
                r"log-odds are $w \cdot x + b$, with",
                r"w = \mu_+ - \mu_-, \quad b = \ln\frac{\pi_+}{\pi_-} - \tfrac12 (\|\mu_+\|^2 - \|\mu_-\|^2)",
            ),
            Step(
                "Both models therefore have a linear boundary and this posterior.",
                r"P(+ \mid x) = \frac{1}{1 + e^{-(w \cdot x + b)}}",
            ),
            Step(
                "Logistic regression picks $w$ and $b$ to fit the labels, and assumes nothing about how $x$ is spread. "
                "With many rows it tilts its line to suit classes that are not round."
            ),
            Step(
                "On very little data a line can separate the rows in many ways, and unpenalised logistic regression "
                "has no finite estimate. Two means can be had from one row each. They tend to do better early, if the "
                "classes are roughly round."
            ),
        ),
        _check_identity,
    ),
)
