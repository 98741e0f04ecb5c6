format: 1
op: aclnnIsInTensorScalar
extends: scalar_predicate
page: ops-math/math/equal/docs/aclnnIsInTensorScalar.md
header: aclnn_isin_tensor_scalar.h
products: [950, a3, a2, 910]
rename: {self: element, other: testElement}
params:
  element:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, UINT16, BOOL, COMPLEX64, COMPLEX128,
      BF16]
    except: {"910": [BF16, COMPLEX64, COMPLEX128]}
    rank: [0, 8]
    strided: true
    values: {often: "[testElement.value.real]"}
  testElement: {in: scalar, like: element}
  assumeUnique: {in: bool}
  invert: {in: bool}
  out: {out: tensor, like: element, dtypes: [BOOL], except: {}, shape: element.shape}
errors:
  161001: ["*-null"]
  161002: [element-dtype, element-rank]
draw:
  testElement: >-
    pick([2**24, 2**24 + 1, 2**53 + 1]) if lead.dtype in [INT32, INT64] and chance(0.4)
    else pick([1, 1, 0, -1, 2, 3, 0.5, 0.1, 100])
    + (pick([0, 0.5j]) if is_complex(dtype_of('testElement')) else 0)
  out.dtype: BOOL
independent: elementwise
aten: isin.Tensor_Scalar(element, testElement, assume_unique=assumeUnique, invert=invert)
oracle: logic.compare('ne' if invert else 'eq', element, testElement, readings)
example:
  args:
    element: {shape: [5], dtype: DOUBLE, data: [0, 1, 2, 3, 2]}
    testElement: {value: 2, dtype: DOUBLE}
    assumeUnique: false
    invert: false
    out: {shape: [5], dtype: BOOL}
  result: {out: [0, 0, 1, 0, 1]}
earlier:
  "8.5":
    products: [950, a3, a2]
    let: {table_named: product == '950'}
    params:
      element testElement:
        lacks: {950 a3: [BOOL, COMPLEX128, COMPLEX64, UINT16]}
        unclear: {a2: [BOOL, COMPLEX128, COMPLEX64, UINT16]}
    errors: {161002: [testElement-dtype, promotable, out-dtype, out-rank-max, out-shape]}
