"""`aclnn_cts.trace`. What is expected here is read from op-plugin's kernels, and was not seen on a device."""

import ast
import json
import subprocess
import sys
import threading
from collections import Counter
from pathlib import PurePosixPath

import pytest
import torch
from torch import nn
from torch.nn import functional
from torch.utils.checkpoint import checkpoint

import aclnn_cts
from aclnn_cts.errors import BadInputError
from aclnn_cts.sources.mentions import may_mention
from aclnn_cts.sources.tracing.kernels import KERNELS
from aclnn_cts.sources.tracing.mapping import ON_HOST
from aclnn_cts.sources.tracing.table import Entry, table
from aclnn_cts.spec.callfile import parse_call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.tags import TAG_RULE

CATALOG = Catalog()


@pytest.fixture
def traced(tmp_path):
    def run(program, **options):
        with aclnn_cts.trace(tmp_path / "calls.jsonl", quiet=True, **options):
            program()
        return lines_of(tmp_path / "calls.jsonl")

    return run


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def names(lines):
    return [line["op"].removeprefix("aclnn") for line in lines for _ in range(line["count"])]


def args_of(op, lines):
    return [line["args"] for line in lines if line["op"] == f"aclnn{op}"]


def leaf(*shape, **options):
    return torch.ones(*shape, requires_grad=True, **options)


X, HOST = torch.ones(2, 3, 4), torch.tensor(2.0)
PLACES = torch.zeros(2, 3, 4, dtype=torch.long)
PROGRAMS = {
    "Add": lambda: X + X,
    "Adds": lambda: X + 1,
    "Muls": lambda: X * HOST,
    "ReduceSum Mul": lambda: X * X.sum(),
    "Rsubs": lambda: 1 - X,
    "InplaceCopy InplaceMuls InplaceRelu": lambda: X.clone().mul_(2).relu_(),
    "InplaceCopy Neg": lambda: X.half().neg_(),
    "InplaceCopy InplaceMaskedFillScalar": lambda: X.masked_fill(X.new_empty(4, dtype=torch.bool), 0),
    "": lambda: X.view(6, 4).t()[1:].unsqueeze(0).float().detach()[0, 0, 0].item(),
    "InplaceCopy": lambda: X.mT.contiguous(),
    "Cast Softmax": lambda: X.softmax(-1, dtype=torch.half),
    "Matmul": lambda: functional.linear(X, X[0]),
    "Addmm": lambda: functional.linear(X, X[0], X[0, 0, :3]),
    "InplaceZero Gelu": lambda: functional.gelu(torch.zeros(3), approximate="tanh"),
    "DropoutGenMaskV2 DropoutDoMask": lambda: functional.dropout(X, 0.1),
    "GtScalar NonzeroV2 Index": lambda: X[X > 0],
    "Amax Cumsum": lambda: X.amax(0).cumsum(0),
    "Abs EqScalar": lambda: X.isinf(),
    "InplaceCopy InplaceFillDiagonal": lambda: X[0].clone().fill_diagonal_(0),
    "InplaceCopy ScatterReduce": lambda: X.scatter_reduce(0, PLACES, X, "sum"),
    "Min Max Bincount": lambda: PLACES.flatten().bincount(),
    "SearchSorted": lambda: torch.bucketize(X, X[0, 0]),
    "IsInTensorScalar": lambda: torch.isin(X, 1),
    "RepeatInterleaveInt": lambda: X.repeat_interleave(2),
    "ForeachLog": lambda: torch._foreach_log_([torch.empty(2)]),
    "InplaceOne NLLLoss": lambda: functional.nll_loss(X[0], torch.tensor([0, 1, 2])),
}


@pytest.mark.parametrize("mode", [torch.enable_grad, torch.inference_mode])
@pytest.mark.parametrize("expected", PROGRAMS)
def test_a_program_makes_torch_npus_calls(traced, expected, mode):
    assert names(traced(mode()(PROGRAMS[expected]))) == expected.split()


