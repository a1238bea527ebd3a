"""Why naive Bayes works, and when it does not."""

from workedml.core.steps import Step
from workedml.core.topic import Derivation
from workedml.topics.naive_bayes.derivations import checks

_MODEL = (
    r"A row $x$ has features $x_1, \ldots, x_d$ and a class $y$. Naive Bayes assumes **conditional independence**: "
    r"given the class, the features are independent. So $P(x, y) = P(y) \prod_j P(x_j \mid y)$. "
)


DERIVATIONS = (
    Derivation(
        "estimates",
        "Why are the estimates counts over counts?",
        _MODEL + r"Let each $x_j$ be 0 or 1, with $\pi_k = P(y = k)$ and $\theta_{j,k} = P(x_j = 1 \mid y = k)$. Of "
        r"$n$ rows, $n_k$ are of class $k$, and $n_{j,k}$ of those have $x_j = 1$. **Claim:** the likelihood is "
        r"greatest at $\pi_k = n_k / n$ and $\theta_{j,k} = n_{j,k} / n_k$.",
        (
            Step(
                r"The rows are i.i.d. (independent and identically distributed), so the log-likelihood "
                r"$\ell$ adds up their logs. Collect equal terms.",
                r"\ell = \sum_k n_k \ln \pi_k + \sum_{j,k} \left[ n_{j,k} \ln \theta_{j,k} "
                r"+ (n_k - n_{j,k}) \ln(1 - \theta_{j,k}) \right]",
            ),
            Step(
                r"Each $\theta_{j,k}$ is in one bracket only. The bracket is concave, so set its derivative to 0.",
                r"\frac{n_{j,k}}{\theta_{j,k}} = \frac{n_k - n_{j,k}}{1 - \theta_{j,k}} \quad\Rightarrow\quad "
                r"\theta_{j,k} = \frac{n_{j,k}}{n_k}",
            ),
            Step(
                r"The priors must add up to 1. With a Lagrange multiplier $\nu$, each has $n_k / \pi_k = \nu$, "
                r"and summing over the classes gives $\nu = n$.",
                r"\pi_k = \frac{n_k}{n}",
            ),
            Step(
                "A count of 0 would rule out a class, whatever the other features say. Additive smoothing adds a "
                "pseudocount $a$ for each of the feature's $V$ values; here $V = 2$. With $a = 1$ it is **Laplace "
                "smoothing**.",
                r"\theta_{j,k} = \frac{n_{j,k} + a}{n_k + V a}",
            ),
        ),
        checks.counted_estimates,
    ),
    Derivation(
        "linear",
        "Why do binary features give a linear rule?",
        _MODEL + r"Let each $x_j$ be 0 or 1, let the classes be $+$ and $-$, and write $\theta_{j,y}$ for "
        r"$P(x_j = 1 \mid y)$. Let $0 < \theta_{j,y} < 1$ throughout, as smoothing ensures, and let both priors be "
        r"above 0, so that every log is finite. **Claim:** the log-odds $s = \ln\frac{P(+ \mid x)}{P(- \mid x)}$ "
        r"are linear in $x$, and "
        "the posterior has the logistic form.",
        (
            Step(
                "By Bayes rule $P(x)$ cancels from the odds, and the log turns the product into a sum.",
                r"s = \ln\frac{P(+)}{P(-)} + \sum_j \ln\frac{P(x_j \mid +)}{P(x_j \mid -)}",
            ),
            Step(
                "One formula covers both values of a feature, and its log is linear in $x_j$.",
                r"\ln P(x_j \mid y) = x_j \ln \theta_{j,y} + (1 - x_j) \ln(1 - \theta_{j,y})",
            ),
            Step(
                "Put that in and collect what multiplies each $x_j$.",
                r"w_j = \ln\frac{\theta_{j,+}}{1 - \theta_{j,+}} - \ln\frac{\theta_{j,-}}{1 - \theta_{j,-}}",
            ),
            Step(
                r"The rest does not depend on $x$, so $s = w \cdot x + b$. Predict $+$ where $s > 0$.",
                r"b = \ln\frac{P(+)}{P(-)} + \sum_j \ln\frac{1 - \theta_{j,+}}{1 - \theta_{j,-}}",
            ),
            Step(
                "The two posteriors add up to 1 and their ratio is $e^s$. Solve for the first.",
                r"P(+ \mid x) = \frac{1}{1 + e^{-(w \cdot x + b)}}",
            ),
            Step("A feature with more values works alike, with one 0/1 column for each value after its first."),
        ),
        checks.linear,
    ),
    Derivation(
        "mixed",
        "How do numbers and categories mix in one model?",
        _MODEL + r"Class $k$ has $n_k$ rows, and $x_{ij}$ is feature $j$ of row $i$. **Claim:** each feature may have "
        "its own kind of distribution, and is fitted on its own.",
        (
            Step(
                r"A number such as a weight has too many values to count. Give it a Gaussian density with mean "
                r"$\mu_{j,k}$ and variance $\sigma_{j,k}^2$.",
                r"p(x_j \mid k) = \frac{1}{\sqrt{2\pi\sigma_{j,k}^2}} "
                r"\exp\left(-\frac{(x_j - \mu_{j,k})^2}{2\sigma_{j,k}^2}\right)",
            ),
            Step(
                "The log-likelihood is a sum with one part for each feature and class, so each part is maximised "
                "alone. For a Gaussian that gives the mean and the variance over the class's rows.",
                r"\mu_{j,k} = \frac{1}{n_k} \sum_{i:\, y_i = k} x_{ij}, \quad "
                r"\sigma_{j,k}^2 = \frac{1}{n_k} \sum_{i:\, y_i = k} (x_{ij} - \mu_{j,k})^2",
            ),
            Step(
                "A category such as a car's origin has no order, so a mean would be meaningless. Each value $v$ "
                "gets its own probability, from the $n_{j,k,v}$ rows of the class that have it.",
                r"P(x_j = v \mid k) = \frac{n_{j,k,v}}{n_k}",
            ),
            Step(
                r"A density times a tiny width is a probability. The width is the same in every class and cancels, "
                r"so densities and probabilities can be multiplied together. Write $f_j$ for either.",
                r"P(k \mid x) = \frac{P(k) \prod_j f_j(x_j \mid k)}{\sum_{k'} P(k') \prod_j f_j(x_j \mid k')}",
            ),
        ),
        checks.mixed,
    ),
    Derivation(
        "independence",
        "Does conditional independence hold, and what does it cost?",
        r"A known source gives $P(x_1, x_2 \mid y)$ for each cell $(x_1, x_2)$ and each class $y$. "
        "**Claim:** more rows cannot mend a wrong assumption.",
        (
            Step(
                "No rule beats giving each cell its most probable class. That rule's error is the Bayes error.",
                r"1 - \sum_{x} \max_y P(y)\, P(x \mid y)",
            ),
            Step(
                "As the rows grow in number, any fixed smoothing fades, and naive Bayes learns each feature's true "
                "marginal.",
                r"P(x_1 \mid y) = \sum_{x_2} P(x_1, x_2 \mid y)",
            ),
            Step(
                "It then multiplies the marginals. Conditional independence holds only if that gives back every cell.",
                r"P(x_1, x_2 \mid y) = P(x_1 \mid y)\, P(x_2 \mid y)",
            ),
            Step(
                "A wrong probability adds no error unless it changes a cell's predicted class. That error then remains."
            ),
            Step(
                "Logistic regression on one-hot features assumes no independence. But a class's score is still a "
                "term for $x_1$ plus a term for $x_2$, with none for the pair, so it too can miss a cell."
            ),
        ),
        checks.independence,
    ),
)
