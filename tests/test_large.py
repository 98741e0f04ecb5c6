"""Large calls: what the standard tier reaches, and that no element of one goes unjudged."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from made_runs import command

from aclnn_cts.acl.folding import folded
from aclnn_cts.acl.messages import StepResult
from aclnn_cts.cases.case import TIERS, Case, Group
from aclnn_cts.cases.ordinary import fitted
from aclnn_cts.cases.patterns import Canvas
from aclnn_cts.checks.generator import Generator
from aclnn_cts.checks.review import Review
from aclnn_cts.compare.answer_key import AnswerKey
from aclnn_cts.compare.oracle import Oracle
from aclnn_cts.compare.piecewise import pieces
from aclnn_cts.compare.policies import Policy
from aclnn_cts.run.options import Options
from aclnn_cts.run.session import Session
from aclnn_cts.run.trial import Preparer
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.tensor.descriptors import Tensor
from aclnn_cts.tensor.periodic import Period, Periodic, along

CATALOG = Catalog()
POLICY = Policy("standard", saturating=False)


def contract_of(op, product="a2"):
    return Contract(CATALOG.source(op), product)


def cases_of(op, check, dtype, product="a2", seed=0):
    generator = Generator(contract_of(op, product), TIERS["standard"], seed)
    return generator.cases(Group(generator.op, check, dtype))


def half(*shape):
    return Tensor(shape, "FLOAT16")


def case_of(op, **args):
    return Case(
        Group(f"aclnn{op}", "large", "FLOAT16"), "one", (Call(f"aclnn{op}", args),), VALID, "landmarks"
    )


def window_of(args):
    return math.prod(-(-n // count) for n, count in zip(args["self"].shape[-3:], args["outputSize"]))


def plane_bytes(tensor):
    return 2 * math.prod(tensor.shape[2:]) if tensor.format == "NCHW" and tensor.shape[1] > 1 else 0


REACHED = [
    ("Mm", "large", lambda a: min(*a["self"].shape, *a["mat2"].shape) >= 4096),
    ("Softmax", "large", lambda a: (n := a["self"].shape[a["dim"]]) > 131072 and a["self"].numel > 64 * n),
    ("Softmax", "large", lambda a: (n := a["self"].shape[a["dim"]]) > 2048 and a["self"].numel > 16384 * n),
    ("AdaptiveAvgPool3d", "large", lambda a: window_of(a) > 31000 and a["out"].numel > 64),
    ("Topk", "large", lambda a: a["self"].shape[a["dim"]] > 10**7 and not a["largest"]),
    ("Topk", "large", lambda a: a["k"] > 100000),
    ("ApplyRotaryPosEmb", "large", lambda a: a["cos"].rank == 4 and min(a["cos"].shape[:2]) > 300),
    ("MoeInitRoutingV2", "large", lambda a: a["expertIdx"].rank == 2 and min(a["expertIdx"].shape) > 300),
    ("DynamicBlockQuant", "shape", lambda a: a["x"].numel == 1),
    ("PromptFlashAttentionV3", "shape", lambda a: a["query"].numel == 1),
    ("ApplyRotaryPosEmb", "large", lambda a: 2048 in a["cos"].shape),
    ("ForeachNorm", "large", lambda a: len(a["x"]) > 300),
    ("SignBitsPack", "large", lambda a: a["self"].numel == 11008),
    ("UpsampleNearest1d", "large", lambda a: a["self"].numel < 10 and a["out"].numel > 10**7),
    (
        "Triu",
        "attributes",
        lambda a: 2 < a["self"].shape[-1] - a["diagonal"] < 64 < 2000 <= a["diagonal"] + 64,
    ),
    ("Sort", "huge", lambda a: 2**30 < a["self"].shape[a["dim"]] < 2**31),
    ("MaxUnpool2d", "huge", lambda a: a["self"].numel < 100 and a["out"].numel > 2**31),
    ("UpsampleNearest2dV2", "huge", lambda a: a["self"].format == "NHWC" and a["out"].numel > 2**32),
    ("UpsampleNearest2dV2", "huge", lambda a: plane_bytes(a["self"]) > 2**32 and a["scalesH"] > 0),
]


@pytest.mark.parametrize(("op", "check", "condition"), REACHED, ids=[one[0] for one in REACHED])
def test_a_kind_of_size_is_reached_at_every_seed(op, check, condition):
    for seed in range(3):
        assert any(condition(case.call.args) for case in cases_of(op, check, "FLOAT16", seed=seed)), seed


def test_the_8_bit_float_that_models_use_gets_the_large_products():
    cases = cases_of("TransposeQuantBatchMatMul", "large", "FLOAT8_E4M3FN", "950")
    assert any(min(case.call.args["out"].shape[::2]) > 300 for case in cases)


def test_extreme_data_meets_an_attribute_and_a_pair_of_dtypes():
    for seed in range(3):
        cases = [
            case for case in cases_of("Addmm", "values", "FLOAT16", "950", seed) if case.data == "large:self"
        ]
        calls = [case.call.args for case in cases]
        assert any(
            (a["self"].dtype, a["out"].dtype) == ("FLOAT16", "FLOAT") and a["beta"].value > 1.1 for a in calls
        )


def test_the_smoke_tier_has_no_large_case():
    assert json.loads(command("ledger", "Mm", "--tier", "smoke", "--json").text)["large"] == []


def test_the_ledger_says_how_each_large_case_is_judged():
    ledger = json.loads(command("ledger", "Dot", "--json").text)
    largest = ledger["large"][0]
    assert largest["elements"] == ledger["elements"] > 60_000_000 and largest["judged"] == "piecewise"
    assert ledger["judged"]["whole"] > ledger["judged"]["piecewise"] > 0


@pytest.fixture(scope="module")
def product():
    """A right result of a sliced product, and what the suite makes of any."""
    case = case_of("Mm", self=half(2200, 8), mat2=half(8, 2100), out=half(2200, 2100), cubeMathType=0)
    preparer = Preparer(contract_of("Mm"), Options(), POLICY)
    trial = preparer.prepare(case)
    (slicing,), (inputs,) = trial.slicings, trial.inputs
    left, right = (Periodic(inputs[name][0], slicing.periods((name, 0))).whole() for name in ("self", "mat2"))

    def review(out):
        blocks, rest = folded(
            slicing, {("out", 0): (half(*out.shape), lambda axis, part: out[along(axis, part)])}
        )
        result = StepResult(0, outputs={"out": [blocks["out", 0].tobytes()]}, folded=rest)
        return Review(case, preparer.keys(trial), [result], POLICY)

    return (left.astype(np.float32) @ right.astype(np.float32)).astype(np.float16), review


@pytest.mark.parametrize("place", [(0, 0), (1234, 567), (2199, 3), (700, 2099), (2199, 2099)])
def test_one_wrong_element_is_found_wherever_it_is(product, place):
    right, review = product
    out = right.copy()
    out[place] += 50
    found = review(out)
    assert found.mistake().wrong_element["index"] == list(place)
    assert (found.measures()["wrong_elements"], found.measures()["output_elements"]) == (1, out.size)


def test_slices_may_round_in_their_own_ways(product):
    right, review = product
    out = right.copy()
    out.view(np.uint16)[np.random.default_rng(0).random(out.shape) < 0.001] ^= 1
    found = review(out)
    assert not found.is_wrong and not found.unchecked_because()
    assert found.measures()["judged_elements"] > 0.99 * out.size


def test_wrong_elements_are_counted_over_all_slices(product):
    right, review = product
    assert review(np.full_like(right, 1000)).measures()["wrong_elements"] == right.size


def test_slices_that_find_no_room_leave_the_case_unchecked(product, monkeypatch):
    monkeypatch.setattr("aclnn_cts.acl.folding._ALWAYS_KEPT", 0)
    right, review = product
    out = right.copy()
    out.view(np.uint16)[np.random.default_rng(0).random(out.shape) < 0.01] ^= 1
    assert "no room to be judged" in review(out).unchecked_because()


LONG = 4_300_043
LONG_CALLS = [
    case_of("Exp", self=half(3, 1_500_007), out=half(3, 1_500_007)),
    case_of("Cumsum", self=half(601, 7213), dim=0, dtype="FLOAT16", out=half(601, 7213)),
    case_of("Flip", self=half(LONG), dims=(0,), out=half(LONG)),
]


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        (None, None),
        ("last-core-idle", "wrong-result"),
        ("index-wraps-at-65536", "wrong-result"),
        ("tail-overrun", "stray-write"),
    ],
)
def test_streamed_calls_on_the_reference(fault, kind):
    ops = [case.group.op for case in LONG_CALLS]
    session = Session(Options(ops, "reference", plant=[f"{op}:{fault}" for op in ops if fault]))
    try:
        records = [record for case in LONG_CALLS for record in session.run_cases(case.group.op, [case])]
    finally:
        session.close()
    assert [(one["outcome"], one.get("kind")) for one in records] == [
        ("deviated" if kind else "passed", kind)
    ] * 3


def test_a_write_into_a_far_gap_of_a_streamed_view_shows():
    spread = replace(half(3, 5), strides=(3_000_000, 1))
    case = case_of("Exp", self=half(3, 5), out=spread)
    for plant, outcome in (([], "passed"), (["aclnnExp:output-strides-ignored"], "deviated")):
        session = Session(Options(["Exp"], "reference", plant=plant))
        try:
            (record,) = session.run_cases("aclnnExp", [case])
        finally:
            session.close()
        assert record["outcome"] == outcome
    assert record["actual"] == "a write to a gap in the view of out, at byte 10 of its storage"


def judged_in_windows(op, args, line, results):
    """The windows that are wrong, of a call on one repeating line."""
    found = pieces(contract_of(op), Call(f"aclnn{op}", args), {("self", 0): line}, elements=16)
    return [
        (output.name, corner)
        for output, corner, part in found
        if output.expected.judge(results[output.name].reshape(-1)[part], output.tensor, POLICY).wrong
        is not None
    ]


LINE = Periodic(np.array([3, 1, 2, 1, 5, 3, 2, 9, 1, 0], np.float32), {0: Period(59, 7)})


@pytest.mark.parametrize("descending", [False, True])
def test_a_long_sort_is_judged_by_its_distinct_elements(descending):
    whole, tensor = torch.from_numpy(LINE.whole()), Tensor((59,), "FLOAT")
    args = {
        "self": tensor,
        "dim": 0,
        "descending": descending,
        "valuesOut": tensor,
        "indicesOut": Tensor((59,), "INT64"),
    }
    values, stable = (one.numpy() for one in whole.sort(descending=descending, stable=True))
    unstable = (58 - whole.flip(0).argsort(descending=descending, stable=True)).numpy()
    twice = stable.copy()
    assert values[15] == values[16]
    twice[16] = twice[15]  # in the next window

    def wrong(indices, is_stable):
        return judged_in_windows(
            "Sort", args | {"stable": is_stable}, LINE, {"valuesOut": values, "indicesOut": indices}
        )

    assert wrong(stable, True) == wrong(unstable, False) == []
    assert wrong(unstable, True) and wrong(twice, False) == [("indicesOut", (16,))]


def test_long_reductions_count_every_repeat():
    reduced = {
        "self": Tensor((59,), "FLOAT"),
        "keepDims": False,
        "dims": (0,),
        "dtype": "FLOAT",
        "out": Tensor((), "FLOAT"),
    }
    for total, is_right in ((8 * 17 + 10, True), (8 * 17 + 9, False)):
        assert (
            judged_in_windows("ReduceSum", reduced, LINE, {"out": np.array(total, np.float32)}) == []
        ) == is_right
    position = {"self": Tensor((59,), "FLOAT"), "dim": 0, "keepdim": False, "out": Tensor((), "INT64")}
    for place, is_right in ((56, True), (7, False)):
        assert (judged_in_windows("ArgMax", position, LINE, {"out": np.array(place)}) == []) == is_right


@pytest.mark.parametrize("text", ["independent: elementwise", "piecewise: long_moves.flip(self, [0])"])
def test_lint_refuses_parts_that_disagree_with_the_whole(tmp_path, text):
    (tmp_path / "ours.yaml").write_text(f"format: 1\nop: aclnnOurs\nextends: aclnnFlip\n{text}\n")
    done = command("lint", "Ours", "--specs", tmp_path)
    assert done.status and "ours.yaml:4" in done.text and "for a part of aclnnOurs(" in done.text


@pytest.mark.parametrize(
    ("op", "mode", "size", "new_size"),
    [("UpsampleNearestExact1d", "nearest-exact", 4, 90486), ("UpsampleNearest1d", "nearest", 3, 16877269)],
)
def test_pytorchs_rounding_of_a_far_position_is_a_reading(op, mode, size, new_size):
    contract, x = contract_of(op), torch.arange(float(size)).view(1, 1, -1)
    args = {"self": Tensor((1, 1, size), "FLOAT", "NCL"), "outputSize": (new_size,), "scales": 0.0}
    args["out"] = Tensor((1, 1, new_size), "FLOAT", "NCL")
    call = Call(contract.op, {name: args[name] for name in contract.params})
    key = AnswerKey(contract, Oracle(contract), call, {"self": [x.numpy()]})
    got = torch.nn.functional.interpolate(x, new_size, mode=mode).numpy().reshape(-1)
    assert key.judge(0, got, POLICY).wrong is None
    assert key.judge(0, np.r_[got[:1000], got[:-1000]], POLICY).wrong is not None


def test_explain_reads_an_index_out_of_range(tmp_path):
    def explained(indices):
        tensors = {"weight": ([16, 8], "FLOAT16"), "indices": ([2], "INT64"), "out": ([2, 8], "FLOAT16")}
        args = {name: {"shape": shape, "dtype": dtype} for name, (shape, dtype) in tensors.items()}
        args["indices"]["data"] = indices
        (tmp_path / "calls.jsonl").write_text(json.dumps({"op": "aclnnEmbedding", "args": args}))
        return command("explain", tmp_path / "calls.jsonl", "--product", "a2").text

    assert "valid on a2" in explained([3, 15])
    assert "open on a2" in (text := explained([3, -1])) and "-1 is not in [0, 15]" in text


@pytest.mark.parametrize("count", ["summed", "averaged", "multiplied", "divided", "weighed"])
def test_a_tensor_without_axes_can_be_broadcast_into_a_long_reduction(count):
    drawn = fitted(Canvas(np.random.default_rng(0), (), "FLOAT16", ()), {count: 1 << 20, "ceiling": 65504.0})
    assert np.shape(drawn) == () and np.isfinite(drawn)
