/* The terminal itself: its modes, and the bytes that it sends.
 *
 * Lines, discs and half blocks are one cell wide or two, by the user's settings, and ncurses always
 * assumes one. So we print three and ask where the cursor is. The answer comes like a key. Unless
 * it shows them to be narrow, the screen keeps to characters whose width is the same everywhere. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "client/screen/view.h"

#define WIDTH_QUESTION "\033[2;1H●┼▀\033[6n"
#define NARROW_ANSWER "\033[2;4R"
/* These ask for pastes in brackets, and undo that. */
#define MODES_ON "\033[?2004h"
#define MODES_OFF "\033[?2004l"

enum { ESCAPE_WAIT_MS = 50, AFTER_ENTER_MS = 10, BURST_GAP_MS = 50, BRACKETS_GAP_MS = 1000 };
/* Key codes of our own. That of a key on the number pad is CODE_PAD plus its character. */
enum { CODE_NARROW = 2000, CODE_PASTE_BEGINS, CODE_PASTE_ENDS, CODE_PAD };

static void send_now(const char *bytes)
{
    (void)fputs(bytes, stdout);
    (void)fflush(stdout);
}

static void teach_key(const char *bytes, int code)
{
    define_key(bytes, 0); /* This forgets any other meaning. */
    define_key(bytes, code);
}

static void teach_keys(void)
{
    for (const char *pad = "*+,-./0123456789"; *pad != '\0'; pad++)
        teach_key((const char[]){ESCAPE, 'O', (char)(*pad + '@'), '\0'}, CODE_PAD + *pad);
    teach_key("\033OM", KEY_ENTER);
    teach_key("\033[1~", KEY_HOME);
    teach_key("\033[4~", KEY_END);
    teach_key("\033[200~", CODE_PASTE_BEGINS);
    teach_key("\033[201~", CODE_PASTE_ENDS);
    teach_key(NARROW_ANSWER, CODE_NARROW);
}

void terminal_close(void)
{
    if (isendwin())
        return;
    send_now(MODES_OFF);
    endwin();
}

/* Ctrl-Z becomes a key, so that our modes can be put back before the shell gets the terminal. */
static void catch_suspend_key(void)
{
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes) != 0)
        return;
    modes.c_cc[VSUSP] = _POSIX_VDISABLE;
    (void)tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

void terminal_suspend(struct view *view)
{
    title_restore(view->client);
    send_now(MODES_OFF);
    (void)kill(0, SIGTSTP);
    send_now(MODES_ON);
}

void terminal_open(struct view *view)
{
    /* What is written to the full screen vanishes with it. So stderr is held in a buffer, which
     * exit() writes out only after it has closed the screen. */
    static char last_words[BUFSIZ];
    const char *no_colour = getenv("NO_COLOR");
    initscr();
    (void)setvbuf(stderr, last_words, _IOFBF, sizeof last_words);
    (void)atexit(terminal_close);
    cbreak();
    noecho();
    catch_suspend_key();
    keypad(stdscr, TRUE);
    teach_keys();
    set_escdelay(ESCAPE_WAIT_MS);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED, NULL);
    mouseinterval(0);
    view->colours = (no_colour == NULL || *no_colour == '\0') && has_colors() &&
                    start_color() == OK && use_default_colors() == OK;
    refresh();
    send_now(view->client->options.is_utf8 ? MODES_ON WIDTH_QUESTION : MODES_ON);
    clearok(curscr, TRUE);
}

/* A key that the terminal's description lacks arrives as Escape and some letters, all at once. */
static bool skip_unknown_key(void)
{
    int byte = getch();
    if (byte == '[' || byte == 'O') {
        while ((byte = getch()) >= ' ' && byte < '@')
            continue;
        return true;
    }
    if (byte != ERR)
        ungetch(byte);
    return false;
}

/* These two return zeros for what is no key. */
static struct key character_key(wint_t character)
{
    if (character == '\r' || character == '\n')
        return (struct key){.character = '\n', .code = KEY_ENTER};
    if (character == '\b' || character == '\177')
        return (struct key){.code = KEY_BACKSPACE};
    return (struct key){.character = character == ESCAPE && skip_unknown_key() ? 0 : character};
}

static struct key special_key(struct view *view, int code)
{
    MEVENT event;
    if (code == CODE_NARROW)
        view->is_narrow = true;
    if (code == CODE_PASTE_BEGINS || code == CODE_PASTE_ENDS)
        view->keys.in_brackets = code == CODE_PASTE_BEGINS;
    if (code >= CODE_NARROW)
        return (struct key){.character = code > CODE_PAD ? (wint_t)(code - CODE_PAD) : 0};
    if (code != KEY_MOUSE)
        return (struct key){.code = code};
    /* A quick tap delivers the press and the release together, the newest first. */
    while (getmouse(&event) == OK)
        if ((event.bstate & (BUTTON1_PRESSED | BUTTON1_CLICKED)) != 0)
            return (struct key){.code = KEY_MOUSE, .row = event.y, .col = event.x};
    return (struct key){0};
}

static struct key as_pasted(struct key key)
{
    if (key.character == '\n' || key.character == '\t')
        return (struct key){.character = ' '};
    return (struct key){.character = key.character >= ' ' ? key.character : 0};
}

/* No finger follows Enter with more text in the same instant. So that is a paste, from a terminal
 * that puts no brackets round it, and so is whatever comes close behind. */
void terminal_read_keys(struct view *view)
{
    struct keys *keys = &view->keys;
    const int first = keys->count;
    const int64_t gap_ms = clock_ms() - keys->read_at;
    keys->in_burst = keys->in_burst && gap_ms < BURST_GAP_MS;
    keys->in_brackets = keys->in_brackets && gap_ms < BRACKETS_GAP_MS;
    for (bool after_enter = false;;) {
        wint_t got = 0;
        timeout(after_enter ? AFTER_ENTER_MS : 0);
        const int kind = get_wch(&got);
        if (kind == ERR)
            break;
        struct key key = kind == KEY_CODE_YES ? special_key(view, (int)got) : character_key(got);
        if (keys->in_brackets)
            key = as_pasted(key);
        if (after_enter && as_pasted(key).character != 0)
            keys->in_burst = true;
        after_enter = key.character == '\n';
        key.at = keys->read_at = clock_ms();
        if (keys->count < KEYS_MAX && (key.character != 0 || key.code != 0))
            keys->queue[keys->count++] = key;
    }
    for (int i = first; keys->in_burst && i < keys->count; i++)
        keys->queue[i] = as_pasted(keys->queue[i]);
}
