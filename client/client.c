/* The client's life, and what it does with a typed line. */
#include "client/client.h"

#include <poll.h>
#include <string.h>

#include "client/choices.h"
#include "client/files.h"
#include "client/server_choice.h"
#include "client/talk.h"
#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/system.h"
#include "common/base/utf8.h"
#include "common/text/typing.h"
#include "common/text/words.h"

static bool resume_offered(struct client *client)
{
    struct saved_seat *offered = &client->offered_seat;
    if (!server_choice_by_key(client, offered->server))
        return false;
    if (server_choice_saves_nothing(client))
        return FAIL(&client->problem, P_SEAT_ELSEWHERE, client->own.why_not);
    client->seat = *offered;
    offered->fd = -1;
    memcpy(client->token, offered->token, TOKEN_SIZE);
    client->returning = true;
    talk_send_text(client, REQUEST_RESUME, FIELD_TOKEN, offered->token);
    return true;
}

void client_go_on_without_seat(struct client *client)
{
    const char *instead = client->instead != NULL ? client->instead : "menu";
    client->instead = NULL;
    client_type(client, instead, strlen(instead));
}

/* Each answer_ function says whether the line was an answer to its question. */
static bool answer_resume(struct client *client, const char *line)
{
    static const char *const go_on[] = {"", "resume", "继续", NULL};
    const enum answer_word answer =
        go_on[names_find(go_on, line)] != NULL ? ANSWER_YES : words_answer(line);
    if (answer == ANSWER_NONE)
        return false;
    if (answer == ANSWER_YES && resume_offered(client))
        return true;
    saved_seat_release(&client->offered_seat, answer == ANSWER_YES);
    if (answer == ANSWER_YES) {
        talk_say_problem(client);
        client->instead = NULL;
    }
    client_go_on_without_seat(client);
    return true;
}

static bool answer_choice(struct client *client, const char *line)
{
    int64_t number = 0;
    if (words_is_code(line) || !number_parse(line, &number))
        return false;
    if (number == 0) {
        talk_show_menu(client);
    } else if (number < 0 || number > client->choice_count) {
        TALK_SAY(client, P_BAD_CHOICE, NUM(number));
        client->asking = ASKING_CHOICE;
    } else if (!choices_take(client, (int)number - 1)) {
        talk_say_problem(client);
    }
    return true;
}

/* Whether to send a request that was typed while the server is lost. A user who has no game to wait
 * for, or who leaves it, is moved to the default server. */
static bool give_up_server(struct client *client, const struct request *request)
{
    client->finished = request->type == REQUEST_QUIT;
    if (client->finished)
        return false;
    if (dialog_is_in_game(&client->dialog) && request->type != REQUEST_LEAVE) {
        TALK_SAY(client, P_STILL_OFFLINE);
        return false;
    }
    if (!server_choice_default(client)) {
        talk_say_problem(client);
        return false;
    }
    if (request->type == REQUEST_LEAVE)
        talk_show_menu(client);
    return request->type != REQUEST_LEAVE;
}

static void send_typed(struct client *client, const struct request *request, enum asking asked)
{
    const struct dialog *dialog = &client->dialog;
    if (client->wire.fd < 0 && !give_up_server(client, request))
        return;
    const bool resigns = request->type == REQUEST_QUIT && dialog->status == STATUS_PLAYING &&
                         dialog->look.you != MARK_NONE;
    if (resigns && client->on_terminal && asked != ASKING_QUIT)
        client->asking = ASKING_QUIT;
    else if (server_choice_for_request(client, request))
        talk_send(client, request);
    else
        talk_say_problem(client);
}

/* The dialog sets these two by itself. The name and the language wait for the server's reply. */
static void save_marks_and_bell(const struct dialog *before, const struct dialog *now)
{
    const char marks[] = {now->chosen_marks[MARK_X], now->chosen_marks[MARK_O], '\0'};
    if (memcmp(before->chosen_marks, marks, sizeof before->chosen_marks) != 0)
        saved_preference_write("marks", marks);
    if (before->bell_off != now->bell_off)
        saved_preference_write("bell", now->bell_off ? "off" : "on");
}

/* `asked` is the question that the line did not answer. */
static void obey(struct client *client, char *line, size_t size, enum asking asked)
{
    struct request request;
    const struct dialog before = client->dialog;
    const enum dialog_step step =
        dialog_input(&client->dialog, line, size, &request, &client->said);
    if (client->on_terminal)
        save_marks_and_bell(&before, &client->dialog);
    /* Setting the language or the name leaves a person's question standing. */
    if (client->on_terminal && step == DIALOG_SEND &&
        (request.type == REQUEST_LANG || request.type == REQUEST_NAME)) {
        client->asking = asked;
    } else {
        saved_seat_release(&client->offered_seat, true);
        client->instead = NULL;
    }
    if (step == DIALOG_SEARCH_LAN && !choices_search_lan(client))
        talk_say_problem(client);
    if (step == DIALOG_LOAD)
        files_load(client, &request);
    if (step == DIALOG_SAVE)
        files_save(client, false);
    if (step == DIALOG_SEND)
        send_typed(client, &request, asked);
}

/* Where a yes would lose something, Enter alone means no. */
static enum answer_word careful_answer(const char *line)
{
    return line[0] == '\0' ? ANSWER_NO : words_answer(line);
}

static bool answer_quit(struct client *client, const char *line)
{
    const enum answer_word answer = careful_answer(line);
    char quit[] = "quit";
    if (answer == ANSWER_YES)
        obey(client, quit, strlen(quit), ASKING_QUIT);
    return answer != ANSWER_NONE;
}

static bool answer_replace(struct client *client, const char *line)
{
    const enum answer_word answer = careful_answer(line);
    if (answer == ANSWER_YES)
        files_save(client, true);
    return answer != ANSWER_NONE;
}

