"""A server with two NVIDIA GPUs: the real libcuda and nvidia-modprobe, over nvidia_kernel.c."""

from machine import CACHE, HERE, LIBRARIES, NOBODY, Machine

PACKAGES = CACHE / "nvidia-535"
# What the kernel does when nvidia-modprobe or libcuda asks for a module.
MODPROBE = """#!/bin/sh -p
PATH=/usr/bin
module=$(echo "$1" | tr - _)
cp -r "/run/unloaded/$module" /sys/module/ && echo "$module 1 0 - Live" >> /proc/modules"""


class NvidiaMachine(Machine):
    def __init__(self, folder):
        super().__init__(folder, PACKAGES)
        (libcuda,) = PACKAGES.glob("usr/lib/*/nvidia/current/libcuda.so.535.*")
        release = libcuda.name.removeprefix("libcuda.so.")
        self.user = NOBODY
        self.sh(f"ln -s /{libcuda.relative_to(PACKAGES)} {LIBRARIES}/libcuda.so.1; ldconfig -X")
        self.sh("chmod u-s /usr/bin/nvidia-modprobe")
        for module in ("nvidia", "nvidia_uvm"):
            self.write(f"/sys/module/{module}/initstate", "live")
            self.write(f"/sys/module/{module}/version", release)
        self.write("/sys/devices/system/node/node0/meminfo", "Node 0 MemTotal: 8000000 kB\nNode 0 MemFree: 4000000 kB")
        self.write("/proc/devices", "Character devices:\n195 nvidia\n511 nvidia-uvm")
        self.write("/proc/modules", "nvidia 1 0 - Live\nnvidia_uvm 1 0 - Live")
        self.write("/proc/sys/kernel/modprobe", "/run/modprobe")
        self.write("/run/modprobe", MODPROBE)
        self.sh("chmod +x /run/modprobe; mknod -m 666 /dev/nvidiactl c 195 255; mknod -m 666 /dev/nvidia-uvm c 511 0")
        for minor in (0, 1):
            self._add_gpu(minor)
        self.sh(f"cc -shared -fPIC -o /run/kernel.so {HERE}/nvidia_kernel.c; cc -o /srv/probe {HERE}/cuda_probe.c")
        # The program that is diagnosed needs the driver to start, as one linked with -lcuda does.
        self.sh(f"cc -o /srv/app {HERE}/cuda_probe.c -Wl,--no-as-needed {LIBRARIES}/libcuda.so.1")

    def _add_gpu(self, minor):
        address = f"0000:0{minor + 1}:00.0"
        for name, value in {"vendor": "0x10de", "device": "0x20b0", "class": "0x030200"}.items():
            self.write(f"/sys/bus/pci/devices/{address}/{name}", value)
        uuid = "-".join(f"a{minor}" * count for count in (4, 2, 2, 2, 6))
        information = f"Model: \t\t NVIDIA A100\nGPU UUID: \t GPU-{uuid}\nDevice Minor: \t {minor}"
        self.write(f"/proc/driver/nvidia/gpus/{address}/information", information)
        self.sh(f"ln -s ../../drivers/nvidia /sys/bus/pci/devices/{address}/driver")
        self.sh(f"mknod -m 666 /dev/nvidia{minor} c 195 {minor}")

    def cuda_says(self):
        return self.start("LD_PRELOAD=/run/kernel.so ./probe").stdout.strip()
