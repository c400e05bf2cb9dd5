/* Where to cut or break a text that is too wide for its place on a terminal. */
#ifndef COMMON_TEXT_WRAP_H
#define COMMON_TEXT_WRAP_H

/* The end of as much of the text's first line as fits in so many columns. */
const char *wrap_cut(const char *text, int width);
/* The same, but at the last good place to begin another line, if there is one. A space there
 * belongs to neither line. */
const char *wrap_break(const char *text, int width);

#endif
