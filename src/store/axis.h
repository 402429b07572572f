// Dimension scales, without which xarray cannot tell which datasets line up. They are written here
// because H5DSattach_scale stores uninitialised padding, and the same run must give the same bytes.
#pragma once

#include "store/hdf.h"

typedef struct {
    bg_hdf scale;
    GArray *users;
} bg_axis;

// Takes over a one-dimensional dataset, whose values label the axis.
bg_axis bg_axis_of(bg_hdf dataset, const char *name);
// An axis that is only a length, and takes no room.
bg_axis bg_axis_bare(bg_hdf parent, const char *name, uint64_t length);
void bg_axis_close(bg_axis axis);

// Lays the dataset along the axes, and closes it. `columns` is NULL for one dimension.
void bg_axis_lay(bg_hdf dataset, const bg_axis *rows, const bg_axis *columns);
