/* The first line is like "Piskvorky 20x20, 11:11, 0". Each move follows on a line of its own, as
 * "column,row,milliseconds". Then come the programs' file names, which do not say who began, and at
 * Gomocup a line such as "1,Renju". Its league is the only sign of the rule. Its number is 0 for a
 * draw, or else the winner's place among those names, which says nothing of the winner's stones. */
#include "common/files/psq.h"

#include <stdio.h>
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

/* Two numbers with only signs between them, as no program's name or result begins. */
static bool is_meant_as_move(const char *line)
{
    static const char signs[] = " \t,;|\"'";
    int64_t number = 0;
    line += strspn(line, signs);
    if (!number_scan(&line, &number))
        return false;
    line += strspn(line, signs);
    return number_scan(&line, &number);
}

static bool read_last_line(const char *line, struct claims *claims)
{
    int64_t winner = 0;
    char league[NAME_SIZE];
    if (!scan_before(&line, &winner, ',') || winner < 0 || winner > 2)
        return false;
    (void)snprintf(league, sizeof league, "%.*s", (int)strcspn(line, "\r\n"), line);
    /* What is left of a move, where a file breaks off after its comma, is no result. */
    if (league[strspn(league, " \t,")] == '\0')
        return false;
    claims_read_rule(claims, league);
    if (winner == 0)
        return claims_read_result(claims, "draw");
    claims->ending = CLAIMED_MOVER_LOST;
    return true;
}

bool psq_read(const char *text, struct claims *claims, struct problem *problem)
{
    const char *at = text + strlen(FIRST_WORD);
    if (!scan_before(&at, &claims->cols, 'x') || !number_scan(&at, &claims->rows))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FILE_UNKNOWN);
    for (at = next_line(at); read_move(at, claims);)
        at = next_line(at);
    for (bool has_ended = false; *at != '\0' && !claims->has_more_games; at = next_line(at)) {
        if (psq_begins(at))
            claims->has_more_games = true;
        else if (is_meant_as_move(at))
            claims->is_cut_short = true;
        else if (!has_ended)
            has_ended = read_last_line(at, claims);
    }
    return true;
}
