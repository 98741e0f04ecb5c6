"""Compiles tests/clib into a stand-in for a CANN install. It drives no hardware.

It has the runtime, the descriptors, aclnnAmax and aclnnUpsampleNearest2dV2, and follows their pages for a2
whatever SoC it reports. These variables are read at run time, so one build serves every test:

STUB_SOC          what aclrtGetSocName returns (default Ascend910B3); the overflow mode follows it
STUB_DEVICES      the number of devices (default 8); aclrtSetDevice returns 107001 for any other
STUB_DEAD_DEVICE  the device for which aclrtSetDevice returns 507033
STUB_STATE        a folder for what outlives a process: counts, and the files `time-outs` and `environment`
STUB_BAD_DEVICES  confines the launch-* faults to these devices, each after STUB_GOOD_LAUNCHES of its own
STUB_BUSY_STARTS  after each launch-abort, aclrtSetDevice returns 207008 this many times
STUB_FAULT        a comma list of:
    crash-null-output-size  Upsample dereferences a null outputSize
    accept-forbidden-dtype  Upsample accepts INT32 for self and out
    hang          Amax launches on INT16 never finish
    abort         Amax launches on INT8 call abort()
    device-error  synchronising an Amax launch on UINT8 returns 507035
    wrong-tail    Amax on FLOAT ignores the last element of a reduction of more than 8
    overrun       Amax on DOUBLE zeroes the 100 bytes after the storage of a non-empty out
    flaky         each first phase crashes with probability 0.9% and hangs with 0.1%, unrepeatably
    noisy         start-up and both phases print to stdout and stderr; that and the error text hold
                  Chinese, invalid UTF-8, control characters and markup
    no-memory     aclrtMalloc above 1 MiB returns 207001
    slow          each launch sleeps 2 ms
    in-place-refused  the first phase refuses a self and an out at one address
    leaves-message    a first phase that succeeds leaves an error message
    no-switch     aclrtCtxSetSysParamOpt returns 100000
    init-hang, finalize-hang, finalize-crash, finalize-error, exit-crash
  and of these, which STUB_OP (a part of a name) and STUB_DTYPE (the code of self's) may confine:
    no-kernels    the first phase of a valid call that is not empty returns 561103 and EZ1013,
                  or STUB_STATUS and STUB_MESSAGE
    launch-error  synchronising returns 507015, or STUB_STATUS
    launch-timeout    synchronising returns 507014
    launch-idle   the launch succeeds and writes nothing
    launch-abort, launch-hang, first-phase-abort
    single-use    aclSetAclOpExecutorRepeatable returns 561000
    stale-output  a repeatable executor keeps the first address of out
    streams-meet, switch-idle   as launch-idle, beside another stream or under the deterministic switch
    idle-after-another, abort-after-another   once an operator other than STUB_OP has run in the process
    killed        the launch gets SIGKILL, or STUB_SIGNAL; at most STUB_KILLS times

The custom package's aclnnAmax ignores the five faults that name Amax, so results show which library answered.
"""

import os
import platform
import shlex
import shutil
import subprocess
from pathlib import Path

_CLIB = Path(__file__).parent / "clib"
_AMAX, _UPSAMPLE = "src/amax.c", "src/upsample.c"

# The version, the runtime library, and each operator library's sources.
_LAYOUTS = {
    "9.x": ("9.1.0", "libacl_rt.so", {"libopapi_math.so": [_AMAX], "libopapi_cv.so": [_UPSAMPLE]}),
    "8.x": ("8.1.RC1", "libascendcl.so", {"libopapi.so": [_AMAX, _UPSAMPLE]}),
}


def build_install(root: Path, layout: str = "9.x") -> Path:
    """Returns root, which is what ASCEND_HOME_PATH would name."""
    version, runtime_name, operator_libraries = _LAYOUTS[layout]
    lib64, arch = root / "lib64", platform.machine()
    runtime = _compile(lib64 / runtime_name, ["src/runtime.c"], [])
    base = _compile(lib64 / "libnnopbase.so", ["src/descriptors.c", "src/phases.c"], [runtime])
    for name, sources in operator_libraries.items():
        _compile(lib64 / name, sources, [base, runtime])
    shutil.copytree(_CLIB / "include", root / "include", dirs_exist_ok=True)
    (root / "opp").mkdir(exist_ok=True)
    info = root / f"{arch}-linux" / "ascend_toolkit_install.info"
    info.parent.mkdir(exist_ok=True)
    info.write_text(f"package_name=Ascend-cann-toolkit\nversion={version}\narch={arch}\nos=linux\n")
    if layout == "9.x":
        info.with_name("ascend_ops_install.info").write_text("package_name=Ascend-cann-ops\nversion=9.1.1\n")
    return root


def build_custom_package(folder: Path, install: Path) -> Path:
    """Returns folder, which is what ASCEND_CUSTOM_OPP_PATH would name."""
    lib64 = install.resolve() / "lib64"
    runtime = next(lib64 / name for _, name, _ in _LAYOUTS.values() if (lib64 / name).exists())
    _compile(
        folder / "op_api/lib/libcust_opapi.so",
        [_AMAX, "custom/scale_shift.c"],
        [lib64 / "libnnopbase.so", runtime],
        ("-DSTUB_CUSTOM_PACKAGE", "-Xlinker", f"-rpath={lib64}"),
    )
    include = folder / "op_api/include"
    include.mkdir(exist_ok=True)
    for header in ("include/aclnnop/aclnn_amax.h", "custom/aclnn_scale_shift.h"):
        shutil.copy(_CLIB / header, include)
    return folder


def build_copier(install: Path) -> None:
    """Adds to a 9.x install an operator that accepts calls even under `no-kernels`, and writes nothing."""
    lib64 = install / "lib64"
    _compile(lib64 / "libopapi_nn.so", ["src/copy.c"], [lib64 / "libnnopbase.so", lib64 / "libacl_rt.so"])


def _compile(library: Path, sources: list[str], needs: list[Path], flags: tuple[str, ...] = ()) -> Path:
    library.parent.mkdir(parents=True, exist_ok=True)
    command = [
        *shlex.split(os.environ.get("CC", "cc")),
        *("-std=gnu11", "-O2", "-Wall", "-ffp-contract=off", "-fPIC", "-shared", *flags),
        *(f"-I{_CLIB / folder}" for folder in ("include", "src")),
        *(_CLIB / source for source in sources),
        *needs,
        *("-lm", f"-Wl,-soname,{library.name},-rpath,$ORIGIN,--no-undefined", "-o", library),
    ]
    subprocess.run(command, check=True)
    return library
