/* Devices, streams, memory and error text. Device memory is host memory, and kernels run at launch. */
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "stub.h"

enum {
    BAD_PARAMETER = 100000,
    ALREADY_INITIALISED = 100002,
    BAD_DEVICE = 107001,
    NO_CONTEXT = 107002,
    OUT_OF_MEMORY = 207001,
    DEVICE_BUSY = 207008,
    INTERNAL_ERROR = 507000,
    DEVICE_DOES_NOT_START = 507033,
};
/* Enough that the overrun fault cannot damage the heap. */
enum { SPARE_BYTES = 128 };
static const size_t MEMORY_BYTES = (size_t)4 << 30;

static const char NOISE[] = " 参数错误 \xff\xfe\xc3( \x01\x08\x1b[31m\r\n<script>alert(1)</script> ]]> a|b `c` ``` &\"'";

typedef struct { aclError pending; bool busy; } Stream;

extern char **environ;

static bool initialised, deterministic;
static int busy_streams;
static int device = -1;
static _Thread_local bool has_device, has_message;
static _Thread_local char message[512];
static Stream default_stream;

/* Tells the suite that results from this library are not hardware results. */
int aclnnCtsStandIn(void) { return 1; }

bool stub_fault(const char *name) {
    for (const char *rest = getenv("STUB_FAULT"); rest && *rest;) {
        size_t length = strcspn(rest, ", ");
        if (length == strlen(name) && !strncmp(rest, name, length)) return true;
        rest += length + (rest[length] != 0);
    }
    return false;
}

int stub_fail(int status, const char *format, ...) {
    size_t unread = has_message && strlen(message) < sizeof message / 4 ? strlen(message) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + unread, sizeof message - sizeof NOISE - unread, format, arguments);
    va_end(arguments);
    if (stub_fault("noisy")) strcat(message, NOISE);
    has_message = true;
    return status;
}

void stub_hang(void) {
    for (;;) pause();
}

void stub_chatter(const char *function) {
    if (!stub_fault("noisy")) return;
    printf("[stub stdout] %s%s\n", function, NOISE);
    fflush(stdout);
    fprintf(stderr, "[stub stderr] %s%s\n", function, NOISE);
}

int stub_number(const char *variable, int fallback) {
    const char *text = getenv(variable);
    return text && *text ? atoi(text) : fallback;
}

static int device_count(void) { return stub_number("STUB_DEVICES", 8); }

int stub_device(void) { return device; }

