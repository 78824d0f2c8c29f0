/* Running out of memory ends the program with EXIT_TROUBLE, in whichever library it happens. */
#pragma once

/* Call it before anything else. */
void allocator_set_up(void);
