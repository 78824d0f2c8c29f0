/* Which cases must be kept from students. */
#pragma once

#include "files/tree.h"

/*
 * Whether FILE is in a folder or an archive, at any depth, whose name has the word "secret",
 * "hidden" or "private", in any letter case or in the plural.
 */
bool file_is_secret(struct listed_file file);
