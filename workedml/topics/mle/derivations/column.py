"""Where the estimates for one column come from."""

from workedml.core.steps import Step
from workedml.topics.mle.derivations import checks

_LIKELIHOOD = r"The log-likelihood $\ell$ is the natural log of the probability (or density) of all the data. "

OF_ONE_COLUMN = (
    checks.derivation(
        "poisson",
        "Why is the best Poisson rate the mean?",
        r"The counts $x_1, \ldots, x_n$ are independent and identically distributed (i.i.d.), Poisson with rate "
        r"$\lambda$, and $S$ is their sum. " + _LIKELIHOOD + r"**Claim:** $\ell$ is highest at $\hat\lambda = S/n$.",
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
    checks.derivation(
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
    checks.derivation(
        "categorical",
        "Why are the best categorical probabilities the frequencies?",
        "A categorical distribution gives category $c$ the probability $p_c$. It was seen $n_c$ times in $n$ i.i.d. "
        "draws. " + _LIKELIHOOD + r"**Claim:** $\ell$ is highest at $\hat p_c = n_c/n$.",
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
    checks.derivation(
        "gaussian",
        "Where do a Gaussian's mean and variance come from?",
        r"The values $x_1, \ldots, x_n$ are i.i.d. and Gaussian with mean $\mu$ and variance $\sigma^2$. "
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
    checks.derivation(
        "exponential",
        "Why is the best exponential rate 1 over the mean?",
        r"The waits $x_1, \ldots, x_n$ are i.i.d. with density $\lambda e^{-\lambda x}$, and $S$ is their sum. "
        + _LIKELIHOOD
        + r"**Claim:** $\ell$ is highest at $\hat\lambda = n/S$.",
        checks.peak,
        Step("Add the log of each wait's density.", r"\ell(\lambda) = n \ln\lambda - \lambda S"),
        Step("The slope is positive below $n/S$ and negative above.", r"\ell'(\lambda) = \frac{n}{\lambda} - S"),
    ),
    checks.derivation(
        "divisor",
        "Divide by n or by n − 1?",
        r"The values $x_1, \ldots, x_n$ are i.i.d. with mean $\mu$ and variance $\sigma^2$. Their average is "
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
    checks.derivation(
        "uniform",
        "Why is the best upper end the largest observation?",
        r"The values $x_1, \ldots, x_n$ are i.i.d. and uniform on $[0, \theta]$, and $M$ is the largest. "
        + _LIKELIHOOD
        + r"**Claim:** $\ell$ is highest at $\hat\theta = M$.",
        checks.peak,
        Step(r"If $\theta < M$, the largest value has density 0, and so have the data."),
        Step(r"From $M$ on, each value has density $1/\theta$.", r"\ell(\theta) = -n \ln\theta"),
        Step(r"That only falls, so no slope is 0. The maximum is at the smallest $\theta$ allowed.", r"\hat\theta = M"),
        Step(
            r"$M$ is never above $\theta$, so the estimate is biased. Its mean is", r"E[M] = \frac{n}{n + 1}\, \theta"
        ),
    ),
)
