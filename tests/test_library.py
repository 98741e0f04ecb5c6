"""The driver and the worker against real shared libraries."""

import os
import shutil
from pathlib import Path

import pytest
from cann_stub import build_custom_package, build_install
from runs import IN_THE_C_LIBRARY, causes_in, info_in, records_in, summary_in


@pytest.fixture
def smoke(cts, install, tmp_path):
    def run(*args, target=install, **variables):
        return cts(
            "run", *args, "--target", target, "--tier", "smoke", "--out", tmp_path / "run", **variables
        )

    return run


@pytest.fixture
def out(tmp_path):
    return tmp_path / "run"


def suppliers(out):
    symbols = info_in(out)["target"]["symbols"]
    return [Path(symbols[name]).name for name in ("aclInit", "aclnnAmax", "aclnnUpsampleNearest2dV2")]


def test_the_standard_tier_is_conformant_on_a_9x_install(cts, install, out):
    words = ["--accuracy", "strict", "--max-elements", 6_000_000]  # still past where slices begin
    done = cts("run", *IN_THE_C_LIBRARY, *words, "--out", out, ASCEND_HOME_PATH=str(install))
    assert done.returncode == 0, done.stdout
    assert "not a hardware result" in done.stdout
    assert summary_in(out)["totals"]["passed"] > 4000
    assert suppliers(out) == ["libacl_rt.so", "libopapi_math.so", "libopapi_cv.so"]
    assert (summary_in(out)["product"], info_in(out)["target"]["cann_version"]) == ("a2", "9.1.0")
    assert info_in(out)["target"]["kernels_version"] == "9.1.1"


def test_an_8x_install_whose_library_prints_anything(smoke, out, tmp_path):
    old = build_install(tmp_path / "old", layout="8.x")
    assert smoke(*IN_THE_C_LIBRARY, target=old, STUB_FAULT="noisy").returncode == 0
    assert suppliers(out) == ["libascendcl.so", "libopapi.so", "libopapi.so"]


def test_a_custom_package_shadows_a_built_in(smoke, install, out, tmp_path):
    package = build_custom_package(tmp_path / "custom", install)
    done = smoke(*IN_THE_C_LIBRARY, ASCEND_CUSTOM_OPP_PATH=str(package), STUB_FAULT="wrong-tail,overrun")
    assert done.returncode == 0, done.stdout
    assert suppliers(out) == ["libacl_rt.so", "libcust_opapi.so", "libopapi_cv.so"]


@pytest.mark.parametrize(
    ("fault", "op", "kind", "rule", "dtypes"),
    [
        ("crash-null-output-size", "aclnnUpsampleNearest2dV2", "crash", "outputSize-null", {"FLOAT"}),
        ("accept-forbidden-dtype", "aclnnUpsampleNearest2dV2", "accepts-invalid", "self-dtype", {"INT32"}),
        ("hang", "aclnnAmax", "hang", None, {"INT16"}),
        ("abort", "aclnnAmax", "crash", None, {"INT8"}),
        ("device-error", "aclnnAmax", "device-error", None, {"UINT8"}),
        ("overrun", "aclnnAmax", "stray-write", None, {"DOUBLE"}),
    ],
)
def test_a_fault_is_named_and_nothing_else(smoke, out, fault, op, kind, rule, dtypes):
    done = smoke(op, "--timeout", "2", STUB_FAULT=fault)
    assert done.returncode == 1
    assert causes_in(out) == {(op, kind, rule)}
    records = records_in(out)
    assert {record["dtype"] for record in records if record["outcome"] in ("deviated", "not_run")} == dtypes
    assert f"{op}: {kind}" in done.stdout and "aclnn-cts replay " in done.stdout
    if kind == "hang":
        assert sum(record["outcome"] == "deviated" for record in records) == 2, "the rest are held back"


def test_an_install_without_kernels_is_no_deviation_and_no_pass(smoke, cts, install, out):
    done = smoke("Abs", "Amax", STUB_FAULT="no-kernels")
    assert (done.returncode, summary_in(out)["verdict"], causes_in(out)) == (3, "incomplete", set())
    assert "has no kernels" in done.stderr and "EZ1013" in info_in(out)["machine_faults"][0]
    doctor = cts("doctor", "Amax", "--target", install, STUB_FAULT="no-kernels", STUB_DEVICES="1")
    assert doctor.returncode == 3
    assert "PROBLEM  The install has no kernels" in doctor.stdout


