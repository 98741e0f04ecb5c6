"""Descriptors as a framework makes them: how they are judged, drawn, reported and got wrong."""

import json
import math
from functools import cache
from itertools import product

import pytest
from runs import records_in
from stored_runs import altered

from aclnn_cts.cases.case import TIERS
from aclnn_cts.cases.chooser import Chooser, seeded
from aclnn_cts.cases.framework import as_a_framework_passes, descriptors_of
from aclnn_cts.cases.layouts import PARENT_INPUT_LAYOUTS, in_a_parent
from aclnn_cts.cases.plan import Plan
from aclnn_cts.checks.generator import Generator
from aclnn_cts.cli.main import main
from aclnn_cts.reference.faults import descriptors as planted
from aclnn_cts.reference.faults.fault import Subject
from aclnn_cts.run.options import Options
from aclnn_cts.run.selftest import Share, list_operator, score_operator
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.spec.tags import TAGS
from aclnn_cts.tensor.descriptors import Tensor, is_sound_view

TAG = "framework-tag"
DOUBT = "tag-means-plain"
NAMES = ("self", "out")


@cache
def contract_of(op, product="a2"):
    return Contract(Catalog().source(op), product)


def tensor(tensor_format, *shape, dtype="FLOAT"):
    return Tensor(shape, dtype, tensor_format)


def amax(own, out, dim=1):
    return Call("aclnnAmax", {"self": own, "dim": (dim,), "keepDim": False, "out": out})


def judged(contract, call):
    verdict = contract.judge(call)
    assert (contract.judge(call, first_only=True) is VALID) == (verdict is VALID)
    return verdict.call, [rule.id for rule in verdict.broken], verdict.statuses, verdict.has_result


@pytest.mark.parametrize(
    ("own", "out", "verdict"),
    [
        (tensor("NCL", 2, 3, 4), tensor("ND", 2, 4), ("open", [TAG], [], True)),
        (tensor("NCHW", 2, 3, 4, 5), tensor("NCL", 2, 4, 5), ("open", [TAG], [], True)),
        (tensor("ND", 2, 3, 4, 5), tensor("NCL", 2, 4, 5), ("open", [TAG], [], True)),
        (tensor("NCHW", 2, 3, 4), tensor("ND", 2, 4), ("invalid", ["self-format"], [161002], False)),
        (tensor("NCL", 2, 3, 4), tensor("NCL", 2, 4), ("invalid", ["out-format", TAG], [161002], False)),
        (tensor("NCL", 2, 3, 4), tensor("ND", 2, 5), ("open", ["out-shape", TAG], [], False)),
        # A library that refuses the tag before it looks at `out` is right too.
        (tensor("NCL", 2, 3, 4), None, ("invalid", ["out-null", TAG], [161001, 161002], False)),
    ],
)
def test_a_tag_on_its_own_rank_demands_no_refusal(own, out, verdict):
    assert judged(contract_of("Amax"), amax(own, out)) == verdict
    assert contract_of("Amax").judge(amax(own, out)).must_survive == (verdict[1] == [TAG])


def test_a_tag_with_a_product_or_a_dtype_that_the_page_leaves_out():
    verdict = contract_of("Amax", "310b").judge(amax(tensor("NCL", 2, 3, 4), tensor("ND", 2, 4)))
    assert [rule.id for rule in verdict.broken] == ["product-supported", TAG] and verdict.valid_elsewhere
    call = amax(tensor("NCL", 2, 3, 4, dtype="BF16"), tensor("ND", 2, 4, dtype="BF16"))
    verdict = contract_of("Amax", "310p").judge(call)
    assert (verdict.call, verdict.rule, verdict.has_result) == ("invalid", "self-dtype", True)
    assert not verdict.must_survive


def users(tmp_path, formats, more=""):
    """Amax, with an output that has its input's format."""
    (tmp_path / "amax.yaml").write_text(
        "format: 1\nop: aclnnAmax\nextends: aclnnAmax\n"
        f"params: {{self: {{formats: {formats}}}, out: {{formats: {formats}, format: self.format}}}}\n"
        f"errors: {{161002: ['*-format', out-same-format{', mine' * bool(more)}]}}\n{more}"
    )
    return Contract(Catalog([tmp_path]).source("Amax"), "a2")


