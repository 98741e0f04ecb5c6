"""The reference's legal variations do something, and a fault is called inert only for a good reason."""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

from aclnn_cts.cases.case import TIERS
from aclnn_cts.checks.generator import Generator
from aclnn_cts.cli.main import main
from aclnn_cts.compare.policies import Policy
from aclnn_cts.reference.faults import Fault, FaultClass, faults_of, resolve_planted
from aclnn_cts.reference.kernels import Kernels, aten
from aclnn_cts.reference.orders import Order
from aclnn_cts.run import selftest
from aclnn_cts.run.options import Options
from aclnn_cts.run.trial import Preparer
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.tensor.descriptors import Tensor

ROOT = Path(__file__).parent.parent
EXAMPLE = str(ROOT / "docs" / "example")
CATALOG = Catalog()
KERNELS = Kernels(CATALOG)
IN_ORDER = "ReduceSum Std LayerNorm RmsNorm Softmax MseLoss Mm Convolution AvgPool2d AdaptiveAvgPool3d"


def launches(op):
    contract = Contract(CATALOG.source(op), "a2")
    generator = Generator(contract, TIERS["standard"], 0)
    preparer = Preparer(contract, Options(), Policy("strict", saturating=False))
    for group in generator.groups():
        for case in generator.cases(group) if group.check in ("data", "mixed", "shape") else ():
            if case.verdict is VALID and case.call.elements < 5000:
                for inputs in preparer.prepare(case).inputs[:1]:
                    yield case.call, {name: [one.tobytes() for one in each] for name, each in inputs.items()}


@pytest.mark.parametrize(
    ("variation", "op"),
    [
        *(("sequential-sums", op) for op in IN_ORDER.split()),
        ("pairwise-sums", "Cumsum"),
        ("reciprocal-multiply", "Mean"),
        ("nearest-by-scale", "UpsampleNearest1dV2"),
        *(("other-winner", op) for op in ("MaxDim", "MinDim", "Topk", "MaxUnpool2d", "Scatter")),
        *(("saturating-integers", op) for op in ("Add", "Dot")),
        *((habit, "Exp") for habit in ("flush-subnormals", "four-ulps-off", "saturation")),
    ],
)
def test_a_legal_variation_changes_some_result(variation, op):
    # Beside the same kernel, so that the variation alone makes the difference.
    usual = frozenset(["pairwise-sums"] if variation in ("sequential-sums", "reciprocal-multiply") else [])
    for call, inputs in launches(op):
        plain, varied = (
            KERNELS.compute(Order(call, "a2", True, inputs, switches))
            for switches in (usual, usual | {variation})
        )
        assert len(plain) == len(varied) > 0 or not call.elements, call
        if sorted(plain) != sorted(varied):
            return
    pytest.fail("every result is the same")


@pytest.mark.parametrize(("switches", "source"), [([], 12), (["nearest-exact"], 13)])
def test_nearest_resizing_steps_in_float32_or_exactly(switches, source):
    """Position 11 of 22 lies on the edge of element 13 of 26, and in float32 just before it."""
    x, out = (Tensor((1, 1, width), "FLOAT", "NCL") for width in (26, 22))
    call = Call("aclnnUpsampleNearest1dV2", {"self": x, "outputSize": (22,), "scaleL": 0.0, "out": out})
    inputs = {"self": [np.arange(26, dtype=np.float32).tobytes()]}
    (result,) = KERNELS.compute(Order(call, "a2", True, inputs, frozenset(switches)))
    assert np.frombuffer(result.elements, np.float32)[11] == source


