"""Why discriminant analysis works."""

from workedml.core.steps import Step
from workedml.core.topic import Derivation
from workedml.topics.discriminant.derivations import checks
from workedml.topics.discriminant.derivations.costs import COSTS

_MODEL = r"Class $k$ has prior $\pi_k$, and its rows $x$ are Gaussian with mean $\mu_k$ and covariance $\Sigma_k$. "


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
                r"For a symmetric matrix $M$, the gradient of $r^\top M r$ in $r$ is $2Mr$. So the gradient of $\ell$ "
                r"in $\mu_k$ is $\Sigma^{-1}$ times the sum of that class's $r_i$. It is 0 at",
                r"\mu_k = \frac{1}{n_k} \sum_{i:\, y_i = k} x_i",
            ),
            Step(
                r"Now work in the precision matrix $\Lambda = \Sigma^{-1}$, for which $\ln\det\Lambda = "
                r"-\ln\det\Sigma$. The terms of $\ell$ that depend on it are",
                r"\tfrac{n}{2} \ln\det\Lambda - \tfrac12 \sum_i r_i^\top \Lambda r_i",
            ),
            Step(
                r"A matrix derivative holds the derivative in each entry $\Lambda_{ab}$. As $r^\top \Lambda r = "
                r"\sum_{a,b} r_a \Lambda_{ab} r_b$, its derivative in $\Lambda_{ab}$ is $r_a r_b$.",
                r"\frac{\partial}{\partial \Lambda}\, r^\top \Lambda r = r r^\top",
            ),
            Step(
                r"Expand $\det\Lambda$ along row $a$: its derivative in $\Lambda_{ab}$ is that entry's cofactor. By "
                r"Cramer's rule, the cofactor over the determinant is entry $(b, a)$ of the inverse.",
                r"\frac{\partial}{\partial \Lambda} \ln\det\Lambda = (\Lambda^{-1})^\top = \Sigma",
            ),
            Step(
                r"So the gradient of $\ell$ in $\Lambda$ is $\tfrac{n}{2} \Sigma - \tfrac12 \sum_i r_i r_i^\top$. As "
                r"$\ell$ is concave in $\Lambda$, it is greatest where that is 0, provided this matrix is invertible:",
                r"\Sigma = \frac1n \sum_i r_i r_i^\top",
            ),
            Step(
                "Fitting $K$ means makes the $r_i$ a little too small, so the divisor $n - K$ is the unbiased one. QDA "
                "takes the same average over each class alone."
            ),
        ),
        checks.estimates,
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
                r"does not exist. The pseudo-inverse $\Sigma^\dagger$ inverts it along the line and ignores the rest."
            ),
        ),
        checks.boundary,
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
        checks.diagonal,
    ),
    Derivation(
        "count",
        "How many free parameters, and who overfits sooner?",
        "There are $d$ features and $K$ Gaussian classes. **Claim:** with two features or more, QDA has the most "
        "parameters, and so needs the most rows.",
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
        checks.count,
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
                "A model's excess error has two sources. **Bias** is what remains with endless rows, because its "
                "assumptions are wrong. **Variance** is how much its line changes from one sample to the next, and "
                "it falls as the rows grow in number."
            ),
            Step(
                "Identity covariance estimates only two means and the priors, so its variance is low; it is biased "
                "unless the classes are round. Logistic regression assumes less, so it has less bias and more "
                "variance. On very little data variance dominates, and the identity tends to win."
            ),
            Step(
                "Full LDA also estimates $d(d + 1)/2$ covariances for $d$ features, and inverts their matrix. With $n$ "
                "rows in two classes that matrix has rank at most $n - 2$. So at $n = d = 10$ it is singular, and "
                r"$w$ is ruled by directions in which the rows merely happen not to vary. That variance makes LDA "
                "lose there, even if its assumption is true."
            ),
        ),
        checks.identity,
    ),
    COSTS,
)
