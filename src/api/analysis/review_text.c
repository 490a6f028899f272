/* Words the coach's verdicts. */
#include "api/analysis/review_text.h"

#include <stdio.h>

#include "api/names.h"
#include "api/reply/prose.h"

#define COLUMNS "%-7s %-7s %-11s %-12s %-15s "

static const char *const verdicts[] = {
    [MS_MOVE_SAFE] = "safe",
    [MS_MOVE_FORCED_GUESS] = "forced guess",
    [MS_MOVE_NEEDLESS_GUESS] = "needless guess",
    [MS_MOVE_KNOWN_MINE] = "known mine",
};

static void put_command(ms_buffer *out, const ms_call *call, const char *route, const char *name,
                        uint32_t version) {
    if (call->tool_arguments) {
        ms_put_format(out, "  Call %s with %s %u.\n", *route ? "review" : "show_board", name,
                      version);
        return;
    }
    char query[32];
    (void)snprintf(query, sizeof query, "&%s=%u", name, version);
    ms_put_game_command(out, call, route, query);
    ms_put(out, "\n");
}

void ms_put_review_head(ms_buffer *out, const ms_call *call, const ms_review_totals *totals) {
    const ms_summary end = totals->end;
    ms_put_format(out, "Review of a game that was %s at move %u.\n",
                  end.resigned ? "resigned" : ms_status_names[end.status], end.version);
    if (totals->mines_moved)
        ms_put(out, "Its mines could move during play, so these odds mean little.\n");
    if (totals->since == end.version) {
        ms_put(out, "No move follows that one.\n");
        return;
    }
    ms_put_format(out, "Reveals and chords in moves %u to %u:\n", totals->since + 1,
                  totals->next_since);
    for (unsigned verdict = 0; verdict < MS_MOVE_VERDICT_COUNT; verdict++)
        ms_put_format(out, "  %-15s %u\n", verdicts[verdict], totals->counts[verdict]);
    ms_put_format(out, "The chance to survive them all was %s.\n",
                  ms_phrase_chance(totals->survival, totals->exact).text);
    if (totals->next_since < end.version) {
        ms_put(out, "The review goes on:\n");
        put_command(out, call, "/review", "since", totals->next_since);
    }
    if (totals->last_unsafe.version == 0)
        return;
    ms_put_format(out, "To see the board before move %u:\n", totals->last_unsafe.version);
    put_command(out, call, "", "version", totals->last_unsafe.seen_version);
    ms_put_format(out, "\n" COLUMNS "%s\n", "move", "action", "(x, y)", "risk", "verdict",
                  "the hint, and its risk");
}

void ms_put_review_row(ms_buffer *out, ms_grid grid, const ms_judgement *move) {
    if (move->verdict == MS_MOVE_SAFE)
        return;
    char version[16];
    (void)snprintf(version, sizeof version, "%u", move->version);
    const bool proven = move->exact || move->verdict == MS_MOVE_KNOWN_MINE;
    const double best_risk = move->best.mine_probability;
    ms_put_format(out, COLUMNS "%s %s\n", version, ms_action_names[move->move.action],
                  ms_phrase_cell(grid, move->move.cell).text,
                  ms_phrase_chance(move->mine_probability, proven).text, verdicts[move->verdict],
                  ms_phrase_cell(grid, move->best.cell).text,
                  ms_phrase_chance(best_risk, move->exact || best_risk == 0).text);
}
