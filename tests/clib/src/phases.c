/* What every operator does in its two phases, and the faults that strike them all. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "stub.h"

enum { CORE_TIMEOUT = 507014, CORE_EXCEPTION = 507015, INNER = 561000, NO_EXECUTOR = 561101, INNER_NULL = 561103 };
enum { NOTHING_DONE = -1 };

static const char *operator_called = "";

/* A fault that STUB_OP and STUB_DTYPE may confine. */
static bool strikes(const char *fault, const aclOpExecutor *call) {
    const char *op = getenv("STUB_OP");
    return stub_fault(fault) && (!op || strstr(operator_called, op)) &&
           stub_number("STUB_DTYPE", call->self.dtype) == call->self.dtype;
}

static bool on_bad_device(void) {
    const char *bad = getenv("STUB_BAD_DEVICES");
    if (!bad || !strchr(bad, '0' + stub_device())) return false;
    char launches[] = {'0' + stub_device(), 0};
    stub_write(launches, ".");
    return stub_count(launches) >= stub_number("STUB_GOOD_LAUNCHES", -1) + 1;
}

/* What the launch ends in instead of its result: a status, or NOTHING_DONE. */
static aclError mishap(const aclOpExecutor *call) {
    if (strikes("killed", call) && stub_count("kills") < stub_number("STUB_KILLS", 1 << 30)) {
        stub_write("kills", ".");
        raise(stub_number("STUB_SIGNAL", SIGKILL));
    }
    if (getenv("STUB_BAD_DEVICES") && !on_bad_device()) return 0;
    if (strikes("launch-hang", call)) stub_hang();
    if (strikes("launch-abort", call)) {
        stub_write("aborts", ".");
        abort();
    }
    if (strikes("launch-idle", call)) return NOTHING_DONE;
    if (strikes("launch-timeout", call)) return CORE_TIMEOUT;
    return strikes("launch-error", call) ? stub_number("STUB_STATUS", CORE_EXCEPTION) : 0;
}

static double random_fraction(void) {
    static bool seeded;
    if (!seeded) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        srandom(getpid() * 2654435761u ^ now.tv_sec ^ now.tv_nsec);
        seeded = true;
    }
    return random() / 2147483648.0;
}

void stub_begin_first_phase(const char *function) {
    stub_chatter(function);
    operator_called = function;
    if (!stub_fault("flaky")) return;
    double draw = random_fraction();
    volatile int *volatile nowhere = NULL;
    if (draw < 0.001) stub_hang();
    if (draw < 0.01) *nowhere = 0;
}

aclnnStatus stub_end_first_phase(const aclOpExecutor *call, uint64_t *workspaceSize, aclOpExecutor **executor) {
    REQUIRE_POINTER(workspaceSize);
    REQUIRE_POINTER(executor);
    REQUIRE(stub_fits_storage(&call->self), "the view of self leaves its storage");
    REQUIRE(stub_fits_storage(&call->out), "the view of out leaves its storage");
    if (stub_fault("in-place-refused")) REQUIRE(call->self.storage != call->out.storage, "self is out");
    if (strikes("first-phase-abort", call)) abort();
    if (strikes("no-kernels", call) && !stub_is_empty(&call->out)) {
        const char *message = getenv("STUB_MESSAGE");
        return stub_fail(stub_number("STUB_STATUS", INNER_NULL), "%s", message ? message : "Config_Error(EZ1013)");
    }
    if (stub_fault("leaves-message")) stub_fail(0, "EZ1013 was got over. ");
    if (!(*executor = malloc(sizeof *call))) return stub_fail(NO_EXECUTOR, "no memory for an executor");
    **executor = *call;
    (*executor)->deterministic = stub_is_deterministic();
    *workspaceSize = call->workspace_size;
    return 0;
}

static aclnnStatus run(const aclOpExecutor *call, void *workspace, uint64_t size, aclrtStream stream) {
    if (call->workspace_size) REQUIRE_POINTER(workspace);
    REQUIRE(size >= call->workspace_size, "the workspace is too small");
    if (!stub_is_empty(&call->out) && !(call->self.storage && call->out.storage))
        return stub_fail(NULL_ARGUMENT, "a tensor has no device memory");
    if (stub_fault("slow")) usleep(2000);
    aclError status = mishap(call);
    if (stub_meets_another_stream(stream) && strikes("streams-meet", call)) status = NOTHING_DONE;
    if (call->deterministic && strikes("switch-idle", call)) status = NOTHING_DONE;
    static bool another_has_run;
    if (another_has_run && strikes("abort-after-another", call)) abort();
    if (another_has_run && strikes("idle-after-another", call)) status = NOTHING_DONE;
    another_has_run |= getenv("STUB_OP") && !strstr(operator_called, getenv("STUB_OP"));
    if (!status) status = call->kernel(call, workspace);
    if (status > 0) stub_report_at_synchronisation(stream, status);
    return 0;
}

aclnnStatus stub_launch(const char *function, void *workspace, uint64_t size, aclOpExecutor *executor,
                        aclrtStream stream) {
    stub_chatter(function);
    REQUIRE_POINTER(executor);
    aclnnStatus status = run(executor, workspace, size, stream);
    if (!executor->repeatable) free(executor);
    return status;
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor *executor) {
    REQUIRE_POINTER(executor);
    if (strikes("single-use", executor)) return stub_fail(INNER, "this executor cannot be repeated");
    executor->repeatable = true;
    return 0;
}

aclnnStatus aclSetTensorAddr(aclOpExecutor *executor, size_t index, aclTensor *tensor, void *address) {
    REQUIRE(executor->repeatable && index < 2, "the executor has no tensor %zu to move", index);
    tensor->storage = address;
    if (!(index && strikes("stale-output", executor))) (index ? &executor->out : &executor->self)->storage = address;
    return 0;
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor *executor) {
    free(executor);
    return 0;
}
