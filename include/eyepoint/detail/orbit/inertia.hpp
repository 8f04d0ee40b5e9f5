// Inertia: a drag that continues after its release.
#pragma once

#include "../../camera.hpp"
#include "../math/damping.hpp"

namespace eyepoint::detail {

// The effect of a drag on an orbit, or its rate.
struct DragDelta {
    glm::dvec2 rotation{0};    // in pixels
    glm::dvec3 translation{0}; // of the pivot

    // For comparing two estimates of one drag, which either rotates or translates.
    double get_magnitude() const { return glm::length(rotation) + glm::length(translation); }
    bool operator==(const DragDelta&) const = default;
    DragDelta operator+(const DragDelta& other) const {
        return {rotation + other.rotation, translation + other.translation};
    }
    DragDelta operator*(double factor) const { return {rotation * factor, translation * factor}; }
};

class Inertia {
public:
    bool has_velocity() const { return velocity_ != DragDelta(); }
    // Whether it has a velocity, or would get one from a release now.
    bool is_active() const { return has_velocity() || idle_seconds_ < rest_seconds; }

    void clear_velocity() { velocity_ = {}; }

    // Records one frame of `drag`, and returns the inertial motion in that frame.
    DragDelta advance_frame(const DragDelta& drag, bool ends_drag, double dt, double half_life) {
        if (!ends_drag || (drag == DragDelta() && idle_seconds_ >= rest_seconds)) {
            record_sample(drag, dt);
            return integrate_velocity(dt, half_life);
        }
        // The release came at an unknown time within this frame, so this sample can only underestimate the velocity.
        const DragDelta without_sample = compute_mean_velocity();
        record_sample(drag, dt);
        const DragDelta with_sample = compute_mean_velocity();
        *this = {};
        velocity_ = with_sample.get_magnitude() > without_sample.get_magnitude() ? with_sample : without_sample;
        return drag == DragDelta() ? integrate_velocity(dt, half_life) : DragDelta();
    }

private:
    static constexpr double window_seconds = 0.1; // averages out jitter, without a perceptible delay

    static constexpr double rest_seconds = 0.025; // after so long without motion, a drag has stopped

    struct Sample {
        DragDelta drag;
        double seconds = 0;
    };

    // Short frames are merged, so that the samples always cover the window.
    void record_sample(const DragDelta& drag, double dt) {
        idle_seconds_ = drag == DragDelta() ? idle_seconds_ + dt : 0;
        if (samples_[0].seconds >= window_seconds / 10) {
            for (std::size_t i = samples_.size() - 1; i > 0; --i) samples_[i] = samples_[i - 1];
            samples_[0] = {};
        }
        samples_[0] = {samples_[0].drag + drag, samples_[0].seconds + dt};
        if (idle_seconds_ >= rest_seconds) samples_ = {};
    }

    DragDelta compute_mean_velocity() const {
        DragDelta sum;
        double remaining_seconds = window_seconds;
        for (const Sample& sample : samples_) {
            if (remaining_seconds <= 0) break;
            sum = sum + sample.drag * (sample.seconds > remaining_seconds ? remaining_seconds / sample.seconds : 1);
            remaining_seconds -= sample.seconds;
        }
        return sum * (1 / window_seconds);
    }

    // Decays the velocity for `dt`, and returns its exact integral.
    DragDelta integrate_velocity(double dt, double half_life) {
        const double factor = compute_damping_factor(dt, half_life, elapsed_seconds_);
        const DragDelta step = velocity_ * (factor * half_life / std::numbers::ln2);
        velocity_ = velocity_ * (1 - factor);
        elapsed_seconds_ += dt;
        return step;
    }

    std::array<Sample, 11> samples_{};   // the newest first
    double idle_seconds_ = rest_seconds; // since the drag last moved
    DragDelta velocity_;
    double elapsed_seconds_ = 0; // since the release
};

} // namespace eyepoint::detail
