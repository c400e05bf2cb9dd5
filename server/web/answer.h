/* HTTP answers, and the headers that every one of them carries. */
#ifndef SERVER_WEB_ANSWER_H
#define SERVER_WEB_ANSWER_H

#include <event2/http.h>

#include "common/lang/problem.h"
#include "server/web/files.h"

/* The statuses that libevent has no name for. */
enum { HTTP_NOT_ADMITTED = 403, HTTP_GONE = 410, HTTP_TOO_MANY = 429 };

void answer_add_header(struct evhttp_request *request, const char *name, const char *value);

/* Each of these four sends the answer, and is the last use of the request. */
/* Sends only "not modified" if the browser has this version already. */
void answer_file(struct evhttp_request *request, const struct web_file *file);
void answer_text(struct evhttp_request *request, int status, const char *type,
                 const struct buffer *text);
void answer_nothing(struct evhttp_request *request);
/* One sentence in each language, because the reader has had no chance to choose. */
void answer_refusal(struct evhttp_request *request, int status, const struct problem *problem);

/* Appends the head of an answer whose body is events, and lasts until the connection closes. */
void answer_stream_head(struct buffer *out);

#endif
