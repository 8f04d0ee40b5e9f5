// Decimal numbers as text and back, the same under any locale. Streams stand in for <charconv>, whose from_chars has no
// floating-point overloads in Emscripten 4.
#pragma once

#include "../../camera.hpp"

#include <locale>
#include <sstream>
#include <string>

namespace eyepoint::detail {

// Empty unless all of `token` is a finite decimal number in lower case.
inline std::optional<double> parse_number(const std::string& token) {
    if (token.find_first_not_of("0123456789+-.e") != std::string::npos) return {};
    std::istringstream stream(token);
    stream.imbue(std::locale::classic());
    double value = 0;
    if (!(stream >> value) || !stream.eof() || !is_finite(value)) return {};
    return value;
}

// Uses the fewest digits that parse back to the same bits.
template <class T> std::string format_number(T value) {
    for (int digit_count = 6;; ++digit_count) {
        std::ostringstream stream;
        stream.imbue(std::locale::classic());
        stream.precision(digit_count);
        stream << double(value);
        const std::optional<double> parsed = parse_number(stream.str());
        if (parsed && to_bits(T(*parsed)) == to_bits(value)) return stream.str();
        if (digit_count == DBL_DECIMAL_DIG) return parsed ? stream.str() : "0"; // some libraries reject a denormal
    }
}

} // namespace eyepoint::detail
