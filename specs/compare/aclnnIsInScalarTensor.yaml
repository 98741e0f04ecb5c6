format: 1
op: aclnnIsInScalarTensor
extends: scalar_predicate
page: ops-math/math/equal/docs/aclnnIsInScalarTensor.md
header: aclnn_isin.h
products: [a3, a2, 910]
rename: {self: testElements, other: element}
params:
  element: {in: scalar, like: testElements}
  testElements:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, UINT16, BOOL, COMPLEX64, COMPLEX128,
      BF16]
    except: {"910": [BF16, COMPLEX64, COMPLEX128]}
    rank: [0, 8]
    strided: true
  assumeUnique: {in: bool}
  invert: {in: bool}
  out: {out: tensor, like: testElements, dtypes: [BOOL], except: {}, shape: "[]"}
rules:
  out-either-shape:
    holds: out.rank == 0 or out.shape == testElements.shape
    says: out has no axes, or the shape of testElements
    witness: {testElements: "[3]", out: "[2]"}
  out-shape: {witness: {testElements: "[3]", out: "[3]"}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank", out-either-shape]
draw:
  element: >-
    pick([2**24, 2**24 + 1, 2**53 + 1]) if lead.dtype in [INT32, INT64] and chance(0.4)
    else pick([1, 1, 0, -1, 2, 3, 0.5, 0.1, 100])
    + (pick([0, 0.5j]) if is_complex(dtype_of('element')) else 0)
  out.dtype: BOOL
data: likeness.at_most_once(element, testElements)
aten: isin.Scalar_Tensor(element, testElements, assume_unique=assumeUnique, invert=invert)
oracle: likeness.is_among(element, testElements, invert, readings)
example:
  args:
    element: {value: 4, dtype: DOUBLE}
    testElements: {shape: [3], dtype: DOUBLE, data: [1, 2, 3]}
    assumeUnique: false
    invert: true
    out: {shape: [], dtype: BOOL}
  result: {out: [1]}
errata:
  out: >-
    Both tables give it the shape of testElements. The header asks whether element is among them, and the
    example has an out without axes. That is taken as the call, and the tables' shape is open.
earlier:
  "8.5":
    products: [a3, a2]
    params:  # The only list is that of a3.
      element testElements:
        lacks: {a3: [BOOL, COMPLEX128, COMPLEX64, UINT16]}
        unclear: {a2: [BOOL, COMPLEX128, COMPLEX64, UINT16]}
    open: [out-rank-max]
    errors: {161002: [promotable, out-shape]}