@pytest.mark.skipif(torch.__version__ < "2.4", reason="its foreach operators have no composite kernel")
def test_a_foreach_form_that_torch_npu_lacks_goes_member_by_member(traced):
    assert names(traced(lambda: torch._foreach_mul_([torch.empty(2)], X.sum()))) == [
        "ReduceSum",
        "InplaceMul",
    ]


def test_a_view_shows_in_the_descriptor_and_a_number_in_its_widest_dtype(traced):
    (line,) = traced(lambda: X.transpose(0, 2)[1:] * 0.5)
    view = {"shape": [3, 3, 2], "dtype": "FLOAT", "format": "NCL"}
    assert line["args"] == {
        "self": view | {"strides": [1, 4, 12], "offset": 1, "storage": [24]},
        "other": {"value": 0.5, "dtype": "DOUBLE"},
        "out": view | {"storage": [18]},
    }
    assert line["from"].startswith("test_tracing.py:")


def test_results_lie_as_on_an_npu_and_copies_follow_from_that(traced):
    """The CPU's result has the strides of its input, so the CPU would copy in the other case."""
    assert names(traced(lambda: X.mT.exp().contiguous())) == ["Exp"]
    lines = traced(lambda: X.mT.exp().mT.reshape(-1))
    assert names(lines) == ["Exp", "InplaceCopy"]
    assert lines[1]["args"]["src"]["strides"] == [12, 1, 3]


@pytest.mark.parametrize("device", ["cpu", "meta"])
def test_a_linear_layer_is_differentiated_as_one_matmul(traced, device):
    x, weight, grad = leaf(2, 3, 4, device=device), leaf(5, 4, device=device), leaf(2, 3, 5, device=device)
    lines = traced(lambda: functional.linear(x, weight).backward(grad))
    shapes = [[one[name]["shape"] for name in ("self", "mat2")] for one in args_of("Matmul", lines)]
    assert shapes == [[[2, 3, 4], [4, 5]], [[4, 6], [6, 5]], [[2, 3, 5], [5, 4]]]
    # The weight's gradient comes out transposed, and autograd copies it.
    assert names(lines)[3:] == ["InplaceCopy"]
    assert args_of("InplaceCopy", lines)[0]["src"]["strides"] == [1, 5]


@pytest.mark.parametrize("reentrant", [False, True])
def test_a_checkpoint_repeats_its_forward_calls(traced, reentrant):
    x, weight = leaf(2, 3, 4), leaf(4, 4)
    lines = traced(
        lambda: checkpoint(lambda x: x.sin() @ weight, x, use_reentrant=reentrant).sum().backward()
    )
    assert Counter(names(lines))["Sin"] == 2 and "Mm" not in names(lines)


@pytest.mark.parametrize("device", ["cpu", "meta"])
def test_attention_is_fused_where_torch_npu_fuses_it(traced, device):
    query, key, value, grad = (leaf(2, 2, 5, 8, device=device, dtype=torch.bfloat16) for _ in range(4))

    def attend(**options):
        result = functional.scaled_dot_product_attention(query, key, value, **options)
        torch.autograd.grad(result, (query, key, value), grad)

    lines = traced(lambda: attend(is_causal=True))
    assert names(lines) == ["InplaceOne", "Triu", "FlashAttentionScore", "FlashAttentionScoreGrad"]
    fused = lines[2]["args"]
    assert (fused["sparseMode"], fused["attenMaskOptional"]["shape"]) == (2, [2048, 2048])
    bias = torch.zeros(5, 5, device=device, dtype=torch.bfloat16)
    for lines in (traced(lambda: attend(attn_mask=bias)), traced(attend, product="310p")):
        assert Counter(names(lines))["Matmul"] == 6 and not any("unmapped" in line for line in lines)


