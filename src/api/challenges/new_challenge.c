/* Reads the settings of a new challenge, and refuses those that would make it unfair. */
#include "api/challenges/new_challenge.h"

#include "api/challenges/labels.h"
#include "api/challenges/layouts.h"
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

static bool refuse_if_given(const ms_members *game, const char *name, const char *reason) {
    return !ms_members_get(game, name) || ms_members_refuse(game, name, "left out, %s", reason);
}

/* Nothing checks that given boards need no guess, so the challenge must not say that they do. */
static bool check_game_beside_layouts(const ms_members *game) {
    bool no_guess = false;
    return refuse_if_given(game, "logic", "since layouts fixes the mines") &&
           ms_members_boolean(game, "no_guess", &no_guess) &&
           (!no_guess ||
            ms_members_refuse(game, "no_guess", "false, since layouts fixes the mines"));
}

static bool read_game(const ms_members *body, const ms_layouts *layouts, ms_new_game *board) {
    static const char *const names[] = {
        "difficulty", "width", "height", "mines", "first_click", "no_guess", "logic", "start", NULL,
    };
    static const char advice[] = "and boards of your own belong in the challenge's layouts";
    json_t *value = ms_members_get(body, "game");
    ms_members game = {
        .call = body->call, .parent = "game", .index = -1, .ignores = is_known_to_games};
    const bool given = layouts->count > 0;
    if ((value && !ms_members_open(&game, value, names)) ||
        !refuse_if_given(&game, "seed", advice) || !refuse_if_given(&game, "layout", advice) ||
        (given && !check_game_beside_layouts(&game)) ||
        !ms_new_game_from(&game, given ? &layouts->game : NULL, board))
        return false;

    const ms_grid grid = board->settings.grid;
    if (board->settings.first_click == MS_FIRST_CLICK_ANY)
        return ms_members_refuse(&game, "first_click",
                                 "opening or safe, since the server makes the first click");
    return ms_grid_cells(grid) <= MS_MAX_CHALLENGE_CELLS ||
           ms_problem(body->call->response, MS_PROBLEM_INVALID_REQUEST,
                      "%s is %u by %u, but a challenge's boards may have %d cells at most.",
                      given ? "layouts[0]" : "game", grid.width, grid.height,
                      MS_MAX_CHALLENGE_CELLS);
}

bool ms_new_challenge_check_drawable(ms_call *call, const ms_challenge_settings *settings) {
    const ms_settings *game = &settings->game;
    return !ms_layout_is_always_won(game, settings->start) ||
           ms_problem(call->response, MS_PROBLEM_INVALID_REQUEST,
                      "game is %u by %u with %u mines, so its start alone would win every board "
                      "that is drawn. Choose another size or number of mines.",
                      game->grid.width, game->grid.height, game->mines);
}

static bool take_layouts(const ms_members *body, ms_layouts *layouts, ms_new_challenge *wanted) {
    ms_challenge_settings *settings = &wanted->settings;
    if (settings->boards != layouts->count)
        return ms_members_refuse(body, "boards", "%u to agree with layouts, or be left out",
                                 layouts->count);
    if (!settings->same_boards)
        return ms_members_refuse(body, "same_boards", "true, since every entry plays layouts");
    if (!ms_layouts_settle_starts(body->call, layouts, settings->start))
        return false;
    if (!ms_layouts_start_with_openings(layouts))
        settings->game.first_click = MS_FIRST_CLICK_SAFE;
    settings->given_boards = true;
    wanted->given = layouts->boards;
    return true;
}

static bool read_boards(const ms_members *body, ms_new_challenge *wanted) {
    ms_challenge_settings *settings = &wanted->settings;
    ms_layouts layouts;
    ms_new_game board;
    if (!ms_layouts_read(body, &layouts) || !read_game(body, &layouts, &board))
        return false;
    const bool given = layouts.count > 0;
    int64_t boards = given ? layouts.count : 1;
    if (!ms_members_integer(body, "boards", 1, MS_MAX_BOARDS, &boards) ||
        !ms_members_boolean(body, "same_boards", &settings->same_boards))
        return false;

    settings->game = board.settings;
    settings->boards = (uint32_t)boards;
    if (board.has_start)
        settings->start = board.start;
    else if (given && layouts.boards[0].start != MS_NO_CELL)
        settings->start = layouts.boards[0].start;
    else if (!ms_play_choose_start(&settings->game, &settings->start))
        return ms_problem_no_memory(body->call->response);
    return given ? take_layouts(body, &layouts, wanted)
                 : ms_new_challenge_check_drawable(body->call, settings);
}

bool ms_new_challenge_read(ms_call *call, ms_new_challenge *wanted, ms_name_list *names) {
    static const char *const members[] = {
        "title", "game",       "boards",           "same_boards", "hints_allowed",
        "names", "open_entry", "duration_seconds", "layouts",     NULL,
    };
    ms_members body;
    if (!ms_body_read(call, members, &body))
        return false;

    *wanted = (ms_new_challenge){
        .settings = {.same_boards = true, .open_entry = !ms_members_get(&body, "names")},
        .names = names->items,
    };
    ms_challenge_settings *settings = &wanted->settings;
    int64_t seconds = DEFAULT_SECONDS;
    if (!ms_title_read(&body, &settings->title) || !read_boards(&body, wanted) ||
        !ms_members_boolean(&body, "hints_allowed", &settings->hints_allowed) ||
        !ms_members_boolean(&body, "open_entry", &settings->open_entry) ||
        !ms_members_integer(&body, "duration_seconds", 1, MS_MAX_CHALLENGE_SECONDS, &seconds) ||
        !ms_names_read(&body, names))
        return false;
    settings->duration_seconds = (uint32_t)seconds;
    wanted->name_count = names->count;
    return true;
}
