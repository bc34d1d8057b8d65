// A match-3 game in a terminal. Run it in a folder that has pack.json.
#include <stdio.h>
#include <stdlib.h>
#include "cluefall.h"

static void check(CluefallCode code) { if (code) fprintf(stderr, "%s\n", cluefall_error()), exit(2); }

int main(void) {
    static char text[1 << 24], move[256];
    CluefallPack *pack; CluefallLevel *level; CluefallGame *game; CluefallStatus status;
    const CluefallPiece *pieces; const CluefallMove *hint; size_t count;
    FILE *file = fopen("pack.json", "rb");
    check(cluefall_pack_read(text, file ? fread(text, 1, sizeof text, file) : 0, &pack));
    check(cluefall_pack_level(pack, 0, NULL, 0, &level));
    check(cluefall_level_start(level, 7, CLUEFALL_FEEDBACK_CLUES, 0, &game));
    for (;;) {
        check(cluefall_game_pieces(game, &pieces, &count));  // To animate, use cluefall_game_events.
        printf("\x1b[2J");
        for (const CluefallPiece *it = pieces; count--; it++)
            printf("\x1b[%d;%dH%c%c", it->y + 1, 3 * it->x + 1, "#rgbypocw"[it->color + 1], it->element ? '*' : ' ');
        check(cluefall_game_status(game, &status));
        check(cluefall_game_hint(game, &hint));
        printf("\x1b[%d;1H%d moves left. ", status.height + 2, status.moves_left);
        if (!hint) return puts(status.outcome == CLUEFALL_OUTCOME_WON ? "Won!" : "Lost.") < 0;
        printf("Your move, such as %s:\n", hint->text);
        if (scanf("%255s", move) != 1) return 0;
        cluefall_game_play(game, move);  // An illegal move changes nothing.
    }
}
