"""The widest margin, and its dual."""

from workedml.core.steps import Step
from workedml.core.topic import Derivation
from workedml.topics.svm.derivations import checks

LINE = r"Row $x_i$ has label $y_i = \pm 1$, score $f(x_i) = w \cdot x_i + b$ and functional margin $z_i = y_i f(x_i)$. "


ABOUT_THE_MARGIN = (
    Derivation(
        "dual",
        "Where does the dual come from?",
        LINE + r"The SVM minimises $\tfrac12 \lVert w \rVert^2$ subject to every $z_i \ge 1$. "
        "**Claim:** $w$ is a weighted sum of the rows on the margin, and finding that sum needs only inner products.",
        (
            Step(
                r"Give each constraint a Lagrange multiplier $\alpha_i \ge 0$. That makes the "
                "Lagrangian",
                r"L = \tfrac12 \lVert w \rVert^2 + \sum_i \alpha_i (1 - z_i)",
            ),
            Step(
                r"Where the constraints hold, no term of the sum is above 0. So for any $\alpha$, "
                r"the least value of $L$ "
                "over $w$ and $b$ is a lower bound on the SVM's optimum. Call that bound $D$."
            ),
            Step("$L$ is least where its gradient in $w$ is 0.", r"w = \sum_i \alpha_i y_i x_i"),
            Step(
                "Its slope in $b$ must be 0 too. Through the origin there is no $b$, and no such constraint.",
                r"\sum_i \alpha_i y_i = 0",
            ),
            Step(
                r"Put both back into $L$. What is left is the dual objective.",
                r"D = \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j\, x_i \cdot x_j",
            ),
            Step(
                "The dual is **maximised** because the best lower bound is the largest. The problem is convex and its "
                "constraints are linear, so that bound reaches the optimum (strong duality)."
            ),
            Step(
                r"At the maximum, $\partial D / \partial \alpha_i = 0$ wherever $\alpha_i > 0$. With a bias, "
                r"$b$ is the "
                r"multiplier of $\sum_i \alpha_i y_i = 0$, and the slope is $y_i b$ in place of 0. Either way, this is "
                "the margin equation $z_i = 1$, since",
                r"\frac{\partial D}{\partial \alpha_i} = 1 - y_i\, w \cdot x_i",
            ),
            Step(
                r"So every row has $\alpha_i (1 - z_i) = 0$. That is **complementary slackness**, one of the "
                r"Karush–Kuhn–Tucker (KKT) conditions. A row $s$ with $\alpha_s > 0$ has $z_s = 1$, so",
                r"b = y_s - w \cdot x_s",
            ),
            Step(
                r"A soft margin lets a row fall short at the price $C$ per unit, so no $\alpha_i$ goes above $C$; then "
                r"take $b$ from a row with $0 < \alpha_s < C$. A kernel puts $K(x_i, x_j)$ for each $x_i \cdot x_j$."
            ),
        ),
        checks.dual,
    ),
    Derivation(
        "width",
        "Why does a short w mean a wide margin?",
        LINE + r"The margin, or street, is the band where $f$ is between $-1$ and $+1$. "
        r"**Claim:** each edge is $1 / \lVert w \rVert$ from the boundary $f = 0$.",
        (
            Step(
                "From a point $x$ on the boundary, walk a distance $r$ straight across it, in the direction of $w$.",
                r"f\!\left(x + r \frac{w}{\lVert w \rVert}\right) = f(x) + r \lVert w \rVert = r \lVert w \rVert",
            ),
            Step("The edge is where that reaches 1.", r"r = \frac{1}{\lVert w \rVert}"),
            Step(
                r"Likewise, row $i$ is $z_i / \lVert w \rVert$ from the boundary: its **geometric margin**. "
                r"Doubling $w$ "
                "and $b$ doubles the functional margin but leaves the geometric one, "
                "so the least $z_i$ can be fixed at 1."
            ),
            Step(r"The widest margin thus has the least $\tfrac12 \lVert w \rVert^2$."),
        ),
        checks.width,
    ),
)
