/* Connects to Redis, sends it commands and reads its replies, each within a deadline. */
#include "journal/redis/connection.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "minesweeper/system.h"

enum {
    READ_SIZE = 16384
};

static const char NO_MEMORY[] = "this server is out of memory";

static const char MAY_HAVE_TLS[] = "if that port has TLS, use rediss://";
static const char MAY_LACK_TLS[] = "if that port has no TLS, use redis://";
static const char MAY_WANT_CERTIFICATE[] =
    "it asks for a client certificate, and this server has none; set tls-auth-clients no";

void ms_redis_command_add(ms_redis_command *command, const void *bytes, size_t size) {
    if (command->count == MS_REDIS_MAX_WORDS)
        abort(); /* No input decides the count, so this is a bug. */
    command->words[command->count] = bytes;
    command->sizes[command->count++] = size;
}

void ms_redis_command_add_text(ms_redis_command *command, const char *text) {
    ms_redis_command_add(command, text, strlen(text));
}

int64_t ms_redis_deadline(void) {
    return ms_system_steady_us() + MS_REDIS_TIMEOUT_US;
}

void ms_redis_disconnect(ms_redis_connection *connection) {
    if (!connection->reader)
        return;
    redisReaderFree(connection->reader);
    connection->reader = NULL;
    if (connection->session)
        gnutls_deinit(connection->session);
    connection->session = NULL;
    connection->hint = NULL;
    if (connection->socket >= 0)
        close(connection->socket);
}

void ms_redis_set_cause(ms_redis_connection *connection, const char *cause) {
    if (cause != connection->cause)
        (void)snprintf(connection->cause, sizeof connection->cause, "%s", cause);
}

bool ms_redis_fail(ms_redis_connection *connection, const char *cause) {
    ms_redis_set_cause(connection, cause);
    ms_redis_disconnect(connection);
    return false;
}

static bool fail_with_hint(ms_redis_connection *connection, const char *cause, const char *hint) {
    if (!hint)
        return ms_redis_fail(connection, cause);
    char text[MS_REDIS_CAUSE_SIZE];
    (void)snprintf(text, sizeof text, "%.80s; %.100s", cause, hint);
    return ms_redis_fail(connection, text);
}

static bool fail_with_error(ms_redis_connection *connection, int error) {
    if (error == ETIMEDOUT)
        return ms_redis_fail(connection, "it did not answer within 2 seconds");
    char text[MS_REDIS_CAUSE_SIZE];
    return fail_with_hint(connection, strerror_r(error, text, sizeof text), connection->hint);
}

/* Takes the negative result of a read or a write. Returns true if it only means "not yet". */
static bool survives(ms_redis_connection *connection, ssize_t result) {
    if (!connection->session)
        return errno == EAGAIN || fail_with_error(connection, errno);
    return !gnutls_error_is_fatal((int)result) ||
           fail_with_hint(connection, ms_tls_explain(connection->session, (int)result),
                          connection->hint);
}

const char *ms_redis_explain(ms_redis_connection *connection, const redisReply *reply) {
    if (reply->type != REDIS_REPLY_ERROR)
        return "its answer made no sense";
    if (strncmp(reply->str, "NOAUTH", strlen("NOAUTH")) == 0)
        return "it wants a password; put :PASSWORD@ before the host in the address";
    /* The message is cut at its first quote or brace, since a secret may follow: Redis puts the
     * arguments that it repeats in quotes, and a key has a game's id in braces. */
    const int safe = (int)strcspn(reply->str, "'\"`{");
    (void)snprintf(connection->cause, sizeof connection->cause, "it answered \"%.*s%s\"", safe,
                   reply->str, reply->str[safe] ? "..." : "");
    return connection->cause;
}

