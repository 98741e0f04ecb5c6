"""The standard tier reaches the inputs on which real operators have failed."""

import ctypes
from functools import cache
from itertools import product

import numpy as np
import pytest
from runs import FIRST_FIVE

from aclnn_cts.cases.case import TIERS, Group
from aclnn_cts.cases.changes import Changer
from aclnn_cts.cases.data import data_source, make_inputs
from aclnn_cts.checks.generator import Generator, takes_of
from aclnn_cts.checks.takes import Changed
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.tensor.descriptors import Tensor
from aclnn_cts.tensor.dtypes import DTYPES
from aclnn_cts.tensor.formats import FORMATS


@cache
def generator(op, tier="standard", seed=0):
    return Generator(Contract(Catalog().source(op), "a2"), TIERS[tier], seed)


@cache
def cases(op):
    return [case for group in generator(op).groups() for case in generator(op).cases(group)]


def valid(op, dtype=None):
    chosen = [case for case in cases(op) if case.verdict.call == "valid"]
    return [case for case in chosen if dtype in (None, case.call.args["self"].dtype)]


def data_of(op, case):
    return make_inputs(generator(op).contract, case, 0, data_source(case, 0, 0), False)["self"][0].astype(
        np.float64
    )


@pytest.mark.parametrize("op", FIRST_FIVE)
def test_cases_are_many_and_named_once(op):
    assert len({case.id for case in cases(op)}) == len(cases(op))
    assert len({(str(case.call), case.data) for case in cases(op)}) >= 2000
    contract = generator(op).contract
    assert all(contract.judge(call) == case.verdict for case in cases(op) for call in case.calls)


@pytest.mark.parametrize("op", FIRST_FIVE)
def test_every_rule_is_broken_and_every_layout_is_met(op):
    contract, builder = generator(op).contract, generator(op).builder
    broken = {rule for case in cases(op) for rule in case.verdict.broken}
    assert broken >= {rule for rule in contract.rules if not rule.untestable}
    inputs = [case.call.args["self"] for case in valid(op)]
    assert {(t.dtype, t.rank) for t in inputs} == set(product(builder.dtypes["self"], builder.ranks))
    assert {(t.dtype, t.format) for t in inputs} == set(
        product(builder.dtypes["self"], builder.formats["self"])
    )
    assert any(t.offset for t in inputs) and any(0 in (t.strides or ()) for t in inputs)
    assert any(not case.call.args["out"].contiguous for case in valid(op))
    assert any(t.shape[-1] * DTYPES[t.dtype].size > 256 << 10 for t in inputs)


def test_even_the_smoke_tier_tries_every_forbidden_dtype():
    smoke = generator("Amax", "smoke")
    tried = {
        case.call.args["self"].dtype for case in smoke.cases(Group("aclnnAmax", "invalid", "self-dtype"))
    }
    assert tried == DTYPES.keys() - smoke.builder.dtypes["self"]


def test_the_seed_alone_chooses_the_calls():
    def calls(seed):
        fresh = Generator(generator("Amax").contract, TIERS["standard"], seed)
        return [case.call for case in fresh.cases(Group("aclnnAmax", "mixed", "FLOAT"))]

    assert calls(1) == calls(1) != calls(2)


def test_a_nan_among_numbers_is_reduced():
    found = [data_of("Amax", case) for case in valid("Amax", "FLOAT") if case.data == "nan"]
    assert any(np.isnan(data).any() and np.isfinite(data).any() for data in found)


@pytest.mark.parametrize(("dtype", "value", "window"), [("BF16", 1, 512), ("FLOAT16", 60000, 2)])
def test_averages_that_a_half_accumulator_gets_wrong(dtype, value, window):
    op = "AdaptiveAvgPool3d"
    assert any(
        case.call.args["self"].numel >= window * case.call.args["out"].numel > 0
        and (data_of(op, case) == value).all()
        for case in valid(op, dtype)
        if case.data in ("ones", "large")
    )


