/*
 * Outside a download, only the contents tell one author's folder from a class:
 *
 *     ana/main.c, ana/tables.c, ana/notes.pdf     one program, which names nobody: ana's
 *     class/ana.c, class/ben.pdf                  a program with a name: a class
 */
#pragma once

#include "judge/class/folder.h"

enum folder_kind { ONE_AUTHORS_FOLDER, CLASS_OF_ONE, CLASS_OF_SEVERAL };

/* Decides by the programs in DIR. NAME is that of the path that the user gave. */
enum folder_kind kind_of_folder(const struct class_dir *dir, struct span name,
                                const struct class_search *search);
