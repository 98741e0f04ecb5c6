from aclnn_cts.compare import Close, Operand, sum_bound


def halve(x: Operand) -> Close:
    half = x.wide / 2
    return Close(half, sum_bound(half.abs(), 1, x.dtype))
