"""The versions that a CANN install records."""

import os
import platform
import re
from dataclasses import dataclass
from pathlib import Path

from aclnn_cts.spec.releases import release_of

ROOT_VARIABLES = ("ASCEND_HOME_PATH", "ASCEND_TOOLKIT_HOME")
_OF_THE_TOOLKIT = (
    "*-linux/ascend_toolkit_install.info",
    "*-linux/ascend_nn*_install.info",
    "ascend_*_install.info",
    "share/info/runtime/version.info",
)
_OF_OLD_PACKAGES = ("runtime/version.info", "opp/version.info")
_DRIVER_INFO = Path("/etc/ascend_install.info")


def named_root() -> str | None:
    return next(filter(None, map(os.environ.get, ROOT_VARIABLES)), None)


def text_if_any(path: Path) -> str:
    return (
        path.read_text("utf-8-sig", errors="replace") if os.access(path, os.R_OK) and path.is_file() else ""
    )


def setting(path: Path, key: str) -> str | None:
    found = re.search(rf"^\s*{key}\s*=(.*)$", text_if_any(path), re.MULTILINE | re.IGNORECASE)
    return found[1].strip() or None if found else None


@dataclass(frozen=True)
class Versions:
    root: Path
    opp: Path

    def _recorded(self, *patterns: str, key: str = "version") -> str | None:
        """In the first file that has it. An install for two architectures has a folder for each."""
        paths = [
            path
            for pattern in patterns
            for path in sorted(self.root.glob(pattern), key=lambda path: platform.machine() not in str(path))
        ]
        return next(filter(None, (setting(path, key) for path in paths)), None)

    @property
    def cann_version(self) -> str | None:
        # Before 8.5, `Version` in a package's own file is another number: 7.7 in 8.1.
        return self._recorded(*_OF_THE_TOOLKIT) or self._recorded(*_OF_OLD_PACKAGES, key="version_dir")

    @property
    def kernels_version(self) -> str | None:
        """The package is `ops` from 8.5 on, and `kernels` before."""
        older = self.opp.parent / "opp_kernel/version.info"
        return self._ops_version or setting(older, "version_dir") or setting(older, "Version")

    @property
    def _ops_version(self) -> str | None:
        return self._recorded("*-linux/ascend_ops_install.info")

    @property
    def release(self) -> str | None:
        """That of the operators, whose package can be upgraded apart from the toolkit."""
        return release_of(self._ops_version) or release_of(self.cann_version)

    @property
    def driver_version(self) -> str | None:
        folder = setting(_DRIVER_INFO, "Driver_Install_Path_Param")
        return setting(Path(folder, "driver/version.info"), "Version") if folder else None
