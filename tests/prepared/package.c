/* The operators of the specs beside this file, and their preparatory calls. STUB_FAULT switches on bugs. */
#include <stdlib.h>
#include <string.h>

#include "stub.h"

#define FIRST_PHASE(name, ...) \
    aclnnStatus name(void *workspace, uint64_t size, aclOpExecutor *call, aclrtStream stream) { \
        return stub_launch(#name, workspace, size, call, stream); \
    } \
    aclnnStatus name##GetWorkspaceSize(__VA_ARGS__, uint64_t *workspaceSize, aclOpExecutor **executor)
#define ACCEPT(...) return stub_end_first_phase(&(aclOpExecutor){__VA_ARGS__}, workspaceSize, executor)
#define EACH(row, column, tensor) \
    for (int64_t row = 0; row < (tensor).shape[0]; row++) \
        for (int64_t column = 0; column < (tensor).shape[1]; column++)

static int64_t blocks(int64_t length, int64_t block) { return (length + block - 1) / block; }

static int64_t place_of(const aclTensor *t, int64_t row, int64_t column) {
    if (t->format == ACL_FORMAT_ND) return t->offset + row * t->strides[0] + column * t->strides[1];
    int64_t c0 = t->dtype == ACL_INT4 ? 64 : 32;
    bool transposed = t->strides[1] != 1;
    int64_t down = transposed ? column : row, across = transposed ? row : column;
    return (across / c0 * blocks(t->shape[transposed], 16) * 16 + down) * c0 + across % c0;
}

static int get(const aclTensor *t, int64_t place) {
    return t->dtype == ACL_INT4 ? t->storage[place / 2] >> place % 2 * 4 & 15 : t->storage[place];
}

static void put(const aclTensor *t, int64_t place, int value) {
    if (t->dtype != ACL_INT4) t->storage[place] = value;
    else t->storage[place / 2] = (t->storage[place / 2] & 0xF0 >> place % 2 * 4) | (value & 15) << place % 2 * 4;
}

static aclError nothing(const aclOpExecutor *call, void *workspace) { return 0; }

#ifndef WITHOUT_QUERY
aclnnStatus aclnnTiledSize(const aclIntArray *shape, aclDataType dtype, uint64_t *elements) {
    REQUIRE(dtype == ACL_INT8 && !stub_fault("query-refuses"), "no size");
    *elements = blocks(shape->values[0], 16) * 16 * blocks(shape->values[1], 32) * 32;
    if (stub_fault("query-too-small")) *elements -= 256;
    if (stub_fault("query-generous")) *elements *= 2;
    return 0;
}
#endif

/* The source is in the same buffer, so the workspace holds it meanwhile. */
static aclError tile(const aclOpExecutor *call, void *workspace) {
    if (stub_fault("tile-faults")) return 507035;
    memcpy(workspace, call->self.storage, call->workspace_size);
    memset(call->out.storage, 0, call->out.storage_elements);
    EACH(row, column, call->out)
        put(&call->out, place_of(&call->out, row, column), ((char *)workspace)[place_of(&call->self, row, column)]);
    return 0;
}

FIRST_PHASE(aclnnTile, aclTensor *weight) {
    REQUIRE(weight->format == ACL_FORMAT_ND, "it is in tiles already");
    if (stub_fault("tile-aborts")) abort();
    aclTensor source = *weight;
    weight->format = ACL_FORMAT_FRACTAL_NZ;
    weight->strides[0] = weight->shape[1];
    weight->strides[1] = 1;
    weight->storage_elements = blocks(weight->shape[0], 16) * 16 * blocks(weight->shape[1], 32) * 32;
    ACCEPT(.kernel = tile, .workspace_size = source.storage_elements, .self = source, .out = *weight);
}

aclnnStatus aclnnPackedLayout(const aclTensor *source, int format, int dtype, int64_t **dims, uint64_t *rank,
                              int *actual) {
    REQUIRE(source->dtype == ACL_INT32 && dtype == ACL_INT4, "only INT32 is packed, and into INT4");
    int64_t tiles[] = {blocks(source->shape[1], 64), blocks(source->shape[0], 16), 16, 64};
    *rank = format == ACL_FORMAT_ND ? 2 : 4;
    *dims = memcpy(malloc(sizeof tiles), format == ACL_FORMAT_ND ? source->shape : tiles, sizeof tiles);
    *actual = format;
    return 0;
}

/* It does all its work in the first phase. */
FIRST_PHASE(aclnnPack, const aclTensor *source, aclTensor *packed) {
    int32_t *numbers = FIRST_ELEMENT(int32_t, *source);
    EACH(row, column, *source)
        put(packed, place_of(packed, row, column), numbers[place_of(source, row, column)]);
    if (stub_fault("pack-spoils-source")) numbers[0] = 100;
    ACCEPT(.kernel = nothing, .self = *source, .out = *packed);
}

static aclError copy(const aclOpExecutor *call, void *workspace) {
    const aclTensor *self = &call->self, *out = &call->out;
    EACH(row, column, *self) {
        int64_t to = place_of(out, row, column);
        if (stub_fault("whole-bytes")) out->storage[to / 2] = 0;
        put(out, to, get(self, place_of(self, row, column) ^ stub_fault("swaps-nibbles")));
    }
    if (out->dtype == ACL_INT4 && out->storage_elements % 2) put(out, out->storage_elements, 5);  /* padding */
    return 0;
}

FIRST_PHASE(aclnnPlainCopy, const aclTensor *self, aclTensor *out) {
    if (stub_fault("copy-spoils-input")) self->storage[self->offset] ^= 1;
    ACCEPT(.kernel = copy, .self = *self, .out = *out);
}

FIRST_PHASE(aclnnSecondCopy, const aclTensor *self, const aclTensor *first, aclTensor *out) {
    ACCEPT(.kernel = copy, .self = *first, .out = *out);
}

FIRST_PHASE(aclnnCopyTwiceNamed, const aclTensor *self, aclTensor *out, aclTensor *again) {
    REQUIRE(out == again, "out is not passed twice");
    ACCEPT(.kernel = copy, .self = *self, .out = *again);
}

static aclTensor *to_reshape;

static aclError positives(const aclOpExecutor *call, void *workspace) {
    int64_t count = 0;
    for (int64_t i = 0; i < call->self.shape[0]; i++)
        if (FIRST_ELEMENT(int8_t, call->self)[i] > 0) call->out.storage[count++] = call->self.storage[i];
    to_reshape->shape[0] = count + stub_fault("one-too-many");
    return 0;
}

FIRST_PHASE(aclnnPositives, const aclTensor *self, aclTensor *out) {
    to_reshape = out;
    ACCEPT(.kernel = positives, .self = *self, .out = *out);
}
