#include "packages/numpy_abi.h"

#include <set>

#include "binary/elf.h"
#include "fs/byte_search.h"
#include "fs/paths.h"

namespace gpudeps {

const Distribution* numpy_2_of(const PythonEnvironment& environment) {
  const Distribution* numpy = environment.wheels().find("numpy");
  return numpy != nullptr && release_of_wheel(numpy->version) >= Version{2} ? numpy : nullptr;
}

bool is_built_for_numpy_1(const std::string& module) {
  // NumPy 2's headers try the new name of its core first. Cython checks the size of dtype even without import_array().
  // Old pybind11 names only numpy.core.multiarray, and works.
  const Strings texts{"numpy._core", "numpy.core._multiarray_umath", "numpy.core.multiarray failed to import",
                      "size changed"};
  std::set<std::string> found;
  try {
    for (const Region& data : Elf(open_file(module)).constant_data(Elf::Extent::ends)) {
      search(data, texts, [&](uint64_t offset) {
        for (const std::string& text : texts) {
          if (data.from(offset).starts_with(text)) found.insert(text);
        }
        return !found.contains(texts[0]);
      });
    }
  } catch (const std::runtime_error&) {
    return false;  // A damaged file is a finding of its own.
  }
  return !found.contains(texts[0]) &&
         (found.contains(texts[1]) || (found.contains(texts[2]) && found.contains(texts[3])));
}

}  // namespace gpudeps
