"""Plays a game to its end through a client generated from the spec. Usage: play.py URL"""

import json
import sys

import minesweeper as ms

client = ms.ApiClient(ms.Configuration(host=sys.argv[1]))
games, moves, solver = ms.GamesApi(client), ms.MovesApi(client), ms.SolverApi(client)

settings = ms.NewGame(difficulty="intermediate", no_guess=True, start=ms.Cell(x=3, y=3), seed=1)
game = games.create_game(new_game=settings)

status = game.status
while status == ms.Status.PLAYING:
    hint = solver.get_hint(game.id, probabilities=True)
    assert hint.probabilities[hint.best.y][hint.best.x] == 0
    batch = [ms.Move(action=ms.Action.FLAG, x=cell.x, y=cell.y) for cell in hint.mine_cells]
    batch += [ms.Move(action=ms.Action.REVEAL, x=cell.x, y=cell.y) for cell in hint.safe_cells]
    status = moves.make_moves(game.id, ms.Batch(moves=batch)).status

ended = games.get_game(game.id)
assert moves.list_moves(game.id).moves[-1].layout == ended.layout
# This generator does not read event streams, and gives their text.
assert moves.watch_moves(game.id).count("event: move\n") == ended.version
assert games.create_rematch(game.id, new_game=ms.NewGame()).mines == 40

challenges = ms.ChallengesApi(client)
level = ms.NewChallengeGame(difficulty="expert")
challenge = challenges.create_challenge(new_challenge=ms.NewChallenge(game=level))
entry = challenges.enter_challenge(challenge.id, ms.NewEntry(name="Ada"))
assert challenges.next_board(entry.id, next_board=ms.NextBoard()).board_number == 1
assert challenges.get_challenge(entry.id).you.name == "Ada"
assert challenges.list_results(challenge.owner_id).total == 0
assert challenges.rematch_challenge(entry.id).game.mines == 99
assert challenges.close_challenge(challenge.owner_id).status == ms.ChallengeStatus.CLOSED

try:
    moves.flag(game.id, ms.FlagRequest(x=0, y=0))
except ms.ApiException as error:
    print(ended.status, ended.flags, json.loads(error.body)["code"])
games.delete_game(game.id)
