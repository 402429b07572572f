// buygate: the odds that buying GPUs beats renting them.
// SPDX-License-Identifier: GPL-3.0-or-later
#ifndef BUYGATE_BUYGATE_H
#define BUYGATE_BUYGATE_H

// The values are the program's exit statuses.
typedef enum {
    BG_OK = 0,
    BG_FAILED = 1,    // something went wrong while running
    BG_BAD_INPUT = 2, // the scenario or the request must be mended
} bg_status;

// Call once, before anything else. It stops GSL from aborting and HDF5 from printing, for the
// whole process.
void bg_init(void);

const char *bg_version(void);

#endif
