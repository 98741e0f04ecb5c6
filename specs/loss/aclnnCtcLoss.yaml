format: 1
op: aclnnCtcLoss
extends: ctc
page: ops-nn/loss/ctc_loss_v2/docs/aclnnCtcLoss.md
header: aclnn_ctc_loss.h
products: [950, a3, a2, 310p, 910]
params:
  logProbs: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16, DOUBLE], rank: [2, 3], strided: true}
  targets: {in: tensor, dtypes: [INT64, INT32, BOOL, FLOAT, FLOAT16], rank: [1, 2], strided: true}
  inputLengths: {in: int_array}
  targetlengths: {in: int_array}
  blank: {in: int64}
  zeroInfinity: {in: bool}
  negLogLikelihoodOut:
    {out: tensor, like: logProbs, rank: [0, 1], dtype: logProbs.dtype, shape: "logProbs.shape[1:-1]"}
  logAlphaOut: {out: tensor, like: logProbs, rank: 3, dtype: logProbs.dtype, shape: [samples, frames, width]}
let:
  lengths: targetlengths
  as_in_aten: logProbs.rank == 3 and is_integer(targets) and not zeroInfinity
  width: 2 * longest + 1 if product == '950' else (2 * longest + 8) // 8 * 8
rules:
  logAlphaOut-as-noted:
    holds: logAlphaOut.shape == [samples, frames, width]
    products: [950, a3, a2]
    says: logAlphaOut has the shape that the page gives for the product
errors:
  161001: ["*-null"]
  161002:
    [logProbs-dtype, targets-dtype, lengths-dtype, "*-rank", targets-hold-the-labels, lengths-for-each-sample,
     negLogLikelihoodOut-shape, logAlphaOut-as-noted, blank-is-a-class]
sample: ctc.sample(lead.rank, 'targetlengths', false)
data: ctc.inputs(logProbs, targets, blank)
aten:  # which pads no table, and leaves infinite losses to its caller
  - call: &loss _ctc_loss(logProbs, targets, inputLengths, targetlengths, blank, zeroInfinity)
    when: as_in_aten and width == 2 * longest + 1
  - {call: *loss, when: as_in_aten, gives: [negLogLikelihoodOut]}
