/* The first line is like "Piskvorky 20x20, 11:11, 0". Each move follows on a line of its own, as
 * "column,row,milliseconds". Then come the programs' file names, which do not say who began, and at
 * Gomocup a line such as "1,Renju", whose league is the only sign of the rule. */
#include "common/files/psq.h"

#include <string.h>
#include <strings.h>

#define FIRST_WORD "Piskvorky"

bool psq_begins(const char *text)
{
    return strncasecmp(text, FIRST_WORD, strlen(FIRST_WORD)) == 0;
}

static const char *next_line(const char *at)
{
    at += strcspn(at, "\r\n");
    return at + strspn(at, " \t\r\n");
}

/* Reads a number and then the sign, with any spaces around them. */
static bool scan_before(const char **at, int64_t *number, char sign)
{
    *at += strspn(*at, " \t");
    if (!number_scan(at, number))
        return false;
    *at += strspn(*at, " \t");
    if (**at != sign)
        return false;
    *at += 1 + strspn(*at + 1, " \t");
    return true;
}

static bool read_move(const char *line, struct claims *claims)
{
    struct claimed_stone stone = {.mark = MARK_NONE};
    if (!scan_before(&line, &stone.col, ',') || !number_scan(&line, &stone.row))
        return false;
    claims_add_stone(claims, stone);
    return true;
}

bool psq_read(const char *text, struct claims *claims, struct problem *problem)
{
    const char *at = text + strlen(FIRST_WORD);
    if (!scan_before(&at, &claims->cols, 'x') || !number_scan(&at, &claims->rows))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FILE_UNKNOWN);
    for (at = next_line(at); read_move(at, claims);)
        at = next_line(at);
    for (int64_t number = 0; *at != '\0'; at = next_line(at)) {
        if (scan_before(&at, &number, ',')) {
            claims->rule = claims_rule_named(at);
            break;
        }
    }
    return true;
}
