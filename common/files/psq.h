/* Piskvork's psq, in which Gomocup keeps its games. */
#ifndef COMMON_FILES_PSQ_H
#define COMMON_FILES_PSQ_H

#include "common/files/claims.h"

bool psq_begins(const char *text);
bool psq_read(const char *text, struct claims *claims, struct problem *problem);

#endif
