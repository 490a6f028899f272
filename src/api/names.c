/* The API's words for statuses, actions, marks and first-click policies. */
#include "api/names.h"

#include "minesweeper/game.h"

const char *const ms_status_names[] = {
    [MS_STATUS_READY] = "ready",
    [MS_STATUS_PLAYING] = "playing",
    [MS_STATUS_WON] = "won",
    [MS_STATUS_LOST] = "lost",
    NULL,
};

const char *const ms_action_names[] = {
    [MS_ACTION_REVEAL] = "reveal",
    [MS_ACTION_CHORD] = "chord",
    [MS_ACTION_FLAG] = "flag",
    [MS_ACTION_RESIGN] = "resign",
    NULL,
};

const char *const ms_mark_names[] = {
    [MS_MARK_NONE] = "none",
    [MS_MARK_FLAG] = "flag",
    [MS_MARK_QUESTION] = "question",
    NULL,
};

const char *const ms_first_click_names[] = {
    [MS_FIRST_CLICK_OPENING] = "opening",
    [MS_FIRST_CLICK_SAFE] = "safe",
    [MS_FIRST_CLICK_ANY] = "any",
    NULL,
};

const char *const ms_logic_names[] = {"easy", "medium", "hard", NULL};
