/* aclnnInplaceCopy for the plainest calls only. Like the vendor's, it needs no kernel for them. */
#include <stdlib.h>

#include "stub.h"

aclnnStatus aclnnInplaceCopyGetWorkspaceSize(aclTensor *selfRef, const aclTensor *src, uint64_t *workspaceSize,
                                             aclOpExecutor **executor) {
    if (selfRef->dtype != src->dtype || !stub_has_shape(selfRef, src->shape, src->rank))
        return stub_fail(561103, "Op Cast does not has any binary.");
    *workspaceSize = 0;
    *executor = calloc(1, sizeof **executor);
    return 0;
}

aclnnStatus aclnnInplaceCopy(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream) {
    free(executor);
    return 0;
}
