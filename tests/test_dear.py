"""An operator with a bulky input launches few cases and counts the rest; statuses may be interchangeable."""

from dataclasses import replace

import pytest

from aclnn_cts.cases.case import TIERS, Group
from aclnn_cts.checks.generator import Generator
from aclnn_cts.checks.takes import TOO_DEAR
from aclnn_cts.cli.main import main
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract

TIER = replace(TIERS["standard"], dear_cases=2)


def generator_of(folder, lines):
    (folder / "aclnnOurs.yaml").write_text(f"format: 1\nop: aclnnOurs\nextends: aclnnMm\n{lines}")
    return Generator(Contract(Catalog([folder]).source("Ours"), "a2"), TIER, seed=0)


@pytest.mark.parametrize(
    "group", [("data", "FLOAT"), ("boundary", "limits"), ("large", "FLOAT")], ids=lambda group: group[0]
)
def test_the_cases_that_are_left_out_are_counted(tmp_path, group):
    cases, undrawn = generator_of(tmp_path, "params: {mat2: {bulky: true}}").drawn(Group("aclnnOurs", *group))
    assert sum(case.may_launch for case in cases) == 2
    assert any(one.why == TOO_DEAR for one in undrawn)


def test_invalid_calls_all_stay_and_may_get_an_interchangeable_status(tmp_path):
    generator = generator_of(tmp_path, "params: {mat2: {bulky: true}}\ninterchangeable: [161002, 561002]")
    cases, undrawn = generator.drawn(Group("aclnnOurs", "invalid", "self-dtype"))
    assert len(cases) > 2 and not undrawn
    assert all(case.verdict.statuses == [161002, 561002] for case in cases)
    assert generator.cases(Group("aclnnOurs", "invalid", "self-null"))[0].verdict.statuses == [161001]


def test_lint_finds_a_bulky_input_that_nothing_fills(tmp_path, capsys):
    generator_of(tmp_path, "params: {mat2: {bulky: true}}")
    assert main(["lint", "Ours", f"--specs={tmp_path}", "--quick"]) == 2
    assert "leaves the bulky input mat2 all zeros" in "".join(capsys.readouterr())
