"""Each state of access: what the real cuInit returns, and what gpudeps says of the same machine."""

import pytest
from machine import LIBRARIES, NOBODY, alarms
from nvidia_machine import NvidiaMachine

UNLOAD_UVM = (
    "mkdir /run/unloaded; mv /sys/module/nvidia_uvm /run/unloaded; sed -i /uvm/d /proc/modules; rm /dev/nvidia-uvm"
)
UNLOAD = f"{UNLOAD_UVM}; rm -r /sys/module/nvidia /proc/modules /dev/nvidia* /proc/driver/nvidia"
UNBIND = "for card in /sys/bus/pci/devices/*; do rm $card/driver; done"
NO_LIBCUDA = f"rm {LIBRARIES}/libcuda.so.1; ldconfig -X"
HELPER = "chmod u+s /usr/bin/nvidia-modprobe"


def held_by(module):
    return f"{UNLOAD}; for card in /sys/bus/pci/devices/*; do ln -sfn ../../drivers/{module} $card/driver; done"


def built_for(kernel):
    return f"mkdir -p /lib/modules/{kernel}; echo updates/dkms/nvidia.ko: > /lib/modules/{kernel}/modules.dep"


def denied(*nodes):
    """A device cgroup makes open and access fail with EPERM, for root too. So does an immutable file."""
    return "; ".join(f"rm {node}; install -m 666 /dev/null {node}; chattr +i {node}" for node in nodes)


SECURE_BOOT = r"mkdir -p /sys/firmware/efi/efivars; printf '\6\0\0\0\1' > /sys/firmware/efi/efivars/SecureBoot-8be4df61"
JOB = {"SLURM_JOB_ID": "7"}

# The change to the machine, the variables, what the probe prints, and a piece of the finding.
FAULTS = {
    "nouveau": (held_by("nouveau"), {}, "100 0", "blacklist nouveau"),
    "no module": (f"{UNLOAD}; {UNBIND}", {}, "100 0", "is not loaded"),
    "new kernel": (f"{UNLOAD}; {UNBIND}; {built_for('6.1.0-1')}", {}, "100 0", "dkms"),
    "secure boot": (f"{UNLOAD}; {UNBIND}; {built_for('6.1.0-2')}; {SECURE_BOOT}", {}, "100 0", "mokutil"),
    "docker": (f"rm /dev/nvidia*; {NO_LIBCUDA}; touch /.dockerenv", {}, "no libcuda", "--gpus all"),
    "podman": ("rm /dev/nvidia*; touch /run/.containerenv", {}, "100 0", "--device nvidia.com/gpu=all"),
    "kubernetes": ("rm /dev/nvidia*", {"KUBERNETES_SERVICE_HOST": "api"}, "100 0", "resources.limits"),
    "apptainer": (f"{NO_LIBCUDA}; mkdir /.singularity.d", {}, "no libcuda", "--nv"),
    "only utility": (
        f"rm /dev/nvidia-uvm; {NO_LIBCUDA}; touch /.dockerenv",
        {"NVIDIA_DRIVER_CAPABILITIES": "utility"},
        "no libcuda",
        "NVIDIA_DRIVER_CAPABILITIES",
    ),
    "no control node": ("rm /dev/nvidiactl", {}, "100 0", "/dev/nvidiactl"),
    "no node of a GPU": ("rm /dev/nvidia[01]", {}, "100 0", "/dev/nvidia0"),
    "closed nodes": ("chgrp video /dev/nvidia[01c]*; chmod 660 /dev/nvidia[01c]*", {}, "100 0", "usermod -aG video"),
    "job without GPUs": (denied("/dev/nvidia0", "/dev/nvidia1"), JOB, "100 0", "--gpus=1"),
    "devices taken": (f"touch /.dockerenv; {denied('/dev/nvidia0', '/dev/nvidia1')}", {}, "100 0", "cgroup"),
    "no uvm": (UNLOAD_UVM, {}, "999 0", "nvidia-uvm"),
    "no uvm node": ("rm /dev/nvidia-uvm", {}, "999 0", "nvidia-uvm"),
    "no uvm in a container": (f"{UNLOAD_UVM}; touch /.dockerenv", {}, "999 0", "on the host"),
    "minor for index": (
        denied("/dev/nvidia0"),
        {**JOB, "SLURM_GPUS_ON_NODE": "1", "CUDA_VISIBLE_DEVICES": "1"},
        "100 0",
        "CUDA_VISIBLE_DEVICES",
    ),
}