def test_a_plane_of_65536_is_padded_in_depth():
    calls = [case.call.args for case in valid("ReplicationPad3d")]
    assert any(args["self"].shape[-2:] == (256, 256) and any(args["padding"][4:]) for args in calls)


def test_a_long_row_is_shrunk():
    calls = [case.call.args for case in valid("UpsampleNearest2dV2", "FLOAT")]
    assert any(a["self"].shape[-1] >= 23040 and a["out"].shape[-1] <= 256 for a in calls)


@pytest.mark.parametrize("op", ["Amax", "MaxUnpool2d", "ReplicationPad3d"])
def test_an_integer_that_float32_cannot_hold(op):
    assert any(16777217 in data_of(op, case) for case in valid(op, "INT32") if case.data == "wide-integers")


@pytest.mark.parametrize("dtype", ["FLOAT16", "BF16"])
def test_the_full_tier_gives_a_unary_operator_every_half(dtype):
    full = generator("Sqrt", "full")
    case = next(case for case in full.cases(Group("aclnnSqrt", "data", dtype)) if case.data == "exhaustive")
    assert case.call.args["out"].dtype == dtype
    assert (
        len(
            set(
                make_inputs(full.contract, case, 0, data_source(case, 0, 0), False)["self"][0]
                .view(np.uint16)
                .flat
            )
        )
        == 65536
    )


def test_huge_cases_pass_2_to_the_31():
    spread = generator("Amax", "full").cases(Group("aclnnAmax", "spread", "2p31"))
    assert spread and all(max(tensor.extent for tensor in case.call.tensors()) > 2**31 for case in spread)
    huge = generator("Amax", "full").cases(Group("aclnnAmax", "huge", "FLOAT16"))
    assert any(case.call.elements > 2**32 for case in huge)


def invalid(op, rule):
    return [case.call.args for case in cases(op) if case.verdict.statuses and case.verdict.rule == rule]


@pytest.mark.parametrize("rule", ["self-dtype", "self-format", "self-rank-min", "self-rank-max"])
def test_checks_that_an_early_return_on_empty_input_would_skip(rule):
    assert any(args["self"].numel == 0 for args in invalid("UpsampleNearest2dV2", rule))


def test_a_wrong_shape_with_the_right_element_count():
    assert any(
        args["out"].numel == np.prod([*args["self"].shape[:-2], *args["outputSize"]])
        for args in invalid("MaxUnpool2d", "out-plane")
    )


def changed(op, product="a2", tier="smoke"):
    own = Generator(Contract(Catalog().source(op), product), TIERS[tier], 0)
    return [
        case for group in own.groups() if isinstance(takes_of(group), Changed) for case in own.cases(group)
    ]


@pytest.mark.parametrize("op", ["ReflectionPad1dBackward", "Cat", "BatchNorm"])
def test_even_the_smoke_tier_puts_each_wrong_format_and_dtype_on_every_tensor(op):
    calls = [case.call.tensors() for case in changed(op) if case.verdict.statuses]
    builder = generator(op).builder
    for aspect, wrong in (("format", FORMATS.keys() - builder.formats[builder.lead]), ("dtype", {"STRING"})):
        shared = [{getattr(tensor, aspect) for tensor in tensors} for tensors in calls if len(tensors) > 1]
        stated = f"{builder.lead}-{aspect}" in {rule.id for rule in builder.contract.rules if rule.status}
        assert not stated or all({name} in shared for name in wrong)
    assert any(len(tensors) > 1 and {t.dtype for t in tensors} == {"STRING"} for tensors in calls)


def test_every_tensor_gets_too_many_axes_at_once():
    assert any({tensor.rank for tensor in case.call.tensors()} == {9} for case in changed("Addcmul"))


