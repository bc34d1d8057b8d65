// The Cluefall runtime: plays exported packs by the rules that were measured. cbindgen writes this file.
//
// Each call returns a CluefallCode. Unless that is CLUEFALL_CODE_OK, cluefall_error() has a message, and the results are
// null or 0. Any pointer may be null, which gives CLUEFALL_CODE_NULL. Text is UTF-8.
//
// What a call returns belongs to the handle, and lasts until that call is made again on it or the handle is freed. Handles do
// not need each other, so they can be freed in any order. Use each on one thread at a time.

#ifndef CLUEFALL_H
#define CLUEFALL_H

#include <stddef.h>
#include <stdint.h>

// The version of the header's types and functions.
#define CLUEFALL_INTERFACE 1

// How a call ended.
enum CluefallCode
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It did what was asked.
  CLUEFALL_CODE_OK,
  // A pointer is null.
  CLUEFALL_CODE_NULL,
  // An index or another argument is out of range, or a text is not a move or a name that the level has.
  CLUEFALL_CODE_BAD_ARGUMENT,
  // A pack, a level or a save is damaged.
  CLUEFALL_CODE_DAMAGED,
  // The level needs something from a later release, which the message names. Other levels may still load.
  CLUEFALL_CODE_UNSUPPORTED,
  // The save or the file is of another level, or of another version of it.
  CLUEFALL_CODE_OTHER_LEVEL,
  // The move is not legal, and has changed nothing. It may have events, as a swap that goes back does.
  CLUEFALL_CODE_ILLEGAL_MOVE,
  // The call is for the other kind of puzzle.
  CLUEFALL_CODE_OTHER_PUZZLE,
  // The library has a fault. Free the handle, and please report the message.
  CLUEFALL_CODE_FAULT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CluefallCode CluefallCode;
#else
typedef int32_t CluefallCode;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kind of a level.
enum CluefallPuzzle
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Match-3, by swapping two neighbours.
  CLUEFALL_PUZZLE_SWAP,
  // Match-3, by tapping a group.
  CLUEFALL_PUZZLE_COLLAPSE,
  // Match-3, by drawing a path.
  CLUEFALL_PUZZLE_LINK,
  // A nonogram.
  CLUEFALL_PUZZLE_NONOGRAM,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CluefallPuzzle CluefallPuzzle;
#else
typedef int32_t CluefallPuzzle;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether a game is still being played, or how it ended.
enum CluefallOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is the player's turn.
  CLUEFALL_OUTCOME_PLAYING,
  // Every goal is met.
  CLUEFALL_OUTCOME_WON,
  // The moves, the time or the lives ran out, or an element lost the level.
  CLUEFALL_OUTCOME_LOST,
  // There is no legal move, and no shuffle gives one.
  CLUEFALL_OUTCOME_STUCK,
  // A cascade would not end.
  CLUEFALL_OUTCOME_RUNAWAY,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CluefallOutcome CluefallOutcome;
#else
typedef int32_t CluefallOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an event reports. A game may pass over any kind that it has no use for.
enum CluefallEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The board `index` begins, with the `width` and `height` of `piece`. Every piece goes, and all is stated anew.
  CLUEFALL_EVENT_KIND_BOARD,
  // `piece` appeared, and comes from `from_x`, `from_y`.
  CLUEFALL_EVENT_KIND_SPAWNED,
  // `piece` went to its cell from `from_x`, `from_y`.
  CLUEFALL_EVENT_KIND_MOVED,
  // `piece` is in the wave's group `index`. Nothing has happened to it yet.
  CLUEFALL_EVENT_KIND_MATCHED,
  // `piece` fires, in a combination with the element `index` if that is not -1.
  CLUEFALL_EVENT_KIND_FIRED,
  // The wave's blast `index` reaches the `x` and `y` of `piece`, from `from_x`, `from_y`.
  CLUEFALL_EVENT_KIND_BLASTED,
  // `piece` lost `amount` layers, and is still there.
  CLUEFALL_EVENT_KIND_HIT,
  // `piece`, which was the element `index`, has another element, colour or timer, or more layers.
  CLUEFALL_EVENT_KIND_BECAME,
  // `piece` is gone.
  CLUEFALL_EVENT_KIND_REMOVED,
  // The hazard will strike the piece with the `id` of `piece`, or none if that is 0, after `amount` moves.
  CLUEFALL_EVENT_KIND_TARGETED,
  // The score is `amount`.
  CLUEFALL_EVENT_KIND_SCORE,
  // `amount` remains of the board's goal `index`.
  CLUEFALL_EVENT_KIND_GOAL,
  // `amount` moves are left.
  CLUEFALL_EVENT_KIND_MOVES_LEFT,
  // `amount` seconds are left.
  CLUEFALL_EVENT_KIND_SECONDS_LEFT,
  // `amount` rows, from the bottom, are under liquid.
  CLUEFALL_EVENT_KIND_LIQUID,
  // The `CluefallOutcome` is `index`.
  CLUEFALL_EVENT_KIND_OUTCOME,
  // A nonogram's clue `index` shows as done if `amount` is 1, and no longer does if it is 0.
  CLUEFALL_EVENT_KIND_CLUE,
  // `amount` lives are left.
  CLUEFALL_EVENT_KIND_LIVES,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CluefallEventKind CluefallEventKind;
