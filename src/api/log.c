/* Words the lines of the log that requests cause. None gives away an id, since that would give its
 * right to a reader of the log. */
#include "api/log.h"

#include <ctype.h>
#include <pthread.h>

#include "api/reply/buffer.h"
#include "minesweeper/system.h"

enum {
    QUIET_US = 10 * 1000 * 1000,
    MAX_SUBJECTS = 32,
    LONGEST_ORIGIN = 100,
};

/* Each line holds a slot for QUIET_US, so the slots bound the rate however many subjects come. */
typedef struct {
    pthread_mutex_t lock;
    struct {
        uint64_t subject;
        int64_t held_until_us;
    } slots[MAX_SUBJECTS];
} throttle;

static bool may_log(throttle *self, uint64_t subject) {
    const int64_t now_us = ms_system_steady_us();
    int free_slot = -1;
    bool logged = false;
    pthread_mutex_lock(&self->lock);
    for (int i = 0; i < MAX_SUBJECTS && !logged; i++) {
        if (self->slots[i].held_until_us <= now_us)
            free_slot = i;
        else
            logged = self->slots[i].subject == subject;
    }
    const bool allowed = !logged && free_slot >= 0;
    if (allowed) {
        self->slots[free_slot].subject = subject;
        self->slots[free_slot].held_until_us = now_us + QUIET_US;
    }
    pthread_mutex_unlock(&self->lock);
    return allowed;
}

void ms_log_rate_limited(const ms_client *client) {
    static throttle clients = {.lock = PTHREAD_MUTEX_INITIALIZER};
    if (!may_log(&clients, client->key))
        return;
    char address[INET6_ADDRSTRLEN];
    ms_address_format(&client->address, address);
    ms_system_log("rate limited: client %s", address);
}

void ms_log_growth_limited(const ms_client *client) {
    static throttle clients = {.lock = PTHREAD_MUTEX_INITIALIZER};
    if (!may_log(&clients, client->key))
        return;
    char address[INET6_ADDRSTRLEN];
    ms_address_format(&client->address, address);
    ms_system_log("%s has added as much to challenges as it may for now", address);
}

void ms_log_challenges_full(void) {
    static throttle store = {.lock = PTHREAD_MUTEX_INITIALIZER};
    if (may_log(&store, 0))
        ms_system_log("refusing to add to challenges, since their part of --max-memory is full");
}

void ms_log_preflight_refused(const char *origin) {
    static throttle origins = {.lock = PTHREAD_MUTEX_INITIALIZER};
    /* With no spaces or quotes in it, a client's text cannot pass for another line's words. */
    char shown[LONGEST_ORIGIN + 1] = "";
    uint64_t hash = 0;
    for (size_t i = 0; i < LONGEST_ORIGIN && origin[i]; i++) {
        const unsigned char c = (unsigned char)origin[i];
        shown[i] = (char)(isgraph(c) && c != '"' ? c : '?');
        hash = hash * 131 + c;
    }
    if (may_log(&origins, hash))
        ms_system_log("preflight refused: --cors-origin does not allow \"%s\"", shown);
}

/* An id may stand anywhere in a mistyped request, so every long run of hex digits is cut short. */
static void mask(const char *text, char *masked, size_t size) {
    ms_buffer out = ms_buffer_over(masked, size - 1);
    for (size_t run = 0; *text && !out.overflowed; text++) {
        run = isxdigit((unsigned char)*text) ? run + 1 : 0;
        if (run == MS_ID_LOGGED + 1)
            ms_put(&out, "...");
        else if (run <= MS_ID_LOGGED)
            ms_put_char(&out, (char)(isgraph((unsigned char)*text) ? *text : '?'));
    }
    *out.next = '\0';
}

void ms_log_request(const ms_request *request, unsigned status, int64_t duration_us) {
    char address[INET6_ADDRSTRLEN];
    char method[24];
    char path[160];
    ms_address_format(&request->client.address, address);
    mask(request->method, method, sizeof method);
    mask(request->path, path, sizeof path);
    ms_system_log("%s %s %s %u %.3fms", address, method, path, status, (double)duration_us / 1000);
}
