/* Every tool. The descriptions are all that a model reads before it plays, and it pays for them in
 * every prompt. */
#include "api/mcp/tools.h"

#include <stdio.h>

#define JSON(...) #__VA_ARGS__

#define RULES                                                                                      \
    "Reveal every cell that has no mine to win. Revealing a mine loses. A cell is (x,y): x is "    \
    "the column and y the row, from 0 at the top left. The board has x written above it, and "     \
    "y before each row. '*' is a hidden cell, 'F' is your flag, and a digit counts the mines in "  \
    "the up to 8 cells that touch it. mines left is the mines less your flags. After a loss, 'X' " \
    "is a mine and '!' the one that you revealed. "

enum {
    FOR_ENTRIES = MS_FOR_ENTRY | MS_FOR_ENTRY_WITH_HINTS,
    FOR_ALL = MS_FOR_ASSISTANT | FOR_ENTRIES,
};

/* clang-format off */
static const char integer[] = JSON({"type":"integer"});
static const char boolean[] = JSON({"type":"boolean"});
static const char cell_to_explain[] =
    JSON({"type":"string","description":"A cell to explain, written as x,y"});

static const ms_tool tools[] = {
    {"new_game", "POST", "/games", MS_FOR_ASSISTANT, .shows_game = true, .gives_link = true,
     .description = "Starts a game of Minesweeper. " RULES
        "The first reveal is safe, unless you give a layout. Gives the game's id, its board, and a "
        "link for a person to watch. Choose a difficulty, or width, height and mines.",
     .example = JSON({"difficulty":"beginner","no_guess":true,"start":{"x":4,"y":4}}),
     .arguments = {
        {"difficulty",
         .schema = JSON({"type":"string","enum":["beginner","intermediate","expert"]})},
        {"width", .schema = integer},
        {"height", .schema = integer},
        {"mines", .schema = integer},
        {"no_guess", .schema = JSON({"type":"boolean","description":"Logic alone wins the board"})},
        {"logic", .schema = JSON({"type":"string","enum":["easy","medium","hard"],
                                  "description":"How hard that logic is"})},
        {"start", .schema = JSON({"type":"object","description":"The first cell to reveal",
                                  "properties":{"x":{"type":"integer"},"y":{"type":"integer"}}})},
        {"seed", .schema = integer},
        {"layout", .schema = JSON({"type":"array","items":{"type":"string"},
                                   "description":"Rows of X for a mine and . for a safe cell"})},
        {"first_click", .schema = NULL}}},

    {"next_board", "POST", "/challenges/{id}/next", FOR_ENTRIES, .shows_game = true,
     .description = "Deals your next board of Minesweeper, with its first cell revealed, or gives "
        "the one that you are playing. " RULES "You have one try at each board. Call this first, "
        "and again after each board is won or lost, until it says that you have finished."},

    {"show_board", "GET", "/games/{id}", FOR_ALL, .read_only = true, .shows_game = true,
     .description = "Shows the board as it stands, or as it was after move number version.",
     .arguments = {{"version", .schema = integer, .in_query = true}}},

    {"play", "POST", "/games/{id}/moves", FOR_ALL, .shows_game = true,
     .description = "Makes moves in order until the game ends, and shows the board. reveal opens "
        "a hidden cell. flag marks one as a mine, which is optional, and flag with mark none "
        "clears it. chord on a number that has that many flags around it reveals its other "
        "neighbours. Under the board, a line such as (5,8)=2, 1 flagged: (4,7) (4,8) says that "
        "the 2 at (5,8) touches one flag and those two other hidden cells. Send all the moves "
        "that you are sure of in one call.",
     .example = JSON({"moves":[{"action":"flag","x":3,"y":0},{"action":"reveal","x":4,"y":1}]}),
     .arguments = {
        {"moves", .schema = JSON({"type":"array","items":{"type":"object","properties":{
                                      "action":{"type":"string","enum":["reveal","flag","chord"]},
                                      "x":{"type":"integer","description":"Column"},
                                      "y":{"type":"integer","description":"Row"},
                                      "mark":{"type":"string","enum":["flag","none"]}},
                                  "required":["action","x","y"]}}), .required = true},
        {"action", .schema = NULL},
        {"if_version", .schema = NULL}}},

    {"resign", "POST", "/games/{id}/resign", FOR_ALL, .shows_game = true,
     .description = "Gives up the game, which counts as a loss."},

    {"hint", "GET", "/games/{id}/hint", MS_FOR_ASSISTANT | MS_FOR_ENTRY_WITH_HINTS,
     .read_only = true,
     .description = "Marks the cells that are proven safe or mines, and explains the easiest step "
        "or names the best guess. It knows only what the player sees. probabilities adds each "
        "cell's risk.",
     .arguments = {
        {"cell", .schema = cell_to_explain, .in_query = true},
        {"probabilities", .schema = boolean, .in_query = true},
        {"near", .in_query = true}}},

    {"review", "GET", "/games/{id}/review", MS_FOR_ASSISTANT, .read_only = true,
     .description = "Judges each move of a game that has ended: safe, a forced guess, a needless "
        "guess or a known mine. since is the number of moves to skip.",
     .arguments = {{"since", .schema = integer, .in_query = true}, {"limit", .in_query = true}}},

    {"analyse", "POST", "/analysis", MS_FOR_ASSISTANT, .read_only = true,
     .description = "Gives a hint, with each cell's risk, for a position from anywhere. board has "
        "one string a row, of 0 to 8, * and F. mines is the total, with the flagged ones.",
     .example = JSON({"board":["01*","01*","01*"],"mines":1}),
     .arguments = {
        {"board", .schema = JSON({"type":"array","items":{"type":"string"}}), .required = true},
        {"mines", .schema = integer, .required = true},
        {"cell", .schema = cell_to_explain, .in_query = true},
        {"text", .schema = NULL}}},

    {"puzzle", "GET", "/puzzles", MS_FOR_ASSISTANT, .read_only = true,
     .description = "Gives a position for a learner, who is to name a cell that is proven safe. "
        "rule is the reasoning that it takes. The structured result has the answers, and analyse "
        "finds them too.",
     .example = JSON({"pattern":"1-2-1"}),
     .arguments = {
        {"rule", .schema = JSON({"type":"string",
                                 "enum":["one_number","two_numbers","many_numbers","total"]}),
         .in_query = true},
        {"pattern", .schema = JSON({"type":"string","enum":["1-1","1-2","1-2-1","1-2-2-1"]}),
         .in_query = true},
        {"seed", .schema = integer, .in_query = true},
        {"flags", .in_query = true}}},
};
/* clang-format on */

