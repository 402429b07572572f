#include "store/axis.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    hobj_ref_t dataset;
    int32_t dimension, padding;
} user;

static void note_ascii(bg_hdf object, const char *name, const char *text) {
    hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, strlen(text) + 1);
    bg_hdf_note(object, name, type, 0, text);
    H5Tclose(type);
}

static hobj_ref_t reference_to(bg_hdf object) {
    hobj_ref_t reference = 0;
    *object.failed |= H5Rcreate(&reference, object.id, ".", H5R_OBJECT, -1) < 0;
    return reference;
}

bg_axis bg_axis_of(bg_hdf dataset, const char *name) {
    note_ascii(dataset, "CLASS", "DIMENSION_SCALE");
    note_ascii(dataset, "NAME", name);
    return (bg_axis){dataset, g_array_new(FALSE, FALSE, sizeof(user))};
}

bg_axis bg_axis_bare(bg_hdf parent, const char *name, uint64_t length) {
    // netCDF knows such an axis by these words.
    g_autofree char *title =
        g_strdup_printf("This is a netCDF dimension but not a netCDF variable.%10" PRIu64, length);
    return bg_axis_of(bg_hdf_unwritten(parent, name, length), title);
}

void bg_axis_close(bg_axis axis) {
    hid_t type = H5Tcreate(H5T_COMPOUND, sizeof(user));
    H5Tinsert(type, "dataset", offsetof(user, dataset), H5T_STD_REF_OBJ);
    H5Tinsert(type, "dimension", offsetof(user, dimension), H5T_NATIVE_INT32);
    if (axis.users->len > 0)
        bg_hdf_note(axis.scale, "REFERENCE_LIST", type, axis.users->len, axis.users->data);
    H5Tclose(type);
    g_array_unref(axis.users);
    bg_hdf_close(axis.scale);
}

void bg_axis_lay(bg_hdf dataset, const bg_axis *rows, const bg_axis *columns) {
    const bg_axis *axes[] = {rows, columns};
    hobj_ref_t scales[2];
    hvl_t lists[2];
    size_t rank = columns ? 2 : 1;
    for (size_t i = 0; i < rank; i++) {
        scales[i] = reference_to(axes[i]->scale);
        lists[i] = (hvl_t){1, &scales[i]};
        g_array_append_vals(axes[i]->users, &(user){reference_to(dataset), (int32_t)i, 0}, 1);
    }
    hid_t type = H5Tvlen_create(H5T_STD_REF_OBJ);
    bg_hdf_note(dataset, "DIMENSION_LIST", type, rank, lists);
    H5Tclose(type);
    bg_hdf_close(dataset);
}
