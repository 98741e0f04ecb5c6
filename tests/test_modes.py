"""Modes that a spec leaves out, APIs that are out of scope, and a spec's own kernel with its faults."""

import json
import shutil
from pathlib import Path

import pytest
from made_runs import command
from runs import summary_in

from aclnn_cts.cases.case import TIERS
from aclnn_cts.checks.generator import Generator
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract

ADDED = """
left_out:
  halves: {when: self.dtype == FLOAT16, says: 16-bit input}
  steep: {when: scale > 2, says: a scale past 2}
  elsewhere: {when: true, says: anything, products: ["950"]}
kernel: stepwise.scale_shift(self, scale, shift)
faults: {shift-lost: dispatch}
"""
KERNEL = """
def scale_shift(planted, x, scale, shift):
    return x.wide.float() * scale + (0 if "shift-lost" in planted else shift)
"""


@pytest.fixture
def specs(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "docs/example", tmp_path / "specs")
    with (folder / "aclnnScaleShift.yaml").open("a") as spec:
        spec.write(ADDED)
    (folder / "stepwise.py").write_text(KERNEL)
    return folder


def explained(folder, op, args):
    (calls := folder.parent / "calls.jsonl").write_text(json.dumps({"op": op, "args": args}))
    return json.loads(command("explain", calls, "--product", "a2", "--specs", folder, "--json").text)


@pytest.mark.parametrize(
    ("scale", "out", "call", "rules"),
    [
        (2, [3], "valid", []),
        (2, [4], "invalid", ["out-shape"]),
        (3, [3], "open", ["left-out-steep"]),
        (3, [4], "open", ["left-out-steep"]),
    ],
)
def test_a_mode_left_out_is_open_whatever_it_breaks(specs, scale, out, call, rules):
    tensors = {name: {"shape": shape, "dtype": "FLOAT"} for name, shape in (("self", [3]), ("out", out))}
    answer = explained(specs, "ScaleShift", tensors | {"scale": scale, "shift": 0})
    assert (answer["call"], answer["rules"]) == (call, rules)


def test_no_call_of_such_a_mode_has_a_result(specs):
    generator = Generator(Contract(Catalog([specs]).source("ScaleShift"), "a2"), TIERS["smoke"], seed=0)
    cases = [case for group in generator.groups() for case in generator.cases(group)]
    judged = [call.args for case in cases if case.verdict.has_result for call in case.calls]
    assert {args["self"].dtype for args in judged} == {"FLOAT"}
    assert max(args["scale"] for args in judged) <= 2


def test_show_and_support_list_the_modes(specs):
    for name in ("show", "support"):
        assert "a scale past 2" in command(name, "ScaleShift", "--specs", specs).text
        fields = json.loads(command(name, "ScaleShift", "--specs", specs, "--product", "a2", "--json").text)
        assert len(fields["left_out"]) == 2


def test_an_api_of_several_cards_is_named_as_out_of_scope(specs):
    answer = command("support", "moedistributedispatch")
    assert answer.status == 0 and "aclnnMoeDistributeDispatch is out of scope" in answer.text
    assert "several cards" in json.loads(command("support", "MatmulAllReduce", "--json").text)["out_of_scope"]
    assert "several cards" in explained(specs, "aclnnMatmulAllReduce", {})["out_of_scope"]
    assert "out of scope" in command("show", "MatmulAllReduce").text


def test_a_kernels_own_fault_is_planted_and_caught(cts, specs):
    done = cts("selftest", "--specs", specs, "--tier", "smoke", "--fault", "shift-lost")
    assert "caught 1 of 1" in done.stdout


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("x.wide.float() * scale + shift", "Problems: 0"),
        ("x.wide.float() * scale", "and the kernel gives"),
        ("1 / 0", "the kernel fails with ZeroDivisionError"),
        ("None", "the kernel answers none of the calls"),
    ],
)
def test_lint_holds_the_kernel_against_the_oracle(specs, body, problem):
    (specs / "stepwise.py").write_text(f"def scale_shift(planted, x, scale, shift):\n    return {body}\n")
    assert problem in command("lint", "--specs", specs).text


def test_a_run_counts_the_modes_that_it_did_not_judge(cts, specs, tmp_path):
    done = cts(
        "run",
        "ScaleShift",
        "--specs",
        specs,
        "--target",
        "reference",
        "--tier",
        "smoke",
        "--out",
        tmp_path / "run",
    )
    assert done.returncode == 0 and "The specs leave out 2 modes" in done.stdout
    assert summary_in(tmp_path / "run")["modes_left_out"] == {"aclnnScaleShift": ["halves", "steep"]}
