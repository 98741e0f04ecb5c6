"""ATen calls become aclnn calls, and OpInfo's samples become cases."""

import json
import os
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
import torch
from runs import records_in

from aclnn_cts.cases.case import TIERS, Case, Group
from aclnn_cts.cases.ledger import Undrawn
from aclnn_cts.checks.answer import Answer
from aclnn_cts.checks.generator import Generator
from aclnn_cts.checks.registry import find_check
from aclnn_cts.checks.review import Review
from aclnn_cts.compare.policies import Policy
from aclnn_cts.paths import DATA_ROOT
from aclnn_cts.sources.admission import why_not_allowed
from aclnn_cts.sources.binding import UnmappedError
from aclnn_cts.sources.inversion import Inverter
from aclnn_cts.sources.opinfo_cases import case_of
from aclnn_cts.sources.recording import Recorder, name_of
from aclnn_cts.sources.sampler import Sampler
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.tensor.descriptors import Scalar, Tensor

F = torch.nn.functional
CATALOG = Catalog()
X = torch.arange(24.0).reshape(2, 3, 4)
IMAGE = X[None]


@cache
def contract(op, product="a2"):
    return Contract(CATALOG.source(f"aclnn{op}"), product)


def inverted(op, work, product="a2"):
    inverter = Inverter(contract(op, product))
    with Recorder(lambda operator: name_of(operator) in inverter.names) as recorder:
        work()
    (call,) = recorder.calls
    return inverter.invert(call)


def made(op, work, product="a2"):
    group = Group(f"aclnn{op}", "opinfo", "FLOAT")
    return case_of(contract(op, product), group, "ours", inverted(op, work, product))


def drawn(op, dtype, seed=0):
    return Generator(contract(op), TIERS["full"], seed).drawn(Group(f"aclnn{op}", "opinfo", dtype))


@pytest.mark.parametrize("device", ["cpu", "meta"])
def test_a_view_keeps_its_strides_offset_and_storage(device):
    view = X.to(device)[1, :, 1::2].T
    mapped = inverted("ReduceSum", lambda: view.sum(-1, keepdim=True))
    assert mapped.verdict is VALID
    assert mapped.call.args == {
        "self": Tensor((2, 3), "FLOAT", strides=(2, 4), offset=13, storage=(24,)),
        "dims": (-1,),
        "keepDims": True,
        "dtype": "FLOAT",
        "out": Tensor((2, 1), "FLOAT", storage=(2,)),
    }


@pytest.mark.parametrize(
    ("op", "work", "wanted"),
    [
        ("Adds", lambda: X.add(2.5, alpha=3), {"other": Scalar(2.5, "DOUBLE"), "alpha": Scalar(3, "INT64")}),
        ("DivMod", lambda: X.div(X + 1, rounding_mode="floor"), {"mode": 2}),
        ("DivMod", lambda: X[:0].div(X[:0], rounding_mode="trunc"), {"mode": 1}),
        ("GeluV2", lambda: F.gelu(X, approximate="tanh"), {"approximate": 1}),
        ("Aminmax", lambda: X.aminmax(dim=1), {"dim": (1,)}),
        ("ReduceSum", X.sum, {"dims": (0, 1, 2), "keepDims": False}),
        ("Std", lambda: X.std(1), {"correction": 1}),
        ("AvgPool2d", lambda: F.avg_pool2d(IMAGE, 2), {"divisorOverride": 0, "cubeMathType": 0}),
        ("AvgPool2d", lambda: F.avg_pool2d(IMAGE, 2, divisor_override=3), {"divisorOverride": 3}),
        ("UpsampleLinear1d", lambda: F.interpolate(X, 7, mode="linear"), {"outputSize": (7,), "scale": -1}),
    ],
)
def test_attributes_are_read_backwards(op, work, wanted):
    mapped = inverted(op, work)
    assert mapped.verdict is VALID
    assert {name: mapped.call.args[name] for name in wanted} == wanted


def test_formats_and_outputs_follow_the_page():
    args = inverted("AdaptiveMaxPool3d", lambda: F.adaptive_max_pool3d(IMAGE[None], (1, 2, 2))).call.args
    assert args["indicesOut"] == Tensor((1, 1, 1, 2, 2), "INT32", "NCDHW", storage=(4,))
    args = inverted("BatchNorm", lambda: F.batch_norm(X, torch.zeros(3), torch.ones(3))).call.args
    assert (args["input"].format, args["weight"], args["saveInvstd"].shape) == ("NCL", None, (3,))


@pytest.mark.parametrize(
    ("op", "work", "why"),
    [
        ("Add", lambda: X + 1, "other is of the type tensor, and ATen has a number"),
        ("Round", lambda: X.round(decimals=1), "is not given `decimals`"),
        ("ArgMax", X.argmax, "no call gives argmax this `dim`"),
        ("NanToNum", (X / 0).nan_to_num, "`posinf`"),
        ("NanToNum", X.to("meta").nan_to_num, "`posinf`"),
        ("Std", lambda: X.std(0, correction=2), "only when self.numel > correction"),
    ],
)
@pytest.mark.filterwarnings("ignore:std")
def test_a_call_that_means_something_else_is_named(op, work, why):
    with pytest.raises(UnmappedError, match=why):
        inverted(op, work)