kernel: ctc_kernel.loss(logProbs, targets, inputLengths, lengths, blank, zeroInfinity, width)
oracle: ctc.loss(logProbs, targets, inputLengths, lengths, blank, zeroInfinity, width)
example:
  args:
    logProbs:
      shape: [12, 4, 5]
      dtype: FLOAT
      data: [-1.0894, -2.7162, -0.9764, -1.9126, -2.6162, -2.0684, -2.4871, -2.0866, -1.7205, -0.7187,
        -2.4423, -1.2017, -1.4653, -1.1821, -2.5942, -2.467, -2.7257, -1.4135, -2.1042, -0.7248, -3.7759,
        -1.3742, -1.2549, -1.5807, -1.4562, -1.3826, -1.8995, -1.8527, -0.9493, -2.8895, -1.6316, -2.6603,
        -2.5014, -0.6992, -1.8609, -1.9269, -2.235, -0.8073, -1.8906, -1.8947, -0.3468, -2.5855, -2.0723,
        -2.7147, -3.6668, -0.9541, -1.7258, -2.0693, -1.6378, -2.1531, -3.5386, -3.483, -0.2532, -2.0557,
        -3.3261, -1.148, -1.808, -0.8244, -3.2414, -3.1909, -0.8866, -0.754, -4.4312, -3.4634, -2.6, -1.2785,
        -1.8347, -3.3122, -0.762, -2.8349, -1.4975, -1.3865, -0.9645, -3.8171, -2.0939, -2.3536, -2.0773,
        -1.4981, -0.8372, -2.0938, -1.2186, -0.8285, -2.9399, -2.1159, -2.362, -2.3139, -0.6503, -2.7249,
        -1.234, -3.7927, -0.7143, -2.5084, -3.2826, -2.6651, -1.1334, -1.6965, -1.9728, -2.3849, -1.6052,
        -0.9554, -1.6384, -1.2596, -2.168, -1.8476, -1.3866, -3.0455, -0.5737, -2.5339, -2.1118, -1.6681,
        -2.4675, -2.8842, -0.4329, -3.6266, -1.6925, -3.1023, -2.7696, -1.2755, -0.647, -2.4143, -2.0107,
        -2.0912, -1.3053, -0.8557, -3.0683, -1.2872, -3.6523, -1.6703, -2.7596, -0.8063, -2.4633, -1.2959,
        -1.6153, -2.3072, -1.0705, -3.0543, -0.6473, -1.165, -2.9025, -2.771, -3.5519, -2.04, -1.8667,
        -1.4289, -0.805, -1.4602, -0.7452, -1.5754, -3.1624, -3.1247, -1.4677, -1.2725, -2.9575, -1.8883,
        -1.2513, -1.2164, -1.5894, -2.2217, -2.3714, -1.211, -2.0843, -0.6515, -1.4252, -2.9402, -2.7964,
        -1.5261, -2.5471, -1.7167, -1.9846, -0.9488, -1.4847, -1.7093, -1.4095, -1.7293, -1.7675, -0.9203,
        -4.2299, -1.874, -1.4076, -1.6671, -1.9052, -0.833, -2.1839, -2.2459, -1.6193, -2.9108, -1.2114,
        -1.4616, -1.7297, -1.433, -2.2656, -0.7878, -1.8533, -1.8711, -2.0349, -2.2457, -2.1395, -1.4509,
        -0.7538, -2.6381, -0.8078, -2.1054, -2.6703, -1.1108, -3.3867, -1.7774, -1.8426, -1.9473, -1.3293,
        -1.3273, -1.349, -1.9842, -2.5357, -2.2161, -0.88, -1.5412, -1.8003, -2.7603, -0.8606, -2.0066,
        -1.8342, -2.2741, -1.8348, -1.5833, -0.9877, -3.5196, -2.3361, -0.9124, -0.9307, -2.5531, -1.4862,
        -1.2153, -1.4453, -3.4462, -1.5625, -2.6455, -1.4153, -1.3079, -1.1568, -2.2897]
    targets:
      shape: [4, 7]
      dtype: INT64
      data: [1, 2, 1, 1, 2, 4, 1, 2, 2, 2, 2, 2, 2, 3, 4, 2, 1, 4, 3, 1, 4, 4, 1, 4, 2, 2, 2, 3]
    inputLengths: [10, 10, 10, 10]
    targetlengths: [2, 3, 1, 5]
    blank: 0
    zeroInfinity: false
    negLogLikelihoodOut: {shape: [4], dtype: FLOAT}
    logAlphaOut: {shape: [4, 12, 16], dtype: FLOAT}
  result: {negLogLikelihoodOut: [10.19994, 12.48436, 14.90062, 9.359571]}
errata:
  formula: >-
    Its h is a decoding. The loss is -log p(l|x), and logAlphaOut holds the logarithms of the forward sums, as
    the example of aclnnCtcLossBackward shows. Only those at which a path arrives are judged.
  logAlphaOut: No shape is given for 310p and 910. They get that of a2, and no refusal of another is demanded.
  header: It has only FLOAT and DOUBLE, and three axes, for logProbs. The page counts here.
earlier:
  "9.1":
    deterministic: false
    deterministic_on_request: true
  "9.0":
    let: {width: (2 * longest + 8) // 8 * 8}
    params:
      logProbs negLogLikelihoodOut logAlphaOut: {lacks: {950 a3 a2 310p 910: [DOUBLE]}}
      # Only the header has these.
      targets: {unclear: {950 a3 a2 310p 910: [BOOL, FLOAT, FLOAT16]}}
  "8.5":
    products: [950, a3, a2]
    params: {targets: {unclear: {}}}