#else
typedef int32_t CluefallEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a piece appeared, moved, changed or went.
enum CluefallReason
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A rule that has no other reason here, or none.
  CLUEFALL_REASON_RULE,
  // The board begins with it.
  CLUEFALL_REASON_DEAL,
  // It enters from a spawner.
  CLUEFALL_REASON_SPAWNER,
  // A group earned it.
  CLUEFALL_REASON_REWARD,
  // The player swapped, tapped or marked it.
  CLUEFALL_REASON_MOVE,
  // It was in a group.
  CLUEFALL_REASON_MATCH,
  // A blast reached it.
  CLUEFALL_REASON_BLAST,
  // It was next to a group or a blast.
  CLUEFALL_REASON_SPLASH,
  // It left by an exit, or at the end of its route.
  CLUEFALL_REASON_DELIVERY,
  // The hazard struck it.
  CLUEFALL_REASON_HAZARD,
  // Its timer counted down, ran out or was set back.
  CLUEFALL_REASON_TIMER,
  // A piece or a booster acted on it.
  CLUEFALL_REASON_EFFECT,
  // It fell one cell, across any holes.
  CLUEFALL_REASON_FALL,
  // It slid one cell diagonally.
  CLUEFALL_REASON_SLIDE,
  // It went through a portal.
  CLUEFALL_REASON_PORTAL,
  // It was shuffled.
  CLUEFALL_REASON_SHUFFLE,
  // A conveyor carried it.
  CLUEFALL_REASON_CONVEYOR,
  // It walked one cell of its route.
  CLUEFALL_REASON_WALK,
  // The player's mark was wrong, and has been put right.
  CLUEFALL_REASON_MISTAKE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CluefallReason CluefallReason;
#else
typedef int32_t CluefallReason;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where a piece lies in its cell. Draw the layers in this order.
enum CluefallLayer
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Carpet.
  CLUEFALL_LAYER_CARPET,
  // A treasure.
  CLUEFALL_LAYER_TREASURE,
  // An underlay, such as jelly.
  CLUEFALL_LAYER_UNDER,
  // What stands on the cell, or a nonogram's mark.
  CLUEFALL_LAYER_MIDDLE,
  // A cover, such as a lock.
  CLUEFALL_LAYER_OVER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CluefallLayer CluefallLayer;
#else
typedef int32_t CluefallLayer;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a goal asks for.
enum CluefallGoalKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // To remove pieces of a colour.
  CLUEFALL_GOAL_KIND_COLLECT,
  // To leave none of an element on the board.
  CLUEFALL_GOAL_KIND_CLEAR,
  // To collect every treasure.
  CLUEFALL_GOAL_KIND_TREASURES,
  // To bring an element to an exit.
  CLUEFALL_GOAL_KIND_DELIVER,
  // To reach a score.
  CLUEFALL_GOAL_KIND_SCORE,
  // To remove some of an element.
  CLUEFALL_GOAL_KIND_BREAK,
  // To carpet more cells.
  CLUEFALL_GOAL_KIND_COVER,
  // To fire a special.
  CLUEFALL_GOAL_KIND_FIRE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CluefallGoalKind CluefallGoalKind;
#else
typedef int32_t CluefallGoalKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How much a nonogram tells its player.
enum CluefallFeedback
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Clues show as done.
  CLUEFALL_FEEDBACK_CLUES,
  // Nothing, until the puzzle is won.
  CLUEFALL_FEEDBACK_NONE,
  // Clues show as done, and the rest of a finished line is crossed out.
  CLUEFALL_FEEDBACK_CROSS_OUT,
  // Clues show as done, and a wrong mark is put right and costs a life.
  CLUEFALL_FEEDBACK_MISTAKES,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CluefallFeedback CluefallFeedback;
