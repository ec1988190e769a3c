#pragma once

// toml++, as the command uses it: a parser that is compiled once, in toml.cpp.
#define TOML_HEADER_ONLY 0
#define TOML_ENABLE_FORMATTERS 0

// Malformed input, such as a lone `[`, breaks some of its assertions on the way to a proper error. With NDEBUG it
// would have the compiler assume them.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")
