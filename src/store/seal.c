#include "store/seal.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The file ends with the spans that are left out, and then a tail. All numbers are little-endian.
typedef struct {
    uint64_t start, end;
} span;

typedef struct {
    uint64_t span_count, checksum;
    char mark[8];
} tail;

static const char MARK[8] = "buygate\n";
enum { PIECE = 1 << 20, MOST_SPANS = 1 << 20 };

// Points `piece` into the held bytes if it can, and else gathers it in `room`.
static int fetch(bg_layout from, uint64_t at, size_t length, char *room, bg_bytes *piece) {
    uint64_t start = MAX(at, from.held_offset),
             end = MIN(at + length, from.held_offset + from.held.size);
    *piece = (bg_bytes){room, length};
    if (start >= end)
        return bg_read_at(from.descriptor, room, length, at);
    const char *held = (const char *)from.held.data + (start - from.held_offset);
    if (end - start == length) {
        piece->data = held;
        return 0;
    }
    int error = bg_read_at(from.descriptor, room, length, at);
    memcpy(room + (start - at), held, (size_t)(end - start));
    return error;
}

// On Linux the advice starts the disk at once, which leaves little for fsync() to wait for.
static int write_behind(int to, bg_bytes piece, uint64_t at) {
    int error = bg_write_at(to, piece.data, piece.size, at);
    if (piece.size == PIECE)
        posix_fadvise(to, (off_t)at, PIECE, POSIX_FADV_DONTNEED);
    return error;
}

// Sums the first `size` bytes of `from` outside the spans, and copies them unless `to` is negative.
static int pass_over(bg_layout from, int to, uint64_t size, const span *spans, size_t count,
                     uint64_t *checksum) {
    g_autofree char *room = g_malloc(PIECE);
    *checksum = bg_checksum((bg_bytes){spans, count * sizeof *spans}, 0);
    uint64_t at = 0;
    for (size_t i = 0; i <= count; i++) {
        uint64_t stop = i < count ? GUINT64_FROM_LE(spans[i].start) : size,
                 next = i < count ? GUINT64_FROM_LE(spans[i].end) : size;
        if (stop < at || next < stop || next > size)
            return BG_DAMAGED;
        for (; at < stop; at += PIECE) {
            bg_bytes piece;
            int error = fetch(from, at, (size_t)MIN(stop - at, (uint64_t)PIECE), room, &piece);
            if (!error && to >= 0)
                error = write_behind(to, piece, at);
            if (error)
                return error;
            *checksum = bg_checksum(piece, *checksum);
        }
        at = next;
    }
    return 0;
}

static int compare_starts(const void *a, const void *b) {
    uint64_t first = GUINT64_FROM_LE(((const span *)a)->start),
             second = GUINT64_FROM_LE(((const span *)b)->start);
    return (first > second) - (first < second);
}

int bg_seal_around(const bg_plan_file *plans, bg_layout layout) {
    struct stat status;
    if (fstat(layout.descriptor, &status) != 0)
        return errno;
    uint64_t size = (uint64_t)status.st_size, checksum = 0;
    size_t count = plans->column_count + 1;
    g_autofree span *spans = g_new(span, count);
    for (size_t i = 0; i < count; i++)
        spans[i] = (span){GUINT64_TO_LE(plans->offsets[i]),
                          GUINT64_TO_LE(plans->offsets[i] + bg_plan_file_extent(plans, i))};
    qsort(spans, count, sizeof *spans, compare_starts);

    // An earlier attempt may have ended further on.
    if (ftruncate(plans->descriptor, status.st_size) != 0)
        return errno;
    int error = pass_over(layout, plans->descriptor, size, spans, count, &checksum);
    tail end = {.span_count = GUINT64_TO_LE(count), .checksum = GUINT64_TO_LE(checksum)};
    memcpy(end.mark, MARK, sizeof MARK);
    if (!error)
        error = bg_write_at(plans->descriptor, spans, count * sizeof *spans, size);
    return error ? error
                 : bg_write_at(plans->descriptor, &end, sizeof end, size + count * sizeof *spans);
}

static bg_seal check(int file, uint64_t size) {
    tail end;
    if (size < sizeof end || bg_read_at(file, &end, sizeof end, size - sizeof end) ||
        memcmp(end.mark, MARK, sizeof MARK) != 0)
        return BG_UNSEALED;
    uint64_t count = GUINT64_FROM_LE(end.span_count), checksum = 0;
    if (count > MOST_SPANS || count * sizeof(span) > size - sizeof end)
        return BG_SEAL_BROKEN;
    size -= sizeof end + count * sizeof(span);
    g_autofree span *spans = g_new0(span, count + 1);
    return !bg_read_at(file, spans, count * sizeof *spans, size) &&
                   !pass_over((bg_layout){.descriptor = file}, -1, size, spans, count, &checksum) &&
                   checksum == GUINT64_FROM_LE(end.checksum)
               ? BG_SEALED
               : BG_SEAL_BROKEN;
}

bg_seal bg_seal_check(const char *path, uint64_t *file_size) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return BG_SEAL_BROKEN;
    struct stat status;
    *file_size = fstat(file, &status) == 0 ? (uint64_t)status.st_size : 0;
    bg_seal seal = check(file, *file_size);
    close(file);
    return seal;
}
