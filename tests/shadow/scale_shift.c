/* A custom package with an operator of its own. With SHADOW_FAULT=coarse, a first result loses 8 bits. */
#include <stdlib.h>
#include <string.h>

#define aclnnScaleShift sound_launch
#include "../clib/custom/scale_shift.c"
#undef aclnnScaleShift

aclnnStatus aclnnScaleShift(void *workspace, uint64_t size, aclOpExecutor *executor, aclrtStream stream) {
    const aclTensor out = executor->out;
    const char *fault = getenv("SHADOW_FAULT");
    aclnnStatus status = sound_launch(workspace, size, executor, stream);
    if (!status && fault && !strcmp(fault, "coarse") && out.dtype == ACL_FLOAT && !stub_is_empty(&out))
        *FIRST_ELEMENT(uint32_t, out) &= ~0xFFu;
    return status;
}
