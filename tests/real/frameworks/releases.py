"""The real releases under test, and what makes each open its libraries without a GPU."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Release:
    folder: str  # in the cache
    package: str  # what `gpudeps why` is asked about
    installer: str
    pins: tuple[str, ...]
    code: str
    needs_library_path: bool = False  # it does not look in NVIDIA's wheels by itself

    def plus(self, *pins: str) -> "Release":
        """This release with further pins, each in place of any pin of the same distribution."""
        by_name = {pin.partition("=")[0]: pin for pin in (*self.pins, *pins)}
        return replace(self, pins=tuple(by_name.values()))


OLD_NCCL = "nvidia-nccl-cu12==2.21.5"
CUDNN_8 = "nvidia-cudnn-cu12==8.9.7.29"
CUDNN_9_1 = "nvidia-cudnn-cu12==9.1.0.70"
CUDNN_9_10 = "nvidia-cudnn-cu12==9.10.2.21"
CUBLAS_12 = "nvidia-cublas-cu12==12.8.4.1"
NVRTC_12 = "nvidia-cuda-nvrtc-cu12==12.9.86"

TORCH = Release("torch", "torch", "uv", ("torch==2.16.0", "numpy"), "import torch")

CONDA_TORCH = Release(
    "pytorch",
    "torch",
    "conda",
    (
        "pytorch=2.10.0=cuda129_mkl_py313_h623d66f_303",
        "libtorch=2.10.0=cuda129_mkl_hd6d2a1f_303",
        "nccl=2.32.3.1=h4d09622_0",
        "libcudnn=9.10.2.21=hf7e9902_0",
        "python=3.13.16",
    ),
    "import torch",
)

CONDA_SCIPY = Release("scipy", "scipy", "conda", ("scipy=1.18.1", "python=3.12", "pip"), "import scipy.optimize")

JAX = Release(
    "jax",
    "jax",
    "uv",
    ("jax[cuda13]==0.10.2", "nvidia-cudnn-cu13==9.29.0.40", "nvidia-nccl-cu13==2.32.7"),
    "import jax; jax.devices()",
)

# Its own dlopen comes after it has found a GPU, so this opens the path that it would pass.
XGBOOST = Release(
    "xgboost",
    "xgboost",
    "pip",
    ("xgboost==3.2.0", "nvidia-nccl-cu12==2.32.7"),
    "import ctypes, xgboost.collective as c; ctypes.CDLL(c.CommunicatorContext().args['dmlc_nccl_path'])",
)

# Its NCCL trampolines abort where there is no NCCL to open.
CTRANSLATE2 = Release(
    "ctranslate2",
    "ctranslate2",
    "uv",
    ("ctranslate2==4.9.4", CUBLAS_12),
    """
import ctypes, subprocess, sys, ctranslate2
if subprocess.call([sys.executable, "-c", "import ctypes; ctypes.CDLL('libnccl.so.2')"]) == 0:
    ctypes.CDLL(ctranslate2._ext.__file__).ncclGetUniqueId(ctypes.create_string_buffer(128))
""",
    needs_library_path=True,
)

# The last release that uses cuDNN. It bundles the front library, and none of the parts.
CTRANSLATE2_CUDNN = Release(
    "ctranslate2-cudnn",
    "ctranslate2",
    "uv",
    ("ctranslate2==4.6.2", CUDNN_9_1, CUBLAS_12, NVRTC_12),
    "import ctranslate2",
    needs_library_path=True,
)

# Its CUDA provider needs the driver. The provider has no search path, so it finds what this finds.
ONNXRUNTIME = Release(
    "onnxruntime",
    "onnxruntime",
    "uv",
    ("onnxruntime-gpu[cuda,cudnn]==1.32.0", "nvidia-cudnn-cu13==9.29.0.40"),
    "import ctypes, onnxruntime; ctypes.CDLL('libcudnn.so.9')",
    needs_library_path=True,
)

# The last release whose CUDA provider loads without the driver.
ONNXRUNTIME_CU12 = Release(
    "onnxruntime-cu12",
    "onnxruntime",
    "uv",
    ("onnxruntime-gpu[cuda,cudnn]==1.26.0", CUDNN_9_10, CUBLAS_12, NVRTC_12),
    """
import onnxruntime, onnxruntime.datasets
model = onnxruntime.datasets.get_example("sigmoid.onnx")
onnxruntime.InferenceSession(model, providers=["CUDAExecutionProvider"])
""",
    needs_library_path=True,
)

# It opens the libraries only once it has found a GPU, so this calls its loader.
TENSORFLOW = Release(
    "tensorflow",
    "tensorflow",
    "uv",
    ("tensorflow[and-cuda]==2.22.0", "nvidia-cudnn-cu12==9.29.0.40", "nvidia-nccl-cu12==2.32.7"),
    """
import ctypes, os, tensorflow
framework = ctypes.CDLL(os.path.dirname(tensorflow.__file__) + "/libtensorflow_framework.so.2")
for getter in ("17GetCudnnDsoHandle", "16GetNcclDsoHandle"):
    framework[f"_ZN3tsl8internal9DsoLoader{getter}Ev"](ctypes.create_string_buffer(64))
""",
)

PADDLE = Release(
    "paddle",
    "paddle",
    "uv",
    ("paddlepaddle-gpu==2.6.2", "setuptools", "nvidia-cudnn-cu11==8.6.0.163", "nvidia-cuda-nvrtc-cu11==11.8.89"),
    "import paddle",
)

CUPY = Release("cupy", "cupy", "uv", ("cupy-cuda13x[ctk]==14.2.0",), "import cupy")

# Large environments, of which only the silence is checked.
VLLM = Release("vllm", "vllm", "uv", ("vllm==0.36.0",), "import vllm")
SGLANG = Release("sglang", "sglang", "uv", ("sglang==0.5.23", "--prerelease=allow"), "import sglang")
RAPIDS = Release("rapids", "cudf", "uv", ("cudf-cu13==26.10.*", "cuml-cu13==26.10.*"), "import libcudf")
GROMACS = Release("gromacs", "gmx", "conda", ("gromacs=2026.3=nompi_cuda_h39c90b0_0",), "")

ALL = (TORCH, CONDA_TORCH, JAX, TENSORFLOW, XGBOOST, CTRANSLATE2, CTRANSLATE2_CUDNN, ONNXRUNTIME, ONNXRUNTIME_CU12)
