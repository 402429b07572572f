// Making a file's text say what a changed tree says, while touching as little of it as possible.
#pragma once

#include "scenario/yaml/tree.h"

typedef struct {
    const char *text; // tidied
    bool json;
    const bg_node *root;
    const bg_alias *aliases;
    size_t alias_count;
} bg_document;

// False after an error. The document belongs to the pool.
bool bg_document_parse(bg_document *document, const char *text, const char *file, bg_pool *pool,
                       bg_diag *diag);

// `wanted` is the document's root after one bg_tree_set, or with any of its scalars replaced.
// False, with the document as it was, unless the new text reads back as `wanted`.
bool bg_document_change(bg_document *document, const bg_node *wanted, bg_pool *pool);

// For g_free().
char *bg_document_text(const bg_document *document);
