// Reading text files, and writing files that are never seen half written.
#pragma once

#include "base/diag.h"

// The file as UTF-8, for the caller to free; or NULL, with the reason reported at `place`.
char *bg_file_read_text(const char *path, size_t size_limit, bg_place place, const char *field,
                        bg_diag *diag);

bg_status bg_file_write(const char *path, const char *bytes, size_t size, bg_diag *diag);
bg_status bg_file_write_text(const char *folder, const char *name, const char *text, bg_diag *diag);
// The same for a library that writes by name. The draft is an empty file beside `path`, and its
// name is for g_free(); NULL after an error. Settling puts it in place, or reports `failure`.
char *bg_file_draft(const char *path, bg_diag *diag);
bg_status bg_file_settle(const char *draft, const char *path, const char *failure, bg_diag *diag);
// The file that the shell's > would write: the path itself, unless it is a link. For g_free().
char *bg_link_target(const char *path);
// False if either is not there.
bool bg_same_file(const char *path, const char *other_path);

bg_status bg_folder_make(const char *path, bg_diag *diag);

// A new name lasts through a power cut only once its folder is on the disk too.
void bg_folder_sync(const char *path);

// Keeps other writers out of a folder until it is released, or the process ends in any way.
typedef int bg_folder_lock;
enum { BG_NO_LOCK = -1 };
// Claiming waits a moment, since a process that has just been killed may still be ending.
bg_status bg_folder_claim(const char *path, bg_folder_lock *lock, bg_diag *diag);
void bg_folder_release(bg_folder_lock lock);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(bg_folder_lock, bg_folder_release, BG_NO_LOCK)
