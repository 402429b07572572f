// Small steps in writing and reading an HDF5 file. A failure is remembered and does no harm to the
// steps after it, so a caller checks once, at the end.
#pragma once

#include "base/pack.h"
#include "base/pool.h"

#include <hdf5.h>
#include <stdbool.h>
#include <stdint.h>

// Stops HDF5 from printing errors on this thread.
void bg_hdf_quiet(void);
// Stops HDF5 from closing files at exit, where it can crash after a failed write. Only a
// program may ask that, before any other call to HDF5: a library's host may rely on the closing.
void bg_hdf_skip_exit_handler(void);

typedef struct {
    hid_t id; // the file, a group or a dataset; negative after a failure
    bool *failed;
} bg_hdf;

bg_hdf bg_hdf_create(const char *path, bool *failed);
bg_hdf bg_hdf_group(bg_hdf parent, const char *name);
void bg_hdf_close(bg_hdf object);
// For a file from bg_hdf_create(), with nothing in it open.
void bg_hdf_close_written(bg_hdf file);

// Any text as one link's name: '%' and '/' become %25 and %2F, and "." becomes %2E.
char *bg_hdf_name(const char *text);

// Variable-length UTF-8, for H5Tclose().
hid_t bg_hdf_text_type(void);

// A count of 0 makes the attribute a scalar.
void bg_hdf_note(bg_hdf object, const char *name, hid_t type, hsize_t count, const void *value);
void bg_hdf_note_text(bg_hdf object, const char *name, const char *text);
void bg_hdf_note_count(bg_hdf object, const char *name, uint64_t count);

// Each returns the open dataset.
bg_hdf bg_hdf_dataset(bg_hdf parent, const char *name, hid_t type, int rank, const hsize_t *sizes,
                      const void *data);
bg_hdf bg_hdf_texts(bg_hdf parent, const char *name, const char *const *texts, size_t count);
bg_hdf bg_hdf_text(bg_hdf parent, const char *name, const char *text);
// Room in one stretch of the file, which starts at `offset`, and is not written.
bg_hdf bg_hdf_reserve(bg_hdf parent, const char *name, hid_t type, int rank, const hsize_t *sizes,
                      uint64_t *offset);
// One that has a length but takes no room.
bg_hdf bg_hdf_unwritten(bg_hdf parent, const char *name, uint64_t length);

// Reading. The pool owns what is returned, which is empty after a failure.
bg_hdf bg_hdf_open(const char *path, bool *failed);
// Where HDF5 holds that the file ends.
uint64_t bg_hdf_size(bg_hdf file);
uint64_t bg_hdf_read_count(bg_hdf file, const char *path, const char *name);
const char *bg_hdf_read_note(bg_hdf file, const char *path, const char *name, bg_pool *pool);
const char **bg_hdf_read_texts(bg_hdf file, const char *path, size_t *count, bg_pool *pool);
bg_bytes bg_hdf_read_array(bg_hdf file, const char *path, hid_t type, bg_pool *pool);
// Whether a dataset has bytes, and they are in chunks, as compression needs.
bool bg_hdf_is_chunked(bg_hdf file, const char *path);
// Where a dataset's bytes start. Fails unless they are in one stretch, and of that very type.
uint64_t bg_hdf_locate(bg_hdf file, const char *path, hid_t type, uint64_t *size);