static const ms_tool *const tools_end = tools + sizeof tools / sizeof *tools;

const ms_tool *ms_tools_find(const char *name, ms_audience audience) {
    for (const ms_tool *tool = tools; tool < tools_end; tool++) {
        if ((tool->audiences & audience) && strcmp(tool->name, name) == 0)
            return tool;
    }
    return NULL;
}

bool ms_tool_acts_on_game(const ms_tool *tool) {
    return strstr(tool->pattern, "/games/{id}") != NULL;
}

bool ms_tool_takes_game_id(const ms_tool *tool, ms_audience audience) {
    return audience == MS_FOR_ASSISTANT && ms_tool_acts_on_game(tool);
}

/* A model copies an example, so one that lacked the game's id would be refused. */
void ms_tool_example(const ms_tool *tool, ms_audience audience, char text[MS_EXAMPLE_SIZE]) {
    text[0] = '\0';
    if (tool->example)
        (void)snprintf(text, MS_EXAMPLE_SIZE, " Example: {%s%s",
                       ms_tool_takes_game_id(tool, audience) ? "\"game_id\":\"...\"," : "",
                       &tool->example[strlen("{")]);
}

static void put_schema(ms_buffer *out, const ms_tool *tool, bool takes_game_id) {
    const char *comma = takes_game_id ? "," : "";
    ms_put(out, "{\"type\":\"object\",\"properties\":{");
    ms_put(out, takes_game_id ? "\"game_id\":{\"type\":\"string\"}" : "");
    for (const ms_argument *argument = tool->arguments; argument->name; argument++) {
        if (argument->schema) {
            ms_put_format(out, "%s\"%s\":%s", comma, argument->name, argument->schema);
            comma = ",";
        }
    }
    comma = takes_game_id ? "," : "";
    ms_put(out, takes_game_id ? "},\"required\":[\"game_id\"" : "},\"required\":[");
    for (const ms_argument *argument = tool->arguments; argument->name; argument++) {
        if (argument->required) {
            ms_put_format(out, "%s\"%s\"", comma, argument->name);
            comma = ",";
        }
    }
    ms_put(out, "]}");
}

void ms_put_tools(ms_buffer *out, ms_audience audience) {
    const char *before = "[";
    for (const ms_tool *tool = tools; tool < tools_end; tool++) {
        if (!(tool->audiences & audience))
            continue;
        ms_put_format(out, "%s{\"name\":\"%s\",\"description\":\"", before, tool->name);
        ms_put_escaped(out, tool->description, strlen(tool->description));
        char example[MS_EXAMPLE_SIZE];
        ms_tool_example(tool, audience, example);
        ms_put_escaped(out, example, strlen(example));
        ms_put(out, "\",\"inputSchema\":");
        put_schema(out, tool, ms_tool_takes_game_id(tool, audience));
        ms_put(out, tool->read_only ? ",\"annotations\":{\"readOnlyHint\":true}}" : "}");
        before = ",";
    }
    ms_put(out, "]");
}
