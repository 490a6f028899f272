/* Each allocation of a request for a challenge fails in turn: alone, and then with every later one.
 * The request either gets its usual status, or a clean error that changes nothing that the owner
 * can see. A second try then brings the challenge to where it usually ends. Nothing leaks. */
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>

#include "allocator.h"
#include "places.h"
#include "service.h"

/* What a route begins with. The challenge has two entrants, and the first has a game in play. */
typedef enum {
    ROOT,
    OWNER,
    FIRST,
    SECOND,
    GAME,
    BASE_COUNT,
} base;

typedef struct {
    const char *name;
    unsigned status;
    base from;
    const char *method;
    const char *route;
    const char *body;
    const char *format;
} scenario;

/* Its start has a mine beside it, and so never wins. */
#define CHALLENGE                                                                                  \
    "title=T&boards=2&names=Ada&names=Bob&game.width=6&game.height=1&game.mines=4"                 \
    "&game.first_click=safe&game.start.x=2&game.start.y=0"
#define REVEAL(x) "{\"action\": \"reveal\", \"x\": " #x ", \"y\": 0}"
#define EVERY_CELL REVEAL(0) "," REVEAL(1) "," REVEAL(3) "," REVEAL(4) "," REVEAL(5)

static const scenario scenarios[] = {
    {"create", 201, ROOT, "POST", "/challenges", .body = CHALLENGE},
    {"create with defaults", 201, ROOT, "POST", "/challenges", .body = ""},
    {"create from layouts", 201, ROOT, "POST", "/challenges",
     .body = "layouts.0.layout=...X.&layouts.1.layout=X...."
             "&layouts.1.start.x=1&layouts.1.start.y=0"},
    {"boards", 200, OWNER, "GET", "/boards", .body = ""},
    {"resign", 200, GAME, "POST", "/resign", .body = ""},
    {"standings", 200, FIRST, "GET", "", .body = ""},
    {"standings as text", 200, OWNER, "GET", "", "", "text"},
    {"standings as CSV", 200, OWNER, "GET", "", "", "csv"},
    {"results", 200, OWNER, "GET", "/results", .body = ""},
    {"results as CSV", 200, OWNER, "GET", "/results", "", "csv"},
    {"enter", 201, OWNER, "POST", "/entries", .body = "name=Cy"},
    {"a game in play", 200, FIRST, "POST", "/next", .body = ""},
    {"deal", 201, SECOND, "POST", "/next", .body = ""},
    {"lay and deal", 201, SECOND, "POST", "/next", .body = "board_number=2"},
    {"last move", 200, GAME, "POST", "/moves", .body = "{\"moves\": [" EVERY_CELL "]}"},
    {"rematch", 201, FIRST, "POST", "/rematch", .body = ""},
    {"close", 200, OWNER, "POST", "/close", .body = ""},
    {"remove", 204, OWNER, "DELETE", "/entries/1", .body = ""},
    {"delete", 204, OWNER, "DELETE", "", .body = ""},
};

typedef struct {
    service server;
    char bases[BASE_COUNT][128];
} stage;

static reply send_to(stage *self, const scenario *story) {
    char path[256];
    (void)snprintf(path, sizeof path, "%s%s", self->bases[story->from], story->route);
    const ms_pair format = {"format", story->format};
    return service_send(&self->server,
                        (ms_request){story->method, path, .query = {&format, story->format != NULL},
                                     .body = story->body, .body_size = strlen(story->body)});
}

static void note_base(stage *self, base which, const json_t *object, const char *member) {
    (void)snprintf(self->bases[which], sizeof self->bases[which], "/%s/%s",
                   which == GAME ? "games" : "challenges",
                   json_string_value(json_object_get(object, member)));
}

static void set_up(stage *self, place where) {
    *self = (stage){0};
    assert_true(service_open(&self->server, journal_of(where)));
    json_t *created = service_expect(&self->server, 201, "POST", "/challenges", CHALLENGE);
    note_base(self, OWNER, created, "owner_id");
    note_base(self, FIRST, json_array_get(json_object_get(created, "standings"), 0), "id");
    note_base(self, SECOND, json_array_get(json_object_get(created, "standings"), 1), "id");
    json_decref(created);

    reply dealt = send_to(self, &(scenario){.from = FIRST, "POST", "/next", ""});
    json_t *game = reply_take_json(&dealt);
    assert_true(has_text(game, "status", "playing"));
    note_base(self, GAME, game, "id");
    json_decref(game);
    if (where == IN_SQLITE_ALONE)
        service_restart(&self->server);
}