#else
typedef int32_t CluefallFeedback;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What the pointer does.
enum CluefallPointer
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It goes down.
  CLUEFALL_POINTER_PRESS,
  // It moves while it is down.
  CLUEFALL_POINTER_DRAG,
  // It is lifted.
  CLUEFALL_POINTER_RELEASE,
  // The gesture and the chosen booster are dropped.
  CLUEFALL_POINTER_CANCEL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CluefallPointer CluefallPointer;
#else
typedef int32_t CluefallPointer;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A game of either kind.
typedef struct CluefallGame CluefallGame;

// A level of either kind. It serves for any number of games.
typedef struct CluefallLevel CluefallLevel;

// The levels of an export.
typedef struct CluefallPack CluefallPack;

// A game as it stands.
typedef struct CluefallStatus {
  // The points so far.
  uint64_t score;
  // The seconds that are left, or -1 if the limit is not of time. Moves spend them, and no clock does.
  double seconds_left;
  // The kind of level.
  CluefallPuzzle puzzle;
  // Whether it is still being played, or how it ended.
  CluefallOutcome outcome;
  // The columns of the board in play.
  int32_t width;
  // Its rows.
  int32_t height;
  // Which board is in play, from 0.
  int32_t board;
  // How many boards the level has.
  int32_t board_count;
  // The moves that are left, or -1 if the limit is not of moves.
  int32_t moves_left;
  // The legal moves, boosters and marks that were played.
  int32_t moves_made;
  // The stars that the score earns.
  int32_t stars;
  // The most stars that the level gives.
  int32_t most_stars;
  // The rows, from the bottom, that are under liquid.
  int32_t liquid;
  // A nonogram's lives, or -1.
  int32_t lives;
  // The booster that the next gesture uses, as an index into `cluefall_game_boosters`, or -1.
  int32_t chosen_booster;
  // The booster that lets the game go on after its moves or time have run out, likewise.
  int32_t extra_moves;
} CluefallStatus;

// A cell. `x` counts columns from 0 at the left, and `y` rows from 0 at the top.
typedef struct CluefallPoint {
  int32_t x;
  int32_t y;
} CluefallPoint;

// A move, which `cluefall_game_play` takes as its text.
typedef struct CluefallMove {
  // Its text, such as `c4-d4`.
  const char *text;
  // The cells that it names, in order.
  const struct CluefallPoint *cells;
  // How many cells it names.
  int32_t cell_count;
  // The booster that it uses, as an index into `cluefall_game_boosters`, or -1.
  int32_t booster;
} CluefallMove;

// Anything on a board that can appear, move, change or go. A nonogram's marks are pieces too.
typedef struct CluefallPiece {
  // Its number, from 1, which lasts until it is removed. Only a nonogram uses one again, for the same cell.
  uint32_t id;
  // What it is, as an index into `cluefall_game_elements`.
  int32_t element;
  // Where it lies in its cells.
  CluefallLayer layer;
  // Its left column.
  int32_t x;
  // Its top row.
  int32_t y;
  // Its columns.
  int32_t width;
  // Its rows.
  int32_t height;
  // Its one colour, as an index into `cluefall_game_colors`, or -1.
  int32_t color;
  // A bit for each colour that it has. Some elements have a layer of each of several.
  uint32_t colors;
  // Its layers, from 1.
  int32_t layers;
  // The moves until it acts, or -1 if it shows no timer.
  int32_t timer;
} CluefallPiece;

// One change to what a player sees. Its `kind` says which fields apply.
typedef struct CluefallEvent {
  // A count, a score or a time.
  double amount;
  // What it reports.
  CluefallEventKind kind;
  // Why, for an event about a piece.
  CluefallReason reason;
  // The step of the turn, from 0. Animate the events of one tick together, and the ticks one after another.
  uint32_t tick;
  // The number, from 1, of the turn's latest wave; 0 before its first.
  uint32_t wave;
  // How many milliseconds the editor usually takes over such a tick.
  uint32_t milliseconds;
  // Which board, group, blast, goal, element or clue; else -1.
  int32_t index;
  // The column that the change comes from, which is the piece's own if it comes from nowhere else. It is outside the
  // board above a spawner, and between two columns in the middle of a large thing.
  float from_x;
  // The row, likewise.
  float from_y;
  // The piece, as the change leaves it.
  struct CluefallPiece piece;
} CluefallEvent;

