#include "api/call.h"
#include "store/hdf.h"

#include <gsl/gsl_errno.h>
#include <stdatomic.h>

static atomic_bool initialised;

void bg_init(void) {
    gsl_set_error_handler_off();
    bg_hdf_quiet();
    initialised = true;
}

bool bg_is_initialised(void) {
    return initialised;
}

const char *bg_version(void) {
    return BUYGATE_VERSION;
}
