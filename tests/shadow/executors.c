/* Preloaded, it ends a process with status 59 where the vendor's library would wait for a live executor,
 * and prints each executor that is destroyed. With NO_WORKSPACE, the second allocation fails. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "aclnnop/aclnn_amax.h"

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int alive;

aclnnStatus aclnnAmaxGetWorkspaceSize(const aclTensor *self, const aclIntArray *dim, bool keepDim, aclTensor *out,
                                      uint64_t *size, aclOpExecutor **executor) {
    aclnnStatus status = REAL(aclnnAmaxGetWorkspaceSize)(self, dim, keepDim, out, size, executor);
    alive += !status;
    return status;
}

aclnnStatus aclnnAmax(void *workspace, uint64_t size, aclOpExecutor *executor, aclrtStream stream) {
    alive--;
    return REAL(aclnnAmax)(workspace, size, executor, stream);
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor *executor) {
    alive--;
    puts("destroyed");
    return REAL(aclDestroyAclOpExecutor)(executor);
}

aclError aclrtMalloc(void **address, size_t size, aclrtMemMallocPolicy policy) {
    static int count;
    return getenv("NO_WORKSPACE") && ++count == 2 ? 207001 : REAL(aclrtMalloc)(address, size, policy);
}

__attribute__((destructor)) static void wait_for_executors(void) {
    if (alive) _exit(59);
}

aclError aclFinalize(void) {
    wait_for_executors();
    return REAL(aclFinalize)();
}