@pytest.mark.parametrize(
    ("formats", "own", "out", "verdict"),
    [
        ("[ND]", "NCHW", "NCL", ("open", [TAG], [], True)),
        ("[ND, NCHW]", "NCHW", "NCL", ("open", [TAG], [], True)),
        ("[ND, NCL, NCHW]", "NCHW", "NCL", ("open", [TAG], [], True)),
        ("[ND, NCL, NCHW]", "NCHW", "ND", ("invalid", ["out-same-format"], [161002], False)),
        ("[ND, NHWC]", "NCHW", "NCL", ("open", [DOUBT, TAG], [], False)),
        ("[NHWC]", "NCHW", "NCL", ("open", [DOUBT, TAG], [], False)),
        ("[ND, NHWC]", "NHWC", "NCL", ("invalid", ["out-same-format", DOUBT, TAG], [161002], False)),
    ],
)
def test_tags_beside_the_formats_that_a_page_lists(tmp_path, formats, own, out, verdict):
    assert judged(users(tmp_path, formats), amax(tensor(own, 2, 3, 4, 5), tensor(out, 2, 4, 5))) == verdict


def test_written_rules_and_oracles_read_a_tag_as_nd(tmp_path):
    contract = users(tmp_path, "[ND]", "rules: {mine: {holds: 'self.format == ND and self.shape[0] < 3'}}")
    call = amax(tensor("NCL", 2, 3, 4), tensor("ND", 2, 4))
    assert judged(contract, call) == ("open", [TAG], [], True)
    assert contract.scope(call.args)["self"] == tensor("ND", 2, 3, 4)
    assert call.args["self"].format == "NCL"
    too_many = amax(tensor("NCL", 3, 3, 4), tensor("ND", 3, 4))
    assert judged(contract, too_many) == ("invalid", ["mine", TAG], [161002], False)


def test_what_a_framework_passes():
    contract, call = contract_of("Amax"), amax(tensor("ND", 2, 3, 4, 5), tensor("ND", 2, 4, 5))
    flat = as_a_framework_passes(contract, call, tagged=False)
    assert [(one.format, one.storage) for one in flat.tensors()] == [("ND", (120,)), ("ND", (40,))]
    assert contract.judge(flat) is VALID
    tagged = as_a_framework_passes(contract, call, tagged=True)
    assert [(one.format, one.storage) for one in tagged.tensors()] == [("NCHW", (120,)), ("NCL", (40,))]
    assert list(map(descriptors_of, (call, flat, tagged))) == [["plain"], ["flat"], ["flat", "tagged"]]


@cache
def cases(op, check, tier="standard", product="a2"):
    generator = Generator(contract_of(op, product), TIERS[tier], 0)
    return [case for group in generator.groups() if group.check == check for case in generator.cases(group)]


def test_a_private_format_keeps_its_storage():
    contract = contract_of("MatmulWeightNz")
    calls = [contract.as_passed(case.call) for case in cases("MatmulWeightNz", "descriptors")]
    assert {(len(c.args["self"].storage), len(c.args["mat2"].storage)) for c in calls} == {(1, 4)}


@pytest.mark.parametrize(
    ("layout", "shape", "dtype"),
    list(product(PARENT_INPUT_LAYOUTS, [(2, 3), (4, 1, 5), (3, 5, 2, 7), (300, 301)], ["FLOAT", "INT4"])),
)
def test_a_view_lies_in_a_much_larger_parent(layout, shape, dtype):
    for seed in range(20):
        view = in_a_parent(Tensor(shape, dtype), layout, Chooser(seeded(seed), Plan(dtype), 0, str))
        assert is_sound_view(view, written=layout != "expanded")
        assert math.prod(view.storage) >= max(128, 3 * (view.extent - view.offset))
        assert view.contiguous == (layout in ("head", "rows")) or layout == "chunk"
        assert {"head": not view.offset, "rows": view.offset, "expanded": 0 in view.strides}.get(layout, True)
        assert dtype == "FLOAT" or view.offset % 2 == 0


def test_every_dtype_meets_every_rank_flat_and_tagged():
    contract, drawn = contract_of("Amax", "a2"), cases("Amax", "descriptors")
    assert all(case.verdict == contract.judge(case.call) and case.verdict.must_survive for case in drawn)
    dtypes = contract.params["self"].dtypes_on("a2")
    dense = [(c.call.args["self"], c.verdict.call) for c in drawn if not c.call.args["self"].strides]
    assert all(own.storage_shape == (own.numel,) for own, _ in dense)
    assert {(t.dtype, t.rank) for t, call in dense if call == "valid"} == set(product(dtypes, range(1, 9)))
    assert {(t.dtype, t.format) for t, call in dense if call == "open"} >= set(product(dtypes, TAGS.values()))
    assert len(cases("Amax", "descriptors", "smoke")) == 8


