/* Turns a tool's arguments into a request for its route, and the route's replies into a result. */
#include "api/mcp/tool_call.h"

#include "api/games/game_reply.h"
#include "api/mcp/tool_result.h"
#include "api/reply/location.h"
#include "api/reply/problem.h"
#include "api/reply/prose.h"
#include "api/request/members.h"
#include "api/request/parser.h"
#include "api/routes.h"
#include "minesweeper/system.h"

#define NO_BOARD "You have no board in play."

enum {
    FIXED_PARAMETERS = 4,
    NUMBER_SIZE = 32,
};

typedef struct {
    ms_call *outer;
    const ms_tool *tool;
    ms_audience audience;
    ms_span id;   /* For the {id} of the route. */
    json_t *body; /* The arguments that are left once the others have been taken out. */
    ms_request request;
    ms_pair query[FIXED_PARAMETERS + MS_MAX_ARGUMENTS];
    char numbers[FIXED_PARAMETERS + MS_MAX_ARGUMENTS][NUMBER_SIZE]; /* Values in the query. */
    ms_tool_result result;
} tool_run;

static void add_to_query(tool_run *self, const char *name, const char *value) {
    self->query[self->request.query.count++] = (ms_pair){name, value};
}

static void add_number_to_query(tool_run *self, const char *name, double number) {
    char *text = self->numbers[self->request.query.count];
    (void)snprintf(text, NUMBER_SIZE, "%.16g", number);
    add_to_query(self, name, text);
}

static bool move_to_query(tool_run *self, const ms_members *arguments, const char *name) {
    const json_t *value = ms_members_get(arguments, name);
    if (json_is_string(value))
        add_to_query(self, name, json_string_value(value));
    else if (json_is_boolean(value))
        add_to_query(self, name, json_is_true(value) ? "true" : "false");
    else if (json_is_number(value))
        add_number_to_query(self, name, json_number_value(value));
    else if (value)
        return ms_members_refuse(arguments, name, "a string, a number, true or false");
    json_object_del(self->body, name);
    return true;
}

static bool find_id(tool_run *self, const ms_members *arguments, const char *game_in_play) {
    self->id = ms_parameters_get(&self->outer->parameters, "id");
    if (!ms_tool_acts_on_game(self->tool))
        return true;
    const bool named = ms_tool_takes_game_id(self->tool, self->audience);
    const char *id = named ? json_string_value(ms_members_get(arguments, "game_id")) : game_in_play;
    json_object_del(self->body, "game_id");
    if (id)
        self->id = (ms_span){id, strlen(id)};
    else if (!named)
        ms_problem(self->outer->response, MS_PROBLEM_GAME_NOT_FOUND, NO_BOARD);
    else
        ms_members_refuse(arguments, "game_id", "the id that new_game gave, as a string");
    return id != NULL;
}

static bool read_arguments(tool_run *self, json_t *given, const char *game_in_play) {
    const ms_argument *wanted = self->tool->arguments;
    const char *names[1 + MS_MAX_ARGUMENTS + 1] = {0};
    size_t count = 0;
    if (ms_tool_takes_game_id(self->tool, self->audience))
        names[count++] = "game_id";
    for (size_t i = 0; wanted[i].name; i++)
        names[count++] = wanted[i].name;
    ms_members arguments = {.call = self->outer, .parent = "arguments", .index = -1};
    if (given && !json_is_null(given) && !ms_members_open(&arguments, given, names))
        return false;

    /* A parsed object is in scratch memory, so members can be taken only out of a copy. Jansson
     * leaves out of a copy whatever it has no memory for. */
    self->body = arguments.object ? json_copy(arguments.object) : json_object();
    if (!self->body || json_object_size(self->body) != json_object_size(arguments.object))
        return ms_problem_no_memory(self->outer->response);
    for (size_t i = 0; wanted[i].name; i++) {
        if (wanted[i].in_query && !move_to_query(self, &arguments, wanted[i].name))
            return false;
    }
    return find_id(self, &arguments, game_in_play);
}

/* The id is never put into a path, where one such as "ID/hint" could lead to another route. */
static void begin_inner_call(tool_run *self, const char *format, ms_call *inner) {
    ms_call *outer = self->outer;
    self->query[0].value = format;
    ms_response_reset(outer->response);
    ms_call_begin(inner, outer->api, &self->request, outer->response);
    inner->scale = outer->scale;
    inner->body_is_form = outer->body_is_form;
    inner->tool_arguments = self->body;
    inner->parameters = (ms_parameters){1, {{{"id", strlen("id")}, self->id}}};
    ms_routes_run(inner, ms_routes_named(self->tool->method, self->tool->pattern));
}

/* A route that is run twice has its price paid once. */
static void end_inner_call(tool_run *self, ms_call *inner) {
    self->outer->cost = inner->cost;
    self->outer->scale = inner->scale;
    ms_call_end(inner);
}

