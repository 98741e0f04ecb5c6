"""An operator whose page defines no result is checked as far as it can be, and never `works`."""

import json

import pytest
from made_runs import command
from runs import causes_in, records_in, summary_in

from aclnn_cts.cases.case import TIERS, Case, Group
from aclnn_cts.checks.generator import Generator
from aclnn_cts.compare.policies import Policy
from aclnn_cts.errors import BadInputError
from aclnn_cts.results.matrix import Column
from aclnn_cts.results.store import StoredRun
from aclnn_cts.results.summary import Summary
from aclnn_cts.run.options import Options
from aclnn_cts.run.trial import Preparer
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.tensor.descriptors import Tensor

SMOKE = ("--target", "reference", "--tier", "smoke")


def ours(folder, lines="aten: ceil(self)\noracle: null\nundefined: a private code"):
    text = f"format: 1\nop: aclnnOurs\nextends: aclnnCeil\n{lines}"
    (folder / "aclnnOurs.yaml").write_text(text)
    return folder


@pytest.mark.parametrize("lines", ["oracle: null", "undefined: a private code"])
def test_a_spec_has_an_oracle_or_a_reason(tmp_path, lines):
    with pytest.raises(BadInputError, match="give either an `oracle`, or the reason"):
        Catalog([ours(tmp_path, lines)]).spec("Ours")


def test_list_marks_it_and_few_are_so(tmp_path):
    rows = json.loads(command("list", "--json", "--specs", ours(tmp_path)).text)
    results = {row["op"]: row["results"] for row in rows}
    assert (results.pop("aclnnOurs"), results["aclnnCeil"]) == ("unchecked", "checked")
    assert list(results.values()).count("unchecked") <= 40


@pytest.mark.parametrize("op", ["aclnnOurs", "aclnnSleep"])
def test_it_shows_as_unchecked_and_leaves_no_gap(cts, tmp_path, op):
    out = tmp_path / "run"
    done = cts("run", op, "--specs", ours(tmp_path), *SMOKE, "--product", "950", "--out", out)
    assert done.returncode == 0, done.stdout
    assert summary_in(out)["unjudged"] == [
        {"op": op, "reason": "accepted unchecked, since its page defines no result"}
    ]
    column = Column(Summary(StoredRun(out)))
    assert column.cell(op).state == "unchecked"
    assert not any("works" in showing.state for showing in column.showings(op).values())


@pytest.mark.parametrize(
    ("faults", "kinds"),
    [
        (["skip-out-shape", "last-bit-varies"], {"accepts-invalid", "nondeterministic"}),
        (["tail-overrun"], {"stray-write"}),
    ],
)
def test_its_statuses_guards_and_repeatability_are_checked(cts, tmp_path, faults, kinds):
    words = [f"--plant=aclnnOurs:{fault}" for fault in faults]
    cts("run", "Ours", "--specs", ours(tmp_path), *SMOKE, *words, "--out", tmp_path / "run")
    assert {kind for _, kind, _ in causes_in(tmp_path / "run")} == kinds


def test_an_operator_with_private_inputs_is_asked_for_statuses_alone(cts, tmp_path):
    ours(tmp_path, "oracle: null\nundefined: a private code\nunlaunched: so is its input")
    assert command("lint", "--specs", tmp_path, "--quick").status == 0
    assert cts("run", "Ours", "--specs", tmp_path, *SMOKE, "--out", tmp_path / "run").returncode == 0
    records = records_in(tmp_path / "run")
    assert not any(record.get("launched") for record in records)
    assert {record["outcome"] for record in records if record["call"] == "valid"} == {"observed"}


def test_a_first_phase_that_computes_gets_only_tensors_with_room(tmp_path):
    contract = Contract(Catalog([ours(tmp_path, "computes_in_first_phase: true")]).source("Ours"), "a2")
    assert "executor" not in {group.check for group in Generator(contract, TIERS["smoke"], 0).groups()}
    preparer = Preparer(contract, Options(), Policy("standard", saturating=False))
    for size, has_job in ((1 << 20, True), (1 << 31, False)):
        call = Call(contract.op, dict.fromkeys(contract.params, Tensor((size,), "FLOAT")))
        case = Case(Group(contract.op, "boundary", "limits"), "size", (call,), VALID, may_launch=False)
        assert (preparer.prepare(case).job is not None) == has_job
