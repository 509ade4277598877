// Catch2 2 has no library to link, so this unit compiles it.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
