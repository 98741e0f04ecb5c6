"""Grouped products that a device adds to what is in memory."""

from collections.abc import Sequence, Set
from typing import Any

import torch

from aclnn_cts.compare import rounded

from . import grouped_kernel
from .grouped_add import as_grouped


def added(planted: Set[str], arguments: Sequence[Any]) -> torch.Tensor:
    call, target = as_grouped(arguments)
    (products,) = grouped_kernel.products(planted, call)
    if "product-in-input-dtype" in planted:
        products = rounded(products.double(), call.x[0].dtype).float()
    products = products.reshape(target.shape)
    return products if "target-overwritten" in planted else products + target.wide.float()
