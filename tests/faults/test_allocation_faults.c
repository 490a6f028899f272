/* Each allocation of a request fails in turn: alone, and then with every later one. The request
 * either gets its usual answer, or a clean error that changes nothing, so that a second try gets
 * the usual answer. Either way nothing leaks. */
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>

#include "allocator.h"
#include "places.h"
#include "service.h"

/* JSON is written with ' for ". */
typedef struct {
    const char *name;
    const char *game;
    const char *earlier_moves;
    unsigned status;
    const char *method;
    const char *path;
    const char *body;
} scenario;

#define READY "{'width': 60, 'height': 60, 'mines': 40, 'seed': 1}"
#define NO_GUESS "{'difficulty': 'expert', 'no_guess': true, 'seed': 1}"
#define FIXED "{'layout': ['...X.', '.....', '...X.'], 'start': {'x': 0, 'y': 0}}"
#define FLAG "{'action': 'flag', 'x': 3, 'y': 0}"
#define FLAGS FLAG ", {'action': 'flag', 'x': 3, 'y': 2}"
#define REVEAL "{'action': 'reveal', 'x': 4, 'y': 1}"
#define TOGGLE FLAG ", {'action': 'flag', 'x': 3, 'y': 0, 'mark': 'none'}, "
#define TIMES_8(text) text text text text text text text text
#define TOOL(name, arguments)                                                                      \
    "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': '" name                \
    "', 'arguments': {'game_id': '" GAME_ID "'" arguments "}}}"
#define LATTICE_ROWS "'" TIMES_8("****") "', '" TIMES_8("*2*2") "', "

