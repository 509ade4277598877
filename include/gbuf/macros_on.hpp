// Gives back the macros that macros_off.hpp hid.
#pragma pop_macro("max")
#pragma pop_macro("min")