void client_type(struct client *client, const char *text, size_t size)
{
    char space[LINE_BYTES_MAX + 1];
    const enum asking asked = client->asking;
    client->asking = ASKING_NOTHING;
    dialog_line_ended(&client->dialog);
    if (size > LINE_BYTES_MAX) {
        TALK_SAY(client, P_LINE_TOO_LONG, NUM(LINE_BYTES_MAX));
        return;
    }
    memcpy(space, text, size);
    char *line = typing_trim(space, &size);
    if ((asked == ASKING_RESUME && answer_resume(client, line)) ||
        (asked == ASKING_CHOICE && answer_choice(client, line)) ||
        (asked == ASKING_REPLACE && answer_replace(client, line)) ||
        (asked == ASKING_QUIT && answer_quit(client, line)))
        return;
    obey(client, line, size, asked);
}

bool client_is_ready(const struct client *client)
{
    if (client->wire.fd < 0)
        return client->on_terminal;
    return !client->awaits_reply &&
           (client->on_terminal || !dialog_awaits_computer(&client->dialog));
}

void client_prompt(struct client *client, struct buffer *out)
{
    static const enum phrase questions[] = {[ASKING_RESUME] = P_PROMPT_RESUME,
                                            [ASKING_CHOICE] = P_PROMPT_PICK,
                                            [ASKING_QUIT] = P_PROMPT_QUIT,
                                            [ASKING_REPLACE] = P_PROMPT_REPLACE};
    if (client->asking == ASKING_NOTHING)
        dialog_prompt(&client->dialog, out);
    else
        dialog_prompt_with(&client->dialog, questions[client->asking], out);
}

void client_title(const struct client *client, struct buffer *out)
{
    const struct dialog *dialog = &client->dialog;
    char name[NAME_SIZE];
    utf8_clean(name, sizeof name, client->state.game.players[dialog->turn == MARK_O].name);
    /* A terminal that does not know UTF-8 would take some of its bytes for controls. */
    for (char *byte = name; !client->is_utf8 && *byte != '\0'; byte++)
        if ((unsigned char)*byte > '~')
            *byte = '?';
    enum phrase title = dialog->status == STATUS_WAITING ? P_WINDOW_WAITING : P_WINDOW_IDLE;
    if (dialog->status == STATUS_PLAYING)
        title = dialog->turn == dialog->look.you ? P_WINDOW_YOUR_MOVE : P_WINDOW_THEIR_MOVE;
    SAY(out, client->is_utf8 ? dialog->look.lang : LANG_EN, title, name);
}

int client_wait(struct client *client, int input, int timeout_ms)
{
    struct pollfd fds[] = {
        {input, POLLIN, 0}, {client->wire.interrupt, POLLIN, 0}, {client->wire.fd, POLLIN, 0}};
    const bool offline = client->wire.fd < 0;
    if (offline || !client->on_terminal)
        timeout_ms = (int)number_clamp((offline ? client->retry_at : client->check_at) - clock_ms(),
                                       0, timeout_ms < 0 ? INT32_MAX : timeout_ms);
    if (!offline && strchr(buffer_text(&client->wire.input), '\n') != NULL)
        timeout_ms = 0;
    (void)system_poll_input(fds, COUNT_OF(fds), timeout_ms);
    return (fds[0].revents != 0 ? WAKE_INPUT : 0) | (fds[1].revents != 0 ? WAKE_SIGNAL : 0);
}

static bool arrive(struct client *client)
{
    const struct options *options = &client->options;
    const bool hosts = options->mode == MODE_HOST;
    if (options->mode == MODE_LAN)
        return choices_search_lan(client);
    const bool connected = hosts ? server_choice_for_friends(client)
                           : options->names_server
                               ? server_choice_by_address(client, &options->server)
                               : server_choice_default(client);
    if (!connected)
        return false;
    char space[ADDRESS_SIZE];
    const char *key = hosts || options->names_server ? server_choice_key(client, space) : NULL;
    client->instead = hosts ? options->host_words : NULL;
    if (!server_choice_offer_seat(client, key))
        client_go_on_without_seat(client);
    return true;
}

bool client_start(struct client *client, const struct options *options, bool on_terminal,
                  bool full_screen, int signals)
{
    *client = (struct client){.options = *options,
                              .on_terminal = on_terminal,
                              .is_utf8 = options->is_utf8,
                              .choice_title = P_WHICH_GAME,
                              .wire = {.fd = -1, .interrupt = signals},
                              .unanswered.type = REQUEST_NONE,
                              .seat.fd = -1,
                              .offered_seat.fd = -1};
    struct dialog_options face = {.is_client = true, .full_screen = full_screen, .bell_off = true};
    enum lang lang = options->lang;
    if (on_terminal)
        saved_preferences_read(client->name, &lang, &face);
    dialog_init(&client->dialog, options->names_lang ? options->lang : lang, face);
    client->failed = !arrive(client);
    return !client->failed;
}

void client_stop(struct client *client)
{
    const bool seated = dialog_is_in_game(&client->dialog) && client->token[0] != '\0';
    const bool lost = server_choice_saves_nothing(client);
    dialog_interrupt(&client->dialog, &client->said);
    if (seated)
        TALK_SAY(client,
                 lost                   ? P_SEAT_GONE
                 : client->seat.fd >= 0 ? P_SEAT_KEPT
                                        : P_SEAT_KEPT_TOKEN,
                 client->token);
    saved_seat_release(&client->seat, !lost);
    saved_seat_release(&client->offered_seat, true);
    wire_close(&client->wire);
    own_server_stop(&client->own);
    dialog_free(&client->dialog);
}
