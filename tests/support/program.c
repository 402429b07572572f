#include "support/program.h"

#include <sys/wait.h>

static ran spawn(char **arguments) {
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "BUYGATE", BUYGATE_PROGRAM, TRUE);
    char *out = NULL, *err = NULL;
    int status = 0;
    REQUIRE(g_spawn_sync(scratch_path("."), arguments, environment, G_SPAWN_DEFAULT, NULL, NULL,
                         &out, &err, &status, NULL));
    return (ran){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 until_test_ends(out, g_free), until_test_ends(err, g_free)};
}

ran buygate(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = until_test_ends(g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    char **words = NULL;
    REQUIRE(g_shell_parse_argv(text_of("'%s' %s", BUYGATE_PROGRAM, line), NULL, &words, NULL));
    return spawn(until_test_ends(words, (GDestroyNotify)g_strfreev));
}

ran shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line = until_test_ends(g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    return spawn((char *[]){"/bin/sh", "-c", line, NULL});
}

json_t *json_from(ran result) {
    if (result.status != 0)
        abandon_test(text_of("exit status %d: %.2000s", result.status, result.err), __FILE__,
                     __LINE__);
    return json_of(result.out);
}

const char *unwrapped(const char *text) {
    GString *out = g_string_new(NULL);
    for (; *text; text++)
        if (!g_ascii_isspace(*text) || !g_ascii_isspace(text[1]))
            g_string_append_c(out, g_ascii_isspace(*text) ? ' ' : *text);
    return until_test_ends(g_string_free(out, FALSE), g_free);
}
