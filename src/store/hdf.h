// Small steps in writing and reading an HDF5 file. A failure is remembered and does no harm to the
// steps after it, so a caller checks once, at the end.
#pragma once

#include "base/pool.h"

#include <hdf5.h>
#include <stdbool.h>
#include <stdint.h>

// Stops HDF5 from printing errors, and from crashing at exit after a failed close.
void bg_hdf_quiet(void);

typedef struct {
    hid_t id; // the file, a group or a dataset; negative after a failure
    bool *failed;
} bg_hdf;

bg_hdf bg_hdf_create(const char *path, bool *failed);
bg_hdf bg_hdf_group(bg_hdf parent, const char *name);
void bg_hdf_close(bg_hdf object);

// Any text as one link's name: '%' and '/' become %25 and %2F, and "." becomes %2E.
char *bg_hdf_name(const char *text);

void bg_hdf_note_text(bg_hdf object, const char *name, const char *text);
void bg_hdf_note_count(bg_hdf object, const char *name, uint64_t count);

// Each returns the open dataset. `columns` of 0 makes it one-dimensional.
bg_hdf bg_hdf_numbers(bg_hdf parent, const char *name, const double *numbers, size_t rows,
                      size_t columns);
bg_hdf bg_hdf_texts(bg_hdf parent, const char *name, const char *const *texts, size_t count);
bg_hdf bg_hdf_text(bg_hdf parent, const char *name, const char *text);

// Room for `count` doubles in one stretch of the file, which starts at `offset`.
bg_hdf bg_hdf_reserve(bg_hdf parent, const char *name, uint64_t count, uint64_t *offset);

// Reading. The pool owns what is returned, which is empty after a failure.
bg_hdf bg_hdf_open(const char *path, bool *failed);
uint64_t bg_hdf_read_count(bg_hdf object, const char *name);
const char *bg_hdf_read_note(bg_hdf file, const char *path, const char *name, bg_pool *pool);
const char **bg_hdf_read_texts(bg_hdf file, const char *path, size_t *count, bg_pool *pool);
// Fails unless the dataset has just `count` numbers.
double *bg_hdf_read_numbers(bg_hdf file, const char *path, size_t count, bg_pool *pool);
