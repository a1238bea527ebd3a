"""What priors do, and where Jeffreys' comes from."""

from workedml.core.steps import Step
from workedml.topics.mle.derivations import checks

OF_PRIORS = (
    checks.derivation(
        "prior",
        "What does a prior add?",
        r"A prior is a density over the parameter $\theta$, chosen before the data are seen. The *maximum a "
        "posteriori* (MAP) estimate is the peak of the posterior, as the maximum-likelihood estimate (MLE) is the "
        "peak of the likelihood. **Claim:** a prior shaped like the likelihood acts like extra observations.",
        checks.between,
        Step(
            "By Bayes' theorem, and dropping what does not depend on the parameter,",
            r"p(\theta \mid \text{data}) \propto p(\text{data} \mid \theta)\, p(\theta)",
        ),
        Step(
            "Take $k$ successes in $n$ trials of probability $\\theta$, and a Beta$(a, b)$ prior, the last two "
            "factors here. It is *conjugate*: the product is again a Beta.",
            r"\theta^{k} (1 - \theta)^{n - k} \cdot \theta^{a - 1} (1 - \theta)^{b - 1}",
        ),
        Step(
            "That is the likelihood with $a - 1$ more successes and $b - 1$ more failures, so for "
            r"$a, b \ge 1$ its peak is their frequency. With $a$ or $b$ below 1, a total can be negative, and then "
            "the product rises without limit at that edge instead.",
            r"\text{MAP} = \frac{k + a - 1}{n + a + b - 2}",
        ),
        Step(
            r"Likewise a Gamma prior with shape $a$ and rate $b$, proportional to $\lambda^{a - 1} e^{-b\lambda}$, "
            r"on a Poisson rate $\lambda$ adds $b$ observations with total $a - 1$. A Gaussian "
            r"prior with mean $m$ and variance $s^2$, on the mean of data with variance $\sigma^2$, adds "
            r"$\sigma^2/s^2$ observations at $m$."
        ),
        Step("The extra observations are fixed in number, so as $n$ grows the MAP estimate tends to the MLE."),
    ),
    checks.derivation(
        "jeffreys",
        "Where does Jeffreys' prior come from?",
        r"One observation has log-likelihood $\ell(\theta)$. The *Fisher information* $I(\theta) = E[-\ell''(\theta)]$ "
        r"is its mean curvature. Jeffreys' prior is proportional to $\sqrt{I(\theta)}$. **Claim:** it states the same "
        r"belief however the parameter is written, and for a coin it is Beta$(\tfrac12, \tfrac12)$.",
        checks.between,
        Step(
            r"Write the parameter as $\phi$ instead. The information changes by the square of the factor by which a "
            "density changes, so its root changes just as a density does.",
            r"\sqrt{I(\phi)} = \sqrt{I(\theta)}\, \left|\frac{d\theta}{d\phi}\right|",
        ),
        Step(
            r"A toss $x$ is 1 with probability $\theta$, and else 0. Differentiate its log-likelihood twice.",
            r"-\ell''(\theta) = \frac{x}{\theta^2} + \frac{1 - x}{(1 - \theta)^2}",
        ),
        Step(
            r"The mean of $x$ is $\theta$.",
            r"I(\theta) = \frac{1}{\theta} + \frac{1}{1 - \theta} = \frac{1}{\theta(1 - \theta)}",
        ),
        Step(r"Its root is a Beta with $a = b = \tfrac12$.", r"p(\theta) \propto \theta^{-1/2} (1 - \theta)^{-1/2}"),
        Step(
            r"The same steps give $\lambda^{-1/2}$ for a Poisson rate, $1/\lambda$ for an exponential rate, "
            r"$p^{-1} (1 - p)^{-1/2}$ for a geometric probability, and a flat prior for a Gaussian mean. These are "
            "*improper*: their area is infinite, though that of the posterior is not."
        ),
    ),
)
