"""OpenVINO, made safe for threads. Whatever runs a network imports it from here."""

import numpy as np
import openvino

__all__ = ["openvino"]

# Its bindings build their tables of NumPy types on first use, holding a C++ lock while they
# wait for the GIL. Two threads that get there together deadlock, so one gets there now.
_ = openvino.Tensor(openvino.Type.f32, [1]).data
_ = openvino.Tensor(np.zeros(1, np.float32))
