#define TOML_IMPLEMENTATION
#include "util/toml.h"
