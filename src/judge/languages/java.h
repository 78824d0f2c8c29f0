/* The class names in Java source, which decide what its file is called and what is run. */
#pragma once

#include "base/buf.h"

struct java_names {
    char *file; /* the public class; failing that, the one with main; failing that, Main */
    char *main; /* the class with main, with its package and any classes around it */
    bool is_public;
};

struct java_names java_names_find(struct span source);

void java_names_free(struct java_names *names);
