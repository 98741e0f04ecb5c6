"""What surrounds a launch: another operator, a second stream, a reused executor, the switch, and rounds."""

import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from runs import causes_in, info_in, records_in

from aclnn_cts.acl.messages import Job, Step
from aclnn_cts.acl.numbering import numbered_tensors
from aclnn_cts.cases.case import TIERS, Case, Group
from aclnn_cts.cases.small import small_call
from aclnn_cts.checks.generator import Generator
from aclnn_cts.pages.reader import Page
from aclnn_cts.reference.faults.surroundings import culprit_of
from aclnn_cts.run.options import Options
from aclnn_cts.run.session import Session
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.tensor.descriptors import Tensor

CATALOG = Catalog()
OTHER = "aclnnUpsampleNearest2dV2"


def contract_of(op, product="a2"):
    return Contract(CATALOG.source(op), product)


@pytest.fixture
def records_of(monkeypatch):
    """Of one check of one operator, in this process. Upper-case keywords are environment variables."""

    def run(op, check, target="reference", keep=lambda case: True, **settings):
        for name in [name for name in settings if name.isupper()]:
            monkeypatch.setenv(name, settings.pop(name))
        session = Session(Options([op], str(target), **settings))
        try:
            generator = session.generator(op)
            groups = [group for group in generator.groups() if group.check == check]
            cases = [case for group in groups[:2] for case in generator.cases(group) if keep(case)]
            return list(session.run_cases(op, cases))
        finally:
            session.close()

    return run


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_an_operator_follows_every_other_of_its_product(seed):
    generator = Generator(contract_of("Gather"), TIERS["standard"], seed)
    cases, undrawn = generator.drawn(Group("aclnnGather", "after", "others"))
    dear = [one.plan.removeprefix("after=") for one in undrawn]
    assert all(CATALOG.spec(op).is_dear for op in dear)
    specs = map(CATALOG.spec, CATALOG.names())
    documented = [spec.op for spec in specs if "a2" in spec.products and not spec.unlaunched]
    assert sorted([*(case.after.call.op for case in cases), *dear, "aclnnGather"]) == documented


def test_lasting_state_is_laid_to_the_one_operator_that_leaves_it(records_of):
    records = records_of("aclnnCeil", "after", plant=["aclnnCeil:wrong-ever-after-another"])
    (wrong,) = [record for record in records if record["outcome"] != "passed"]
    culprit = culprit_of(contract_of("aclnnCeil"))
    assert (wrong["after"], wrong["kind"], "intermittent" in wrong) == (culprit, "wrong-result", False)
    assert f"after {culprit}(" in wrong["actual"] and len(records) > 150


@pytest.mark.parametrize(
    ("fault", "outcome"),
    [
        *((one, "skipped") for one in ("launch-abort", "launch-hang", "launch-error", "no-kernels")),
        ("launch-idle", "passed"),
    ],
)
def test_a_faulty_predecessor_is_not_held_against_an_operator(records_of, install, fault, outcome):
    records = records_of("aclnnAmax", "after", install, timeout=1, STUB_FAULT=fault, STUB_OP="Upsample")
    assert {record["outcome"] for record in records if record["after"] != OTHER} == {"skipped"}
    assert [record["outcome"] for record in records if record["after"] == OTHER] == [outcome]


def test_an_operator_that_is_wrong_alone_does_not_blame_its_predecessor(records_of, install):
    records = records_of("aclnnAmax", "after", install, STUB_FAULT="launch-idle", STUB_OP="Amax")
    (wrong,) = [record for record in records if record["outcome"] == "deviated"]
    assert OTHER not in wrong["actual"] and "intermittent" not in wrong


