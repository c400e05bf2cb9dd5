/* A person's text as one cell of a CSV file, which a spreadsheet will neither run nor change. */
#ifndef COMMON_FILES_CSV_TEXT_H
#define COMMON_FILES_CSV_TEXT_H

#include "common/base/buffer.h"

/* Appends the cell in quotes. Quotes alone do not keep it text, so it has an apostrophe wherever a
 * spreadsheet would see a formula, or a value that it shows in another way. */
void csv_text_write(struct buffer *out, const char *text);

#endif
