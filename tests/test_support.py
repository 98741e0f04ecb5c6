"""Does this operator work in this dtype on that product?"""

import json

import pytest
from stored_runs import altered, interrupted

UPSAMPLE = "aclnnUpsampleNearest2dV2"


@pytest.fixture(scope="module")
def run(cts, install, tmp_path_factory):
    """The C library has no aclnnReplicationPad3d."""
    out = tmp_path_factory.mktemp("support") / "run"
    words = [
        "aclnnAmax",
        UPSAMPLE,
        "aclnnReplicationPad3d",
        "--target",
        install,
        "--tier",
        "smoke",
        "--out",
        out,
    ]
    assert cts("run", *words, STUB_FAULT="wrong-tail,accept-forbidden-dtype").returncode == 1
    return out


@pytest.fixture
def ask(cts):
    def answers(op, *words):
        reply = json.loads(cts("support", op, "--product", "a2", "--json", *words).stdout)
        return {one["name"]: (one["documented"], one["observed"]) for one in reply["answers"]}

    return answers


def test_without_runs_the_specs_answer_and_torch_stays_out(cts):
    done = cts(
        "support",
        "amax",
        "--dtype",
        "bf16",
        "--product",
        "Atlas inference products",
        PYTHONPROFILEIMPORTTIME="1",
    )
    assert done.returncode == 0
    assert "310p (Atlas inference products) dtype BF16 documented: no observed: not tested" in " ".join(
        done.stdout.split()
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "pydantic" in imported and not imported & {"torch", "pytest"}


def test_documented_is_kept_apart_from_observed(ask, run):
    amax = ask("aclnnAmax", run)
    assert amax["BF16"] == ("yes", "works")
    assert amax["FLOAT"] == ("yes", "documented but broken")
    assert ask("aclnnAmax", "--dtype", "complex64", run) == {"COMPLEX64": ("no", "refused as documented")}
    assert ask(UPSAMPLE, run)["INT32"] == ("no", "undocumented but accepted")
    assert ask("aclnnReplicationPad3d", run)["FLOAT"] == ("yes", "missing")
    assert ask("aclnnMaxUnpool2d", run)["FLOAT"] == ("yes", "not tested")


def test_an_output_and_a_combination_are_observed_in_their_own_cases(ask, run):
    assert ask("aclnnAmax", "--dtype", "self=bf16,out=bf16", run) == {"self=BF16 out=BF16": ("yes", "works")}
    assert ask("aclnnAmax", "--dtype", "out=float", run) == {"FLOAT": ("yes", "documented but broken")}
    assert ask("aclnnReplicationPad3d", "--dtype", "out=float", run) == {"FLOAT": ("yes", "missing")}
    assert ask("aclnnAmax", "--dtype", "self=bf16,out=int8", run)["self=BF16 out=INT8"][1] != "works"


def test_a_run_speaks_only_for_its_product_and_a_stand_in_says_so(cts, run):
    words = " ".join(cts("support", "aclnnAmax", "--dtype", "bf16", run).stdout.split())
    assert words.count("observed: works") == 1 and words.count("observed: not tested") == 5
    assert "stand-in, not hardware" in words


def test_a_reference_run_never_counts(cts, run, tmp_path):
    done = cts("support", "aclnnAmax", altered(run, tmp_path / "run", target={"target": "reference"}))
    assert done.stdout.count("observed: ") == done.stdout.count("observed: not tested") > 0
    assert "is a reference run" in done.stdout


def test_only_a_whole_run_with_checked_results_shows_that_a_dtype_works(ask, run, tmp_path):
    never_launched = altered(run, tmp_path / "a", lambda _: {"launched": False})
    assert ask("aclnnAmax", never_launched)["BF16"][1] == "unchecked"
    killed = interrupted(run, tmp_path / "b")
    assert ask(UPSAMPLE, killed)["FLOAT"][1] == "not tested" != ask(UPSAMPLE, run)["FLOAT"][1]


def test_a_waived_fault_is_still_broken(ask, run, tmp_path):
    waived = altered(run, tmp_path / "run", lambda one: {"outcome": "waived"} if "kind" in one else None)
    assert ask("aclnnAmax", waived)["FLOAT"][1] == "documented but broken"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["aclnnAmaxx"], "Did you mean aclnnAmax?"),
        (["aclnnAmax", "--dtype", "flaot"], "unknown dtype `flaot`; the dtypes are FLOAT,"),
        (["aclnnAmax", "nowhere"], "not the folder of a run"),
    ],
)
def test_bad_questions(cts, words, message):
    done = cts("support", *words)
    assert done.returncode == 2 and message in done.stderr
