#include "server/web/answer.h"

#include <event2/buffer.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"

/* The page may load only our own files, and may not turn a text into markup or code. So a name or
 * a line of chat could do no harm even if the page had a fault. */
static const char *const safety_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
     "img-src 'self' data:; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
     "frame-ancestors 'none'; require-trusted-types-for 'script'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
};

void answer_add_header(struct evhttp_request *request, const char *name, const char *value)
{
    evhttp_add_header(evhttp_request_get_output_headers(request), name, value);
}

static void send_answer(struct evhttp_request *request, int status)
{
    for (size_t i = 0; i < COUNT_OF(safety_headers); i++)
        answer_add_header(request, safety_headers[i][0], safety_headers[i][1]);
    /* A browser may keep a copy, but must ask whether it is still good, so an upgrade is seen. */
    answer_add_header(request, "Cache-Control", "no-cache");
    /* libevent would send a body even to one who asked only for the head. */
    struct evbuffer *body = evhttp_request_get_output_buffer(request);
    if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD)
        evbuffer_drain(body, evbuffer_get_length(body));
    evhttp_send_reply(request, status, status == HTTP_TOO_MANY ? "Too Many Requests" : NULL, NULL);
}

static void send_body(struct evhttp_request *request, int status, const char *type)
{
    const size_t size = evbuffer_get_length(evhttp_request_get_output_buffer(request));
    answer_add_header(request, "Content-Type", type);
    answer_add_header(request, "Content-Length", NUM((int64_t)size));
    send_answer(request, status);
}

void answer_file(struct evhttp_request *request, const struct web_file *file)
{
    const char *known =
        evhttp_find_header(evhttp_request_get_input_headers(request), "If-None-Match");
    answer_add_header(request, "ETag", file->etag);
    if (known != NULL && strstr(known, file->etag) != NULL) {
        send_answer(request, HTTP_NOTMODIFIED);
        return;
    }
    /* The bytes are not copied, so a peer that does not read makes us hold almost nothing. */
    evbuffer_add_reference(evhttp_request_get_output_buffer(request), file->bytes, file->size, NULL,
                           NULL);
    send_body(request, HTTP_OK, file->type);
}

void answer_text(struct evhttp_request *request, int status, const char *type,
                 const struct buffer *text)
{
    evbuffer_add(evhttp_request_get_output_buffer(request), text->data, text->size);
    send_body(request, status, type);
}

void answer_nothing(struct evhttp_request *request)
{
    send_answer(request, HTTP_NOCONTENT);
}

void answer_refusal(struct evhttp_request *request, int status, const struct problem *problem)
{
    struct buffer text = {0};
    for (enum lang lang = 0; lang < LANG_COUNT; lang++)
        problem_say_line(&text, lang, problem);
    answer_text(request, status, "text/plain; charset=utf-8", &text);
    buffer_free(&text);
}

void answer_stream_head(struct buffer *out)
{
    buffer_add_text(out, "HTTP/1.1 200 OK\r\n"
                         "Content-Type: text/event-stream\r\n"
                         "Cache-Control: no-store\r\n"
                         "Connection: close\r\n");
    for (size_t i = 0; i < COUNT_OF(safety_headers); i++) {
        const char *const parts[] = {safety_headers[i][0], ": ", safety_headers[i][1], "\r\n"};
        for (size_t part = 0; part < COUNT_OF(parts); part++)
            buffer_add_text(out, parts[part]);
    }
    buffer_add_text(out, "\r\n");
}
