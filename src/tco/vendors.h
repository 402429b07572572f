// Which vendors meet a company's requirements. What is not known is not a yes.
#pragma once

#include "tco/scenario.h"

// Why the vendor fails `rent.require` or `rent.regions`, for the caller to free; NULL if it passes.
char *bg_vendor_objection(const bg_scenario *scenario, const bg_record *terms,
                          const bg_vendor *vendor);
