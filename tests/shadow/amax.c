/* A custom package whose aclnnAmax shadows the stand-in's.
 * With SHADOW_FAULT=stale, a FLOAT launch gives the result of the first one that had as many elements. */
#include <string.h>

#define aclnnAmax sound_launch
#include "../clib/src/amax.c"
#undef aclnnAmax

enum { MOST = 64 };

aclnnStatus aclnnAmax(void *workspace, uint64_t size, aclOpExecutor *executor, aclrtStream stream) {
    static uint32_t first[MOST];
    static bool met[MOST];
    const aclTensor self = executor->self, out = executor->out;
    const char *fault = getenv("SHADOW_FAULT");
    aclnnStatus status = sound_launch(workspace, size, executor, stream);
    if (status || !fault || out.dtype != ACL_FLOAT || stub_is_empty(&out)) return status;
    uint32_t *result = FIRST_ELEMENT(uint32_t, out);
    if (!strcmp(fault, "stale") && self.storage_elements < MOST) {
        if (!met[self.storage_elements]) first[self.storage_elements] = *result;
        met[self.storage_elements] = true;
        *result = first[self.storage_elements];
    }
    return 0;
}