IMAGES, MATRIX = torch.rand(2, 4, 6, 6, requires_grad=True), (torch.eye(4) / 2 + 0.1).requires_grad_()
TARGETS = torch.ones(6, 2, dtype=torch.long)
LSTM, GRU = nn.LSTM(6, 5), nn.GRU(6, 5, 2, batch_first=True, bidirectional=True)
LAYERS = {
    "MaxPool2dWithMask MaxPool2dWithMaskBackward": (IMAGES, nn.MaxPool2d(3, 2, 1)),
    "MaxPool3dWithArgmax MaxPool3dWithArgmaxBackward": (IMAGES, nn.MaxPool3d(2)),
    "AvgPool2d AvgPool2dBackward": (IMAGES, nn.AvgPool2d(2)),
    "BatchNorm BatchNormBackward": (IMAGES, nn.BatchNorm2d(4)),
    "Prelu PreluBackward": (IMAGES, nn.PReLU(4)),
    "Mish MishBackward": (MATRIX, nn.Mish()),
    "UpsampleBilinear2dAA UpsampleBilinear2dAABackward": (
        IMAGES,
        lambda x: functional.interpolate(x, 9, mode="bilinear", antialias=True),
    ),
    "L1Loss L1LossBackward Muls": (MATRIX, lambda x: functional.l1_loss(x, x, reduction="none")),
    "KlDiv KlDivBackward KlDivTargetBackward": (MATRIX, lambda x: functional.kl_div(x, x, reduction="none")),
    "BinaryCrossEntropyWithLogits BinaryCrossEntropyWithLogitsBackward": (
        MATRIX,
        lambda x: functional.binary_cross_entropy_with_logits(x, x.detach(), reduction="none"),
    ),
    "CtcLoss CtcLossBackward": (
        IMAGES,
        lambda x: functional.ctc_loss(x[0], TARGETS, TARGETS[:, 0] * 4, TARGETS[:, 0], reduction="none"),
    ),
    "Inverse Matmul Neg": (MATRIX, torch.inverse),
    "LSTM Stack LstmBackward": (IMAGES, lambda x: LSTM(x[0])[0]),
    "GRU Stack GRUBackward": (IMAGES, lambda x: GRU(x[0])[0]),
}


@pytest.mark.parametrize("expected", LAYERS)
def test_a_layer_and_its_gradient_make_calls_that_the_pages_cover(traced, expected):
    x, layer = LAYERS[expected]

    def gradient():
        y = layer(x)
        return torch.autograd.grad(y, x, torch.ones_like(y))

    runs = [gradient()]
    lines = traced(lambda: runs.append(gradient()))
    torch.testing.assert_close(*runs, rtol=0, atol=0)
    assert not any("unmapped" in line for line in lines)
    own = [line for line in lines if line["op"].removeprefix("aclnn") in expected.split()]
    assert list(dict.fromkeys(names(own))) == expected.split()
    for line in own:
        contract = Contract(CATALOG.source(line["op"]), "a2")
        broken = contract.judge(parse_call(contract.spec, line["args"], "")).broken
        assert {rule.id for rule in broken} <= {TAG_RULE}, line["op"]


def test_a_list_goes_in_parts_wherever_it_stands(traced):
    lines = traced(lambda: torch._foreach_pow(2, [X] * 30))
    assert [len(args["x"]) for args in args_of("ForeachPowScalarAndTensor", lines)] == [24, 6]


def test_a_search_of_the_specs_text_misses_none():
    for op in CATALOG.names():
        spec = CATALOG.source(op).stated
        assert op in may_mention(CATALOG, "page", PurePosixPath(spec.page).parent.parent.name)
        for line in spec.aten:
            assert op in may_mention(CATALOG, "aten", line.call.partition("(")[0].partition(".")[0])
    assert len(may_mention(CATALOG, "aten", "erfinv")) < 5


