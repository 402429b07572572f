#include "study/simple.h"

// gnuplot reads the picture with another library than wrote it, and writes it out pixel for pixel.
static void decode(const char *picture, const char *copy) {
    REQUIRE(shell("gnuplot -d -e \"set terminal png truecolor size 1140, 1140; set output '%s'; "
                  "set margins 0, 0, 0, 0; plot [-0.5:1139.5] [-0.5:1139.5] '%s' binary "
                  "filetype=png with rgbimage notitle\"",
                  copy, picture)
                .status == 0);
}

TEST(the_program_compresses_a_png_its_own_way_with_gnuplots_pixels) {
    REQUIRE(buygate("run " SIMPLE " -o out").status == 0);
    REQUIRE(shell("cp out/charts/cash.gp . && gnuplot -d -e 'format=\"png\"' cash.gp").status == 0);
    // The loader cannot be given a path with these in it.
    if (!strpbrk(BUYGATE_PROGRAM, " :$"))
        CHECK_EQUAL(shell("cmp cash.png out/charts/cash.png").status, 1);
    decode("cash.png", "plain.png");
    decode("out/charts/cash.png", "quick.png");
    decode("out/charts/map.png", "other.png");
    CHECK_EQUAL(shell("cmp plain.png quick.png").status, 0);
    CHECK_EQUAL(shell("cmp plain.png other.png").status, 1);
}

TEST(a_program_copied_away_from_its_library_draws_as_gnuplot_does) {
    REQUIRE(shell("cp \"$BUYGATE\" alone && ./alone run " SIMPLE " -o out").status == 0);
    CHECK_EQUAL(shell("cp out/charts/cash.gp . && gnuplot -d -e 'format=\"png\"' cash.gp && "
                      "cmp cash.png out/charts/cash.png")
                    .status,
                0);
}
