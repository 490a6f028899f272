/* The tools, as a table. A tool is a description for a model, and the route that it calls. It has
 * no rule of its own: the route checks the arguments, the right of the id and the limits. */
#ifndef API_MCP_TOOLS_H
#define API_MCP_TOOLS_H

#include "api/reply/buffer.h"

enum {
    MS_MAX_ARGUMENTS = 10,
    MS_EXAMPLE_SIZE = 160,
};

/* Who is offered a tool. Each is one bit, so that a set of them is their sum. */
typedef enum {
    MS_FOR_ASSISTANT = 1, /* At /mcp, where the argument game_id names a game. */
    MS_FOR_ENTRY = 2,     /* At an entry's address, where the game is the one in play. */
    MS_FOR_ENTRY_WITH_HINTS = 4,
} ms_audience;

typedef struct {
    const char *name;
    const char *schema; /* NULL for one that is taken, but is not worth a place in every prompt. */
    bool required;
    bool in_query; /* Otherwise it is a member of the route's body. */
} ms_argument;

typedef struct {
    const char *name;
    const char *method; /* With the pattern, this names a row of routes.c. */
    const char *pattern;
    unsigned audiences;
    bool read_only;
    bool shows_game; /* Its route answers through games/game_reply.h. */
    bool gives_link; /* Its text ends with the link at which a person can watch. */
    const char *description;
    const char *example; /* Of its arguments, apart from game_id. May be NULL. */
    ms_argument arguments[MS_MAX_ARGUMENTS + 1]; /* They end with one that has no name. */
} ms_tool;

/* NULL where this audience has no such tool. */
const ms_tool *ms_tools_find(const char *name, ms_audience audience);

/* Whether the {id} of its route is that of a game. */
bool ms_tool_acts_on_game(const ms_tool *tool);

/* Whether this audience names that game, with the argument game_id. */
bool ms_tool_takes_game_id(const ms_tool *tool, ms_audience audience);

/* The sentence that gives an example of its arguments, after a space. It may be empty. */
void ms_tool_example(const ms_tool *tool, ms_audience audience, char text[MS_EXAMPLE_SIZE]);

/* Writes the array for tools/list. It fits in one piece of a reply. */
void ms_put_tools(ms_buffer *out, ms_audience audience);

#endif