static const scenario scenarios[] = {
    {"create", FIXED, "", 201, "POST", "/games", READY},
    {"create from a layout", FIXED, "", 201, "POST", "/games", FIXED},
    {"create and start", FIXED, "", 201, "POST", "/games", "{'seed': 2, 'start': {'x':0, 'y':0}}"},
    {"create with no guess", FIXED, "", 201, "POST", "/games",
     "{'width': 16, 'height': 16, 'mines': 80, 'no_guess': true, 'seed': 1,"
     " 'start': {'x': 8, 'y': 8}}"},
    {"create a hard board", FIXED, "", 201, "POST", "/games",
     "{'difficulty': 'beginner', 'logic': 'hard', 'seed': 1, 'start': {'x': 4, 'y': 4}}"},
    {"first reveal with a grade", "{'logic': 'medium', 'seed': 1}", "", 200, "POST",
     "/games/ID/reveal", "{'x': 3, 'y': 3}"},
    {"create from a form", FIXED, "", 201, "POST", "/games",
     "start.x=0&start.y=0&layout=X." TIMES_8(TIMES_8("&layout=.."))},
    {"read", FIXED, FLAGS, 200, "GET", "/games/ID", ""},
    {"read an earlier version", FIXED, FLAGS, 200, "GET", "/games/ID?version=1", ""},
    {"delete", FIXED, "", 204, "DELETE", "/games/ID", ""},
    {"rematch", FIXED, "", 201, "POST", "/games/ID/rematch", ""},
    {"rematch that starts", FIXED, "", 201, "POST", "/games/ID/rematch", FIXED},
    {"read a rematch that is not there", FIXED, "", 404, "GET", "/games/ID/rematch", ""},
    {"first reveal", READY, FLAG, 200, "POST", "/games/ID/reveal", "{'x': 30, 'y': 30}"},
    {"first reveal with no guess", NO_GUESS, "", 200, "POST", "/games/ID/reveal", "{'x':3, 'y':3}"},
    {"first flag", READY, "", 200, "POST", "/games/ID/flag", "{'x': 1, 'y': 1}"},
    {"resignation", FIXED, "", 200, "POST", "/games/ID/resign?board=true", ""},
    {"chord", FIXED, FLAGS, 200, "POST", "/games/ID/chord", "{'x': 2, 'y': 1}"},
    {"move that is made on a copy", "{'width': 300, 'height': 300, 'mines': 30000, 'seed': 1}",
     FLAG, 200, "POST", "/games/ID/reveal", "{'x': 30, 'y': 30}"},
    {"lose", FIXED, "", 200, "POST", "/games/ID/reveal", "{'x': 3, 'y': 0}"},
    {"batch that wins", FIXED, "", 200, "POST", "/games/ID/moves",
     "{'moves': [" FLAGS ", " REVEAL ", {'action': 'chord', 'x': 4, 'y': 1}]}"},
    {"batch that lays the mines", READY, "", 200, "POST", "/games/ID/moves",
     "{'moves': [" TIMES_8(TOGGLE) REVEAL ", " TIMES_8(TIMES_8(TOGGLE)) FLAG "]}"},
    {"batch with repeats", FIXED, FLAG, 200, "POST", "/games/ID/moves",
     "{'since': 1, 'moves': [" FLAGS ", " REVEAL "]}"},
    {"tool that plays", FIXED, "", 200, "POST", "/mcp", TOOL("play", ", 'moves': [" REVEAL "]")},
    {"tool that reads", FIXED, "", 200, "POST", "/mcp", TOOL("hint", ", 'probabilities': true")},
    {"tool that is refused", FIXED, "", 200, "POST", "/mcp", TOOL("review", "")},
    {"message that is not JSON", FIXED, "", 400, "POST", "/mcp", "{'id'"},
    {"history", READY, FLAGS ", " REVEAL, 200, "GET", "/games/ID/moves", ""},
    {"stream", READY, FLAGS ", " REVEAL, 200, "GET", "/games/ID/events", ""},
    {"hint before the first reveal", READY, "", 200, "GET", "/games/ID/hint", ""},
    {"hint", FIXED, FLAG, 200, "GET", "/games/ID/hint", ""},
    {"hint on a large board", "{'width': 200, 'height': 200, 'mines': 10, 'seed': 1}", "", 200,
     "GET", "/games/ID/hint", ""},
    {"explained hint", FIXED, FLAG, 200, "GET", "/games/ID/hint?explain=true", ""},
    {"hint as text", FIXED, FLAG, 200, "GET", "/games/ID/hint?format=text", ""},
    {"analysis of a form, as text", FIXED, "", 200, "POST", "/analysis?format=text",
     "text=3x2x1%0A1HH%0AHHH"},
    {"idle move as text", FIXED, "", 200, "POST", "/games/ID/chord?format=text", "x=2&y=1"},
    {"review as text", FIXED, "{'action': 'reveal', 'x': 3, 'y': 2}", 200, "GET",
     "/games/ID/review?format=text", ""},
    {"explanation by counting", FIXED, "", 200, "POST", "/analysis?explain=true",
     "{'board': ['*12*', '****'], 'mines': 2}"},
    {"explanation of a chosen cell", FIXED, "", 200, "POST", "/analysis?cell=2,0",
     "{'board': ['1**', '***'], 'mines': 1}"},
    {"review", FIXED, REVEAL ", " FLAG ", {'action': 'reveal', 'x': 3, 'y': 2}", 200, "GET",
     "/games/ID/review", ""},
    {"review of a guessed chord", "{'layout': ['.X...', '.....', '..X.X'], 'start': {'x':0,'y':0}}",
     "{'action': 'flag', 'x': 0, 'y': 1}, {'action': 'chord', 'x': 0, 'y': 0}", 200, "GET",
     "/games/ID/review", ""},
    {"analysis of an endgame", FIXED, "", 200, "POST", "/analysis",
     "{'board': ['1****', '**2**', '*****'], 'mines': 4}"},
    {"analysis of separate parts", FIXED, "", 200, "POST", "/analysis",
     "{'board': ['1*******1', '*********', '*********', '***23****', '*********', '*********',"
     " '2*******1'], 'mines': 14}"},
    {"analysis past the work limit", FIXED, "", 200, "POST", "/analysis",
     "{'board': [" TIMES_8(LATTICE_ROWS LATTICE_ROWS) "'" TIMES_8("****") "'], 'mines': 230}"},
    {"puzzle", FIXED, "", 200, "GET", "/puzzles?seed=1", ""},
    {"open a recording", FIXED, "", 201, "POST", "/replays?format=text",
     "Width: 3\nHeight: 1\nBoard:\n0*0\n0 lc (0 0)\n0 lr (0 0)\n0 rc (16 0)"},
    {"open a saved game", FIXED, "", 201, "POST", "/replays",
     "{'layout': ['...X.', '.....', '...X.'], 'moves': [" FLAGS ", " REVEAL "]}"},
    {"save a game", FIXED, "{'action': 'resign'}", 200, "GET", "/games/ID/replay", ""},
    {"preview of names", FIXED, "", 200, "POST", "/names",
     "{'names': '7b\\nName;Born\\nAda;1\\nada;2\\n;3', 'columns': [1]}"},
    {"analysis of text", FIXED, "", 200, "POST", "/analysis", "{'text': '3x2x1\\n1HH\\nHHH'}"},
    {"analysis of text whose numbers disagree", FIXED, "", 422, "POST", "/analysis",
     "{'text': '1*1*1*1\\n*1*1*3*\\n1*1*1*1', 'mines': 3}"},
    {"analysis of an impossible position", FIXED, "", 422, "POST", "/analysis",
     "{'board': ['1*****1', '*******'], 'mines': 1}"},
};

