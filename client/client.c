/* The client's life, and what it does with a typed line. */
#include "client/client.h"

#include <poll.h>
#include <string.h>

#include "common/base/system.h"
#include "common/text/typing.h"

void client_go_on(struct client *client)
{
    const char *next = client->next_words != NULL ? client->next_words : "menu";
    if (client->asking == ASKING_NOTHING)
        client_type(client, next, strlen(next));
}

static void go_on_or_say_why(struct client *client, bool worked)
{
    if (worked)
        client_go_on(client);
    else
        talk_say_problem(client);
}

static void answer_choice(struct client *client, int64_t number)
{
    if (number == 0) {
        if (!client_sight(client).is_in_game)
            client_go_on(client);
    } else if (number < 0 || number > client->choice_count) {
        TALK_SAY(client, P_BAD_CHOICE, NUM(number));
        client->asking = ASKING_CHOICE;
    } else {
        go_on_or_say_why(client, choices_take(client, (int)number - 1));
        client->next_words = NULL;
    }
}

/* Whether to send a request that was typed while the server is lost. A user who has no game to wait
 * for, or who leaves it, is moved to the default server. */
static bool give_up_server(struct client *client, const struct request *request)
{
    client->finished = request->type == REQUEST_QUIT;
    if (client->finished)
        return false;
    const bool leaves = request->type == REQUEST_LEAVE || request->type == REQUEST_AWAY;
    if (client_sight(client).is_in_game && !leaves) {
        TALK_SAY(client, P_STILL_OFFLINE);
        return false;
    }
    if (!server_choice_default(client)) {
        talk_say_problem(client);
        return false;
    }
    if (leaves)
        dialog_show_menu(&client->dialog);
    return !leaves;
}

/* Whether to send a `quit`. A person is asked first if it would cost a game or a tournament. */
static bool may_quit(struct client *client, const struct request *request, enum asking asked)
{
    const bool is_playing = dialog_is_playing(&client->dialog);
    const bool stops_tournament = client_holds_up_tournament(client);
    const bool keeps_seat =
        dialog_keeps_seat(&client->dialog, REQUEST_QUIT) || dialog_may_adjourn(&client->dialog);
    const bool is_costly = (is_playing && !request->abort && !keeps_seat) || stops_tournament;
    if (is_costly && client->on_terminal && asked != ASKING_QUIT) {
        client->asking = ASKING_QUIT;
        return false;
    }
    /* The tournament will go on at the next start, so the game in it must not be resigned. To keep
     * any seat it is enough to go, and client_stop then says what becomes of it. */
    client->finished = keeps_seat || (stops_tournament && is_playing);
    return !client->finished;
}

static void send_typed(struct client *client, struct request *request, enum asking asked)
{
    if ((client->wire.fd < 0 && !give_up_server(client, request)) ||
        (request->type == REQUEST_QUIT && !may_quit(client, request, asked)))
        return;
    if (server_choice_for_request(client, request))
        talk_send(client, request);
    else
        talk_say_problem(client);
}

void client_continue(struct client *client)
{
    struct request next;
    const struct record *record = dialog_record_to_save(&client->dialog);
    if (record != NULL)
        files_save_game(client, record);
    else if (dialog_continues(&client->dialog, &next))
        send_typed(client, &next, ASKING_NOTHING);
}

static bool ask_for_table_file(const struct client *client, struct request *request)
{
    request_init(request, REQUEST_STANDINGS);
    request_set_number(request, FIELD_EXPORT, true);
    if (client->last_table[0] != '\0')
        request_set_code(request, client->last_table);
    return true;
}

/* The steps that only a client can take come first, and the dialog does the rest. Returns whether
 * the command's request is to be sent. */
static bool carry_out(struct client *client, struct command *command)
{
    struct dialog *dialog = &client->dialog;
    if (command->kind == COMMAND_KEY && client->visit.is_key_kept) {
        dialog_obey(dialog, command);
        keys_say_others(client);
    } else if (command->kind == COMMAND_LAN && !dialog_is_in_game(dialog)) {
        go_on_or_say_why(client, choices_search_lan(client));
    } else if (command->kind == COMMAND_STUDY && command->purpose == PURPOSE_SAVE) {
        files_set_path(client, command->text);
        return files_is_for_table(client) ? ask_for_table_file(client, &command->request)
                                          : dialog_study(dialog, command);
    } else if (command->kind != COMMAND_LOAD) {
        return dialog_obey(dialog, command);
    } else if (!dialog_load_typed(dialog, command)) {
        files_set_path(client, command->text);
        files_load(client, &command->request);
    }
    return false;
}

