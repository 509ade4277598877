// Hides the min and max macros of <windows.h>. Every header opens with this one and closes with macros_on.hpp.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
