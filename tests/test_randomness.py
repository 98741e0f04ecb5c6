"""Right draws pass, from whichever generator and in whichever precision, and wrong ones do not."""

import numpy as np
import pytest
import torch
from scipy import stats

from aclnn_cts.acl.messages import StepResult
from aclnn_cts.cases.case import TIERS, Group
from aclnn_cts.cases.streams import stream_arguments
from aclnn_cts.checks.generator import Generator
from aclnn_cts.compare import BitMask, Categorical, Continuous, Discrete, Operand, Permutation, Tensor
from aclnn_cts.compare.independence import likeness
from aclnn_cts.compare.policies import Policy
from aclnn_cts.compare.stretches import repeated_stretch
from aclnn_cts.compare.uniformity import objection
from aclnn_cts.run.attempt import Attempt
from aclnn_cts.run.judging import of_attempt
from aclnn_cts.run.options import Options
from aclnn_cts.run.trial import Preparer
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.invocation import python_function
from aclnn_cts.tensor.codecs import float_limits, narrow, widen

STANDARD, STRICT = Policy("standard", False), Policy("strict", False)
UNIFORM = Contract(Catalog().source("aclnnInplaceUniform"), "a2")
TORCH_TYPES = {"FLOAT": torch.float32, "FLOAT16": torch.float16, "BF16": torch.bfloat16}
N = 60000


@pytest.fixture
def rng():
    torch.manual_seed(0)
    return np.random.default_rng(0)


def judge(expected, values, dtype, policy=STANDARD):
    values = values.double().numpy() if isinstance(values, torch.Tensor) else np.asarray(values)
    with np.errstate(all="ignore"):
        return expected.judge(narrow(values, dtype).reshape(-1), Tensor(values.shape, dtype), policy)


def passes(*arguments):
    return judge(*arguments).wrong is None


def uniform(dtype, low, high):
    return python_function(UNIFORM.source, UNIFORM.oracle)(Operand(Tensor((), dtype), None), low, high)


def normal(mean=0.0, deviation=1.0):
    return Continuous(torch.special.ndtr, torch.special.ndtri, mean, deviation)


def bernoulli(chance):
    return Discrete(lambda x, p: 1 - p * (x < 1), lambda level, p: level >= 1 - p, 0, 1, [chance])


def test_false_alarms_stay_within_the_budget(rng):
    """At a budget that can be measured. The bound is the same at any."""
    samples = (rng.random(shape) for shape in [(1, 5), (1, 300), (40, 40)] * 100)
    assert sum(objection(one, one, 0.1) is not None for one in samples) <= 30


def test_a_count_is_refused_just_where_its_exact_tail_passes_the_budget():
    def refused(size):
        levels = np.full((1, size), 2.0**-21)
        return objection(levels, levels, 1e-12) is not None

    assert stats.binom.sf(1, 2, 2.0**-20) > 1e-12 / 1000 > stats.binom.sf(2, 3, 2.0**-20)
    assert [refused(2), refused(3)] == [False, True]


@pytest.mark.parametrize("dtype", TORCH_TYPES)
@pytest.mark.parametrize(("low", "high"), [(0, 1), (-1, 1), (2.4, 4.4), (-3.3, 0.1), (-1100, -1000), (7, 7)])
def test_honest_uniform_kernels_pass(rng, dtype, low, high):
    expected, epsilon = uniform(dtype, low, high), float_limits(dtype).epsilon
    exact = low + (high - low) * rng.random(N)
    assert passes(expected, exact, dtype, STRICT)
    assert passes(expected, torch.empty(N).uniform_(low, high), dtype, STRICT)
    step = 2.0 ** np.floor(np.log2(abs(exact))) * epsilon
    for direction in (np.floor, np.ceil):
        assert passes(expected, direction(exact / step) * step, dtype, STRICT)

    def rounded(values):
        return widen(narrow(np.asarray(values, np.float64), dtype), dtype)

    few_bits = np.floor(rng.random(N) / epsilon) * epsilon
    assert passes(expected, rounded(few_bits * rounded(high - low)) + rounded(low), dtype)


def _with(values, place, value):
    values[place] = value
    return values


