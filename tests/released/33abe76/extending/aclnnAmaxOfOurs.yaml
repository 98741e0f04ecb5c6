format: 1
op: aclnnAmaxOfOurs
extends: aclnnAmax
page: my-operators/amax_of_ours.md
header: aclnn_amax_of_ours.h
oracle: ours.amax(self, dim)