static char *real_json(const char *text) {
    char *json = strdup(text);
    assert_non_null(json);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return json;
}

static void post(service *server, unsigned status, const char *path, const char *text) {
    char *body = real_json(text);
    json_decref(service_expect(server, status, "POST", path, body));
    free(body);
}

/* Takes out the members that differ from run to run. */
static void steady(reply *answer) {
    static const char *const names[] = {
        "\"id\":", "\"watch_id\":", "\"created_at\":", "\"elapsed_ms\":", "\"think_ms\":"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        for (char *member = answer->body; member && (member = strstr(member, names[i]));) {
            const char *end = member + strcspn(member, ",}");
            memmove(member, end, strlen(end) + 1);
        }
    }
}

static reply get(service *server, const char *path) {
    reply answer = service_send(server, (ms_request){.method = "GET", .path = path});
    steady(&answer);
    return answer;
}

/* The last game created, and its history, as text that the caller frees. */
static char *describe(service *server) {
    const reply game = get(server, "/games/ID");
    const reply moves = get(server, "/games/ID/moves");
    char *text;
    assert_true(asprintf(&text, "%s%s", game.body, moves.body) > 0);
    free(game.body);
    free(moves.body);
    return text;
}

static void assert_described(service *server, const char *expected) {
    char *text = describe(server);
    assert_string_equal(text, expected);
    free(text);
}

static void set_up(service *server, const scenario *story, place where) {
    assert_true(service_open(server, journal_of(where)));
    post(server, 201, "/games", story->game);
    char *batch;
    assert_true(asprintf(&batch, "{'moves': [%s]}", story->earlier_moves) > 0);
    post(server, 200, "/games/ID/moves", batch);
    free(batch);
    if (where == IN_SQLITE_ALONE)
        service_restart(server);
}

static void tear_down(service *server) {
    service_close(server);
    remove_journal();
    assert_int_equal(allocator_live_blocks(), 0);
}

static reply send_request(service *server, const scenario *story) {
    char *body = real_json(story->body);
    service_fill_in_id(server, body, strlen(body));
    char target[128];
    (void)snprintf(target, sizeof target, "%s", story->path);
    char *rest = target; /* A path may end in one ?name=value. */
    const char *path = strsep(&rest, "?");
    const char *name = strsep(&rest, "=");
    const ms_pair parameter = {name, rest};
    reply answer =
        service_send(server, (ms_request){story->method, path, .query = {&parameter, name != NULL},
                                          .body = body, .body_size = strlen(body)});
    free(body);
    steady(&answer);
    for (char *id = answer.body; id && (id = strstr(id, server->id));) /* As text has it. */
        memset(id, '-', strlen(server->id));
    return answer;
}

/* What happens when nothing fails. */
typedef struct {
    char *before;
    reply answer;
    char *after;
} usual_course;

static usual_course observe(const scenario *story) {
    service server;
    set_up(&server, story, IN_MEMORY);
    usual_course usual = {.before = describe(&server)};
    usual.answer = send_request(&server, story);
    usual.after = describe(&server);
    assert_int_equal(usual.answer.status, story->status);
    tear_down(&server);
    return usual;
}

