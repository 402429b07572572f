#include "base/file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// Reads in pieces, since a pipe has no size to ask for. Returns errno.
static int read_bytes(const char *path, size_t size_limit, GString *bytes) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return errno;
    char piece[65536];
    size_t size = 0;
    while (bytes->len <= size_limit && (size = fread(piece, 1, sizeof piece, file)) > 0)
        g_string_append_len(bytes, piece, (gssize)size);
    int error = ferror(file) ? errno : 0;
    (void)fclose(file);
    return error;
}

char *bg_file_read_text(const char *path, size_t size_limit, bg_place place, const char *field,
                        bg_diag *diag) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    int error = read_bytes(path, size_limit, bytes);
    if (error) {
        bg_refuse(diag, place, field, "cannot read %s: %s.", path, g_strerror(error));
        return NULL;
    }
    if (bytes->len > size_limit) {
        bg_refuse(diag, place, field, "%s is larger than the limit of %zu MB.", path,
                  size_limit >> 20);
        return NULL;
    }
    char *text = bg_decode(bytes->str, bytes->len);
    if (!text)
        bg_refuse(diag, place, field, "%s is not a text file. Save it as plain text in UTF-8.",
                  path);
    return text;
}

// Returns errno.
static int write_new(const char *path, const char *bytes, size_t size) {
    unlink(path);
    FILE *file = fopen(path, "wbxe");
    if (!file)
        return errno;
    int error = fwrite(bytes, 1, size, file) == size ? 0 : errno;
    return fclose(file) != 0 && !error ? errno : error;
}

// GLib would pick a new temporary name each time, and a kill would leave that file behind for good.
static char *write_draft(const char *path, const char *bytes, size_t size, bg_diag *diag) {
    g_autofree char *draft = g_strconcat(path, ".buygate-new", NULL);
    int error = write_new(draft, bytes, size);
    if (!error)
        return g_steal_pointer(&draft);
    bg_file_settle(draft, path, g_strerror(error), diag);
    return NULL;
}

char *bg_file_draft(const char *path, bg_diag *diag) {
    return write_draft(path, "", 0, diag);
}

// Returns errno.
static int sync_path(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return errno;
    int error = fsync(file) == 0 ? 0 : errno;
    close(file);
    return error;
}

bg_status bg_file_settle(const char *draft, const char *path, const char *failure, bg_diag *diag) {
    int error = !failure && g_file_test(path, G_FILE_TEST_EXISTS) ? sync_path(draft) : 0;
    if (!failure && !error && rename(draft, path) != 0)
        error = errno;
    if (!failure && !error)
        return BG_OK;
    unlink(draft);
    return bg_fail(diag, "cannot write %s: %s.", path, failure ? failure : g_strerror(error));
}

bg_status bg_file_write(const char *path, const char *bytes, size_t size, bg_diag *diag) {
    g_autofree char *draft = write_draft(path, bytes, size, diag);
    return draft ? bg_file_settle(draft, path, NULL, diag) : BG_FAILED;
}

bg_status bg_file_write_text(const char *folder, const char *name, const char *text,
                             bg_diag *diag) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return bg_file_write(path, text, strlen(text), diag);
}

char *bg_link_target(const char *path) {
    char *target = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? realpath(path, NULL) : NULL,
         *copy = g_strdup(target ? target : path);
    free(target);
    return copy;
}

bool bg_same_file(const char *path, const char *other_path) {
    struct stat one, other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

bg_status bg_folder_make(const char *path, bg_diag *diag) {
    if (g_mkdir_with_parents(path, 0777) != 0)
        return bg_fail(diag, "cannot make the folder %s: %s.", path, g_strerror(errno));
    return BG_OK;
}

void bg_folder_sync(const char *path) {
    sync_path(path);
}

// A file system that has no locks is no reason to refuse a run.
bg_status bg_folder_claim(const char *path, bg_folder_lock *lock, bg_diag *diag) {
    enum { TRIES = 10, PAUSE_MICROSECONDS = 25000 };
    *lock = open(path, O_RDONLY | O_CLOEXEC);
    for (int i = 0; i < TRIES; i++) {
        if (*lock < 0 || flock(*lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return BG_OK;
        g_usleep(PAUSE_MICROSECONDS);
    }
    return bg_fail(diag, "another buygate is writing to %s. Wait for it, or choose another folder.",
                   path);
}

void bg_folder_release(bg_folder_lock lock) {
    close(lock);
}
