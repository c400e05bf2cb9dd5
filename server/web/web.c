#include "server/web/web.h"

#include <ctype.h>
#include <event2/buffer.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/clock.h"
#include "common/base/fatal.h"
#include "common/base/memory.h"
#include "common/text/qr.h"
#include "common/text/words.h"
#include "server/web/answer.h"
#include "server/web/origin.h"
#include "server/web/stream.h"

#define STATIC_FOLDER "/static/"

struct web {
    struct evhttp *http;
    struct gate *gate;
    struct web_files *files;
    struct streams streams;
    struct own_names names;
    bool stopping;
};

static const char *header(struct evhttp_request *request, const char *name)
{
    return evhttp_find_header(evhttp_request_get_input_headers(request), name);
}

static void refuse(struct evhttp_request *request, int status, enum phrase phrase)
{
    answer_refusal(request, status, &(struct problem){.phrase = phrase});
}

static void refuse_method(struct evhttp_request *request, const char *allowed)
{
    answer_add_header(request, "Allow", allowed);
    refuse(request, HTTP_BADMETHOD, P_HTTP_WRONG_METHOD);
}

static void get_file(const struct web *web, struct evhttp_request *request, const char *name)
{
    const struct web_file *file = web_files_find(web->files, name);
    if (file != NULL)
        answer_file(request, file);
    else
        refuse(request, HTTP_NOTFOUND, P_HTTP_NOT_FOUND);
}

/* The game is not looked up, so this tells nobody which codes are in use. */
static void get_qr_code(const struct web *web, struct visit *visit, struct evhttp_request *request,
                        const char *code)
{
    struct directions directions;
    invitation_directions(web->streams.sessions->invitation,
                          endpoint_of_socket(visit_socket(visit)), &directions);
    if (directions.web[0] == '\0') {
        refuse(request, HTTP_NOTFOUND, P_HTTP_NO_LINK);
        return;
    }
    if (!visit_allow_costly(visit)) {
        refuse(request, HTTP_TOO_MANY, P_HTTP_TOO_MANY);
        return;
    }
    struct buffer picture = {0};
    char link[LINK_SIZE + CODE_SIZE];
    (void)snprintf(link, sizeof link, "%s%s", directions.web, code);
    if (qr_svg(&picture, link))
        answer_text(request, HTTP_OK, "image/svg+xml", &picture);
    else
        refuse(request, HTTP_NOTFOUND, P_HTTP_NO_LINK);
    buffer_free(&picture);
}

/* Whether the path is a slash, a game's code in any letter case, and the suffix. */
static bool read_code(const char *path, const char *suffix, char code[CODE_SIZE])
{
    if (path[0] != '/' || strlen(path + 1) < CODE_LENGTH ||
        strcmp(path + 1 + CODE_LENGTH, suffix) != 0)
        return false;
    for (int i = 0; i < CODE_LENGTH; i++)
        code[i] = (char)toupper((unsigned char)path[1 + i]);
    code[CODE_LENGTH] = '\0';
    return words_is_code(code);
}

static const char *path_of(struct evhttp_request *request)
{
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    return path != NULL ? path : "";
}

/* False if the address has had its share of this turn, so that the request must wait. */
static bool answer_download(void *context, struct visit *visit, struct evhttp_request *request)
{
    const struct sessions *sessions = ((const struct web *)context)->streams.sessions;
    const struct in6_addr address =
        admission_counted_as(sessions->admission, &visit_peer(visit)->address);
    if (!lobby_may_download(sessions->lobby, address.s6_addr))
        return false;
    char code[CODE_SIZE], download[64];
    const bool is_game = read_code(path_of(request), ".sgf", code);
    if (!is_game)
        read_code(path_of(request), ".csv", code);
    struct problem problem;
    struct buffer file = {0};
    if (!lobby_download(sessions->lobby, address.s6_addr, code,
                        is_game ? DOWNLOAD_GAME : DOWNLOAD_TABLE, clock_ms(), &file, &problem)) {
        answer_refusal(request, problem.code == ERROR_RATE_LIMITED ? HTTP_TOO_MANY : HTTP_NOTFOUND,
                       &problem);
        return true;
    }
    (void)snprintf(download, sizeof download, "attachment; filename=\"%s.%s\"", code,
                   is_game ? "sgf" : "csv");
    answer_add_header(request, "Content-Disposition", download);
    answer_text(request, HTTP_OK,
                is_game ? "application/x-go-sgf; charset=utf-8" : "text/csv; charset=utf-8", &file);
    buffer_free(&file);
    return true;
}

/* Whether a program asks for a file such as /favicon.ico. A person's browser asks for HTML. */
static bool wants_file(struct evhttp_request *request, const char *path)
{
    const char *accepted = header(request, "Accept");
    const char *dot = strrchr(path, '.');
    return dot != NULL && isalpha((unsigned char)dot[1]) &&
           (accepted == NULL || strstr(accepted, "text/html") == NULL);
}

