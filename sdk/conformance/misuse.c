// Gives each call nulls, bad indexes and damaged files, and checks its code, its message and its results.
// Usage: misuse MATCH3.json NONOGRAM.json

#include <math.h>

#include "common.h"

static int checks;

#define FAILS(call, code, words)                       \
    do {                                               \
        REQUIRE((call) == CLUEFALL_CODE_##code);       \
        REQUIRE(strstr(cluefall_error(), words));      \
        checks++;                                      \
    } while (0)

// Checks a call that lists something, with a null in each place. LEADING is its arguments after the handle.
#define LEADING
#define NULLS_IN_LIST(Type, call, handle)                           \
    do {                                                            \
        const Type *items = (const Type *)&checks;                  \
        size_t count = 1;                                           \
        FAILS(call(NULL, LEADING &items, &count), NULL, "is null"); \
        REQUIRE(!items && !count);                                  \
        FAILS(call(handle, LEADING NULL, &count), NULL, "`items`"); \
        FAILS(call(handle, LEADING &items, NULL), NULL, "`count`"); \
    } while (0)

#define NULLS_IN_RESULT(Type, call, handle)                   \
    do {                                                      \
        const Type *result = (const Type *)&checks;           \
        FAILS(call(NULL, LEADING &result), NULL, "is null");  \
        REQUIRE(!result);                                     \
        FAILS(call(handle, LEADING NULL), NULL, "`result`");  \
    } while (0)

static void check_pack(const char *path) {
    char *text = read_file(path);
    size_t length = strlen(text);
    CluefallPack *pack;
    CluefallLevel *level;
    FAILS(cluefall_pack_read(NULL, 0, &pack), NULL, "`text`");
    FAILS(cluefall_pack_read(text, length, NULL), NULL, "`pack`");
    FAILS(cluefall_pack_read(text, (size_t)-1, &pack), BAD_ARGUMENT, "length");
    FAILS(cluefall_pack_read(text, length / 2, &pack), DAMAGED, "ends too soon");
    FAILS(cluefall_pack_read("\xff\xfe{", 3, &pack), DAMAGED, "UTF-8");
    FAILS(cluefall_pack_read("", 0, &pack), DAMAGED, "1:1");
    REQUIRE(!pack);
    OK(cluefall_pack_read(text, length, &pack));
    NULLS_IN_LIST(CluefallEntry, cluefall_pack_entries, pack);
    FAILS(cluefall_pack_level(NULL, 0, NULL, 0, &level), NULL, "`pack`");
    FAILS(cluefall_pack_level(pack, 0, NULL, 0, NULL), NULL, "`level`");
    FAILS(cluefall_pack_level(pack, 1, NULL, 0, &level), BAD_ARGUMENT, "no level at index 1");
    FAILS(cluefall_pack_level(pack, (size_t)-1, text, length, &level), BAD_ARGUMENT, "no level at index");
    FAILS(cluefall_pack_level(pack, 0, text, length - 9, &level), DAMAGED, "ends too soon");
    memcpy(strstr(text, "\"kind\": \"piece\"") + 9, "ghost", 5);
    FAILS(cluefall_pack_level(pack, 0, text, length, &level), UNSUPPORTED, "`ghost`");
    REQUIRE(!level);
    cluefall_pack_free(pack);
    free(text);
}

static void check_level(CluefallLevel *level, CluefallLevel *other) {
    CluefallGame *game, *restored;
    const char *save;
    NULLS_IN_RESULT(CluefallLevelInfo, cluefall_level_info, level);
    NULLS_IN_LIST(CluefallProperty, cluefall_level_properties, level);
    FAILS(cluefall_level_start(NULL, 0, 0, 0, &game), NULL, "`level`");
    FAILS(cluefall_level_start(level, 0, 0, 0, NULL), NULL, "`game`");
    FAILS(cluefall_level_start(level, 0, 4, 1, &game), BAD_ARGUMENT, "feedback");
    FAILS(cluefall_level_start(level, 0, CLUEFALL_FEEDBACK_MISTAKES, 256, &game), BAD_ARGUMENT, "`lives`");
    OK(cluefall_level_start(level, 7, 0, 0, &game));
    OK(cluefall_game_save(game, &save));
    size_t length = strlen(save);
    FAILS(cluefall_level_restore(NULL, save, length, &restored), NULL, "`level`");
    FAILS(cluefall_level_restore(level, NULL, length, &restored), NULL, "`text`");
    FAILS(cluefall_level_restore(level, save, length, NULL), NULL, "`game`");
    FAILS(cluefall_level_restore(other, save, length, &restored), OTHER_LEVEL, "another level");
    // Each cut is in a block of its own, so that a memory checker sees a read past its end.
    for (size_t cut = 1; save[cut - 1] != '}'; cut++) {
        char *part = memcpy(malloc(cut), save, cut);
        FAILS(cluefall_level_restore(level, part, cut, &restored), DAMAGED, "1:");
        free(part);
    }
    cluefall_game_free(game);
}

static void check_game(CluefallGame *game) {
    const float odd[] = {NAN, INFINITY, -INFINITY, -1, 1e30f, 0.5f};
    const CluefallMove *move;
    const CluefallCell *cells;
    const CluefallGoal *goals;
    CluefallStatus status;
    size_t length;
    NULLS_IN_LIST(CluefallEvent, cluefall_game_events, game);
    NULLS_IN_LIST(CluefallPiece, cluefall_game_pieces, game);
    NULLS_IN_LIST(CluefallPoint, cluefall_game_selection, game);
    NULLS_IN_LIST(CluefallElement, cluefall_game_elements, game);
    NULLS_IN_LIST(CluefallColor, cluefall_game_colors, game);
    NULLS_IN_LIST(CluefallBooster, cluefall_game_boosters, game);
    NULLS_IN_LIST(CluefallClue, cluefall_game_clues, game);
    NULLS_IN_LIST(CluefallMove, cluefall_game_legal_moves, game);
    NULLS_IN_RESULT(CluefallMove, cluefall_game_hint, game);
    NULLS_IN_RESULT(char, cluefall_game_save, game);
    NULLS_IN_RESULT(char, cluefall_game_replay, game);
#undef LEADING
#define LEADING 0,
    NULLS_IN_LIST(CluefallCell, cluefall_game_cells, game);
    NULLS_IN_LIST(CluefallGoal, cluefall_game_goals, game);
#undef LEADING
#define LEADING CLUEFALL_POINTER_PRESS, 0, 0,
    NULLS_IN_RESULT(CluefallMove, cluefall_game_pointer, game);
#undef LEADING
#define LEADING "hammer",
    NULLS_IN_RESULT(CluefallMove, cluefall_game_choose_booster, game);
    FAILS(cluefall_game_choose_booster(game, NULL, &move), NULL, "`name`");
    FAILS(cluefall_game_choose_mark(NULL, "x"), NULL, "`game`");
    FAILS(cluefall_game_choose_mark(game, NULL), NULL, "`key`");
    FAILS(cluefall_game_status(NULL, &status), NULL, "`game`");
    FAILS(cluefall_game_status(game, NULL), NULL, "`status`");
    FAILS(cluefall_game_play(NULL, "a1"), NULL, "`game`");
    FAILS(cluefall_game_play(game, NULL), NULL, "`text`");
    FAILS(cluefall_game_play(game, ""), BAD_ARGUMENT, "not a move");
    FAILS(cluefall_game_play(game, "\xc3"), BAD_ARGUMENT, "UTF-8");
    FAILS(cluefall_game_play(game, "z99"), ILLEGAL_MOVE, "`z99`");
    FAILS(cluefall_game_cells(game, 9, &cells, &length), BAD_ARGUMENT, "no board 9");
    FAILS(cluefall_game_goals(game, (size_t)-1, &goals, &length), BAD_ARGUMENT, "no board");
    FAILS(cluefall_game_pointer(game, -1, 0, 0, &move), BAD_ARGUMENT, "action");
    for (int index = 0; index < 6 * 6 * 3; index++) {
        OK(cluefall_game_pointer(game, CLUEFALL_POINTER_PRESS, 0.5f, 0.5f, &move));
        OK(cluefall_game_pointer(game, index / 36, odd[index % 6], odd[index / 6 % 6], &move));
    }
}

int main(int argc, char **argv) {
    CluefallGame *match3, *nonogram;
    const CluefallMove *move;
    const char *replay;
    REQUIRE(argc == 3 && !*cluefall_error());
    CluefallLevel *first = read_level(argv[1]);
    CluefallLevel *second = read_level(argv[2]);
    check_pack(argv[1]);
    check_level(first, second);
    check_level(second, first);
    OK(cluefall_level_start(first, 0, 0, 0, &match3));
    OK(cluefall_level_start(second, 0, 0, 0, &nonogram));
    cluefall_level_free(first);
    cluefall_level_free(second);
    check_game(match3);
    check_game(nonogram);
    FAILS(cluefall_game_choose_booster(match3, "wand", &move), BAD_ARGUMENT, "`wand`");
    FAILS(cluefall_game_choose_mark(match3, "x"), OTHER_PUZZLE, "nonogram");
    FAILS(cluefall_game_choose_mark(nonogram, "%"), BAD_ARGUMENT, "`%`");
    FAILS(cluefall_game_choose_booster(nonogram, "hammer", &move), OTHER_PUZZLE, "boosters");
    FAILS(cluefall_game_replay(nonogram, &replay), OTHER_PUZZLE, "replay");
    cluefall_game_free(match3);
    cluefall_game_free(nonogram);
    cluefall_game_free(NULL);
    cluefall_level_free(NULL);
    cluefall_pack_free(NULL);
    printf("%d checks passed\n", checks);
    return 0;
}
