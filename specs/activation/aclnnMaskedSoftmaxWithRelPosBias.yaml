format: 1
op: aclnnMaskedSoftmaxWithRelPosBias
extends: aclnn
page: ops-nn/norm/masked_softmax_with_rel_pos_bias/docs/aclnnMaskedSoftmaxWithRelPosBias.md
header: aclnn_masked_softmax_with_rel_pos_bias.h
products: [a3, a2, 310p]
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p: [BF16]}
    rank: [4, 5]
    dims: [windows..., heads, queries, keys]
  attenMaskOptional: {in: tensor, optional: true, like: x, rank: [3, 5], dtype: x.dtype}
  relativePosBias: {in: tensor, like: x, rank: [3, 5], dtype: x.dtype}
  scaleValue: {in: double}
  innerPrecisionMode: {in: int64}
  out: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
let:
  plane: "x.shape[-2:]"
  masks: attenMaskOptional.shape[1 if attenMaskOptional.rank == 5 else 0]
  block: 32 // item_size(x)
rules:
  mask-fits:
    holds: >-
      attenMaskOptional.shape in [[masks] + plane, [masks, 1] + plane, [1, masks, 1] + plane]
      and (x.shape[1] == masks if x.rank == 5 else x.shape[0] == 0 or (masks > 0 and x.shape[0] % masks == 0))
    when: attenMaskOptional is not null
    says: the mask is (W, S1, S2), (W, 1, S1, S2) or (1, W, 1, S1, S2)
  bias-fits:
    holds: "relativePosBias.shape == [1] * (relativePosBias.rank - 3) + x.shape[-3:]"
    says: the bias is (N, S1, S2), after any axes of size 1
  mask-given: {holds: attenMaskOptional is not null, says: the mask is given}
  usual-precision:
    {holds: innerPrecisionMode == 0, says: "innerPrecisionMode is 0, as the page explains no value"}
  whole-blocks: {holds: "x.shape[-1] % block == 0", products: [310p], says: a row is a multiple of 32 bytes}
  row-fits-the-buffer:
    holds: ceil_div(x.shape[-1], block) * block * (24 if attenMaskOptional is null else 32) + 288 < 190 * 1024
    says: a row needs less than 190 KiB of the unified buffer, whose size the page does not give
    witness: {x: "[1, 1, 2, 8192]"}
  not-empty: {holds: x.numel > 0, says: "x is not empty, of which the page says nothing"}
errors:
  161001: ["*-null"]
  561002: [x-dtype, attenMaskOptional-dtype, relativePosBias-dtype, out-dtype, "*-format", "*-rank",
    out-shape, mask-fits, bias-fits]
compared: [mask-given]
draw:
  count: size()
  keys: size(1, 6000)
  x: >-
    ([size(), count] if lead.rank == 5 else [size() * count]) + shape(2)
    + [ceil_div(keys, 16) * 16 if product == '310p' else keys]
  attenMaskOptional: pick([[count], [count, 1], [1, count, 1]]) + plane
  relativePosBias: "[1] * between(0, 2) + x.shape[-3:]"
  scaleValue: pick([1, 1, 0.125, 0.17677669529663687, 2, -1, 0])
  innerPrecisionMode: 0
independent: -2
kernel: masked_softmax_kernel.with_position_bias(x, attenMaskOptional, relativePosBias, scaleValue)
faults:
  bias-scaled: dispatch
  mask-by-batch: specialised-path
  maximum-not-taken-off: special-values
  scores-in-16-bits: precision
  sum-misses-last-tile: tail
oracle: masked_softmax.with_position_bias(x, attenMaskOptional, relativePosBias, scaleValue)
example:
  args:
    x:
      shape: [1, 1, 1, 2, 16]
      dtype: FLOAT
      data: [1.08, -1.56, -1.3, -2.01, 2.18, -2.23, -3.58, 3.22, 1.25, -0.56, -0.3, -1.01, 1.08, -1.13, -3.08,
        -2.22, -0.08, -2.56, 1.35, 1.01, 0.35, -1.03, -1.28, 1.22, 0.08, -2.56, -1.01, -1.01, -0.18, -6.23,
        4.55, -1.82]
    attenMaskOptional:
      shape: [1, 2, 16]
      dtype: FLOAT
      data: [2, 2, 2, 2, 3, 3, 3, 3, 2, 2, 2, 2, 3, 3, 3, 3, 2, 2, 2, 2, 3, 3, 3, 3, 2, 2, 2, 2, 3, 3, 3, 3]
    relativePosBias:
      shape: [1, 2, 16]
      dtype: FLOAT
      data: [1, 1, 1, 1, 4, 4, 4, 4, 1, 1, 1, 1, 4, 4, 4, 4, 1, 1, 1, 1, 4, 4, 4, 4, 1, 1, 1, 1, 4, 4, 4, 4]
    scaleValue: 1
    innerPrecisionMode: 0
    out: {shape: [1, 1, 1, 2, 16], dtype: FLOAT}
  result:
    out: [0.001434713, 0.00010238294, 0.00013278352, 6.5282246e-05, 0.23532436, 0.0028604096, 0.00074153333,
      0.66578369, 0.0017005723, 0.00027830569, 0.00036094302, 0.00017745554, 0.078332676, 0.0085931454,
      0.0012225818, 0.0028891572, 0.00016699254, 1.3984494e-05, 0.00069781158, 0.00049668157, 0.01401592,
      0.0035261049, 0.0027461333, 0.033454752, 0.00019596756, 1.3984494e-05, 6.5887525e-05, 6.5887525e-05,
      0.0082498403, 1.9451985e-05, 0.9346703, 0.0016003044]
errata:
  attenMaskOptional: An error row refuses null, and the constraints describe calls without it. Null is open.
earlier:
  "8.5": {products: [a3, a2]}
