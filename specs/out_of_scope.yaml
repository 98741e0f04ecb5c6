# APIs that have a page, and by design no spec.
format: 1
groups:
  # The folder mc2 of ops-transformer, in any release.
  - why: it belongs to a job on several cards, and each case runs on one
    apis:
      [aclnnAllGatherMatmul, aclnnAllGatherMatmulV2, aclnnAlltoAllAllGatherBatchMatMul, aclnnAlltoAllMatmul,
       aclnnAlltoAllMatmulV2, aclnnAlltoAllQuantMatmul, aclnnAlltoAllQuantMatmulV2,
       aclnnAlltoAllvGroupedMatMul, aclnnAlltoAllvGroupedMatMulV2, aclnnAlltoAllvQuantGroupedMatMul,
       aclnnAlltoAllvQuantGroupedMatMulV2, aclnnAttentionToFFN, aclnnBatchMatMulReduceScatterAlltoAll,
       aclnnDistributeBarrier, aclnnDistributeBarrierV2, aclnnElasticReceivableInfoCollect,
       aclnnElasticReceivableTest, aclnnFFNToAttention, aclnnGroupedMatMulAllReduce,
       aclnnGroupedMatMulAlltoAllv, aclnnGroupedMatMulAlltoAllvV2, aclnnInplaceMatmulAllReduceAddRmsNorm,
       aclnnInplaceQuantMatmulAllReduceAddRmsNorm, aclnnInplaceWeightQuantMatmulAllReduceAddRmsNorm,
       aclnnMatmulAllReduce, aclnnMatmulAllReduceAddRmsNorm, aclnnMatmulAllReduceV2, aclnnMatmulAllReduceV3,
       aclnnMatmulAlltoAll, aclnnMatmulAlltoAllV2, aclnnMatmulReduceScatter, aclnnMatmulReduceScatterV2,
       aclnnMoeDistributeBufferReset, aclnnMoeDistributeCombine, aclnnMoeDistributeCombineAddRmsNorm,
       aclnnMoeDistributeCombineAddRmsNormV2, aclnnMoeDistributeCombineSetup,
       aclnnMoeDistributeCombineTeardown, aclnnMoeDistributeCombineV2, aclnnMoeDistributeCombineV3,
       aclnnMoeDistributeCombineV4, aclnnMoeDistributeDispatch, aclnnMoeDistributeDispatchSetup,
       aclnnMoeDistributeDispatchTeardown, aclnnMoeDistributeDispatchV2, aclnnMoeDistributeDispatchV3,
       aclnnMoeDistributeDispatchV4, aclnnMoeUpdateExpert, aclnnQuantAllReduce,
       aclnnQuantAlltoAllvGroupedMatMul, aclnnQuantGroupedMatMulAlltoAllv, aclnnQuantGroupedMatMulAlltoAllvV2,
       aclnnQuantMatmulAllReduce, aclnnQuantMatmulAllReduceAddRmsNorm, aclnnQuantMatmulAllReduceV2,
       aclnnQuantMatmulAllReduceV3, aclnnQuantMatmulAllReduceV4, aclnnQuantMatmulAllReduceV5,
       aclnnQuantMatmulAlltoAll, aclnnQuantMatmulAlltoAllV2, aclnnQuantReduceScatter,
       aclnnWeightQuantMatmulAllReduce, aclnnWeightQuantMatmulAllReduceAddRmsNorm,
       aclnnWeightQuantMatmulAllReduceV2]
