#include "store/hdf.h"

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

uint64_t bg_hdf_read_count(bg_hdf file, const char *path, const char *name) {
    uint64_t count = 0;
    read_note(file, path, name, H5T_NATIVE_UINT64, &count);
    return count;
}

static const char *take_text(char *text, bg_pool *pool) {
    const char *copy = bg_pool_adopt(pool, g_utf8_make_valid(text ? text : "", -1));
    H5free_memory(text);
    return copy;
}

const char *bg_hdf_read_note(bg_hdf file, const char *path, const char *name, bg_pool *pool) {
    char *text = NULL;
    hid_t type = bg_hdf_text_type();
    read_note(file, path, name, type, &text);
    H5Tclose(type);
    return take_text(text, pool);
}

static void *read_dataset(bg_hdf file, const char *path, hid_t type, size_t *count, bg_pool *pool) {
    hid_t data = H5Dopen2(file.id, path, H5P_DEFAULT);
    hssize_t size = size_of(H5Dget_space(data));
    // Nothing is compressed, so a damaged size is caught before memory is set aside for it.
    bool read = size >= 0 && (uint64_t)size <= bg_hdf_size(file);
    void *memory =
        read ? bg_pool_adopt(pool, g_try_malloc0_n((size_t)size + 1, H5Tget_size(type))) : NULL;
    read = memory && H5Dread(data, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, memory) >= 0;
    H5Dclose(data);
    *file.failed |= !read;
    *count = read ? (size_t)size : 0;
    return memory;
}

const char **bg_hdf_read_texts(bg_hdf file, const char *path, size_t *count, bg_pool *pool) {
    hid_t type = bg_hdf_text_type();
    const char **texts = read_dataset(file, path, type, count, pool);
    H5Tclose(type);
    for (size_t i = 0; i < *count; i++)
        texts[i] = take_text((char *)texts[i], pool);
    return texts;
}

bg_bytes bg_hdf_read_array(bg_hdf file, const char *path, hid_t type, bg_pool *pool) {
    size_t count = 0;
    const void *items = read_dataset(file, path, type, &count, pool);
    return (bg_bytes){items, count * H5Tget_size(type)};
}

bool bg_hdf_is_chunked(bg_hdf file, const char *path) {
    hid_t data = H5Dopen2(file.id, path, H5P_DEFAULT), creation = H5Dget_create_plist(data);
    bool chunked = H5Pget_layout(creation) == H5D_CHUNKED && H5Dget_storage_size(data) > 0;
    H5Pclose(creation);
    H5Dclose(data);
    return chunked;
}

uint64_t bg_hdf_locate(bg_hdf file, const char *path, hid_t type, uint64_t *size) {
    hid_t data = H5Dopen2(file.id, path, H5P_DEFAULT), stored_type = H5Dget_type(data);
    *size = H5Dget_storage_size(data);
    uint64_t offset = *size > 0 ? H5Dget_offset(data) : 0;
    *file.failed |= H5Tequal(type, stored_type) <= 0 || offset == HADDR_UNDEF;
    H5Tclose(stored_type);
    H5Dclose(data);
    return offset;
}

uint64_t bg_hdf_size(bg_hdf file) {
    haddr_t size = 0;
    *file.failed |= H5Fget_eoa(file.id, &size) < 0;
    return size;
}
