"""Finding a CANN install: its libraries in torch_npu's order, and its headers."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from aclnn_cts.acl.environment import pointed_at
from aclnn_cts.acl.headers import Prototype, declared
from aclnn_cts.acl.messages import TargetSpec
from aclnn_cts.acl.versions import ROOT_VARIABLES, Versions, named_root, setting, text_if_any
from aclnn_cts.errors import BadInputError, CannotRunError, suggest

_RUNTIMES = ("libacl_rt.so", "libascendcl.so")
_OLD_SPLIT = ("ops_infer", "ops_train", "math", "sparse", "fft", "rand")
_CUSTOM_LIBRARY = Path("op_api/lib/libcust_opapi.so")


@dataclass(frozen=True)
class Install(Versions):
    sourced: bool = False  # the environment names it, and so is already its own

    @property
    def runtime_libraries(self) -> list[Path]:
        lib = self.root / "lib64"
        found = [lib / name for name in _RUNTIMES if (lib / name).is_file()]
        if not found:
            raise CannotRunError(f"{lib} has neither {' nor '.join(_RUNTIMES)}, so it is no CANN install")
        return found + [path for path in [lib / "libnnopbase.so"] if path.is_file()]

    @property
    def custom_packages(self) -> list[Path]:
        named = [
            Path(path).absolute() for path in os.environ.get("ASCEND_CUSTOM_OPP_PATH", "").split(":") if path
        ]
        priority = setting(self.opp / "vendors/config.ini", "load_priority") or ""
        vendors = [self.opp / "vendors" / name.strip() for name in priority.split(",") if name.strip()]
        return [package for package in named + vendors if (package / _CUSTOM_LIBRARY).is_file()]

    @property
    def operator_libraries(self) -> list[Path]:
        lib = self.root / "lib64"
        built_in = [*sorted(lib.glob("libopapi_*.so")), lib / "libopapi.so"]
        built_in += [lib / f"libaclnn_{name}.so" for name in _OLD_SPLIT]
        custom = [package / _CUSTOM_LIBRARY for package in self.custom_packages]
        return custom + [path for path in built_in if path.is_file()]

    def target(self, product: str | None) -> TargetSpec:
        environment = {} if self.sourced else pointed_at(self.root, os.environ)
        inherited = environment.get("LD_LIBRARY_PATH", os.environ.get("LD_LIBRARY_PATH"))
        environment |= {
            "LD_LIBRARY_PATH": ":".join(filter(None, [str(self.root / "lib64"), inherited])),
            "ASCEND_HOME_PATH": str(self.root),
            "ASCEND_OPP_PATH": str(self.opp),
        }
        return TargetSpec(
            product,
            runtime_libraries=tuple(map(str, self.runtime_libraries)),
            operator_libraries=tuple(map(str, self.operator_libraries)),
            # Only the 9.x source shows that an executor which was never launched may be destroyed.
            frees_unlaunched_executors=self.runtime_libraries[0].name == _RUNTIMES[0],
            environment=environment,
        )

    def prototype(self, op: str, header: str, library: str) -> tuple[Path, Prototype] | None:
        """As declared by the package whose library supplies the operator. None if it has no such header."""
        packages = [package for package in self.custom_packages if Path(library).is_relative_to(package)]
        folder = packages[0] / "op_api/include" if packages else self.root / "include/aclnnop"
        usual = [folder / header, folder / "level2" / header, folder / "aclnnop" / header]
        for paths in (usual, folder.rglob("*.h")):
            for path in paths:
                if (
                    f"{op}GetWorkspaceSize" in (text := text_if_any(path))
                    and (found := declared(text, op)) is not None
                ):
                    return path, found
        return None


def is_custom(library: str) -> bool:
    return library.endswith(str(_CUSTOM_LIBRARY))


def operators_named_by(custom_library: str) -> set[str]:
    """Without loading it: those that its bytes or its package's headers name. Empty if nothing tells."""
    library = Path(custom_library)
    found: set[bytes] = set()
    for path in (library, *(library.parents[1] / "include").rglob("*.h")):
        with suppress(OSError):
            found.update(re.findall(rb"(aclnn\w{1,200}?)GetWorkspaceSize", path.read_bytes()))
    return {name.decode() for name in found}


def find_install(target: str) -> Install:
    """`ascend` is the install that the environment names; anything else is a folder."""
    if target.lower() != "ascend":
        root = Path(target).expanduser().resolve()
        if not (root / "lib64").is_dir():
            hint = suggest(target, ["ascend", "reference"])
            raise BadInputError(
                f"--target {target}: not `ascend`, `reference` or a folder with lib64/.{hint}"
            )
        return Install(root, root / "opp")
    named = named_root()
    if named is None or not Path(named, "lib64").is_dir():
        problem = f"{named} has no lib64/" if named else f"{ROOT_VARIABLES[0]} is not set"
        advice = "Source CANN's set_env.sh, give --target DIR, or try the suite with --target reference."
        raise CannotRunError(f"no CANN install: {problem}. {advice}")
    root = Path(named).resolve()
    return Install(root, Path(os.environ.get("ASCEND_OPP_PATH") or root / "opp"), sourced=True)
