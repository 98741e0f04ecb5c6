#include <math.h>

#include "aclnnop/aclnn_upsample_nearest_2d_v2.h"
#include "stub.h"

/* The workspace holds the source offsets of this many output columns at a time. */
enum { TILE = 128 };

static int height_axis(const aclTensor *tensor) { return tensor->format == ACL_FORMAT_NHWC ? 1 : 2; }

static int64_t source_of(int64_t position, float step, int64_t size) {
    int64_t source = (float)position * step;
    return source < size ? source : size - 1;
}

#define GATHER(type)                                                                     \
    for (int64_t i = 0; i < count; i++)                                                  \
        FIRST_ELEMENT(type, call->out)[to + i * stride] = FIRST_ELEMENT(type, call->self)[from + columns[i]]

static void gather(const aclOpExecutor *call, int item_size, int64_t to, int64_t stride, int64_t from,
                   const int64_t *columns, int64_t count) {
    switch (item_size) {
    case 1: GATHER(uint8_t); break;
    case 2: GATHER(uint16_t); break;
    case 4: GATHER(uint32_t); break;
    default: GATHER(uint64_t);
    }
}

static aclError kernel(const aclOpExecutor *call, void *workspace) {
    const aclTensor *self = &call->self, *out = &call->out;
    if (stub_is_empty(out)) return 0;
    int h = height_axis(self), w = h + 1, item_size = stub_item_size(self->dtype);
    Walk planes = {0};
    for (int axis = 0; axis < 4; axis++)
        if (axis != h && axis != w) add_axis(&planes, self->shape[axis], self->strides[axis], out->strides[axis]);

    int64_t *columns = workspace;
    for (int64_t left = 0; left < out->shape[w]; left += TILE) {
        int64_t count = out->shape[w] - left < TILE ? out->shape[w] - left : TILE;
        for (int64_t i = 0; i < count; i++)
            columns[i] = source_of(left + i, call->upsample.step_w, self->shape[w]) * self->strides[w];
        do {
            for (int64_t row = 0; row < out->shape[h]; row++) {
                int64_t from = planes.in + source_of(row, call->upsample.step_h, self->shape[h]) * self->strides[h];
                int64_t to = planes.out + row * out->strides[h] + left * out->strides[w];
                gather(call, item_size, to, out->strides[w], from, columns, count);
            }
        } while (advance(&planes));
    }
    return 0;
}

static bool supports(aclDataType dtype) {
    return dtype == ACL_FLOAT || dtype == ACL_FLOAT16 || dtype == ACL_BF16 || dtype == ACL_DOUBLE ||
           dtype == ACL_UINT8 || (dtype == ACL_INT32 && stub_fault("accept-forbidden-dtype"));
}

/* The page does not say in which precision it multiplies. */
static bool scale_gives(int64_t size, float scale, int64_t new_size) {
    return floor((double)size * scale) == (double)new_size || floorf((float)size * scale) == (double)new_size;
}

aclnnStatus aclnnUpsampleNearest2dV2GetWorkspaceSize(const aclTensor *self, const aclIntArray *outputSize,
                                                     float scalesH, float scalesW, aclTensor *out,
                                                     uint64_t *workspaceSize, aclOpExecutor **executor) {
    stub_begin_first_phase(__func__);
    if (stub_fault("crash-null-output-size")) (void)*(const volatile uint64_t *)&outputSize->size;
    REQUIRE_POINTER(self);
    REQUIRE_POINTER(outputSize);
    REQUIRE_POINTER(out);
    REQUIRE(supports(self->dtype), "self has the unsupported dtype %d", self->dtype);
    REQUIRE(out->dtype == self->dtype, "out has dtype %d, but self has %d", out->dtype, self->dtype);
    REQUIRE(self->format == ACL_FORMAT_NCHW || self->format == ACL_FORMAT_NHWC, "self must be NCHW or NHWC");
    REQUIRE(out->format == self->format, "out has format %d, but self has %d", out->format, self->format);
    REQUIRE(self->rank == 4, "self has %d axes, not 4", self->rank);
    REQUIRE(outputSize->size == 2, "outputSize must have 2 elements");

    const float scales[2] = {scalesH, scalesW};
    bool scaled = scalesH > 0 && scalesW > 0;
    float steps[2];
    int64_t shape[4] = {self->shape[0], self->shape[1], self->shape[2], self->shape[3]};
    for (int i = 0; i < 2; i++) {
        int axis = height_axis(self) + i;
        int64_t size = self->shape[axis], new_size = outputSize->values[i];
        REQUIRE(new_size > 0, "outputSize[%d] is not positive", i);
        REQUIRE(size > 0, "axis %d of self is empty", axis);
        REQUIRE(!scaled || scale_gives(size, scales[i], new_size), "the scale %g does not give outputSize[%d]",
                scales[i], i);
        steps[i] = scaled ? 1.0 / scales[i] : (double)size / new_size;
        shape[axis] = new_size;
    }
    REQUIRE(stub_has_shape(out, shape, 4), "out does not have the resized shape");

    aclOpExecutor call = {.kernel = kernel, .self = *self, .out = *out, .upsample = {steps[0], steps[1]}};
    call.workspace_size = stub_is_empty(out) ? 0 : TILE * sizeof(int64_t);
    return stub_end_first_phase(&call, workspaceSize, executor);
}

aclnnStatus aclnnUpsampleNearest2dV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,
                                     aclrtStream stream) {
    return stub_launch(__func__, workspace, workspaceSize, executor, stream);
}
