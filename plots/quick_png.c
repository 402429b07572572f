// Preloaded into gnuplot, which has no setting for how its PNGs are compressed. Left alone, libpng
// tries five filters on every row, and takes three times as long as the drawing. Flat colours need
// no filter: the pixels are the same, and the files about as small.
#include <dlfcn.h>

// These are libpng's. They are looked up, so that gnuplot keeps whichever libpng it was built with.
enum { PNG_FILTER_TYPE_BASE = 0, PNG_FILTER_NONE = 8, QUICK_LEVEL = 3 };
void png_write_info(void *png, const void *info);

void png_write_info(void *png, const void *info) {
    void (*set_filter)(void *, int, int), (*set_level)(void *, int);
    void (*write_info)(void *, const void *);
    *(void **)&set_filter = dlsym(RTLD_NEXT, "png_set_filter");
    *(void **)&set_level = dlsym(RTLD_NEXT, "png_set_compression_level");
    *(void **)&write_info = dlsym(RTLD_NEXT, "png_write_info");
    if (set_filter && set_level) {
        set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
        set_level(png, QUICK_LEVEL);
    }
    write_info(png, info);
}
