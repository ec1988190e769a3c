#include <iostream>

#include "catalog/binary.h"

int main(int argc, char** argv) {
  gpudeps::Binary file(argv[argc - 1]);
  const gpudeps::Identity& identity = file.identity();
  if (identity.library == nullptr) return 1;
  std::cout << identity.library->name << ' ' << text_or(identity.version, "?") << ' '
            << text_or(identity.platform_version, "?") << '\n';
  return 0;
}
