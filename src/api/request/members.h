/* Reads the members of a JSON object. A wrong one answers the call with a problem that names the
 * member, its value and what would be right. A null counts as absent, and an absent member leaves
 * the caller's default as it is. */
#ifndef API_MEMBERS_H
#define API_MEMBERS_H

#include <jansson.h>

#include "api/call.h"

#define MS_MAX_JSON_INTEGER ((INT64_C(1) << 53) - 1)

enum {
    MS_LIST_SIZE = 160,
    MS_PATH_SIZE = 96,
    MS_REQUIRED = -1, /* In place of a default. */
};

/* Whether `object` may have the member `name`, although nothing reads it. */
typedef bool ms_ignores(const json_t *object, const char *name);

typedef struct {
    ms_call *call;
    json_t *object;      /* NULL has no members. */
    const char *parent;  /* The member that holds this object; NULL for the body. */
    long index;          /* Its place in `parent`, or -1. */
    ms_ignores *ignores; /* May be NULL. */
} ms_members;

/* Takes `value` as the object, if it is one with only the members in `names`. */
bool ms_members_open(ms_members *members, json_t *value, const char *const *names);

/* NULL where it is absent. */
json_t *ms_members_get(const ms_members *members, const char *name);

/* The name by which a problem calls a member, such as "moves[3].x". It may be written to `path`. */
const char *ms_members_path(const ms_members *members, const char *name, char path[MS_PATH_SIZE]);

/* Answers that the member "is <its value, or missing>, but must be <expected>". */
bool ms_members_refuse(const ms_members *members, const char *name, const char *expected_format,
                       ...) __attribute__((format(printf, 3, 4)));

/* `min` is not negative. */
bool ms_members_integer(const ms_members *members, const char *name, int64_t min, int64_t max,
                        int64_t *value);
bool ms_members_boolean(const ms_members *members, const char *name, bool *value);

/* The index in `choices` of the member's value. */
bool ms_members_choice(const ms_members *members, const char *name, const char *const *choices,
                       int *index);

/* The required members x and y. */
bool ms_members_cell(const ms_members *members, ms_grid grid, uint32_t *cell);

/* The same, but it refuses nothing, and gives MS_NO_CELL where they name no cell of the grid. */
uint32_t ms_members_cell_or_none(const ms_members *members, ms_grid grid);

/* Whether `text` is `choice`, in any letter case and with any spaces around it. */
bool ms_members_is_spelling_of(const char *text, const char *choice);

bool ms_members_is_listed(const char *name, const char *const *names);

/* Writes "a, b, c" and returns it. */
const char *ms_members_list(const char *const *names, char list[MS_LIST_SIZE]);

#endif
