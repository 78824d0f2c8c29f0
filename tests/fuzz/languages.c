/* As a languages file or as Java source, no bytes lead to a file name outside its folder. */
#include "fuzz.h"

#include "judge/languages/java.h"
#include "judge/languages/languages.h"

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    struct java_names names = java_names_find((struct span){data, size});
    assert(names.file[0] && !strpbrk(names.file, "./") && names.main[0] != '-');
    java_names_free(&names);

    struct node root;
    struct languages languages = {0};
    struct diag diag;
    if (yaml_parse((struct span){data, size}, &root, &diag) &&
        languages_read(&root, &languages, &diag)) {
        for (size_t i = 0; i < languages.count; i++)
            assert(languages.items[i].run.count > 0 && !strchr(languages.items[i].source, '/'));
    } else {
        check_refusal(&diag);
    }
    languages_free(&languages);
    node_free(&root);
    return 0;
}
