/* A tournament's table for a spreadsheet. */
#ifndef COMMON_FILES_CSV_H
#define COMMON_FILES_CSV_H

#include "common/protocol/message.h"

void csv_write_standings(struct buffer *out, enum lang lang, const struct standings *standings);

#endif
