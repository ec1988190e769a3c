"""A program is built against the real RCCL, then run, inspected and diagnosed."""

import pytest
from machine import LIBRARIES, alarms
from rocm_machine import RocmMachine

MAIN = """
#include <stdio.h>
#include HEADER
int main(void) {
  int loaded = 0;
  ncclGetVersion(&loaded);
  printf("%d.%d.%d", NCCL_MAJOR, NCCL_MINOR, NCCL_PATCH);
  return loaded != NCCL_VERSION_CODE;
}"""
START = "cmake_minimum_required(VERSION 3.18)\nproject(app C)\nadd_executable(app main.c)\n"
BY_MODULE = """
list(APPEND CMAKE_MODULE_PATH /run/checkout/cmake/modules)
find_package(RCCL 2.27 REQUIRED)
target_link_libraries(app RCCL::rccl)
target_compile_definitions(app PRIVATE "HEADER=<rccl/rccl.h>")"""
# omnitrace wants only the header, and opens the library itself.
AS_OMNITRACE = """
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}")
find_package(RCCL-Headers REQUIRED)
target_link_libraries(app roc::rccl-headers rccl)
target_compile_definitions(app PRIVATE "HEADER=<rccl/rccl.h>")"""


@pytest.fixture
def machine(tmp_path):
    made = RocmMachine(tmp_path)
    yield made
    made.close()


def build(machine, lines):
    """Returns the release that the program was built with and loads."""
    machine.write("/srv/main.c", MAIN)
    machine.write("/srv/CMakeLists.txt", START + lines)
    machine.sh("cd /srv; cmake -S . -B build; cmake --build build")
    done = machine.start("build/app")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_find_package_builds_what_inspect_and_doctor_see(machine):
    release = build(machine, BY_MODULE)
    inspected = machine.start(f"gpudeps inspect {LIBRARIES}/librccl.so.1").stdout
    assert release in inspected
    assert "gfx942" in inspected
    assert alarms(machine.report("doctor", "build")) == []
    (verdict,) = machine.report("why", "build/app")["verdicts"]
    assert (verdict["built_for"], verdict["starts"], verdict["uses_gpu"]) == ("rocm", True, True)

    machine.put_in_gpu("gfx803")
    assert "gfx803" not in inspected
    assert [finding["code"] for finding in alarms(machine.report("doctor", "build/app"))] == ["no-gpu-code"]


def test_the_stand_in_for_omnitrace_finds_the_header(machine):
    machine.sh("cmake -DREPLACES=omnitrace -DOUTPUT=/srv/FindRCCL-Headers.cmake -P /run/checkout/cmake/vendor.cmake")
    assert build(machine, AS_OMNITRACE) in machine.start("gpudeps why build/app").stdout
    assert alarms(machine.report("doctor", "build/app")) == []
