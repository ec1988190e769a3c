/* Stands in for NVIDIA's kernel module under LD_PRELOAD, just far enough for the cuInit of driver 535 to succeed.
 * It knows the machine only by the files that the real module shows, and leaves permissions to the real kernel.
 * The numbers and layouts are those of NVIDIA's open-gpu-kernel-modules. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/ioctl.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { card_info = 200, check_version = 210, control = 0x2a, allocate = 0x2b };
enum { device_class = 0x80, subdevice_class = 0x2080, most_gpus = 32 };

struct Card {
  uint32_t is_valid, domain, bus, pci_ids, id, unused[9], minor, name[3];
};
struct Control {
  uint32_t client, object, command, flags, *words, size, status;
};
struct Allocation {
  uint32_t client, parent, object, object_class, *words;
};

static uint32_t subdevices[most_gpus];
static uint32_t attached[most_gpus];
static uint32_t attached_count;

static uint32_t id_of(uint32_t gpu) { return (gpu + 1) << 8; }

static uint32_t gpu_count(void) {
  glob_t folders = {0};
  glob("/proc/driver/nvidia/gpus/*", 0, NULL, &folders);
  const uint32_t count = folders.gl_pathc;
  globfree(&folders);
  return count;
}

static void read_release(char* text) {
  FILE* file = fopen("/sys/module/nvidia/version", "r");
  if (fscanf(file, "%31s", text) != 1) text[0] = 0;
  fclose(file);
}

static void answer(struct Control* call) {
  static const uint32_t classes[] = {0x2080, 0xc56f, 0xc6c0, 0xc6b5, 0xc361, 0xc461, 0x90f1, 0xa06c,
                                     0x9067, 0x50a0, 0x40,   0x3e,   0x70,   0xc697, 0x83de};
  uint32_t* words = call->words;
  char** pointers = (char**)words;
  call->status = 0;
  switch (call->command) {
    case 0x101: /* the release of the module */
      words[0] = 32;
      if (pointers[1]) read_release(pointers[1]);
      if (pointers[2]) strcpy(pointers[2], "rel/gpu_drv/r535/r535_00-1");
      break;
    case 0x214: /* the GPUs that were probed */
      memset(words, 0xff, call->size);
      for (uint32_t gpu = 0; gpu < gpu_count(); ++gpu) words[gpu] = id_of(gpu);
      break;
    case 0x215: /* attach these */
      for (uint32_t at = 0; at < most_gpus && words[at] != UINT32_MAX; ++at) attached[attached_count++] = words[at];
      break;
    case 0x216: /* detach these */
      attached_count -= attached_count > 0;
      break;
    case 0x201: /* those that are attached */
      memset(words, 0xff, call->size);
      memcpy(words, attached, attached_count * sizeof *attached);
      break;
    case 0x202: /* the number of the GPU with this id, in two versions */
    case 0x205:
      words[2] = (words[0] >> 8) - 1;
      break;
    case 0xd01: /* a mapping is one of registers */
      words[2] = 3;
      break;
    case 0x800280: /* one subdevice */
      words[0] = 1;
      break;
    case 0x800292: /* the classes of an A100 */
      words[0] = sizeof classes / sizeof *classes;
      memcpy(words + 1, classes, sizeof classes);
      break;
    case 0x2080014a: /* the UUID: all bytes are a0 for the first GPU */
      words[2] = 16;
      for (int gpu = 0; gpu < most_gpus; ++gpu) {
        if (subdevices[gpu] == call->object) memset(words + 3, 0xa0 + gpu, 16);
      }
      break;
    case 0x20800170: /* two engines: graphics and copy */
      memcpy(words, (uint32_t[]){2, 1, 9}, 3 * sizeof *words);
      break;
    case 0x20801201: /* pairs of a property and its value: sm_80, 32 threads to a warp, and one of all else */
      for (uint32_t *pair = (uint32_t*)pointers[1], left = words[0]; left > 0; --left, pair += 2) {
        pair[1] = pair[0] == 0xe ? 32 : 1;
        if (pair[0] == 0xc) pair[1] = 0x800;
      }
      break;
    case 0x2080121b: /* one SM in one cluster */
      words[1536] = 0x10001;
      break;
    case 0x20801701: /* Ampere */
      words[0] = 0x170;
      break;
    default:
      break;
  }
}

static void make_object(struct Allocation* call, size_t size) {
  static uint32_t gpu;
  if (call->object == 0) call->object = 0xc1d00001;
  if (call->object_class == device_class) gpu = call->words[0];
  if (call->object_class == subdevice_class) subdevices[gpu] = call->object;
  /* The status, whose place depends on which of two structures this is. */
  ((uint32_t*)call)[size == 48 ? 10 : 7] = 0;
}

static int is_driver(int descriptor) {
  char link[32];
  char target[32] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  return readlink(link, target, sizeof target - 1) > 0 && strstr(target, "memfd:nvidia");
}

int ioctl(int descriptor, unsigned long request, void* argument) {
  if (!is_driver(descriptor)) return (int)syscall(SYS_ioctl, descriptor, request, argument);
  /* The calls of nvidia-uvm have no type, and succeed if their status is left at 0. */
  if (_IOC_TYPE(request) != 'F') return 0;
  if (_IOC_NR(request) == control) answer(argument);
  if (_IOC_NR(request) == allocate) make_object(argument, _IOC_SIZE(request));
  if (_IOC_NR(request) == check_version) ((uint32_t*)argument)[1] = 1;
  for (uint32_t gpu = 0; _IOC_NR(request) == card_info && gpu < gpu_count(); ++gpu) {
    ((struct Card*)argument)[gpu] = (struct Card){1, 0, gpu + 1, 0x20b010de, id_of(gpu), .minor = gpu};
  }
  return 0;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
int open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int mode = va_arg(rest, int);
  va_end(rest);
  if (strncmp(path, "/dev/nvidia", 11) != 0) return (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
  if (access(path, R_OK | W_OK) != 0) return -1;
  if (access(strstr(path, "uvm") ? "/sys/module/nvidia_uvm" : "/sys/module/nvidia", F_OK) == 0) {
    return memfd_create("nvidia", 0);
  }
  errno = ENXIO;
  return -1;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
int open64(const char* path, int flags, ...) __attribute__((alias("open")));
