from aclnn_cts.compare import Exact, Operand


def amax(x: Operand, dims: tuple[int, ...]) -> Exact:
    return Exact(x.native.amax(list(dims)))