WRONG_UNIFORM = {
    "one outside": (lambda u: _with(u, 5, 1.001), "from 0 to 1"),
    "one NaN": (lambda u: _with(u, 5, np.nan), "from 0 to 1"),
    "bent": (lambda u: u**1.08, "quantiles"),
    "never near the top": (lambda u: u * 0.998, "quantiles"),
    "a gap": (lambda u: np.where((u > 0.51) & (u < 0.52), u - 0.01 + 0.5 * (u > 0.5), u) % 1, "quantiles"),
    "a tail of zeros": (lambda u: _with(u, slice(-4, None), 0), "at the end"),
    "one tile low": (lambda u: _with(u, slice(1024, 1280), u[1024:1280] / 2), "block 2"),
    "a period": (lambda u: np.resize(u[:4099], N), "4099 apart"),
    "two cores alike": (lambda u: _with(u, slice(7500, 15000), u[:7500]), "7500 apart"),
    "mirrored pairs": (lambda u: _with(u, slice(1, None, 2), 1 - u[::2]), " 1 apart"),
}


@pytest.mark.parametrize("name", WRONG_UNIFORM)
def test_wrong_uniform_kernels_fail_with_a_reason(rng, name):
    spoil, words = WRONG_UNIFORM[name]
    assert words in judge(uniform("FLOAT", 0, 1), spoil(rng.random(N)), "FLOAT").demand


def test_integers_are_even_and_stop_short_of_the_end(rng):
    assert passes(uniform("INT8", 3, 100), rng.integers(3, 100, N), "INT8")
    assert passes(uniform("INT8", 3, 100), torch.empty(N).uniform_(3, 100), "INT8")
    assert not passes(uniform("INT8", 3, 100), rng.integers(3, 101, N), "INT8")
    assert not passes(uniform("INT8", 3, 100), rng.integers(3, 99, N), "INT8")
    assert not passes(uniform("INT8", 3, 100), [2], "INT8")


def test_the_report_says_how_negative_integers_are_drawn(rng):
    def reading(values):
        return list(judge(uniform("INT32", -5, 5), values, "INT32").readings.values())

    assert reading(rng.integers(-5, 5, 2000)) == [["each with the same chance"]]
    assert reading(rng.uniform(-5, 5, 2000)) == [["by truncating a real number"]]
    assert not passes(uniform("INT32", -5, 5), rng.uniform(-5, 5, 2000).round(), "INT32")


def test_normal_draws_with_a_mean_for_each_row(rng):
    means = torch.linspace(-3, 3, 200, dtype=torch.float64)[:, None]
    expected, noise = normal(means, 2.0), rng.standard_normal((200, 300))
    for dtype in TORCH_TYPES:
        assert passes(expected, means + 2 * torch.from_numpy(noise), dtype, STRICT)
        assert passes(expected, means + 2 * torch.randn(200, 300), dtype, STRICT)
    for wrong in (noise * 1.05, noise.clip(-2.8, 2.8), _with(noise.copy(), 7, noise[7] + 1), noise * np.inf):
        assert not passes(expected, means + 2 * torch.from_numpy(wrong), "FLOAT")


def test_bernoulli_draws_in_any_dtype(rng):
    for dtype in ("BOOL", "FLOAT16", "UINT8"):
        assert passes(bernoulli(0.3), rng.random(N) < 0.3, dtype)
        assert not passes(bernoulli(0.3), rng.random(N) < 0.33, dtype)
    assert not passes(bernoulli(0.3), [0.5], "FLOAT")
    unwritten = np.array([1, 0xCD], np.uint8).view(bool)
    assert bernoulli(0.3).judge(unwritten, Tensor((2,), "BOOL"), STANDARD).wrong.tolist() == [False, True]


def weights_of(rng, rows, categories, dtype="FLOAT"):
    weights = rng.exponential(size=(rows, categories)) ** 2 * (rng.random((rows, categories)) < 0.8) + 0.0
    weights[:, 1:4] += 0.01
    return torch.from_numpy(weights.clip(0, 1000) * (weights > 1e-3)).to(TORCH_TYPES[dtype])