static const char *path_of(const char *name) {
    static char path[4096];
    const char *folder = getenv("STUB_STATE");
    if (!folder) return NULL;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

int stub_count(const char *name) {
    struct stat about;
    return path_of(name) && !stat(path_of(name), &about) ? about.st_size : 0;
}

void stub_write(const char *name, const char *format, ...) {
    FILE *file = path_of(name) ? fopen(path_of(name), "a") : NULL;
    if (!file) return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    fclose(file);
}

aclError aclInit(const char *configPath) {
    stub_chatter(__func__);
    if (initialised) return stub_fail(ALREADY_INITIALISED, "aclInit was called twice");
    if (stub_fault("init-hang")) stub_hang();
    for (char **variable = environ; getenv("STUB_STATE") && *variable; variable++)
        if (!strncmp(*variable, "ASCEND_", 7)) stub_write("environment", "%s\n", *variable);
    initialised = true;
    return 0;
}

aclError aclFinalize(void) {
    stub_chatter(__func__);
    if (stub_fault("finalize-hang")) stub_hang();
    if (stub_fault("finalize-crash")) abort();
    if (stub_fault("exit-crash")) atexit(abort);
    initialised = false;
    return stub_fault("finalize-error") ? INTERNAL_ERROR : 0;
}

const char *aclGetRecentErrMsg(void) {
    const char *text = has_message ? message : NULL;
    has_message = false;
    return text;
}

const char *aclrtGetSocName(void) {
    const char *name = getenv("STUB_SOC");
    return name ? name : "Ascend910B3";
}

aclError aclrtGetDeviceCount(uint32_t *count) {
    if (!count) return stub_fail(BAD_PARAMETER, "count is a null pointer");
    *count = device_count();
    return 0;
}

aclError aclrtGetDeviceSatMode(aclrtFloatOverflowMode *mode) {
    if (!mode) return stub_fail(BAD_PARAMETER, "mode is a null pointer");
    const char *soc = aclrtGetSocName();
    bool a2 = !strncmp(soc, "Ascend910B", 10) && isdigit((unsigned char)soc[10]);
    bool first_910 = !strncmp(soc, "Ascend910", 9) && soc[9] != '_' && !a2;
    bool saturates = first_910 || !strncmp(soc, "Ascend310", 9);
    *mode = saturates ? ACL_RT_OVERFLOW_MODE_SATURATION : ACL_RT_OVERFLOW_MODE_INFNAN;
    return 0;
}

aclError aclrtSetDevice(int32_t deviceId) {
    stub_chatter(__func__);
    if (deviceId < 0 || deviceId >= device_count()) return stub_fail(BAD_DEVICE, "there is no device %d", deviceId);
    if (deviceId == stub_number("STUB_DEAD_DEVICE", -1))
        return stub_fail(DEVICE_DOES_NOT_START, "device %d is dead", deviceId);
    if (stub_count("refusals") < stub_count("aborts") * stub_number("STUB_BUSY_STARTS", 0)) {
        stub_write("refusals", ".");
        return stub_fail(DEVICE_BUSY, "device %d has no stream to spare", deviceId);
    }
    device = deviceId;
    has_device = true;
    return 0;
}

aclError aclrtSetOpExecuteTimeOut(uint32_t seconds) {
    stub_write("time-outs", "%u\n", seconds);
    return 0;
}

aclError aclrtResetDevice(int32_t deviceId) {
    has_device = false;
    return 0;
}

aclError aclrtCreateStream(aclrtStream *stream) {
    if (!stream) return stub_fail(BAD_PARAMETER, "stream is a null pointer");
    if (!has_device) return stub_fail(NO_CONTEXT, "this thread has no device");
    *stream = calloc(1, sizeof(Stream));
    return *stream ? 0 : stub_fail(OUT_OF_MEMORY, "no memory for a stream");
}

aclError aclrtDestroyStream(aclrtStream stream) {
    free(stream);
    return 0;
}

static Stream *stream_of(aclrtStream handle) { return handle ? handle : &default_stream; }

void stub_report_at_synchronisation(aclrtStream stream, aclError status) { stream_of(stream)->pending = status; }

bool stub_meets_another_stream(aclrtStream stream) {
    busy_streams += !stream_of(stream)->busy;
    stream_of(stream)->busy = true;
    return busy_streams > 1;
}

aclError aclrtCtxSetSysParamOpt(int option, int64_t value) {
    if (option != 0 || stub_fault("no-switch")) return stub_fail(BAD_PARAMETER, "no option %d", option);
    deterministic = value;
    return 0;
}

bool stub_is_deterministic(void) { return deterministic; }

aclError aclrtSynchronizeStream(aclrtStream stream) {
    busy_streams -= stream_of(stream)->busy;
    stream_of(stream)->busy = false;
    aclError status = stream_of(stream)->pending;
    stream_of(stream)->pending = 0;
    return status ? stub_fail(status, "a kernel raised an exception") : 0;
}

aclError aclrtGetMemInfo(aclrtMemAttr attr, size_t *freeBytes, size_t *totalBytes) {
    if (!freeBytes || !totalBytes) return stub_fail(BAD_PARAMETER, "a result is a null pointer");
    *freeBytes = *totalBytes = MEMORY_BYTES;
    return 0;
}

aclError aclrtMalloc(void **devPtr, size_t size, aclrtMemMallocPolicy policy) {
    if (!devPtr || !size) return stub_fail(BAD_PARAMETER, "devPtr is a null pointer, or size is 0");
    if (!has_device) return stub_fail(NO_CONTEXT, "this thread has no device");
    size_t limit = stub_fault("no-memory") ? 1 << 20 : MEMORY_BYTES;
    if (size > limit || posix_memalign(devPtr, 64, size + SPARE_BYTES))
        return stub_fail(OUT_OF_MEMORY, "cannot allocate %zu bytes", size);
    return 0;
}

aclError aclrtFree(void *devPtr) {
    if (!devPtr) return stub_fail(BAD_PARAMETER, "devPtr is a null pointer");
    free(devPtr);
    return 0;
}

aclError aclrtMemcpy(void *dst, size_t destMax, const void *src, size_t count, aclrtMemcpyKind kind) {
    if (!count) return 0;
    if (!dst || !src || count > destMax) return stub_fail(BAD_PARAMETER, "cannot copy %zu bytes", count);
    memcpy(dst, src, count);
    return 0;
}

aclError aclrtMemset(void *devPtr, size_t maxCount, int32_t value, size_t count) {
    if (!count) return 0;
    if (!devPtr || count > maxCount) return stub_fail(BAD_PARAMETER, "cannot set %zu bytes", count);
    memset(devPtr, value, count);
    return 0;
}