@pytest.mark.parametrize(("tier", "count"), [("smoke", 1), ("standard", 3)])
@pytest.mark.parametrize("op", ["Matmul", "MaxDim", "Arange", "Cat", "RmsNorm"])
def test_each_dtype_of_another_product_is_tried_in_a_call_that_is_valid_there(op, tier, count):
    source = Catalog().source(op)
    there = [Contract(source, key) for key in source.spec.products]
    calls = [
        case.call
        for case in changed(op, "310p", tier)
        if all(rule.id.endswith("-dtype") for rule in case.verdict.broken)
        and any(contract.judge(case.call).call == "valid" for contract in there)
    ]
    for name, param in source.spec.params.items():
        for dtype in {d for key in source.spec.products for d in param.dtypes_on(key)} - {
            *param.dtypes_on("310p")
        }:
            assert sum(f"dtype='{dtype}'" in repr(call.args[name]) for call in calls) >= count, (name, dtype)


def test_a_convolution_loses_few_shape_plans():
    conv = generator("Convolution")
    groups = [group for group in conv.groups() if group.check == "shape"]
    # Of its eight sizes, only the batch may be 0. One more plan may outgrow the limit on elements.
    assert 7 * len(groups) <= sum(len(conv.drawn(group).undrawn) for group in groups) <= 7 * len(groups) + 1


def test_an_id_follows_from_the_case_alone(tmp_path):
    """A further dtype moves the plans about, and a baseline must outlive that."""
    (tmp_path / "amax.yaml").write_text(
        "format: 1\nop: aclnnAmax\nextends: aclnnAmax\nparams: {self: {dtypes: [UINT16, FLOAT, INT8]}}"
    )
    changed = Generator(Contract(Catalog([tmp_path]).source("Amax"), "a2"), TIERS["standard"], 0)
    then = {case.id: (case.calls, case.data) for case in cases("Amax")}
    now = {case.id: (case.calls, case.data) for group in changed.groups() for case in changed.cases(group)}
    assert len(then.keys() & now.keys()) > 200
    assert all(then[name] == now[name] for name in then.keys() & now.keys())
    assert not any("~" in name for name in then)


@pytest.mark.parametrize("start", [float(np.finfo(np.float32).max), 2.0**-149])
def test_a_changed_float_is_one_that_a_c_float_holds(start):
    contract = Contract(Catalog().source("NanToNum"), "a2")
    tensor = Tensor((2,), "FLOAT")
    call = Call(contract.op, {"self": tensor, "nan": 0.0, "posinf": start, "neginf": 0.0, "out": tensor})
    values = [change.value for change in Changer(contract, call).changes("posinf")]
    assert len(values) > 5
    np.testing.assert_array_equal(values, [ctypes.c_float(value).value for value in values])


def test_an_operator_with_only_packed_dtypes_has_huge_cases():
    contract = Contract(Catalog().source("DualLevelQuantMatmulWeightNz"), "950")
    generator = Generator(contract, TIERS["smoke"], seed=0)
    groups = [group for group in generator.groups(huge=True) if group.check in ("huge", "spread")]
    assert {group.check for group in groups} == {"huge", "spread"}
    assert all(case.verdict.call == "valid" for group in groups for case in generator.cases(group))


def test_a_changed_call_on_which_a_rule_is_too_costly_is_left_out(tmp_path):
    (tmp_path / "aclnnOurs.yaml").write_text(
        "format: 1\nop: aclnnOurs\nextends: aclnnTril\n"
        "rules: {near: 'len([one for one in range(abs(diagonal))]) < 3'}\ndraw: {diagonal: 1}"
    )
    generator = Generator(Contract(Catalog([tmp_path]).source("Ours"), "a2"), TIERS["smoke"], seed=0)
    diagonals = [case.call.args["diagonal"] for case in generator.cases(Group("aclnnOurs", "open", "near"))]
    assert diagonals and all(3 <= abs(one) <= 4096 for one in diagonals)