def test_faults_are_planted_without_torch():
    code = (
        "import sys\n"
        "from aclnn_cts.reference.device import Catalog, Device\n"
        "Device(Catalog(), 'a2', None, ['aclnnMean:sum-drops-tail'])\n"
        "sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_names_that_released_manuals_show_can_be_planted():
    faults = {
        "Amax": ["nan-as-zero", "refuse-INT8", "refuse-INT16"],
        **{op: ["half-through-bf16"] for op in ("Erf", "Sigmoid", "Tanh", "InplaceTanh")},
        "Sinh": ["double-through-float"],
        "Sin": ["int64-through-int32"],
        "LogSumExp": ["refuse-BOOL"],
        "MaxPool2dWithIndices": ["infinity-as-one"],
    }
    names = [f"aclnn{op}:{fault}" for op, own in faults.items() for fault in own]
    variations, planted = resolve_planted(CATALOG, [*names, "lenient", "frugal", "flushing"], "a2")
    assert [f"{op}:{fault.id}" for op, own in planted.items() for fault in own] == names
    assert {"other-winner", "saturation", "flush-subnormals"} <= variations


def test_integers_take_pytorchs_kernel_though_the_output_could_be_a_float():
    contract = Contract(CATALOG.source("BitwiseOrTensor"), "a2")
    call = Call(contract.op, dict.fromkeys(contract.params, Tensor((2,), "INT32")))
    inputs = {"self": [np.array([1, 4], np.int32)], "other": [np.array([2, 5], np.int32)]}
    assert aten.results(contract, call, inputs, frozenset())["out", 0].tolist() == [3, 5]


@pytest.mark.parametrize(("version", "is_taken"), [("2.4.1", False), ("2.5.0+cpu", True), ("2.10.0", True)])
def test_a_kernel_is_taken_since_the_pytorch_that_has_it_right(monkeypatch, version, is_taken):
    monkeypatch.setattr(torch, "__version__", type(torch.__version__)(version))
    contract = Contract(CATALOG.source("FloorDivide"), "a2")
    call = Call(contract.op, dict.fromkeys(contract.params, Tensor((1,), "FLOAT")))
    inputs = {"self": [np.float32([7])], "other": [np.float32([2])]}
    assert bool(aten.results(contract, call, inputs, frozenset())) == is_taken


def test_a_kernel_that_some_builds_have_inexact_runs_in_float64():
    contract = Contract(CATALOG.source("Erf"), "a2")
    call = Call(contract.op, dict.fromkeys(contract.params, Tensor((64,), "FLOAT")))
    values = aten.results(contract, call, {"self": [np.full(64, 2**-20, np.float32)]}, frozenset())["out", 0]
    assert values.tolist() == pytest.approx([2**-19 / np.pi**0.5] * 64, rel=1e-12, abs=0)


def test_a_0_d_integer_is_not_left_to_pytorchs_promotion():
    contract = Contract(CATALOG.source("BitwiseXorTensor"), "a2")
    args = {"self": Tensor((), "INT32"), "other": Tensor((1,), "INT8"), "out": Tensor((1,), "INT32")}
    inputs = {"self": [np.int32(256).tobytes()], "other": [np.int8(1).tobytes()]}
    (result,) = KERNELS.compute(Order(Call(contract.op, args), "a2", True, inputs, frozenset()))
    assert result.elements == np.int32(257).tobytes()


def test_a_fault_in_a_private_format_is_examined_in_that_format(monkeypatch):
    monkeypatch.setattr(selftest._Bench, "_first_catch", lambda bench, fault: None)
    share = selftest.Share("aclnnMatmulWeightNz", ["tiles-read-as-rows"], 1)
    (score,) = selftest.score_operator(Options(target="reference", tier="smoke"), share)
    assert score.survived == "it changed an output, which passed"


def test_doctor_runs_a_kernel_on_each_card_of_the_reference(cts):
    doctor = cts("doctor", "Amax", "--target", "reference", "--devices", "0,1")
    assert (doctor.returncode, doctor.stdout.count("runs a kernel")) == (0, 2)


def test_the_reference_names_no_operator():
    text = "".join(path.read_text() for path in (ROOT / "aclnn_cts" / "reference").rglob("*.py"))
    assert set(re.findall(r"aclnn[A-Z]\w+", text)) == {"aclnnCtsStandIn"}


def scores(capsys, *words, faults=()):
    status = main(["selftest", *words, "--json", *(f"--fault={fault}" for fault in faults)])
    return status, {one["fault"]: one for one in map(json.loads, capsys.readouterr().out.splitlines())}


def test_a_users_operator_runs_and_its_faults_are_caught(cts, tmp_path, capsys):
    done = cts(
        "run", "--specs", EXAMPLE, "ScaleShift", "--target=reference", "--tier=smoke", "--out", tmp_path
    )
    assert done.returncode == 0, done.stdout
    faults = (
        "shift-ignored",
        "skip-self-dtype",
        "tail-unwritten",
        "one-percent-high",
        "output-offset-ignored",
    )
    status, found = scores(capsys, "--specs", EXAMPLE, faults=faults)
    assert (status, {fault for fault, one in found.items() if one["caught_by"]}) == (0, set(faults))


def test_a_stale_scale_is_caught_though_the_shapes_hold_it_nearly_still(capsys):
    status, found = scores(
        capsys, "UpsampleNearestExact2d", "--seed=4117", faults=["cache-ignores-attributes"]
    )
    assert status == 0 and "/sequence/" in found["cache-ignores-attributes"]["caught_by"]


def test_the_spec_alone_makes_some_faults_inert(capsys):
    assert main(["selftest", "Max", "Ceil", "--list"]) == 0
    reasons = dict(re.findall(r"^aclnn(\S+) +\S+(?: \(inert: (.*)\))?$", capsys.readouterr().out, re.M))
    assert reasons["Max:refuse-empty"] == "the judge allows no empty tensor"
    assert reasons["Max:tail-unwritten"] == "each output has one element"
    assert reasons["Ceil:one-percent-high"] == "the oracle never rounds"
    assert reasons["Ceil:refuse-empty"] == reasons["Ceil:tail-unwritten"] == ""


def test_one_allowance_may_name_several_faults(capsys):
    faults = ["column-path", "copy-above-65535-bytes", "aligned-row-path"]
    assert main(["selftest", "RotaryPositionEmbedding", "--list", *(f"--fault={one}" for one in faults)]) == 0
    assert re.findall(r":(\S+) .*inert: D is even", capsys.readouterr().out) == faults[:2]


def test_the_order_of_elements_is_free_only_where_each_stands_alone(capsys):
    ops = ["InplaceSin", "InplaceRandom", "Sin", "InplaceAdd", "InplaceBernoulliTensor"]
    assert main(["selftest", *ops, "--list", "--json", "--fault=output-order-ignored"]) == 0
    listed = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert len(listed) == len(ops)
    assert {one["op"] for one in listed if one["inert"]} == {"aclnnInplaceSin", "aclnnInplaceRandom"}


def test_the_list_comes_as_json_too(capsys):
    assert main(["selftest", "Max", "--list", "--json", "--fault=refuse-empty"]) == 0
    assert json.loads(capsys.readouterr().out)["inert"] == "the judge allows no empty tensor"


@pytest.mark.parametrize(("product", "is_allowed"), [("a2", True), ("950", False)])
def test_a_fault_is_not_planted_where_the_page_allows_it(capsys, product, is_allowed):
    assert main(["selftest", "Sin", "--list", "--product", product, "--fault=int64-through-int32"]) == 0
    assert ("(inert: the page promises nothing" in capsys.readouterr().out) == is_allowed


@pytest.mark.parametrize(
    ("op", "fault"), [("VarMean", "correction-as-int32"), ("InplaceDiv", "int32-through-float")]
)
def test_an_integer_that_loses_bits_is_caught(capsys, op, fault):
    assert scores(capsys, op, "--seed=73019", faults=[fault])[1][fault]["caught_by"]


def test_a_fault_without_effect_is_reported_apart_and_leaves_the_sample_whole(capsys):
    faults = ("dim-swapped", "skip-self-null", "keepDim-ignored")
    assert main(["selftest", "Amax", "--tier=smoke", *(f"--fault={fault}" for fault in faults)]) == 0
    printed = capsys.readouterr().out
    assert re.search(r"Without effect: aclnnAmax:dim-swapped, since it acted in \d+ launches", printed)
    assert "Not planted: aclnnAmax:keepDim-ignored" in printed and "caught 1 of 1" in printed

    def score_all(shares):
        for op, ids, wanted in shares:
            yield [selftest.Score(op, one, "", inert="why" if op == "a" else None) for one in ids[:wanted]]

    own = faults_of(Contract(CATALOG.source("Amax"), "a2"))
    sampled = selftest.sample({"a": own[:4], "b": own}, 9, 0, score_all)
    assert sum(not score.inert for score in sampled) == 9


def test_only_a_fault_that_often_acted_and_changed_nothing_is_inert(monkeypatch):
    """As if the suite had caught none of them."""

    def negate(launch):
        if (tensor := launch.inputs[0]).dtype == "FLOAT":
            tensor.raw = -tensor.raw

    def double(launch):
        launch.inputs[0].raw = launch.inputs[0].raw + launch.inputs[0].raw

    def negate_once(launch):
        if not launch.remembered and launch.inputs[0].dtype == "FLOAT" and launch.inputs[0].numel:
            launch.remembered["done"] = True
            negate(launch)

    acts = {"often": negate, "once": negate_once, "never": lambda launch: None, "unseen": double}
    made = [Fault(name, FaultClass.PRECISION, "load", act) for name, act in acts.items()]
    monkeypatch.setattr(selftest, "faults_of", lambda contract: made)
    monkeypatch.setattr(selftest._Bench, "_first_catch", lambda bench, fault: None)
    options = Options(target="reference", tier="smoke")
    often, *others = selftest.score_operator(options, selftest.Share("aclnnAbs", list(acts), len(acts)))
    assert often.inert and often.without_effect >= 16
    assert [(one.inert, one.survived) for one in others] == [
        (None, "it acted too seldom to tell: 1 in all, to no effect"),
        (None, "it was never triggered"),
        (None, "it changed an output, which passed"),
    ]


def test_a_fault_of_reading_meets_the_operand_and_not_what_a_draw_overwrites():
    options = Options(target="reference")
    share = selftest.Share("aclnnInplaceBernoulliTensor", ["end-of-long-rows-unread"], 1)
    (score,) = selftest.score_operator(options, share)
    assert score.caught_by
