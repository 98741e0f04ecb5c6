"""Every spec gets the quick lint. Samples get the whole, and run on the reference. `make specs` does all."""

import json

import numpy as np
import pytest
from runs import FIRST_FIVE, summary_in

from aclnn_cts.cli.main import main
from aclnn_cts.compare.answer_key import AnswerKey
from aclnn_cts.compare.oracle import Oracle
from aclnn_cts.compare.policies import Policy
from aclnn_cts.reference.faults import FaultClass
from aclnn_cts.reference.variations import PROFILES
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.products import products
from aclnn_cts.spec.releases import newest
from aclnn_cts.tensor.descriptors import Scalar, Tensor

CATALOG = Catalog()
OPS = CATALOG.names()
OTHERS = ["Add", "Cat", "Gather", "Mm", "RmsNorm", "Softmax", "SwiGlu", "RotaryPositionEmbedding"]
# Named, since the dearest operators take fifty times as long as others, and a sample may fall on them.
UNDER_A_PROFILE = [
    ("Abs", "FusedLinearOnlineMaxSum", "IncreFlashAttentionV2"),
    ("Acos", "DequantSwigluQuant", "GroupQuant"),
    ("Acosh", "DenseLightningIndexerSoftmaxLseV2", "LightningIndexer"),
]
PARTS = 12  # so that two workers share the time evenly


def sample_of(ops, count, turn=0):
    """As many, however the catalogue grows."""
    return ops[turn :: len(ops) // count][:count]


@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.parametrize(
    ("ops", "options"), [(OPS, ["--quick"]), (sample_of(OPS, 2 * PARTS), [])], ids=["quick", "whole"]
)
def test_lint_is_clean(ops, options, part, capsys):
    words = ["lint", *ops[part::PARTS], *options, "--product=a2", f"--release={newest()}"]
    assert main(words) == 0, capsys.readouterr().out


def test_lint_of_a_sample_is_clean_on_every_product_and_release(capsys):
    assert main(["lint", "Abs", "BatchNorm", "CoalesceSparse"]) == 0, capsys.readouterr().out


def assert_conformant(cts, out, *args):
    done = cts("run", *args, "--target", "reference", "--tier", "smoke", "--accuracy", "strict", "--out", out)
    assert done.returncode == 0, done.stdout
    assert summary_in(out)["totals"]["passed"] > 100


@pytest.mark.parametrize(("ops", "profile"), list(zip(UNDER_A_PROFILE, PROFILES, strict=True)))
def test_a_sample_is_conformant_under_each_legal_profile(cts, tmp_path, ops, profile):
    assert_conformant(cts, tmp_path, *ops, "--plant", profile)


@pytest.mark.parametrize(("turn", "product"), list(enumerate(sorted(products().keys() - {"a2"}))))
def test_a_sample_is_conformant_on_each_other_product(cts, tmp_path, turn, product):
    supported = [op for op in OPS if product in CATALOG.spec(op).products]
    assert_conformant(cts, tmp_path, *sample_of(supported, 2, turn), "--product", product)


def scores_of(done):
    """Of the faults that are not inert."""
    return [score for score in map(json.loads, done.stdout.splitlines()) if not score["inert"]]


def test_a_sample_of_faults_in_the_first_five_is_caught(cts):
    scores = scores_of(cts("selftest", *FIRST_FIVE, "--sample", "36", "--json"))
    assert [score for score in scores if not score["caught_by"]] == []
    assert {score["fault_class"] for score in scores} == {one.value for one in FaultClass}


def test_a_sample_of_faults_in_the_others_is_caught(cts):
    scores = scores_of(cts("selftest", *OTHERS, "--sample", "12", "--json"))
    assert len(scores) == 12
    assert [score for score in scores if not score["caught_by"]] == []


def test_a_fault_within_the_vendors_tolerance_survives_only_that_policy(cts):
    words = [
        "selftest",
        "Exp",
        "--tier",
        "smoke",
        "--fault",
        "double-through-float",
        "--fault",
        "refuse-BF16",
    ]
    done = cts(*words, "--accuracy", "vendor")
    assert done.returncode == 1
    assert "SURVIVED: aclnnExp:double-through-float" in done.stdout and "caught 1 of 2" in done.stdout
    assert "caught 2 of 2" in cts(*words).stdout


def test_products_that_overflow_a_double_demand_no_nan():
    contract, one, two = (
        Contract(CATALOG.source("IndexAdd"), "a2"),
        Tensor((1,), "DOUBLE"),
        Tensor((2,), "DOUBLE"),
    )
    args = {"self": one, "dim": 0, "index": Tensor((2,), "INT32"), "source": two}
    call = Call(contract.op, args | {"alpha": Scalar(2.5, "DOUBLE"), "out": one})
    inputs = {"self": [np.zeros(1)], "index": [np.zeros(2, np.int32)], "source": [np.array([1e308, -1e308])]}
    key = AnswerKey(contract, Oracle(contract), call, inputs)
    for got in (0.0, np.inf):  # by summing first, and by fusing each product with its addition
        assert key.judge(0, np.array([got]), Policy("strict", saturating=False)).wrong is None


def test_a_complex_power_may_round_a_subnormal_modulus():
    contract, one = Contract(CATALOG.source("PowTensorTensor"), "a2"), Tensor((1,), "COMPLEX64")
    step = 2.0**-149
    base, exponent = np.array([[(2.49 * step) ** 0.5 * np.exp(1j * np.pi / 8)], [2]], np.complex64)
    call = Call(contract.op, dict.fromkeys(contract.params, one))
    key = AnswerKey(contract, Oracle(contract), call, dict(zip(contract.params, ([base], [exponent]))))
    # The modulus of 2.49 steps becomes 2, and then each part 1, where 1.76 is right.
    got = np.array([(1 + 1j) * step], np.complex64)
    assert key.judge(0, got, Policy("strict", saturating=False)).wrong is None
