/* A short guide whose commands can be pasted as they are. A test runs each indented line. */
#include "api/site/guide.h"

#include "api/reply/location.h"
#include "api/reply/prose.h"
#include "api/request/format.h"

static const char before_address[] =
    "Minesweeper in a terminal. Paste the indented lines into a shell.\n"
    "\n"
    "Start a game: beginner, intermediate or expert.\n"
    "  server='";

static const char after_address[] =
    "'\n"
    "  id=$(curl -s \"$server/games\" -d difficulty=beginner | cut -d'\"' -f4)\n"
    "  game=\"$server/games/$id\"\n"
    "\n"
    "Reveal a cell. x is the column and y the row, from 0 at the top left.\n"
    "A * is hidden, and a number counts the mines around it. Open every safe cell.\n"
    "  curl \"$game/reveal?format=text\" -d x=4 -d y=4\n"
    "\n"
    "Flag a mine, or take the flag off.\n"
    "  curl \"$game/flag?format=text\" -d x=0 -d y=0\n"
    "  curl \"$game/flag?format=text\" -d x=0 -d y=0 -d mark=none\n"
    "\n"
    "Reveal all around a number that has its flags.\n"
    "  curl \"$game/chord?format=text\" -d x=4 -d y=4\n"
    "\n"
    "Ask what to play, and why.\n"
    "  curl \"$game/hint?format=text\"\n"
    "\n"
    "See the board. compact=true fits expert in 80 columns, on any of these.\n"
    "  curl \"$game?format=text&compact=true\"\n"
    "\n"
    "List the hidden cells around each number, for a reader who cannot count spaces.\n"
    "  curl \"$game?format=text&frontier=true\"\n"
    "\n"
    "Analyse any board, from a pipe or with text@FILE.\n"
    "  curl -s \"$game?format=text\" |\n"
    "    curl -s \"$server/analysis?format=text\" --data-urlencode text@-\n"
    "\n"
    "Try a puzzle.\n"
    "  curl \"$server/puzzles?format=text\"\n"
    "\n"
    "Once the game is won or lost, see which guesses were needless.\n"
    "To give up, POST to $game/resign first.\n"
    "  curl \"$game/review?format=text\"\n"
    "\n"
    "To review a file from Arbiter, Viennasweeper or Metasweeper, send it to\n"
    "$server/replays?format=text with --data-binary @FILE.\n"
    "\n"
    "Without format=text, replies are JSON. $server/docs shows the whole API.\n";

bool ms_guide_answer_if_wanted(ms_call *call) {
    if (!ms_format_prefers_text_to_page(call))
        return false;
    /* It holds the address that this client used, so no cache may keep it, and it has no ETag. */
    ms_response *response = call->response;
    ms_response_start(response, 200, MS_TEXT_TYPE);
    ms_response_add_header(response, "X-Content-Type-Options", "nosniff");
    ms_put(&response->body, before_address);
    ms_location_put_root(&response->body, call);
    ms_put(&response->body, after_address);
    return true;
}