@pytest.mark.parametrize("check", ["shape", "mixed"])
def test_the_factor_crosses_others_and_replaces_none(check):
    drawn = cases("Amax", check)
    for word in ("flat", "tagged"):
        own = [case for case in drawn if f"as={word}," in case.id]
        assert {case.verdict.rule for case in own} == {TAG if word == "tagged" else None}
        assert any("parent" in descriptors_of(case.call) for case in own)
        assert check == "mixed" or max(case.call.elements for case in own) > 65536
    assert not any("as=" in case.id for case in cases("Amax", check, "smoke"))


def test_an_operator_on_matrices_gets_no_tagged_plan():
    assert {case.verdict.call for case in cases("Mm", "descriptors")} == {"valid"}


def fault_ids(op):
    return [fault.id for fault in planted.faults(Subject(contract_of(op)))]


@pytest.mark.parametrize("op", ["aclnnSoftmax", "aclnnInplaceUniform"])
def test_the_smoke_tier_catches_the_faults_that_need_no_size(op):
    ids = [name for name in fault_ids(op) if "past" not in name and "checked" not in name]
    scores = score_operator(Options(target="reference", tier="smoke"), Share(op, ids, len(ids)))
    assert len(scores) >= 7 and [score.fault for score in scores if not score.caught_by] == []


def test_a_fault_is_inert_where_no_tensor_has_the_tags_rank():
    ids = fault_ids("AvgPool3d")
    scores = list_operator(contract_of("AvgPool3d"), Share("aclnnAvgPool3d", ids, len(ids)))
    assert {score.fault: score.inert for score in scores if score.inert} == {
        "tag-NCL-wrong": "no tensor that may be NCL has 3 axes"
    }


@pytest.fixture(scope="module")
def run(cts, tmp_path_factory):
    out = tmp_path_factory.mktemp("tags") / "run"
    assert cts("run", "Amax", "--target", "reference", "--tier", "smoke", "--out", out).returncode == 0
    return out


def refused(record):
    return {"outcome": "observed", "status": 161002, "launched": False}


def wrong(record):
    return {"outcome": "deviated", "kind": "wrong-result", "expected": "1", "actual": "2"}


def has(tag):
    return lambda record: any(record["args"][name]["format"] == tag for name in NAMES)


def is_mixture(record):
    return any(one["format"] != TAGS.get(len(one["shape"]), "ND") for one in map(record["args"].get, NAMES))


@pytest.mark.parametrize(
    ("which", "change", "observed"),
    [
        (has(None), refused, "works"),
        (is_mixture, refused, "works"),
        (has("NCDHW"), refused, "works in part"),
        (bool, refused, "refused"),
        (has("NCDHW"), wrong, "broken"),
    ],
)
def test_support_says_whether_the_target_takes_tags(run, tmp_path, capsys, which, change, observed):
    def edit(record):
        return change(record) if record["rule"] == TAG and which(record) else None

    folder = altered(run, tmp_path / "run", edit, target={"target": "/cann"})
    assert main(["support", "Amax", "--product", "a2", "--json", str(folder)]) == 0
    answers = {
        (a["aspect"], a["name"]): a["observed"] for a in json.loads(capsys.readouterr().out)["answers"]
    }
    assert answers.pop(("tags", "NCL/NCHW/NCDHW")) == observed
    assert set(answers.values()) == {"works"} and [key for key in answers if key[0] != "dtype"] == [
        ("format", "ND")
    ]
    assert main(["support", "Amax", "--product", "a2", "--tensor-format", "NCL", str(folder)]) == 0
    words = " ".join(capsys.readouterr().out.split())
    assert f"which PyTorch gives to 3, 4 and 5 axes documented: no observed: {observed} (" in words


def test_tags_are_launched_and_are_no_surprise_in_the_matrix(run, tmp_path):
    tagged = [record for record in records_in(run) if record["rule"] == TAG]
    assert {(one["call"], one["outcome"], one["launched"]) for one in tagged} == {("open", "passed", True)}
    assert main(["report", str(run), "-o", str(tmp_path / "r.html"), "--json", str(tmp_path / "r.json")]) == 0
    rows = json.loads((tmp_path / "r.json").read_text())["rows"]
    assert {row["op_result"] for row in rows} == {"conformant"}
    assert {row["reference_result"] for row in rows if row["name"] in TAGS.values()} == {
        "refused as documented"
    }
    assert [row["reference_result"] for row in rows if row["aspect"] == "tags"] == ["works"]