/* `asked` is the question that the line did not answer. */
static void obey(struct client *client, char *line, size_t size, enum asking asked)
{
    struct command command;
    const bool is_command = dialog_read(&client->dialog, line, size, &command);
    const bool is_request = is_command && command.kind == COMMAND_REQUEST;
    /* Setting the language or the name leaves a person's question standing. */
    if (client->on_terminal && is_request && asked != ASKING_TAKE_OVER &&
        (command.request.type == REQUEST_LANG ||
         (command.request.type == REQUEST_NAME && request_has(&command.request, FIELD_NAME))))
        client->asking = asked;
    else
        client->next_words = NULL;
    if (!is_command)
        return;
    /* The name and the language are saved later, when the server has agreed to them. */
    if (command.kind == COMMAND_MARKS)
        saved_preference_write(client, "marks", (char[]){command.marks[0], command.marks[1], '\0'});
    if (command.kind == COMMAND_BELL || command.kind == COMMAND_CHAT_SWITCH)
        saved_preference_write(client, command.kind == COMMAND_BELL ? "bell" : "chat",
                               command.yes ? "on" : "off");
    if (!carry_out(client, &command)) {
        client_continue(client);
        return;
    }
    /* An organiser may be at some other game, where the server knows of no tournament. */
    if (command.request.type == REQUEST_STANDINGS && !request_has(&command.request, FIELD_GAME) &&
        *client_sight(client).tournament == '\0' && client->visit.organised[0] != '\0')
        request_set_code(&command.request, client->visit.organised);
    send_typed(client, &command.request, asked);
}

/* Returns whether the line was an answer to the question. */
static bool answer(struct client *client, enum asking asked, const char *line)
{
    /* Enter alone means no. */
    const enum answer_word word = line[0] == '\0' ? ANSWER_NO : words_answer(line);
    int64_t number = 0;
    if (asked == ASKING_CHOICE) {
        const bool is_answer =
            word == ANSWER_NO || (!words_is_code(line) && number_parse(line, &number));
        if (is_answer)
            answer_choice(client, number);
        return is_answer;
    }
    if (asked == ASKING_NOTHING || asked == ASKING_TAKE_OVER || word == ANSWER_NONE)
        return false;
    if (asked == ASKING_QUIT && word == ANSWER_YES)
        send_typed(client,
                   &(struct request){REQUEST_QUIT, .given = FIELD_BIT(FIELD_KEEP), .keep = true},
                   asked);
    else if (word == ANSWER_YES)
        files_replace(client);
    return true;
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
    if (!answer(client, asked, line))
        obey(client, line, size, asked);
}

bool client_is_ready(const struct client *client)
{
    return !client_awaits_reply(client) &&
           (client->on_terminal ||
            (client->wire.fd >= 0 && !dialog_awaits_computer(&client->dialog)));
}

int client_wait(struct client *client, int input, int timeout_ms)
{
    struct pollfd fds[] = {
        {input, POLLIN, 0}, {client->wire.interrupt, POLLIN, 0}, {client->wire.fd, POLLIN, 0}};
    const bool offline = client->wire.fd < 0;
    int64_t due = offline ? client->retry_at : directions_ask(client);
    if (!offline)
        due = number_min(due, client_frozen_at(client));
    timeout_ms = (int)number_clamp(due - clock_ms(), 0, timeout_ms < 0 ? INT32_MAX : timeout_ms);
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
    const bool connected =
        hosts ? server_choice_for_friends(client)
        : options->names_server
            ? server_choice_by_address(client,
                                       host_port_text(&options->server, (char[ADDRESS_SIZE]){0}))
            : server_choice_default(client);
    if (!connected)
        return false;
    client->next_words = hosts ? options->host_words : NULL;
    choices_offer_own(client, !hosts && !options->names_server);
    return true;
}

bool client_start(struct client *client, int signals)
{
    client->wire = (struct wire){.fd = -1, .interrupt = signals};
    client->output = (struct dialog_output){
        &client->said, client->full_screen ? NULL : &client->said, &client->game, .has_lan = true};
    dialog_init(&client->dialog, saved_lang(client), &client->output);
    saved_preferences_read(client);
    client->failed = !arrive(client);
    if (!client->failed)
        client_go_on(client);
    return !client->failed;
}

void client_stop(struct client *client)
{
    const struct sight sight = client_sight(client);
    const struct visit *visit = &client->visit;
    title_restore(client);
    if (talk_of_seat_left(client, client->server_kind != SERVER_OUTSIDE)) {
        if (client->wire.fd < 0 && client->server_kind == SERVER_OUTSIDE &&
            sight.prospects.if_away.stop_adjourns && sight.prospects.if_away.kind != AWAY_ADJOURNED)
            TALK_SAY(client, P_MAY_HAVE_STOPPED);
        if (!visit->is_key_kept && sight.token != NULL)
            TALK_SAY(client, P_BACK_BY_TOKEN, sight.token);
        else
            TALK_SAY(client, visit->is_key_kept ? P_BACK_BY_CLIENT : P_BACK_BY_KEY);
    }
    if (client_holds_up_tournament(client) && !visit->is_fleeting)
        TALK_SAY(client, P_TOURNAMENT_STOPPED, visit->organised);
    wire_close(&client->wire);
    own_server_stop(&client->own);
    dialog_free(&client->dialog);
    buffer_free(&client->path);
    buffer_free(&client->unsaved);
}
