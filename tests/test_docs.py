"""The manual's commands run, its links lead somewhere, and its generated parts are current."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from aclnn_cts.cases.case import TIERS, Group
from aclnn_cts.checks.generator import Generator
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.expression import DRAW_FUNCTIONS
from aclnn_cts.spec.functions import library
from aclnn_cts.spec.inherit import DIRECTIVES
from aclnn_cts.spec.model import C_TYPES, all_keys

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return [token.content for token in MarkdownIt().parse(page.read_text()) if token.info == language]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_commands_run(page, environment, tmp_path):
    """`sh` blocks need no device. `console` blocks do, or need a checkout."""
    path = os.pathsep.join([str(Path(sys.executable).parent), environment["PATH"]])
    script = "".join(blocks(page, "sh"))
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd=tmp_path,
        env=environment | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_other_commands_use_real_options(cts):
    text = "".join(block for page in PAGES for block in blocks(page, "console"))
    options = {}
    for command, rest in re.findall(r"^\$ \S*aclnn-cts (\w+)([^#\n]*)", text, re.MULTILINE):
        options.setdefault(command, set()).update(re.findall(r" (--?[a-z-]+)", rest))
    assert "doctor" in options
    for command, used in options.items():
        done = cts(command, "--help")
        assert done.returncode == 0 and used <= set(re.findall(r"--?[a-z-]+", done.stdout)), command


def test_both_readmes_trace_the_same_model():
    programs = [re.search(r"python -c '[^']+'", page.read_text())[0] for page in PAGES[:2]]
    assert programs[0] == programs[1]


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_the_walk_through_shows_the_files_that_are_tested():
    page, example = ROOT / "docs/adding-an-operator.md", ROOT / "docs/example"
    assert blocks(page, "yaml") == [(example / "aclnnScaleShift.yaml").read_text()]
    assert blocks(page, "python") == [(example / "affine.py").read_text()]


def test_the_coverage_table_is_current():
    advice = "python docs/make_coverage.py > docs/coverage.md"
    made = subprocess.check_output([sys.executable, ROOT / "docs/make_coverage.py", "--quick"], text=True)
    text = (ROOT / "docs/coverage.md").read_text()
    of_a_family = re.compile(r"^\| (\w+) \| (?:`(aclnn\w+/large/\S+)` \| ([\d,]+)|None past) .*\n", re.M)
    assert made == of_a_family.sub("", text), advice
    catalog, rows = Catalog(), of_a_family.findall(text)
    assert {row[0] for row in rows} == {catalog.source(op).path.parent.name for op in catalog.names()}, advice
    for _, case_id, elements in [row for row in rows if row[1]][::8]:  # each takes seconds to draw
        group = Group.named(case_id)
        cases = Generator(Contract(catalog.source(group.op), "a2"), TIERS["standard"], 0).cases(group)
        assert (case_id, elements) in [(case.id, f"{case.call.elements:,}") for case in cases], advice


def test_the_manual_lists_every_key_and_function_of_the_spec_language():
    text = (ROOT / "docs/spec-language.md").read_text()
    shown = set(re.findall(r"`(\w+)[`(:]|^ *(\w+):", text, re.MULTILINE))
    names = {*all_keys(), *DIRECTIVES, "with", "each", *library(), *DRAW_FUNCTIONS, *C_TYPES}
    assert sorted(names - {word for pair in shown for word in pair}) == []
