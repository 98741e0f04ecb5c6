/* What the stand-in's libraries share. tests/cann_stub.py lists the switches. */
#ifndef STUB_H_
#define STUB_H_

#include "aclnn/aclnn_base.h"

enum { NULL_ARGUMENT = 161001, BAD_ARGUMENT = 161002 };
enum { MAX_OPERATOR_RANK = 8, MAX_DESCRIPTOR_RANK = 32 };

struct aclTensor {
    int rank;
    int64_t shape[MAX_DESCRIPTOR_RANK], strides[MAX_DESCRIPTOR_RANK], offset, storage_elements;
    aclDataType dtype;
    aclFormat format;
    char *storage;
};

struct aclIntArray {
    uint64_t size;
    int64_t values[];
};

/* Returns the status that the next synchronisation reports. */
typedef aclError Kernel(const aclOpExecutor *call, void *workspace);

struct aclOpExecutor {
    Kernel *kernel;
    uint64_t workspace_size;
    aclTensor self, out;
    bool repeatable, deterministic;
    union {
        struct { unsigned reduced_axes; bool keep_dim; } amax;
        struct { float step_h, step_w; } upsample;
        struct { double scale, shift; } scale_shift;
    };
};

/* Axes that two tensors walk together, in row-major order. */
typedef struct {
    int rank;
    int64_t shape[MAX_OPERATOR_RANK], in_strides[MAX_OPERATOR_RANK], out_strides[MAX_OPERATOR_RANK];
    int64_t index[MAX_OPERATOR_RANK], in, out;
} Walk;

static inline void add_axis(Walk *walk, int64_t size, int64_t in_stride, int64_t out_stride) {
    if (size == 1) return;
    walk->shape[walk->rank] = size;
    walk->in_strides[walk->rank] = in_stride;
    walk->out_strides[walk->rank++] = out_stride;
}

/* False after the last position, which leaves the walk at its start again. */
static inline bool advance(Walk *walk) {
    for (int axis = walk->rank - 1; axis >= 0; axis--) {
        if (++walk->index[axis] < walk->shape[axis]) {
            walk->in += walk->in_strides[axis];
            walk->out += walk->out_strides[axis];
            return true;
        }
        walk->index[axis] = 0;
        walk->in -= (walk->shape[axis] - 1) * walk->in_strides[axis];
        walk->out -= (walk->shape[axis] - 1) * walk->out_strides[axis];
    }
    return false;
}

#define FIRST_ELEMENT(type, tensor) ((type *)(tensor).storage + (tensor).offset)
#define REQUIRE(condition, ...) \
    do { if (!(condition)) return stub_fail(BAD_ARGUMENT, __VA_ARGS__); } while (0)
#define REQUIRE_POINTER(name) \
    do { if (!(name)) return stub_fail(NULL_ARGUMENT, #name " is a null pointer"); } while (0)

/* runtime.c */
bool stub_fault(const char *name);
int stub_fail(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));
int stub_number(const char *variable, int fallback);
int stub_device(void);
bool stub_is_deterministic(void);
/* Whether another stream has a launch that nobody has waited for. This one then has one too. */
bool stub_meets_another_stream(aclrtStream stream);
/* Files under STUB_STATE outlive a process. A file's size is a count. */
int stub_count(const char *name);
void stub_write(const char *name, const char *format, ...) __attribute__((format(printf, 2, 3)));
_Noreturn void stub_hang(void);
void stub_chatter(const char *function);
void stub_report_at_synchronisation(aclrtStream stream, aclError status);

/* descriptors.c */
int stub_item_size(aclDataType dtype);
bool stub_is_empty(const aclTensor *tensor);
bool stub_has_shape(const aclTensor *tensor, const int64_t *shape, int rank);
bool stub_fits_storage(const aclTensor *tensor);

/* phases.c */
void stub_begin_first_phase(const char *function);
aclnnStatus stub_end_first_phase(const aclOpExecutor *call, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus stub_launch(const char *function, void *workspace, uint64_t size, aclOpExecutor *call, aclrtStream stream);

#endif
