#include "store/unfinished.h"

#include "base/file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define NEXT_FILE "checkpoint.next"
#define PLANS_PREFIX "plans-"

// Raise this with any change to what a checkpoint holds.
enum { CHECKPOINT_LAYOUT = 2 };

// A checkpoint is a head, the tallies, and this.
typedef struct {
    uint64_t head_size, checksum;
} tail;

char *bg_unfinished_path(const char *folder, const char *name) {
    return g_build_filename(folder, BG_UNFINISHED_FOLDER, name, NULL);
}

char *bg_unfinished_plans_path(const char *folder, const bg_plan_file *plans) {
    bg_bytes offsets = {plans->offsets, (plans->column_count + 1) * sizeof *plans->offsets};
    g_autofree char *name =
        g_strdup_printf(PLANS_PREFIX "%016" PRIx64, bg_checksum(offsets, plans->end_plan));
    return bg_unfinished_path(folder, name);
}

bool bg_unfinished_exists(const char *folder) {
    g_autofree char *storing = bg_unfinished_path(folder, BG_CHECKPOINT_FILE),
                    *counting = bg_unfinished_path(folder, BG_COUNTING_FILE);
    return g_file_test(storing, G_FILE_TEST_EXISTS) || g_file_test(counting, G_FILE_TEST_EXISTS);
}

void bg_unfinished_tidy(const char *folder, const bg_plan_file *kept) {
    g_autofree char *unfinished = bg_unfinished_path(folder, NULL),
                    *kept_path = kept ? bg_unfinished_plans_path(folder, kept) : NULL;
    g_autoptr(GDir) listing = g_dir_open(unfinished, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = bg_unfinished_path(folder, name);
        if (g_regex_match_simple("^" PLANS_PREFIX "[0-9a-f]{16}$", name, G_REGEX_RAW, 0) &&
            g_strcmp0(path, kept_path) != 0)
            unlink(path);
    }
}

void bg_unfinished_remove(const char *folder) {
    static const char *const names[] = {BG_COUNTING_FILE, BG_CHECKPOINT_FILE, NEXT_FILE,
                                        BG_LAYOUT_FILE};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = bg_unfinished_path(folder, names[i]);
        unlink(path);
    }
    bg_unfinished_tidy(folder, NULL);
    g_autofree char *unfinished = bg_unfinished_path(folder, NULL);
    rmdir(unfinished);
}

static void *pack_items(bg_pack *pack, const void *items, size_t *size, bg_pool *pool) {
    *size = bg_pack_count(pack, *size, 1);
    void *found = bg_pack_array(pack, (void *)items, *size, 1);
    return pack->unpacking ? bg_pool_adopt(pool, found) : found;
}

static void pack_head(bg_saved_run *saved, bg_pack *pack, bg_pool *pool) {
    bg_bytes *tables = &saved->fingerprint.tables, *sample = &saved->fingerprint.sample;
    bg_plan_file *plans = &saved->plans;
    bg_pack_expect(pack, CHECKPOINT_LAYOUT);
    BG_PACK(pack, saved->key);
    BG_PACK(pack, saved->stored);
    BG_PACK(pack, plans->first_plan);
    BG_PACK(pack, plans->end_plan);
    size_t size = plans->offsets ? (plans->column_count + 1) * sizeof *plans->offsets : 0;
    plans->offsets = pack_items(pack, plans->offsets, &size, pool);
    plans->column_count = MAX(size / sizeof *plans->offsets, 1) - 1;
    tables->data = pack_items(pack, tables->data, &tables->size, pool);
    sample->data = pack_items(pack, sample->data, &sample->size, pool);
    pack->failed |= (unsigned)saved->key.recipe.method >= BG_METHOD_COUNT ||
                    (unsigned)saved->key.recipe.store >= BG_STORE_CHOICES;
}

static int write_parts(const char *path, const bg_bytes *parts, size_t count) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0)
        return errno;
    int error = 0;
    uint64_t at = 0;
    for (size_t i = 0; !error && i < count; at += parts[i++].size)
        error = bg_write_at(file, parts[i].data, parts[i].size, at);
    if (!error && fsync(file) != 0)
        error = errno;
    // It is seldom read, and pages left in the cache make it slow to delete.
    posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
    close(file);
    return error;
}

int bg_saved_run_write(const char *folder, const char *name, const bg_saved_run *saved) {
    g_autofree char *unfinished = bg_unfinished_path(folder, NULL),
                    *next = bg_unfinished_path(folder, NEXT_FILE),
                    *path = bg_unfinished_path(folder, name);
    g_auto(bg_pack) head = {0};
    bg_saved_run copy = *saved;
    pack_head(&copy, &head, NULL);
    if (head.failed)
        return ENOMEM;
    if (g_mkdir_with_parents(unfinished, 0777) != 0 ||
        (saved->plans.descriptor >= 0 && fdatasync(saved->plans.descriptor) != 0))
        return errno;
    tail end = {head.used, bg_checksum(saved->tallies, bg_checksum(bg_packed(&head), 0))};
    int error =
        write_parts(next, (bg_bytes[]){bg_packed(&head), saved->tallies, {&end, sizeof end}}, 3);
    if (!error && rename(next, path) != 0)
        error = errno;
    if (error)
        unlink(next);
    bg_folder_sync(unfinished);
    return error;
}

int bg_saved_run_read(const char *folder, const char *name, bg_saved_run *saved, bg_pool *pool) {
    g_autofree char *path = bg_unfinished_path(folder, name);
    char *bytes = NULL;
    gsize size = 0;
    tail end;
    *saved = (bg_saved_run){.plans.descriptor = -1};
    if (access(path, R_OK) != 0)
        return errno == ENOTDIR ? ENOENT : errno;
    if (!g_file_get_contents(path, &bytes, &size, NULL))
        return EIO;
    bg_pool_adopt(pool, bytes);
    if (size < sizeof end)
        return BG_DAMAGED;
    size -= sizeof end;
    memcpy(&end, bytes + size, sizeof end);
    if (end.head_size > size)
        return BG_DAMAGED;
    bg_bytes head = {bytes, (size_t)end.head_size};
    saved->tallies = (bg_bytes){bytes + head.size, size - head.size};
    if (end.checksum != bg_checksum(saved->tallies, bg_checksum(head, 0)))
        return BG_DAMAGED;
    bg_pack pack = bg_unpack(head);
    pack_head(saved, &pack, pool);
    return pack.failed ? BG_DAMAGED : 0;
}
