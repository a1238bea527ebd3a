"""Where each estimate comes from."""

from collections.abc import Callable, Iterable

from workedml.core.inputs import Inputs
from workedml.core.steps import Step
from workedml.core.topic import Derivation
from workedml.topics.mle import checks

_LIKELIHOOD = r"The log-likelihood $\ell$ is the natural log of the probability (or density) of all the data. "
_LINEAR = (
    r"Row $i$ of $n$ has features $x_i$ and target $y_i = c \cdot x_i + \varepsilon_i$, with coefficients $c$ and "
    r"independent noise $\varepsilon_i$. (A bias is the coefficient of a feature that is always 1.) The residual is "
    r"$r_i = y_i - c \cdot x_i$, and $\ell$ is the log-likelihood. "
)


def _derivation(
    name: str, title: str, claim: str, check: Callable[[Inputs], Iterable[Step]], *steps: Step
) -> Derivation:
    return Derivation(name, title, claim, steps, checks.on_current_numbers(name, check))


DERIVATIONS = (
    _derivation(
        "poisson",
        "Why is the best Poisson rate the mean?",
        r"The counts $x_1, \ldots, x_n$ are independent and Poisson with rate $\lambda$, and $S$ is their sum. "
        + _LIKELIHOOD
        + r"**Claim:** $\ell$ is highest at $\hat\lambda = S/n$.",
        checks.peak,
        Step(
            "The probabilities of independent counts multiply.",
            r"P(x_1, \ldots, x_n) = \prod_i \frac{\lambda^{x_i} e^{-\lambda}}{x_i!}",
        ),
        Step(
            "The log only ever rises, so it keeps the maximum in place. It turns the product into a sum.",
            r"\ell(\lambda) = S \ln\lambda - n\lambda - \sum_i \ln x_i!",
        ),
        Step(
            "At a peak the slope is 0.",
            r"\ell'(\lambda) = \frac{S}{\lambda} - n = 0 \quad\Rightarrow\quad \hat\lambda = \frac{S}{n}",
        ),
        Step(
            r"The curve bends down everywhere, so this is its one maximum. If $S = 0$ it only falls, and "
            r"$\hat\lambda = 0$.",
            r"\ell''(\lambda) = -\frac{S}{\lambda^2} < 0",
        ),
    ),
    _derivation(
        "bernoulli",
        "Why is the best Bernoulli probability the frequency?",
        "Each of $n$ independent trials succeeds with probability $p$, and $k$ of them did. "
        + _LIKELIHOOD
        + r"**Claim:** $\ell$ is highest at $\hat p = k/n$.",
        checks.peak,
        Step(
            "Each success gives a factor $p$ and each failure a factor $1 - p$. Take the log.",
            r"\ell(p) = k \ln p + (n - k) \ln(1 - p)",
        ),
        Step("At a peak the slope is 0.", r"\ell'(p) = \frac{k}{p} - \frac{n - k}{1 - p} = 0"),
        Step("Multiply by $p(1 - p)$.", r"k - np = 0 \quad\Rightarrow\quad \hat p = \frac{k}{n}"),
        Step(
            "The slope has the sign of $k - np$: positive below $k/n$ and negative above. So this is the maximum, "
            "also when $k$ is 0 or $n$."
        ),
    ),
    _derivation(
        "categorical",
        "Why are the best categorical probabilities the frequencies?",
        "Category $c$ has probability $p_c$, and was seen $n_c$ times in $n$ independent draws. "
        + _LIKELIHOOD
        + r"**Claim:** $\ell$ is highest at $\hat p_c = n_c/n$.",
        checks.peak,
        Step("Each draw adds the log of its own probability.", r"\ell = \sum_c n_c \ln p_c"),
        Step(
            r"The probabilities must add up to 1, so bring in a Lagrange multiplier $\nu$.",
            r"L = \ell - \nu \Big(\sum_c p_c - 1\Big)",
        ),
        Step(
            "Set each derivative to 0.",
            r"\frac{\partial L}{\partial p_c} = \frac{n_c}{p_c} - \nu = 0 \quad\Rightarrow\quad p_c = \frac{n_c}{\nu}",
        ),
        Step(
            r"These add up to 1 only if $\nu = n$. A sum of logs is concave, so this is the maximum.",
            r"\hat p_c = \frac{n_c}{n}",
        ),
    ),
    _derivation(
        "gaussian",
        "Where do a Gaussian's mean and variance come from?",
        r"The values $x_1, \ldots, x_n$ are independent and Gaussian with mean $\mu$ and variance $\sigma^2$. "
        + _LIKELIHOOD
        + r"**Claim:** $\ell$ is highest at the average and the mean squared deviation.",
        checks.peak,
        Step(
            "Add the log of each value's density.",
            r"\ell = -\frac{n}{2} \ln(2\pi\sigma^2) - \frac{1}{2\sigma^2} \sum_i (x_i - \mu)^2",
        ),
        Step(
            r"In $\mu$ this is a parabola that opens downwards. Its slope is 0 at the same place for any $\sigma$.",
            r"\sum_i (x_i - \mu) = 0 \quad\Rightarrow\quad \hat\mu = \frac1n \sum_i x_i",
        ),
        Step(
            r"Write $Q = \sum_i (x_i - \hat\mu)^2$, and differentiate in $\sigma^2$.",
            r"\frac{\partial\ell}{\partial\sigma^2} = -\frac{n}{2\sigma^2} + \frac{Q}{2\sigma^4}",
        ),
        Step("This is positive below $Q/n$ and negative above.", r"\hat\sigma^2 = \frac{Q}{n}"),
    ),
    _derivation(
        "exponential",
        "Why is the best exponential rate 1 over the mean?",
        r"The waits $x_1, \ldots, x_n$ are independent with density $\lambda e^{-\lambda x}$, and $S$ is their sum. "
        + _LIKELIHOOD
        + r"**Claim:** $\ell$ is highest at $\hat\lambda = n/S$.",
        checks.peak,
        Step("Add the log of each wait's density.", r"\ell(\lambda) = n \ln\lambda - \lambda S"),
        Step("The slope is positive below $n/S$ and negative above.", r"\ell'(\lambda) = \frac{n}{\lambda} - S"),
    ),
    _derivation(
        "divisor",
        "Divide by n or by n − 1?",
        r"The values $x_1, \ldots, x_n$ are independent with mean $\mu$ and variance $\sigma^2$. Their average is "
        r"$\hat\mu$, and $Q = \sum_i (x_i - \hat\mu)^2$. $E$ is the mean over many samples. **Claim:** $Q/n$ is too "
        r"small on average, and $Q/(n - 1)$ is not.",
        checks.divisor,
        Step(
            r"Write $x_i - \mu$ as $(x_i - \hat\mu) + (\hat\mu - \mu)$, square and add. The cross terms add up to 0, "
            "so the values lie closer to their own average than to the true mean.",
            r"Q = \sum_i (x_i - \mu)^2 - n(\hat\mu - \mu)^2",
        ),
        Step(
            r"Each value has variance $\sigma^2$, and their average has variance $\sigma^2/n$.",
            r"E[Q] = n\sigma^2 - n \frac{\sigma^2}{n} = (n - 1)\sigma^2",
        ),
        Step(
            "So the most likely variance is biased, though less and less as $n$ grows.",
            r"E\left[\frac{Q}{n}\right] = \frac{n - 1}{n} \sigma^2, \qquad E\left[\frac{Q}{n - 1}\right] = \sigma^2",
        ),
    ),
    _derivation(
        "prior",
        "What does a prior add?",
        r"A prior is a density over the parameter $\theta$, chosen before the data are seen. The *maximum a "
        "posteriori* (MAP) estimate is the peak of the posterior, as the maximum-likelihood estimate (MLE) is the "
        "peak of the likelihood. **Claim:** a prior shaped like the likelihood acts like extra observations.",
        checks.between,
        Step(
            "By Bayes rule, and dropping what does not depend on the parameter,",
            r"p(\theta \mid \text{data}) \propto p(\text{data} \mid \theta)\, p(\theta)",
        ),
        Step(
            "Take $k$ successes in $n$ trials of probability $\\theta$, and a Beta$(a, b)$ prior, the last two "
            "factors here. It is *conjugate*: the product is again a Beta.",
            r"\theta^{k} (1 - \theta)^{n - k} \cdot \theta^{a - 1} (1 - \theta)^{b - 1}",
        ),
        Step(
            "That is the likelihood with $a - 1$ more successes and $b - 1$ more failures, so its peak is their "
            "frequency.",
            r"\text{MAP} = \frac{k + a - 1}{n + a + b - 2}",
        ),
        Step(
            r"Likewise a Gamma$(a, b)$ prior on a Poisson rate adds $b$ observations with total $a - 1$. A Gaussian "
            r"prior with mean $m$ and variance $s^2$, on the mean of data with variance $\sigma^2$, adds "
            r"$\sigma^2/s^2$ observations at $m$."
        ),
        Step("The extra observations are fixed in number, so as $n$ grows the MAP estimate tends to the MLE."),
    ),
    _derivation(
        "least_squares",
        "Why does Gaussian noise give least squares?",
        _LINEAR
        + r"The noise is Gaussian with mean 0 and variance $\sigma^2$. **Claim:** the most likely $c$ minimises "
        r"$\sum_i r_i^2$.",
        checks.no_better_fit,
        Step(
            r"Adding $c \cdot x_i$ only shifts the noise, so $y_i$ is Gaussian about it.",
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
            "Stack the rows $x_i$ into a matrix $X$, and the $y_i$ into $y$. These are the normal equations.",
            r"X^\top X\, \hat c = X^\top y",
        ),
    ),
    _derivation(
        "weighted",
        "Why does a variance for each row give weights?",
        _LINEAR
        + r"The noise of row $i$ is Gaussian with mean 0 and known variance $\sigma_i^2$. **Claim:** the most likely "
        r"$c$ minimises $\sum_i w_i r_i^2$, with $w_i = 1/\sigma_i^2$.",
        checks.no_better_fit,
        Step(
            "Each row has a density of its own width.",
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
            r"Some courses write the *variance* as $\sigma_i$, with no square, and then the weight reads "
            r"$1/\sigma_i$. Either way it is 1 over the variance."
        ),
    ),
    _derivation(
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
    _derivation(
        "robust",
        "Why is Laplace noise robust to outliers?",
        _LINEAR
        + "**Claim:** one wild $y_i$ can drag least squares any distance, but least absolute deviations only so far.",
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
            "The pull is also multiplied by the row's features. A row with an extreme $x_i$ can outweigh all the "
            "others, and then it drags this fit too."
        ),
    ),
)
