"""The kinds of file that a document can become."""

from workedml.errors import InputError
from workedml.export.document import Document, to_markdown

# By the file's ending: the format's name and its media type.
FORMATS = {"md": ("Markdown", "text/markdown"), "tex": ("LaTeX", "application/x-tex"), "html": ("HTML", "text/html")}


def write(document: Document, ending: str) -> str:
    if ending not in FORMATS:
        raise InputError(f"A solution cannot be saved as “.{ending}”. End the name in .{', .'.join(FORMATS)}.")
    # Imported here, so that no page waits for the converters.
    from workedml.export.html import to_html
    from workedml.export.latex import to_latex

    return {"md": to_markdown, "tex": to_latex, "html": to_html}[ending](document)
