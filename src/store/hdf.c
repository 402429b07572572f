#include "store/hdf.h"

#include <glib.h>
#include <string.h>

void bg_hdf_quiet(void) {
    H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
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

static hid_t text_type(void) {
    hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, H5T_VARIABLE);
    H5Tset_cset(type, H5T_CSET_UTF8);
    return type;
}

bg_hdf bg_hdf_create(const char *path, bool *failed) {
    hid_t creation = creation_list(H5P_FILE_CREATE), access = H5Pcreate(H5P_FILE_ACCESS);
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

void bg_hdf_close(bg_hdf object) {
    *object.failed |=
        (H5Iget_type(object.id) == H5I_FILE ? H5Fclose(object.id) : H5Oclose(object.id)) < 0;
}

static void note(bg_hdf object, const char *name, hid_t type, const void *value) {
    hid_t space = H5Screate(H5S_SCALAR);
    hid_t attribute = H5Acreate2(object.id, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    *object.failed |= H5Awrite(attribute, type, value) < 0;
    *object.failed |= H5Aclose(attribute) < 0;
    H5Sclose(space);
}

void bg_hdf_note_text(bg_hdf object, const char *name, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    hid_t type = text_type();
    note(object, name, type, &valid);
    H5Tclose(type);
}

void bg_hdf_note_count(bg_hdf object, const char *name, uint64_t count) {
    note(object, name, H5T_NATIVE_UINT64, &count);
}

// With no data, the space is set aside but not written.
static bg_hdf dataset(bg_hdf parent, const char *name, hid_t type, int rank, const hsize_t *sizes,
                      const void *data) {
    g_autofree char *link = bg_hdf_name(name);
    hid_t creation = creation_list(H5P_DATASET_CREATE), linking = link_list();
    H5Pset_alloc_time(creation, H5D_ALLOC_TIME_EARLY);
    if (!data && H5Tget_class(type) == H5T_FLOAT)
        H5Pset_fill_time(creation, H5D_FILL_TIME_NEVER);
    hid_t space = H5Screate_simple(rank, sizes, NULL);
    bg_hdf self =
        child_of(parent, H5Dcreate2(parent.id, link, type, space, linking, creation, H5P_DEFAULT));
    if (data)
        *self.failed |= H5Dwrite(self.id, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data) < 0;
    H5Sclose(space);
    H5Pclose(creation);
    H5Pclose(linking);
    return self;
}

bg_hdf bg_hdf_numbers(bg_hdf parent, const char *name, const double *numbers, size_t rows,
                      size_t columns) {
    return dataset(parent, name, H5T_NATIVE_DOUBLE, columns ? 2 : 1, (hsize_t[]){rows, columns},
                   numbers);
}

static bg_hdf text_dataset(bg_hdf parent, const char *name, int rank, const char *const *texts,
                           size_t count) {
    hid_t type = text_type();
    bg_hdf self = dataset(parent, name, type, rank, (hsize_t[]){count}, texts);
    H5Tclose(type);
    return self;
}

bg_hdf bg_hdf_texts(bg_hdf parent, const char *name, const char *const *texts, size_t count) {
    return text_dataset(parent, name, 1, texts, count);
}

bg_hdf bg_hdf_text(bg_hdf parent, const char *name, const char *text) {
    return text_dataset(parent, name, 0, &text, 1);
}

bg_hdf bg_hdf_reserve(bg_hdf parent, const char *name, uint64_t count, uint64_t *offset) {
    bg_hdf self = dataset(parent, name, H5T_NATIVE_DOUBLE, 1, (hsize_t[]){count}, NULL);
    *offset = H5Dget_offset(self.id);
    *self.failed |= *offset == HADDR_UNDEF;
    return self;
}

bg_hdf bg_hdf_open(const char *path, bool *failed) {
    return child_of((bg_hdf){.failed = failed}, H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT));
}

// Closes the space, and returns its number of elements.
static hssize_t size_of(hid_t space) {
    hssize_t size = H5Sget_simple_extent_npoints(space);
    H5Sclose(space);
    return size;
}

static void read_note(bg_hdf object, const char *path, const char *name, hid_t type, void *value) {
    hid_t attribute = H5Aopen_by_name(object.id, path, name, H5P_DEFAULT, H5P_DEFAULT);
    *object.failed |= size_of(H5Aget_space(attribute)) != 1 || H5Aread(attribute, type, value) < 0;
    H5Aclose(attribute);
}

uint64_t bg_hdf_read_count(bg_hdf object, const char *name) {
    uint64_t count = 0;
    read_note(object, ".", name, H5T_NATIVE_UINT64, &count);
    return count;
}

static const char *take_text(char *text, bg_pool *pool) {
    const char *copy = bg_pool_adopt(pool, g_utf8_make_valid(text ? text : "", -1));
    H5free_memory(text);
    return copy;
}

const char *bg_hdf_read_note(bg_hdf file, const char *path, const char *name, bg_pool *pool) {
    char *text = NULL;
    hid_t type = text_type();
    read_note(file, path, name, type, &text);
    H5Tclose(type);
    return take_text(text, pool);
}

static void *read_dataset(bg_hdf file, const char *path, hid_t type, size_t *count, bg_pool *pool) {
    enum { MOST_ELEMENTS = 1 << 24 }; // far beyond what is read whole, so a damaged size is caught
    hid_t data = H5Dopen2(file.id, path, H5P_DEFAULT);
    hssize_t size = size_of(H5Dget_space(data));
    bool read = size >= 0 && size <= MOST_ELEMENTS;
    void *memory = bg_pool_new(pool, uint64_t, read ? (size_t)size + 1 : 1);
    read = read && H5Dread(data, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, memory) >= 0;
    H5Dclose(data);
    *file.failed |= !read;
    *count = read ? (size_t)size : 0;
    return memory;
}

const char **bg_hdf_read_texts(bg_hdf file, const char *path, size_t *count, bg_pool *pool) {
    hid_t type = text_type();
    const char **texts = read_dataset(file, path, type, count, pool);
    H5Tclose(type);
    for (size_t i = 0; i < *count; i++)
        texts[i] = take_text((char *)texts[i], pool);
    return texts;
}

double *bg_hdf_read_numbers(bg_hdf file, const char *path, size_t count, bg_pool *pool) {
    size_t found = 0;
    double *numbers = read_dataset(file, path, H5T_NATIVE_DOUBLE, &found, pool);
    *file.failed |= found != count;
    return numbers;
}
