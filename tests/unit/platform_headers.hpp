// What other platforms put before the library, for the rows of the build matrix that ask for it.
#pragma once

// The library's own includes come first: libstdc++ removes min and max macros, and needs __GNUC__.
#include <cfloat>
#include <cmath>
#include <limits>
#include <optional>
#include <sstream>
#include <thread>
#include <utility>

#if defined(AFTER_PLATFORM_HEADERS) && defined(_WIN32)
#include <windows.h>
// libstdc++ asks <windows.h> to leave these two out. Other toolchains do not.
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#elifdef AFTER_PLATFORM_HEADERS
#include <X11/Xlib.h>
#endif

#ifdef AFTER_PLATFORM_HEADERS // Qt's keywords
#define slots
#define signals public
#define emit
#define foreach for
#define forever for (;;)
#endif

#ifdef WITHOUT_GNU_EXTENSIONS // the code that MSVC gets
#include <glm/gtc/type_ptr.hpp>
#pragma push_macro("__GNUC__")
#undef __GNUC__
#include <eyepoint/batch.hpp>
#pragma pop_macro("__GNUC__")
#endif