def test_the_product_decides_some_calls_and_that_is_named(traced):
    (dropout,) = traced(lambda: functional.dropout(X, 0.1), product="950")
    assert dropout["op"] == "aclnnDropoutV3" and "the seed and the offset are 0" in dropout["assumed"]
    heads = leaf(1, 2, 4, 16, dtype=torch.half)
    fused = traced(
        lambda: functional.scaled_dot_product_attention(*[heads] * 3).sum().backward(), product="950"
    )
    assert all(
        args_of(op, fused)[0]["headNum"] == 2 for op in ("FlashAttentionScoreV4", "FlashAttentionScoreGradV4")
    )
    (product,) = traced(lambda: X @ X.mT, product="310p")
    assert product["args"]["cubeMathType"] == 2 and "310p" in product["assumed"][0]


def test_what_is_assumed_or_unmapped_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(table().calls, "erfinv", [Entry("aclnnUnheard", None)])
    with aclnn_cts.trace(tmp_path / "calls.jsonl"):
        X * HOST, X.erfinv(), X.lgamma(), X.lgamma(), X.to_sparse()
        with torch.autocast("cpu"):
            functional.layer_norm(X @ X.mT, [3])
    lines = {line["op"]: line for line in lines_of(tmp_path / "calls.jsonl")}
    assert lines["aclnnMuls"]["assumed"] == [ON_HOST]
    assert "autocast" in lines["aclnnLayerNorm"]["assumed"][0]
    assert (
        lines["aclnnUnheard"]["unmapped"] == "no spec" and "sparse" in lines["aten::_to_sparse"]["unmapped"]
    )
    assert lines["aten::lgamma"]["count"] == 2 and "CPU" in lines["aten::lgamma"]["unmapped"]
    assert "4 unmapped" in capsys.readouterr().err


def test_a_branch_on_meta_data_takes_the_usual_way_and_is_named(traced):
    mask = torch.ones(3, device="meta")
    lines = traced(lambda: mask.exp() if mask.all() and not mask.isnan().any() else mask.log())
    assert names(lines) == ["All", "NeTensor", "Any", "Exp"]
    assert lines[3]["assumed"][0].startswith("`any` on the meta device was false at test_tracing.py:")
    with pytest.raises(RuntimeError, match=r"[Mm]eta"):
        traced(lambda: mask.sum().item())


def test_a_call_is_recorded_even_if_its_spec_refuses_it(traced):
    (call,) = args_of("Softmax", traced(lambda: torch.ones([1] * 9).softmax(0)))
    assert len(call["self"]["shape"]) == 9


def test_a_users_spec_maps_by_its_aten_line(traced, tmp_path):
    (folder := tmp_path / "specs").mkdir()
    (folder / "own.yaml").write_text("format: 1\nop: aclnnLgamma\nextends: aclnnSqrt\naten: lgamma(self)\n")
    (line,) = traced(X.lgamma, specs=folder)
    assert (line["op"], line["args"]["out"]["shape"]) == ("aclnnLgamma", [2, 3, 4]) and line["assumed"]


@pytest.mark.skipif(torch.__version__ < "2.4", reason="its foreach step does not run on the meta device")
@pytest.mark.parametrize("with_closure", [False, True])
def test_an_optimiser_takes_its_foreach_form_in_parts(traced, with_closure):
    params = [nn.Parameter(torch.ones(2)) for _ in range(17)]
    for param in params:
        param.grad = torch.ones(2)
    optimiser = torch.optim.AdamW(params)
    lines = traced(lambda: optimiser.step(X.exp if with_closure else None))
    assert [len(call["x1"]) for call in args_of("ForeachAddcmulScalarV2", lines)] == [16, 1]
    assert not {"InplaceLerps", "InplaceAdds"} & {*names(lines)} and ("Exp" in names(lines)) == with_closure
    assert optimiser.param_groups[0]["foreach"] is None and optimiser.state[params[0]]["step"] == 1
    assert "InplaceLerps" in names(traced(optimiser.step, product="910"))


