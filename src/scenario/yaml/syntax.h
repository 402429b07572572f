// Says why libyaml stopped, in the terms of someone who typed or pasted the file.
#pragma once

#include <yaml.h>

// The message, for the caller to free with g_free(), and where in `text` the fault is.
char *bg_syntax_fault(const yaml_parser_t *parser, const char *text, yaml_mark_t *mark);
