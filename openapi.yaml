# OpenAPI 3.0, with no allOf, oneOf or default, because that is what every generator handles.
# MoveEvent says why it has an anyOf.
# /docs carries ids from one request to the next. A member's x-id-kind says which kind of id it gives,
# and a parameter's x-id-kinds says which kinds it takes, the most useful first.
# In a reply that is text, the member's id follows the words in x-id-after.
# The key "y" is quoted because YAML 1.1 parsers read a bare y as true.
openapi: 3.0.3
info:
  title: minesweeperd
  version: 1.2.0
  description: |
    Minesweeper as an HTTP service: create a game, make moves, watch them live and ask a solver.

    `x` is the column and `y` the row, both counted from 0 at the top left. A grid is an array
    with one string for each row. There are no accounts: an id is a right. Whoever has a game's `id`
    can play it, and whoever has its `watch_id` can read it.

    **Requests.** A body is read as JSON whatever its `Content-Type`, or as a form if it starts with
    `name=`, as `x=3&y=4` does. A form names a nested member after a dot (`start.x=3`, `moves.0.x=3`),
    and repeats the name of a list of texts or gives it one item a line. A byte-order mark, `3.0` for
    3, `"Expert"` for `"expert"`, null for an optional member and a slash at the end of the path
    are all accepted. An unknown or repeated member is refused. Every route answers OPTIONS, and
    HEAD wherever it answers GET.

    **Replies.** Ignore members that you do not know. Until a game ends, no reply tells more about
    its hidden cells than the board implies.

    **Errors** are RFC 9457 problems. Branch on `code`, and expect new codes in later releases;
    each response below has one example for every code that it can carry. A refused request
    changes nothing, except that a move may have been recorded after `store_unavailable`.
servers:
  - url: http://127.0.0.1:8080
    description: A server started with no flags.
  - url: .
    description: The server that serves this document.
security: []
tags:
  - { name: games, description: "Create, read and delete games." }
  - { name: moves, description: "Play, and read what was played." }
  - { name: solver, description: "Proven cells, mine probabilities and the best next cell." }
  - { name: challenges, description: "Races, tournaments and benchmarks." }
  - { name: agents, description: "Tools for language models, over the Model Context Protocol." }
  - { name: service, description: "The page, this document, health and metrics." }