@pytest.mark.parametrize("dtype", TORCH_TYPES)
@pytest.mark.parametrize(
    ("rows", "categories", "draws", "replacement"),
    [(3, 9, 20000, True), (10000, 5, 3, False), (100, 300, 200, True), (100, 300, 200, False)],
)
def test_honest_multinomial_kernels_pass(rng, dtype, rows, categories, draws, replacement):
    weights = weights_of(rng, rows, categories, dtype)
    expected = Categorical(weights.double(), replacement, dtype)
    assert passes(expected, torch.multinomial(weights.float(), draws, replacement), "INT64")
    assert passes(expected, expected.one_answer(Tensor((rows, draws), "INT64")).reshape(rows, -1), "INT64")
    if replacement:  # totals and random numbers that are rounded to the dtype
        totals = weights.double().cumsum(1)
        totals, aims = (totals / totals[:, -1:]).to(weights.dtype), torch.rand(rows, draws).to(weights.dtype)
        indices = torch.searchsorted(totals.float(), aims.float().clamp(min=1e-30))
    else:  # keys that are rounded to it, where the first of equals wins
        keys = weights / torch.empty(weights.shape).exponential_().clamp(min=1e-7).to(weights.dtype)
        indices = keys.float().sort(dim=1, descending=True, stable=True).indices[:, :draws]
    assert passes(expected, indices, "INT64")


def test_wrong_multinomial_kernels_fail(rng):
    weights = weights_of(rng, 6000, 12).double()
    with_it, without = Categorical(weights, True), Categorical(weights, False)
    right = torch.multinomial(weights, 3)
    totals = weights.cumsum(1) / weights.sum(1, keepdim=True)
    for expected, wrong, words in (
        (without, _with(right.clone(), (9, 2), right[9, 0]), "new in its row"),
        (without, _with(right.clone(), (9, 2), 12), "below 12"),
        (without, _with(right.clone(), (9, 2), -1), "below 12"),
        (without, _with(right.clone(), (9, 2), weights[9].argmin()), "not 0"),
        (without, right.flip(1), "draws"),
        (without, right.sort().values, "draws"),
        (without, weights.topk(3).indices, "draws"),
        (without, (weights * torch.rand(weights.shape)).topk(3).indices, "quantiles"),
        (with_it, torch.multinomial(weights**0.8, 3, True), "quantiles"),
        (with_it, torch.multinomial(weights, 1).expand(-1, 3), " 1 apart"),
        (with_it, torch.searchsorted(totals, torch.rand(1, 40).double().repeat(6000, 1)), "independent"),
    ):
        assert words in judge(expected, wrong, "INT64").demand


def test_a_wrong_law_that_favours_no_place_fails(rng):
    weights = weights_of(rng, 500, 500).double()
    drawn = torch.multinomial(weights**0.8, 20, True)
    assert "lightest index first" in judge(Categorical(weights, True), drawn, "INT64").demand


def test_one_row_with_its_neighbours_weights_fails(rng):
    weights = torch.tensor([[1.0, 2, 3, 4]] * 199 + [[4.0, 3, 2, 1]])
    drawn = torch.multinomial(weights[:1].expand(200, -1), 300, True)
    assert "row 199" in judge(Categorical(weights, True), drawn, "INT64").demand


@pytest.mark.parametrize("expected", [Permutation(), Categorical(torch.ones(5000), replacement=False)])
def test_permutations(rng, expected):
    right = rng.permutation(5000)
    assert passes(expected, right, "FLOAT")
    assert passes(expected, torch.randperm(5000), "INT64")
    by_tile = rng.permuted(np.arange(5000).reshape(5, -1), axis=1).reshape(-1)
    for wrong in (by_tile, np.r_[right[:4500], np.sort(right[4500:])], np.arange(5000) * 2001 % 5000):
        assert not passes(expected, wrong, "INT64")


def test_weights_that_are_no_distribution_demand_nothing():
    weights = torch.tensor([[0.0, 0], [-1, 2], [np.nan, 1], [np.inf, 1], [0, 3]])
    judgement = judge(Categorical(weights, False), [[7, 7]] * 4 + [[1, 0]], "INT64")
    assert (judgement.wrong, judgement.judged, judgement.bounded) == (None, 1, 2)


