// Which characters the installed fonts lack. gnuplot draws such a character in a PNG or a PDF as a
// box hundreds of times too large, which blacks out the chart.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool asked;
    GArray *ranges; // the first and last characters of each; NULL if fontconfig could not say
} bg_fonts;

void bg_fonts_clear(bg_fonts *fonts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bg_fonts, bg_fonts_clear)

// The characters of `text` that no font has, once each, for the caller to free. Start with zeroed
// fonts: fontconfig is asked at the first character that is not in every font.
char *bg_fonts_missing(bg_fonts *fonts, const char *text);
