format: 1
op: aclnnUniqueConsecutive
extends: aclnn
page: ops-nn/index/unique_consecutive/docs/aclnnUniqueConsecutive.md
header: aclnn_unique_consecutive.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL,
      COMPLEX64, COMPLEX128]
    except: {950: [DOUBLE, COMPLEX64, COMPLEX128, BOOL]}
    rank: [0, 8]
    strided: true
  returnInverse: {in: bool}
  returnCounts: {in: bool}
  dim: {in: int64}
  valueOut:
    out: tensor
    like: self
    strided: false
    dtype: self.dtype
    shape: "[self.numel] if flat else self.shape"
    shape_from_data: true
  inverseOut: {out: tensor, dtypes: [INT32, INT64], shape: "self.shape if flat else [slices]"}
  countsOut:
    out: tensor
    like: inverseOut
    dtype: inverseOut.dtype
    shape: "[slices]"
    shape_from_data: true
let:
  flat: dim == 1000
  along: null if flat else dim
  slices: self.numel if flat else self.shape[dim]
rules:
  dim-in-range:
    holds: flat or -self.rank <= dim < self.rank
    says: dim is 1000 or lies in [-rank, rank - 1]
  slices-not-empty:
    holds: flat or self.rank == 1 or self.numel > 0
    says: slices have elements, or it is not said what shape is left
  flat-only: {holds: flat, products: [950], says: dim is 1000}
  no-inverse: {holds: not returnInverse, products: [950], says: returnInverse is false}
  no-timeout-risk:
    holds: slices <= 200000000
    products: [a3, a2]
    says: there are at most 200 million slices, beyond which the page warns of a timeout
    witness: {self: "[200000001]"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", countsOut-same-dtype]
compared: [flat-only, no-inverse]
dims:
  slices: slices
  width: self.numel // max(slices, 1)
draw:
  dim: 1000 if product == '950' or self.rank == 0 or chance(0.4) else axis(self.rank)
  returnInverse: product != '950' and chance(0.6)
data: uniques.with_duplicates(self, along, true)
aten: unique_consecutive(self, true, true, along)
oracle: uniques.consecutive(self, along, returnInverse, returnCounts)
allows:
  "nan-*": {says: the page does not say whether two NaNs are alike}
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 1, 3, 3, 1, 1, 3]}
    returnInverse: false
    returnCounts: false
    dim: 1000
    valueOut: {shape: [8], dtype: FLOAT}
    inverseOut: {shape: [4, 2], dtype: INT64}
    countsOut: {shape: [8], dtype: INT64}
  result: {}
errata:
  valueOut.dtypes: The note on 950 names only self, whose dtype it must have.
  valueOut: >-
    The table gives the outputs the rank of self, and the example others. Each starts as the largest that
    PyTorch's can be, and the launch shortens valueOut and countsOut, which torch_npu relies on.
  example: It passes dim 0 with the outputs of the flat mode. This is that mode.
earlier:
  "9.1":
    params:
      self valueOut: {has: {950: [BOOL, COMPLEX128, COMPLEX64, DOUBLE]}}
      inverseOut countsOut: {lacks: {950 a3 a2: [INT32]}}
    rules:
      flat-only: null
      no-inverse: null
      dim-names-an-axis: {holds: not flat, says: "dim is not 1000, which this page does not give for no axis"}
    compared: [dim-names-an-axis]
    draw:
      dim: axis(self.rank)
      returnInverse: chance(0.6)
    example:
      args:
        self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 1, 3, 3, 1, 1, 3]}
        returnInverse: false
        returnCounts: false
        dim: 0
        valueOut: {shape: [4, 2], dtype: FLOAT}
        inverseOut: {shape: [4], dtype: INT64}
        countsOut: {shape: [4], dtype: INT64}
      result: {}
  "8.5": {open: [valueOut-dtype], errors: {161002: [valueOut-same-dtype]}}