def test_few_draws_are_judged_only_by_a_narrow_support(rng):
    def counts(expected, values):
        return judge(expected, values, "FLOAT")[2:4]

    assert counts(uniform("FLOAT", 0, 1), rng.random(9)) == (0, 9)
    assert counts(uniform("FLOAT", 8, 9), 8 + rng.random(9)) == (9, 9)
    assert counts(normal(), rng.standard_normal(9)) == (0, 0)
    assert counts(normal(), rng.standard_normal(3000)) == (3000, 3000)


def test_a_result_recurs_only_where_little_is_left_to_chance():
    def may_recur(expected, size, dtype):
        out = Tensor((size,), dtype)
        got = narrow(expected.one_answer(out), dtype)
        return likeness(expected, got, got, out, STANDARD) is None

    assert may_recur(uniform("FLOAT", 7, 7), 999, "FLOAT")
    assert may_recur(uniform("INT8", 8, 9), 999, "INT8")
    assert may_recur(Categorical(torch.tensor([0.0, 5]), True), 999, "INT64")
    assert may_recur(bernoulli(0.5), 40, "BOOL")
    assert not may_recur(bernoulli(0.5), 42, "BOOL")
    assert not may_recur(uniform("FLOAT", 0, 1), 3, "FLOAT")


@pytest.mark.parametrize("cores", [20, 24, 40, 48, 64])
def test_two_cores_alike_show_among_many_even_in_rare_events(rng, cores):
    draws, share = rng.random(N) < 0.03, N // cores
    assert passes(bernoulli(0.03), draws, "BOOL")
    draws[-share:] = draws[7 * share : 8 * share]
    assert "comes twice" in judge(bernoulli(0.03), draws, "BOOL").demand


def test_repeated_stretches_stay_within_the_budget(rng):
    samples = [(rng.random(200) < 0.2).view(np.uint8) for _ in range(300)]
    assert sum(bool(repeated_stretch(one, np.where(one, 0.2, 0.8), 1, 0.1)) for one in samples) <= 30


def test_a_mask_is_judged_bit_by_bit_to_its_end(rng):
    def fits(chance, bits):
        padded = np.r_[bits, rng.random(-bits.size % 128) < 0.5]
        return passes(BitMask(bits.size, chance), np.packbits(padded, bitorder="little"), "UINT8")

    bits = rng.random(N + 3) < 0.9
    assert fits(0.9, bits) and not fits(0.88, bits)
    assert not fits(0.9, _with(bits.copy(), slice(7, None, 8), True))
    assert not fits(0.9, _with(bits.copy(), slice(-32, None), False))
    assert fits(1, np.ones(13, bool)) and not fits(1, np.arange(13) < 12)
    assert fits(0, np.zeros(13, bool)) and not fits(0, np.arange(13) == 12)


def test_past_the_tested_draws_the_end_and_a_restart_still_show(rng, monkeypatch):
    monkeypatch.setattr("aclnn_cts.compare.draws.MOST_TESTED", 4096)
    monkeypatch.setattr("aclnn_cts.compare.draws.LAST_TESTED", 1024)
    draws = rng.standard_normal(N)
    assert passes(normal(), draws, "FLOAT")
    assert not passes(normal(), _with(draws.copy(), slice(-200, None), 0), "FLOAT")
    assert not passes(normal(), _with(draws.copy(), slice(30000, 30100), draws[:100]), "FLOAT")