def test_a_torch_that_cannot_reach_numpy_is_one_error(smoke, cts, install, out, tmp_path):
    (tmp_path / "torch.py").write_text("raise RuntimeError('Numpy is not available')")
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    done = smoke("Amax", PYTHONPATH=path)
    assert (done.returncode, records_in(out), done.stderr.count("Numpy is not available")) == (3, [], 1)
    doctor = cts("doctor", "Amax", "--target", install, "--devices", "0", PYTHONPATH=path)
    assert doctor.returncode == 3
    assert "PROBLEM  No oracle can run" in doctor.stdout


def test_first_phase_only_launches_nothing(smoke, out):
    done = smoke("Amax", "--first-phase-only", STUB_FAULT="abort")
    assert done.returncode == 0
    assert "Nothing was launched" in done.stdout


def test_a_missing_symbol_and_a_wrong_header_are_never_called(smoke, cts, install, out, tmp_path):
    changed = shutil.copytree(install, tmp_path / "changed")
    header = changed / "include/aclnnop/aclnn_amax.h"
    header.write_text(header.read_text().replace("bool keepDim", "int64_t keepDim"))
    assert smoke("Amax", "MaxUnpool2d", target=changed, STUB_FAULT="abort").returncode == 1
    assert {cause[:2] for cause in causes_in(out)} == {
        ("aclnnAmax", "wrong-signature"),
        ("aclnnMaxUnpool2d", "missing-symbol"),
    }
    doctor = cts("doctor", "Amax", "--target", changed, "--devices", "0")
    assert doctor.returncode == 1
    assert "int64_t keepDim" in doctor.stdout


def test_doctor_checks_every_card(cts, install):
    healthy = cts("doctor", *IN_THE_C_LIBRARY, "--target", install, STUB_DEVICES="2")
    assert (healthy.returncode, healthy.stdout.count("makes the round trip")) == (0, 2)
    assert "2 of their prototypes agree" in healthy.stdout
    assert "kernel package 9.1.1" in healthy.stdout and healthy.stdout.count("runs a kernel") == 2
    faults = {"STUB_DEAD_DEVICE": "1", "STUB_BAD_DEVICES": "2", "STUB_FAULT": "launch-error,finalize-error"}
    sick = cts("doctor", "Amax", "--target", install, STUB_DEVICES="3", **faults)
    assert sick.returncode == 3
    assert "device 1 does not start" in sick.stdout
    assert "PROBLEM  device 2 fails every call" in sick.stdout
    assert "PROBLEM  Tear-down failed on device 0: aclFinalize returned 507000" in sick.stdout


def test_what_befalls_each_workers_card_reaches_the_summary(smoke, out):
    faults = {"STUB_DEAD_DEVICE": "0", "STUB_BAD_DEVICES": "2", "STUB_FAULT": "launch-error,finalize-error"}
    done = smoke(*IN_THE_C_LIBRARY, "--devices", "0,1,2", "-n", "2", **faults)
    assert done.returncode == 0
    assert "Device 0 was set aside" in done.stdout and "Device 2 was set aside" in done.stdout
    assert "aclFinalize returned 507000" in done.stdout
    assert {record["device"] for record in records_in(out)} == {1}


def test_a_library_that_will_not_load(smoke, install, tmp_path):
    broken = shutil.copytree(install, tmp_path / "broken")
    (broken / "lib64/libopapi_math.so").write_bytes(b"not a library")
    done = smoke("Amax", target=broken)
    assert done.returncode == 3
    assert "cannot load" in done.stdout and "libopapi_math.so" in done.stdout


@pytest.mark.parametrize(
    ("soc", "args", "message"),
    [("Ascend999", [], "--product"), ("Ascend310P3", ["--product", "a2"], "contradicts the device")],
)
def test_the_product_comes_from_the_soc(smoke, soc, args, message):
    done = smoke("Amax", *args, STUB_SOC=soc)
    assert done.returncode == 2
    assert message in done.stderr
