#include "support.hpp"

static_assert(!std::is_convertible_v<double, Angle> && !std::is_constructible_v<Angle, double>);
static_assert(!std::is_convertible_v<Result, bool>);
static_assert(std::is_trivially_copyable_v<Cameraf> && std::is_trivially_copyable_v<Camerad>);
static_assert((deg(30) + deg(60)).degrees() == 90);

TEST_CASE("an angle converts between degrees and radians") {
    CHECK(get_max_error(deg(180).radians(), std::acos(-1.0)) < 1e-15);
    CHECK(get_max_error(rad(std::atan(1.0)).degrees(), 45) < 1e-13);
    CHECK(Angle().degrees() == 0);
}

TEST_CASE("angles add, scale and compare") {
    Angle angle = deg(10);
    angle += deg(20);
    angle *= 4;
    angle -= deg(20);
    angle /= 2;
    CHECK(angle.degrees() == 50);
    CHECK((-angle).degrees() == -50);
    CHECK((2 * angle).degrees() == 100);
    CHECK(angle / deg(25) == 2);
    CHECK(deg(1) < deg(2));
    CHECK(deg(2) > deg(1));
    CHECK(deg(1) <= deg(1));
    CHECK(deg(1) >= deg(1));
    CHECK(deg(1) != deg(2));
}

TEST_CASE("a result that is true has an empty message") {
    CHECK(Result());
    CHECK(std::strcmp(Result().message(), "") == 0);
}
