/* What a person should know of how their file was read: what was assumed, what was left out, and
 * where reading stopped. */
#ifndef COMMON_FILES_NOTES_H
#define COMMON_FILES_NOTES_H

#include "common/lang/problem.h"

/* More than one file can earn, since no note is made in a loop. */
enum { FILE_NOTES_MAX = 16 };

struct file_notes {
    int count;
    struct problem list[FILE_NOTES_MAX];
};

/* NOTE(notes, phrase, texts...) */
#define NOTE(notes, ...) (void)FAIL(&(notes)->list[(notes)->count++], __VA_ARGS__)

#endif
