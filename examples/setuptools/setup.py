import json
import subprocess

from setuptools import Extension, setup

flags: dict[str, list[str]] = json.loads(subprocess.check_output(["gpudeps", "flags", "nccl", "2.18", "--json"]))

setup(
    name="version",
    ext_modules=[
        Extension("version", ["version.c"], extra_compile_args=flags["cflags"], extra_link_args=flags["libs"]),
    ],
)
