import subprocess
import sys

RACE = """
import threading
from vire.models.runtime import openvino
from openvino import opset13 as operations
given = operations.parameter(openvino.PartialShape([4]), openvino.Type.f32)
model = openvino.Core().compile_model(openvino.Model(operations.relu(given), [given]), "CPU")
tensors, go = [model.create_infer_request().get_input_tensor() for _ in range(4)], False
def first_use(tensor):
    while not go:
        pass
    tensor.data[:] = 1
for tensor in tensors:
    threading.Thread(target=first_use, args=[tensor]).start()
go = True
"""


def test_threads_that_begin_together_do_not_deadlock():
    for _ in range(6):  # unguarded, about one run in five hangs
        assert subprocess.run([sys.executable, "-c", RACE], timeout=30).returncode == 0