@pytest.mark.parametrize(
    ("fault", "check", "kind", "ops"),
    [
        ("idle-after-another", "after", "wrong-result", [OTHER, "aclnnAmax"]),
        ("abort-after-another", "after", "crash", [OTHER, "aclnnAmax"]),
        ("stale-output", "executor", "stray-write", ["aclnnAmax"]),
        ("streams-meet", "streams", "wrong-result", ["aclnnAmax"]),
        ("switch-idle", "switch", "wrong-result", ["aclnnAmax"]),
    ],
)
def test_a_fault_of_a_library_is_found_and_reproduced(cts, install, tmp_path, fault, check, kind, ops):
    faulty = {"STUB_FAULT": fault, "STUB_OP": "Amax"}
    generator = Generator(contract_of("Amax"), TIERS["standard"], 0)
    cases = generator.cases(next(group for group in generator.groups() if group.check == check))
    case = next(case for case in cases if not case.after or case.after.call.op == OTHER)
    assert cts("replay", case.id, "--target", install, "--out", tmp_path, **faulty).returncode == 1
    assert causes_in(tmp_path) == {("aclnnAmax", kind, None)}
    assert "intermittent" not in records_in(tmp_path)[0]

    folder = tmp_path / "reproducers" / f"aclnnAmax-{kind}"
    assert [json.loads(line)["op"] for line in (folder / "case.jsonl").read_text().splitlines()] == ops
    assert cts("replay", folder / "case.jsonl", "--target", install, **faulty).returncode == 1
    assert cts("replay", folder / "case.jsonl", "--target", install).returncode == 0
    if not shutil.which("g++"):
        pytest.skip("no C++ compiler")
    lib64, program = install / "lib64", tmp_path / "a.out"
    build = ["g++", "-std=c++17", "-Wall", "-Werror", folder / "reproduce.cpp", f"-I{install}/include"]
    subprocess.run([*build, *lib64.glob("*.so"), f"-Wl,-rpath,{lib64}", "-ldl", "-o", program], check=True)
    assert subprocess.run([program], env={}, capture_output=True).returncode == 0
    assert subprocess.run([program], env=faulty, capture_output=True).returncode in (1, -6)


@pytest.mark.parametrize(
    ("fault", "check", "function"),
    [
        ("single-use", "executor", "aclSetAclOpExecutorRepeatable returned 561000"),
        ("no-switch", "switch", "aclrtCtxSetSysParamOpt returned 100000"),
    ],
)
def test_what_the_runtime_declines_is_only_observed(records_of, install, fault, check, function):
    records = records_of("aclnnAmax", check, install, STUB_FAULT=fault)
    assert {(one["outcome"], one["reason"].endswith(function)) for one in records} == {("observed", True)}


def test_tensors_are_numbered_inputs_first_with_lists_flattened():
    one = Tensor((2,), "FLOAT")
    args = {"out": one, "x": (one, one), "absent": None, "alpha": 1.0, "ref": one}
    kinds = ("tensor", "tensor_list", "tensor", "float", "tensor")
    params = tuple((name, kind, name in ("out", "ref")) for name, kind in zip(args, kinds))
    job = Job("op", params, 0, [Step(args, {"x": [], "ref": []}, 0)], in_place=("ref",))
    assert list(numbered_tensors(job)) == [
        (0, "x", 0, True),
        (1, "x", 1, True),
        (3, "ref", 0, True),
        (4, "out", 0, True),
        (5, "ref", 0, False),
    ]


def test_bits_must_agree_under_the_switch_only_where_the_page_says_so():
    def must_agree(op, product, switched=True, **changes):
        contract = contract_of(op, product)
        call = small_call(Generator(contract, TIERS["smoke"], 0).builder, "FLOAT")
        calls = (Call(call.op, call.args | changes),)
        return Case(Group(op, "", ""), "", calls, VALID, deterministic=switched).must_agree(contract)

    assert must_agree("IndexAdd", "a2") and not must_agree("IndexAdd", "a2", switched=False)
    assert must_agree("Scatter", "950", reduce=1) and not must_agree("Scatter", "950", reduce=2)
    assert not must_agree("ScatterAdd", "950") and not must_agree("Matmul", "a2")


