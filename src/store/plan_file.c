#include "store/plan_file.h"

#include <unistd.h>

uint64_t bg_plan_file_extent(const bg_plan_file *file, size_t index) {
    uint64_t plans = file->end_plan - file->first_plan;
    return index < file->column_count ? plans * sizeof(double)
                                      : bg_chunks_in(plans) * file->column_count * sizeof(uint64_t);
}

uint64_t bg_plan_file_size(const bg_plan_file *file) {
    uint64_t size = 0;
    for (size_t i = 0; i <= file->column_count; i++)
        size = MAX(size, file->offsets[i] + bg_plan_file_extent(file, i));
    return size;
}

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
    return bg_checksum((bg_bytes){values, size}, first_plan / BG_CHUNK);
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

static int read_checked(const bg_plan_file *file, uint64_t first_plan, size_t column,
                        double *values, uint64_t *checksum) {
    size_t size = bg_plan_file_chunk_size(file, first_plan) * sizeof(double);
    int error = bg_read_at(file->descriptor, checksum, sizeof *checksum,
                           place_of_checksum(file, first_plan, column));
    if (!error)
        error =
            bg_read_at(file->descriptor, values, size, place_of_values(file, first_plan, column));
    return error || *checksum == checksum_of(values, size, first_plan) ? error : BG_DAMAGED;
}

int bg_plan_file_read(const bg_plan_file *file, uint64_t first_plan, size_t column,
                      double *values) {
    return read_checked(file, first_plan, column, values, &(uint64_t){0});
}

typedef struct {
    const bg_plan_file *from, *to;
    uint64_t first_plan, stride;
    GMutex mutex;
    bg_plan_fault fault;
} passing;

static bg_plan_fault pass_chunk(const passing *work, uint64_t first_plan) {
    const bg_plan_file *to = work->to;
    size_t size = bg_plan_file_chunk_size(work->from, first_plan) * sizeof(double),
           columns = work->from->column_count;
    g_autofree double *values = g_new(double, BG_CHUNK);
    g_autofree uint64_t *checksums = g_new(uint64_t, columns);
    bg_plan_fault fault = {.first_plan = first_plan};
    for (; fault.column < columns; fault.column++) {
        fault.read_error =
            read_checked(work->from, first_plan, fault.column, values, &checksums[fault.column]);
        if (to && !fault.read_error)
            fault.write_error = bg_write_at(to->descriptor, values, size,
                                            place_of_values(to, first_plan, fault.column));
        if (fault.read_error || fault.write_error)
            return fault;
    }
    if (to)
        fault.write_error = bg_write_at(to->descriptor, checksums, columns * sizeof *checksums,
                                        place_of_checksum(to, first_plan, 0));
    return fault;
}

static void pass_one(void *context, size_t index) {
    passing *work = context;
    bg_plan_fault fault = pass_chunk(work, work->first_plan + index * work->stride);
    if (!fault.read_error && !fault.write_error)
        return;
    g_mutex_lock(&work->mutex);
    if (fault.first_plan < work->fault.first_plan)
        work->fault = fault;
    g_mutex_unlock(&work->mutex);
}

bg_plan_fault bg_plan_file_pass(const bg_plan_file *file, const bg_plan_file *to,
                                uint64_t first_plan, size_t count, uint64_t stride, int threads) {
    passing work = {.from = file,
                    .to = to,
                    .first_plan = first_plan,
                    .stride = stride,
                    .fault.first_plan = UINT64_MAX};
    g_mutex_init(&work.mutex);
    bg_engine_each(file->column_count > 0 ? count : 0, threads, pass_one, &work);
    g_mutex_clear(&work.mutex);
    return work.fault;
}
