#include "base/resource.h"

#include <string.h>

const char *bg_resource_text(const char *path) {
    for (const bg_resource *resource = BG_RESOURCES; resource->path; resource++)
        if (strcmp(resource->path, path) == 0)
            return resource->text;
    return NULL;
}