paths:
  /games:
    post:
      operationId: createGame
      tags: [games]
      summary: Create a game
      description: Without a body, the game is 10×10 with 10 mines.
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/Compact" }
        - { $ref: "#/components/parameters/Frontier" }
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewGame" }
            examples:
              difficulty:
                value: { difficulty: beginner }
              custom:
                value: { width: 20, height: 12, mines: 30, no_guess: true }
              graded:
                value: { difficulty: intermediate, logic: hard }
              sharedPosition:
                summary: Everyone who sends this gets the same position
                value: { difficulty: beginner, seed: 42, start: { x: 4, "y": 4 } }
              layout:
                value: { layout: ["...X.", ".....", "...X."] }
      responses:
        "201":
          description: The new game.
          headers:
            Location:
              description: The game's URL, which may be relative.
              required: true
              schema: { type: string }
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Game" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextView" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/OriginNotAllowed" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "422": { $ref: "#/components/responses/NoGuessFailed" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /games/{id}:
    parameters:
      - { $ref: "#/components/parameters/Id" }
    get:
      operationId: getGame
      tags: [games]
      summary: Read a game
      parameters:
        - name: version
          in: query
          description: |
            Gives the game as it was just after this move, its clock included. It has `layout` and
            `stats` only if it had ended by then. The version may not pass the game's.
          schema: { type: integer, minimum: 0 }
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/Compact" }
        - { $ref: "#/components/parameters/Frontier" }
      responses:
        "200":
          description: The game as it stands, or as it stood at `version`.
          headers:
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Game" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextView" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }
    delete:
      operationId: deleteGame
      tags: [games]
      summary: Delete a game
      responses:
        "204":
          description: The game is gone, and its event streams are closed.
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /games/{id}/rematch:
    parameters:
      - { $ref: "#/components/parameters/Id" }
    post:
      operationId: createRematch
      tags: [games]
      summary: Create the game that follows this one
      description: |
        A game has one rematch at a time, so friends who both ask land on one board. The first game
        need not have ended, and is not changed. Once the rematch is gone, this makes another.

        A body is that of `POST /games`. Without one, or with no member in it, the rematch keeps the
        size, the mines, `first_click`, `no_guess` and `logic`, and has a new layout. After a game
        that was made from a `layout`, its `first_click` is `opening`.
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/Compact" }
        - { $ref: "#/components/parameters/Frontier" }
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewGame" }
            examples:
              sameSettings:
                value: {}
              anotherLevel:
                value: { difficulty: intermediate }
      responses:
        "200":
          description: The rematch that someone had already made, with the settings that they chose.
          headers:
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Game" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextView" }
        "201":
          description: The new game.
          headers:
            Location:
              description: The game's URL, which may be relative.
              required: true
              schema: { type: string }
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Game" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextView" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "422": { $ref: "#/components/responses/NoGuessFailed" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }
    get:
      operationId: getRematch
      tags: [games]
      summary: Read the game that follows this one
      description: |
        A watch id gets the rematch by its watch id. The answer is `game_not_found` while there is no
        rematch, and once the first game is gone.
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/Compact" }
        - { $ref: "#/components/parameters/Frontier" }
      responses:
        "200":
          description: The rematch.
          headers:
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Game" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextView" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /games/{id}/reveal:
    parameters:
      - { $ref: "#/components/parameters/Id" }
    post:
      operationId: reveal
      tags: [moves]
      summary: Reveal a cell
      description: |
        A cell with no mine around it reveals its hidden, unmarked neighbours in turn. A mine loses
        the game, and the last safe cell wins it. The first reveal lays the mines and starts the
        clock. Revealing a marked or revealed cell changes nothing.
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/Compact" }
        - { $ref: "#/components/parameters/Frontier" }
        - { $ref: "#/components/parameters/Board" }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/CellRequest" }
      responses:
        "200": { $ref: "#/components/responses/Moved" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "409": { $ref: "#/components/responses/MoveConflict" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "422": { $ref: "#/components/responses/NoGuessFailed" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /games/{id}/chord:
    parameters:
      - { $ref: "#/components/parameters/Id" }
    post:
      operationId: chord
      tags: [moves]
      summary: Reveal around a number
      description: |
        On a revealed cell whose number equals the flags around it, this reveals every hidden,
        unmarked neighbour, and so loses if a flag is wrong. Anywhere else it changes nothing.
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/Compact" }
        - { $ref: "#/components/parameters/Frontier" }
        - { $ref: "#/components/parameters/Board" }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/CellRequest" }
      responses:
        "200": { $ref: "#/components/responses/Moved" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "409": { $ref: "#/components/responses/MoveConflict" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /games/{id}/flag:
    parameters:
      - { $ref: "#/components/parameters/Id" }
    post:
      operationId: flag
      tags: [moves]
      summary: Set or clear a mark
      description: |
        Sets the mark of a hidden cell; it never toggles, so it is safe to repeat. No click, cascade
        or chord opens a marked cell.
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/Compact" }
        - { $ref: "#/components/parameters/Frontier" }
        - { $ref: "#/components/parameters/Board" }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/FlagRequest" }
      responses:
        "200": { $ref: "#/components/responses/Moved" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "409": { $ref: "#/components/responses/MoveConflict" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /games/{id}/resign:
    parameters:
      - { $ref: "#/components/parameters/Id" }
    post:
      operationId: resign
      tags: [moves]
      summary: Give up
      description: Ends a game in play as `lost`, with `resigned`. It is recorded as a move.
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/Compact" }
        - { $ref: "#/components/parameters/Frontier" }
        - { $ref: "#/components/parameters/Board" }
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ResignRequest" }
      responses:
        "200": { $ref: "#/components/responses/Moved" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "409": { $ref: "#/components/responses/MoveConflict" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /games/{id}/moves:
    parameters:
      - { $ref: "#/components/parameters/Id" }
    post:
      operationId: makeMoves
      tags: [moves]
      summary: Make a batch of moves
      description: |
        The whole batch is checked first. Its moves are then made in order, with no other client's
        move between them, until the game ends. The outcome's `applied` says how many were reached.

        With `since`, a client need not wait for one answer before it sends the next move. It sends
        all of its unanswered moves each time, and the server skips those at the front that were
        recorded after `since`, or that would have changed nothing at their turn. Such requests may
        overlap, repeat or arrive in any order. One whose `since` is before the end of the game is
        answered with 200 even after it.
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/Compact" }
        - { $ref: "#/components/parameters/Frontier" }
        - { $ref: "#/components/parameters/Board" }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Batch" }
      responses:
        "200": { $ref: "#/components/responses/Moved" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "409": { $ref: "#/components/responses/MoveConflict" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "422": { $ref: "#/components/responses/NoGuessFailed" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }
    get:
      operationId: listMoves
      tags: [moves]
      summary: Read the recorded moves
      description: |
        A page ends at `limit` moves, or after the move that takes it past 100,000 revealed cells.
        Ask again with `since` set to `next_since` until that equals `version`.
      parameters:
        - { $ref: "#/components/parameters/Since" }
        - name: limit
          in: query
          description: The most moves in the page; 1000 if left out.
          schema: { type: integer, minimum: 1, maximum: 10000 }
      responses:
        "200":
          description: A page of moves, oldest first.
          headers:
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MovePage" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /games/{id}/events:
    parameters:
      - { $ref: "#/components/parameters/Id" }
    get:
      operationId: watchMoves
      tags: [moves]
      summary: Watch the moves live
      description: |
        Server-sent events. Each is named `move`, has the move's version as its `id` and a
        RecordedMove as its data. A comment is sent every 15 seconds. The stream closes when the
        game ends, is deleted or expires, and when the server stops or needs the game's memory.
        While its address is over the rate limit, it sends nothing, and catches up afterwards.
      parameters:
        - { $ref: "#/components/parameters/Since" }
        - name: Last-Event-ID
          in: header
          description: The last version received. It takes the place of `since`.
          schema: { type: integer, minimum: 0 }
      responses:
        "200":
          description: The moves made so far, then each new one.
          headers:
            Cache-Control: { $ref: "#/components/headers/NoStore" }
            X-Accel-Buffering:
              description: Tells nginx to pass each event on at once.
              required: true
              schema: { type: string, enum: ["no"] }
          content:
            text/event-stream:
              schema: { $ref: "#/components/schemas/MoveEvent" }
        "204":
          description: The game has ended and no move is left, so a browser stops reconnecting.
          # It is a stream of no events. Without this, generators type each event as "a move or void".
          content:
            text/event-stream:
              schema: { $ref: "#/components/schemas/MoveEvent" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /games/{id}/hint:
    parameters:
      - { $ref: "#/components/parameters/Id" }
    get:
      operationId: getHint
      tags: [solver]
      summary: Analyse a game's board
      description: The solver sees the board and the number of mines, as the player does.
      parameters:
        - name: probabilities
          in: query
          description: Whether to add `probabilities`; false if left out.
          schema: { type: boolean }
        - { $ref: "#/components/parameters/Explain" }
        - { $ref: "#/components/parameters/ExplainedCell" }
        - { $ref: "#/components/parameters/Near" }
        - { $ref: "#/components/parameters/FormatByQuery" }
        - { $ref: "#/components/parameters/Compact" }
        - { $ref: "#/components/parameters/Frontier" }
      responses:
        "200":
          description: The analysis.
          headers:
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Analysis" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextView" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/HintsDisabled" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "409": { $ref: "#/components/responses/GameOver" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /games/{id}/review:
    parameters:
      - { $ref: "#/components/parameters/Id" }
    get:
      operationId: getReview
      tags: [solver]
      summary: Review a game that has ended
      description: |
        Judges each reveal and chord by what could be seen when it was made. A page ends at `limit`
        verdicts or at the work limit, and a game of a standard level fits one. Ask again with
        `since` set to `next_since` until that equals `version`.
      parameters:
        - { $ref: "#/components/parameters/Since" }
        - name: limit
          in: query
          description: The most moves in the page; 1000 if left out. Marks do not count.
          schema: { type: integer, minimum: 1, maximum: 10000 }
        - { $ref: "#/components/parameters/FormatByQuery" }
      responses:
        "200":
          description: A page of verdicts, oldest first.
          headers:
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Review" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextView" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "409": { $ref: "#/components/responses/GameNotOver" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /games/{id}/replay:
    parameters:
      - { $ref: "#/components/parameters/Id" }
    get:
      operationId: saveReplay
      tags: [games]
      summary: Save a game that has ended
      description: "`POST /replays` makes the same game from the reply, on any server. It holds no id."
      responses:
        "200":
          description: The whole game.
          headers:
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SavedGame" }
        "404": { $ref: "#/components/responses/GameNotFound" }
        "409": { $ref: "#/components/responses/GameNotSaved" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /replays:
    post:
      operationId: openReplay
      tags: [games]
      summary: Open a recorded game
      description: |
        The body is a saved game, or the bytes of an AVF, RMV, EVF or RAWVF file, which is known by
        its content. The new game has the recording's moves and times, and has ended: a recording
        that stops early is resigned there. Players' names and devices' ids are not kept.
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/Compact" }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SavedGame" }
          application/octet-stream:
            schema: { type: string, format: binary }
      responses:
        "201":
          description: The new game. As text, it ends with the command for its review.
          headers:
            Location:
              description: The game's URL, which may be relative.
              required: true
              schema: { type: string }
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Game" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextView" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/OriginNotAllowed" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "422": { $ref: "#/components/responses/InvalidReplay" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /analysis:
    post:
      operationId: analyse
      tags: [solver]
      summary: Analyse any position
      parameters:
        - { $ref: "#/components/parameters/Explain" }
        - { $ref: "#/components/parameters/ExplainedCell" }
        - { $ref: "#/components/parameters/Near" }
        - { $ref: "#/components/parameters/FormatByQuery" }
        - { $ref: "#/components/parameters/Compact" }
        - { $ref: "#/components/parameters/Frontier" }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Position" }
      responses:
        "200":
          description: The analysis, with `probabilities`.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Analysis" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextView" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/OriginNotAllowed" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "422": { $ref: "#/components/responses/ImpossiblePosition" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /puzzles:
    get:
      operationId: getPuzzles
      tags: [solver]
      summary: Make puzzles
      description: |
        A puzzle is a position from a real game, with one task: name a cell that is proven safe.
        Nothing is stored.
      parameters:
        - name: rule
          in: query
          description: |
            `one_number`, `two_numbers`, `many_numbers` or `total`. That rule proves a cell safe, and
            no easier one does. The default is `two_numbers`.
          schema: { type: string }
        - name: pattern
          in: query
          description: |
            `1-1`, `1-2`, `1-2-1` or `1-2-2-1`, which the explanation then uses. The rule must be
            `two_numbers`.
          schema: { type: string }
        - name: seed
          in: query
          description: |
            Puzzle N of the reply is that of `seed` + N, counting from 0, which must be in range too.
            A seed holds only within a release. The default is random.
          schema: { type: integer, format: int64, minimum: 0, maximum: 9007199254740991 }
        - name: count
          in: query
          description: The default is 1.
          schema: { type: integer, minimum: 1, maximum: 1000 }
        - name: flags
          in: query
          description: |
            Whether to flag the mines that one number proves. The default is true, but a
            `one_number` puzzle never has flags.
          schema: { type: boolean }
        - name: format
          in: query
          description: |
            `text` draws the puzzles with no answers, and `jsonl` gives one a line, each with a
            `prompt`. Without this, the Accept header chooses between JSON and text.
          schema: { type: string, enum: [json, text, jsonl] }
        - name: frontier
          in: query
          description: Whether text writes each 0, for a reader who cannot count spaces.
          schema: { type: boolean }
      responses:
        "200":
          description: The puzzles.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PuzzleList" }
            application/jsonl:
              schema: { type: string, description: A Puzzle on each line. }
            text/plain:
              schema: { $ref: "#/components/schemas/TextView" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /challenges:
    post:
      operationId: createChallenge
      tags: [challenges]
      summary: Create a challenge
      description: |
        A challenge is a series of boards that many entrants play once each, with a ranking. Keep
        the reply's `owner_id`, which no other id can bring back.
      parameters:
        - name: format
          in: query
          description: "`text` is for a terminal. CSV is refused, since it would lose `owner_id`."
          schema: { type: string, enum: [json, text] }
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewChallenge" }
            examples:
              race:
                summary: A race that anyone with the id can enter
                value: { game: { difficulty: beginner } }
              tournament:
                summary: A class's tournament
                value: { title: Week 3, game: { difficulty: beginner }, boards: 200, names: [Ada, Grace] }
      responses:
        "201":
          description: The challenge as its owner sees it, with every entry in `standings`.
          headers:
            Location:
              description: The challenge's URL, with the id that anyone may have.
              required: true
              schema: { type: string }
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Challenge" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextTable" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/OriginNotAllowed" }
        "409": { $ref: "#/components/responses/EntryConflict" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /names:
    post:
      operationId: previewNames
      tags: [challenges]
      summary: See how a list of names is read
      description: |
        Reads `names` as a new challenge would, but stores nothing and refuses no row. Pick the
        `columns`, and send the `name` of each row that you want as a new challenge's `names`.
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NameList" }
            examples:
              register:
                summary: Two columns of a class's register
                value: { names: "Last name;First name;Class\nByron;Ada;7b", columns: [2, 1] }
      responses:
        "200":
          description: The rows of the list.
          headers:
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/NamePreview" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/OriginNotAllowed" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /challenges/{id}:
    parameters:
      - { $ref: "#/components/parameters/ChallengeId" }
    get:
      operationId: getChallenge
      tags: [challenges]
      summary: Read a challenge and its standings
      description: A read includes every game whose last move was answered before it began.
      parameters:
        - { $ref: "#/components/parameters/Offset" }
        - name: limit
          in: query
          description: The most rows of standings; 100 if left out.
          schema: { type: integer, minimum: 1, maximum: 1000 }
        - { $ref: "#/components/parameters/TableFormat" }
      responses:
        "200": { $ref: "#/components/responses/Standings" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "404": { $ref: "#/components/responses/ChallengeNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }
    delete:
      operationId: deleteChallenge
      tags: [challenges]
      summary: Delete a challenge
      parameters:
        - { $ref: "#/components/parameters/OwnerId" }
      responses:
        "204":
          description: The challenge, its results and its games are gone.
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/ChallengeNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /challenges/{id}/entries:
    parameters:
      - name: id
        x-id-kinds: [owner, challenge]
        in: path
        required: true
        description: The challenge's `id` or its `owner_id`. An entry's `id` does as the challenge's.
        schema: { type: string }
    post:
      operationId: enterChallenge
      tags: [challenges]
      summary: Enter a challenge
      description: Any id will do while `open_entry` is true, and otherwise only the owner's.
      parameters:
        - name: Idempotency-Key
          in: header
          description: |
            Makes the request safe to repeat: the same name and key get the same entry again. Make
            it random and keep it secret, since whoever knows both can get the entry's `id`.
          schema: { type: string }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewEntry" }
      responses:
        "200":
          description: The entry that this name and `Idempotency-Key` made earlier, as it stands.
          headers:
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Entry" }
        "201":
          description: The new entry. Keep its `id`, which is what plays.
          headers:
            Location:
              description: The challenge's URL, with the entry's id.
              required: true
              schema: { type: string }
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Entry" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/ChallengeNotFound" }
        "409": { $ref: "#/components/responses/EntryConflict" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /challenges/{id}/entries/{entry_number}:
    parameters:
      - { $ref: "#/components/parameters/OwnerId" }
      - name: entry_number
        in: path
        required: true
        description: The entry's `entry_number`.
        schema: { type: integer, minimum: 1, maximum: 10000 }
        example: 1
    delete:
      operationId: removeEntry
      tags: [challenges]
      summary: Remove an entry
      responses:
        "204":
          description: The entry and its results are gone, and its name is free.
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/EntryNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /challenges/{id}/next:
    parameters:
      - { $ref: "#/components/parameters/EntryId" }
    post:
      operationId: nextBoard
      tags: [challenges]
      summary: Be dealt a board
      description: |
        Gives the entry's game on `board_number`, or without it on the first board that is not
        finished. A dealt game is kept for as long as its challenge, and goes with it.
        No board is dealt twice, so this is safe to repeat. The game's `start` is made and
        its clock runs from the dealing. It cannot be deleted, and if it is gone before it has
        ended, it counts as lost.
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/Compact" }
        - { $ref: "#/components/parameters/Frontier" }
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NextBoard" }
      responses:
        "200":
          description: The game that was dealt earlier, as it stands.
          headers:
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Game" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextView" }
        "201":
          description: The new game. If it came from `layouts`, its start alone may have won it.
          headers:
            Location:
              description: The game's URL.
              required: true
              schema: { type: string }
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Game" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextView" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/ChallengeNotFound" }
        "409": { $ref: "#/components/responses/DealConflict" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "422": { $ref: "#/components/responses/NoGuessFailed" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /challenges/{id}/results:
    parameters:
      - { $ref: "#/components/parameters/ChallengeId" }
    get:
      operationId: listResults
      tags: [challenges]
      summary: Read the result of each finished game
      description: |
        They are in the order of entries, and then of boards. While a challenge with `same_boards`
        is open, anyone but its owner gets only those of the boards that they have finished.
      parameters:
        - name: entry_number
          in: query
          description: Keeps this entry's results alone.
          schema: { type: integer, minimum: 1, maximum: 10000 }
        - { $ref: "#/components/parameters/Offset" }
        - name: limit
          in: query
          description: The most results in the page; 1000 if left out.
          schema: { type: integer, minimum: 1, maximum: 10000 }
        - { $ref: "#/components/parameters/TableFormat" }
      responses:
        "200":
          description: A page of results.
          headers:
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ResultPage" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextTable" }
            text/csv:
              schema: { $ref: "#/components/schemas/CsvTable" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "404": { $ref: "#/components/responses/EntryNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /challenges/{id}/boards:
    parameters:
      - { $ref: "#/components/parameters/OwnerId" }
    get:
      operationId: listBoards
      tags: [challenges]
      summary: Export the boards
      description: |
        The reply is a body for `POST /challenges`, on any server. It has the boards that were given
        as `layouts`, or else those that have been dealt, in order. It needs `same_boards`.
      parameters:
        - name: offset
          in: query
          description: Leaves out the boards up to this `board_number`.
          schema: { type: integer, minimum: 0, maximum: 10000 }
        - name: limit
          in: query
          description: Leaves out the boards after `offset` plus this number.
          schema: { type: integer, minimum: 1, maximum: 10000 }
      responses:
        "200":
          description: The boards.
          headers:
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ChallengeBoards" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/ChallengeNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /challenges/{id}/rematch:
    parameters:
      - { $ref: "#/components/parameters/ChallengeId" }
    post:
      operationId: rematchChallenge
      tags: [challenges]
      summary: Create the challenge that follows this one
      description: |
        There is only one, so friends who all ask land in the same. It has the same settings, new
        boards, open entry, no entries yet and no owner.
      parameters:
        - { $ref: "#/components/parameters/EntryOrOwnerId" }
        - { $ref: "#/components/parameters/TableFormat" }
      responses:
        "200": { $ref: "#/components/responses/Standings" }
        "201":
          description: The new challenge.
          headers:
            Location:
              description: Its URL.
              required: true
              schema: { type: string }
            Cache-Control: { $ref: "#/components/headers/NoStore" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Challenge" }
            text/plain:
              schema: { $ref: "#/components/schemas/TextTable" }
            text/csv:
              schema: { $ref: "#/components/schemas/CsvTable" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/ChallengeNotFound" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }
    get:
      operationId: getChallengeRematch
      tags: [challenges]
      summary: Read the challenge that follows this one
      description: Until someone has created it, the answer is `challenge_not_found`.
      parameters:
        - { $ref: "#/components/parameters/TableFormat" }
      responses:
        "200": { $ref: "#/components/responses/Standings" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "404": { $ref: "#/components/responses/ChallengeNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /challenges/{id}/close:
    parameters:
      - { $ref: "#/components/parameters/OwnerId" }
    post:
      operationId: closeChallenge
      tags: [challenges]
      summary: Close a challenge
      description: |
        Nobody can enter or be dealt a board afterwards, games that end later do not count, and
        everyone sees every result. Closing it again changes nothing.
      parameters:
        - { $ref: "#/components/parameters/TableFormat" }
      responses:
        "200": { $ref: "#/components/responses/Standings" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404": { $ref: "#/components/responses/ChallengeNotFound" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /mcp:
    post:
      operationId: mcp
      tags: [agents]
      summary: Give an assistant the tools to play and coach
      description: |
        An endpoint of the Model Context Protocol, on Streamable HTTP with plain JSON replies and no
        sessions. It serves the versions 2026-07-28, 2025-11-25 and 2025-06-18. Its tools are
        `new_game`, `show_board`, `play`, `resign`, `hint`, `review`, `analyse` and `puzzle`, and
        `tools/list` describes them. Each calls a route, with that route's rights, limits and price.

        A tool's result has the route's text view as its `content`, and the route's JSON as its
        `structuredContent`. That also has the text as `text`, since some clients show a model
        nothing else. A refusal is a result with `isError`, whose `structuredContent` is the Problem.

        Against DNS rebinding, a page on plain HTTP may call this only from a loopback address or
        from an origin that `--cors-origin` names, even if it is the server's own page.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/McpRequest" }
      responses:
        "200": { $ref: "#/components/responses/McpReply" }
        "202": { description: The message was a notification. }
        "400": { $ref: "#/components/responses/McpError" }
        "403": { $ref: "#/components/responses/OriginNotAllowed" }
        "404": { $ref: "#/components/responses/McpError" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /challenges/{id}/mcp:
    parameters:
      - { $ref: "#/components/parameters/EntryId" }
    post:
      operationId: entryMcp
      tags: [agents]
      summary: Give an agent under test the tools to play its boards
      description: |
        As `/mcp`, with the tools `next_board`, `show_board`, `play` and `resign`, and `hint` where
        the challenge allows it. They take no id, and act on the entry's first unfinished board.
        Only `next_board` deals one.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/McpRequest" }
      responses:
        "200": { $ref: "#/components/responses/McpReply" }
        "202": { description: The message was a notification. }
        "400": { $ref: "#/components/responses/McpError" }
        "403": { $ref: "#/components/responses/NotAllowed" }
        "404":
          description: No such entry, or under 2026-07-28 no such method.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/McpReply" }
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
              examples:
                challenge_not_found: { $ref: "#/components/examples/ChallengeNotFound" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /:
    get:
      operationId: getPage
      tags: [service]
      summary: Get the page to play on, or a guide for a terminal
      parameters:
        - name: format
          in: query
          description: "`text` gives the guide, as `Accept: text/plain` does."
          schema: { type: string, enum: [html, text] }
      responses:
        "200":
          description: The page, or the guide.
          content:
            text/html:
              schema: { type: string }
            text/plain:
              schema: { type: string }
        "304": { $ref: "#/components/responses/NotModified" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /static/{file}:
    get:
      operationId: getPageFile
      tags: [service]
      summary: Get a script, style sheet or image of the page
      parameters:
        - name: file
          in: path
          required: true
          description: The file's path, such as `client/api.js`. Its slashes are sent unescaped.
          schema: { type: string }
          example: client/api.js
      responses:
        "200":
          description: The file.
          content:
            "*/*":
              schema: { type: string, format: binary }
        "304": { $ref: "#/components/responses/NotModified" }
        "404": { $ref: "#/components/responses/NotFound" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /docs:
    get:
      operationId: getDocs
      tags: [service]
      summary: Get the page that shows this API and tries it
      responses:
        "200":
          description: The page.
          content:
            text/html:
              schema: { type: string }
        "304": { $ref: "#/components/responses/NotModified" }
        "308":
          description: The path ended in a slash, where the page's relative links would not hold.
          headers:
            Location:
              required: true
              schema: { type: string }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /openapi.yaml:
    get:
      operationId: getSpec
      tags: [service]
      summary: Get this document
      description: A browser that follows a link here gets it as `text/plain`, and so shows it.
      responses:
        "200":
          description: This document.
          content:
            application/yaml:
              schema: { type: string }
        "304": { $ref: "#/components/responses/NotModified" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /openapi.json:
    get:
      operationId: getSpecAsJson
      tags: [service]
      summary: Get this document as JSON
      responses:
        "200":
          description: This document.
          content:
            application/json:
              schema: { type: object, additionalProperties: true }
        "304": { $ref: "#/components/responses/NotModified" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /healthz:
    get:
      operationId: getHealth
      tags: [service]
      summary: Check the server and its store
      responses:
        "200":
          description: Games can be played.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Health" }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        "503": { $ref: "#/components/responses/Unavailable" }
        default: { $ref: "#/components/responses/OtherProblem" }

  /metrics:
    get:
      operationId: getMetrics
      tags: [service]
      summary: Get metrics for Prometheus
      responses:
        "200":
          description: The metrics, in the Prometheus text format.
          content:
            text/plain:
              schema: { type: string }
        "308":
          description: |
            The path was spelt another way, such as `/metrics/`. Only the exact path is served, so
            that one rule in a proxy keeps the metrics private.
          headers:
            Location:
              required: true
              schema: { type: string }
        "413": { $ref: "#/components/responses/BodyTooLarge" }
        default: { $ref: "#/components/responses/OtherProblem" }

components:
  parameters:
    Id:
      name: id
      x-id-kinds: [game, watch]
      in: path
      required: true
      description: The game's `id`. Every GET also takes its `watch_id`.
      schema: { type: string }
    Format:
      name: format
      in: query
      description: "`text` draws the board for a terminal, as `Accept: text/plain` does."
      schema: { type: string, enum: [json, text] }
    FormatByQuery:
      name: format
      in: query
      description: "`text` answers for a terminal. On this route nothing else does, not even `Accept`."
      schema: { type: string, enum: [json, text] }
    Compact:
      name: compact
      in: query
      description: With text, draws a cell in two characters, so that expert fits 80 columns.
      schema: { type: boolean }
    Frontier:
      name: frontier
      in: query
      description: |
        With text, writes each 0. Under a game in play, but not in a hint, it also lists each number
        that has hidden neighbours with no flag, as in `(5,8)=2, 1 flagged: (4,7) (4,8) (4,9)`.
      schema: { type: boolean }
    Board:
      name: board
      in: query
      description: Whether to add the `board` after the moves; false if left out.
      schema: { type: boolean }
    Explain:
      name: explain
      in: query
      description: |
        Whether to add `wrong_flags` and `explanation`. If left out, it is true for text, and
        with `cell` or `near`.
      schema: { type: boolean }
    ExplainedCell:
      name: cell
      in: query
      description: The cell to explain, as `X,Y`, whether it is proven safe or a mine.
      schema: { type: string }
    Near:
      name: near
      in: query
      description: A cell, as `X,Y`, that stands in for the last move in choosing what to explain.
      schema: { type: string }
    Since:
      name: since
      in: query
      description: Start after this version, which may not pass the game's; 0 if left out.
      schema: { type: integer, minimum: 0 }
    ChallengeId:
      name: id
      x-id-kinds: [owner, entry, challenge]
      in: path
      required: true
      description: The challenge's `id`, an entry's `id` or the `owner_id`. Each sees what it may.
      schema: { type: string }
    EntryId:
      name: id
      x-id-kinds: [entry]
      in: path
      required: true
      description: An entry's `id`.
      schema: { type: string }
    EntryOrOwnerId:
      name: id
      x-id-kinds: [entry, owner]
      in: path
      required: true
      description: An entry's `id`, or the challenge's `owner_id`.
      schema: { type: string }
    OwnerId:
      name: id
      x-id-kinds: [owner]
      in: path
      required: true
      description: The challenge's `owner_id`.
      schema: { type: string }
    TableFormat:
      name: format
      in: query
      description: |
        `text` is a table for a terminal, and `csv` one for a spreadsheet. `Accept` can choose them
        too. CSV holds every row, whatever `offset` and `limit` say.
      schema: { type: string, enum: [json, text, csv] }
    Offset:
      name: offset
      in: query
      description: How many rows to pass over; 0 if left out.
      schema: { type: integer, minimum: 0 }

  headers:
    NoStore:
      description: A game changes, and its id is a secret.
      required: true
      schema: { type: string, enum: [no-store] }
    RetryAfter:
      description: Seconds to wait before trying again.
      required: true
      schema: { type: integer, minimum: 1 }

  schemas:
    NewGame:
      type: object
      description: |
        The size comes from `difficulty`, from `width`, `height` and `mines`, or from `layout`.
        Members may be mixed where they agree; a contradiction is refused.
      additionalProperties: false
      properties:
        difficulty: { $ref: "#/components/schemas/Difficulty" }
        width: { type: integer, minimum: 1, maximum: 1000, description: 10 if left out. }
        height: { type: integer, minimum: 1, maximum: 1000, description: 10 if left out. }
        mines:
          type: integer
          minimum: 0
          maximum: 999999
          description: Fewer than the cells. If left out, a tenth of them, rounded up.
        layout:
          type: array
          description: |
            Exactly these mines: `X`, `x` or `*` is a mine, and `.` or a space is safe. The rows are
            equally long, and one cell at least is safe. It cannot go with `seed`, `logic`,
            `no_guess: true` or a `first_click` other than `any`.
          minItems: 1
          maxItems: 1000
          items: { type: string, minLength: 1, maxLength: 1000 }
        first_click: { $ref: "#/components/schemas/FirstClick" }
        seed:
          type: integer
          format: int64
          minimum: 0
          maximum: 9007199254740991
          description: |
            The same seed, settings and first cell give the same mines, on any platform and in any
            release (with `no_guess`, within one release). No reply ever holds the seed.
        no_guess:
          type: boolean
          description: |
            If true, logic alone clears the board from the first click; false if left out. It needs
            the `opening` policy. A board too large or too dense for it is refused at creation.
        logic: { $ref: "#/components/schemas/Logic" }
        start: { $ref: "#/components/schemas/Cell" }

    Logic:
      type: string
      description: |
        The grade of a no-guess board, which the first click never wins. It implies `no_guess`, and
        a game has it only if it was asked for. `easy` is cleared by one number at a time. `medium`
        is cleared by one or two at a time, and not by one. `hard` is cleared by all the numbers and
        the total of mines, and not by one or two. Each grade takes the three difficulties. Other
        sizes and densities have a range, which a refusal names.
      enum: [easy, medium, hard]

    Difficulty:
      type: string
      description: 9×9 with 10 mines, 16×16 with 40, or 30 wide and 16 high with 99.
      enum: [beginner, intermediate, expert]

    FirstClick:
      type: string
      description: |
        What the first reveal finds. `opening`, the default: a 0, or just a safe cell where the
        mines leave no room for a 0. `safe`: a safe cell. `any`: possibly a mine; the mines do not
        depend on the cell. A game made from a layout reports `any`.
      enum: [opening, safe, any]

    Status:
      type: string
      description: A game is `ready` until its first reveal.
      enum: [ready, playing, won, lost]

    Action:
      type: string
      description: A move has `x` and `y` unless its action is `resign`.
      enum: [reveal, chord, flag, resign]

    Mark:
      type: string
      description: For the action `flag` only. A request that leaves it out sets `flag`.
      enum: [flag, question, none]

    Cell:
      type: object
      description: A cell. As a new game's `start`, it is revealed at creation.
      required: [x, "y"]
      properties:
        x: { $ref: "#/components/schemas/Coordinate" }
        "y": { $ref: "#/components/schemas/Coordinate" }

    Coordinate: { type: integer, minimum: 0, maximum: 999 }

    Version:
      type: integer
      minimum: 0
      description: The number of recorded moves. A move that changes nothing is not recorded.

    IfVersion:
      type: integer
      minimum: 0
      description: Refuse the request unless the game is at this version. It makes a retry safe.

    Flags:
      type: integer
      minimum: 0
      description: The flags on the board. A won game has one on every mine.

    SafeRemaining:
      type: integer
      minimum: 0
      description: The safe cells that are still hidden.

    ElapsedMs:
      type: integer
      format: int64
      minimum: 0
      description: Milliseconds since the first reveal. The clock stops when the game ends.

    Layout:
      type: array
      description: Where the mines were, once the game has ended. `X` is a mine and `.` is safe.
      items: { type: string, pattern: "^[X.]+$" }

    Resigned:
      type: boolean
      description: Present, and true, where the game was lost by giving up.

    Board:
      type: array
      description: |
        What the player sees: `*` hidden, `0` to `8` revealed, `F` a flag, `?` a question mark.
        After a loss, `!` is a mine that went off and `X` any other mine without a flag.
      items: { type: string, pattern: "^[*0-8F?!X]+$" }

    Stats:
      type: object
      description: Present once the game has ended.
      required: [bbbv, bbbv_solved, openings]
      properties:
        bbbv:
          type: integer
          minimum: 1
          description: 3BV, the fewest clicks that clear the board without chords.
        bbbv_solved:
          type: integer
          minimum: 0
          description: The part of the 3BV that was cleared, which after a win is all of it.
        openings: { type: integer, minimum: 0, description: The connected areas of zeros. }

    Game:
      type: object
      required: [id, width, height, mines, first_click, no_guess, status, version, flags,
                 safe_remaining, elapsed_ms, created_at, watch_id, read_only, hints_allowed, board]
      properties:
        id:
          type: string
          x-id-kind: game
          x-id-after: "game "
          pattern: "^[A-Za-z0-9_-]+$"
          description: |
            Opaque and unguessable. Whoever has it can play, unless `read_only` is true: it is then
            the watch id.
        width: { type: integer, minimum: 1, maximum: 1000 }
        height: { type: integer, minimum: 1, maximum: 1000 }
        mines: { type: integer, minimum: 0 }
        first_click: { $ref: "#/components/schemas/FirstClick" }
        no_guess: { type: boolean }
        logic: { $ref: "#/components/schemas/Logic" }
        status: { $ref: "#/components/schemas/Status" }
        version: { $ref: "#/components/schemas/Version" }
        flags: { $ref: "#/components/schemas/Flags" }
        safe_remaining: { $ref: "#/components/schemas/SafeRemaining" }
        elapsed_ms: { $ref: "#/components/schemas/ElapsedMs" }
        created_at: { type: string, format: date-time }
        watch_id:
          type: string
          x-id-kind: watch
          pattern: "^[A-Za-z0-9_-]+$"
          description: An id that can read the game and nothing else.
        read_only:
          type: boolean
          description: True where the game was read by its watch id.
        hints_allowed:
          type: boolean
          description: False where the game was dealt by a challenge that allows no hints.
        board_number:
          type: integer
          minimum: 1
          description: Only in a game that a challenge has dealt. It says which of its boards this is.
        board: { $ref: "#/components/schemas/Board" }
        layout: { $ref: "#/components/schemas/Layout" }
        stats: { $ref: "#/components/schemas/Stats" }
        resigned: { $ref: "#/components/schemas/Resigned" }
        replay: { $ref: "#/components/schemas/Recording" }
      example:
        id: 5f1c0e7a9b3d4c62a8e07d1b6f93c254
        width: 5
        height: 3
        mines: 2
        first_click: any
        no_guess: false
        status: playing
        version: 2
        flags: 1
        safe_remaining: 4
        elapsed_ms: 5120
        created_at: "2026-01-31T09:30:00.000Z"
        watch_id: 9d27b6e04c8a13f5e2706b9c41d8a35f7c02e91b5a6d48f3c07e2b19a4d6508e3b
        read_only: false
        hints_allowed: true
        board: ["001F*", "002**", "001**"]

    Recording:
      type: object
      description: Only in a game that `POST /replays` made. It says what the recording was.
      required: [format]
      properties:
        format:
          type: string
          description: "`avf`, `rmv`, `evf`, `rawvf`, or `json` for a game that a server like this one saved."
        clicks: { $ref: "#/components/schemas/Clicks" }
        mines_moved: { $ref: "#/components/schemas/MinesMoved" }

    Clicks:
      type: object
      description: The clicks of a recording that is not `json`, with those that did nothing.
      required: [left, right, double]
      properties:
        left: { type: integer, minimum: 0 }
        right: { type: integer, minimum: 0 }
        double: { type: integer, minimum: 0, description: Chords. }

    MinesMoved:
      type: boolean
      description: |
        True where a recording's mode lets mines move during play, and otherwise left out. The
        layout is then the last one, so the odds of a review mean little.

    SavedGame:
      type: object
      additionalProperties: false
      required: [layout, moves]
      properties:
        game: { $ref: "#/components/schemas/SavedSettings" }
        replay: { $ref: "#/components/schemas/Recording" }
        layout: { $ref: "#/components/schemas/Layout" }
        moves:
          type: array
          maxItems: 10000
          description: A move that changes nothing, or follows the game's end, is dropped.
          items: { $ref: "#/components/schemas/SavedMove" }
      example:
        layout: ["...X.", ".....", "...X."]
        moves:
          - { action: reveal, x: 0, "y": 0, elapsed_ms: 0 }
          - { action: reveal, x: 3, "y": 0, elapsed_ms: 2400 }

    SavedSettings:
      type: object
      description: How the layout was laid. Without these, no first reveal was protected.
      properties:
        width: { type: integer, minimum: 1, maximum: 1000 }
        height: { type: integer, minimum: 1, maximum: 1000 }
        mines: { type: integer, minimum: 0 }
        first_click: { $ref: "#/components/schemas/FirstClick" }
        no_guess: { type: boolean }
        logic: { $ref: "#/components/schemas/Logic" }

    SavedMove:
      type: object
      required: [action]
      properties:
        action: { $ref: "#/components/schemas/Action" }
        x: { $ref: "#/components/schemas/Coordinate" }
        "y": { $ref: "#/components/schemas/Coordinate" }
        mark: { $ref: "#/components/schemas/Mark" }
        elapsed_ms: { $ref: "#/components/schemas/ElapsedMs" }
        batched:
          type: boolean
          description: |
            True where the move came in one request with the move before it, and its player had seen
            no more. For the first move, it is true where that came with the game's creation.
        seen_version:
          type: integer
          minimum: 0
          description: The version that the player saw, where that is not the one before the move's batch.

    TextView:
      type: string
      description: |
        For people, and for `/analysis` as `text`: a line with the id, the status and the mines left, then the
        board with numbered rows and columns and a blank for each 0. Notes follow it where a move
        changed nothing, and in a hint or an analysis. A review is a table, with no board.

    CellRequest:
      type: object
      description: |
        A cell or a move from a reply, such as a hint's `best`, can be sent as it came: the members
        that replies add to it are ignored. An `action` has to be that of the route.
      required: [x, "y"]
      properties:
        x: { $ref: "#/components/schemas/Coordinate" }
        "y": { $ref: "#/components/schemas/Coordinate" }
        if_version: { $ref: "#/components/schemas/IfVersion" }
      example: { x: 3, "y": 1 }

    FlagRequest:
      type: object
      required: [x, "y"]
      properties:
        x: { $ref: "#/components/schemas/Coordinate" }
        "y": { $ref: "#/components/schemas/Coordinate" }
        mark: { $ref: "#/components/schemas/Mark" }
        if_version: { $ref: "#/components/schemas/IfVersion" }
      example: { x: 3, "y": 0, mark: flag }

    ResignRequest:
      type: object
      properties:
        if_version: { $ref: "#/components/schemas/IfVersion" }
      example: {}

    Move:
      type: object
      description: |
        The members that replies add to a cell or a move are ignored. `action` may be left out where
        the batch has one, and from a hint's `best`, which is then revealed.
      properties:
        action: { $ref: "#/components/schemas/Action" }
        x: { $ref: "#/components/schemas/Coordinate" }
        "y": { $ref: "#/components/schemas/Coordinate" }
        mark: { $ref: "#/components/schemas/Mark" }
        since:
          type: integer
          minimum: 0
          description: |
            In a batch with `since`: the version that the client had seen when it chose this move,
            if that is another. A review judges the move by it. Send the same value each time.

    Batch:
      type: object
      additionalProperties: false
      required: [moves]
      properties:
        moves:
          type: array
          maxItems: 10000
          items: { $ref: "#/components/schemas/Move" }
        if_version: { $ref: "#/components/schemas/IfVersion" }
        since:
          type: integer
          minimum: 0
          description: |
            Skip the moves that were dealt with after this version. Start with the game's version.
            Once a request is answered, leave its moves out and send its `next_since`. It cannot be
            combined with `if_version`.
        action: { $ref: "#/components/schemas/Action" }
      example:
        moves:
          - { action: flag, x: 3, "y": 2 }
          - { action: chord, x: 2, "y": 1 }

    RevealedCell:
      type: object
      required: [x, "y", adjacent]
      properties:
        x: { $ref: "#/components/schemas/Coordinate" }
        "y": { $ref: "#/components/schemas/Coordinate" }
        adjacent: { type: integer, minimum: 0, maximum: 8, description: The mines around it. }
        mine: { type: boolean, description: "Present, and true, for a mine that went off." }

    IgnoredMove:
      type: object
      required: [index, reason]
      properties:
        index: { type: integer, minimum: 0, description: "The move's place in the request, from 0." }
        reason:
          type: string
          description: |
            It is no enum, because new reasons may be added.
            - `already_open`: a reveal or a mark on an open cell.
            - `marked`: a reveal of a cell with a flag or a question mark.
            - `already_marked`: the cell has that mark.
            - `no_mark`: the cell has no mark to clear.
            - `not_open`: a chord on a hidden cell.
            - `nothing_to_open`: a chord on a number with no hidden, unmarked neighbour.
            - `wrong_flag_count`: a chord on a number with more or fewer flags around it.

    Outcome:
      type: object
      required: [status, previous_version, version, flags, safe_remaining, elapsed_ms, revealed]
      properties:
        status: { $ref: "#/components/schemas/Status" }
        previous_version:
          type: integer
          minimum: 0
          description: The version before this request. If it is not yours, you missed a move.
        version: { $ref: "#/components/schemas/Version" }
        flags: { $ref: "#/components/schemas/Flags" }
        safe_remaining: { $ref: "#/components/schemas/SafeRemaining" }
        elapsed_ms: { $ref: "#/components/schemas/ElapsedMs" }
        applied:
          type: integer
          minimum: 0
          description: For a batch, how many of its moves were reached.
        ignored:
          type: array
          description: The first 20 moves that changed nothing. It is absent where there are none.
          maxItems: 20
          items: { $ref: "#/components/schemas/IgnoredMove" }
        board: { $ref: "#/components/schemas/Board" }
        skipped:
          type: integer
          minimum: 0
          description: For a batch with `since`, how many of those were repeats, and not made again.
        next_since:
          type: integer
          minimum: 0
          description: For a batch with `since`, the `since` of a request that leaves its moves out.
        own_from:
          type: integer
          minimum: 0
          description: |
            For a batch with `since`. Its moves took the game from this version to `own_to`, now or
            in an earlier request. If another client moved between them, this is the latest stretch.
        own_to:
          type: integer
          minimum: 0
          description: It equals `own_from` if none of the batch's moves is recorded.
        revealed:
          type: array
          description: The cells that this request opened, each once. A reveal's own cell is first.
          items: { $ref: "#/components/schemas/RevealedCell" }
        layout: { $ref: "#/components/schemas/Layout" }
        stats: { $ref: "#/components/schemas/Stats" }
        resigned: { $ref: "#/components/schemas/Resigned" }
      example:
        status: playing
        previous_version: 2
        version: 3
        flags: 1
        safe_remaining: 3
        elapsed_ms: 6034
        revealed: [{ x: 3, "y": 1, adjacent: 2 }]

    RecordedMove:
      type: object
      description: A move, and the game just after it.
      required: [version, action, status, flags, safe_remaining, elapsed_ms, revealed]
      properties:
        version: { $ref: "#/components/schemas/Version" }
        action: { $ref: "#/components/schemas/Action" }
        x: { $ref: "#/components/schemas/Coordinate" }
        "y": { $ref: "#/components/schemas/Coordinate" }
        mark: { $ref: "#/components/schemas/Mark" }
        status: { $ref: "#/components/schemas/Status" }
        flags: { $ref: "#/components/schemas/Flags" }
        safe_remaining: { $ref: "#/components/schemas/SafeRemaining" }
        elapsed_ms: { $ref: "#/components/schemas/ElapsedMs" }
        revealed:
          type: array
          items: { $ref: "#/components/schemas/RevealedCell" }
        layout: { $ref: "#/components/schemas/Layout" }
        stats: { $ref: "#/components/schemas/Stats" }
        resigned: { $ref: "#/components/schemas/Resigned" }

    # A generator that reads event streams sees through this anyOf to the move. One that does not
    # finds no members here, and hands over the stream's text where it would fail to parse a move.
    MoveEvent:
      description: The data of one event.
      anyOf: [{ $ref: "#/components/schemas/RecordedMove" }]
      example: { version: 2, action: flag, x: 3, "y": 0, mark: flag, status: playing, flags: 1,
                 safe_remaining: 4, elapsed_ms: 5120, revealed: [] }

    MovePage:
      type: object
      required: [version, next_since, moves]
      properties:
        version: { $ref: "#/components/schemas/Version" }
        next_since:
          type: integer
          minimum: 0
          description: The version of the page's last move. It equals `version` when none is left.
        moves:
          type: array
          items: { $ref: "#/components/schemas/RecordedMove" }
      example:
        version: 3
        next_since: 2
        moves:
          - { version: 2, action: flag, x: 3, "y": 0, mark: flag, status: playing, flags: 1,
              safe_remaining: 4, elapsed_ms: 5120, revealed: [] }

    Position:
      type: object
      description: It takes either `board` or `text`, and `mines` unless the text gives them.
      additionalProperties: false
      properties:
        board:
          type: array
          description: |
            Equally long rows of `0` to `8` and `*`. A space is a 0. `F` and `?` count as hidden,
            since a player's marks can be wrong, and so do a lost board's `!` and `X`.
          minItems: 1
          maxItems: 1000
          items: { type: string, minLength: 1, maxLength: 1000 }
        text:
          type: string
          description: |
            A position as people paste it: rows of those symbols, one a line, with or without
            separators; a list of rows or of lists of cells; this server's text view;
            or a `.mine` file, which is a line such as `9x9x10`
            and then rows with `H` for hidden. A space is a 0 only in the text view. Text that could
            be read in two ways is refused.
        mines: { type: integer, minimum: 0, description: "All the mines, flagged or not." }
      example: { board: ["001**", "002**", "001**"], mines: 2 }

    BoardRead:
      type: array
      description: |
        For a request with `text`, the board that was read from it. A problem has it too, if the
        position is impossible or only `mines` is wrong.
      items: { type: string, pattern: "^[*0-8F?]+$" }

    MinesRead:
      type: integer
      minimum: 0
      description: With `board`, the total of mines, where it is known.

    Choice:
      type: object
      description: |
        The cell to reveal next; an unmarked one where the choice is equal. It is absent where no
        hidden cell can be safe. Before a game's first reveal it depends on the settings alone.
      required: [x, "y", mine_probability, reason]
      properties:
        x: { $ref: "#/components/schemas/Coordinate" }
        "y": { $ref: "#/components/schemas/Coordinate" }
        mine_probability: { $ref: "#/components/schemas/Probability" }
        reason:
          type: string
          description: |
            Why this cell. It is no enum, because new reasons may be added.
            - `safe`: it is proven safe.
            - `first_click`: it is the best start for these settings.
            - `endgame`: it wins most often in a search of every way to play the board, or a
              closed-off piece of it. Another cell may have a lower risk.
            - `fifty_fifty`: no number can ever settle it, so waiting gains nothing.
            - `look_ahead`: it best combines a low risk with the chance that its number helps.
            - `lowest_risk`: no cell is safer, and nothing more could be worked out.
        win_probability:
          type: number
          format: double
          minimum: 0
          maximum: 1
          description: The chance to win with perfect play, where the rest of the game was solved.
        marked:
          type: boolean
          description: Present, and true, where the cell's mark has to be cleared first.

    Probability: { type: number, format: double, minimum: 0, maximum: 1 }

    Analysis:
      type: object
      description: Every layout that fits the numbers and the total of mines is equally likely.
      required: [exact, safe_cells, mine_cells]
      properties:
        board: { $ref: "#/components/schemas/BoardRead" }
        mines: { $ref: "#/components/schemas/MinesRead" }
        exact:
          type: boolean
          description: |
            False where the work limit ended the search. The lists are then true but may be
            incomplete, and the probabilities are estimates.
        safe_cells:
          type: array
          description: The hidden cells that are proven safe.
          items: { $ref: "#/components/schemas/Cell" }
        mine_cells:
          type: array
          description: The hidden cells that are proven mines.
          items: { $ref: "#/components/schemas/Cell" }
        best: { $ref: "#/components/schemas/Choice" }
        probabilities:
          type: array
          description: The chance of a mine, as `[y][x]`, to within 1e-6. Revealed cells have 0.
          items:
            type: array
            items: { $ref: "#/components/schemas/Probability" }
        wrong_flags:
          type: array
          description: With `explain`, the flagged cells that are proven safe.
          items: { $ref: "#/components/schemas/Cell" }
        explanation: { $ref: "#/components/schemas/Explanation" }
        explanation_limit:
          type: string
          description: |
            Present in place of `explanation` where a cell is proven, but explaining it passed
            a limit. It names the limit: `work`, `steps` or `numbers`.
      example:
        exact: true
        safe_cells: [{ x: 4, "y": 0 }, { x: 3, "y": 1 }, { x: 4, "y": 1 }, { x: 4, "y": 2 }]
        mine_cells: [{ x: 3, "y": 0 }, { x: 3, "y": 2 }]
        best: { x: 3, "y": 1, mine_probability: 0, reason: safe }
        probabilities: [[0, 0, 0, 1, 0], [0, 0, 0, 0, 0], [0, 0, 0, 1, 0]]

    Explanation:
      type: object
      description: |
        With `explain`, why one of the safe cells is safe. It is the easiest of them, which need not
        be `best`: the one whose hardest rule is lowest, then the one with few steps, and then the
        nearest to the last move. With `cell` it is for that cell, and absent if that is not proven.
      required: [x, "y", mine, steps]
      properties:
        x: { $ref: "#/components/schemas/Coordinate" }
        "y": { $ref: "#/components/schemas/Coordinate" }
        mine: { type: boolean, description: "Whether the cell is proven a mine, or else safe." }
        steps:
          type: array
          description: The last proves the cell. Each of the others settles a cell for a later one.
          minItems: 1
          items: { $ref: "#/components/schemas/Step" }

    Step:
      type: object
      description: |
        Its cells follow from its numbers, given the earlier steps and the flags that are proven
        right. None of the numbers can be left out.
      required: [rule, text, numbers, mine_cells, safe_cells]
      properties:
        rule:
          type: string
          description: |
            From easy to hard: `one_number`, `two_numbers`, `many_numbers`, or `total`, which uses
            the total of mines too. It is no enum, because new rules may be added.
        text:
          type: string
          description: |
            The step as one sentence with no coordinates. Where two numbers show the same digit,
            "the first" and "the second" follow the order of `numbers`.
        pattern:
          type: string
          description: |
            What players call two numbers that stand side by side, once known mines are taken off
            them: `1-1` or `1-2`. A `1-2` that starts a longer row along a straight wall is `1-2-1`
            or `1-2-2-1`. It is no enum, because new names may be added.
        mines_left:
          type: integer
          minimum: 0
          description: In a `total` step, the total less the right flags and the earlier steps' mines.
        numbers:
          type: array
          items: { $ref: "#/components/schemas/Cell" }
        mine_cells:
          type: array
          items: { $ref: "#/components/schemas/Cell" }
        safe_cells:
          type: array
          items: { $ref: "#/components/schemas/Cell" }
        suppose: { $ref: "#/components/schemas/Supposition" }
        consequences:
          type: array
          description: What follows from `suppose`. Each takes one or two numbers, and is needed.
          items: { $ref: "#/components/schemas/Consequence" }
        contradiction: { $ref: "#/components/schemas/Contradiction" }

    Supposition:
      type: object
      description: |
        A `many_numbers` step proves one cell by supposing the opposite. Where no chain of small
        steps refutes that, it has no `suppose`, `consequences` or `contradiction`.
      required: [x, "y", mine]
      properties:
        x: { $ref: "#/components/schemas/Coordinate" }
        "y": { $ref: "#/components/schemas/Coordinate" }
        mine: { type: boolean }

    Consequence:
      type: object
      description: A `Step` whose cells follow only from what is supposed.
      required: [rule, text, numbers, mine_cells, safe_cells]
      properties:
        rule: { type: string }
        text: { type: string }
        pattern: { type: string }
        numbers: { type: array, items: { $ref: "#/components/schemas/Cell" } }
        mine_cells: { type: array, items: { $ref: "#/components/schemas/Cell" } }
        safe_cells: { type: array, items: { $ref: "#/components/schemas/Cell" } }

    Contradiction:
      type: object
      description: The one or two numbers that cannot hold after the consequences.
      required: [text, numbers]
      properties:
        text: { type: string }
        numbers: { type: array, items: { $ref: "#/components/schemas/Cell" } }

    PuzzleList:
      type: object
      required: [puzzles]
      properties:
        puzzles:
          type: array
          items: { $ref: "#/components/schemas/Puzzle" }

    Puzzle:
      type: object
      required: [seed, board, mines, rule, chance, safe_cells, mine_cells, explanation]
      properties:
        seed: { type: integer, format: int64 }
        board:
          type: array
          description: A digit is an open cell, `*` a hidden one, and `F` a flag, which is right.
          maxItems: 10
          items: { type: string, pattern: "^[0-8*F]{1,10}$" }
        mines: { type: integer, description: "The total, flagged or not." }
        rule: { type: string, description: The hardest rule of the explanation. }
        pattern: { type: string, description: "The pattern that the explanation uses, if any." }
        chance:
          type: number
          description: |
            The share of right answers among the hidden cells that have no flag and touch a number,
            which is what a blind pick scores. It is 1/3 at most.
        safe_cells:
          type: array
          description: Every right answer.
          items: { $ref: "#/components/schemas/Cell" }
        mine_cells:
          type: array
          description: The hidden cells that are proven mines, flagged or not.
          items: { $ref: "#/components/schemas/Cell" }
        explanation: { $ref: "#/components/schemas/Explanation" }
        prompt:
          type: string
          description: With `jsonl`, the whole task as plain text, with no answer in it.

    Review:
      type: object
      required: [version, next_since, exact, totals, moves]
      properties:
        version: { $ref: "#/components/schemas/Version" }
        next_since:
          type: integer
          minimum: 0
          description: The last version that the page covers. It equals `version` when none is left.
        exact: { type: boolean, description: False where a move of the page rests on estimates. }
        zini:
          type: integer
          minimum: 1
          description: |
            Greedy ZiNi: about how few clicks clear the board with flags and chords, for someone who
            knows the mines. Play can beat it. It is absent for a board of over 10,000 cells.
        mines_moved: { $ref: "#/components/schemas/MinesMoved" }
        totals: { $ref: "#/components/schemas/ReviewTotals" }
        moves:
          type: array
          items: { $ref: "#/components/schemas/ReviewedMove" }

    ReviewTotals:
      type: object
      description: |
        How many of the page's moves have each verdict. `survival` is the product of their chances
        to be safe.
      required: [safe, forced_guess, needless_guess, known_mine, survival]
      properties:
        safe: { type: integer, minimum: 0 }
        forced_guess: { type: integer, minimum: 0 }
        needless_guess: { type: integer, minimum: 0 }
        known_mine: { type: integer, minimum: 0 }
        survival: { $ref: "#/components/schemas/Probability" }

    ReviewedMove:
      type: object
      description: |
        `mine_probability` is the chance that any of the cells that the move itself clicked is a
        mine. A move that is not `safe` has `best`, which is what a hint would have said before it.
        A move of a batch is judged by the board before the batch, given that the cells which the
        batch had clicked so far were safe.
      required: [version, action, x, "y", verdict, mine_probability, think_ms]
      properties:
        version: { $ref: "#/components/schemas/Version" }
        action: { $ref: "#/components/schemas/Action" }
        x: { $ref: "#/components/schemas/Coordinate" }
        "y": { $ref: "#/components/schemas/Coordinate" }
        verdict:
          type: string
          description: |
            The first of these that applies. It is no enum, because new verdicts may be added.
            - `safe`: the chance is proven to be 0, or this is a protected first click, or a `start`
              that did not lose.
            - `known_mine`: it is proven to be 1.
            - `forced_guess`: no cell was proven safe, or this is a 50/50 that no number could settle.
            - `needless_guess`: a cell was proven safe.
        mine_probability: { $ref: "#/components/schemas/Probability" }
        think_ms:
          type: integer
          minimum: 0
          description: The time since the move before it, which may be a mark.
        seen_version:
          type: integer
          minimum: 0
          description: |
            For a move that follows reveals or chords which its player had not seen, the version before
            the first of those. They are in its own batch, or were made after its `since`. Of the
            moves before its batch, at most 255 count as unseen.
        best: { $ref: "#/components/schemas/Choice" }
        exact: { type: boolean, description: "Present, and false, where the move rests on estimates." }

    NewChallenge:
      type: object
      additionalProperties: false
      properties:
        title: { type: string, description: "Up to 80 characters once trimmed, on one line." }
        game: { $ref: "#/components/schemas/NewChallengeGame" }
        boards:
          type: integer
          minimum: 1
          maximum: 10000
          description: 1 if left out. Entries times boards may not pass 100,000.
        same_boards:
          type: boolean
          description: |
            True if left out. False gives each entry boards of its own, so that there is nothing to
            pass on.
        layouts:
          type: array
          description: |
            The boards, in order, which every entry plays. They have one size and one number of
            mines, and `game` and `boards` must agree with them. `first_click` becomes `safe` unless
            every start is a 0. Nothing checks them for guesses, so `no_guess` and `logic` are refused.
          minItems: 1
          maxItems: 2500
          items: { $ref: "#/components/schemas/ChallengeBoard" }
        hints_allowed:
          type: boolean
          description: Whether `/hint` answers for its games; false if left out.
        names:
          type: array
          description: |
            Makes up to 1,000 entries at once. Each item is one name as it stands, and blank ones are
            skipped. One string, or a form's fields, are read as a pasted list: a spreadsheet's
            quotes are undone, and a heading or several columns are refused. A problem with a name
            has its place as `line`.
          items: { type: string }
        open_entry:
          type: boolean
          description: |
            Whether anyone with the challenge's id can enter, and so scout the boards under a second
            name. If left out, it is true unless `names` is given.
        duration_seconds:
          type: integer
          minimum: 1
          maximum: 15552000
          description: Until it closes; 7 days if left out. It is kept for 30 days more.

    ChallengeBoard:
      type: object
      description: Its `start` must be safe, and is that of `game` if left out.
      additionalProperties: false
      required: [layout]
      properties:
        layout:
          type: array
          description: The mines, as for a new game.
          items: { type: string }
        start: { $ref: "#/components/schemas/Cell" }

    ChallengeBoards:
      type: object
      required: [layouts]
      properties:
        layouts:
          type: array
          items: { $ref: "#/components/schemas/ChallengeBoard" }
      example:
        layouts: [{ layout: ["...X.", ".....", "...X."], start: { x: 0, "y": 0 } }]

    NameList:
      type: object
      additionalProperties: false
      properties:
        names:
          type: string
          description: |
            A pasted list. Tabs, semicolons, bars or commas part its columns, but `Byron, Ada` is one
            name. An array is taken too, as for a new challenge.
        columns:
          type: array
          description: The columns that make a name, from 1. They are joined in this order.
          maxItems: 8
          items: { type: integer, minimum: 1, maximum: 200 }

    NamePreview:
      type: object
      required: [durable, rows]
      properties:
        durable:
          type: boolean
          description: False where a restart would lose a challenge that was made here.
        rows:
          type: array
          description: Those that are not blank.
          items: { $ref: "#/components/schemas/NameRow" }

    NameRow:
      type: object
      required: [line, cells, heading]
      properties:
        line: { type: integer, minimum: 1, description: Where the row starts. Blank lines count. }
        cells:
          type: array
          description: Up to the last that holds text.
          items: { type: string }
        heading: { type: boolean, description: Whether it reads as a heading or a title. }
        name: { type: string, description: The name that it gives. }
        fault:
          type: string
          description: Why it gives no name.
          enum: [several_columns, blank, too_long, control_character]
        repeats:
          type: integer
          minimum: 1
          description: The first line with the same name, if that is an earlier one.

    NewChallengeGame:
      type: object
      description: |
        The settings of every board, as for a new game, with up to 10,000 cells. `first_click` may
        not be `any`. Without `start`, it is that of the first of `layouts`, or else the solver's
        first cell. No board that is drawn is won by its start, and settings that can give nothing
        else are refused.
      additionalProperties: false
      properties:
        difficulty: { $ref: "#/components/schemas/Difficulty" }
        width: { type: integer, minimum: 1, maximum: 1000 }
        height: { type: integer, minimum: 1, maximum: 1000 }
        mines: { type: integer, minimum: 0, maximum: 9999 }
        first_click: { $ref: "#/components/schemas/FirstClick" }
        no_guess: { type: boolean }
        logic: { $ref: "#/components/schemas/Logic" }
        start: { $ref: "#/components/schemas/Cell" }

    ChallengeGame:
      type: object
      description: The settings of every board. It can be sent back as a new challenge's `game`.
      required: [width, height, mines, first_click, no_guess, start]
      properties:
        width: { type: integer, minimum: 1, maximum: 1000 }
        height: { type: integer, minimum: 1, maximum: 1000 }
        mines: { type: integer, minimum: 0 }
        first_click: { $ref: "#/components/schemas/FirstClick" }
        no_guess: { type: boolean }
        logic: { $ref: "#/components/schemas/Logic" }
        start: { $ref: "#/components/schemas/Cell" }

    Challenge:
      type: object
      required: [id, game, boards, same_boards, hints_allowed, open_entry, status, created_at,
                 closes_at, entry_count, durable, standings]
      properties:
        id:
          type: string
          x-id-kind: challenge
          x-id-after: "Challenge "
          description: The challenge's own id, whichever was in the path. It can be shown to anyone.
        owner_id:
          type: string
          x-id-kind: owner
          x-id-after: "The owner's id is "
          description: For the owner alone. It adds and removes entries, closes and deletes.
        title: { type: string }
        game: { $ref: "#/components/schemas/ChallengeGame" }
        boards: { type: integer, minimum: 1 }
        same_boards: { type: boolean }
        hints_allowed: { type: boolean }
        open_entry: { type: boolean }
        status: { $ref: "#/components/schemas/ChallengeStatus" }
        created_at: { type: string, format: date-time }
        closes_at: { type: string, format: date-time, description: Or when the owner closed it. }
        entry_count: { type: integer, minimum: 0, description: The rows that the standings have. }
        durable: { type: boolean, description: False where a restart of the server would lose it. }
        you: { $ref: "#/components/schemas/Entry" }
        standings:
          type: array
          description: |
            The best come first: most `won`, then most `opened`, then least `elapsed_ms`. Ties share
            a rank. An entry's id adds `you`, its own row, wherever that ranks.
          items: { $ref: "#/components/schemas/Entry" }
      example:
        id: 0b7e5d1c94a3f8620c1de5b7a9f34c68
        title: Week 3
        game: { width: 9, height: 9, mines: 10, first_click: opening, no_guess: false,
                start: { x: 2, "y": 2 } }
        boards: 200
        same_boards: true
        hints_allowed: false
        open_entry: false
        status: open
        created_at: "2026-01-31T09:30:00.000Z"
        closes_at: "2026-02-07T09:30:00.000Z"
        entry_count: 1
        durable: true
        standings:
          - { entry_number: 1, name: Ada, rank: 1, finished: 200, won: 176, opened: 13720,
              elapsed_ms: 2210 }

    ChallengeStatus:
      type: string
      enum: [open, closed]

    NewEntry:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name:
          type: string
          description: |
            1 to 32 characters in any script once trimmed, of which one at least can be seen, and no
            control characters. It must differ from the others by more than the case of A to Z.
      example: { name: Alan }

    Entry:
      type: object
      description: |
        An entrant and its score. While a challenge with `same_boards` is open, anyone but its owner
        gets `solver_wins` only for their own entry, and `watch_id` only for a board that they have
        finished.
      required: [entry_number, name, rank, finished, won, opened, elapsed_ms]
      properties:
        id:
          type: string
          x-id-kind: entry
          x-id-after: "#challenge/"
          description: |
            Whoever has it plays as this entry. It is given on entering, in `you`, and to the owner
            for the entries that the owner made.
        entry_number: { type: integer, minimum: 1, description: It is never used again. }
        name: { type: string }
        rank: { type: integer, minimum: 1 }
        finished: { type: integer, minimum: 0, description: The games that it has won or lost. }
        won: { type: integer, minimum: 0 }
        solver_wins:
          type: integer
          minimum: 0
          description: How many of its finished boards the solver won, which shows the part of luck.
        opened: { type: integer, minimum: 0, description: The safe cells of its finished games. }
        elapsed_ms: { type: integer, format: int64, minimum: 0, description: Over its won games. }
        safe_remaining:
          type: integer
          minimum: 0
          description: Of its game in play, if it has one. It is in `you` and the first 100 rows.
        watch_id: { type: string, description: Reads its latest game. }

    NextBoard:
      type: object
      additionalProperties: false
      properties:
        board_number:
          type: integer
          minimum: 1
          maximum: 10000
          description: Boards can be played in any order, or side by side.
      example: { board_number: 1 }

    GameResult:
      type: object
      description: It outlasts its game.
      required: [entry_number, name, board_number, status, opened, elapsed_ms]
      properties:
        entry_number: { type: integer, minimum: 1 }
        name: { type: string }
        board_number: { type: integer, minimum: 1 }
        status: { $ref: "#/components/schemas/Status" }
        opened: { type: integer, minimum: 0, description: The safe cells that were revealed. }
        elapsed_ms: { $ref: "#/components/schemas/ElapsedMs" }
        solver_won:
          type: boolean
          description: Whether following the hints wins this board. It is absent past the work limit.
        watch_id: { type: string, description: "Reads the game, for as long as that is kept." }
        resigned: { $ref: "#/components/schemas/Resigned" }

    ResultPage:
      type: object
      required: [total, results]
      properties:
        total: { type: integer, minimum: 0, description: "The results that the caller may see." }
        results:
          type: array
          items: { $ref: "#/components/schemas/GameResult" }
      example:
        total: 1
        results:
          - { entry_number: 1, name: Ada, board_number: 1, status: won, opened: 71, elapsed_ms: 12,
              solver_won: true }

    TextTable:
      type: string
      description: For people, with the name last in each row so that it disturbs no column.

    CsvTable:
      type: string
      description: |
        RFC 4180, in UTF-8 with a byte-order mark. The columns are named after the members in JSON.
        Where the caller may have an entry's `id`, `link` opens the page as that entry. A name that
        a spreadsheet would take for a formula gets a `'` before it.

    McpRequest:
      type: object
      additionalProperties: false
      required: [jsonrpc, method]
      properties:
        jsonrpc: { type: string, description: Always `2.0`. }
        id:
          description: A whole number, or a string of up to 256 bytes. A notification has none.
        method: { type: string }
        params: { type: object, additionalProperties: true }
      example: { jsonrpc: "2.0", id: 1, method: tools/list }

    McpReply:
      type: object
      required: [jsonrpc]
      properties:
        jsonrpc: { type: string }
        id:
          description: That of the request, where it could be read.
        result: { type: object, additionalProperties: true }
        error: { type: object, additionalProperties: true }

    Health:
      type: object
      required: [status]
      properties:
        status: { type: string, enum: [ok] }

    Problem:
      type: object
      required: [type, title, status, code, detail]
      properties:
        type:
          type: string
          description: "`urn:minesweeperd:problem:` followed by the `code`."
        title: { type: string }
        status: { type: integer, description: The HTTP status. }
        code:
          type: string
          description: A stable name for the cause. It is no enum, because new ones may be added.
        detail: { type: string, description: "For people: what was wrong, and what would be right." }
        version:
          type: integer
          minimum: 0
          description: The game's version, with `game_over`, `game_not_over` and `version_conflict`.
        game_status: { $ref: "#/components/schemas/Status" }
        cells:
          type: array
          description: With `impossible_position`, numbers that cannot all hold, whatever the total.
          maxItems: 100
          items: { $ref: "#/components/schemas/Cell" }
        min_mines:
          type: integer
          minimum: 0
          description: >-
            The least total of mines that fits: with `impossible_position` where only the total is at
            fault, and with `invalid_request` where `logic` needs another total.
        max_mines:
          type: integer
          minimum: 0
          description: >-
            The greatest total that fits. It comes with `min_mines`, or alone where a board has too
            many mines for `no_guess`.
        board: { $ref: "#/components/schemas/BoardRead" }
        mines: { $ref: "#/components/schemas/MinesRead" }
        line:
          type: integer
          minimum: 1
          description: Where one of a new challenge's `names` is at fault, its place in the list.

  responses:
    Moved:
      description: What the request changed. If nothing, `version` equals `previous_version`.
      headers:
        Cache-Control: { $ref: "#/components/headers/NoStore" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Outcome" }
        text/plain:
          schema: { $ref: "#/components/schemas/TextView" }

    Standings:
      description: The challenge, with a page of its standings.
      headers:
        Cache-Control: { $ref: "#/components/headers/NoStore" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Challenge" }
        text/plain:
          schema: { $ref: "#/components/schemas/TextTable" }
        text/csv:
          schema: { $ref: "#/components/schemas/CsvTable" }

    McpReply:
      description: The result, or an error of JSON-RPC.
      headers:
        Cache-Control: { $ref: "#/components/headers/NoStore" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/McpReply" }
    McpError:
      description: An error of JSON-RPC, with the code and the status that the protocol gives it.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/McpReply" }
    NotModified:
      description: The file still has the ETag that `If-None-Match` names.

    BadRequest:
      description: The body is neither JSON nor a form, or a member or parameter is wrong.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            invalid_json:
              value:
                type: urn:minesweeperd:problem:invalid_json
                title: Invalid JSON
                status: 400
                code: invalid_json
                detail: The body is not JSON at line 1, column 8.
            invalid_request:
              value:
                type: urn:minesweeperd:problem:invalid_request
                title: Invalid request
                status: 400
                code: invalid_request
                detail: x is 12, but must be a whole number from 0 to 9.

    OriginNotAllowed:
      description: A browser sent this from another site, which `--cors-origin` does not name.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            origin_not_allowed:
              value:
                type: urn:minesweeperd:problem:origin_not_allowed
                title: Origin not allowed
                status: 403
                code: origin_not_allowed
                detail: Pages of other sites may not write here.

    NotAllowed:
      description: |
        The id has no right to do this, or a browser sent it from a site that `--cors-origin` does
        not name.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            id_not_allowed:
              value:
                type: urn:minesweeperd:problem:id_not_allowed
                title: Id not allowed
                status: 403
                code: id_not_allowed
                detail: This is a game's watch id, but the request takes the game's own id.
            origin_not_allowed:
              value:
                type: urn:minesweeperd:problem:origin_not_allowed
                title: Origin not allowed
                status: 403
                code: origin_not_allowed
                detail: Pages of other sites may not write here.

    HintsDisabled:
      description: The game was dealt by a challenge that allows no hints.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            hints_disabled:
              value:
                type: urn:minesweeperd:problem:hints_disabled
                title: Hints disabled
                status: 403
                code: hints_disabled
                detail: The challenge that dealt this game allows no hints.

    GameNotFound:
      description: No such game. It may have been deleted, have expired or have left to make room.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            game_not_found:
              value:
                type: urn:minesweeperd:problem:game_not_found
                title: Game not found
                status: 404
                code: game_not_found
                detail: No game has this id.

    NotFound:
      description: No such file. A path that matches no route gets this answer too.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            not_found:
              value:
                type: urn:minesweeperd:problem:not_found
                title: Not found
                status: 404
                code: not_found
                detail: Nothing is served at this path.

    MoveConflict:
      description: |
        The game has ended, is not at `if_version`, is resigned before its first reveal, or has
        recorded all the marks it may: 4 for each cell plus 1000, and 1,000,000 at most. Marks can
        still be cleared after that. A batch with `since` gets `version_conflict` if the game has not
        reached that version, or if it has a reveal or a chord that was chosen on a closed board which
        another client has since opened.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            game_over: { $ref: "#/components/examples/GameOver" }
            version_conflict:
              value:
                type: urn:minesweeperd:problem:version_conflict
                title: Version conflict
                status: 409
                code: version_conflict
                detail: if_version is 2, but the game is at version 3.
                version: 3
                game_status: playing
            game_not_started:
              value:
                type: urn:minesweeperd:problem:game_not_started
                title: Game not started
                status: 409
                code: game_not_started
                detail: No cell has been revealed, so there is nothing to resign.
            too_many_marks:
              value:
                type: urn:minesweeperd:problem:too_many_marks
                title: Too many marks
                status: 409
                code: too_many_marks
                detail: This game has recorded its 1400 marks, and now takes only "none".

    GameOver:
      description: The game has ended.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            game_over: { $ref: "#/components/examples/GameOver" }

    GameNotOver:
      description: The game has not ended.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            game_not_over: { $ref: "#/components/examples/GameNotOver" }

    GameNotSaved:
      description: The game has not ended, or has more moves than a saved game may.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            game_not_over: { $ref: "#/components/examples/GameNotOver" }
            game_too_long:
              value:
                type: urn:minesweeperd:problem:game_too_long
                title: Game too long
                status: 409
                code: game_too_long
                detail: The game has 12000 moves, but a saved game may have at most 10000.

    InvalidReplay:
      description: The file is cut short, damaged, of another kind, played by other rules or too long.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            invalid_replay:
              value:
                type: urn:minesweeperd:problem:invalid_replay
                title: Invalid replay
                status: 422
                code: invalid_replay
                detail: The recording is cut short in its events.

    ChallengeNotFound:
      description: No such challenge, or this is the id of an entry that was removed.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            challenge_not_found: { $ref: "#/components/examples/ChallengeNotFound" }

    EntryNotFound:
      description: No such challenge, or no entry with this number in it.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            challenge_not_found: { $ref: "#/components/examples/ChallengeNotFound" }
            entry_not_found:
              value:
                type: urn:minesweeperd:problem:entry_not_found
                title: Entry not found
                status: 404
                code: entry_not_found
                detail: The challenge has no entry 7.

    EntryConflict:
      description: The name is in use, or the challenge takes no more entries.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            name_taken:
              value:
                type: urn:minesweeperd:problem:name_taken
                title: Name taken
                status: 409
                code: name_taken
                detail: The name "Ada" is in use.
            challenge_full:
              value:
                type: urn:minesweeperd:problem:challenge_full
                title: Challenge full
                status: 409
                code: challenge_full
                detail: A challenge of 200 boards takes 500 entries.
            challenge_closed: { $ref: "#/components/examples/ChallengeClosed" }

    DealConflict:
      description: The board is finished, or the challenge is closed.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            no_boards_left:
              value:
                type: urn:minesweeperd:problem:no_boards_left
                title: No boards left
                status: 409
                code: no_boards_left
                detail: This entry has finished all 200 boards.
            challenge_closed: { $ref: "#/components/examples/ChallengeClosed" }

    BodyTooLarge:
      description: The body is larger than 2 MiB.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            body_too_large:
              value:
                type: urn:minesweeperd:problem:body_too_large
                title: Body too large
                status: 413
                code: body_too_large
                detail: A body may be 2 MiB at most.

    NoGuessFailed:
      description: |
        No board without guesses was found for this first cell. The game stays `ready`; with
        `start`, none is created.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            no_guess_failed:
              value:
                type: urn:minesweeperd:problem:no_guess_failed
                title: No board without a guess
                status: 422
                code: no_guess_failed
                detail: No board without guesses was found. Try another cell or fewer mines.

    ImpossiblePosition:
      description: |
        It is proven that no layout fits the numbers and the total of mines. The problem has `cells`,
        or `min_mines` and `max_mines`, unless finding them would pass the limit on work.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            impossible_position:
              value:
                type: urn:minesweeperd:problem:impossible_position
                title: Impossible position
                status: 422
                code: impossible_position
                detail: No layout has a total of 1. The numbers fit 2 to 5 mines.
                min_mines: 2
                max_mines: 5

    RateLimited:
      description: This address has spent its allowance for now.
      headers:
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            rate_limited:
              value:
                type: urn:minesweeperd:problem:rate_limited
                title: Rate limited
                status: 429
                code: rate_limited
                detail: Too many requests from this address. Try again in 2 seconds.

    Unavailable:
      description: |
        Memory or disk for games is used up, too much work is waiting, or the store does not answer.
        After `store_unavailable` a move may have been recorded, so retry it with `if_version`.
      headers:
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            server_full:
              value:
                type: urn:minesweeperd:problem:server_full
                title: Server full
                status: 503
                code: server_full
                detail: There is no room for another game.
            server_busy:
              value:
                type: urn:minesweeperd:problem:server_busy
                title: Server busy
                status: 503
                code: server_busy
                detail: Too much work is waiting.
            store_unavailable:
              value:
                type: urn:minesweeperd:problem:store_unavailable
                title: Store unavailable
                status: 503
                code: store_unavailable
                detail: The store does not answer.

    OtherProblem:
      description: Any other problem, such as a method that the path does not take, or a failure.
      headers:
        Allow:
          description: With 405, the methods that the path takes.
          schema: { type: string }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            method_not_allowed:
              value:
                type: urn:minesweeperd:problem:method_not_allowed
                title: Method not allowed
                status: 405
                code: method_not_allowed
                detail: This path takes POST and OPTIONS.
            internal_error:
              value:
                type: urn:minesweeperd:problem:internal_error
                title: Internal error
                status: 500
                code: internal_error
                detail: The server failed, and changed nothing.

  examples:
    GameNotOver:
      value:
        type: urn:minesweeperd:problem:game_not_over
        title: Game not over
        status: 409
        code: game_not_over
        detail: The game has not ended. It can be reviewed or saved once it is won, lost or resigned.
        version: 4
        game_status: playing
    GameOver:
      value:
        type: urn:minesweeperd:problem:game_over
        title: Game over
        status: 409
        code: game_over
        detail: The game is already won.
        version: 7
        game_status: won
    ChallengeNotFound:
      value:
        type: urn:minesweeperd:problem:challenge_not_found
        title: Challenge not found
        status: 404
        code: challenge_not_found
        detail: No challenge has this id.
    ChallengeClosed:
      value:
        type: urn:minesweeperd:problem:challenge_closed
        title: Challenge closed
        status: 409
        code: challenge_closed
        detail: The challenge is closed.
