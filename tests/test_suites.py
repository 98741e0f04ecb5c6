"""A check is one file in suites/, and nothing there can go unrun or pass unseen."""

import shutil
from collections import Counter

import pytest
from runs import causes_in, records_in, summary_in

from aclnn_cts.checks.registry import all_checks
from aclnn_cts.paths import DATA_ROOT, SUITES

CHECK = """
from aclnn_cts.checks import *

def plans(builder, dtype):
    yield Plan(dtype, rank=2, data="negative")

@check("{name}", Planned(plans, smoke=4))
def test_{name}(answer):
    {body}
"""
USUAL = "assert_status(answer); assert_no_stray_write(answer); assert_right_result(answer)"


@pytest.fixture(scope="module")
def run_with(cts, tmp_path_factory):
    """Runs a copy of the product whose suites/ holds only the given files."""
    root = tmp_path_factory.mktemp("product")
    shutil.copytree(DATA_ROOT / "aclnn_cts", root / "aclnn_cts")
    for name in ("specs", "oracles", "reports"):
        (root / name).symlink_to(DATA_ROOT / name)

    def run(out, *args, **files):
        shutil.rmtree(root / "suites", ignore_errors=True)
        (root / "suites").mkdir()
        for name, text in files.items():
            (root / "suites" / f"{name}.py").write_text(text)
        return cts("run", "Ceil", "--target", "reference", "--tier", "smoke", "--out", out, *args, cwd=root)

    return run


def test_each_file_is_one_check():
    assert sorted(f"test_{check.name}.py" for check in all_checks()) == sorted(
        path.name for path in SUITES.glob("*.py")
    )


def test_what_a_new_check_asserts_decides_its_outcome(run_with, tmp_path):
    bodies = {
        "sound": USUAL,
        "fussy": f"{USUAL}; assert (answer.review.of_launch(0)[0].got > 0).all(), 'a negative'",
        "idle": "assert_status(answer)",
        "broken": "answer.nothing",
    }
    files = {f"test_{name}": CHECK.format(name=name, body=body) for name, body in bodies.items()}
    assert run_with(tmp_path, **files).returncode == 1
    records = records_in(tmp_path)
    assert Counter((record["id"].split("/")[1], record["outcome"]) for record in records) == {
        ("sound", "passed"): 4,
        ("fussy", "deviated"): 4,
        ("idle", "observed"): 4,
        ("broken", "not_run"): 4,
    }
    assert causes_in(tmp_path) == {("aclnnCeil", "wrong-result", None)}
    assert {record["actual"] for record in records if "actual" in record} == {"a negative"}
    assert summary_in(tmp_path)["unchecked_cases"] == 4


def test_an_internal_error_stops_every_worker(run_with, tmp_path):
    note = tmp_path / "reached"
    broken = CHECK.format(name="a", body=USUAL).replace("yield", "1 / 0; yield")
    slow = CHECK.replace("yield", f"import time; time.sleep(2); print(file=open({str(note)!r}, 'a')); yield")
    files = {f"test_{name}": slow.format(name=name, body=USUAL) for name in "bcdefgh"}
    done = run_with(tmp_path / "run", "-n", "2", test_a=broken, **files)
    assert done.returncode == 3 and "ZeroDivisionError" in done.stderr
    assert not note.exists() or len(note.read_text()) < 14  # of 28 groups


def test_a_test_that_is_no_check_cannot_vanish(run_with, tmp_path):
    marked = "import pytest\n@pytest.mark.aclnn('new')\ndef test_new(group): pass"
    done = run_with(tmp_path, test_sound=CHECK.format(name="sound", body=USUAL), test_marked=marked)
    assert done.returncode == 3 and "test_new is no check, and failed" in done.stdout


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"hidden": CHECK.format(name="a", body=USUAL)}, "a check is a function test_* in a file"),
        (dict.fromkeys(["test_a", "test_b"], CHECK.format(name="a", body=USUAL)), "already has a check `a`"),
        ({"test_a": "import nothing_at_all"}, "test_a.py does not load"),
    ],
)
def test_a_check_that_would_not_run_is_refused(run_with, tmp_path, files, message):
    done = run_with(tmp_path, **files)
    assert done.returncode == 2 and message in done.stderr