// What never moves in one cell of a board. Other cells are named by their index, `y * width + x`, or -1.
typedef struct CluefallCell {
  // Its column.
  int32_t x;
  // Its row.
  int32_t y;
  // Whether it is a hole, where nothing is drawn.
  int32_t is_hole;
  // Whether a wall stands on its right side.
  int32_t has_wall_right;
  // Whether a wall stands below it.
  int32_t has_wall_below;
  // Whether pieces enter here.
  int32_t is_spawner;
  // Whether deliverables leave here.
  int32_t is_exit;
  // Whether a nonogram gives its mark.
  int32_t is_given;
  // The step by which things fall from it.
  struct CluefallPoint flow;
  // The exit of the portal whose entrance it is.
  int32_t portal;
  // The next cell of its conveyor.
  int32_t conveyor;
  // The next cell of its route. A route's home names itself.
  int32_t route;
} CluefallCell;

// One goal of a board.
typedef struct CluefallGoal {
  // The goal in English, such as "collect 20 red".
  const char *description;
  // What it asks for.
  CluefallGoalKind kind;
  // The element to show for it, or -1.
  int32_t element;
  // The colour to show for it, or -1.
  int32_t color;
  // How many it asks for, or -1 for all.
  int32_t count;
} CluefallGoal;

// Something that a piece can be. A nonogram has `fill`, `cross` and `unsure`.
typedef struct CluefallElement {
  // Its name in the rules, by which to choose its picture. The plain piece is `piece`.
  const char *name;
  // What people call it.
  const char *title;
} CluefallElement;

// A colour of pieces, or a nonogram's ink, of which the first is the background.
typedef struct CluefallColor {
  // The character that stands for it in a move.
  const char *key;
  // A name such as `red`, or `#rrggbb` for an ink. CSS and Unity read both.
  const char *name;
} CluefallColor;

// Something that a player can use at no cost in moves or time. The game decides how many the player has.
typedef struct CluefallBooster {
  // Its name in the rules.
  const char *name;
  // What people call it.
  const char *title;
  // How many cells the player chooses for it: 0, 1 or 2.
  int32_t cell_count;
  // Whether it can be used now.
  int32_t is_usable;
} CluefallBooster;

// One clue of a nonogram. The rows' come first, from the top, and each line's are in order.
typedef struct CluefallClue {
  // Whether its line is a column.
  int32_t is_column;
  // Its row or column.
  int32_t line;
  // The cells of its block. An empty line has one clue, which is 0.
  int32_t length;
  // Its ink, as an index into `cluefall_game_colors`.
  int32_t color;
  // Whether it shows as done.
  int32_t is_done;
} CluefallClue;

// What a level says of itself.
typedef struct CluefallLevelInfo {
  // Its id.
  const char *id;
  // The title that people see; may be empty.
  const char *name;
  // 16 hex digits that change with anything that decides its play. A save fits only a level with the same.
  const char *hash;
} CluefallLevelInfo;

// One of the studio's own properties of a level.
typedef struct CluefallProperty {
  // Its name.
  const char *name;
  // Its value: a text, the digits of a number, `true` or `false`.
  const char *value;
} CluefallProperty;

// What a pack says of one level.
typedef struct CluefallEntry {
  // Its id. Store that in a player's progress, since indexes change.
  const char *id;
  // The title that people see; may be empty.
  const char *name;
  // `match3`, `nonogram`, or a kind of a later release.
  const char *kind;
  // Its file, from the pack's folder. It is empty if the level is inside the pack.
  const char *file;
} CluefallEntry;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Returns the library's `CLUEFALL_INTERFACE`. A program that was built with another header must not use the library.
uint32_t cluefall_interface(void);

// Returns the message of this thread's latest call that failed, or an empty text. It lasts until the next one fails.
const char *cluefall_error(void);

// Plays a move or a booster by its text, such as `c4-d4`, `+hammer:c4` or, in a nonogram, `c4=x d4=x`. Its events replace
// the earlier ones.
CluefallCode cluefall_game_play(struct CluefallGame *game,
                                const char *text);

// Fills in how a game stands after all its events.
CluefallCode cluefall_game_status(struct CluefallGame *game, struct CluefallStatus *status);

// Lists the legal moves of match-3, without the boosters. Each swap and each group comes once. Paths are too many to
// list, so a large group has a choice of them.
CluefallCode cluefall_game_legal_moves(struct CluefallGame *game, const struct CluefallMove **items, size_t *count);

// Gives a good move, or null if there is none.
CluefallCode cluefall_game_hint(struct CluefallGame *game, const struct CluefallMove **result);

// Gives the text from which `cluefall_level_restore` makes this game again.
CluefallCode cluefall_game_save(struct CluefallGame *game, const char **result);

// Gives the text of a replay file of match-3, which holds the level and opens in the editor's debugger.
CluefallCode cluefall_game_replay(struct CluefallGame *game, const char **result);

