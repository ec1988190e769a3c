"""The ROCm builds that are on PyPI, on a machine that has an AMD GPU and no ROCm."""

import pytest
from machine import CACHE, alarms
from rocm_machine import RocmMachine

PACKAGES = {
    "cupy-rocm-7-0": "cupy",
    "jax-rocm7-plugin": "jax",
    "onnxruntime-migraphx": "onnxruntime",
    "onnxruntime-rocm": "onnxruntime",
}


@pytest.mark.parametrize("wheel", PACKAGES)
def test_an_absent_rocm_is_one_short_problem(tmp_path, wheel):
    machine = RocmMachine(tmp_path, packages=None)
    machine.sh("python3 -m venv --without-pip /srv/venv")
    (site,) = machine.path("/srv/venv/lib").glob("python3*/site-packages")
    machine.bind(CACHE / "rocm-wheels" / wheel, site.relative_to(machine.root))
    machine.environment["VIRTUAL_ENV"] = "/srv/venv"
    report = machine.report("doctor")
    text = machine.start("gpudeps doctor").stdout
    machine.close()

    assert len({finding["problem"] for finding in alarms(report)}) == 1, text
    assert len(text.splitlines()) <= 25, text
    assert "ROCm 7" in text
    (verdict,) = report["verdicts"]
    assert verdict["name"].startswith(PACKAGES[wheel])
    assert (verdict["built_for"], verdict["uses_gpu"]) == ("rocm", False)
