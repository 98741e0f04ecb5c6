format: 1
op: aclnnAtanh
extends: aclnn
page: ops-math/math/atanh/docs/aclnnAtanh&aclnnInplaceAtanh.md
header: aclnn_atanh.h
products: [a3, a2, 310p, 910]
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {310p 910: [BF16]}
    unclear: {a2: [BF16, COMPLEX64, COMPLEX128], 310p 910: [COMPLEX64, COMPLEX128]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 0.5]}
  out:
    out: tensor
    like: input
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, COMPLEX64, COMPLEX128]
    shape: input.shape
rules:
  complex-kept:
    holds: is_complex(out) or not is_complex(input)
    says: a complex input has a complex output
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-shape, "*-rank-max"]
compared: ["*-unclear"]
independent: elementwise
aten: atanh(input)
oracle: transcendental.atanh(input, out)
example:
  args:
    input: {shape: [4, 2], dtype: FLOAT, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0.1003353, 0.2027326, 0.3095196, 0.4236489, 0.5493061, 0.6931472, 0.8673005, 1.098612]}
errata:
  formula: The formula lacks the factor 1/2 of the inverse hyperbolic tangent.
  input.dtypes: A note grants the further dtypes to A3 alone, while the header names them for every product.
earlier:
  "8.5":
    products: [a3, a2]
    rules:
      integers-give-float:
        holds: out.dtype == FLOAT
        when: is_integer(input) or is_bool(input)
        says: an integer or BOOL input has a FLOAT output
    compared: ["*-unclear", integers-give-float]
    draw: {out.dtype: FLOAT if is_integer(input) or is_bool(input) else null}
