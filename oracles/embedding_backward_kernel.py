"""The gradient of an embedding table in float32, from sorted indices, with the mistakes of its kernels."""

from collections.abc import Set

import torch

from aclnn_cts.compare import Operand

from .summing_kernel import stored

_SHARE = 256  # sorted tokens for each core


def dense(
    planted: Set[str], grad: Operand, indices: Operand, rows: int, padding: int, by_frequency: bool
) -> torch.Tensor:
    places, order = indices.wide.reshape(-1).long().sort(stable=True)
    terms = grad.wide.float().reshape(len(places), grad.shape[-1])[order]
    if "index-in-16-bits" in planted:
        places = places % 2**16
    if "run-across-cores-overwritten" in planted:  # only the core that ends a run of equal indices counts
        ends = torch.searchsorted(places, places, right=True) - 1
        terms[torch.arange(len(places)) // _SHARE != ends // _SHARE] = 0
    if "last-token-missed" in planted and len(places) > _SHARE and len(places) % _SHARE:
        terms[-1] = 0
    table = torch.zeros(rows, terms.shape[1])
    if "adds-in-16-bits" in planted and len(places) <= 8 * _SHARE:
        for place, term in zip(places.tolist(), terms):
            table[place] = stored(table[place] + term, grad.dtype)
    else:
        table.index_add_(0, places, terms)
    if by_frequency and "frequency-ignored" not in planted:
        table /= torch.bincount(places, minlength=rows).clamp(min=1)[:, None]
    if "negative-padding-wraps" in planted and padding >= 2**63:
        padding = (padding - 2**64) % max(rows, 1)
    is_skipped = "padding-row-updated" in planted or ("padding-row-0-updated" in planted and not padding)
    if padding < rows and not is_skipped:
        table[padding] = 0
    return table