@pytest.mark.parametrize(
    ("sentence", "products"),
    [
        ("，支持通过aclrtCtxSetSysParamOpt开启确定性。", ["310p"]),
        ("，不支持通过aclrtCtxSetSysParamOpt开启。", []),
        ("。", []),
    ],
)
def test_the_promise_under_the_switch_is_read_from_the_page(tmp_path, sentence, products):
    text = (Path(__file__).parent / "pages" / "aclnnBlend.md").read_text()
    file = tmp_path / "aclnnBlend.md"
    file.write_text(text.replace("aclnnBlend默认非确定性实现。", f"aclnnBlend默认非确定性实现{sentence}"))
    assert Page(file).facts("aclnnBlend", None).on_request == products


def test_an_ignored_switch_is_nondeterministic(records_of):
    records = records_of("aclnnIndexAdd", "switch", plant=["aclnnIndexAdd:switch-ignored"])
    assert {record.get("kind") for record in records} - {None} == {"nondeterministic"}


def test_a_rare_race_needs_rounds(records_of):
    def outcomes(**settings):
        records = records_of(
            "aclnnCeil", "repeat", keep=lambda case: 0 < case.call.elements < 999, **settings
        )
        return Counter((record.get("kind"), record.get("rounds")) for record in records).keys()

    assert outcomes(plant=["aclnnCeil:rare-race"]) == {(None, None)}
    assert outcomes(plant=["aclnnCeil:rare-race"], repeat=30) == {("nondeterministic", 30)}
    assert outcomes(repeat=5) == {(None, 5)}


def test_rounds_agree_bit_for_bit(records_of):
    records = records_of("aclnnExp", "after", tier="smoke", plant=["aclnnExp:last-bit-varies"], repeat=2)
    assert {(record["kind"], record["rounds"]) for record in records} == {("nondeterministic", 2)}


def test_replay_keeps_the_order_of_a_file_across_operators(cts, tmp_path):
    culprit = culprit_of(contract_of("aclnnCeil"))
    victim, other = (
        small_call(Generator(contract_of(op), TIERS["smoke"], 0).builder, "FLOAT") for op in ("Ceil", culprit)
    )
    lines = [{"op": call.op, "args": call.json_args()} for call in (victim, other, victim, victim)]
    file, out = tmp_path / "calls.jsonl", tmp_path / "out"
    file.write_text("\n".join(json.dumps(line | {"id": f"z{9 - n}"}) for n, line in enumerate(lines)))
    fault = "aclnnCeil:wrong-right-after-another"
    done = cts("replay", file, "--target", "reference", "--plant", fault, "--repeat", 2, "--out", out)
    told = [line.split(": ")[1].split()[0] for line in done.stdout.splitlines()[:4]]
    assert told == ["passed", "passed", "deviated", "passed"]
    assert info_in(out)["repeat"] == 2 and "--repeat=2" in info_in(out)["replay_options"]


@pytest.mark.parametrize(
    ("manner", "fault"),
    [("two-streams", "streams-share-scratch"), ("one-executor", "executor-keeps-input-addresses")],
)
def test_a_large_sliced_call_takes_a_manner_and_the_switch(manner, fault):
    tensor = Tensor((2200, 2051), "FLOAT")
    call = Call("aclnnCeil", {"self": tensor, "out": tensor})
    case = Case(
        Group("aclnnCeil", "written", "calls"), "x", (call,), VALID, manner=manner, deterministic=True
    )
    for planted, outcome in (([], "passed"), ([f"aclnnCeil:{fault}"], "deviated")):
        session = Session(Options(["Ceil"], "reference", plant=planted, repeat=2))
        try:
            assert all(session.runner("aclnnCeil").preparer.prepare(case).slicings)
            assert [record["outcome"] for record in session.run_cases("aclnnCeil", [case])] == [outcome]
        finally:
            session.close()


def test_an_absent_tensor_that_would_change_in_place_keeps_its_index_among_the_inputs():
    params, tensor = (("ref", "tensor", True), ("x", "tensor", False)), Tensor((1,), "FLOAT")
    job = Job("op", params, 0, [Step({"ref": None, "x": tensor}, {"x": []}, 0)], in_place=("ref",))
    assert list(numbered_tensors(job)) == [(1, "x", 0, True)]
