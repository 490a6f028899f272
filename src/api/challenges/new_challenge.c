/* Reads the settings of a new challenge, and refuses those that would make it unfair. */
#include "api/challenges/new_challenge.h"

#include "api/challenges/labels.h"
#include "api/games/new_game.h"
#include "api/reply/problem.h"
#include "api/request/body.h"

enum {
    DEFAULT_SECONDS = 7 * 24 * 60 * 60
};

/* These two are members of a game, so they get a reason and are not just unknown. */
static bool is_known_to_games(const json_t *object, const char *name) {
    (void)object;
    return strcmp(name, "seed") == 0 || strcmp(name, "layout") == 0;
}

static bool refuse_if_given(const ms_members *game, const char *name) {
    return !ms_members_get(game, name) ||
           ms_members_refuse(game, name, "left out, since nobody may know a challenge's mines");
}

static bool read_game(const ms_members *body, ms_new_challenge *wanted) {
    static const char *const names[] = {
        "difficulty", "width", "height", "mines", "first_click", "no_guess", "logic", "start", NULL,
    };
    json_t *value = ms_members_get(body, "game");
    ms_members game = {
        .call = body->call, .parent = "game", .index = -1, .ignores = is_known_to_games};
    ms_new_game board;
    if ((value && !ms_members_open(&game, value, names)) || !refuse_if_given(&game, "seed") ||
        !refuse_if_given(&game, "layout") || !ms_new_game_from(&game, &board))
        return false;

    const ms_grid grid = board.settings.grid;
    if (board.settings.first_click == MS_FIRST_CLICK_ANY)
        return ms_members_refuse(&game, "first_click",
                                 "opening or safe, since the server makes the first click");
    if (ms_grid_cells(grid) > MS_MAX_CHALLENGE_CELLS)
        return ms_problem(body->call->response, MS_PROBLEM_INVALID_REQUEST,
                          "game is %u by %u, but a challenge's boards may have %d cells at most.",
                          grid.width, grid.height, MS_MAX_CHALLENGE_CELLS);
    wanted->settings.game = board.settings;
    wanted->settings.start = board.start;
    wanted->has_start = board.has_start;
    return true;
}

bool ms_new_challenge_read(ms_call *call, ms_new_challenge *wanted, ms_name_list *names) {
    static const char *const members[] = {
        "title", "game",       "boards",           "same_boards", "hints_allowed",
        "names", "open_entry", "duration_seconds", NULL,
    };
    ms_members body;
    if (!ms_body_read(call, members, &body))
        return false;

    *wanted = (ms_new_challenge){
        .settings = {.same_boards = true, .open_entry = !ms_members_get(&body, "names")},
        .names = names->items,
    };
    ms_challenge_settings *settings = &wanted->settings;
    int64_t boards = 1;
    int64_t seconds = DEFAULT_SECONDS;
    if (!ms_title_read(&body, &settings->title) || !read_game(&body, wanted) ||
        !ms_members_integer(&body, "boards", 1, MS_MAX_BOARDS, &boards) ||
        !ms_members_boolean(&body, "same_boards", &settings->same_boards) ||
        !ms_members_boolean(&body, "hints_allowed", &settings->hints_allowed) ||
        !ms_members_boolean(&body, "open_entry", &settings->open_entry) ||
        !ms_members_integer(&body, "duration_seconds", 1, MS_MAX_CHALLENGE_SECONDS, &seconds) ||
        !ms_names_read(&body, names))
        return false;
    settings->boards = (uint32_t)boards;
    settings->duration_seconds = (uint32_t)seconds;
    wanted->name_count = names->count;
    return true;
}
