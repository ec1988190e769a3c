"""Runs Python code in the environment under test, and prints which NCCL and cuDNN files that mapped."""

import ctypes
import json
import re
import sys
from pathlib import Path


def mapped(pattern: str) -> set[str]:
    paths = {line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
    return {path for path in paths if re.match(pattern, Path(path).name)}


def version(path: str) -> str | None:
    name = Path(path).name
    if name.startswith("libnccl.so"):
        result = ctypes.c_int()
        ctypes.CDLL(path).ncclGetVersion(ctypes.byref(result))
        code = result.value
    elif name.startswith("libcudnn_graph.so"):
        code = ctypes.CDLL(path).cudnnGetVersion()
    else:
        return None
    return f"{code // 10000}.{code // 100 % 100}.{code % 100}"


def main() -> None:
    exec(sys.argv[1], {})
    # This call needs no GPU, and makes the front library open its ops and graph parts.
    for front in mapped(r"libcudnn[.-]"):
        status = ctypes.CDLL(front).cudnnCreateTensorDescriptor(ctypes.byref(ctypes.c_void_p()))
        if status != 0:
            sys.exit(f"cudnnCreateTensorDescriptor returned {status}")
    print("\n" + json.dumps({path: version(path) for path in mapped(r"libnccl\.so|libcudnn")}))


if __name__ == "__main__":
    main()
