#pragma once

#include "target/cards.h"

namespace gpudeps {

/// What keeps this process from every GPU of one maker that the machine has.
struct Barrier {
  enum class Kind : uint8_t {
    /// The subject is the card's folder under /sys, and the detail is the module that holds it.
    kept_for_a_vm,
    other_module,
    /// The subject is the card's folder. The detail is the last branch of NVIDIA's driver for it, if it has a last.
    no_module,
    /// The detail is the kernel that runs.
    module_of_another_kernel,
    secure_boot,
    needs_open_module,
    /// The subject is a device node, or the driver's library.
    container_has_none,
    no_libcuda,
    no_node,
    no_uvm,
    closed_node,
    denied_by_cgroup,
    /// The subject is a device node or a variable.
    job_has_none,
    /// The subject is a variable.
    no_compute_capability,
    hidden_on_purpose,
    /// The detail is the number of GPUs that the variable chooses among.
    names_no_gpu,
  };

  Kind kind;
  std::string subject;
  std::string detail;

  /// Somebody wants it so, and it is no fault.
  bool is_meant() const { return kind == Kind::hidden_on_purpose || kind == Kind::kept_for_a_vm; }
};

/// What is known of NVIDIA's driver besides the kernel's files.
struct DriverSigns {
  bool has_libcuda = true;
  /// nvidia-smi ran and found no GPU, though it loads the module and makes the nodes wherever that is possible.
  bool has_smi_failed = false;
};

/// These two look at modules and device nodes. Hardware::barrier adds the variables.
std::optional<Barrier> nvidia_barrier(const Machine& machine, const DriverSigns& signs);
std::optional<Barrier> amd_barrier(const Machine& machine);

/// Why a device node cannot be opened, as an errno, or 0. It is not opened, since that would wake the GPU.
int refusal_of(const std::string& node);
/// A node that is absent or that a cgroup denies belongs to someone else, and the runtimes pass over it.
bool is_withheld(const std::string& node);
/// The barrier if none of these nodes can be opened.
std::optional<Barrier> barrier_at(const Machine& machine, const Strings& nodes);
/// The barrier if all the cards are held by others than `module`.
std::optional<Barrier> holder_of(const std::vector<Card>& cards, std::string_view module);
bool is_job_without_gpus(const Machine& machine);

}  // namespace gpudeps
