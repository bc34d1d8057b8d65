// Plays the games of cases.txt, and prints all that the library says, as crates/ffi/tests/interface/transcript.rs does.

#include <inttypes.h>
#include <math.h>

#include "common.h"

enum { LIVES = 3 };

// Runs a statement with `it` on each item that a call lists. The call names the results `items` and `count`.
#define EACH(Type, call, statement)                      \
    do {                                                 \
        const Type *items;                               \
        size_t count;                                    \
        OK(call);                                        \
        for (size_t index = 0; index < count; index++) { \
            const Type *it = &items[index];              \
            statement;                                   \
        }                                                \
    } while (0)

static long long thousandths(double number) { return llround(number * 1000); }

static void print_piece(CluefallPiece it) {
    printf("%" PRIu32 " %d %d %d %d %d %d %d %" PRIu32 " %d %d\n", it.id, it.element, it.layer, it.x, it.y, it.width,
           it.height, it.color, it.colors, it.layers, it.timer);
}

static void print_move(const char *label, const CluefallMove *move, const char *ending) {
    printf("%s %s", label, move ? move->text : "none");
    for (int index = 0; move && index < move->cell_count; index++) printf("(%d,%d)", move->cells[index].x, move->cells[index].y);
    if (move) printf("%d", move->booster);
    printf("%s", ending);
}

static void print_failure(CluefallCode code) { printf("error %d %s\n", code, cluefall_error()); }

static CluefallStatus status_of(CluefallGame *game) {
    CluefallStatus status;
    OK(cluefall_game_status(game, &status));
    return status;
}

static const CluefallMove *point(CluefallGame *game, CluefallPointer action, CluefallPoint cell) {
    const CluefallMove *move;
    OK(cluefall_game_pointer(game, action, (float)cell.x + 0.5f, (float)cell.y + 0.5f, &move));
    return move;
}

static void print_level(CluefallLevel *level, CluefallGame *game) {
    const CluefallLevelInfo *info;
    const CluefallCell *cells;
    size_t cell_count;
    size_t boards = (size_t)status_of(game).board_count;
    OK(cluefall_level_info(level, &info));
    printf("level %s %s %s\n", info->id, info->name, info->hash);
    EACH(CluefallProperty, cluefall_level_properties(level, &items, &count), printf("property %s %s\n", it->name, it->value));
    EACH(CluefallElement, cluefall_game_elements(game, &items, &count), printf("element %s %s\n", it->name, it->title));
    EACH(CluefallColor, cluefall_game_colors(game, &items, &count), printf("color %s %s\n", it->key, it->name));
    for (size_t board = 0; board < boards; board++) {
        EACH(CluefallCell, cluefall_game_cells(game, board, &items, &count),
            printf("cell %d %d %d %d %d %d %d %d (%d,%d) %d %d %d\n", it->x, it->y, it->is_hole, it->has_wall_right,
                   it->has_wall_below, it->is_spawner, it->is_exit, it->is_given, it->flow.x, it->flow.y, it->portal,
                   it->conveyor, it->route));
        EACH(CluefallGoal, cluefall_game_goals(game, board, &items, &count),
            printf("goal %d %d %d %d %s\n", it->kind, it->element, it->color, it->count, it->description));
    }
    print_failure(cluefall_game_cells(game, boards, &cells, &cell_count));
}

static void print_gesture(CluefallGame *game, const CluefallPoint *cells, int length) {
    point(game, CLUEFALL_POINTER_PRESS, cells[0]);
    for (int index = 1; index < length; index++) print_move("drag", point(game, CLUEFALL_POINTER_DRAG, cells[index]), "\n");
    printf("selection ");
    EACH(CluefallPoint, cluefall_game_selection(game, &items, &count), printf("(%d,%d)", it->x, it->y));
    print_move("\nrelease", point(game, CLUEFALL_POINTER_RELEASE, cells[length - 1]), "\n");
    point(game, CLUEFALL_POINTER_CANCEL, cells[length - 1]);
}

