#include "store/hdf.h"

#include <glib.h>
#include <string.h>

enum { PAGE = 4096, LONG_DATASET = 16 * PAGE };

void bg_hdf_quiet(void) {
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
}

void bg_hdf_skip_exit_handler(void) {
    H5dont_atexit();
}

static bg_hdf child_of(bg_hdf parent, hid_t id) {
    *parent.failed |= id < 0;
    return (bg_hdf){id, parent.failed};
}

// Without times, the same run gives the same bytes.
static hid_t creation_list(hid_t kind) {
    hid_t list = H5Pcreate(kind);
    H5Pset_obj_track_times(list, false);
    if (kind != H5P_DATASET_CREATE)
        H5Pset_link_creation_order(list, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
    return list;
}

static hid_t link_list(void) {
    hid_t list = H5Pcreate(H5P_LINK_CREATE);
    H5Pset_char_encoding(list, H5T_CSET_UTF8);
    return list;
}

hid_t bg_hdf_text_type(void) {
    hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, H5T_VARIABLE);
    H5Tset_cset(type, H5T_CSET_UTF8);
    return type;
}

// No file is changed once it has its name, and many clusters' file systems refuse locks.
static hid_t access_list(void) {
    hid_t list = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_file_locking(list, false, true);
    return list;
}

bg_hdf bg_hdf_create(const char *path, bool *failed) {
    hid_t creation = creation_list(H5P_FILE_CREATE), access = access_list();
    // Long columns start on a page, so that threads never share one.
    H5Pset_alignment(access, LONG_DATASET, PAGE);
    H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18);
    hid_t file = H5Fcreate(path, H5F_ACC_TRUNC, creation, access);
    H5Pclose(creation);
    H5Pclose(access);
    return child_of((bg_hdf){.failed = failed}, file);
}

char *bg_hdf_name(const char *text) {
    if (strcmp(text, ".") == 0)
        return g_strdup("%2E");
    GString *name = g_string_new(text);
    g_string_replace(name, "%", "%25", 0);
    g_string_replace(name, "/", "%2F", 0);
    return g_string_free(name, FALSE);
}

bg_hdf bg_hdf_group(bg_hdf parent, const char *name) {
    g_autofree char *link = bg_hdf_name(name);
    hid_t creation = creation_list(H5P_GROUP_CREATE), linking = link_list();
    hid_t group = H5Gcreate2(parent.id, link, linking, creation, H5P_DEFAULT);
    H5Pclose(creation);
    H5Pclose(linking);
    return child_of(parent, group);
}

// After a failure, all but H5Dclose keep the handle of what they have freed, and HDF5 crashes on it
// at exit. A dataset may have bytes to write.
void bg_hdf_close(bg_hdf object) {
    const H5I_type_t kind = H5Iget_type(object.id);
    *object.failed |= (kind == H5I_FILE      ? H5Fclose
                       : kind == H5I_DATASET ? H5Dclose
                                             : H5Oclose)(object.id) < 0;
}

// For the same reason, a nameless dataset is the last to hold the file, and its closing writes it.
void bg_hdf_close_written(bg_hdf file) {
    hid_t space = H5Screate(H5S_NULL), creation = creation_list(H5P_DATASET_CREATE),
          last = H5Dcreate_anon(file.id, H5T_NATIVE_UINT8, space, creation, H5P_DEFAULT);
    H5Pclose(creation);
    H5Sclose(space);
    bg_hdf_close(file);
    bg_hdf_close((bg_hdf){last, file.failed});
}

void bg_hdf_note(bg_hdf object, const char *name, hid_t type, hsize_t count, const void *value) {
    hid_t space = H5Screate_simple(count > 0, &count, NULL);
    hid_t attribute = H5Acreate2(object.id, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    *object.failed |= H5Awrite(attribute, type, value) < 0;
    *object.failed |= H5Aclose(attribute) < 0;
    H5Sclose(space);
}

void bg_hdf_note_text(bg_hdf object, const char *name, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    hid_t type = bg_hdf_text_type();
    bg_hdf_note(object, name, type, 0, &valid);
    H5Tclose(type);
}

void bg_hdf_note_count(bg_hdf object, const char *name, uint64_t count) {
    bg_hdf_note(object, name, H5T_NATIVE_UINT64, 0, &count);
}

// Closes `creation`.
static bg_hdf create_dataset(bg_hdf parent, const char *name, hid_t type, int rank,
                             const hsize_t *sizes, hid_t creation) {
    g_autofree char *link = bg_hdf_name(name);
    // h5repack would give an empty dataset chunks of size 0, and fail.
    if (rank > 0 && sizes[0] == 0)
        H5Pset_chunk(creation, rank, (hsize_t[]){1, 1});
    hid_t linking = link_list(), space = H5Screate_simple(rank, sizes, NULL);
    hid_t data = H5Dcreate2(parent.id, link, type, space, linking, creation, H5P_DEFAULT);
    H5Sclose(space);
    H5Pclose(creation);
    H5Pclose(linking);
    return child_of(parent, data);
}

bg_hdf bg_hdf_unwritten(bg_hdf parent, const char *name, uint64_t length) {
    return create_dataset(parent, name, H5T_NATIVE_FLOAT, 1, (hsize_t[]){length},
                          creation_list(H5P_DATASET_CREATE));
}

bg_hdf bg_hdf_dataset(bg_hdf parent, const char *name, hid_t type, int rank, const hsize_t *sizes,
                      const void *data) {
    bg_hdf self =
        create_dataset(parent, name, type, rank, sizes, creation_list(H5P_DATASET_CREATE));
    // To convert even one text, HDF5 would clear two buffers of a megabyte.
    hid_t transfer = H5Pcreate(H5P_DATASET_XFER);
    H5Pset_buffer(transfer, PAGE, NULL, NULL);
    if (data)
        *self.failed |= H5Dwrite(self.id, type, H5S_ALL, H5S_ALL, transfer, data) < 0;
    H5Pclose(transfer);
    return self;
}

static bg_hdf text_dataset(bg_hdf parent, const char *name, int rank, const char *const *texts,
                           size_t count) {
    g_auto(GStrv) valid = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++)
        valid[i] = g_utf8_make_valid(texts[i], -1);
    hid_t type = bg_hdf_text_type();
    bg_hdf self = bg_hdf_dataset(parent, name, type, rank, (hsize_t[]){count}, valid);
    H5Tclose(type);
    return self;
}

bg_hdf bg_hdf_texts(bg_hdf parent, const char *name, const char *const *texts, size_t count) {
    return text_dataset(parent, name, 1, texts, count);
}

bg_hdf bg_hdf_text(bg_hdf parent, const char *name, const char *text) {
    return text_dataset(parent, name, 0, &text, 1);
}

bg_hdf bg_hdf_reserve(bg_hdf parent, const char *name, hid_t type, int rank, const hsize_t *sizes,
                      uint64_t *offset) {
    hid_t creation = creation_list(H5P_DATASET_CREATE);
    H5Pset_alloc_time(creation, H5D_ALLOC_TIME_EARLY);
    H5Pset_fill_time(creation, H5D_FILL_TIME_NEVER);
    bg_hdf self = create_dataset(parent, name, type, rank, sizes, creation);
    *offset = sizes[0] > 0 ? H5Dget_offset(self.id) : 0;
    *self.failed |= *offset == HADDR_UNDEF;
    return self;
}

bg_hdf bg_hdf_open(const char *path, bool *failed) {
    hid_t access = access_list(), file = H5Fopen(path, H5F_ACC_RDONLY, access);
    H5Pclose(access);
    return child_of((bg_hdf){.failed = failed}, file);
}