# The change to the machine, its user, and how many GPUs CUDA finds.
HEALTHY = {
    "as it is": (":", NOBODY, 2),
    "another job has one GPU": (denied("/dev/nvidia0"), NOBODY, 1),
    "a container with one GPU": ("rm /dev/nvidia0; touch /.dockerenv", NOBODY, 1),
    "root makes the nodes": (f"{UNLOAD_UVM}; rm /dev/nvidia*", 0, 2),
    "the helper makes the nodes": (f"{UNLOAD_UVM}; rm /dev/nvidia*; {HELPER}", NOBODY, 2),
}


@pytest.fixture
def machine(tmp_path):
    made = NvidiaMachine(tmp_path)
    yield made
    made.close()


@pytest.mark.parametrize("state", FAULTS)
def test_a_fault_stops_cuinit_and_is_named(machine, state):
    change, variables, truth, words = FAULTS[state]
    machine.sh(change)
    machine.environment.update(variables)
    report = machine.report("doctor", "app")
    assert machine.cuda_says() == truth
    (finding,) = (alarm for alarm in alarms(report) if alarm["code"] == "no-gpu-access")
    assert words in str(finding)
    assert {alarm["problem"] for alarm in alarms(report)} == {finding["problem"]}
    assert report["verdicts"][0]["uses_gpu"] is False


@pytest.mark.parametrize("state", HEALTHY)
def test_a_machine_on_which_cuinit_works_is_not_blamed(machine, state):
    change, machine.user, count = HEALTHY[state]
    machine.sh(change)
    # First, because cuInit makes what is absent.
    report = machine.report("doctor", "app")
    assert machine.cuda_says() == f"0 {count}"
    assert alarms(report) == []
    assert report["verdicts"][0]["uses_gpu"] is not False


def test_the_helper_is_of_no_use_without_new_privileges(machine):
    machine.sh(f"{UNLOAD_UVM}; {HELPER}")
    assert "no-gpu-access" in machine.start("setpriv --no-new-privs gpudeps doctor app").stdout
    assert machine.start("LD_PRELOAD=/run/kernel.so setpriv --no-new-privs ./probe").stdout == "999 0\n"


def test_a_card_that_is_kept_for_a_virtual_machine_is_no_fault(machine):
    machine.sh(held_by("vfio-pci"))
    report = machine.report("doctor", "app")
    assert machine.cuda_says() == "100 0"
    assert (alarms(report), report["verdicts"][0]["uses_gpu"]) == ([], False)


def test_a_library_of_another_release_than_the_module(machine):
    machine.write("/sys/module/nvidia/version", "550.163.01")
    assert machine.cuda_says() == "803 0"
    assert [alarm["code"] for alarm in alarms(machine.report("doctor", "app"))] == ["driver-mismatch"]


def test_lists_of_visible_devices_are_read_as_cuda_reads_them(machine):
    meant = ["", "-1", "none"]
    by_index = ["1", "2", "0,0", "0,1,0", "1gpu", " 1", "0 1", "+1", "-0", "0,", ",0", "0\r", "2,0", '"0"', "all"]
    by_uuid = ["GPU-a1", "GPU-A1", "gpu-a1", "GPU-a", "GPU-b", "GPU-a1,1", "1,GPU-a1", "GPU-a1,GPU-a1"]
    for value in meant + by_index + by_uuid:
        machine.environment["CUDA_VISIBLE_DEVICES"] = value
        works = machine.cuda_says().startswith("0 ")
        report = machine.report("doctor", "app")
        assert (report["verdicts"][0]["uses_gpu"] is not False) == works, repr(value)
        assert bool(alarms(report)) == (not works and value not in meant), repr(value)