def test_a_long_permutation_is_judged_at_places_far_apart(rng, monkeypatch):
    monkeypatch.setattr("aclnn_cts.compare.categorical.LAST_TESTED", 4096)
    assert passes(Permutation(), rng.integers(0, 2**15, N).argsort(kind="stable"), "INT32")
    assert not passes(
        Permutation(), np.r_[rng.permutation(N // 2), N // 2 + rng.permutation(N // 2)], "INT32"
    )
    assert "new" in judge(Permutation(), [2, 0, 2], "FLOAT16").demand


def test_other_streams_are_neither_shifted_nor_correlated(rng):
    means = torch.from_numpy(rng.standard_normal(N))
    expected, out, noise = normal(means), Tensor((N,), "FLOAT"), rng.standard_normal((2, N))

    def alike(other, may_overlap=False):
        results = (narrow(means.numpy() + one, "FLOAT") for one in (noise[0], other))
        return likeness(expected, *results, out, STANDARD, may_overlap)

    assert not alike(noise[1])
    assert "1500 further" in alike(np.roll(noise[0], 1500)).demand
    assert alike(0.28 * noise[0] + 0.96 * noise[1])
    assert not alike(np.roll(noise[0], 4), may_overlap=True) and alike(noise[0], may_overlap=True)


@pytest.mark.parametrize(
    ("stream", "kind"),
    [
        (lambda seed, held, added, launch: (seed, held + added), None),
        (lambda seed, held, added, launch: (0, held + added), "wrong-result"),
        (lambda seed, held, added, launch: (seed, added), "wrong-result"),
        (lambda seed, held, added, launch: (seed, held, added), "wrong-result"),
        (lambda seed, held, added, launch: (seed, (held + added) // 64), "wrong-result"),
        (lambda seed, held, added, launch: (seed % 2**32, held + added), "wrong-result"),
        (lambda seed, held, added, launch: (seed, held + added + launch), "nondeterministic"),
    ],
)
def test_the_check_holds_a_kernel_to_its_seed_and_offset(stream_trial, stream, kind):
    preparer, trial = stream_trial
    launches = []
    for launch, (call, inputs) in enumerate(zip(trial.case.calls, trial.inputs)):
        key = str(stream(*stream_arguments(preparer.contract, call, inputs).values(), launch))
        x, low, high, *_ = call.args.values()
        values = np.random.default_rng(list(key.encode())).uniform(low, high, x.numel)
        launches.append(StepResult(0, outputs={"selfRef": [narrow(values, "FLOAT").tobytes()]}))
    assert of_attempt(preparer, trial, Attempt(0, launches)).kind == kind


@pytest.fixture(scope="module")
def stream_trial():
    contract = Contract(Catalog().source("aclnnInplaceUniformTensor"), "a2")
    cases = Generator(contract, TIERS["standard"], 0).cases(Group(contract.op, "random", "FLOAT"))
    telling = [case for case in cases if case.call.args["from"] < case.call.args["to"]]
    preparer = Preparer(contract, Options(), STANDARD)
    return preparer, preparer.prepare(min(telling, key=lambda case: case.call.elements))


@pytest.mark.parametrize(
    ("chance", "octet", "is_right"),
    [(0.5, 0x7B, False), (0.9, 0, False), (0.99, 0x7B, False), (0.99, 255, True)],
)
def test_an_unwritten_tile_shows_anywhere_in_a_long_mask(chance, octet, is_right):
    torch.manual_seed(0)
    got = BitMask.drawn(1 << 19, chance).numpy()
    assert passes(BitMask(8 * got.size, chance), got, "UINT8")
    got[300001:300101] = octet
    assert passes(BitMask(8 * got.size, chance), got, "UINT8") == is_right


LONG = 1 << 21
WEIGHTS = torch.ones(LONG // 100, 5)
LONG_DRAWS = {
    "uniform": (uniform("FLOAT", 0, 1), "FLOAT", 0),
    "normal": (normal(), "BF16", 0),
    "all of INT8": (uniform("INT8", -128, 128), "INT8", 0x7B),
    "mostly true": (bernoulli(0.99), "BOOL", 0),
    "indices": (Categorical(WEIGHTS, True), "INT64", 0),
}


@pytest.mark.parametrize("name", LONG_DRAWS)
def test_a_tile_of_one_value_shows_between_the_parts_whose_levels_are_tested(rng, name):
    expected, dtype, value = LONG_DRAWS[name]
    out = Tensor((len(WEIGHTS), 100), dtype)
    draws = expected.one_answer(out)
    assert passes(expected, draws.reshape(out.shape), dtype)
    draws[1500001:1500101] = value
    assert "elements from 15000" in judge(expected, draws.reshape(out.shape), dtype).found


def test_a_run_that_is_certain_or_free_is_no_stuck_tile(rng):
    chances = torch.from_numpy(np.resize(np.repeat([0, 0.5, 1], 1000), N))
    assert passes(bernoulli(chances), rng.random(N) < chances.numpy(), "BOOL")
    padded = np.pad(BitMask.drawn(1000, 0.5).numpy(), (0, 200))
    assert passes(BitMask(8000, 0.5), padded, "UINT8")