// Frees a game, unless it is null.
void cluefall_game_free(struct CluefallGame *game);

// Lists the events of the start, or of the latest move. They alone are enough to draw every position.
CluefallCode cluefall_game_events(struct CluefallGame *game, const struct CluefallEvent **items, size_t *count);

// Lists the pieces as they are after all the events, in the order of drawing.
CluefallCode cluefall_game_pieces(struct CluefallGame *game, const struct CluefallPiece **items, size_t *count);

// Lists the cells of the gesture so far: a path, a stroke, or the cell that waits for a second click.
CluefallCode cluefall_game_selection(struct CluefallGame *game, const struct CluefallPoint **items, size_t *count);

// Lists the cells of a board, from 0, in reading order.
CluefallCode cluefall_game_cells(struct CluefallGame *game,
                                 size_t board,
                                 const struct CluefallCell **items,
                                 size_t *count);

// Lists the goals of a board, from 0. Events say what remains of each. A nonogram has none.
CluefallCode cluefall_game_goals(struct CluefallGame *game,
                                 size_t board,
                                 const struct CluefallGoal **items,
                                 size_t *count);

// Lists all that a piece of this game can be.
CluefallCode cluefall_game_elements(struct CluefallGame *game, const struct CluefallElement **items, size_t *count);

// Lists the colours of this game.
CluefallCode cluefall_game_colors(struct CluefallGame *game, const struct CluefallColor **items, size_t *count);

// Lists the boosters. A nonogram has none.
CluefallCode cluefall_game_boosters(struct CluefallGame *game, const struct CluefallBooster **items, size_t *count);

// Lists a nonogram's clues. Match-3 has none.
CluefallCode cluefall_game_clues(struct CluefallGame *game, const struct CluefallClue **items, size_t *count);

// Reports a `CluefallPointer` action at a point in cells, where (0.5, 0.5) is the middle of the top left one. Gives the
// move that this makes, or null. The move is not yet played, and need not be legal.
CluefallCode cluefall_game_pointer(struct CluefallGame *game,
                                   int32_t action,
                                   float x,
                                   float y,
                                   const struct CluefallMove **result);

// Chooses a booster by its name. Gives its move if it needs no cell; otherwise null, and the next gesture uses it.
CluefallCode cluefall_game_choose_booster(struct CluefallGame *game,
                                          const char *name,
                                          const struct CluefallMove **result);

// Chooses the mark that a nonogram's strokes make: a colour's `key`, `x` for a cross, or `?` for "not sure".
CluefallCode cluefall_game_choose_mark(struct CluefallGame *game, const char *key);

// Gives a level's id, name and hash.
CluefallCode cluefall_level_info(struct CluefallLevel *level, const struct CluefallLevelInfo **result);

// Lists the studio's own properties of a level, in order of name.
CluefallCode cluefall_level_properties(struct CluefallLevel *level,
                                       const struct CluefallProperty **items,
                                       size_t *count);

// Starts a game, whose events are then its deal. Match-3 uses only the seed. A nonogram uses only the
// `CluefallFeedback` and, with `CLUEFALL_FEEDBACK_MISTAKES`, from 1 to 255 lives.
CluefallCode cluefall_level_start(struct CluefallLevel *level,
                                  uint64_t seed,
                                  int32_t feedback,
                                  int32_t lives,
                                  struct CluefallGame **game);

// Restores a game from the text of `cluefall_game_save`. Its events then state it as it stands.
CluefallCode cluefall_level_restore(struct CluefallLevel *level,
                                    const char *text,
                                    size_t length,
                                    struct CluefallGame **game);

// Frees a level, unless it is null.
void cluefall_level_free(struct CluefallLevel *level);

// Reads an export in one file, the `pack.json` of a split one, or one level's file as a pack of one. It keeps no
// pointer to `text`, which needs no NUL.
CluefallCode cluefall_pack_read(const char *text, size_t length, struct CluefallPack **pack);

// Lists a pack's levels, in the order of play.
CluefallCode cluefall_pack_entries(struct CluefallPack *pack, const struct CluefallEntry **items, size_t *count);

// Loads the level at an index. In a split pack, `text` is the contents of its entry's `file`; otherwise pass null.
CluefallCode cluefall_pack_level(struct CluefallPack *pack,
                                 size_t index,
                                 const char *text,
                                 size_t length,
                                 struct CluefallLevel **level);

// Frees a pack, unless it is null.
void cluefall_pack_free(struct CluefallPack *pack);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CLUEFALL_H */
