"""Calls that nobody here drew: those that PyTorch makes."""

import os

# Otherwise importing torch loads an installed torch_npu, which takes the device.
os.environ["TORCH_DEVICE_BACKEND_AUTOLOAD"] = "0"