def test_the_trace_goes_on_after_a_step_that_failed(traced):
    param = nn.Parameter(torch.ones(2))
    param.grad = torch.ones(2)
    optimiser = torch.optim.Adam([param])
    optimiser.register_step_pre_hook(lambda *_: 1 / 0)

    def program():
        with pytest.raises(ZeroDivisionError):
            optimiser.step()
        X.exp()

    assert names(traced(program))[-1] == "Exp"


def test_results_gradients_and_random_state_are_those_of_an_untraced_run(traced):
    def train():
        torch.manual_seed(0)
        layer = nn.TransformerEncoderLayer(8, 2, 16)
        result = layer(torch.randn(5, 3, 8))
        result.square().sum().backward()
        torch.optim.AdamW(layer.parameters()).step()
        grads = [one.grad for one in layer.parameters()]
        runs.append([result, *layer.parameters(), *grads, torch.get_rng_state()])

    runs = []
    train()
    assert not any("unmapped" in line for line in traced(train))
    torch.testing.assert_close(*runs, rtol=0, atol=0, check_stride=True)


def test_an_exception_leaves_what_was_recorded_and_pytorch_as_it_was(tmp_path):
    with pytest.raises(RuntimeError, match="shapes cannot be"), aclnn_cts.trace(tmp_path / "calls.jsonl"):
        X.exp() @ X[0]
    assert names(lines_of(tmp_path / "calls.jsonl")) == ["Exp"]
    assert not torch._C._dispatch_has_kernel_for_dispatch_key("aten::matmul", "AutogradCPU")


def test_other_threads_and_later_backward_passes_are_not_traced(tmp_path):
    x = leaf(2, 3, 3)
    with aclnn_cts.trace(tmp_path / "calls.jsonl", quiet=True) as calls:
        (thread := threading.Thread(target=lambda: x @ x)).start()
        thread.join()
        result = x @ x
    result.sum().backward()
    assert calls.calls == 1 and x.grad.eq(6).all()


def test_a_file_that_cannot_be_written_is_refused_before_the_model_runs(tmp_path):
    with pytest.raises(BadInputError, match="no such folder"), aclnn_cts.trace(tmp_path / "none/calls.jsonl"):
        pytest.fail("it ran")


def test_the_package_imports_without_torch():
    program = "import sys, aclnn_cts; assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_each_entry_of_the_table_passes_as_many_arguments_as_its_spec_has():
    entries = [entry for several in table().calls.values() for entry in several if entry.arguments]
    counted = [entry for entry in entries if CATALOG.find(entry.op) and "*" not in entry.arguments.text]
    assert len(counted) > 150
    for entry in counted:
        passed = ast.parse(entry.arguments.text, mode="eval").body.elts
        assert len(passed) == len(CATALOG.spec(entry.op).params), entry.op
    assert all(name.partition(".")[0] in {*KERNELS, *table().calls} for name in table().whole)


def test_a_qwen_maps_whole_alike_on_both_devices_and_replays_clean(traced, cts, tmp_path):
    transformers = pytest.importorskip("transformers")
    sizes = {"vocab_size": 40, "hidden_size": 16, "intermediate_size": 24, "num_hidden_layers": 1}
    config = transformers.Qwen2Config(**sizes, num_attention_heads=2, num_key_value_heads=1)

    def calls_on(device):
        with torch.device(device):
            model, ids = transformers.Qwen2ForCausalLM(config), torch.randint(40, (2, 6))
        lines = traced(lambda: model(ids, labels=ids).loss.backward())
        assert not any("unmapped" in line for line in lines)
        return [(line["op"], line["args"], line["count"]) for line in lines]

    assert calls_on("meta") == calls_on("cpu")
    done = cts("replay", tmp_path / "calls.jsonl", "--target", "reference", "--out", tmp_path / "run")
    assert done.returncode == 0, done.stdout + done.stderr
    assert {line["outcome"] for line in lines_of(tmp_path / "run/results.jsonl")} == {"passed"}
