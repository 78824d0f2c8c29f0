#include "base/library.h"

#include <dlfcn.h>
#include <pthread.h>

static bool find_functions(const struct library *library, void *handle)
{
    for (size_t i = 0; library->names[i]; i++) {
        void *const function = dlsym(handle, library->names[i]);
        if (!function)
            return false;
        memcpy((char *)library->pointers + i * sizeof function, &function, sizeof function);
    }
    return true;
}

static bool load(struct library *library, struct diag *diag)
{
    void *handle = dlopen(library->soname, RTLD_LAZY);
    if (handle && find_functions(library, handle)) {
        library->handle = handle;
        return true;
    }
    const char *reason = dlerror();
    return diag_fail(diag, NOWHERE, "cannot load a required library: %s",
                     reason ? reason : library->soname);
}

bool library_load(struct library *library, struct diag *diag)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const bool ok = library->handle || load(library, diag);
    pthread_mutex_unlock(&lock);
    return ok;
}