def test_an_in_place_call_has_the_elements_from_before():
    half = X[0, 0].bfloat16()
    case = made("InplaceMul", lambda: half.mul_(half))
    assert half.tolist() == [0, 1, 4, 9]
    assert case.given["selfRef"][0].astype(np.float32).tolist() == [0, 1, 2, 3]


def test_the_id_follows_the_elements():
    first, again, other = (made("Abs", one.abs).id for one in (X, X.clone(), X + 1))
    assert first == again != other


def test_what_is_not_safe_to_judge_is_no_case():
    infinite, twos = X / 0, torch.full((3,), 2)
    assert isinstance(made("Abs", infinite.abs), Case)
    assert made("Abs", infinite.abs, "310p").why == "it holds NaN or an infinity, which this product lacks"
    assert made("PowTensorTensor", lambda: twos ** (twos * 30)).why == (
        "exponent holds a number that is not between 0 and 40"
    )
    assert made("MaxPool2dWithIndices", lambda: F.max_pool2d(IMAGE, 2, dilation=2)) == Undrawn(
        "ours", "the call is invalid: it breaks no-dilation"
    )
    case = made("IndexSelect", lambda: X.index_select(1, twos))
    assert why_not_allowed(contract("IndexSelect"), case.call, case.given) is None
    case.given["index"][0][1] = 3
    assert (
        why_not_allowed(contract("IndexSelect"), case.call, case.given)
        == "index holds an index out of range: 3 is not in [0, 2]"
    )


@pytest.mark.parametrize(
    ("saturating", "data", "judged"), [(True, X / 0, False), (True, X, True), (False, X / 0, True)]
)
def test_a_device_set_to_saturate_is_not_judged_on_infinities(saturating, data, judged):
    case = made("Abs", data.abs)
    answer = Answer(case, contract("Abs"), 0, [], Review(case, [], [], Policy("standard", saturating)))
    find_check("opinfo").test(answer)
    assert ("result" in answer.asserted) == judged


def test_only_the_full_tier_has_groups_and_listing_them_needs_no_torch():
    script = """
import json, sys
from aclnn_cts.cases.case import TIERS
from aclnn_cts.checks.generator import Generator
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
contract = Contract(Catalog().source("aclnnGelu"), "a2")
groups = {name: Generator(contract, tier, 0).groups() for name, tier in TIERS.items()}
keys = {name: [one.key for one in groups[name] if one.check == "opinfo"] for name in groups}
print(json.dumps([keys, "torch" in sys.modules]))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=DATA_ROOT, capture_output=True, check=True)
    keys = {"smoke": [], "standard": [], "full": ["FLOAT", "FLOAT16", "BF16"]}
    assert json.loads(done.stdout) == [keys, False]


def test_samples_depend_on_the_seed_alone_and_leave_this_process_as_it_was():
    first = drawn("Tril", "FLOAT")
    # A gradient has no OpInfo of its own, and `pad` stands for six operators.
    gradients = drawn("ReflectionPad2dBackward", "DOUBLE").cases
    assert {case.label.rsplit(",", 1)[0] for case in gradients} == {"nn.functional.pad.reflect,backward"}
    assert {len(case.call.args["padding"]) for case in gradients} == {4}
    ids = [case.id for case in first.cases]
    assert len(ids) >= 8 and not first.undrawn and all(case.verdict is VALID for case in first.cases)
    assert ids == [case.id for case in drawn("Tril", "FLOAT").cases]
    assert ids != [case.id for case in drawn("Tril", "FLOAT", seed=1).cases]
    assert "torch.testing._internal.common_utils" not in sys.modules


def test_each_gap_is_named():
    assert {one.why for one in drawn("OneHot", "INT64").undrawn} == {"ATen has no argument for onValue"}
    assert drawn("Cast", "HIFLOAT8") == ([], [Undrawn("all", "PyTorch has no HIFLOAT8")])


@pytest.mark.parametrize(
    ("module", "text", "why"),
    [
        ("expecttest", "raise ImportError('no')", "PyTorch's OpInfo does not load: ImportError: no"),
        ("torch", "import os; os._exit(7)", "the process that runs OpInfo ended with status 7"),
    ],
)
def test_an_opinfo_that_does_not_load_is_a_gap(tmp_path, monkeypatch, module, text, why):
    (tmp_path / f"{module}.py").write_text(text)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    sampler = Sampler()
    try:
        found = sampler.cases(contract("Abs"), Group("aclnnAbs", "opinfo", "FLOAT"), 0)
    finally:
        sampler.close()
    assert found == ([], [Undrawn("all", why)])


def test_a_sample_replays_by_its_id_and_shows_a_fault(cts, tmp_path):
    cases = [case for case in drawn("Maximum", "FLOAT").cases if case.call.elements > 1]
    has_nan = [bool(np.isnan(case.given["self"][0]).any()) for case in cases]
    ids = [cases[has_nan.index(one)].id for one in (False, True)]
    cts("replay", *ids, "--target", "reference", "--plant", "aclnnMaximum:nan-skipped", "--out", tmp_path)
    assert {one["id"]: one["outcome"] for one in records_in(tmp_path)} == dict(
        zip(ids, ("passed", "deviated"))
    )
