"""The manual's snippets run, its links lead somewhere, and its tables match the catalogue."""

import os
import re

import pytest

from tests.helpers import ROOT
from workedml import catalogue
from workedml.core import common
from workedml.core.settings import Choice, Flag, Names, Number, Sheet, Whole
from workedml.ui import search as index

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def opened_by(link):
    return f"view=why&part={link['part']}" if "part" in link else f"example={link['example']}"


def exercises():
    yield from ("| topic | exercises | practice problems |", "|---|---|---|")
    for name, entry in catalogue.TOPICS.items():
        listed = [
            f"{exercise.title} (`{opened_by(exercise.link)}`)"
            for exercise in index.exercises()
            if exercise.topic == name
        ]
        kinds = [f"{kind.title} (`{kind.name}`)" for kind in catalogue.topic(name).kinds]
        yield f"| {entry.title} (`/{name}`) | {'<br>'.join(listed)} | {'<br>'.join(kinds)} |"


def allowed(setting):
    if isinstance(setting, Choice):
        return ", ".join(f"`{word}`" for word in setting.options)
    if isinstance(setting, Number | Whole):
        return f"{setting.spell(setting.low)} to {setting.spell(setting.high)}"
    return {Flag: "`yes`, `no`", Names: "a list, with commas", Sheet: "a table, as CSV"}.get(type(setting), "text")


def parameters():
    groups = {"Every topic page": common.PAGE_SETTINGS, "Pages that take a table": common.DATA_SETTINGS}
    for name in catalogue.TOPICS:
        groups[f"`/{name}`"] = (*catalogue.topic(name).settings, *catalogue.topic(name).conventions)
    for title, settings in groups.items():
        yield from (f"### {title}", "", "| name | control | values |", "|---|---|---|")
        yield from (f"| `{s.name}` | {s.label.replace('|', '&#124;')} | {allowed(s)} |" for s in settings)
        yield ""


def conventions():
    pages = {}
    for name in catalogue.TOPICS:
        for convention in catalogue.topic(name).conventions:
            pages.setdefault(convention, []).append(catalogue.TOPICS[name].title)
    yield from ("| convention | choices, the default in bold | pages |", "|---|---|---|")
    for convention, titles in pages.items():
        choices = [
            f"**{label}**" if word == convention.default else label for word, label in convention.options.items()
        ]
        yield f"| {convention.label} | {'; '.join(choices)} | {', '.join(titles)} |"


@pytest.mark.parametrize(
    ("page", "table"), [("exercises", exercises), ("links", parameters), ("conventions", conventions)]
)
def test_tables_match_the_catalogue(page, table):
    """WORKEDML_REPIN=1 rewrites them."""
    path = ROOT / "docs" / f"{page}.md"
    before, listed, after = path.read_text(encoding="utf-8").split("<!-- generated -->")
    wanted = "\n\n" + "\n".join(table()).strip() + "\n\n"
    if os.environ.get("WORKEDML_REPIN"):
        path.write_text("<!-- generated -->".join([before, listed := wanted, after]), encoding="utf-8")
    assert listed == wanted


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_snippets_print_what_they_say_and_links_resolve(page, tmp_path, monkeypatch, capsys):
    text = page.read_text(encoding="utf-8")
    assert [target for target in re.findall(r"\]\((?!http)([^)#]+)", text) if not (page.parent / target).exists()] == []
    monkeypatch.chdir(tmp_path)
    (tmp_path / "marks.csv").write_text("hours;passed\n1,5;no\n2,5;no\n7,5;yes\n")
    for snippet in re.findall(r"```python\n(.*?)```", text, flags=re.DOTALL):
        exec(snippet, {})
        printed = capsys.readouterr().out
        assert [
            said for said in re.findall(r"^print.*  # (.*)$", snippet, flags=re.MULTILINE) if said not in printed
        ] == []
