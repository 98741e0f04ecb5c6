"""Whether this host's PyTorch and NumPy work together, without which no oracle does."""

import importlib
import io
import warnings
from contextlib import redirect_stderr
from functools import cache

import numpy as np

from aclnn_cts.errors import CannotRunError


@cache
def _torch_problem() -> str | None:
    # A mismatched pair prints pages of stack as it loads, and fails only when arrays are exchanged.
    with redirect_stderr(io.StringIO()), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            importlib.import_module("aclnn_cts.compare")  # which keeps torch from loading torch_npu
            import torch

            torch.from_numpy(np.ones(2)).neg().numpy()
        except Exception as error:  # a broken build may raise anything
            return f"{type(error).__name__}: {' '.join(str(error).split()):.300}"
    return None


def require_working_torch() -> None:
    if problem := _torch_problem():
        raise CannotRunError(
            f"No oracle can run, since torch does not work with NumPy {np.__version__} here ({problem}). "
            "Install aclnn-cts in a virtual environment of its own."
        )
