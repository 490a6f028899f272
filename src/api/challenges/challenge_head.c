/* A challenge's ids, settings and status, as JSON and as text. */
#include "api/challenges/challenge_head.h"

#include "api/challenges/label_text.h"
#include "api/names.h"

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void put_game(ms_buffer *out, const ms_challenge_settings *settings) {
    const ms_settings *game = &settings->game;
    const ms_point start = ms_grid_point(game->grid, settings->start);
    ms_put_format(out, "{\"width\":%u,\"height\":%u,\"mines\":%u,", game->grid.width,
                  game->grid.height, game->mines);
    ms_put_format(out, "\"first_click\":\"%s\",\"no_guess\":%s,",
                  ms_first_click_names[game->first_click], truth(game->no_guess));
    if (game->logic != MS_LOGIC_NONE)
        ms_put_format(out, "\"logic\":\"%s\",", ms_logic_names[game->logic - MS_LOGIC_EASY]);
    ms_put_format(out, "\"start\":{\"x\":%u,\"y\":%u}}", start.x, start.y);
}

void ms_put_challenge_members(ms_buffer *out, const ms_held_challenge *held,
                              ms_challenge_summary summary) {
    const ms_challenge_settings *settings = ms_stored_challenge_settings(held->stored);
    char id[MS_ID_TEXT_SIZE];
    ms_id_format(ms_stored_challenge_id(held->stored), id);
    ms_put_format(out, "{\"id\":\"%s\"", id);
    if (held->viewer.owner) {
        ms_held_challenge_id(held, held->viewer, id);
        ms_put_format(out, ",\"owner_id\":\"%s\"", id);
    }
    if (settings->title.length > 0) {
        ms_put(out, ",\"title\":");
        ms_put_label_as_json(out, settings->title.text);
    }
    ms_put(out, ",\"game\":");
    put_game(out, settings);
    ms_put_format(out, ",\"boards\":%u,\"same_boards\":%s,\"hints_allowed\":%s,\"open_entry\":%s",
                  settings->boards, truth(settings->same_boards), truth(settings->hints_allowed),
                  truth(settings->open_entry));
    ms_put_format(out, ",\"status\":\"%s\",\"created_at\":\"", summary.closed ? "closed" : "open");
    ms_put_time(out, summary.created_at);
    ms_put(out, "\",\"closes_at\":\"");
    ms_put_time(out, summary.closes_at);
    ms_put_format(out, "\",\"entry_count\":%u,\"durable\":%s", summary.entry_count,
                  truth(ms_store_has_journal(held->store)));
}

void ms_put_challenge_text(ms_buffer *out, const ms_held_challenge *held,
                           ms_challenge_summary summary) {
    const ms_challenge_settings *settings = ms_stored_challenge_settings(held->stored);
    const ms_settings *game = &settings->game;
    if (settings->title.length > 0) {
        ms_put_label_for_terminal(out, settings->title.text);
        ms_put(out, "\n");
    }
    char id[MS_ID_TEXT_SIZE];
    ms_id_format(ms_stored_challenge_id(held->stored), id);
    ms_put_format(out, "Challenge %s, %s ", id, summary.closed ? "closed at" : "open until");
    ms_put_time(out, summary.closes_at);
    ms_put_format(out, "\n%u board%s of %ux%u with %u mine%s, %s.\n", settings->boards,
                  settings->boards == 1 ? "" : "s", game->grid.width, game->grid.height,
                  game->mines, game->mines == 1 ? "" : "s",
                  settings->same_boards ? "the same for everyone" : "different for each entry");
    if (held->viewer.owner) {
        ms_held_challenge_id(held, held->viewer, id);
        ms_put_format(out, "The owner's id is %s\n", id);
    }
}
