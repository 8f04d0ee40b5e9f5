// Prints one line per job: each contender's median time per item, and how many times that of eyepoint it is.
#include "registration.hpp"

#include <map>
#include <print>

namespace {
class Table : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.aggregate_name != "median" && run.repetitions > 1) continue;
            const std::string& name = run.run_name.function_name;
            const std::size_t bar = name.find(" | ");
            times_[name.substr(0, bar)][name.substr(bar + 3)] = run.GetAdjustedCPUTime() / run.counters.at("items");
        }
    }

    void Finalize() override {
        for (auto& [job, contenders] : times_) {
            const double run_library = contenders["eyepoint"];
            std::print("{:44} {:8.2f} ns", job, run_library);
            for (const auto& [name, time] : contenders)
                if (name != "eyepoint") std::print(" | {} {:.2f} ({:.2f}x)", name, time, time / run_library);
            std::println("");
        }
    }

private:
    std::map<std::string, std::map<std::string, double>> times_;
};
} // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    Table table;
    benchmark::RunSpecifiedBenchmarks(&table);
}
