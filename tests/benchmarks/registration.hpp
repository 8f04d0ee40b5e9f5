// Contenders for the same job run interleaved in one process, and are reported as ratios.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <string>

// Registers step(n), where n counts up from 0, as one contender for a job. A step handles `items` items.
// The result of a step counts as used, and all memory as read and changed after it, so no work is hoisted or dropped.
template <class Step>
void register_contender(const std::string& job, const char* contender, const Step& step, std::size_t items = 1) {
    benchmark::RegisterBenchmark((job + " | " + contender).c_str(), [step, items](benchmark::State& state) {
        Step local = step;
        Step* address = &local;
        benchmark::DoNotOptimize(address);
        std::size_t n = 0;
        for ([[maybe_unused]] const auto round : state) {
            const auto result = local(n++);
            asm volatile("" : : "r"(&result) : "memory");
        }
        state.counters["items"] = double(items);
    })->MinTime(0.01); // in seconds
}

// Calls a function that registers contenders, before main.
struct Registration {
    explicit Registration(void (*register_all)()) { register_all(); }
};

template <class T> std::string get_scalar_name() { return sizeof(T) == 4 ? "float" : "double"; }
