#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace gpudeps {

/// Whether some code will run.
enum class Reach : uint8_t {
  always,
  unknown,
  /// Its failure is caught or expected, or this machine does not come to it.
  guarded,
};

/// What a failure costs, the most first.
enum class Loss : uint8_t {
  start,
  /// It starts, and fails at some call.
  call,
  /// It goes on without the GPU.
  gpu,
  /// It uses the GPU, and fails at calls that only some programs make, as JAX does with a broken NCCL.
  feature,
  speed,
  /// It may well work, but nobody built or tested it that way.
  assurance,
  nothing,
};

/// The lesser of two is the graver.
struct Stakes {
  Reach reach = Reach::always;
  Loss loss = Loss::start;

  auto operator<=>(const Stakes&) const = default;
  /// Those of something that happens within this, which is no surer and costs no more.
  Stakes then(Stakes inner) const { return {std::max(reach, inner.reach), std::max(loss, inner.loss)}; }
  Stakes then(Loss inner) const { return then({Reach::always, inner}); }
  Stakes then(Reach inner) const { return then({inner, Loss::start}); }
  bool is_sure() const { return reach == Reach::always; }
};

}  // namespace gpudeps