static void print_turn(CluefallGame *game) {
    const CluefallMove *hint;
    EACH(CluefallEvent, cluefall_game_events(game, &items, &count), {
        printf("event %d %d %" PRIu32 " %" PRIu32 " %" PRIu32 " %d %lld %lld %lld ", it->kind, it->reason, it->tick, it->wave,
               it->milliseconds, it->index, thousandths(it->amount), thousandths(it->from_x), thousandths(it->from_y));
        print_piece(it->piece);
    });
    CluefallStatus it = status_of(game);
    printf("status %" PRIu64 " %lld %d %d %d %d %d %d %d %d %d %d %d %d %d %d\n", it.score, thousandths(it.seconds_left),
           it.puzzle, it.outcome, it.width, it.height, it.board, it.board_count, it.moves_left, it.moves_made, it.stars,
           it.most_stars, it.liquid, it.lives, it.chosen_booster, it.extra_moves);
    OK(cluefall_game_hint(game, &hint));
    print_move("hint", hint, "\n");
    if (hint) print_gesture(game, hint->cells, hint->cell_count);
}

static void print_position(CluefallGame *game) {
    const CluefallPoint stroke[] = {{0, 0}, {2, 1}};
    const CluefallMove *move;
    EACH(CluefallPiece, cluefall_game_pieces(game, &items, &count), {
        printf("piece ");
        print_piece(*it);
    });
    EACH(CluefallClue, cluefall_game_clues(game, &items, &count),
        printf("clue %d %d %d %d %d\n", it->is_column, it->line, it->length, it->color, it->is_done));
    if (status_of(game).puzzle == CLUEFALL_PUZZLE_NONOGRAM) {
        OK(cluefall_game_choose_mark(game, "x"));
        print_gesture(game, stroke, 2);
        return;
    }
    EACH(CluefallMove, cluefall_game_legal_moves(game, &items, &count), print_move("legal", it, "\n"));
    EACH(CluefallBooster, cluefall_game_boosters(game, &items, &count), {
        printf("booster %s %s %d %d\n", it->name, it->title, it->cell_count, it->is_usable);
        OK(cluefall_game_choose_booster(game, it->name, &move));
        print_move("choice", move, " ");
        printf("%d\n", status_of(game).chosen_booster);
        point(game, CLUEFALL_POINTER_CANCEL, stroke[0]);
    });
}

// Plays one line of cases.txt.
static void play(char *line) {
    CluefallLevel *level = read_level(strtok(line, " "));
    uint64_t seed = strtoull(strtok(NULL, " "), NULL, 10);
    CluefallGame *game, *restored;
    const char *save, *replay;
    OK(cluefall_level_start(level, seed, atoi(strtok(NULL, " ")), LIVES, &game));
    print_level(level, game);
    print_turn(game);
    print_position(game);
    for (const char *move; (move = strtok(NULL, " "));) {
        CluefallCode code = cluefall_game_play(game, move);
        REQUIRE(code == CLUEFALL_CODE_OK || code == CLUEFALL_CODE_ILLEGAL_MOVE);
        printf("move %s %d\n", move, code == CLUEFALL_CODE_OK);
        print_turn(game);
    }
    OK(cluefall_game_save(game, &save));
    printf("save %s\n", save);
    CluefallCode code = cluefall_game_replay(game, &replay);
    if (code == CLUEFALL_CODE_OK) printf("replay %s\n", replay);
    else print_failure(code);
    print_failure(cluefall_level_restore(level, save, strlen(save) / 2, &restored));
    OK(cluefall_level_restore(level, save, strlen(save), &restored));
    cluefall_level_free(level);
    cluefall_game_free(game);
    print_turn(restored);
    print_position(restored);
    cluefall_game_free(restored);
}

int main(void) {
    REQUIRE(cluefall_interface() == CLUEFALL_INTERFACE);
    char *cases = read_file("cases.txt");
    for (char *line = cases, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        play(line);
    }
    free(cases);
    return 0;
}
