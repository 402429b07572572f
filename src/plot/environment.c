#include "plot/environment.h"

#include <string.h>

static char *find_quick_png(void) {
    static const char *const folders[] = {".", INSTALLED_MODULES};
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    for (size_t i = 0; program && i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *home = g_path_get_dirname(program),
                        *path = g_build_filename(home, folders[i], "buygate_quick_png.so", NULL);
        // LD_PRELOAD has no way to quote these.
        if (!strpbrk(path, " :$") && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

GStrv bg_gnuplot_environment(void) {
    GStrv environment = g_get_environ();
    // Otherwise glibc faults in new pages for every picture.
    environment = g_environ_setenv(environment, "MALLOC_MMAP_THRESHOLD_", "16000000", FALSE);
    environment = g_environ_setenv(environment, "MALLOC_TRIM_THRESHOLD_", "32000000", FALSE);
    g_autofree char *library = find_quick_png();
    if (!library)
        return environment;
    const char *others = g_environ_getenv(environment, "LD_PRELOAD");
    g_autofree char *all = g_strjoin(":", others ? others : "", library, NULL);
    return g_environ_setenv(environment, "LD_PRELOAD", all, TRUE);
}
