"""The walk-through of docs/adding-an-operator.md, against a custom package in the C library."""

import shutil
from pathlib import Path

import pytest
from cann_stub import build_custom_package
from runs import causes_in, summary_in

from aclnn_cts.cli.main import main

EXAMPLE = Path(__file__).parents[1] / "docs/example"


@pytest.fixture(scope="module")
def run(cts, install, tmp_path_factory):
    package = build_custom_package(tmp_path_factory.mktemp("custom"), install)

    def run(specs, out, *args):
        arguments = [
            "ScaleShift",
            "--specs",
            specs,
            "--target",
            install,
            "--accuracy",
            "strict",
            "--out",
            out,
        ]
        return cts("run", *arguments, *args, ASCEND_CUSTOM_OPP_PATH=str(package))

    return run


def edited(tmp_path, name, old, new):
    path = shutil.copytree(EXAMPLE, tmp_path / "specs") / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return path.parent


def test_the_example_is_conformant(run, tmp_path):
    done = run(EXAMPLE, tmp_path, "--max-elements", 1_000_000)
    assert done.returncode == 0, done.stdout
    assert summary_in(tmp_path)["totals"]["passed"] > 1000


def test_the_users_oracle_is_what_judges(run, tmp_path):
    specs = edited(tmp_path, "affine.py", "product + shift,", "product - shift,")
    assert run(specs, tmp_path / "run", "--tier", "smoke").returncode == 1
    # Where the shift is small beside the product, the wrong sign is within the vendor's tolerance.
    assert causes_in(tmp_path / "run") == {
        ("aclnnScaleShift", kind, None) for kind in ("wrong-result", "imprecise")
    }


def test_lint_passes_the_example(capsys):
    assert main(["lint", "--specs", str(EXAMPLE)]) == 0
    assert "Specs checked: 1. Problems: 0." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("affine.py", "product + shift,", "product - shift,", "unlike the example"),
        ("affine.py", "x.wide", "x.wid", "the oracle fails with AttributeError"),
        ("affine.py", "def scale_shift", "def scale_shifts", "has no function scale_shift"),
        (
            "aclnnScaleShift.yaml",
            "errors:",
            "rules: {never: self.rank >= 0}\nerrors:",
            "breaks the rule never",
        ),
        ("aclnnScaleShift.yaml", "errors:", "rules: {always: self.rank < 0}\nerrors:", "no valid FLOAT call"),
        ("aclnnScaleShift.yaml", "shape: self.shape", "shape: TODO", "TODO mark"),
    ],
)
@pytest.mark.parametrize("options", [[], ["--quick"]], ids=["whole", "quick"])
def test_lint_finds_a_mistake_without_a_device(tmp_path, capsys, options, name, old, new, message):
    assert main(["lint", *options, "--specs", str(edited(tmp_path, name, old, new))]) == 2
    output = "".join(capsys.readouterr())
    assert message in output and "aclnnScaleShift.yaml:" in output
