/* The least that grading could cost: list each FOLDER, and read its files on two threads. */
#include <dirent.h>
#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { BATCH = 128 };

struct paired_dir {
    int fd;
    struct dirent **files;
    int count;
    atomic_int next;
};

static int is_file(const struct dirent *entry)
{
    return entry->d_type != DT_DIR;
}

static void *read_files(void *argument)
{
    struct paired_dir *folder = argument;
    char bytes[64 * 1024];
    for (int first; (first = atomic_fetch_add(&folder->next, BATCH)) < folder->count;) {
        for (int i = first; i < first + BATCH && i < folder->count; i++) {
            const int fd = openat(folder->fd, folder->files[i]->d_name, O_RDONLY);
            if (fd < 0 || read(fd, bytes, sizeof bytes) < 0)
                err(EXIT_FAILURE, "%s", folder->files[i]->d_name);
            close(fd);
        }
    }
    return NULL;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        struct paired_dir folder = {.fd = open(argv[i], O_RDONLY | O_DIRECTORY)};
        folder.count = scandir(argv[i], &folder.files, is_file, NULL);
        pthread_t other;
        if (folder.count < 0 || pthread_create(&other, NULL, read_files, &folder) != 0)
            err(EXIT_FAILURE, "%s", argv[i]);
        read_files(&folder);
        pthread_join(other, NULL);
        while (folder.count > 0)
            free(folder.files[--folder.count]);
        free(folder.files);
        close(folder.fd);
    }
    return EXIT_SUCCESS;
}