static void tear_down(stage *self) {
    service_close(&self->server);
    remove_journal();
    assert_int_equal(allocator_live_blocks(), 0);
}

/* What the owner sees that does not depend on chance, as text that the caller frees. */
static char *describe(stage *self) {
    reply answer = send_to(self, &(scenario){.from = OWNER, "GET", "", ""});
    json_t *challenge = reply_take_json(&answer);
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    (void)fprintf(out, "%u, closed %d", answer.status, has_text(challenge, "status", "closed"));
    const json_t *rows = json_object_get(challenge, "standings");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        (void)fprintf(out, "; entry %lld, finished %lld, playing %d",
                      integer_in(row, "entry_number"), integer_in(row, "finished"),
                      integer_in(row, "safe_remaining") > 0);
    }
    (void)fclose(out);
    json_decref(challenge);
    return text;
}

static void assert_described(stage *self, const char *expected) {
    char *text = describe(self);
    assert_string_equal(text, expected);
    free(text);
}

static bool game_has_ended(stage *self) {
    json_t *game = service_expect(&self->server, 200, "GET", self->bases[GAME], "");
    const bool ended = !has_text(game, "status", "playing");
    json_decref(game);
    return ended;
}

typedef struct {
    char *before;
    char *after;
} usual_course;

/* Checks an error, and returns the status that a second try is due. */
static unsigned assert_clean(stage *self, const scenario *story, const usual_course *usual,
                             const reply *answer) {
    /* Only a last move can stand without the rest of its request, and its error may not deny it. */
    if (story->from == GAME && game_has_ended(self)) {
        assert_null(strstr(answer->body, "Nothing was changed"));
        return 409;
    }
    /* With no memory for the response itself, there is no status. */
    assert_true(answer->status == 0 || answer->status == 500);
    assert_described(self, usual->before);
    assert_int_equal(ms_store_read_stats(self->server.store).challenges, 1);
    return story->status;
}

/* False once `spared` is all the allocations that the request makes. */
static bool fail_once(const scenario *story, const usual_course *usual, place where, size_t spared,
                      bool lasting) {
    stage self;
    set_up(&self, where);
    allocator_fail_after(spared, lasting);
    reply answer = send_to(&self, story);
    const bool failed = allocator_recover();

    unsigned status = story->status;
    if (failed && answer.status != status) {
        status = assert_clean(&self, story, usual, &answer);
        free(answer.body);
        answer = send_to(&self, story);
    }
    assert_int_equal(answer.status, status);
    if (strstr(answer.type, "json"))
        json_decref(reply_take_json(&answer));
    free(answer.body);
    if (where != IN_MEMORY)
        service_restart(&self.server);
    assert_described(&self, usual->after);
    tear_down(&self);
    return failed;
}

static void test_scenario(void **state) {
    const scenario *story = *state;
    stage self;
    set_up(&self, IN_MEMORY);
    usual_course usual = {.before = describe(&self)};
    free(send_to(&self, story).body);
    usual.after = describe(&self);
    tear_down(&self);

    for (place where = IN_MEMORY; where <= last_place(); where++) {
        size_t spared = 0;
        while (fail_once(story, &usual, where, spared, false))
            fail_once(story, &usual, where, spared++, true);
        assert_true(spared > 0);
    }
    free(usual.before);
    free(usual.after);
}

int main(void) {
    enum {
        SCENARIOS = sizeof scenarios / sizeof *scenarios
    };
    struct CMUnitTest tests[SCENARIOS];
    for (size_t i = 0; i < SCENARIOS; i++)
        tests[i] = (struct CMUnitTest){scenarios[i].name, test_scenario,
                                       .initial_state = (void *)&scenarios[i]};
    return cmocka_run_group_tests(tests, make_journal_folder, remove_journal_folder);
}
