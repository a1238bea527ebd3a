"""From bytes to numbered lines of cells: encodings, separators and xlsx sheets."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING

from charset_normalizer import from_bytes

from workedml.data.limits import MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_MEGABYTES, check_shape
from workedml.errors import InputError

if TYPE_CHECKING:
    from openpyxl import Workbook

Record = tuple[int, list[str]]  # a line's number and its cells
# In order of preference, where two split a text equally well.
SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "bar": "|",
    "brackets": " ",  # (1, 2) +
    "LaTeX": "&",
    "comma": ",",
    "wide gaps": "\t",
    "spaces": " ",
    "none": "\0",
}
SAMPLED_LINES = 200
NOT_A_TABLE = "This is not a CSV, TSV or xlsx table. Save it in one of those formats."


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def decode(content: bytes, notes: list[str]) -> str:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old or password-protected Excel file. Save it as xlsx or CSV, with no password.")
    wide = b"\0" in content
    if not wide:
        with suppress(UnicodeDecodeError):  # the detector can prefer Windows-1252 even for valid UTF-8
            return content.decode()
    # A free choice of encodings goes wrong on small files, and a table of symbols must not count as garbled.
    encodings = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"] if wide else ["cp1252"]
    match = from_bytes(content, cp_isolation=encodings, threshold=10, preemptive_behaviour=False).best()
    if match is None or (wide and not re.search("[\r\n,; \t]", str(match))):
        raise InputError(NOT_A_TABLE + " If it is one, save it with the encoding UTF-8.")
    if not wide:
        notes.append("The file is not UTF-8, so it is read as Windows-1252. If letters look wrong, save it as UTF-8.")
    return str(match)


def cleaned(text: str) -> str:
    text = text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a")
    if control := re.search(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise InputError(f"{NOT_A_TABLE} If it is one, remove the control character on line {line}.")
    if re.match(r"\s*(\{\s*\"|\[\s*[\[{]|<\?xml|<!doctype|<html|<table|%PDF|@relation)", text, re.IGNORECASE):
        raise InputError(NOT_A_TABLE)
    text = unicodedata.normalize("NFC", text)
    if "```" in text:  # a Markdown code fence
        text = re.sub(r"\A\s*```\w*|```\s*\Z", "", text)
    return re.sub(r"\Asep=.(?=[\r\n])", "", text)  # Excel's hint


def _lines(text: str, separator: str) -> Iterator[str]:
    lines = io.StringIO(text, newline=None)
    if separator == "spaces":
        return (" ".join(line.split()) + "\n" for line in lines)
    if separator == "brackets":
        return (" ".join(re.sub(r"[(),:;]", " ", line).split()) + "\n" for line in lines)
    if separator == "LaTeX":
        return (re.sub(r"\\(\\|hline|(top|mid|bottom)rule|(begin|end)\{.*)|\$", "", line) for line in lines)
    if separator == "wide gaps":
        return (re.sub(r"\s{2,}|\t", "\t", line.strip()) + "\n" for line in lines)
    if separator == "bar":  # Markdown puts a rule under the header
        return ("\n" if "---" in line and not line.strip("|-:+ \n") else line for line in lines)
    return lines


def text_records(text: str, separator: str) -> Iterator[Record]:
    reader = csv.reader(_lines(text, separator), delimiter=SEPARATORS[separator], skipinitialspace=True)
    line, width = 1, 0
    try:
        for cells in reader:
            if reader.line_num > line:  # a quote left open swallows the lines after it, separators and all
                swallowed = (part for cell in cells for part in cell.split("\n")[1:] if part)
                if any(part.count(SEPARATORS[separator]) >= max(width, len(cells)) - 1 for part in swallowed):
                    raise InputError(f"A quotation mark on line {line} is not closed on that line. Close or remove it.")
            yield line, cells
            line, width = reader.line_num + 1, len(cells) or width
    except csv.Error as error:
        raise InputError(f"Line {line} has a very long cell, or a quotation mark that is never closed.") from error


def likely_separator(text: str) -> str:
    """The one that cuts the most lines into equally many cells."""
    filled = (line for line in io.StringIO(text, newline=None) if line.strip())
    sample = "".join(line[:50_000] for line in islice(filled, SAMPLED_LINES))

    if re.search(r"&.*\\\\\s*(\\hline\s*)?$", sample[:2_000], re.MULTILINE):
        return "LaTeX"
    if all(re.match(r"\s*\([^()]+,[^()]+\)", line) for line in sample.splitlines()[1:] or [sample]):
        return "brackets"

    def evenness(separator: str) -> float:
        if separator in ("tab", "semicolon", "bar", "comma") and SEPARATORS[separator] not in sample:
            return 0
        lines = csv.reader(_lines(sample, separator), delimiter=SEPARATORS[separator], skipinitialspace=True)
        try:
            rows = [cells for cells in lines if cells]
        except csv.Error:
            return 0
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        if separator == "none" or not widths:
            return 0.25 if separator == "none" else 0
        # Ragged lines are still cut by their separator, and a space may well be part of a value.
        even, cut = max(widths.values()) / len(rows), widths.total() / len(rows)
        if separator in ("wide gaps", "spaces"):
            return even - 0.3
        decimal_commas = separator == "comma" and all(re.search(r"\d,\d+\s+-?\d+,\d", ",".join(r)) for r in rows[1:])
        return 0.5 if decimal_commas and len(rows) > 1 else (even + 3 * cut) / 4 - 0.2 * (separator == "comma")

    return max((name for name in SEPARATORS if name not in ("brackets", "LaTeX")), key=evenness)


def sheet_names(content: bytes) -> list[str]:
    with _workbook(content) as book:
        return [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]


def sheet_records(content: bytes, name: str | None, notes: list[str]) -> Iterator[Record]:
    """The sheet of this name, or else the first visible one that holds more than a line of text."""
    with _workbook(content) as book:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible:
            sheet.reset_dimensions()  # some programs write a wrong size
        tables = (sheet for sheet in visible if _holds_a_table(sheet.iter_rows(max_row=50, values_only=True)))
        chosen = next((s for s in visible if s.title == name), None) if name else next(tables, visible[0])
        if chosen is not None:
            if len(visible) > 1:
                notes.append(f"Of the {len(visible)} sheets, “{chosen.title}” is read.")
            padding = 0
            for line, values in enumerate(chosen.iter_rows(values_only=True), 1):
                # One stray cell far to the right or far down makes the rows up to it; that work is bounded too.
                padding += max(len(values) - MAX_COLUMNS, 0)
                if line > 10 * MAX_ROWS or padding > 100 * MAX_ROWS:
                    break
                yield line, [_spelt(value) for value in values]
            else:
                return
    if chosen is None:
        raise InputError(f"The workbook has no sheet “{name}”. Pick one of its sheets.")
    check_shape(line, MAX_COLUMNS + 1)


def _holds_a_table(rows: Iterator[tuple[object, ...]]) -> bool:
    filled = [cells for row in rows if (cells := [value for value in row if value is not None])]
    return len(filled) > 1 and any(len(cells) > 1 or not isinstance(cells[0], str) for cells in filled)


def _spelt(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else unicodedata.normalize("NFC", str(value)).removesuffix(" 00:00:00")


@contextmanager
def _workbook(content: bytes) -> Iterator["Workbook"]:
    # Streamed, because readers that load a whole sheet allocate every cell up to the furthest one.
    from openpyxl import load_workbook

    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if unpacked <= MAX_UNPACKED_MEGABYTES * 2**20:
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and other things not read
            yield load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            return
    except Exception as error:  # a damaged archive fails in too many ways to list
        raise InputError("This file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.") from error
    raise InputError(f"This workbook unpacks to more than {MAX_UNPACKED_MEGABYTES} MB. Save the sheet as CSV.")