/* Any path that names nothing else gets the page, which finds the code in a mistyped link. */
static void get(const struct web *web, struct visit *visit, struct evhttp_request *request,
                const char *path)
{
    char code[CODE_SIZE];
    if (strncmp(path, STATIC_FOLDER, strlen(STATIC_FOLDER)) == 0)
        get_file(web, request, path + strlen(STATIC_FOLDER));
    else if (read_code(path, ".svg", code))
        get_qr_code(web, visit, request, code);
    else if (read_code(path, ".sgf", code) || read_code(path, ".csv", code))
        visit_put_off(visit, request);
    else if (wants_file(request, path))
        refuse(request, HTTP_NOTFOUND, P_HTTP_NOT_FOUND);
    else
        get_file(web, request, "index.html");
}

/* The lines are only queued here. They are served in the stream's share of a turn. */
static void post_requests(const struct web *web, struct evhttp_request *request)
{
    const char *key = header(request, "X-Inarow-Stream");
    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    const size_t size = evbuffer_get_length(body);
    if (key == NULL || size == 0) {
        refuse(request, HTTP_BADREQUEST, P_HTTP_BAD_POST);
        return;
    }
    struct stream *stream = stream_find(&web->streams, key);
    if (stream == NULL)
        refuse(request, HTTP_GONE, P_HTTP_NO_STREAM);
    else if (!stream_post(stream, (const char *)evbuffer_pullup(body, -1), size))
        refuse(request, HTTP_TOO_MANY, P_HTTP_TOO_MANY);
    else
        answer_nothing(request);
}

static void get_events(struct web *web, struct visit *visit, struct evhttp_request *request)
{
    /* The request is never answered through evhttp, which keeps it as long as the stream lasts. */
    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    evbuffer_drain(body, evbuffer_get_length(body));
    evhttp_clear_headers(evhttp_request_get_input_headers(request));
    if (visit_refusal(visit) != NULL)
        stream_refuse(&web->streams, visit, visit_refusal(visit));
    else
        stream_open(&web->streams, visit);
}

static void turn_away(struct evhttp_request *request, const struct problem *problem)
{
    answer_add_header(request, "Connection", "close");
    answer_refusal(request,
                   problem->code == ERROR_SERVER_FULL ? HTTP_SERVUNAVAIL : HTTP_NOT_ADMITTED,
                   problem);
}

static void route(struct web *web, struct visit *visit, struct evhttp_request *request)
{
    const enum evhttp_cmd_type method = evhttp_request_get_command(request);
    const char *path = path_of(request);
    const bool is_events = strcmp(path, "/events") == 0;
    const bool is_requests = strcmp(path, "/requests") == 0;
    if (is_events && method == EVHTTP_REQ_GET)
        get_events(web, visit, request);
    else if (visit_refusal(visit) != NULL)
        turn_away(request, visit_refusal(visit));
    else if (is_requests && method == EVHTTP_REQ_POST)
        post_requests(web, request);
    else if (is_requests)
        refuse_method(request, "POST");
    else if (is_events || method == EVHTTP_REQ_POST)
        refuse_method(request, "GET");
    else
        get(web, visit, request, path);
}

static void on_request(struct evhttp_request *request, void *context)
{
    struct web *web = context;
    struct visit *visit = gate_take_request(web->gate, request);
    struct problem problem;
    if (web->stopping)
        turn_away(request, &(struct problem){.code = ERROR_SERVER_FULL, .phrase = P_HTTP_STOPPING});
    else if (origin_check(&web->names, header(request, "Host"), header(request, "Origin"),
                          &problem))
        route(web, visit, request);
    else
        turn_away(request, &problem);
    visit_finish_request(visit);
}

struct web *web_open(int fd, const struct config *config, struct net *net,
                     struct sessions *sessions)
{
    struct web *web = memory_zeroed(sizeof *web);
    web->http = evhttp_new(net->base);
    if (web->http == NULL)
        fatal("out of memory");
    web->gate = gate_open(net->base, web->http, fd, config, sessions->admission, sessions->log);
    web->files = web_files_new();
    web->streams = (struct streams){.net = net, .sessions = sessions};
    own_names_read(&web->names, config->advertise);
    evhttp_set_allowed_methods(web->http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD | EVHTTP_REQ_POST);
    evhttp_set_gencb(web->http, on_request, web);
    return web;
}

bool web_take_unread(struct web *web)
{
    return gate_take_unread(web->gate);
}

bool web_answer_downloads(struct web *web)
{
    return gate_offer_put_off(web->gate, answer_download, web);
}

void web_stop(struct web *web)
{
    web->stopping = true;
}

void web_close(struct web *web)
{
    if (web == NULL)
        return;
    gate_close(web->gate);
    evhttp_free(web->http);
    streams_free(&web->streams);
    web_files_free(web->files);
    free(web);
}
