#include "files/path.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void path_push(struct buf *path, const char *name)
{
    if (path->len > 0 && path->data[path->len - 1] != '/')
        buf_add_char(path, '/');
    buf_add_string(path, name);
}

char *path_join(const char *folder, const char *name)
{
    struct buf path = {0};
    buf_add_string(&path, folder);
    path_push(&path, name);
    return path.data;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_folder(const char *path)
{
    return xstrndup(path, (size_t)(path_name(path) - path));
}

const char *path_or_dot(const char *folder)
{
    return *folder ? folder : ".";
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool path_is_within(const char *path, const char *folder)
{
    const size_t length = span_trim_end(span_of(folder), "/").len;
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool path_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* A number becomes '0', its length and its digits. strverscmp is slower, and puts 09 before 1. */
void path_add_sort_key(struct buf *key, const char *name)
{
    char *out = buf_reserve(key, 3 * strlen(name));
    while (*name) {
        if (!is_digit(*name)) {
            *out++ = *name++;
            continue;
        }
        while (name[0] == '0' && is_digit(name[1]))
            name++;
        *out++ = '0';
        char *length = out++;
        while (is_digit(*name))
            *out++ = *name++;
        *length = (char)(out - length - 1);
    }
    buf_set_len(key, (size_t)(out - key->data));
}

static char *beside_binary(const char *relative)
{
    char binary[PATH_MAX] = "";
    if (readlink("/proc/self/exe", binary, sizeof binary - 1) < 0)
        return NULL;
    binary[path_name(binary) - binary] = '\0';
    char *path = path_join(binary, relative);
    char *real = access(path, F_OK) == 0 ? realpath(path, NULL) : NULL;
    free(path);
    return real;
}

char *path_of_shipped(const char *uninstalled, const char *installed, const char *moved)
{
    char *path = beside_binary(uninstalled);
    if (!path && !path_exists(installed))
        path = beside_binary(moved);
    return path ? path : xstrdup(installed);
}

char *path_unused(const char *stem, const char *extension)
{
    char *path = xasprintf("%s%s", stem, extension);
    for (unsigned number = 2; path_exists(path); number++) {
        free(path);
        path = xasprintf("%s-%u%s", stem, number, extension);
    }
    return path;
}

char *path_from_here(const char *path)
{
    char here[PATH_MAX];
    if (!getcwd(here, sizeof here) || !path_is_within(path, here))
        return xstrdup(path);
    return xstrdup(span_trim_start(span_of(path + strlen(here)), "/").data);
}

char *path_relative(const char *path, const char *folder)
{
    char *base = path_join(folder, "");
    size_t shared = span_common_prefix(span_of(path), span_of(base));
    while (base[shared - 1] != '/')
        shared--;
    struct buf way = {0};
    buf_repeat(&way, "../", span_count(span_of(base + shared), '/'));
    buf_add_string(&way, path + shared);
    free(base);
    return way.data;
}
