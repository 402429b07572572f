#include "buygate/buygate.h"

#include "store/hdf.h"

#include <gsl/gsl_errno.h>

void bg_init(void) {
    gsl_set_error_handler_off();
    bg_hdf_quiet();
}

const char *bg_version(void) {
    return BUYGATE_VERSION;
}
