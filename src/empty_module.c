/* The prebuilt core is this module, which leaves every declaration to JS. */
#include <tickwire.h>

TW_MODULE(world) { (void)world; }