static bool await(ms_redis_connection *connection, short events, int64_t deadline) {
    struct pollfd watched = {.fd = connection->socket, .events = events};
    int ready = 0;
    do {
        const int64_t left_us = deadline - ms_system_steady_us();
        ready = poll(&watched, 1, left_us > 0 ? (int)(left_us / 1000 + 1) : 0);
    } while (ready < 0 && errno == EINTR);
    return ready > 0 || fail_with_error(connection, ready == 0 ? ETIMEDOUT : errno);
}

bool ms_redis_is_usable(const ms_redis_connection *connection) {
    /* No reply is due, so if the socket is readable, Redis has closed it. */
    struct pollfd watched = {.fd = connection->socket, .events = POLLIN};
    return connection->reader && poll(&watched, 1, 0) == 0;
}

static bool send_all(ms_redis_connection *connection, const char *bytes, size_t size,
                     int64_t deadline) {
    for (size_t done = 0; done < size;) {
        const ssize_t sent =
            connection->session ? gnutls_record_send(connection->session, bytes + done, size - done)
                                : send(connection->socket, bytes + done, size - done, MSG_NOSIGNAL);
        if (sent >= 0)
            done += (size_t)sent;
        else if (!survives(connection, sent) || !await(connection, POLLOUT, deadline))
            return false;
    }
    return true;
}

bool ms_redis_send(ms_redis_connection *connection, ms_redis_command *command, int64_t deadline) {
    char *bytes = NULL;
    const long long size =
        redisFormatCommandArgv(&bytes, command->count, command->words, command->sizes);
    if (size < 0)
        return ms_redis_fail(connection, NO_MEMORY);
    const bool sent = send_all(connection, bytes, (size_t)size, deadline);
    redisFreeCommand(bytes);
    return sent;
}

bool ms_redis_receive(ms_redis_connection *connection, redisReply **reply) {
    redisReader *reader = connection->reader;
    *reply = NULL;
    while (redisReaderGetReply(reader, (void **)reply) == REDIS_OK) {
        if (*reply) {
            connection->hint = NULL;
            return true;
        }
        char bytes[READ_SIZE];
        const ssize_t size = connection->session
                                 ? gnutls_record_recv(connection->session, bytes, sizeof bytes)
                                 : recv(connection->socket, bytes, sizeof bytes, 0);
        if (size < 0)
            return survives(connection, size);
        if (size == 0)
            return fail_with_hint(connection, "it closed the connection", connection->hint);
        if (redisReaderFeed(reader, bytes, (size_t)size) != REDIS_OK)
            break;
    }
    if (reader->err == REDIS_ERR_OOM)
        return ms_redis_fail(connection, NO_MEMORY);
    return fail_with_hint(connection, "what answers there does not speak Redis's protocol",
                          connection->hint);
}

redisReply *ms_redis_ask(ms_redis_connection *connection, ms_redis_command *command,
                         int64_t deadline) {
    redisReply *reply = NULL;
    bool open = ms_redis_send(connection, command, deadline);
    while (open && !reply)
        open = await(connection, POLLIN, deadline) && ms_redis_receive(connection, &reply);
    return reply;
}

