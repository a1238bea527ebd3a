"""Where the loss of each regression comes from."""

from workedml.core.steps import Step
from workedml.topics.mle.derivations import checks

_LINEAR = (
    r"Row $i$ of $n$ has features $x_i$ and target $y_i = c \cdot x_i + \varepsilon_i$, with coefficients $c$ and "
    r"independent noise $\varepsilon_i$. (A bias is the coefficient of a feature that is always 1.) The residual is "
    r"$r_i = y_i - c \cdot x_i$, and $\ell$ is the log-likelihood. "
)


OF_REGRESSION = (
    checks.derivation(
        "least_squares",
        "Why does Gaussian noise give least squares?",
        _LINEAR
        + r"The noise is Gaussian with mean 0 and variance $\sigma^2$. **Claim:** the most likely $c$ minimises "
        r"$\sum_i r_i^2$.",
        checks.no_better_fit,
        Step(
            r"Adding $c \cdot x_i$ only shifts the noise, so $y_i \sim N(c \cdot x_i, \sigma^2)$.",
            r"p(y_i \mid x_i) = \frac{1}{\sqrt{2\pi\sigma^2}}\, e^{-r_i^2 / (2\sigma^2)}",
        ),
        Step(
            "The rows are independent, so the logs add.",
            r"\ell = -\frac{n}{2} \ln(2\pi\sigma^2) - \frac{1}{2\sigma^2} \sum_i r_i^2",
        ),
        Step(
            r"Only the sum depends on $c$, and it is subtracted. It is convex, so it is least where its gradient is 0.",
            r"\sum_i r_i x_i = 0",
        ),
        Step(
            "Stack the rows $x_i$ into the design matrix $X$, and the $y_i$ into $y$. These are the normal equations.",
            r"X^\top X\, \hat c = X^\top y",
        ),
        Step(
            "If the columns of $X$ are linearly independent, they have one solution: ordinary least squares.",
            r"\hat c = (X^\top X)^{-1} X^\top y",
        ),
    ),
    checks.derivation(
        "weighted",
        "Why does a variance for each row give weights?",
        _LINEAR
        + r"The noise of row $i$ is Gaussian with mean 0 and known variance $\sigma_i^2$. **Claim:** the most likely "
        r"$c$ minimises $\sum_i w_i r_i^2$, with $w_i = 1/\sigma_i^2$.",
        checks.no_better_fit,
        Step(
            r"Each row has a density of its own width: $y_i \sim N(c \cdot x_i, \sigma_i^2)$.",
            r"p(y_i \mid x_i) = \frac{1}{\sqrt{2\pi\sigma_i^2}}\, e^{-r_i^2 / (2\sigma_i^2)}",
        ),
        Step(
            "Add the logs. The first sum does not depend on $c$.",
            r"\ell = -\frac12 \sum_i \ln(2\pi\sigma_i^2) - \frac12 \sum_i w_i r_i^2",
        ),
        Step(
            "Set the gradient to 0. $X$ has the rows $x_i$, and $W$ is diagonal with the weights.",
            r"X^\top W X\, \hat c = X^\top W y",
        ),
        Step(
            "If the columns of $X$ are linearly independent, that has one solution: weighted least squares.",
            r"\hat c = (X^\top W X)^{-1} X^\top W y",
        ),
        Step(
            r"Some courses write the *variance* as $\sigma_i$, with no square, and then the weight reads "
            r"$1/\sigma_i$. Either way it is 1 over the variance."
        ),
    ),
    checks.derivation(
        "laplace",
        "Why does Laplace noise give least absolute deviations?",
        _LINEAR + r"The noise is Laplace with scale $s$. **Claim:** the most likely $c$ minimises "
        r"$A = \sum_i \lvert r_i \rvert$, and $\hat s = A/n$.",
        checks.no_better_fit,
        Step(
            "The Laplace density falls with the distance, not with its square.",
            r"p(y_i \mid x_i) = \frac{1}{2s}\, e^{-\lvert r_i \rvert / s}",
        ),
        Step("Add the logs. Only $A$ depends on $c$, and it is subtracted.", r"\ell = -n \ln(2s) - \frac{A}{s}"),
        Step(
            r"$A$ has corners, so give each row a bound $t_i$ on $\lvert r_i \rvert$. That makes a linear programme.",
            r"\min_{c,\, t} \sum_i t_i \quad\text{where}\quad -t_i \le r_i \le t_i",
        ),
        Step(
            "Then set the derivative in $s$ to 0.",
            r"-\frac{n}{s} + \frac{A}{s^2} = 0 \quad\Rightarrow\quad \hat s = \frac{A}{n}",
        ),
    ),
    checks.derivation(
        "robust",
        "Why is Laplace noise robust to outliers?",
        _LINEAR
        + "**Claim:** one wild $y_i$ can drag least squares any distance. It drags least absolute deviations only "
        "so far, unless its $x_i$ has high leverage.",
        checks.pull,
        Step("Under Gaussian noise a row pulls on the fit in proportion to its residual.", r"\frac{d}{dr}\, r^2 = 2r"),
        Step(
            "Under Laplace noise every row off the fit pulls equally hard, however far off it is.",
            r"\frac{d}{dr}\, \lvert r \rvert = \operatorname{sign} r",
        ),
        Step(
            "So once a row is on one side of the fit, moving it further that way changes nothing. The median ignores "
            "an outlier for the same reason."
        ),
        Step(
            "But the pull is multiplied by the row's features. A row whose $x_i$ has high leverage outweighs all the "
            "others, and the fit follows it without limit. Take $x = (1, 1, 3)$ and $y = (1, 1, Y)$, with no bias. "
            "The third row weighs 3 against 2, so for every $Y$",
            r"\hat c = \frac{Y}{3}",
        ),
    ),
)
