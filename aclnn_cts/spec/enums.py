"""aclDataType, aclFormat and status values, from the runtime's public headers."""

from typing import NamedTuple

from aclnn_cts.spec import spellings


class Dtype(NamedTuple):
    code: int
    size: int  # bytes per element; 0 where elements are not whole bytes
    kind: str  # bool, int, uint, float, complex, or opaque where we only move the bits


DTYPES = {
    "FLOAT": Dtype(0, 4, "float"),
    "FLOAT16": Dtype(1, 2, "float"),
    "BF16": Dtype(27, 2, "float"),
    "DOUBLE": Dtype(11, 8, "float"),
    "INT8": Dtype(2, 1, "int"),
    "INT16": Dtype(6, 2, "int"),
    "INT32": Dtype(3, 4, "int"),
    "INT64": Dtype(9, 8, "int"),
    "UINT8": Dtype(4, 1, "uint"),
    "UINT16": Dtype(7, 2, "uint"),
    "UINT32": Dtype(8, 4, "uint"),
    "UINT64": Dtype(10, 8, "uint"),
    "BOOL": Dtype(12, 1, "bool"),
    "COMPLEX32": Dtype(33, 4, "complex"),
    "COMPLEX64": Dtype(16, 8, "complex"),
    "COMPLEX128": Dtype(17, 16, "complex"),
    "FLOAT8_E5M2": Dtype(35, 1, "float"),
    "FLOAT8_E4M3FN": Dtype(36, 1, "float"),
    "FLOAT8_E8M0": Dtype(37, 1, "opaque"),
    "HIFLOAT8": Dtype(34, 1, "opaque"),
    "FLOAT6_E3M2": Dtype(38, 0, "opaque"),
    "FLOAT6_E2M3": Dtype(39, 0, "opaque"),
    "FLOAT4_E2M1": Dtype(40, 0, "opaque"),
    "FLOAT4_E1M2": Dtype(41, 0, "opaque"),
    "INT4": Dtype(29, 0, "opaque"),
    "UINT1": Dtype(30, 0, "opaque"),
    "STRING": Dtype(13, 0, "opaque"),
    "UNDEFINED": Dtype(-1, 0, "opaque"),
}

FORMATS = {
    "ND": 2,
    "NCHW": 0,
    "NHWC": 1,
    "NCDHW": 30,
    "NDHWC": 27,
    "NCL": 47,
    "NC": 35,
    "HWCN": 16,
    "NC1HWC0": 3,
    "NC1HWC0_C04": 12,
    "NDC1HWC0": 32,
    "FRACTAL_Z": 4,
    "FRACTAL_Z_3D": 33,
    "FRACTAL_NZ": 29,
    "FRACTAL_NZ_C0_16": 50,
    "FRACTAL_NZ_C0_32": 51,
    "FRACTAL_NZ_C0_2": 52,
    "FRACTAL_NZ_C0_4": 53,
    "FRACTAL_NZ_C0_8": 54,
    "UNDEFINED": -1,
}

_STATUS_NAMES = {
    0: "ACLNN_SUCCESS",
    161001: "ACLNN_ERR_PARAM_NULLPTR",
    161002: "ACLNN_ERR_PARAM_INVALID",
    207001: "ACL_ERROR_RT_MEMORY_ALLOCATION",
    361001: "ACLNN_ERR_RUNTIME_ERROR",
    507014: "ACL_ERROR_RT_AICORE_TIMEOUT",
    507015: "ACL_ERROR_RT_AICORE_EXCEPTION",
    507018: "ACL_ERROR_RT_AICPU_EXCEPTION",
    507035: "ACL_ERROR_RT_VECTOR_CORE_EXCEPTION",
    561000: "ACLNN_ERR_INNER",
    561001: "ACLNN_ERR_INNER_INFERSHAPE_ERROR",
    561002: "ACLNN_ERR_INNER_TILING_ERROR",
    561003: "ACLNN_ERR_INNER_FIND_KERNEL_ERROR",
    561103: "ACLNN_ERR_INNER_NULLPTR",
    561107: "ACLNN_ERR_INNER_OPP_PATH_NOT_FOUND",
    561112: "ACLNN_ERR_INNER_OPP_KERNEL_PKG_NOT_FOUND",
}


def dtype_name(text: object) -> str:
    """The canonical name of a dtype as CANN, PyTorch or NumPy spells it. Raises ValueError."""
    name = spellings.dtype(str(text))
    if name not in DTYPES:
        # A near miss is no hint: BFLOAT16 is one letter from FLOAT16.
        raise ValueError(f"unknown dtype `{text!s:.60}`; the dtypes are {', '.join(DTYPES)}")
    return name


def format_name(text: object) -> str:
    """The canonical name of a tensor format, from a name or its aclFormat value. Raises ValueError."""
    typed = spellings.tensor_format(str(text))
    for name, code in FORMATS.items():
        if typed in (name, str(code)):
            return name
    raise ValueError(f"unknown format `{text!s:.60}`; the formats are {', '.join(FORMATS)}")


def integer_range(dtype: str) -> tuple[int, int]:
    _, size, kind = DTYPES[dtype]
    if kind == "bool":
        return 0, 1
    return (0, 256**size - 1) if kind == "uint" else (-(256**size) // 2, 256**size // 2 - 1)


def describe_status(status: int) -> str:
    return f"{status} ({_STATUS_NAMES[status]})" if status in _STATUS_NAMES else str(status)