/* False once `spared` is all the allocations that the request makes. */
static bool fail_once(const scenario *story, const usual_course *usual, place where, size_t spared,
                      bool lasting) {
    service server;
    set_up(&server, story, where);
    allocator_fail_after(spared, lasting);
    reply answer = send_request(&server, story);
    const bool failed = allocator_recover();

    if (failed && answer.status != story->status) {
        if (spared > 0) { /* The first is the response itself. */
            assert_int_equal(answer.status, 500);
            assert_non_null(strstr(answer.body, "\"code\":\"internal_error\""));
            assert_non_null(
                strstr(answer.body, "\"type\":\"urn:minesweeperd:problem:internal_error\""));
        }
        free(answer.body);
        assert_described(&server, usual->before);
        assert_int_equal(service_count_games(&server), 1);
        answer = send_request(&server, story);
    }
    assert_int_equal(answer.status, story->status);
    assert_string_equal(answer.body, usual->answer.body);
    free(answer.body);
    if (where != IN_MEMORY)
        service_restart(&server);
    assert_described(&server, usual->after);
    tear_down(&server);
    return failed;
}

static void test_scenario(void **state) {
    const scenario *story = *state;
    const usual_course usual = observe(story);
    const bool uses_store = strstr(story->path, "/games") || strstr(story->body, GAME_ID);
    const place last = uses_store ? last_place() : IN_MEMORY;
    for (place where = IN_MEMORY; where <= last; where++) {
        size_t spared = 0;
        while (fail_once(story, &usual, where, spared, false))
            fail_once(story, &usual, where, spared++, true);
        assert_true(spared > 0);
    }
    free(usual.before);
    free(usual.answer.body);
    free(usual.after);
}

static void test_starting_fails_cleanly(void **state) {
    (void)state;
    service server;
    size_t spared = 0;
    for (bool started = false; !started; spared++) {
        allocator_fail_after(spared, false);
        started = service_open(&server, journal_of(WITH_SQLITE ? IN_SQLITE : IN_MEMORY));
        assert_true(allocator_recover() != started);
        assert_true(started || allocator_live_blocks() == 0);
    }
    assert_true(spared > 1);
    tear_down(&server);
}

/* Only one creation in hundreds makes the table of games grow. */
static void test_no_game_is_lost_when_the_table_cannot_grow(void **state) {
    (void)state;
    enum {
        GAMES = 3000
    };
    static char ids[GAMES][MS_ID_LENGTH + 1];
    service server;
    assert_true(service_open(&server, NULL));
    size_t created_despite_failure = 0;
    for (size_t count = 0, spared = 0; count < GAMES;) {
        allocator_fail_after(spared++, true);
        const reply answer = service_send(&server, (ms_request){"POST", "/games", .body = ""});
        const bool failed = allocator_recover();
        free(answer.body);
        if (answer.status == 201) {
            memcpy(ids[count++], server.id, sizeof server.id);
            created_despite_failure += failed;
            spared = 0;
        }
    }
    assert_true(created_despite_failure > 0);
    assert_int_equal(service_count_games(&server), GAMES);
    for (size_t i = 0; i < GAMES; i++) {
        memcpy(server.id, ids[i], sizeof server.id);
        json_decref(service_expect(&server, 200, "GET", "/games/ID", ""));
    }
    tear_down(&server);
}

int main(void) {
    enum {
        SCENARIOS = sizeof scenarios / sizeof *scenarios
    };
    struct CMUnitTest tests[2 + SCENARIOS] = {
        cmocka_unit_test(test_starting_fails_cleanly),
        cmocka_unit_test(test_no_game_is_lost_when_the_table_cannot_grow),
    };
    for (size_t i = 0; i < SCENARIOS; i++)
        tests[2 + i] = (struct CMUnitTest){scenarios[i].name, test_scenario,
                                           .initial_state = (void *)&scenarios[i]};
    return cmocka_run_group_tests(tests, make_journal_folder, remove_journal_folder);
}
