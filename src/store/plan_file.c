#include "store/plan_file.h"

#include <unistd.h>
#include <xxhash.h>

int bg_write_at(int descriptor, const void *bytes, size_t size, uint64_t offset) {
    for (size_t done = 0; done < size;) {
        ssize_t moved =
            pwrite(descriptor, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (moved < 0 && errno != EINTR)
            return errno;
        done += (size_t)MAX(moved, 0);
    }
    return 0;
}

int bg_read_at(int descriptor, void *bytes, size_t size, uint64_t offset) {
    for (size_t done = 0; done < size;) {
        ssize_t moved =
            pread(descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (moved == 0)
            return BG_DAMAGED;
        if (moved < 0 && errno != EINTR)
            return errno;
        done += (size_t)MAX(moved, 0);
    }
    return 0;
}

size_t bg_plan_file_chunk_size(const bg_plan_file *file, uint64_t first_plan) {
    return (size_t)MIN(file->end_plan - first_plan, (uint64_t)BG_CHUNK);
}

static uint64_t place_of_values(const bg_plan_file *file, uint64_t first_plan, size_t column) {
    return file->offsets[column] + (first_plan - file->first_plan) * sizeof(double);
}

static uint64_t place_of_checksum(const bg_plan_file *file, uint64_t first_plan, size_t column) {
    uint64_t row = (first_plan - file->first_plan) / BG_CHUNK;
    return file->offsets[file->column_count] +
           (row * file->column_count + column) * sizeof(uint64_t);
}

// Seeded with the chunk's number, so that good values in the wrong place are caught too.
static uint64_t checksum_of(const double *values, size_t size, uint64_t first_plan) {
    return XXH3_64bits_withSeed(values, size, first_plan / BG_CHUNK);
}

int bg_plan_file_write(const bg_plan_file *file, uint64_t first_plan,
                       const double *const *columns) {
    size_t size = bg_plan_file_chunk_size(file, first_plan) * sizeof(double);
    g_autofree uint64_t *checksums = g_new(uint64_t, file->column_count);
    for (size_t i = 0; i < file->column_count; i++) {
        checksums[i] = checksum_of(columns[i], size, first_plan);
        int error =
            bg_write_at(file->descriptor, columns[i], size, place_of_values(file, first_plan, i));
        if (error)
            return error;
    }
    return bg_write_at(file->descriptor, checksums, file->column_count * sizeof *checksums,
                       place_of_checksum(file, first_plan, 0));
}

int bg_plan_file_read(const bg_plan_file *file, uint64_t first_plan, size_t column,
                      double *values) {
    size_t size = bg_plan_file_chunk_size(file, first_plan) * sizeof(double);
    uint64_t checksum = 0;
    int error = bg_read_at(file->descriptor, &checksum, sizeof checksum,
                           place_of_checksum(file, first_plan, column));
    if (!error)
        error =
            bg_read_at(file->descriptor, values, size, place_of_values(file, first_plan, column));
    return error || checksum == checksum_of(values, size, first_plan) ? error : BG_DAMAGED;
}
