"""From a bug in the C library to a program that shows it."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from cann_stub import build_install
from runs import records_in
from test_replay import amax, save

from aclnn_cts.cli.main import main

TESTS = Path(__file__).parent


def compile_library(source, library, install):
    library.parent.mkdir(parents=True, exist_ok=True)
    command = [os.environ.get("CC", "cc"), "-std=gnu11", "-fPIC", "-shared", f"-I{install}/include"]
    command.append(f"-I{TESTS}/clib/src")
    subprocess.run([*command, TESTS / "shadow" / source, "-o", library, "-ldl", "-lm"], check=True)
    return library


@pytest.fixture(scope="module")
def build(install, environment):
    """Builds a reproducer by the command that it gives. The result runs it; keywords are variables."""

    def built(source, root=install):
        head = source.read_text().partition("//   g++ ")[2].partition("&&")[0]
        variables = environment | {"ASCEND_HOME_PATH": str(root), "LD_LIBRARY_PATH": str(root / "lib64")}
        command = f"g++ -Wall -Werror {' '.join(head.replace('//', '').split())}"
        subprocess.run(command, shell=True, cwd=source.parent, env=variables, check=True)
        return lambda **more: subprocess.run(
            [source.with_name("a.out")], env=variables | more, capture_output=True, errors="replace"
        )

    return built


@pytest.fixture(scope="module")
def statuses(build):
    """A reproducer's exit status with the fault and without."""

    def run(source, fault):
        program = build(source)
        return [program(STUB_FAULT=one).returncode for one in (fault, "")]

    return run


@pytest.fixture
def reproducer_of(install, environment, tmp_path, monkeypatch):
    """Replays calls that have one cause. Keywords are variables."""

    def run(*calls, root=install, options=(), **variables):
        for name in os.environ.keys() - environment.keys():
            monkeypatch.delenv(name)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        file = save(tmp_path / "calls.jsonl", *calls)
        assert main(["replay", str(file), f"--target={root}", f"--out={tmp_path}/out", *options]) == 1
        (source,) = tmp_path.rglob("reproduce.cpp")
        return source

    return run


@pytest.fixture
def package(install, tmp_path):
    folder = tmp_path / 'my "ops" $(false) \\ 算子\n??'
    compile_library("amax.c", folder / "op_api/lib/libcust_opapi.so", install)
    return folder


@pytest.mark.parametrize(
    ("fault", "kind", "most"), [("wrong-tail", "wrong-result", 12), ("abort", "crash", 1)]
)
def test_explore_shrinks_a_bug_to_a_reproducer(cts, install, statuses, tmp_path, fault, kind, most):
    done = cts("explore", "Amax", "--minutes", "3", "--target", install, "--out", tmp_path, STUB_FAULT=fault)
    assert done.returncode == 1, done.stdout
    (record,) = records_in(tmp_path)
    assert record["kind"] == kind and record["elements"] <= most
    (source,) = tmp_path.rglob("reproduce.cpp")
    faulty, clean = statuses(source, fault)
    assert (faulty != 0, clean) == (True, 0)
    assert cts("replay", record["id"], "--target", install, STUB_FAULT=fault).returncode == 1


def test_each_cause_of_a_run_gets_a_reproducer(cts, install, statuses, tmp_path):
    fault = "noisy,overrun,device-error,accept-forbidden-dtype,crash-null-output-size"
    arguments = ["Amax", "UpsampleNearest2dV2", "--tier", "smoke", "--target", install, "--out", tmp_path]
    assert cts("run", *arguments, STUB_FAULT=fault).returncode == 1
    results = [statuses(source, fault) for source in tmp_path.rglob("reproduce.cpp")]
    assert [(faulty != 0, clean) for faulty, clean in results] == [(True, 0)] * 4


def test_a_stale_result_of_a_custom_package_reproduces(reproducer_of, build, package, tmp_path):
    calls = [amax([2], data=[1, 2]), amax([3]), amax([2], data=[3, 4])]
    program = build(reproducer_of(*calls, ASCEND_CUSTOM_OPP_PATH=str(package), SHADOW_FAULT="stale"))
    # The stale result is the right one of the first call, which must not count against a sound library.
    assert [program(SHADOW_FAULT=fault).returncode for fault in ("stale", "")] == [1, 0]
    moved = shutil.move(package, tmp_path / "elsewhere")
    assert program(SHADOW_FAULT="stale", ASCEND_CUSTOM_OPP_PATH=str(moved)).returncode == 1
    gone = program(SHADOW_FAULT="stale")
    assert gone.returncode == 3 and "no package" in gone.stdout


def test_a_small_error_of_a_custom_operator_reproduces(reproducer_of, build, install, tmp_path):
    compile_library("scale_shift.c", tmp_path / "own/op_api/lib/libcust_opapi.so", install)
    tensor = {"shape": [1], "dtype": "FLOAT"}
    args = {"self": tensor | {"data": [1.00002]}, "scale": 1, "shift": 0, "out": tensor}
    source = reproducer_of(
        {"op": "aclnnScaleShift", "args": args},
        options=[f"--specs={TESTS.parent}/docs/example", "--accuracy=strict"],
        ASCEND_CUSTOM_OPP_PATH=str(tmp_path / "own"),
        SHADOW_FAULT="coarse",
    )
    # Without the checksum, so that the limits alone must tell.
    source.write_text(source.read_text().replace(str(records_in(tmp_path / "out")[0]["wrong_crc"]), "-1"))
    program = build(source)
    assert [program(SHADOW_FAULT=fault).returncode for fault in ("coarse", "")] == [1, 0]


@pytest.mark.parametrize("layout", ["9.x", "8.x"])
def test_no_way_out_waits_for_an_executor(reproducer_of, build, install, tmp_path, layout):
    root = install if layout == "9.x" else build_install(tmp_path / "cann", layout)
    watch = str(compile_library("executors.c", tmp_path / "watch.so", root))
    source = reproducer_of(amax([9], data=[*range(9)]), root=root, STUB_FAULT="wrong-tail")
    launching = build(source, root)
    ends = [launching(LD_PRELOAD=watch, **more) for more in ({}, {"STUB_FAULT": "wrong-tail"})]
    assert [(done.returncode, "destroyed" in done.stdout) for done in ends] == [(0, False), (1, False)]
    ends = [launching(LD_PRELOAD=watch, NO_WORKSPACE="1")]
    # The same call as one that is accepted against its page.
    source.write_text(source.read_text().replace("Run({{0},", "Run({{161002},"))
    ends.append(build(source, root)(LD_PRELOAD=watch))
    # And as one that is not to be launched.
    source.write_text(re.sub(r"(?s)Run\(\{\{161002(.*?\{\n).*?\n  \}\}", r"Run({{0\1}}", source.read_text()))
    ends.append(build(source, root)(LD_PRELOAD=watch))
    assert [(done.returncode, "destroyed" in done.stdout) for done in ends] == [
        (status, layout == "9.x") for status in (3, 1, 0)
    ]
