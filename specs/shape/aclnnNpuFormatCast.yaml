format: 1
op: aclnnNpuFormatCast
extends: aclnn
page: ops-math/conversion/npu_format_cast/docs/aclnnNpuFormatCast.md
header: aclnn_npu_format_cast.h
products: [950, a3, a2]
params:
  srcTensor:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT32, UINT32, FLOAT8_E4M3FN, HIFLOAT8, FLOAT4_E2M1,
      FLOAT4_E1M2]
    formats: [ND, NCL, NCHW, NCDHW, NHWC, HWCN, NDHWC, FRACTAL_NZ, FRACTAL_NZ_C0_2, FRACTAL_NZ_C0_4,
      FRACTAL_NZ_C0_16, FRACTAL_NZ_C0_32, NC1HWC0, NDC1HWC0, FRACTAL_Z, FRACTAL_Z_3D]
    except:
      a3 a2: &only-950 [FLOAT8_E4M3FN, HIFLOAT8, FLOAT4_E2M1, FLOAT4_E1M2, FRACTAL_NZ_C0_2, FRACTAL_NZ_C0_4,
        FRACTAL_NZ_C0_16, FRACTAL_NZ_C0_32]
      950: [NHWC, HWCN, NDHWC, NC1HWC0, FRACTAL_Z]
    unclear: {950: [UINT32, NCL, NCHW, NCDHW, NDC1HWC0, FRACTAL_Z_3D]}
    rank: [2, 6]
    storage: tiled_shape(srcTensor)
    dims: [batch..., rows, columns]
  dstTensor:
    out: tensor
    like: srcTensor
    except: {a3 a2: *only-950, 950: [NHWC, HWCN, NDHWC, NC1HWC0, NDC1HWC0, FRACTAL_Z, FRACTAL_Z_3D]}
    unclear: {950: [UINT32, NCL, NCHW, NCDHW]}
    dtype: srcTensor.dtype
    shape: srcTensor.shape
    storage: tiled_shape(dstTensor)
let:
  kind: srcTensor.dtype
  tiled: "[FRACTAL_NZ, FRACTAL_NZ_C0_2, FRACTAL_NZ_C0_4, FRACTAL_NZ_C0_16, FRACTAL_NZ_C0_32]"
  for_convolution: "[NHWC, HWCN, NDHWC, NC1HWC0, NDC1HWC0, FRACTAL_Z, FRACTAL_Z_3D]"
  # The plain formats and the tiled ones that the tables of the constraints pair with them, in either
  # direction.
  plain: >-
    [ND] if product == '950' else [ND] + [[], [], [], [NCL], [NCHW], [NCDHW], []][min(srcTensor.rank, 6)]
  tiled_into: >-
    [FRACTAL_NZ] if product != '950' else [FRACTAL_NZ_C0_16] if kind == INT32
    else [FRACTAL_NZ_C0_16, FRACTAL_NZ_C0_32] if kind == FLOAT else [] if kind == UINT8 else [FRACTAL_NZ]
  tiled_from: >-
    [FRACTAL_NZ] if product != '950' else tiled if kind in [INT32, FLOAT]
    else [FRACTAL_NZ, FRACTAL_NZ_C0_16, FRACTAL_NZ_C0_32] if kind in [INT8, UINT8]
    else [] if kind == HIFLOAT8 else [FRACTAL_NZ]
  targets: tiled_into if srcTensor.format in plain else plain if srcTensor.format in tiled_from else []
left_out:
  convolution-formats:
    when: srcTensor.format in for_convolution or dstTensor.format in for_convolution
    products: [a3, a2]
    says: conversions with NC1HWC0, NDC1HWC0, FRACTAL_Z and FRACTAL_Z_3D, whose layouts the page does not give
  four-bits:
    when: srcTensor != null and kind in [FLOAT4_E2M1, FLOAT4_E1M2]
    products: [950]
    says: FLOAT4, whose tiles no page gives
rules:
  pair-listed:
    holds: dstTensor.format in targets
    says: the constraints list this conversion of formats for the dtype
  dense: {holds: srcTensor.contiguous and dstTensor.contiguous, says: both tensors are contiguous}
  ranks-checked:
    holds: 2 <= srcTensor.rank <= 6
    products: [950]
    says: srcTensor has 2 to 6 axes, which only 950 is said to check
  not-empty: {holds: srcTensor.numel > 0, says: "srcTensor is not empty, as the query before this call wants"}
  more-than-one-row:
    holds: srcTensor.shape[-2] > 1
    when: srcTensor.format == ND and kind in [FLOAT16, BF16]
    products: [950]
    says: a 16-bit matrix that goes into tiles has more than one row
  product-listed:
    says: the product is one that the page lists
    untestable: on any other product every call is open
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", dense, ranks-checked]
  361001: [product-listed]
draw:
  dstTensor.format: pick(targets)
aten: clone(srcTensor)
oracle: shape.reshape(srcTensor, dstTensor.shape)
example:  # with generated data
  args:
    srcTensor: {shape: [64, 128], dtype: INT8}
    dstTensor: {shape: [64, 128], dtype: INT8, format: FRACTAL_NZ}
  result: {}
errata:
  srcTensor.formats: >-
    The parameter table has fewer than the summary and the constraints, which are followed. It leaves 950
    NDC1HWC0 and FRACTAL_Z_3D, from which no conversion is listed there, so they are open.
  srcTensor.dtypes: On 950, no table of the constraints has UINT32. It is open there.
  dstTensor.rank: Its 4 to 8 axes are those of its storage. Its view is that of srcTensor, as in the examples.
  example: It converts INT32 for 950 alone. This is the same call in INT8, which every product has.
earlier:
  "9.0":
    params:
      srcTensor dstTensor:
        lacks:
          950: [HIFLOAT8, FLOAT4_E1M2, FRACTAL_NZ_C0_2, FRACTAL_NZ_C0_4]
          a3 a2: [NHWC, HWCN, NDHWC, NC1HWC0, FRACTAL_Z]
        # No table of the constraints has these. On a3 and a2 one has BF16, which the parameter table denies
        # them.
        unclear: {950: [UINT8, UINT32, NCL, NCHW, NCDHW, NDC1HWC0, FRACTAL_Z_3D], a3 a2: [BF16, NCL, NCHW]}
    let:
      plain: "[ND]"
      tiled_from: "[] if product == '950' else [FRACTAL_NZ]"
  "8.5":
    products: [a3, a2]
    params: {srcTensor dstTensor: {unclear: {a3 a2: [NCL, NCHW]}}}
