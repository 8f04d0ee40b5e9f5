// libFuzzer's entry point. tests/fuzz builds and runs it.
#include "fuzz_text.hpp"

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    if (!satisfies_load_invariants<float>({bytes, size}) || !satisfies_load_invariants<double>({bytes, size}))
        std::abort();
    return 0;
}
