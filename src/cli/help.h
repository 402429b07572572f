// What the program says about itself. A list of commands ends with one that has no name.
#pragma once

#include "cli/arguments.h"

#include <stdio.h>

// help.c
void print_overview(const command *commands, FILE *stream);
void print_command_help(const command *chosen);

// manual.c
void print_manual(const command *commands);

// completion.c
void print_bash_completion(const command *commands);
