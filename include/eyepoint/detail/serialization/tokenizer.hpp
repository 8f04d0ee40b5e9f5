// Reads the tokens of a saved view in order, ignoring letter case, white space and separating commas.
#pragma once

#include "numbers.hpp"

#include <string_view>

namespace eyepoint::detail {

// After an error, reading continues with zeros, and result() keeps the first message.
class Tokenizer {
public:
    explicit Tokenizer(std::string_view text) {
        constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
        constexpr std::string_view no_break_space = "\xC2\xA0"; // in text that was pasted from a web page
        std::string normalized(text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
        for (char& letter : normalized) letter = std::tolower(letter, std::locale::classic());
        for (std::size_t index = 0; (index = normalized.find(no_break_space, index)) != std::string::npos;)
            normalized.replace(index, 2, "  ");
        stream_.imbue(std::locale::classic());
        stream_.str(normalized);
        read_next_token();
    }

    Result result() const { return result_; }
    bool is_at_end() const { return token_.empty(); }

    void report_error(const char* message) {
        if (result_) result_ = Result::refused(message);
    }

    // Consumes the next token if it is `keyword`.
    bool consume_keyword(std::string_view keyword) {
        if (token_ != keyword) return false;
        read_next_token();
        return true;
    }

    // The same for the start of a line. `message` is the error for an invalid number in that line.
    bool begin_optional_line(std::string_view keyword, const char* message) {
        line_message_ = message;
        return consume_keyword(keyword);
    }

    // The same for a line that must be present.
    void begin_line(std::string_view keyword, const char* message) {
        if (!begin_optional_line(keyword, message)) report_error(message);
    }

    // Consumes all tokens up to and including `keyword`. False if it does not occur.
    bool skip_past(std::string_view keyword) {
        while (!is_at_end() && token_ != keyword) read_next_token();
        return consume_keyword(keyword);
    }

    double read_number() {
        const std::optional<double> value = parse_number(token_);
        if (token_.contains(','))
            report_error(
                "a comma is inside a number or between two: write 1.5, not 1,5, and separate numbers by spaces");
        if (!value) report_error(line_message_);
        read_next_token();
        return value.value_or(0);
    }
    template <class T> std::optional<T> read_number_or_none() {
        return consume_keyword("none") ? std::nullopt : std::optional(T(read_number()));
    }
    glm::dvec3 read_vector() { return glm::dvec3{read_number(), read_number(), read_number()}; }
    Sphere<double> read_sphere() { return {read_vector(), read_number()}; }

private:
    void read_next_token() {
        do {
            if (!(stream_ >> token_)) token_.clear();
        } while (token_ == ",");
        if (token_.ends_with(',')) token_.pop_back(); // as in "1, 2, 3"
    }

    std::istringstream stream_;
    std::string token_; // the next one
    const char* line_message_ = "";
    Result result_;
};

} // namespace eyepoint::detail
