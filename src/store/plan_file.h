// The plans of a run, at known places in a file, with a checksum for each chunk of each column.
// Any number of threads may read and write at once.
#pragma once

#include "engine/engine.h"

#include <errno.h>

// The error for bytes that are missing, or are not those that were written.
enum { BG_DAMAGED = EBADMSG };

typedef struct {
    int descriptor;
    uint64_t first_plan, end_plan; // those that it has room for
    size_t column_count;
    uint64_t *offsets; // of each column, then of the checksums
} bg_plan_file;

// The size in bytes of what starts at offsets[index], and where the last of them ends.
uint64_t bg_plan_file_extent(const bg_plan_file *file, size_t index);
uint64_t bg_plan_file_size(const bg_plan_file *file);

// All of these return 0 or an errno.
int bg_write_at(int descriptor, const void *bytes, size_t size, uint64_t offset);
int bg_read_at(int descriptor, void *bytes, size_t size, uint64_t offset);

// A chunk goes by its first plan. Only the file's last is shorter than BG_CHUNK.
size_t bg_plan_file_chunk_size(const bg_plan_file *file, uint64_t first_plan);
int bg_plan_file_write(const bg_plan_file *file, uint64_t first_plan, const double *const *columns);
int bg_plan_file_read(const bg_plan_file *file, uint64_t first_plan, size_t column, double *values);

// Checks every column of `count` chunks, `stride` plans apart, side by side, and writes them to
// `to` unless that is NULL.
typedef struct {
    int read_error, write_error;
    uint64_t first_plan; // of the first chunk that could not be read
    size_t column;
} bg_plan_fault;
bg_plan_fault bg_plan_file_pass(const bg_plan_file *file, const bg_plan_file *to,
                                uint64_t first_plan, size_t count, uint64_t stride, int threads);
