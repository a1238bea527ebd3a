"""A document as LaTeX that plain pdflatex compiles."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from jinja2 import Template
from markdown_it.tree import SyntaxTreeNode
from pylatexenc.latexencode import get_builtin_uni2latex_dict

from workedml.core import text
from workedml.export.document import Document
from workedml.export.parsing import LONG_FORMULA, dialect, pieces

LINE = 95  # characters that fit across the page
WIDE_COLUMN = 24
_PARSER = dialect()
_WRAPPERS = {
    "paragraph": "%s\n\n",
    "strong": r"\textbf{%s}",
    "em": r"\emph{%s}",
    "softbreak": "%s\n",
    "hardbreak": "%s\\newline\n",
    "bullet_list": "\\begin{itemize}\\tight\n%s\\end{itemize}\n\n",
    "ordered_list": "\\begin{enumerate}\\tight\n%s\\end{enumerate}\n\n",
    "list_item": r"\item{} %s",
}


def to_latex(document: Document) -> str:
    body = _template("body.tex.j2").render(document=document)
    body = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "\N{REPLACEMENT CHARACTER}", body)
    characters = [_declaration(character) for character in sorted(set(body)) if not character.isascii()]
    return _template("preamble.tex.j2").render(characters=characters) + body


def _escape(plain: str) -> str:
    def word(match: re.Match[str]) -> str:
        escaped = text.tex(match[0]).removeprefix(r"\text{").removesuffix("}")
        return escaped + (r"\allowbreak{}" if len(match[0]) == 20 else "")

    return re.sub(r"\S{1,20}", word, plain)


def _blocks(markdown: str) -> str:
    return _write(SyntaxTreeNode(_PARSER.parse(markdown)))


def _write(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            return _escape(node.content)
        case "code_inline":
            return rf"\textsf{{{_escape(node.content)}}}"
        case "math_inline" if len(node.content) <= LONG_FORMULA:
            return f"${node.content}$"
        case "math_inline":
            return r"\allowbreak".join(rf"\fit{{${piece}$}}" for piece in pieces(node.content))
        case "math_block":
            lines = "".join(f"  \\piece{{{piece}}}\n" for piece in pieces(node.content.strip()))
            return f"\\begin{{working}}\n{lines}\\end{{working}}\n\n"
        case "table":
            return _table([row.children for part in node.children for row in part.children])
    inner = "".join(map(_write, node.children))
    if node.type == "heading":
        return f"\\{'subsubsection' if node.tag == 'h3' else 'subsection'}*{{{inner}}}\n\n"
    return _WRAPPERS.get(node.type, "%s") % inner


def _table(rows: list[list[SyntaxTreeNode]]) -> str:
    """Columns of long text wrap if the table is too wide. What is then still too wide is shrunk."""
    widths = [max(map(_length, column)) for column in zip(*rows, strict=True)]
    wide = [width for width in widths if width > WIDE_COLUMN] if sum(widths) + 3 * len(widths) > LINE else []
    share = max((LINE - 3 * len(widths) - sum(widths) + sum(wide)) / max(len(wide), 1), WIDE_COLUMN) / LINE
    columns = "".join(f"L{{{share:.2f}}}" if width in wide else "l" for width in widths)
    # \\ and \midrule would take a leading [ or * as their own argument.
    header, *body = (re.sub(r"^(?=[\[*])", "{}", " & ".join(map(_write, row))) + " \\\\\n" for row in rows)
    body = [row + "\\addlinespace\n" * ("\\begin{" in row) for row in body]  # or matrices would touch
    return f"\\grid{{{columns}}}{{\n{header}\\midrule\n{''.join(body)}}}\n\n"


def _length(cell: SyntaxTreeNode) -> int:
    return sum(len(node.content) for node in cell.walk() if node.type in ("text", "code_inline"))


def _declaration(character: str) -> str:
    """How pdflatex is to print a character: as a symbol, from the Chinese font, or else as its code."""
    code = f"{ord(character):04X}"
    known = get_builtin_uni2latex_dict().get(ord(character), "")
    form, plain = unicodedata.decomposition(character), unicodedata.normalize("NFKC", character)
    if character == "−":
        shown = r"\ensuremath{-}"
    elif form.startswith(("<sub>", "<super>")) and plain.isascii():
        shown = rf"\text{'sub' if form.startswith('<sub>') else 'super'}script{{{_escape(plain)}}}"
    elif symbol := re.fullmatch(r"\\ensuremath\{(\\[a-zA-Z]+)\}", known):
        shown = rf"\symbolor{{{symbol[1]}}}{{{code}}}"
    elif "4E00" <= code <= "9FFF" and character.encode("gb2312", "ignore"):
        shown = rf"\chinese{{{code[:2].lower()}}}{{{code[2:]}}}{{{code}}}"
    else:
        shown = _escape(plain) if plain.isascii() else rf"\missing{{{code}}}"
    return rf"\character{{{character}}}{{{code}}}{{{shown}}}"


@cache
def _template(name: str) -> Template:
    source = Path(__file__).with_name(name).read_text(encoding="utf-8")
    template: Template = Template(
        source, "<%", "%>", "<<", ">>", "<#", "#>", trim_blocks=True, keep_trailing_newline=True
    )
    template.globals = {"blocks": _blocks, "escape": _escape}
    return template
