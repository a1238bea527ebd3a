"""What the LaTeX and HTML writers share: the Markdown dialect, and where a long formula may break."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

LONG_FORMULA = 90  # characters of source
_TOKEN = re.compile(r"\\(?:begin|end)\{[a-z*]+\}|\\[a-zA-Z]+|\\.|.", re.DOTALL)
_RELATIONS = ("=", r"\approx", r"\le", r"\ge", r"\Rightarrow", r"\implies", r"\iff", r"\quad", r"\qquad")
_BREAKS = (_RELATIONS, ("+", "\\ "), ("-",), (r"\cdot", r"\times"))  # from the best place to the worst
_NO_BREAK_AFTER = ("", "^", "_", "(", "[", "+", "-", r"\cdot", r"\times", r"\not", *_RELATIONS)


def dialect() -> MarkdownIt:
    """No raw HTML, links or images, so that no text can make an export load or run anything."""
    parser = MarkdownIt("zero").enable(["table", "heading", "list", "emphasis", "backticks", "escape", "newline"])
    return parser.use(dollarmath_plugin, allow_labels=False)


def plain(markdown: str) -> str:
    """One line of Markdown without its markup."""
    return "".join(token.content for line in dialect().parseInline(markdown) for token in line.children or ())


def pieces(formula: str) -> list[str]:
    """`formula`, cut where a line may break: before a relation and, if still long, before an operation."""
    parts = [formula]
    for symbols in _BREAKS:
        parts = [piece for part in parts for piece in _cut(part, symbols)]
    return parts


def _cut(formula: str, before: tuple[str, ...]) -> list[str]:
    if len(formula) <= LONG_FORMULA:
        return [formula]
    parts, depth, last = [""], 0, ""
    for token in _TOKEN.findall(formula):
        if depth == 0 and token in before and last not in _NO_BREAK_AFTER and not (last == "," and token == "-"):
            parts.append("{}")  # an operator keeps its spacing only with something on its left
        depth += token in ("{", r"\left") or token.startswith(r"\begin{")
        depth -= token in ("}", r"\right") or token.startswith(r"\end{")
        parts[-1] += token
        last = token.strip() or last
    return parts
