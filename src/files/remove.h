/* Removing a temporary folder. */
#pragma once

/*
 * Removes FOLDER and everything in it, even if a program has changed the permissions. It follows no
 * link, stays on one file system, and ignores failures.
 */
void folder_remove(const char *folder);