static bool dial(ms_redis_connection *connection, const struct addrinfo *peer, int64_t deadline) {
    connection->reader = redisReaderCreate();
    if (!connection->reader)
        return ms_redis_fail(connection, NO_MEMORY);
    /* This stops hiredis from replacing a large buffer with a small one. Version 0.14 aborts if it
     * has no memory for that. */
    connection->reader->maxbuf = 0;

    connection->socket = socket(peer->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (connection->socket < 0 ||
        (connect(connection->socket, peer->ai_addr, peer->ai_addrlen) != 0 && errno != EINPROGRESS))
        return fail_with_error(connection, errno);
    if (!await(connection, POLLOUT, deadline))
        return false;
    int error = 0;
    socklen_t size = sizeof error;
    if (getsockopt(connection->socket, SOL_SOCKET, SO_ERROR, &error, &size) != 0 || error != 0)
        return fail_with_error(connection, error != 0 ? error : errno);
    const int on = 1;
    return setsockopt(connection->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 ||
           fail_with_error(connection, errno);
}

static bool reach(ms_redis_connection *connection, const ms_redis_address *address,
                  int64_t deadline) {
    const struct addrinfo wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *peers = NULL;
    const int code = getaddrinfo(address->host, address->port, &wanted, &peers);
    if (code != 0)
        return ms_redis_fail(connection, gai_strerror(code));
    bool reached = false;
    for (const struct addrinfo *peer = peers; peer && !reached; peer = peer->ai_next) {
        /* Where more addresses follow, this one gets only half of the time that is left, in case it
         * never answers. */
        const int64_t halfway = (ms_system_steady_us() + deadline) / 2;
        reached = dial(connection, peer, peer->ai_next ? halfway : deadline);
    }
    freeaddrinfo(peers);
    return reached;
}

/* Makes the TLS handshake, if the address asks for TLS. A Redis without TLS answers it with
 * silence. */
static bool secure(ms_redis_connection *connection, const ms_redis_address *address,
                   int64_t deadline) {
    if (!address->tls) {
        connection->hint = MAY_HAVE_TLS;
        return true;
    }
    gnutls_session_t session = connection->session = ms_tls_begin(address->tls, connection->socket);
    if (!session)
        return ms_redis_fail(connection, NO_MEMORY);
    int code = gnutls_handshake(session);
    for (; code != GNUTLS_E_SUCCESS && !gnutls_error_is_fatal(code);
         code = gnutls_handshake(session))
        if (!await(connection, gnutls_record_get_direction(session) ? POLLOUT : POLLIN, deadline))
            return fail_with_hint(connection, connection->cause, MAY_LACK_TLS);

    if (code == GNUTLS_E_CERTIFICATE_VERIFICATION_ERROR)
        return ms_redis_fail(connection, ms_tls_explain(session, code));
    /* In TLS 1.3 a refusal for lack of a certificate comes only after the handshake. */
    if (gnutls_certificate_client_get_request_status(session))
        connection->hint = MAY_WANT_CERTIFICATE;
    else if (code != GNUTLS_E_SUCCESS && code != GNUTLS_E_FATAL_ALERT_RECEIVED)
        connection->hint = MAY_LACK_TLS;
    return code == GNUTLS_E_SUCCESS || survives(connection, code);
}

static bool demand(ms_redis_connection *connection, ms_redis_command *command, int64_t deadline) {
    redisReply *reply = ms_redis_ask(connection, command, deadline);
    if (!reply)
        return false;
    const bool granted = reply->type != REDIS_REPLY_ERROR ||
                         ms_redis_fail(connection, ms_redis_explain(connection, reply));
    freeReplyObject(reply);
    return granted;
}

static bool sign_in(ms_redis_connection *connection, const ms_redis_address *address,
                    int64_t deadline) {
    if (address->user.size == 0 && address->password.size == 0)
        return true;
    ms_redis_command command = {0};
    ms_redis_command_add_text(&command, "AUTH");
    if (address->user.size > 0)
        ms_redis_command_add(&command, address->user.bytes, address->user.size);
    ms_redis_command_add(&command, address->password.bytes, address->password.size);
    return demand(connection, &command, deadline);
}

static bool select_database(ms_redis_connection *connection, const ms_redis_address *address,
                            int64_t deadline) {
    if (strcmp(address->database, "0") == 0)
        return true;
    ms_redis_command command = {0};
    ms_redis_command_add_text(&command, "SELECT");
    ms_redis_command_add_text(&command, address->database);
    return demand(connection, &command, deadline);
}

bool ms_redis_connect(ms_redis_connection *connection, const ms_redis_address *address,
                      int64_t deadline) {
    ms_redis_disconnect(connection);
    return reach(connection, address, deadline) && secure(connection, address, deadline) &&
           sign_in(connection, address, deadline) && select_database(connection, address, deadline);
}
