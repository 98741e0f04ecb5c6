# What torch_npu calls for ATen's operators, with its default settings, by Ascend/op-plugin at 517f2e7d and
# Ascend/pytorch at 9e73e708a. An operator that is not here is looked up in the specs' `aten` lines.
# docs/tracing.md explains the keys. This file is about the framework: no spec may take a fact from it.
format: 1
let:
  only_aclnn: product == '950'
  from_a2: product in ['950', 'a3', 'a2']
  has_foreach: from_a2
  fuses_attention: product not in ['910', '310p']
  cube: 2 if product in ['910', '310p'] else 0
  cube_of_convolution: 1 if product in ['910', '310p'] else 3
  seed: 0
  all_axes: range(self.rank)
  planes: weight.rank - 2
  statistics_dtype: DOUBLE if input.dtype == DOUBLE else FLOAT
  largest: 65504.0 if self.dtype == FLOAT16 else 3.3895314e+38 if self.dtype == BF16 else 3.4028235e+38
  integers_below: >-
    2**11 + 1 if self.dtype == FLOAT16 else 2**8 + 1 if self.dtype == BF16
    else 2**24 + 1 if self.dtype == FLOAT else 2**53 + 1 if self.dtype == DOUBLE
    else 1 if self.dtype == BOOL else 255 if self.dtype == UINT8 else 2**(8 * item_size(self) - 1) - 1
  scatter_mode: 1 if reduce == 'add' else 2 if reduce == 'multiply' else 0
  division_mode: 1 if rounding_mode == 'trunc' else 2
  reduction_mode: >-
    1 if reduce == 'sum' else 2 if reduce == 'prod' else 3 if reduce == 'amax' else 4 if reduce == 'amin' else 5
  enabled: 1.0
  # The mask of a max pool has a bit for each place of each window.
  mask_shape: >-
    self.shape[:-2] + [prod((kernel_size * 2)[:2]), (-(-prod((grad_output or out).shape[-2:]) // 16) + 1) * 32]
  alphas: 2 * max(target_lengths) + 1
  alpha_shape: "[len(target_lengths), log_probs.shape[0], alphas if only_aclnn else -(-alphas // 8) * 8]"
  bags: offsets.shape[0] - int(include_last_offset)
  synchronised_dtype: FLOAT16 if input.dtype == mean.dtype == FLOAT16 else FLOAT
  is_older_recurrence: any(one.dtype == BF16 or one.dtype != input.dtype for one in params)
  next_tokens: 0 if causal else 2**31 - 1
  precision: 2 if mask is not null and not causal and query.shape[2] > 1 else 0
  # Otherwise a foreach operator goes member by member.
  at_once: >-
    has_foreach and is_float(out[0]) and all(one.contiguous and one.dtype == out[0].dtype for one in lists)
    and all(member_shapes(each) == member_shapes(out) for each in operands)
  operands: "[each for each in [self, other, tensor1, tensor2, tensors1, weights, src] if each]"
  lists: "[one for each in operands for one in each]"
  exponents_at_once: >-
    has_foreach and is_float(out[0]) and all(one.contiguous and one.dtype == out[0].dtype for one in exponent)
    and member_shapes(exponent) == member_shapes(out)
assumes:
  enabled: fake quantisation is enabled
  only_aclnn: torch_npu runs on {product}, and makes other calls on some products
  fuses_attention: torch_npu runs on {product}, and makes other calls on some products
  cube: cubeMathType is torch_npu's default on {product}
  cube_of_convolution: cubeMathType is torch_npu's default on {product}
  seed: the seed and the offset are 0
# PyTorch composes these, or their derivatives, of other operators, and torch_npu has kernels for them.
whole:
  [matmul, matmul.out, scaled_dot_product_attention, dropout, dropout_, softmax.int, one_hot,
   isfinite, isclose, l1_loss, kl_div, binary_cross_entropy_with_logits, cdist, inverse, slogdet,
   linalg_cholesky, conv_tbc_backward, fill_diagonal_, lstm_cell,
   repeat_interleave.self_int, repeat_interleave.self_Tensor, lstm.input, lstm.data, gru.input, gru.data]
in_float_under_autocast:
  [acos, asin, cosh, erfinv, exp, expm1, log, log10, log2, log1p, reciprocal, rsqrt, sinh, tan, pow, softplus,
   native_layer_norm, native_group_norm, logsumexp, renorm, softmax, _log_softmax, cumprod, cumsum, sum, norm,
   linalg_vector_norm]
calls:
  # Products
  matmul: aclnnMatmul(self, other, out, cube)
  mm: aclnnMm(self, mat2, out, cube)
  bmm: aclnnBatchMatMul(self, mat2, out, cube)
  mv: aclnnMv(self, vec, out, cube)
  vdot: aclnnDot
  triangular_solve: aclnnTriangularSolve
  addmm: aclnnAddmm(self, mat1, mat2, beta, alpha, out, cube)
  baddbmm baddbmm_: aclnnBaddbmm(self, batch1, batch2, beta, alpha, out, cube)
  addmm_: aclnnInplaceAddmm(self, mat1, mat2, beta, alpha, cube)
  addbmm addbmm_: aclnnAddbmm(self, batch1, batch2, beta, alpha, out, cube)
  addmv addmv_: aclnnAddmv(self, mat, vec, alpha, beta, out, cube)
  addr: aclnnAddr
  addr_: aclnnInplaceAddr
  conv_tbc: aclnnConvTbc(self, weight, bias, pad, out, cube_of_convolution)
  conv_tbc_backward: aclnnConvTbcBackward(self, input, weight, bias, pad, cube_of_convolution, *outs)
  _conv_depthwise2d: >-
    aclnnConvDepthwise2d(self, weight, kernel_size, bias, stride, padding, dilation, out, cube_of_convolution)
  convolution _convolution: >-
    aclnnConvolution(input, weight, bias, (stride * planes)[:planes], (padding * planes)[:planes],
    (dilation * planes)[:planes], transposed, (output_padding * planes)[:planes], groups, out,
    cube_of_convolution)
  convolution_backward:
    call: >-
      aclnnConvolutionBackward(grad_output, input, weight, bias_sizes, (stride * planes)[:planes],
      (padding * planes)[:planes], (dilation * planes)[:planes], transposed,
      (output_padding * planes)[:planes], groups, output_mask, cube_of_convolution, *outs)
    shapes: "[input.shape, weight.shape, grad_output.shape[1:2]]"
    dtypes: "[input.dtype, weight.dtype, grad_output.dtype]"

  # Linear algebra and distances
  inverse: aclnnInverse
  slogdet: aclnnSlogdet
  linalg_cholesky: aclnnLinalgCholesky
  slogdet_backward linalg_cholesky_backward: {instead: torch_npu's calls for this gradient are not followed}
  linalg_qr: aclnnLinalgQr(A, 1 if mode == 'complete' else 2 if mode == 'r' else 0, *outs)
  _linalg_svd:
    call: aclnnSvd(A, full_matrices, compute_uv, outs[1], outs[0], outs[2])
    shapes: "[null, null, A.shape[:-2] + [A.shape[-1], outs[2].shape[-2]] if compute_uv else null]"
  linalg_cross: aclnnLinalgCross(self, other, dim % self.rank, out)
  _pdist_forward: aclnnPdist
  _cdist_forward: aclnnCdist(x1, x2, p, 2 if abs(p - 2) < 1e-6 else compute_mode or 0, out)
  _cdist_backward:
    - when: not only_aclnn and (p <= 2 or p == inf)
      instead: torch_npu runs it by its older interface on this product
    - aclnnCdistBackward(grad, x1, x2, cdist, -1 if p == inf else p, out)

  # Attention and dropout
  npu_fusion_attention:
    - when: only_aclnn
      call: >-
        aclnnFlashAttentionScoreV4(query, key, value, null, null, null, mask, null, null, null, null, null, null,
        [], [], [], [], [], scale, 1 - p, 2**31 - 1, next_tokens, query.shape[1], 'BNSD', precision,
        2 if causal else 0, 0, 1, '', seed, seed, statistic, statistic, unused, attention)
    - >-
      aclnnFlashAttentionScore(query, key, value, null, dropped, null, mask, [], scale, 1 - p, 2**31 - 1,
      next_tokens, query.shape[1], 'BNSD', precision, 2 if causal else 0, statistic, statistic, unused,
      attention)
  npu_fusion_attention_grad:
    - when: only_aclnn
      call: >-
        aclnnFlashAttentionScoreGradV4(query, key, value, grad, null, null, null, mask, statistic, statistic,
        null, attention, null, null, null, null, null, null, null, null, [], [], [], [], [], scale, 1 - p,
        2**31 - 1, next_tokens, query.shape[1], 'BNSD', '', precision, 2 if causal else 0, 1, seed, seed, 0,
        *outs, null, null, unused, of_sink)
      tensors: {of_sink: "[[0], FLOAT]"}
    - >-
      aclnnFlashAttentionScoreGrad(query, key, value, grad, null, dropped, null, mask, statistic, statistic,
      null, attention, [], scale, 1 - p, 2**31 - 1, next_tokens, query.shape[1], 'BNSD', precision,
      2 if causal else 0, *outs, unused)
  _masked_softmax:
    - when: self.rank == 4 and dim in [null, -1, 3] and mask_type == 2
      call: aclnnScaledMaskedSoftmax(self, mask, 1.0, false, out)
  _masked_scale: aclnnMaskedScale
  dropout_mask: aclnnDropoutGenMaskV2(shape, p, seed, seed, dtype, out)
  dropout_by_mask: aclnnDropoutDoMask
  dropout_with_mask: aclnnDropoutV3(self, null, p, seed, seed, *outs)

  # Copies and fills
  copy_: aclnnInplaceCopy(self, src)
  npu_dtype_cast: aclnnCast(self, out.dtype, out)
  ones ones_like: aclnnInplaceOne(out)
  fill_: [{number: value, call: aclnnInplaceFillScalar}, aclnnInplaceFillTensor]
  fill_diagonal_: aclnnInplaceFillDiagonal
  masked_fill_.Scalar: aclnnInplaceMaskedFillScalar
  masked_fill_.Tensor: aclnnInplaceMaskedFillTensor
  arange: aclnnArange(0 if start is null else start, end, 1 if step is null else step, out)
  range: aclnnRange(start, end, 1 if step is null else step, out)
  linspace.default linspace.out: aclnnLinspace(start, end, steps, out)
  logspace.default logspace.out: aclnnLogSpace(start, end, steps, base, out)
  eye: aclnnEye(n, n if m is null else m, out)
  _chunk_cat:
    when: >-
      dim % tensors[0].rank == 0 and all(one.contiguous for one in tensors)
      and tensors[0].dtype in [FLOAT, FLOAT16, BF16]
    call: aclnnChunkCat(tensors, 0, num_chunks, out)
  cat: aclnnCat([one for one in tensors if one.shape != [0]], dim % out.rank, out)
  repeat_interleave:
    - {number: repeats, when: dim is null, call: "aclnnRepeatInterleaveInt(self, repeats, out.numel, out)"}
    - number: repeats
      call: aclnnRepeatInterleaveIntWithDim(self, repeats, dim, out.shape[dim], out)
    - {when: self is null, call: "aclnnRepeatInterleaveTensor(repeats, out.numel, out)"}
    - {when: dim is null, call: "aclnnRepeatInterleave(self, repeats, out.numel, out)"}
    - aclnnRepeatInterleaveWithDim(self, repeats, dim, out.shape[dim], out)
  repeat_interleave_backward:
    call: aclnnRepeatInterleaveGrad(grad, repeats, dim % grad.rank, out)
    shapes: "[[repeats.numel] if grad.rank == 1 else null]"
  split_with_sizes_copy: aclnnSplitWithSize

  # Indices
  embedding: aclnnEmbedding(weight, indices, out)
  # The C API has it unsigned.
  embedding_dense_backward: >-
    aclnnEmbeddingDenseBackward(grad_output, indices, num_weights, padding_idx % 2**64, scale_grad_by_freq,
    out)
  renorm_of_rows: aclnnEmbeddingRenorm
  _embedding_bag _embedding_bag_forward_only:
    call: aclnnEmbeddingBag
    shapes: >-
      [null, [0] if mode == 0 and padding_idx < 0 else indices.shape, offsets.shape if only_aclnn else [bags],
       out.shape if mode == 2 else [0] if only_aclnn else [bags]]
  gather: aclnnGather(self, dim, index, out)
  index_by_positions: aclnnIndex
  put_by_positions: aclnnIndexPutImpl(out, indices, values, accumulate, unsafe)
  nonzero_by_axis: aclnnNonzeroV2
  index_add_to_out: aclnnIndexAdd(out, dim, index, source, alpha, out)
  index_fill: aclnnIndexFill
  index_fill_: aclnnInplaceIndexFill
  one_hot_of_values: aclnnOneHot(self, out.shape[-1], on, off, -1, out)
  scatter:
    - {when: src is null, call: "aclnnScatterValue(self, dim, index, value, scatter_mode, out)"}
    - aclnnScatter(self, dim, index, src, scatter_mode, out)
  scatter_:
    - {when: src is null, call: "aclnnInplaceScatterValue(self, dim, index, value, scatter_mode)"}
    - aclnnInplaceScatter(self, dim, index, src, scatter_mode)
  scatter_add_: aclnnScatterAdd(self, dim, index, src, self)
  scatter_sum_to_out: aclnnScatterReduce(out, dim, index, src, 1, true, out)
  scatter_reduce.two: {instead: torch_npu runs this kind of reduction on the CPU}
  scatter_reduce.two_out: aclnnScatterReduce(self, dim, index, src, reduction_mode, include_self, out)
  scatter_reduce_:
    - when: reduce == 'sum' and include_self and self.dtype == FLOAT and not only_aclnn
      call: aclnnInplaceScatterReduce(self, dim, index, src, 1, true)
    - {instead: torch_npu runs this kind of reduction on the CPU}
  nonzero: {call: aclnnNonzero, shapes: "[[self.numel, self.rank]]"}
  masked_select: {call: aclnnMaskedSelect, shapes: "[[prod(broadcast(self.shape, mask.shape))]]"}
  isin:
    - {number: element, call: aclnnIsInScalarTensor}
    - {number: test_element, call: aclnnIsInTensorScalar}
    - {instead: "torch_npu sorts the elements, by calls whose sizes depend on the data"}
  searchsorted:
    - number: self
      call: aclnnSearchSorteds(sorted_sequence, self, out_int32, right or side == 'right', sorter, out)
    - aclnnSearchSorted(sorted_sequence, self, out_int32, right or side == 'right', sorter, out)
  bucketize:
    - {number: self, call: "aclnnSearchSorteds(boundaries, self, out_int32, right, null, out)"}
    - {when: "only_aclnn and DOUBLE not in [self.dtype, boundaries.dtype]", call: aclnnBucketize}
    - aclnnSearchSorted(boundaries, self, out_int32, right, null, out)
  _unique: {call: aclnnUnique, shapes: "[[self.numel], self.shape if return_inverse else [0]]"}
  _unique2:
    call: aclnnUnique2
    shapes: >-
      [[self.numel], self.shape if return_inverse or return_counts else [0],
       [self.numel if return_counts else 0]]
  unique_dim:
    call: aclnnUniqueDim(self, sorted, return_inverse, dim, *outs)
    shapes: "[self.shape, [self.shape[dim]], [self.shape[dim]]]"
  unique_consecutive:
    - when: dim is null
      call: aclnnUniqueConsecutive(self, return_inverse, return_counts, 1000, *outs)
      shapes: "[[self.numel], self.shape if return_inverse else [0], [self.numel if return_counts else 0]]"
    - call: aclnnUniqueConsecutive
      shapes: >-
        [self.shape, [self.shape[dim] if return_inverse else 0], [self.shape[dim] if return_counts else 0]]

  # Reductions
  sum: aclnnReduceSum(self, dim or [], keepdim or false, out.dtype, out)
  mean: >-
    aclnnMean(self, all_axes if dim is null and keepdim is not null else dim or [], keepdim or false,
    out.dtype, out)
  all: aclnnAll(self, all_axes if dim is null else dim, keepdim or false, out)
  any: aclnnAny(self, all_axes if dim is null else dim, keepdim or false, out)
  nansum: aclnnReduceNansum(self, all_axes if dim is null else dim, keepdim, dtype or out.dtype, out)
  amax: aclnnAmax
  _aminmax: [{when: dim is null, call: aclnnAminmaxAll}, aclnnAminmaxDim]
  aminmax: aclnnAminmax(self, all_axes if dim is null else dim, keepdim, *outs)
  std: aclnnStd(self, all_axes if dim is null else dim, 1 if correction is null else correction, keepdim, out)
  std_mean: >-
    aclnnStdMeanCorrection(self, all_axes if dim is null else dim, 1 if correction is null else correction,
    keepdim, *outs)
  var: aclnnVarCorrection(self, dim or [], 1 if correction is null else correction, keepdim, out)
  var_mean: >-
    aclnnVarMean(self, all_axes if dim is null else dim, 1 if correction is null else correction, keepdim,
    *outs)
  linalg_vector_norm: aclnnLinalgVectorNorm(self, ord, dim or [], keepdim, out.dtype, out)
  norm: aclnnNorm(self, 2 if p is null else p, dim or [], keepdim or false, out)
  renorm: aclnnRenorm(self, p, dim % self.rank, maxnorm, out)
  renorm_: aclnnInplaceRenorm(self, p, dim % self.rank, maxnorm)
  cumsum: aclnnCumsum(self, dim, out.dtype, out)
  cumprod cumprod_: aclnnCumprod(self, dim, out.dtype, out)
  histc:
    - {when: min != max, call: "aclnnHistc(self, bins, float(min), float(max), out)"}
    - {instead: "torch_npu passes the least and the greatest element, which a trace does not read"}
  equal: {call: "aclnnEqual(self, other, answer)", tensors: {answer: "[[1], BOOL]"}}
  sort: aclnnSort(self, stable or false, dim, descending, *outs)
  median: [{when: dim is null, call: aclnnMedian}, aclnnMedianDim]
  nanmedian: [{when: dim is null, call: aclnnNanMedian}, aclnnNanMedianDim]

  # Layers
  _softmax: aclnnSoftmax(self, dim, out)
  _log_softmax: aclnnLogSoftmax(self, dim, out)
  _softmax_backward_data: aclnnSoftmaxBackward(grad_output, output, dim, out)
  _log_softmax_backward_data: aclnnLogSoftmaxBackward(grad_output, output, dim, out)
  gelu:
    - {when: only_aclnn, call: "aclnnGeluV2(self, int(approximate == 'tanh'), out)"}
    - aclnnGelu(self, out)
  gelu_backward: [{when: only_aclnn, call: aclnnGeluBackwardV2}, "aclnnGeluBackward(grad_output, self, out)"]
  silu_backward: aclnnSiluBackward
  mish_backward: aclnnMishBackward
  elu_backward: aclnnEluBackward
  hardswish_backward: aclnnHardswishBackwardV2
  log_sigmoid_forward: {call: aclnnLogSigmoidForward, shapes: "[null, [0]]"}
  log_sigmoid_backward: {call: aclnnLogSigmoidBackward, tensors: {buffer: "[[0], self.dtype]"}}
  _prelu_kernel: aclnnPrelu
  _prelu_kernel_backward:
    call: aclnnPreluBackward
    tensors: {weight: "[[weight.numel], weight.dtype]"}
    shapes: "[null, weight.shape]"
  native_layer_norm: {call: aclnnLayerNorm, dtypes: "[null, statistics_dtype, statistics_dtype]"}
  native_layer_norm_backward: {call: aclnnLayerNormBackward, dtypes: "[null, FLOAT, FLOAT]"}
  native_batch_norm _native_batch_norm_legit:
    call: aclnnBatchNorm(input, weight, bias, running_mean, running_var, training, momentum, eps, *outs)
    shapes: "[null, input.shape[1:2], input.shape[1:2]]"
    dtypes: "[null] + [FLOAT if training else input.dtype] * 2"
  _native_batch_norm_legit_no_training:
    call: aclnnBatchNorm(input, weight, bias, running_mean, running_var, false, momentum, eps, *outs)
    shapes: "[null, input.shape[1:2], input.shape[1:2]]"
    dtypes: "[null, input.dtype, input.dtype]"
  native_batch_norm_backward: {call: aclnnBatchNormBackward, dtypes: "[null, FLOAT, FLOAT]"}
  batch_norm_stats: {call: aclnnBatchNormStats, dtypes: "[FLOAT, FLOAT]"}
  batch_norm_gather_stats_with_counts:
    {call: aclnnBatchNormGatherStatsWithCounts, dtypes: "[synchronised_dtype] * 2"}
  batch_norm_elemt: aclnnBatchNormElemt
  batch_norm_backward_reduce: {call: aclnnBatchNormReduceBackward, dtypes: "[synchronised_dtype] * 4"}
  batch_norm_backward_elemt: aclnnBatchNormElemtBackward
  native_group_norm: {call: aclnnGroupNorm, dtypes: "[null, input.dtype, input.dtype]"}
  lstm_cell lstm_cell_backward: {instead: "torch_npu runs it by its older interface, with no aclnn call"}
  _thnn_fused_lstm_cell: aclnnThnnFusedLstmCell
  _thnn_fused_lstm_cell_backward_impl:
    call: aclnnThnnFusedLstmCellBackward
    shapes: "[null, null, workspace.shape[1:]]"
    dtypes: "[cx.dtype] * 3"
  lstm:
    - &packed {when: is_packed, instead: torch_npu's calls for a packed sequence are not followed}
    - &older_lstm
      when: is_older_recurrence or len(params) != 4
      instead: torch_npu runs an LSTM of this kind by its older interface, with no aclnn call
    - >-
      aclnnLSTM(input, params, hx, null, has_biases, num_layers, dropout, train, bidirectional, batch_first,
      *outs)
  lstm_backward:
    - *packed
    - *older_lstm
    - >-
      aclnnLstmBackward(input, hx, params, *grads, *kept, null, has_biases, num_layers, dropout, train,
      bidirectional, batch_first, null, *outs)
  gru:
    - *packed
    - &older_gru
      when: is_older_recurrence
      instead: torch_npu runs a GRU of this kind by its older interface, with no aclnn call
    - >-
      aclnnGRU(input, params, hx, null, has_biases, num_layers, dropout, train, bidirectional, batch_first,
      *outs)
  gru_backward:
    - *packed
    - *older_gru
    - >-
      aclnnGRUBackward(input, params, hx, *grads, *kept, null, has_biases, num_layers, bidirectional,
      batch_first, *outs)
  _transformer_encoder_layer_fwd:
    instead: torch_npu has no kernel for this fast path, which `torch.backends.mha` can turn off
  _native_multi_head_attention:
    instead: torch_npu's calls for this fast path are not followed; `torch.backends.mha` can turn it off
  fake_quantize_per_channel_affine_cachemask: aclnnFakeQuantPerChannelAffineCachemask
  _fake_quantize_per_tensor_affine_cachemask_tensor_qparams: >-
    aclnnFakeQuantPerTensorAffineCachemask(self, scale, zero_point, enabled, quant_min, quant_max, *outs)

  # Losses
  l1_loss: aclnnL1Loss
  l1_loss_backward: aclnnL1LossBackward
  kl_div: aclnnKlDiv
  kl_div_backward: aclnnKlDivBackward
  kl_div_target_backward: aclnnKlDivTargetBackward
  binary_cross_entropy_with_logits: aclnnBinaryCrossEntropyWithLogits
  binary_cross_entropy_with_logits_backward: aclnnBinaryCrossEntropyWithLogitsBackward
  _ctc_loss: {call: aclnnCtcLoss, shapes: "[null, alpha_shape]"}
  _ctc_loss_backward: {call: aclnnCtcLossBackward, tensors: {log_alpha: "[alpha_shape, log_probs.dtype]"}}

  # Pools and resizing
  avg_pool2d: >-
    aclnnAvgPool2d(self, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override or 0,
    cube, out)
  avg_pool3d: >-
    aclnnAvgPool3d(self, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override or 0,
    out)
  avg_pool2d_backward: >-
    aclnnAvgPool2dBackward(grad_output, self, kernel_size, stride, padding, ceil_mode, count_include_pad,
    divisor_override or 0, cube, out)
  avg_pool3d_backward:
    - &older_before_a2 {when: not from_a2, instead: "torch_npu runs it by its older interface on this product"}
    - >-
      aclnnAvgPool3dBackward(grad_output, self, kernel_size, stride, padding, ceil_mode, count_include_pad,
      divisor_override or 0, out)
  max_pool3d_with_indices: [*older_before_a2, {call: aclnnMaxPool3dWithArgmax, dtypes: "[null, INT32]"}]
  max_pool3d_with_indices_backward:
    - *older_before_a2
    - >-
      aclnnMaxPool3dWithArgmaxBackward(grad_output, self, indices, kernel_size, stride, padding, dilation,
      ceil_mode, out)
  adaptive_max_pool3d: {call: aclnnAdaptiveMaxPool3d, dtypes: "[null, INT64 if only_aclnn else INT32]"}
  max_pool2d_with_indices:
    - when: only_aclnn
      call: >-
        aclnnMaxPool2dWithIndices(self, (kernel_size * 2)[:2], ((stride or kernel_size) * 2)[:2],
        (padding * 2)[:2], (dilation * 2)[:2], ceil_mode, *outs)
      dtypes: "[null, INT32]"
    - call: >-
        aclnnMaxPool2dWithMask(self, (kernel_size * 2)[:2], ((stride or kernel_size) * 2)[:2],
        (padding * 2)[:2], (dilation * 2)[:2], ceil_mode, out, mask)
      tensors: {mask: "[mask_shape, INT8]"}
  max_pool2d_with_indices_backward:
    - when: only_aclnn
      call: >-
        aclnnMaxPool2dWithIndicesBackward(grad_output, self, indices, kernel_size, stride, padding, dilation,
        ceil_mode, out)
    - call: >-
        aclnnMaxPool2dWithMaskBackward(grad_output, self, mask, kernel_size, stride, padding, dilation,
        ceil_mode, out)
      tensors: {mask: "[mask_shape, INT8]"}
  upsample_nearest1d.default upsample_nearest1d.out: >-
    aclnnUpsampleNearest1dV2(self, output_size, scales or -1, out)
  upsample_nearest1d_backward: >-
    aclnnUpsampleNearest1dBackward(grad_output, output_size, input_size, scales or -1, out)
  upsample_nearest2d.default upsample_nearest2d.out: >-
    aclnnUpsampleNearest2dV2(self, output_size, scales_h or -1, scales_w or -1, out)
  upsample_nearest2d_backward: >-
    aclnnUpsampleNearest2dBackward(grad_output, output_size, input_size, scales_h or -1, scales_w or -1, out)
  upsample_nearest3d.default upsample_nearest3d.out: >-
    aclnnUpsampleNearest3d(self, output_size, scales_d or 0, scales_h or 0, scales_w or 0, out)
  upsample_nearest3d_backward: >-
    aclnnUpsampleNearest3dBackward(grad_output, output_size, input_size, scales_d or 0, scales_h or 0,
    scales_w or 0, out)
  _upsample_nearest_exact1d.default _upsample_nearest_exact1d.out: >-
    aclnnUpsampleNearestExact1d(self, output_size, scales or 0, out)
  _upsample_nearest_exact1d_backward: >-
    aclnnUpsampleNearestExact1dBackward(grad_output, output_size, input_size, scales or 0, out)
  _upsample_nearest_exact2d.default _upsample_nearest_exact2d.out: >-
    aclnnUpsampleNearestExact2d(self, output_size, scales_h or 0, scales_w or 0, out)
  _upsample_nearest_exact2d_backward: >-
    aclnnUpsampleNearestExact2dBackward(grad_output, output_size, input_size, scales_h or 0, scales_w or 0,
    out)
  _upsample_nearest_exact3d.default _upsample_nearest_exact3d.out: >-
    aclnnUpsampleNearestExact3d(self, output_size, scales_d or 0, scales_h or 0, scales_w or 0, out)
  _upsample_nearest_exact3d_backward: >-
    aclnnUpsampleNearestExact3dBackward(grad_output, output_size, input_size, scales_d or 0, scales_h or 0,
    scales_w or 0, out)
  upsample_linear1d.default upsample_linear1d.out: >-
    aclnnUpsampleLinear1d(self, output_size, align_corners, scales or -1, out)
  upsample_linear1d_backward: >-
    aclnnUpsampleLinear1dBackward(grad_output, output_size, input_size, align_corners, scales or 0, out)
  upsample_bilinear2d.default upsample_bilinear2d.out: >-
    aclnnUpsampleBilinear2d(self, output_size, align_corners, scales_h or 0, scales_w or 0, out)
  upsample_bilinear2d_backward: >-
    aclnnUpsampleBilinear2dBackwardV2(grad_output, output_size, input_size, align_corners, scales_h or 0,
    scales_w or 0, out)
  upsample_bicubic2d.default upsample_bicubic2d.out: >-
    aclnnUpsampleBicubic2d(self, output_size, align_corners, scales_h or 0, scales_w or 0, out)
  upsample_bicubic2d_backward: >-
    aclnnUpsampleBicubic2dBackward(grad_output, output_size, input_size, align_corners, scales_h or 0,
    scales_w or 0, out)
  upsample_trilinear3d.default upsample_trilinear3d.out: >-
    aclnnUpsampleTrilinear3d(self, output_size, align_corners, scales_d or 0, scales_h or 0, scales_w or 0,
    out)
  upsample_trilinear3d_backward: >-
    aclnnUpsampleTrilinear3dBackward(grad_output, output_size, input_size, align_corners, scales_d or 0,
    scales_h or 0, scales_w or 0, out)
  _upsample_bilinear2d_aa.default _upsample_bilinear2d_aa.out: >-
    aclnnUpsampleBilinear2dAA(self, output_size, align_corners, scales_h or 0, scales_w or 0, out)
  _upsample_bilinear2d_aa_backward: >-
    aclnnUpsampleBilinear2dAABackward(grad_output, output_size, input_size, align_corners, scales_h or 0,
    scales_w or 0, out)
  _upsample_bicubic2d_aa.default _upsample_bicubic2d_aa.out: >-
    aclnnUpsampleBicubic2dAA(self, output_size, align_corners, scales_h or 0, scales_w or 0, out)
  _upsample_bicubic2d_aa_backward: >-
    aclnnUpsampleBicubic2dAAGrad(grad_output, output_size, input_size, align_corners, scales_h or 0, scales_w
    or 0, out)
  grid_sampler_2d_backward:
    {call: aclnnGridSampler2DBackward, shapes: "[input.shape, grid.shape]", dtypes: "[input.dtype, grid.dtype]"}
  grid_sampler_3d_backward:
    {call: aclnnGridSampler3DBackward, shapes: "[input.shape, grid.shape]", dtypes: "[input.dtype, grid.dtype]"}

  # Random numbers
  bernoulli_:
    - {number: p, call: "aclnnInplaceBernoulli(self, p, seed, seed)"}
    - aclnnInplaceBernoulliTensor(self, p, seed, seed)
  normal_: aclnnInplaceNormal(self, mean, std, seed, seed)
  normal.Tensor_Tensor: aclnnNormalTensorTensor(mean, std, seed, seed, out)
  normal.Tensor_float: aclnnNormalTensorFloat(mean, std, seed, seed, out)
  normal.float_Tensor: aclnnNormalFloatTensor(mean, std, seed, seed, out)
  normal.float_float: aclnnNormalFloatFloat(mean, std, seed, seed, out)
  uniform_: aclnnInplaceUniform(self, from_, to, seed, seed)
  random_:
    - when: from_ is null and to is null and only_aclnn
      call: aclnnInplaceRandomWithoutFromTo(self, seed, seed)
    - aclnnInplaceRandom(self, from_ or 0, integers_below if to is null else to, seed, seed)
  exponential_: aclnnSimThreadExponential(self, self.numel, lambd, seed, seed)
  multinomial: aclnnMultinomial(self, num_samples, replacement, seed, seed, out)
  rrelu_with_noise: aclnnRReluWithNoise(self, noise, lower, upper, training, seed, seed, out)
  rrelu_with_noise_: aclnnInplaceRReluWithNoise(self, noise, lower, upper, training, seed, seed)
  randperm: aclnnRandperm(n, seed, seed, out)

  # Elements
  add.Tensor: [{number: other, call: aclnnAdds}, {number: self, call: aclnnAddV3}, aclnnAdd]
  add_: [{number: other, call: aclnnInplaceAdds}, aclnnInplaceAdd]
  div:
    - {number: other, when: rounding_mode is null, call: "aclnnDivs(self, other, out)"}
    - {when: rounding_mode is null, call: "aclnnDiv(self, other, out)"}
    - {number: other, call: "aclnnDivMods(self, other, division_mode, out)"}
    - aclnnDivMod(self, other, division_mode, out)
  div_:
    - {number: other, when: rounding_mode is null, call: "aclnnInplaceDivs(self, other)"}
    - {when: rounding_mode is null, call: "aclnnInplaceDiv(self, other)"}
    - {number: other, call: "aclnnInplaceDivMods(self, other, division_mode)"}
    - aclnnInplaceDivMod(self, other, division_mode)
  rsub: [{number: other, call: aclnnRsubs}, aclnnRsub]
  floor_divide: [{number: other, call: aclnnFloorDivides}, aclnnFloorDivide]
  floor_divide_: [{number: other, call: aclnnInplaceFloorDivides}, aclnnInplaceFloorDivide]
  remainder:
    - {number: other, call: aclnnRemainderTensorScalar}
    - {number: self, call: aclnnRemainderScalarTensor}
    - aclnnRemainderTensorTensor
  remainder_: [{number: other, call: aclnnInplaceRemainderTensorScalar}, aclnnInplaceRemainderTensorTensor]
  pow_: [{number: exponent, call: aclnnInplacePowTensorScalar}, aclnnInplacePowTensorTensor]
  lerp_: [{number: weight, call: aclnnInplaceLerps}, aclnnInplaceLerp]
  xlogy_: [{number: other, call: aclnnInplaceXLogYScalarOther}, "aclnnXLogYTensor(self, other, self)"]
  xlogy:
    - {number: other, call: aclnnXLogYScalarOther}
    - {number: self, call: aclnnXLogYScalarSelf}
    - aclnnXLogYTensor
  clamp.Tensor clamp.Tensor_out clamp_.Tensor: aclnnClampTensor
  clamp_min.Tensor clamp_min.Tensor_out: aclnnClampMinTensor
  clamp_max.Tensor clamp_max.Tensor_out: aclnnClampMaxTensor
  clamp_min_.Tensor: aclnnInplaceClampMinTensor
  clamp_max_.Tensor: aclnnInplaceClampMaxTensor
  # These have twins that work in place, which torch_npu does not call.
  ceil_: aclnnCeil
  neg_: aclnnNeg
  trunc_: aclnnTrunc
  round_.default: aclnnRound
  round.decimals round.decimals_out: aclnnRoundDecimals
  round_.decimals: aclnnInplaceRoundDecimals
  nan_to_num: >-
    aclnnNanToNum(self, nan_ or 0, largest if posinf is null else posinf, -largest if neginf is null else
    neginf, out)
  nan_to_num_: >-
    aclnnInplaceNanToNum(self, nan_ or 0, largest if posinf is null else posinf, -largest if neginf is null else
    neginf)
  logit: {when: from_a2, call: "aclnnLogit(self, -1 if eps is null else eps, out)"}
  logit_backward: {when: from_a2, call: "aclnnLogitGrad(self, grad_output, -1 if eps is null else eps, out)"}
  isclose: aclnnIsClose
  isfinite: aclnnIsFinite
  sgn: aclnnSign
  __lshift__ __ilshift__: [{number: other, call: aclnnLeftShifts}, aclnnLeftShift]
  __rshift__ __irshift__: aclnnRightShift
  bitwise_and: [{number: other, call: aclnnBitwiseAndScalar}, aclnnBitwiseAndTensor]
  bitwise_left_shift: aclnnLeftShift
  bitwise_or bitwise_or_: [{number: other, call: aclnnBitwiseOrScalar}, aclnnBitwiseOrTensor]
  bitwise_xor: [{number: other, call: aclnnBitwiseXorScalar}, aclnnBitwiseXorTensor]
  bitwise_and_: [{number: other, call: aclnnInplaceBitwiseAndScalar}, aclnnInplaceBitwiseAndTensor]
  bitwise_xor_: [{number: other, call: aclnnInplaceBitwiseXorScalar}, aclnnInplaceBitwiseXorTensor]
  fmod: [{number: other, call: aclnnFmodScalar}, aclnnFmodTensor]
  fmod_: [{number: other, call: aclnnInplaceFmodScalar}, aclnnInplaceFmodTensor]
  eq_: [{number: other, call: aclnnInplaceEqScalar}, aclnnInplaceEqTensor]
  ne_: [{number: other, call: aclnnInplaceNeScalar}, aclnnInplaceNeTensor]
  ge_: [{number: other, call: aclnnInplaceGeScalar}, aclnnInplaceGeTensor]
  gt_: [{number: other, call: aclnnInplaceGtScalar}, aclnnInplaceGtTensor]
  le_: [{number: other, call: aclnnInplaceLeScalar}, aclnnInplaceLeTensor]
  lt_: [{number: other, call: aclnnInplaceLtScalar}, aclnnInplaceLtTensor]

  # Optimisers. The lists go to the library in parts, and an in-place form has its input as the output.
  adamw_step: aclnnApplyAdamWV2(*tensors, *settings)
  _foreach_add.Scalar _foreach_add_.Scalar:
    {when: at_once, call: "aclnnForeachAddScalarV2(self, float(scalar), out)", at_most: [24, 48]}
  _foreach_add.List _foreach_add_.List:
    {when: at_once, call: "aclnnForeachAddListV2(self, other, float(alpha), out)", at_most: [16, 24]}
  _foreach_add.ScalarList _foreach_add_.ScalarList:
    {when: at_once, call: "aclnnForeachAddScalarList(self, scalars, out)", at_most: [24, 48]}
  _foreach_sub.Scalar _foreach_sub_.Scalar:
    {when: at_once, call: "aclnnForeachSubScalarV2(self, float(scalar), out)", at_most: [24, 48]}
  _foreach_sub.List _foreach_sub_.List:
    {when: at_once, call: "aclnnForeachSubListV2(self, other, float(alpha), out)", at_most: [16, 24]}
  _foreach_sub.ScalarList _foreach_sub_.ScalarList:
    {when: at_once, call: "aclnnForeachSubScalarList(self, scalars, out)", at_most: [24, 48]}
  _foreach_mul.Scalar _foreach_mul_.Scalar:
    {when: at_once, call: "aclnnForeachMulScalarV2(self, float(scalar), out)", at_most: [24, 48]}
  _foreach_mul.List _foreach_mul_.List:
    {when: at_once, call: "aclnnForeachMulList(self, other, out)", at_most: [24, 48]}
  _foreach_mul.ScalarList _foreach_mul_.ScalarList:
    {when: at_once, call: "aclnnForeachMulScalarList(self, scalars, out)", at_most: [16, 24]}
  _foreach_div.Scalar _foreach_div_.Scalar:
    {when: at_once, call: "aclnnForeachDivScalarV2(self, float(scalar), out)", at_most: [24, 50]}
  _foreach_div.List _foreach_div_.List:
    {when: at_once, call: "aclnnForeachDivList(self, other, out)", at_most: [16, 24]}
  _foreach_div.ScalarList _foreach_div_.ScalarList:
    {when: at_once, call: "aclnnForeachDivScalarList(self, scalars, out)", at_most: [24, 50]}
  _foreach_addcmul.Scalar _foreach_addcmul_.Scalar:
    when: at_once
    call: aclnnForeachAddcmulScalarV2(self, tensor1, tensor2, float(value), out)
    at_most: [12, 16]
  _foreach_addcdiv.Scalar _foreach_addcdiv_.Scalar:
    when: at_once
    call: aclnnForeachAddcdivScalarV2(self, tensor1, tensor2, float(value), out)
    at_most: [12, 16]
  _foreach_lerp.Scalar _foreach_lerp_.Scalar:
    {when: at_once, call: "aclnnForeachLerpScalar(self, tensors1, float(weight), out)", at_most: [16, 24]}
  _foreach_sqrt.default _foreach_sqrt_.default:
    {when: at_once, call: "aclnnForeachSqrt(self, out)", at_most: [24, 48]}
  _foreach_norm:
    when: has_foreach and ord in [1, 2] and all(one.contiguous and one.dtype == out[0].dtype for one in self)
    call: aclnnForeachNorm(self, ord, out)
    at_most: [24, 24]
  _foreach_maximum.List _foreach_maximum_.List _foreach_clamp_min.List _foreach_clamp_min_.List:
    {when: at_once, call: "aclnnForeachMaximumList(self, other, out)", at_most: [16, 24]}
  _foreach_maximum.Scalar _foreach_maximum_.Scalar _foreach_clamp_min.Scalar _foreach_clamp_min_.Scalar:
    {when: at_once, call: "aclnnForeachMaximumScalarV2(self, float(scalar), out)", at_most: [24, 48]}
  _foreach_maximum.ScalarList _foreach_maximum_.ScalarList _foreach_clamp_min.ScalarList _foreach_clamp_min_.ScalarList:
    {when: at_once, call: "aclnnForeachMaximumScalarList(self, scalars, out)", at_most: [24, 48]}
  _foreach_minimum.List _foreach_minimum_.List _foreach_clamp_max.List _foreach_clamp_max_.List:
    {when: at_once, call: "aclnnForeachMinimumList(self, other, out)", at_most: [16, 24]}
  _foreach_minimum.Scalar _foreach_minimum_.Scalar _foreach_clamp_max.Scalar _foreach_clamp_max_.Scalar:
    {when: at_once, call: "aclnnForeachMinimumScalarV2(self, float(scalar), out)", at_most: [24, 50]}
  _foreach_minimum.ScalarList _foreach_minimum_.ScalarList _foreach_clamp_max.ScalarList _foreach_clamp_max_.ScalarList:
    {when: at_once, call: "aclnnForeachMinimumScalarList(self, scalars, out)", at_most: [24, 48]}
  _foreach_lerp.List _foreach_lerp_.List:
    {when: at_once, call: "aclnnForeachLerpList(self, tensors1, weights, out)", at_most: [12, 16]}
  _foreach_pow.Scalar _foreach_pow_.Scalar:
    {when: at_once, call: "aclnnForeachPowScalarV2(self, float(exponent), out)", at_most: [24, 48]}
  _foreach_pow.ScalarList _foreach_pow_.ScalarList:
    {when: at_once, call: "aclnnForeachPowScalarList(self, exponent, out)", at_most: [16, 24]}
  _foreach_pow.List _foreach_pow_.List:
    {when: at_once and exponents_at_once, call: "aclnnForeachPowList(self, exponent, out)", at_most: [16, 24]}
  _foreach_pow.ScalarAndTensor:
    when: exponents_at_once
    call: aclnnForeachPowScalarAndTensor(float(self), exponent, out)
    at_most: [24, 48]
  _foreach_addcmul.Tensor _foreach_addcmul_.Tensor:
    when: at_once and len(self) <= 12
    call: aclnnForeachAddcmulScalarList(self, tensor1, tensor2, scalars, out)
  _foreach_addcdiv.Tensor _foreach_addcdiv_.Tensor:
    when: at_once and len(self) <= 12
    call: aclnnForeachAddcdivScalarList(self, tensor1, tensor2, scalars, out)
  _foreach_abs.default _foreach_abs_.default:
    {when: at_once, call: "aclnnForeachAbs(self, out)", at_most: [24, 48]}
  _foreach_acos.default _foreach_acos_.default:
    {when: at_once, call: "aclnnForeachAcos(self, out)", at_most: [24, 48]}
  _foreach_asin.default _foreach_asin_.default:
    {when: at_once, call: "aclnnForeachAsin(self, out)", at_most: [24, 48]}
  _foreach_atan.default _foreach_atan_.default:
    {when: at_once, call: "aclnnForeachAtan(self, out)", at_most: [24, 48]}
  _foreach_cos.default _foreach_cos_.default:
    {when: at_once, call: "aclnnForeachCos(self, out)", at_most: [24, 48]}
  _foreach_cosh.default _foreach_cosh_.default:
    {when: at_once, call: "aclnnForeachCosh(self, out)", at_most: [24, 48]}
  _foreach_erf.default _foreach_erf_.default:
    {when: at_once, call: "aclnnForeachErf(self, out)", at_most: [24, 48]}
  _foreach_erfc.default _foreach_erfc_.default:
    {when: at_once, call: "aclnnForeachErfc(self, out)", at_most: [24, 48]}
  _foreach_exp.default _foreach_exp_.default:
    {when: at_once, call: "aclnnForeachExp(self, out)", at_most: [24, 48]}
  _foreach_expm1.default _foreach_expm1_.default:
    {when: at_once, call: "aclnnForeachExpm1(self, out)", at_most: [24, 48]}
  _foreach_log.default _foreach_log_.default:
    {when: at_once, call: "aclnnForeachLog(self, out)", at_most: [24, 48]}
  _foreach_log10.default _foreach_log10_.default:
    {when: at_once, call: "aclnnForeachLog10(self, out)", at_most: [24, 48]}
  _foreach_log1p.default _foreach_log1p_.default:
    {when: at_once, call: "aclnnForeachLog1p(self, out)", at_most: [24, 48]}
  _foreach_log2.default _foreach_log2_.default:
    {when: at_once, call: "aclnnForeachLog2(self, out)", at_most: [24, 48]}
  _foreach_neg.default _foreach_neg_.default:
    {when: at_once, call: "aclnnForeachNeg(self, out)", at_most: [24, 48]}
  _foreach_reciprocal.default _foreach_reciprocal_.default:
    {when: at_once, call: "aclnnForeachReciprocal(self, out)", at_most: [24, 48]}
  _foreach_sigmoid.default _foreach_sigmoid_.default:
    {when: at_once, call: "aclnnForeachSigmoid(self, out)", at_most: [24, 48]}
  _foreach_sign.default _foreach_sign_.default:
    {when: at_once, call: "aclnnForeachSign(self, out)", at_most: [24, 48]}
  _foreach_sin.default _foreach_sin_.default:
    {when: at_once, call: "aclnnForeachSin(self, out)", at_most: [24, 48]}
  _foreach_sinh.default _foreach_sinh_.default:
    {when: at_once, call: "aclnnForeachSinh(self, out)", at_most: [24, 48]}
  _foreach_tan.default _foreach_tan_.default:
    {when: at_once, call: "aclnnForeachTan(self, out)", at_most: [24, 48]}
  _foreach_tanh.default _foreach_tanh_.default:
    {when: at_once, call: "aclnnForeachTanh(self, out)", at_most: [24, 48]}
  _foreach_round.default _foreach_round_.default:
    {when: at_once, call: "aclnnForeachRoundOffNumberV2(self, 1, out)", at_most: [24, 48]}
  _foreach_floor.default _foreach_floor_.default:
    {when: at_once, call: "aclnnForeachRoundOffNumberV2(self, 2, out)", at_most: [24, 48]}
  _foreach_ceil.default _foreach_ceil_.default:
    {when: at_once, call: "aclnnForeachRoundOffNumberV2(self, 3, out)", at_most: [24, 48]}
  _foreach_trunc.default _foreach_trunc_.default:
    {when: at_once, call: "aclnnForeachRoundOffNumberV2(self, 5, out)", at_most: [24, 48]}
  _foreach_frac.default _foreach_frac_.default:
    {when: at_once, call: "aclnnForeachRoundOffNumberV2(self, 7, out)", at_most: [24, 48]}
  _foreach_zero_: {when: at_once, call: "aclnnForeachZeroInplace(self)", at_most: [48, 48]}
  _foreach_copy_: {when: at_once, call: "aclnnForeachCopy(src, self)", at_most: [48, 48]}
  _fused_sgd_.default: >-
    aclnnFusedSgd(self, grads, momentum_buffer_list, grad_scale, weight_decay, momentum, lr, dampening,
    nesterov, maximize, is_first_step)
  _fused_sgd_.tensor_lr: {instead: "torch_npu reads the rate from its tensor, which a trace does not"}
  _amp_foreach_non_finite_check_and_unscale_:
    {when: has_foreach, call: aclnnForeachNonFiniteCheckAndUnscale, at_most: [250, 250]}
  _amp_update_scale_: >-
    aclnnAmpUpdateScale(self, growth_tracker, found_inf, scale_growth_factor, scale_backoff_factor,
    growth_interval, self, growth_tracker)

  # A spec's `aten` line names these, but torch_npu has no kernel for them.
  digamma lgamma heaviside isinf special_xlog1py expand_copy split_copy: []
  fake_quantize_per_tensor_affine_cachemask upsample_nearest2d.vec_out upsample_bilinear2d.vec_out: []
