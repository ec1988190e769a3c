"""Whether the real rocBLAS finds its kernels, and whether gpudeps says so."""

import pytest
from machine import LIBRARIES, alarms
from rocm_machine import RocmMachine

KERNELS = f"{LIBRARIES}/rocblas/5/library"
INDEX = f"{KERNELS}/TensileLibrary_lazy_gfx1100.dat"
MOVED = {"LD_LIBRARY_PATH": "/opt/x/rocm/lib"}


def moved(*changes):
    return "; ".join([f"mkdir -p /opt/x/rocm/lib; cd /opt/x/rocm/lib; ln -s {LIBRARIES}/librocblas.so.5", *changes])


def kernels_at(folder):
    return f"mkdir -p $(dirname {folder}); ln -s {KERNELS} {folder}"


def variable(value):
    return {"ROCBLAS_TENSILE_LIBPATH": value}


# The change to the machine, the variables, and whether rocBLAS finds kernels for gfx1100.
LAYOUTS = {
    "as packaged": (":", {}, True),
    "the file is gone": (f"rm {INDEX}", {}, False),
    "the link is alone": (moved(), MOVED, False),
    **{
        folder: (moved(kernels_at(folder)), MOVED, True)
        for folder in (
            "rocblas/library",
            "library",
            "../rocblas/library",
            "../Tensile/library",
            "../../Tensile/library",
        )
    },
    "no place of rocBLAS": (moved(kernels_at("Tensile/library")), MOVED, False),
    "an empty folder comes first": (moved("mkdir library", kernels_at("rocblas/library")), MOVED, False),
    "nested": (moved(kernels_at("rocblas/library/gfx1100")), MOVED, True),
    "an empty nested folder": (f"mkdir {KERNELS}/gfx1100", {}, False),
    "the variable is right": (moved(), {**MOVED, **variable(KERNELS)}, True),
    "the variable is relative": (kernels_at("/srv/kernels"), variable("kernels"), True),
    "the variable is stale": (":", variable("/opt/rocm-6.2.0/lib/rocblas/library"), False),
    "the variable is one folder short": (":", variable(f"{LIBRARIES}/rocblas/5"), False),
    "the variable is empty": (":", variable(""), False),
}


@pytest.fixture
def machine(tmp_path):
    made = RocmMachine(tmp_path)
    made.build_rocblas_probe()
    yield made
    made.close()


def faults(machine):
    return alarms(machine.report("doctor", "app"))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_folder_of_kernels(machine, layout):
    change, variables, works = LAYOUTS[layout]
    machine.sh(change)
    machine.environment.update(variables)
    assert machine.rocblas_finds_kernels() == works
    found = faults(machine)
    assert [finding["code"] for finding in found] == ([] if works else ["no-gpu-code"])
    if found and "ROCBLAS_TENSILE_LIBPATH" in variables:
        assert machine.start(found[0]["fix"] + "\nLD_PRELOAD=/run/device.so ./app").returncode == 0


def test_each_gpu(machine):
    served = set()
    for gpu in (
        "gfx900",
        "gfx90c",
        "gfx942",
        "gfx950",
        "gfx1012",
        "gfx1030",
        "gfx1031",
        "gfx1103",
        "gfx1150",
        "gfx1201",
    ):
        machine.put_in_gpu(gpu)
        works = machine.rocblas_finds_kernels()
        assert (faults(machine) == []) == works, gpu
        served.add(works)
    assert served == {True, False}


def test_the_override_that_is_offered_leads_to_kernels(machine):
    machine.put_in_gpu("gfx1031")
    (finding,) = faults(machine)
    assert finding["fix"] == "export HSA_OVERRIDE_GFX_VERSION=10.3.0"
    machine.environment.update(HSA_OVERRIDE_GFX_VERSION="10.3.0", STAND_IN_GPU="gfx1030")
    assert machine.rocblas_finds_kernels()
    assert faults(machine) == []
