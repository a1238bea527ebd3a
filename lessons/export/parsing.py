"""What the LaTeX and HTML writers share: the Markdown dialect, and where a long formula may break."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

LONG_FORMULA = 90  # characters of source
_TOKEN = re.compile(r"\\(?:begin|end)\{[a-z*]+\}|\\[a-zA-Z]+|\\.|.", re.DOTALL)
_RELATIONS = ("=", r"\approx", r"\le", r"\ge", r"\Rightarrow", r"\implies", r"\iff", r"\quad", r"\qquad")
_OPERATIONS = ("+", r"\cdot", "\\ ")


def dialect() -> MarkdownIt:
    """No raw HTML, links or images, so that no text can make an export load or run anything."""
    parser = MarkdownIt("zero").enable(["table", "heading", "list", "emphasis", "backticks", "escape", "newline"])
    return parser.use(dollarmath_plugin, allow_labels=False)


def pieces(formula: str) -> list[str]:
    """`formula`, cut where a line may break: before a relation and, if still long, before an operation."""
    return [piece for side in _cut(formula, _RELATIONS) for piece in _cut(side, _OPERATIONS)]


def _cut(formula: str, before: tuple[str, ...]) -> list[str]:
    if len(formula) <= LONG_FORMULA:
        return [formula]
    parts, depth, last = [""], 0, ""
    for token in _TOKEN.findall(formula):
        if depth == 0 and token in before and last not in ("", "^", "_", r"\not", *_RELATIONS):
            parts.append("{}")  # an operator keeps its spacing only with something on its left
        depth += token in ("{", r"\left") or token.startswith(r"\begin{")
        depth -= token in ("}", r"\right") or token.startswith(r"\end{")
        parts[-1] += token
        last = token.strip() or last
    return parts