static bool has_succeeded(const ms_response *response) {
    return response->status >= 200 && response->status < 300;
}

static void add_link(tool_run *self, const ms_id *game) {
    char watch_id[MS_ID_TEXT_SIZE];
    ms_grant_format(self->outer->api->store, &(ms_grant){MS_RIGHT_WATCH, .id = *game}, watch_id);
    char line[MS_LONGEST_COMMAND] = "";
    ms_buffer out = ms_buffer_over(line, sizeof line - 1);
    ms_put(&out, "A person can watch at ");
    ms_location_put_root(&out, self->outer);
    ms_put_format(&out, "/#%s\n", watch_id);
    ms_tool_result_add_text(&self->result, line);
}

/* A move can be made only once, so the one reply about a game is written in both forms. The text is
 * taken even if the JSON was too long, since its first line is then all that is sent. */
static void run_once(tool_run *self) {
    ms_response *response = self->outer->response;
    ms_call inner;
    begin_inner_call(self, "json", &inner);
    if (has_succeeded(response)) {
        (void)ms_tool_result_take_json(&self->result, response);
        const ms_id *game = ms_answer_again_as_text(&inner);
        ms_tool_result_take_text(&self->result, response);
        if (self->tool->gives_link)
            add_link(self, game);
    }
    end_inner_call(self, &inner);
}

/* Any other route changes nothing, and is asked for each form in turn. The seed makes both replies
 * show the same puzzle. A seed among the arguments is earlier in the query, and so overrides it. */
static void run_twice(tool_run *self) {
    ms_response *response = self->outer->response;
    uint32_t seed;
    ms_system_random(&seed, sizeof seed);
    add_number_to_query(self, "seed", seed);
    add_to_query(self, "explain", "true");

    ms_call inner;
    begin_inner_call(self, "json", &inner);
    end_inner_call(self, &inner);
    if (!has_succeeded(response) || !ms_tool_result_take_json(&self->result, response))
        return;
    begin_inner_call(self, "text", &inner);
    end_inner_call(self, &inner);
    if (has_succeeded(response))
        ms_tool_result_take_text(&self->result, response);
}

static const char *text_of(const json_t *problem, const char *member) {
    return json_string_value(json_object_get(problem, member));
}

/* The details of the first two problems name routes, which a model has no way to call. */
static void word_refusal(tool_run *self, const json_t *problem) {
    ms_tool_result *result = &self->result;
    const bool is_entry = self->audience != MS_FOR_ASSISTANT;
    const char *code = text_of(problem, "code");
    if (strcmp(code, "game_over") == 0) {
        ms_tool_result_add_text(result, "The game is already ");
        ms_tool_result_add_text(result, text_of(problem, "game_status"));
        ms_tool_result_add_text(result, is_entry ? ". Call next_board."
                                                 : ". To start another, call new_game.");
    } else if (strcmp(code, "game_not_found") == 0) {
        ms_tool_result_add_text(result, is_entry ? NO_BOARD " Call next_board."
                                                 : "No game has this game_id. Send the id that "
                                                   "follows the word game above its board. If the "
                                                   "game has expired, call new_game.");
    } else {
        char example[MS_EXAMPLE_SIZE] = "";
        if (strcmp(code, "invalid_request") == 0)
            ms_tool_example(self->tool, self->audience, example);
        ms_tool_result_add_text(result, text_of(problem, "detail"));
        ms_tool_result_add_text(result, example);
    }
}

/* Makes the problem in the response the result. */
static void take_refusal(tool_run *self) {
    ms_tool_result *result = &self->result;
    json_t *problem;
    if (!ms_tool_result_take_json(result, self->outer->response))
        return;
    if (!ms_parser_parse(&self->outer->scratch, result->bytes, result->size, &problem, NULL)) {
        ms_problem_no_memory(self->outer->response);
        return;
    }
    word_refusal(self, problem);
}

void ms_tool_call(const ms_message *message, const ms_tool *tool, ms_audience audience,
                  const char *game_in_play) {
    ms_call *call = message->call;
    tool_run self = {call, tool, audience, .request = *call->request};
    if (!ms_tool_result_open(&self.result)) {
        ms_problem_no_memory(call->response);
        return;
    }
    self.request.query = (ms_pairs){self.query, 0};
    add_to_query(&self, "format", "json");
    add_to_query(&self, "frontier", "true");
    if (read_arguments(&self, json_object_get(message->params, "arguments"), game_in_play))
        (tool->shows_game ? run_once : run_twice)(&self);
    json_decref(self.body);

    /* A model can do nothing about an internal error, so that stays an error of HTTP. With no
     * status, the call has been sent to another lane. */
    const ms_response *response = call->response;
    if (response->status >= 400 && response->status != 500)
        take_refusal(&self);
    if (response->status == 0 || response->status == 500)
        ms_tool_result_discard(&self.result);
    else
        ms_tool_result_answer(&self.result, message, tool->read_only);
}
